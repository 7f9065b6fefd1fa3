"""Arrays, lists, frames and dicts in the two forms that the core takes: floats and cells."""

import datetime
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from enum import Enum
from functools import lru_cache
from numbers import Real
from string import digits
from typing import Any, Self
from uuid import UUID

import numpy as np
from numpy.typing import NDArray
from sklearn.utils import check_array

from atlas_neuron._labels import is_missing

Cell = bool | float | str | None
Column = NDArray[np.float64] | list[Cell]

_NUMBER_KINDS = "biuf"
# From here on a float drops digits, so whole numbers go to the core as text.
_LONG = 2**53
_PLAIN_CELLS = {bool, float, str, type(None)}


@dataclass(frozen=True, slots=True)
class Rows:
    data: NDArray[Any] | list[Column]
    """A matrix of numbers, which may be the caller's own memory; or else each column's cells."""
    count: int
    names: tuple[str, ...] | None = None
    categories: tuple[str, ...] = ()
    """The columns that a frame declares to be categories."""
    open: bool = False
    """As in a dict: a column that is absent is a gap, and a new one may arrive."""

    @property
    def width(self) -> int:
        return len(self.data) if isinstance(self.data, list) else int(self.data.shape[1])

    def columns(self) -> list[Column]:
        if isinstance(self.data, list):
            return self.data
        return [_numbers_of(column) for column in self.data.T]

    def needs_cells(self) -> bool:
        """Whether float32 may lose something: texts, or the digits of times and ids."""
        if isinstance(self.data, list):
            return True
        return (
            self.data.itemsize >= 4 and self.data.dtype != np.float32 and _reaches(self.data, 2**24)
        )

    def has_only_numbers(self) -> bool:
        """Or gaps."""
        if not isinstance(self.data, list):
            return True
        lists = (column for column in self.data if isinstance(column, list))
        return not self.categories and not any(
            isinstance(cell, str | bool) for column in lists for cell in column
        )

    def has_unordered_names(self) -> bool:
        """A dict's own order means nothing, but that of keys such as x0, x1, x2 does."""
        return self.open and len({name.rstrip(digits) for name in self.names or ()}) > 1

    def floats(self) -> NDArray[np.float32]:
        """Contiguous float32 is not copied."""
        data = self.data
        if isinstance(data, np.ndarray) and data.dtype == np.float32 and data.flags.aligned:
            return np.ascontiguousarray(data)
        with np.errstate(over="ignore"):  # The core refuses what overflows.
            numbers = np.array(data, np.float32, order="F" if isinstance(data, list) else "C")
        return numbers.T if isinstance(data, list) else numbers

    def part(self, first: int, count: int) -> Self:
        if count >= self.count:
            return self
        rows = slice(first, first + count)
        data = (
            [each[rows] for each in self.data] if isinstance(self.data, list) else self.data[rows]
        )
        return replace(self, data=data, count=min(count, self.count - first))

    def take(self, places: Sequence[int]) -> Self:
        if list(places) == list(range(self.width)):
            return self
        data = (
            [self.data[i] for i in places] if isinstance(self.data, list) else self.data[:, places]
        )
        names = self.names and tuple(self.names[i] for i in places)
        categories = tuple(name for name in self.categories if name in (names or ()))
        return replace(self, data=data, names=names, categories=categories)

    def at(self, rows: NDArray[np.intp]) -> Self:
        if not isinstance(self.data, list):
            return replace(self, data=self.data[rows], count=len(rows))
        data = [
            [each[i] for i in rows] if isinstance(each, list) else each[rows] for each in self.data
        ]
        return replace(self, data=data, count=len(rows))

    def copy(self) -> Self:
        data = (
            [each.copy() for each in self.data] if isinstance(self.data, list) else self.data.copy()
        )
        return replace(self, data=data)


@dataclass(frozen=True, slots=True, kw_only=True)
class EmbeddedRows(Rows):
    """What an embedder has made of texts, pictures or sounds."""

    kind: str
    embedder: str
    text_columns: list[str]


def _reaches(numbers: NDArray[Any], size: int) -> bool:
    return bool(np.fmax.reduce(numbers, None) >= size or np.fmin.reduce(numbers, None) <= -size)


def _numbers_of(array: NDArray[Any]) -> Column:
    if array.dtype.kind in "iu" and _reaches(array, _LONG):
        return _cells_of(array.tolist())
    return array.astype(np.float64)


def _cell_of(value: Any) -> Cell:
    if isinstance(value, np.bool_):
        return bool(value)
    if (
        isinstance(value, int | np.integer)
        and not isinstance(value, np.timedelta64)
        and _LONG <= abs(int(value)) < 10**300
    ):
        return str(int(value))
    if isinstance(value, Real | Decimal) and not isinstance(value, np.timedelta64):
        try:
            return float(value)
        except OverflowError:
            raise ValueError("a number is too large for a float") from None
    if isinstance(value, str):
        return str.__str__(value)
    if isinstance(value, bytes):
        return value.decode()
    if isinstance(value, Enum):
        return value.name
    if not isinstance(value, np.ndarray) and is_missing(value):
        return None
    if isinstance(value, datetime.date | datetime.time | np.datetime64 | UUID):
        return str(value)
    if type(value).__name__ == "Period":  # Of pandas, as is the next.
        return str(value.start_time)
    if type(value).__name__ == "Interval":
        return str(value)
    if isinstance(value, datetime.timedelta | np.timedelta64):
        return float(np.timedelta64(value) / np.timedelta64(1, "s"))
    raise TypeError(f"a cell's argument must be a string, a number or None, not {type(value)}")


def _cells_of(values: Any) -> list[Cell]:
    return [value if type(value) in _PLAIN_CELLS else _cell_of(value) for value in values]


def _column_of(name: str, series: Any, dtype: Any) -> Column:
    """Of pandas, Polars or pyarrow."""
    if not _is_category(dtype) and re.match("u?int\\d|float|double", str(dtype).lower()):
        array = np.asarray(series)
        # Whole numbers beside a gap have become floats.
        if array.dtype.kind in "iuf" and not _reaches(array, _LONG):
            return array.astype(np.float64)
    values = series.to_pylist() if hasattr(series, "to_pylist") else series.to_list()
    if _is_category(dtype):  # Of any type, such as the intervals of pandas.cut.
        return [None if is_missing(v) else v if isinstance(v, float) else str(v) for v in values]
    try:
        return _cells_of(values)
    except (TypeError, ValueError) as error:
        kind = TypeError if isinstance(error, TypeError) else ValueError
        raise kind(f'column "{name}": {error}') from None


def _is_category(dtype: Any) -> bool:
    return str(dtype).lower().startswith(("categor", "enum", "dictionary"))


def _holds_numbers(dtype: Any) -> bool:
    if isinstance(dtype, np.dtype):
        return dtype.kind in "iuf"
    return hasattr(dtype, "is_float") and bool(dtype.is_float() or dtype.is_integer())


def _is_arrow(x: Any) -> bool:
    return all(hasattr(type(x), name) for name in ("column_names", "schema", "to_pydict"))


def _is_frame(x: Any) -> bool:
    return _is_arrow(x) or all(hasattr(type(x), name) for name in ("columns", "dtypes", "to_numpy"))


def _rows_of_frame(frame: Any) -> Rows:
    if _is_arrow(frame):
        # pandas stores a shuffled index as a column of its own.
        kept = [
            i for i, name in enumerate(frame.column_names) if not name.startswith("__index_level_")
        ]
        frame = frame.select(kept)
    count, width = frame.shape
    if count == 0 or width == 0:
        raise ValueError(f"X has the shape {frame.shape}, but needs at least a row and a column")
    headings = list(frame.column_names if _is_arrow(frame) else frame.columns)
    names = tuple(map(str, headings))
    dtypes = list(frame.schema.types if _is_arrow(frame) else frame.dtypes)
    categories = tuple(
        name for name, dtype in zip(names, dtypes, strict=True) if _is_category(dtype)
    )
    # pandas numbers the columns of a frame that was given no names.
    named = bool(categories) or any(isinstance(heading, str) for heading in headings)
    if all(map(_holds_numbers, dtypes)):
        matrix = frame.to_numpy()
        if matrix.itemsize < 8 or not _reaches(matrix, _LONG):
            return Rows(matrix, count, names if named else None)
    if _is_arrow(frame):
        series = frame.columns
    else:
        series = (
            frame.get_columns() if hasattr(frame, "get_columns") else [s for _, s in frame.items()]
        )
    columns = [_column_of(*each) for each in zip(names, series, dtypes, strict=True)]
    return Rows(columns, count, names if named else None, categories)


def rows_of(x: Any) -> Rows:
    """`x` is X as scikit-learn knows it."""
    if type(x) is np.ndarray and x.ndim == 2 and x.size > 0 and x.dtype.kind in _NUMBER_KINDS:
        return Rows(x, len(x))
    if _is_frame(x):
        return _rows_of_frame(x)
    if isinstance(x, np.ndarray) and x.dtype.names and x.ndim == 1 and x.size > 0:
        return Rows([_cells_of(x[name]) for name in x.dtype.names], len(x), x.dtype.names)
    if isinstance(x, list) and x and all(isinstance(row, dict) for row in x):
        keys = dict.fromkeys(key for row in x for key in row)
        columns: list[Column] = [_cells_of(row.get(key) for row in x) for key in keys]
        return Rows(columns, len(x), tuple(map(str, keys)))
    if isinstance(x, np.ma.MaskedArray):
        x = np.ma.filled(x.astype(float if x.dtype.kind in _NUMBER_KINDS else object), np.nan)
    elif isinstance(x, list | tuple):
        array = np.asarray(x)
        # NumPy would turn the numbers beside a text into texts, and flags into numbers.
        has_flags = array.ndim == 2 and any(isinstance(cell, bool) for cell in x[0])
        x = array if array.dtype.kind in _NUMBER_KINDS and not has_flags else np.array(x, object)
    array = check_array(x, dtype=None, ensure_all_finite=False, input_name="X")
    if array.dtype.kind in _NUMBER_KINDS:
        return Rows(array, len(array))
    return Rows([_cells_of(column) for column in array.T], len(array))


@lru_cache(maxsize=64)
def _in_order(keys: tuple[Any, ...]) -> tuple[list[Any], tuple[str, ...]]:
    """The keys and their names, in an order that does not depend on the dict's: x2 before x10."""

    def natural(key: Any) -> tuple[list[str], str]:
        return [part.zfill(20) for part in re.split(r"(\d+)", str(key))], str(key)

    ordered = sorted(keys, key=natural)
    return ordered, tuple(map(str, ordered))


def row_of_dict(x: Mapping[Any, Any]) -> Rows:
    if not isinstance(x, dict | Mapping):
        raise TypeError(f"a row must be a dict, not {type(x)}")
    keys, names = _in_order(tuple(x))
    return Rows([[cell] for cell in _cells_of([x[key] for key in keys])], 1, names, open=True)


def one_row_of(x: Any) -> Rows:
    """A dict, a pandas Series, a flat list or array, or X with a single row."""
    if isinstance(x, Mapping):
        return row_of_dict(x)
    if _is_frame(x) or np.ndim(x) != 1:
        rows = rows_of(x)
    elif hasattr(x, "keys") and any(isinstance(key, str) for key in x.index):
        rows = replace(rows_of([list(x)]), names=tuple(map(str, x.index)))
    else:
        rows = rows_of([list(x)])
    if rows.count != 1:
        raise ValueError(f"explain takes one row, not {rows.count}")
    return rows
