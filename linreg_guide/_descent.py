"""Gradient descent, with every step kept."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from linreg_guide._fit import training_table
from linreg_guide._model import Model, residuals_of
from linreg_guide._table import pick
from linreg_guide._values import Floats, count, number, show

_MOST_STEPS = 1_000_000
_RUNAWAY_LOSS = 1e100
_LARGEST = 1e20  # with this, one step past a runaway loss still fits in a float


class Descent(NamedTuple):
    """A run of gradient descent.

    Attributes:
        model: Where the last step ended. That is the best fit only if the loss has settled.
        path: A row for the start and for each step: the intercept, then the weights.
        losses: The MSE at each row of `path`.

    ```pycon
    >>> from linreg_guide import datasets, descend
    >>> run = descend(datasets.five_houses(), "price", rate=0.00005, steps=2)
    >>> run.losses.round(1)
    array([3105.2,   43.4,    6.4])
    ```
    """

    model: Model
    path: Floats
    losses: Floats


class DivergenceError(ValueError):
    """The rate is so high that steps overshoot further each time.

    Attributes:
        descent: The steps that were taken, for drawing.
        limit: The rate below which descent settles on this data.

    ```pycon
    >>> from linreg_guide import DivergenceError, datasets, descend
    >>> try:
    ...     descend(datasets.five_houses(), "price", rate=0.001, steps=3)
    ... except DivergenceError as error:
    ...     print(round(error.limit, 6), len(error.descent.path))
    0.000112 4
    ```
    """

    descent: Descent
    limit: float


def descend(
    X: Any,
    y: Any,
    *,
    rate: float,
    steps: int,
    features: Sequence[str] | None = None,
    start: Model | None = None,
) -> Descent:
    """Take `steps` steps against the gradient of the MSE, each `rate` times its size.

    `X`, `y` and `features` are as for `fit`. Descent begins at `start`, or with every number zero.

    Raises:
        DivergenceError: The rate is too high for this data, however few steps are taken.

    ```pycon
    >>> from linreg_guide import datasets, descend, standardise
    >>> houses = standardise(datasets.five_houses(), "size")
    >>> print(descend(houses, "price", rate=0.1, steps=100).model)
    price = 53.6 + 15.1321 * size
    >>> descend(datasets.seven_houses(), "price", rate=0.001, steps=100)
    Traceback (most recent call last):
      ...
    DivergenceError: Descent diverges at rate 0.001. Standardise the features,
    or lower the rate to under about 9.73e-05.
    ```
    """
    if (rate := number(rate, "rate")) <= 0:
        raise ValueError(f"rate must be above zero, not {rate}.")
    steps = count(steps, "steps", _MOST_STEPS)
    if not isinstance(start, Model | None):
        raise TypeError(f"start must be a Model, not {start!r}.")
    table = training_table(X, y, list(start.weights) if start and features is None else features)
    *names, target = table.names
    lines = table.whole()
    if max(np.abs(lines).max(), rate) > _LARGEST:
        raise ValueError("Descent would overflow. Standardise the features, or lower the rate.")
    start = start or Model(0, dict.fromkeys(names, 0), target)
    parameters = np.array([start.intercept, *pick(start.weights, names, "start").values()])

    path, losses = [], []
    for _ in range(steps + 1):
        residuals = residuals_of(parameters, lines)
        path.append(parameters)
        losses.append(residuals @ residuals / table.rows)
        if losses[-1] > _RUNAWAY_LOSS * (1 + losses[0]):
            break
        parameters = parameters + rate * 2 * (lines[:-1] @ residuals) / table.rows

    intercept, *weights = path[-1].tolist()
    seen = {n: (float(x.min()), float(x.max())) for n, x in zip(names, lines[1:-1], strict=True)}
    model = Model(intercept, dict(zip(names, weights, strict=True)), target, ranges=seen)
    descent = Descent(model, np.array(path), np.array(losses))
    # The loss curves most sharply along the top eigenvector; a longer step climbs its far side.
    limit = float(table.rows / np.linalg.eigvalsh(lines[:-1] @ lines[:-1].T)[-1])
    if rate >= limit:
        error = DivergenceError(
            f"Descent diverges at rate {show(rate)}. "
            f"Standardise the features, or lower the rate to under about {show(limit, 3)}."
        )
        error.descent, error.limit = descent, limit
        raise error
    return descent
