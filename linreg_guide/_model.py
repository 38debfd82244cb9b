"""A linear model: what it predicts, and how wrong it is."""

import math
import sys
import warnings
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple, NoReturn

import numpy as np

from linreg_guide._solve import Solution
from linreg_guide._table import Table, examples, feature_columns, pick
from linreg_guide._values import Floats, is_constant, number, quoted, root_mean_square, show


class ExtrapolationWarning(UserWarning):
    """A fitted model was asked about a value outside the range that it saw.

    Each feature is checked alone, so an unusual combination of usual values passes unseen.

    ```pycon
    >>> from linreg_guide import datasets, fit
    >>> round(fit(datasets.five_houses(), "price").predict(size=400), 2)
    ExtrapolationWarning: size = 400 is outside the fitted range, 50 to 130.
    219.45
    ```
    """


class Gradient(NamedTuple):
    """How fast the MSE changes with the `intercept`, and with each of the `weights`.

    ```pycon
    >>> from linreg_guide import Model, datasets
    >>> Model(0, {"size": 0.5}, "price").gradient(datasets.five_houses())
    Gradient(intercept=-17.2, weights={'size': -1604.0})
    ```
    """

    intercept: float
    weights: dict[str, float]


class _FrozenDict(dict[str, Any]):
    def _refuse(self, *args: Any, **kwargs: Any) -> NoReturn:
        raise TypeError("A model cannot be changed. Make a new one with Model(...).")

    __setitem__ = __delitem__ = __ior__ = _refuse
    clear = pop = popitem = setdefault = update = _refuse

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(frozenset(self.items()))

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (dict(self),)


@dataclass(frozen=True)
class Model:
    """An intercept, plus a weight times each feature. Write one yourself, or get one from `fit`.

    A method that takes `data` and `y` finds the label in the table `data`, under the name
    `target`, unless `y` gives its values or another name.

    Attributes:
        intercept: The prediction when every feature is zero.
        weights: Each feature's name and weight, in order.
        target: The name of the label.
        units: The unit of the label and of any feature, by name.
        ranges: The lowest and highest value of each feature that a fitted model saw.

    ```pycon
    >>> from linreg_guide import Model
    >>> print(Model(intercept=10, weights={"ac": 2, "dryer": 5}, target="bill"))
    bill = 10 + 2 * ac + 5 * dryer
    ```
    """

    intercept: float
    weights: Mapping[str, float]
    target: str = "y"
    units: Mapping[str, str] = field(default_factory=dict, repr=False)
    ranges: Mapping[str, tuple[float, float]] = field(default_factory=dict, repr=False)
    # Not an argument, so that a model changed with replace() loses its standard errors.
    _solution: Solution | None = field(default=None, init=False, repr=False, compare=False)

    def __post_init__(self) -> None:
        if not isinstance(self.weights, Mapping) or not all(
            isinstance(name, str) for name in [*self.weights, self.target]
        ):
            raise TypeError('A model needs names, as in Model(5, {"size": 0.5}, target="price").')
        if self.target in self.weights:
            raise ValueError(f"{self.target!r} names both the label and a feature. Rename one.")
        if not isinstance(self.units, Mapping):
            raise TypeError('Give units by name, as in units={"size": "square metre"}.')
        pick({self.target: None, **self.weights}, [*self.units, *self.ranges], "the model")
        weights = {n: number(w, f"The weight of {n!r}") for n, w in self.weights.items()}
        vars(self).update(
            intercept=number(self.intercept, "The intercept"),
            weights=_FrozenDict(weights),
            units=_FrozenDict(self.units),
            ranges=_FrozenDict({name: tuple(ends) for name, ends in self.ranges.items()}),
        )

    def __str__(self) -> str:
        terms = (f" {'-' if w < 0 else '+'} {show(abs(w))} * {n}" for n, w in self.weights.items())
        return f"{self.target} = {show(self.intercept)}{''.join(terms)}"

    def explain(self) -> str:
        """Say each number with its units.

        ```pycon
        >>> from linreg_guide import Model
        >>> print(Model(10, {"ac": 2}, "bill", units={"bill": "dollars", "ac": "hour"}).explain())
        intercept: 10 dollars
        ac: 2 dollars per hour
        ```
        """
        unit = self.units.get(self.target, f"units of {self.target}")
        lines = [f"intercept: {show(self.intercept)} {unit}"]
        for name, weight in self.weights.items():
            lines.append(f"{name}: {show(weight)} {unit} per {self.units.get(name, 'unit')}")
        return "\n".join(lines)

    def predict(self, data: Any = None, /, **features: Any) -> Any:
        """Predict from keywords, from a table (matched by name) or from an array.

        Single values give a float, and columns give an array.

        ```pycon
        >>> from linreg_guide import Model
        >>> bill = Model(10, {"ac": 2, "dryer": 5}, "bill")
        >>> bill.predict(ac=5, dryer=3)
        35.0
        >>> bill.predict({"dryer": [3, 0], "ac": [10, 5]})
        array([45., 20.])
        ```
        """
        table = self._read(data, features)
        predictions, parameters = np.empty(table.rows), self._parameters()
        low, high = np.array(np.inf), np.array(-np.inf)
        for block in table.blocks():
            predictions[block.rows] = parameters @ block.values[: len(parameters)]
            low, high = np.minimum(low, block.low), np.maximum(high, block.high)
        self._warn_outside(table.names, low, high)
        return float(predictions[0]) if table.is_one_row else predictions

    def contributions(self, /, **features: float) -> dict[str, float]:
        """Itemise one prediction: each feature's weight times its value. Add the intercept.

        ```pycon
        >>> from linreg_guide import Model
        >>> Model(10, {"ac": 2, "dryer": 5}, "bill").contributions(ac=5, dryer=3)
        {'ac': 10.0, 'dryer': 15.0}
        ```
        """
        return self._contributions(self._read(None, features).names, features)

    def hold(self, /, **features: float) -> "Model":
        """Freeze some features, and add what they contribute to the intercept.

        ```pycon
        >>> from linreg_guide import Model
        >>> print(Model(10, {"ac": 2, "dryer": 5}, "bill").hold(dryer=3))
        bill = 25 + 2 * ac
        ```
        """
        pick(self.weights, list(features), "the model")
        held = self._contributions(list(features), features)
        rest: dict[str, Any] = {
            part: {name: v for name, v in getattr(self, part).items() if name not in held}
            for part in ("weights", "units", "ranges")
        }
        return replace(self, intercept=math.fsum([self.intercept, *held.values()]), **rest)

    def residuals(self, data: Any, y: Any = None) -> Floats:
        """Actual minus predicted, for each row.

        ```pycon
        >>> from linreg_guide import Model, datasets
        >>> Model(0, {"size": 0.5}, "price").residuals(datasets.five_houses())
        array([ 7.,  9.,  6., 12.,  9.])
        ```
        """
        return self._residuals(self._examples(data, y))

    def mse(self, data: Any, y: Any = None) -> float:
        """The mean of the squared residuals.

        ```pycon
        >>> from linreg_guide import Model, datasets
        >>> Model(0, {"size": 0.5}, "price").mse(datasets.five_houses())
        78.2
        ```
        """
        return float(np.mean(self.residuals(data, y) ** 2))

    def rmse(self, data: Any, y: Any = None) -> float:
        """The square root of the MSE, which is in the label's own units.

        ```pycon
        >>> from linreg_guide import Model, datasets
        >>> round(Model(0, {"size": 0.5}, "price").rmse(datasets.five_houses()), 2)
        8.84
        ```
        """
        return root_mean_square(self.residuals(data, y))

    def mae(self, data: Any, y: Any = None) -> float:
        """The mean distance between actual and predicted.

        ```pycon
        >>> from linreg_guide import Model, datasets
        >>> Model(0, {"size": 0.5}, "price").mae(datasets.five_houses())
        8.6
        ```
        """
        return float(np.mean(np.abs(self.residuals(data, y))))

    def r_squared(self, data: Any, y: Any = None) -> float:
        """The share of the MSE that the model removes, against predicting these rows' mean.

        ```pycon
        >>> from linreg_guide import Model, datasets
        >>> round(Model(0, {"size": 0.5}, "price").r_squared(datasets.five_houses()), 3)
        0.663
        ```
        """
        table = self._examples(data, y)
        error, labels = root_mean_square(self._residuals(table)), table.columns[-1].astype(float)
        if is_constant(labels.min(), labels.max()):
            raise ValueError(f"R² is undefined: {table.names[-1]!r} is the same in every row.")
        return 1 - (error / root_mean_square(labels - labels.mean())) ** 2

    def gradient(self, data: Any, y: Any = None) -> Gradient:
        """The slope of the MSE along the intercept and along each weight.

        ```pycon
        >>> from linreg_guide import Model
        >>> Model(0, {"size": 0.5}, "price").gradient({"size": [50], "price": [32]}).weights
        {'size': -700.0}
        ```
        """
        table, parameters = self._examples(data, y), self._parameters()
        pushes = sum(b.values[:-1] @ residuals_of(parameters, b.values) for b in table.blocks())
        intercept, *weights = np.asarray(-2 * pushes / table.rows + 0.0).tolist()
        return Gradient(intercept, dict(zip(self.weights, weights, strict=True)))

    def _parameters(self) -> Floats:
        return np.array([self.intercept, *self.weights.values()])

    def _examples(self, data: Any, y: Any) -> Table:
        return examples(data, self.target if y is None else y, list(self.weights))

    def _residuals(self, table: Table) -> Floats:
        residuals, parameters = np.empty(table.rows), self._parameters()
        for block in table.blocks():
            residuals[block.rows] = residuals_of(parameters, block.values)
        return residuals

    def _contributions(self, names: list[str], values: Mapping[str, float]) -> dict[str, float]:
        numbers = [number(values[name], repr(name)) for name in names]
        self._warn_outside(names, numbers, numbers)
        return {name: self.weights[name] * x + 0.0 for name, x in zip(names, numbers, strict=True)}

    def _read(self, data: Any, features: Mapping[str, Any]) -> Table:
        if data is not None and features:
            raise TypeError("Give either a table or keywords, not both.")
        if data is None:
            pick(self.weights, list(features), "the model")
            if missing := [name for name in self.weights if name not in features]:
                raise ValueError(f"Give a value for {quoted(missing)} too.")
            return Table(pick(features, list(self.weights)))
        if self.weights:
            return Table(feature_columns(data, list(self.weights)))
        # A baseline reads no feature, but still predicts once for each row.
        first: Any = next(iter(feature_columns(data).values()), 0)
        return Table({"rows": np.zeros(np.shape(first)[:1])})

    def _warn_outside(self, names: list[str], lows: Any, highs: Any) -> None:
        notes = []
        for name, low, high in zip(names, lows, highs, strict=True):
            least, most = self.ranges.get(name, (low, high))
            if low < least or high > most:
                value = high if high > most else low
                digits = 17 if show(value) in (show(least), show(most)) else 6
                value, start, end = (show(x, digits) for x in (value, least, most))
                notes.append(f"{name} = {value} is outside the fitted range, {start} to {end}.")
        if notes:
            warnings.warn(" ".join(notes), ExtrapolationWarning, stacklevel=_callers_level())


def residuals_of(parameters: Floats, lines: Floats) -> Floats:
    return np.asarray(lines[-1] - parameters @ lines[:-1])


def _callers_level() -> int:
    """The stack level of the first code outside this package, as seen by this one's caller."""
    frame: Any = sys._getframe(1)
    level = 1
    while frame.f_back and frame.f_globals.get("__package__") == __package__:
        frame, level = frame.f_back, level + 1
    return level
