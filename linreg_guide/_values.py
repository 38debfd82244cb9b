"""What counts as a number or a column of numbers, and how a number is printed."""

import math
import re
from datetime import date, timedelta
from decimal import Decimal
from numbers import Integral, Real
from typing import Any, NoReturn, TypeAlias

import numpy as np
from numpy.typing import NDArray

Floats: TypeAlias = NDArray[np.floating[Any]]
Column: TypeAlias = NDArray[Any]
EPSILON = 2.0**-52
_PLAIN_NUMBER = re.compile(r"\s*[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?\s*")


def show(value: float, digits: int = 6) -> str:
    """Round for reading, but keep every digit before the point."""
    if 10 ** (digits - 1) <= abs(value) < 1e15:
        return f"{value:.0f}"
    return f"{value + 0.0:.{digits}g}"  # adding zero turns -0 into 0


def quoted(names: Any) -> str:
    return ", ".join(map(repr, names)) or "none"


def _is_real(value: Any) -> bool:
    # numpy counts a duration as an integer, whatever its unit.
    return isinstance(value, Real | np.bool_ | Decimal) and not isinstance(value, np.timedelta64)


def number(value: Any, what: str) -> float:
    if not _is_real(value):
        raise TypeError(f"{what} must be one number, not {value!r}.")
    if not math.isfinite(value):
        raise ValueError(f"{what} must be a finite number, not {value}.")
    return float(value)


def power_of_two(size: Floats) -> Floats:
    """The next power of two above each size. Dividing by one loses nothing."""
    return np.asarray(np.ldexp(1.0, np.frexp(size)[1].clip(-1021, 1023)))


def root_mean_square(values: Floats) -> float:
    """Scaled first, so that the squares neither overflow nor vanish."""
    unit = float(power_of_two(np.abs(values).max()))
    return math.sqrt(np.mean((values / unit) ** 2)) * unit


def is_constant(low: Any, high: Any) -> Any:
    """Whether values in this range differ by no more than rounding, as 0.1 + 0.2 and 0.3 do."""
    return high - 4 * EPSILON * np.maximum(high, -low) <= low


def count(value: Any, what: str, most: int) -> int:
    if not isinstance(value, Integral) or not 1 <= int(value) <= most:
        raise ValueError(f"{what} must be a whole number from 1 to {most:,}, not {value!r}.")
    return int(value)


def row_labels(values: Any) -> Any:
    """The index of a pandas object. Anything else has no labels."""
    index: Any = getattr(values, "index", None)
    return index if hasattr(index, "equals") else None


def refuse_value(name: str, row: int, labels: Any, problem: str, advice: str) -> NoReturn:
    also = "" if labels is None or str(labels[row]) == str(row) else f"; its label is {labels[row]}"
    place = f"row {row} (counting from 0{also})"
    raise ValueError(f"Column {name!r} has {problem} in {place}. {advice}")


def refuse_missing(name: str, row: int, labels: Any, value: Any) -> NoReturn:
    kind = "an infinite" if str(value).endswith("inf") else "a missing"
    refuse_value(name, row, labels, f"{kind} value ({value})", "Drop that row or fill it in.")


def as_array(values: Any) -> Column:
    if isinstance(values, np.ndarray) and hasattr(values, "mask"):
        values = np.where(values.mask, np.array(None), values) if values.mask.any() else values
    try:
        array = np.asarray(values)
    except ValueError:
        raise ValueError("The rows have different lengths. Give each the same values.") from None
    # One string in a list makes numpy turn its neighbours into strings too.
    return np.asarray(values, dtype=object) if array.dtype.kind in "US" else array


def as_column(values: Any, name: str) -> Column:
    """Numbers in their own dtype, not copied. `Table.blocks` finds NaN as it reads them."""
    if str(getattr(getattr(values, "dtype", None), "name", "")) == "category":
        raise ValueError(
            f"Column {name!r} holds categories, such as {next(iter(values), None)!r}. "
            "Make a column of 0s and 1s for each category but one."
        )
    column = as_array(values)
    if column.ndim == 2 and column.shape[1] == 1:
        column = column[:, 0]
    if column.ndim > 1:
        raise ValueError(f"{name!r} must be one column, but its shape is {column.shape}.")
    first = column.flat[0] if column.size else None
    if column.dtype.kind in "mM" or isinstance(first, date | timedelta):
        raise TypeError(
            f"Column {name!r} holds dates or durations. "
            "Turn them into numbers, such as days since the first date."
        )
    if not column.ndim and hasattr(first, "__iter__") and not isinstance(first, str):
        raise TypeError(f"{name!r} must be a list or an array, not {type(values).__name__}.")
    labels = row_labels(values)
    if column.dtype.kind not in "biuf":
        _refuse_non_numbers(column.ravel().tolist(), name, labels)
    if column.dtype.kind in "iuO" and column.itemsize > 4 and column.size:
        _refuse_rounding(column.ravel(), name, labels)
    return column if column.dtype.kind in "biuf" else column.astype(float)


def _refuse_non_numbers(values: list[Any], name: str, labels: Any) -> None:
    odd = [(row, value) for row, value in enumerate(values) if not _is_real(value)]
    if not odd:
        return
    # One "1,200" in a file makes text of the whole column: show that one, not "800".
    row, value = min(odd, key=lambda item: bool(_PLAIN_NUMBER.fullmatch(str(item[1]))))
    if str(value).strip() in ("", "None", "<NA>", "NaT"):
        refuse_missing(name, row, labels, repr(value))
    advice = "Convert it to numbers; for categories, make a column of 0s and 1s for each but one."
    refuse_value(name, row, labels, f"{value!r}, which is not a number,", advice)


def _refuse_rounding(column: Column, name: str, labels: Any) -> None:
    """Past 2**53 a float cannot hold every whole number, so rows would quietly change."""
    if column.dtype.kind != "O" and max(-int(column.min()), int(column.max())) <= 2**53:
        return
    for row, value in enumerate(column.tolist()):
        if isinstance(value, int) and (abs(value) > 1e308 or float(value) != value):
            problem = f"{value}, which has more digits than a float can hold,"
            refuse_value(name, row, labels, problem, "Subtract a starting value first.")
