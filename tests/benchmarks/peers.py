"""The solvers to compare. Each returns a call to time, with its column of ones already built."""

import numpy as np
import scipy.linalg
import statsmodels.api as sm
from sklearn.linear_model import LinearRegression, Ridge

from linreg_guide import fit


def solve_with_ours(X, y, intercept=True):
    def solve():
        model = fit(X, y, intercept=intercept)
        return np.array([model.intercept, *model.weights.values()])[not intercept :]

    return solve


def estimator(kind, **options):
    def prepare(X, y, intercept=True):
        def solve():
            model = kind(fit_intercept=intercept, **options).fit(X, y)
            return np.append(model.intercept_, model.coef_)[not intercept :]

        return solve

    return prepare


def on_design_matrix(solve):
    def prepare(X, y, intercept=True):
        design = np.column_stack([np.ones(len(y)), X]) if intercept else X
        return lambda: solve(design, y)

    return prepare


STANDARD = {
    "scikit-learn": estimator(LinearRegression),
    "statsmodels": on_design_matrix(lambda A, y: sm.OLS(y, A).fit().params),
    "lstsq": on_design_matrix(lambda A, y: np.linalg.lstsq(A, y)[0]),
    "gelsy": on_design_matrix(lambda A, y: scipy.linalg.lstsq(A, y, lapack_driver="gelsy")[0]),
}
PEERS = STANDARD | {
    "tol=0": estimator(LinearRegression, tol=0),
    "Ridge": estimator(Ridge, alpha=0),
}
