"""What counts as a number or a column of numbers, and how a number is printed."""

import math
import numbers
from typing import Any, NoReturn, TypeAlias

import numpy as np
from numpy.typing import NDArray

Floats: TypeAlias = NDArray[np.floating[Any]]
Column: TypeAlias = NDArray[Any]
EPSILON = 2.0**-52
_EXACT_INTEGERS = 2**53


def show(value: float, digits: int = 6) -> str:
    """Round for reading, but keep every digit before the point."""
    if 10 ** (digits - 1) <= abs(value) < 1e15:
        return f"{value:.0f}"
    return f"{value + 0.0:.{digits}g}"  # adding zero turns -0 into 0


def quoted(names: Any) -> str:
    return ", ".join(map(repr, names)) or "none"


def _is_real(value: Any) -> bool:
    # Decimal is a Number but not a Complex; every other non-Real is complex.
    return isinstance(value, numbers.Real | np.bool_) or (
        isinstance(value, numbers.Number) and not isinstance(value, numbers.Complex)
    )


def number(value: Any, what: str) -> float:
    if not _is_real(value):
        raise TypeError(f"{what} must be one number, not {value!r}.")
    if not math.isfinite(value):
        raise ValueError(f"{what} must be a finite number, not {value}.")
    return float(value)


def count(value: Any, what: str, most: int) -> int:
    if not isinstance(value, numbers.Integral) or not 1 <= int(value) <= most:
        raise ValueError(f"{what} must be a whole number from 1 to {most:,}, not {value!r}.")
    return int(value)


def row_labels(values: Any) -> Any:
    """The index of a pandas object. Anything else has no labels."""
    index: Any = getattr(values, "index", None)
    return index if hasattr(index, "equals") else None


def refuse_value(name: str, row: int, labels: Any, problem: str, advice: str) -> NoReturn:
    label = (
        "" if labels is None or str(labels[row]) == str(row) else f"; its label is {labels[row]}"
    )
    raise ValueError(
        f"Column {name!r} has {problem} in row {row} (counting from 0{label}). {advice}"
    )


def refuse_missing(name: str, row: int, labels: Any, value: Any) -> NoReturn:
    kind = "an infinite" if str(value).endswith("inf") else "a missing"
    refuse_value(name, row, labels, f"{kind} value ({value})", "Drop that row or fill it in.")


def as_array(values: Any) -> Column:
    if isinstance(values, np.ndarray) and hasattr(values, "mask"):
        return np.asarray(np.ma.filled(values.astype(float), np.nan))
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
    if column.dtype.kind in "mM":
        raise TypeError(
            f"Column {name!r} holds dates or durations. "
            "Turn them into numbers, such as days since the first date."
        )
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
    row, value = min(odd, key=lambda item: str(item[1]).lstrip("-").replace(".", "", 1).isdigit())
    if str(value).strip() in ("", "None", "<NA>", "NaT"):
        refuse_missing(name, row, labels, repr(value))
    advice = "Convert it to numbers; for categories, make a column of 0s and 1s for each but one."
    refuse_value(name, row, labels, f"{value!r}, which is not a number,", advice)


def _refuse_rounding(column: Column, name: str, labels: Any) -> None:
    """Past 2**53 a float cannot hold every whole number, so rows would quietly change."""
    floats = column.astype(float) if column.dtype.kind == "O" else column
    if floats.min() > -_EXACT_INTEGERS and floats.max() < _EXACT_INTEGERS:
        return
    for row, value in enumerate(column.tolist()):
        if isinstance(value, int) and float(value) != value:
            problem = f"{value}, which has more digits than a float can hold,"
            refuse_value(name, row, labels, problem, "Subtract a starting value first.")
