"""Find the model with the least squared error."""

from collections.abc import Mapping, Sequence
from typing import Any

from linreg_guide._model import Model
from linreg_guide._solve import LeastSquares
from linreg_guide._table import Table, distinct, examples
from linreg_guide._values import number

MOST_FEATURES = 2000  # the work grows with the cube of this


def fit(
    X: Any,
    y: Any,
    *,
    features: Sequence[str] | None = None,
    intercept: bool = True,
    ridge: float = 0.0,
    units: Mapping[str, str] | None = None,
) -> Model:
    """Fit the least-squares model.

    Args:
        X: A table of named columns (dict, pandas or polars), one column, or an array with a row
            for each example. Unnamed features are called `x`, or `x1`, `x2` and so on.
        y: The name of the label's column in `X`, or the labels themselves.
        features: The columns to use. By default, all but the label.
        intercept: `False` forces the model through the origin.
        ridge: Adds this much of the squared weights to the sum of squared residuals, as
            scikit-learn's `alpha` does. The intercept is not penalised.
        units: The unit of the label and of any feature, by name.

    Raises:
        ValueError: A value is missing or is not a number, the rows do not correspond, or the
            data cannot settle the weights: too few rows, a constant feature, or features that
            can be worked out from each other.

    ```pycon
    >>> from linreg_guide import fit
    >>> houses = {"size": [50, 70, 90, 110, 130], "price": [32, 44, 51, 67, 74]}
    >>> print(fit(houses, "price"))
    price = 5.45 + 0.535 * size
    >>> print(fit([-2, -1, 0, 1, 2], [94, 97, 100, 103, 106], ridge=5))
    y = 100 + 2 * x
    ```
    """
    ridge = number(ridge, "ridge")
    if ridge < 0:
        raise ValueError(f"ridge must be zero or more, not {ridge}.")
    if intercept not in (True, False):
        raise TypeError(f"intercept must be True or False, not {intercept!r}.")
    table = training_table(X, y, features)
    *names, target = table.names
    unknowns = len(names) + intercept
    if not unknowns:
        raise ValueError("With no features and no intercept there is nothing to fit.")
    if table.rows < unknowns and not ridge:
        raise ValueError(
            f"Finding {unknowns} numbers takes at least {unknowns} rows, and the data has "
            f"{table.rows}. Add rows, or use fewer features."
        )
    problem = LeastSquares(table, bool(intercept), ridge)
    solution = problem.solve()
    try:
        at_zero, weights = solution.intercept(), (solution.weights() + 0.0).tolist()
    except ArithmeticError:
        raise ValueError("The fit is too large or too small for a float. Change units.") from None
    ranges = zip(problem.low.tolist(), problem.high.tolist(), strict=True)
    seen = dict(zip(names, ranges, strict=False))
    model = Model(at_zero, dict(zip(names, weights, strict=True)), target, units or {}, seen)
    vars(model)["_solution"] = None if ridge else solution
    return model


def baseline(X: Any, y: Any) -> Model:
    """The model to beat: it ignores the features and always predicts the mean label.

    ```pycon
    >>> from linreg_guide import baseline, datasets
    >>> print(baseline(datasets.five_houses(), "price"))
    price = 53.6
    ```
    """
    return fit(X, y, features=[])


def training_table(X: Any, y: Any, features: Sequence[str] | None) -> Table:
    if isinstance(features, str):
        raise TypeError(f"features must be a list of names, such as [{features!r}].")
    table = examples(X, y, None if features is None else distinct(features))
    if len(table.names) > MOST_FEATURES + 1:
        raise ValueError(
            f"The data has {len(table.names) - 1:,} features, and the limit is "
            f"{MOST_FEATURES:,}. Check that it has a row for each example, not a column."
        )
    return table
