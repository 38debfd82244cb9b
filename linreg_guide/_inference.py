"""How sure a least-squares fit is, and which rows it leans on."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from linreg_guide import _student
from linreg_guide._model import Model, residuals_of
from linreg_guide._solve import Solution, scaled_blocks
from linreg_guide._table import Table
from linreg_guide._values import Floats, number, show

_Interval = tuple[Any, Any]  # two floats for one row, or two arrays for a table


@dataclass(frozen=True, repr=False)
class Summary:
    """What `summary` finds. It prints as a table; each dict has `"intercept"` and the features.

    Attributes:
        estimates: The fitted numbers.
        standard_errors: How much each would vary from sample to sample.
        t_values: Each estimate over its standard error.
        p_values: The chance of so large a t, of either sign, if the true number were zero.
        intervals: The confidence interval of each, as (low, high).
        level: The intervals' level.
        rows: How many rows were fitted.
        degrees_of_freedom: Rows minus fitted numbers.
        residual_error: The estimated standard deviation of the noise.
        r_squared: On the fitted rows. With no intercept it compares with predicting zero, as in
            statsmodels, whereas `Model.r_squared` always compares with the mean.

    ```pycon
    >>> from linreg_guide import datasets, fit, summary
    >>> round(summary(fit(datasets.five_houses(), "price")).standard_errors["size"], 4)
    0.0369
    ```
    """

    estimates: dict[str, float]
    standard_errors: dict[str, float]
    t_values: dict[str, float]
    p_values: dict[str, float]
    intervals: dict[str, tuple[float, float]]
    level: float
    rows: int
    degrees_of_freedom: int
    residual_error: float
    r_squared: float

    def __repr__(self) -> str:
        percent = f"{show(100 * self.level)}%"
        cells = [["", "estimate", "std error", "t", "p", f"{percent} low", f"{percent} high"]]
        for name, estimate in self.estimates.items():
            p = self.p_values[name]
            size = [show(x, 4) for x in (estimate, self.standard_errors[name])]
            test = [f"{self.t_values[name]:.2f}", "<0.001" if p < 0.001 else f"{p:.3f}"]
            cells.append([name, *size, *test, *(show(x, 4) for x in self.intervals[name])])
        first, *widths = (max(map(len, column)) for column in zip(*cells, strict=True))
        lines = ["  ".join([name.ljust(first), *map(str.rjust, r, widths)]) for name, *r in cells]
        r_squared = "R²" if "intercept" in self.estimates else "uncentred R²"
        footer = f"residual error {show(self.residual_error, 4)}, {r_squared} {self.r_squared:.3f}"
        return "\n".join([*lines, f"{self.rows} rows, {footer}"])


def summary(model: Model, level: float = 0.95) -> Summary:
    """Standard errors, tests and confidence intervals for a model that came from `fit`.

    The formulas assume independent rows and noise of one size throughout. They do not hold, and
    so are refused, for ridge, for hand-written models and for a fit that leaves no residual.

    ```pycon
    >>> from linreg_guide import datasets, fit, summary
    >>> summary(fit(datasets.five_houses(), "price"))
               estimate  std error      t       p  95% low  95% high
    intercept      5.45      3.477   1.57   0.215   -5.615     16.52
    size          0.535    0.03686  14.52  <0.001   0.4177    0.6523
    5 rows, residual error 2.331, R² 0.986
    ```
    """
    solution = _solution(model)
    if "intercept" in model.weights:
        raise ValueError("A feature is named 'intercept', like the table's first row. Rename it.")
    noise, freedom = _noise(solution)
    _refuse_exact_fit(solution, "Standard errors are")
    multiple, skip = _multiple(level, freedom), solution.has_intercept
    unit_errors = np.linalg.norm(np.linalg.inv(solution.factor), axis=1)[skip:]
    estimates = dict(model.weights)
    errors = dict(zip(estimates, (noise * unit_errors / solution.scale[:-1]).tolist(), strict=True))
    if solution.has_intercept:
        at_zero = Table(dict.fromkeys(model.weights, 0))
        estimates = {"intercept": model.intercept} | estimates
        errors = {"intercept": noise * math.sqrt(_leverage(solution, at_zero)[0])} | errors
    t_values, p_values, intervals = {}, {}, {}
    for name, value in estimates.items():
        t_values[name] = value / errors[name]
        p_values[name] = _student.p_value(t_values[name], freedom)
        intervals[name] = value - multiple * errors[name], value + multiple * errors[name]
    explained = float(np.sum((solution.factor @ solution.parameters[0])[skip:] ** 2))
    overall = level, solution.rows, freedom, noise, explained / (explained + solution.squared_error)
    return Summary(estimates, errors, t_values, p_values, intervals, *overall)


def confidence_interval(
    model: Model, data: Any = None, /, *, level: float = 0.95, **features: Any
) -> _Interval:
    """Where the mean label lies at these features, as (low, high). Give them as for `predict`.

    ```pycon
    >>> from linreg_guide import confidence_interval, datasets, fit
    >>> low, high = confidence_interval(fit(datasets.five_houses(), "price"), size=100)
    >>> round(low, 2), round(high, 2)
    (55.43, 62.47)
    ```
    """
    return _interval(model, data, features, level, own_noise=0)


def prediction_interval(
    model: Model, data: Any = None, /, *, level: float = 0.95, **features: Any
) -> _Interval:
    """Where one new label will fall, as (low, high). Give the features as for `predict`.

    ```pycon
    >>> from linreg_guide import datasets, fit, prediction_interval
    >>> low, high = prediction_interval(fit(datasets.five_houses(), "price"), size=100)
    >>> round(low, 2), round(high, 2)
    (50.74, 67.16)
    ```
    """
    return _interval(model, data, features, level, own_noise=1)


def leverage(model: Model, data: Any = None, /, **features: Any) -> Any:
    """How unusual each row's features are. Give them as for `predict`.

    For a fitted row, it is the share of a change in its label that its prediction would follow.

    ```pycon
    >>> from linreg_guide import datasets, fit, leverage
    >>> houses = datasets.five_houses()
    >>> leverage(fit(houses, "price"), houses)
    array([0.6, 0.3, 0.2, 0.3, 0.6])
    ```
    """
    solution, table = _solution(model), model._read(data, features)
    values = _leverage(solution, table)
    return float(values[0]) if table.is_one_row else values


def cooks_distance(model: Model, data: Any, y: Any = None) -> Floats:
    """How far the fit would move without each row. Give the rows that the model was fitted to.

    A row with a leverage of one gets infinity: without it there would be no fit.

    ```pycon
    >>> from linreg_guide import cooks_distance, datasets, fit
    >>> houses = datasets.five_houses()
    >>> cooks_distance(fit(houses, "price"), houses).round(2)
    array([0.01, 0.07, 0.19, 0.41, 0.35])
    >>> houses["garden"] = [0, 0, 1, 0, 0]
    >>> cooks_distance(fit(houses, "price"), houses).round(2).tolist()
    [0.33, 0.01, inf, 0.3, 1.23]
    ```
    """
    solution, table = _solution(model), model._examples(data, y)
    noise, freedom = _noise(solution)
    _refuse_exact_fit(solution, "Cook's distance is")
    # From the shifted columns, since a large offset rounds the model's own intercept.
    scaled = [residuals_of(solution.parameters[0], x) for x in _scaled(solution, table)]
    squares = (np.concatenate(scaled) * (solution.scale[-1] / noise)) ** 2
    if table.rows != solution.rows or not math.isclose(squares.sum(), freedom, rel_tol=1e-4):
        raise ValueError("Cook's distance needs the very rows that the model was fitted to.")
    pull = _leverage(solution, table)
    rest = len(solution.factor) * (1 - pull) ** 2
    distances = np.full(table.rows, np.inf)
    np.divide(squares * pull, rest, out=distances, where=pull < 1 - 1e-10)
    return distances


def _solution(model: Model) -> Solution:
    if not isinstance(model, Model):
        raise TypeError(f"The first argument must be a model from fit, not {type(model).__name__}.")
    if model._solution is None:
        raise ValueError(
            "These formulas hold only for a plain least-squares model, straight from fit: "
            "not for ridge, descent, hold or weights written by hand."
        )
    return model._solution


def _noise(solution: Solution) -> tuple[float, int]:
    freedom = solution.rows - len(solution.factor)
    if freedom < 1:
        raise ValueError(
            "There are as many fitted numbers as rows, so no degrees of freedom are left "
            "to measure the noise. Add rows, or use fewer features."
        )
    return math.sqrt(solution.squared_error / freedom) * float(solution.scale[-1]), freedom


def _refuse_exact_fit(solution: Solution, what: str) -> None:
    """Residuals that are only rounding would give figures that mean nothing."""
    label = np.linalg.norm(solution.factor @ solution.parameters[0])
    label += abs(solution.origin[-1]) / solution.scale[-1] * math.sqrt(solution.rows)
    if math.sqrt(solution.squared_error) <= 1e-14 * label:
        raise ValueError(f"{what} undefined: the model fits every row exactly.")


def _multiple(level: float, freedom: int) -> float:
    if not 0 < number(level, "level") < 1:
        raise ValueError(f"level must lie between 0 and 1, such as 0.95, not {level}.")
    return _student.critical_value(float(level), freedom)


def _scaled(solution: Solution, table: Table) -> Iterator[Floats]:
    return scaled_blocks(table, solution.has_intercept, solution.origin, solution.scale)


def _leverage(solution: Solution, table: Table) -> Floats:
    whiten = np.linalg.inv(solution.factor).T
    whitened = (whiten @ lines[: len(whiten)] for lines in _scaled(solution, table))
    return np.concatenate([np.einsum("ij,ij->j", lines, lines) for lines in whitened])


def _interval(model: Model, data: Any, features: Any, level: float, own_noise: int) -> _Interval:
    noise, freedom = _noise(_solution(model))
    if data is None and "level" in model.weights:
        raise TypeError("A feature is named 'level', like the option. Give the features in a dict.")
    spread = noise * (own_noise + leverage(model, data, **features)) ** 0.5
    margin, middle = _multiple(level, freedom) * spread, model.predict(data, **features)
    return middle - margin, middle + margin
