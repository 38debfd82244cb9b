"""Any table that a reader has, seen as named columns and read a block of rows at a time."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from linreg_guide._values import Floats, as_array, as_column, quoted, refuse_missing, row_labels

_BLOCK_VALUES = 150_000  # about what stays in the processor's cache
_FEWEST_ROWS = 4096  # smaller blocks waste time on calls
_MOST_ROWS = 2**15  # larger ones would spoil _exact's sums


class Block(NamedTuple):
    rows: slice
    values: Floats  # a line of ones, then one line per column; the next block overwrites it
    low: Floats
    high: Floats


class Table:
    """Equally long columns of numbers. With `repeat`, one number stands for a whole column."""

    def __init__(self, named: Mapping[str, Any], repeat: bool = True) -> None:
        self.names = list(named)
        self.labels = _shared_labels(named)
        columns = [as_column(values, name) for name, values in named.items()]
        lengths = {n: c.size for n, c in zip(named, columns, strict=True) if c.ndim or not repeat}
        self.is_one_row = not lengths
        self.rows = next(iter(lengths.values()), 1)
        for name, length in lengths.items():
            if length != self.rows:
                raise ValueError(
                    f"{next(iter(lengths))!r} has {self.rows} rows but {name!r} has {length}. "
                    "Every column needs one value for each row."
                )
        if not self.rows:
            raise ValueError("The data has no rows.")
        self.columns = [c if c.ndim else np.full(self.rows, c) for c in columns]

    def blocks(self, step: int = 1) -> Iterator[Block]:
        """Copy every `step`th row to float64 in pieces, refusing missing and infinite values."""
        columns = [column[::step] for column in self.columns]
        total = len(range(0, self.rows, step))
        size = min(total, _MOST_ROWS, max(_FEWEST_ROWS, _BLOCK_VALUES // (2 + len(columns))))
        # Lines a power of two apart would compete for the same places in the cache.
        buffer = np.empty((1 + len(columns), size + 8))
        buffer[0] = 1
        for start in range(0, total, size):
            rows = slice(start, min(start + size, total))
            values = buffer[:, : rows.stop - start]
            for line, column in enumerate(columns, 1):
                values[line] = column[rows]
            low, high = values[1:].min(axis=1), values[1:].max(axis=1)
            if not np.isfinite([low, high]).all():
                self._refuse_first_gap()
            yield Block(rows, values, low, high)

    def whole(self) -> Floats:
        """All the blocks side by side, for work that goes over the rows many times."""
        return np.hstack([block.values.copy() for block in self.blocks()])

    def _refuse_first_gap(self) -> None:
        for name, column in zip(self.names, self.columns, strict=True):
            for row in np.flatnonzero(~np.isfinite(column.astype(float))):
                refuse_missing(name, int(row), self.labels, float(column[row]))


def _shared_labels(named: Mapping[str, Any]) -> Any:
    labelled = [(n, labels) for n, v in named.items() if (labels := row_labels(v)) is not None]
    for name, labels in labelled[1:]:
        first_name, first = labelled[0]
        if len(labels) == len(first) and not labels.equals(first):
            raise ValueError(
                f"The rows of {first_name!r} and {name!r} are labelled differently, so they may "
                "not belong together. Take both from one table, or reorder one with .loc."
            )
    return labelled[0][1] if labelled else None


def named_columns(data: Any) -> dict[str, Any] | None:
    """The columns of a dict, data frame, record array or named rows; None for anything else."""
    if hasattr(type(data), "collect"):
        raise TypeError("This table is lazy. Call .collect() on it first.")
    if isinstance(data, tuple) and hasattr(data, "_asdict"):
        data = data._asdict()
    elif isinstance(data, list | tuple) and data and _is_named_row(data[0]):
        rows = [named_columns(row) or {} for row in data]
        names = dict.fromkeys(name for row in rows for name in row)
        data = {name: [row.get(name) for row in rows] for name in names}
    if isinstance(data, Mapping):
        keys = list(data)
    elif hasattr(data, "columns"):
        keys = list(data.columns)
    elif isinstance(data, np.ndarray | np.void) and data.dtype.names:
        keys = list(data.dtype.names)
    else:
        return None
    return {name: data[key] for name, key in zip(distinct(keys), keys, strict=True)}


def _is_named_row(row: Any) -> bool:
    return isinstance(row, Mapping) or hasattr(row, "_asdict")


def distinct(keys: Iterable[Any]) -> list[str]:
    names = [str(key) for key in keys]
    if len(set(names)) < len(names):
        raise ValueError(f"Two columns are named {max(names, key=names.count)!r}. Rename one.")
    return names


def pick(columns: Mapping[str, Any], names: Sequence[str], of: str = "the data") -> dict[str, Any]:
    for name in names:
        if name not in columns:
            raise ValueError(f"There is no {name!r} in {of}, which has: {quoted(columns)}.")
    return {name: columns[name] for name in names}


def _series_name(values: Any) -> str | None:
    name = getattr(values, "name", None)
    return name if name and isinstance(name, str) else None


def feature_columns(data: Any, names: Sequence[str] | None = None) -> dict[str, Any]:
    """The features `names`, or all that there are. Only a bare array is read by position."""
    columns = named_columns(data)
    if columns is None and names and (labels := row_labels(data)) is not None:
        is_row = len(names) > 1 or (labels.dtype.kind == "O" and names[0] in labels)
        columns = dict(data.items()) if is_row else None  # as from table.iloc[0]
    if columns is None and (name := _series_name(data)):
        columns = {name: data}
    if columns is not None:
        return columns if names is None else pick(columns, names)

    if isinstance(data, list | tuple) and data and row_labels(data[0]) is not None:
        raise TypeError("A list of pandas rows or columns loses their labels. Make it one table.")
    array = as_array(data)
    if array.ndim > 2 or (array.ndim == 0 and array.dtype.kind == "O"):
        got = f"shape {array.shape}" if array.ndim else repr(data)
        raise TypeError(f"Expected a table, or an array with a row for each example; got {got}.")
    # A flat array is one column, unless several features are wanted: then it is one row.
    is_column = array.ndim == 0 or (array.ndim == 1 and (names is None or len(names) <= 1))
    found = [data] if is_column else list(array.T)
    if names is None:
        names = ["x"] if len(found) == 1 else [f"x{i + 1}" for i in range(len(found))]
    if names and len(found) != len(names):
        raise ValueError(
            f"Each row needs {len(names)} value(s), for {quoted(names)}, but has {len(found)}."
        )
    return dict(zip(names, found, strict=False))


def examples(data: Any, y: Any, features: Sequence[str] | None = None) -> Table:
    """The features, then the label. `y` is a column of labels, or the name of one in `data`."""
    if y is None:
        raise TypeError('Say what to predict: a column\'s name, such as "price", or an array.')
    if isinstance(y, str):
        table = named_columns(data)
        if table is None:
            raise TypeError(f"To find {y!r} the data needs named columns. Or pass y as an array.")
        label = pick(table, [y])
        columns = pick(table, [n for n in table if n != y] if features is None else features)
    else:
        label = named_columns(y) or {_series_name(y) or "y": y}
        columns = feature_columns(data, features)
    if len(label) != 1:
        raise ValueError(f"y must be one column, but it has: {quoted(label)}.")
    [(target, values)] = label.items()
    if target in columns:
        raise ValueError(
            f"{target!r} is the label, so no feature can have that name. Leave it out."
        )
    if np.isscalar(values) and not isinstance(y, str):
        raise TypeError(f"The label needs a value for each row, not the single value {values!r}.")
    return Table(columns | label, repeat=False)
