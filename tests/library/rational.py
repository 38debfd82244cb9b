"""Least squares in exact fractions: the reference that has no rounding error at all."""

from fractions import Fraction
from typing import NamedTuple

import numpy as np


class Exact(NamedTuple):
    parameters: np.ndarray  # the intercept, if there is one, then the weights
    squared_error: Fraction
    inverse_diagonal: list  # of X'X


def as_integers(column):
    """Whole numbers, and the one fraction that they are multiples of."""
    mantissas, exponents = np.frexp(np.asarray(column, dtype=float))
    lowest = int(exponents.min())
    whole = (mantissas * 2.0**53).astype(np.int64).astype(object)
    return whole << (exponents - lowest).astype(object), Fraction(2) ** (lowest - 53)


def least_squares(X, y, intercept=True, ridge=0):
    columns = [as_integers(c) for c in [np.ones(len(y))] * intercept + [*np.transpose(X), y]]
    gram = np.empty((len(columns),) * 2, dtype=object)
    for i, (a, unit_a) in enumerate(columns):
        for j, (b, unit_b) in enumerate(columns[: i + 1]):
            gram[i, j] = gram[j, i] = (a @ b) * unit_a * unit_b
    unknowns = len(gram) - 1
    for i in range(intercept, unknowns):
        gram[i, i] += Fraction(ridge)
    rows = np.hstack([gram[:-1], np.eye(unknowns, dtype=object)])
    for i in range(unknowns):  # Gauss-Jordan; X'X is positive definite, so no pivot is zero
        pivot = rows[i] / rows[i, i]
        rows -= np.outer(rows[:, i], pivot)
        rows[i] = pivot
    solution = rows[:, unknowns]
    squared_error = gram[-1, -1] - solution @ gram[:-1, -1]
    return Exact(solution.astype(float), squared_error, list(rows[:, unknowns + 1 :].diagonal()))


def parameters(model, intercept=True):
    return np.array([model.intercept, *model.weights.values()])[not intercept :]
