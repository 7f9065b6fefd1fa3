"""Matching a caller's columns with a neuron's."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from atlas_neuron import _core
from atlas_neuron._options import Options
from atlas_neuron._rows import Rows

Input = NDArray[np.float32] | _core.Table

_INPUT_KINDS = ("number", "category", "empty")
_ABOUT_ONE = 1.001


def table_of(rows: Rows, options: Options, first: bool = False) -> _core.Table:
    """A column that the options name must be in the `first` rows, unless it may come later."""
    names = rows.names or ("",) * rows.width
    strict = first and not rows.open
    ignored = [name for name in options.ignored if strict or name in names]
    categories = [name for name in options.categories if strict or name in names]
    categories += rows.categories
    return _core.Table(names, rows.columns(), rows.count, ignored, categories, rows.open)


@dataclass(frozen=True)
class Layout:
    """A neuron's columns, but for the parts of dates and a label column from a file."""

    names: tuple[str, ...]
    """Each is empty if the columns have none."""
    kinds: tuple[str, ...]
    inputs: tuple[int, ...]
    """The places of those that are not left out."""

    @classmethod
    def of(cls, neuron: _core.Neuron) -> Self:
        columns = [each for each in neuron.columns if each[1] not in ("label", "date part")]
        columns = columns or [("", "number")] * neuron.input_size
        kinds = tuple(kind for _, kind in columns)
        inputs = tuple(place for place, kind in enumerate(kinds) if kind in _INPUT_KINDS)
        return cls(tuple(name for name, _ in columns), kinds, inputs)

    @property
    def feature_names(self) -> tuple[str, ...] | None:
        """None also for columns that are named after their numbers."""
        numbered = all(name == str(place) for place, name in enumerate(self.names))
        return self.names if any(self.names) and not numbered else None

    def check_has_all(self, rows: Rows) -> None:
        """A lesson must not lose a column without a word. The core checks this for a table."""
        if rows.names is None or rows.names == self.names or not any(self.names):
            return
        known = {name.lower() for name in self.names}
        for name in rows.names:
            if name.lower() not in known:
                raise ValueError(f'column "{name}" is unknown: the first lesson sets the columns')

    def input_for(self, neuron: _core.Neuron, rows: Rows, options: Options) -> Input:
        """Matched by name if both have names, and else by position."""
        if rows.names is None or not any(self.names):
            return self._by_position(neuron, rows, options)
        if not neuron.takes_cells:
            return self._floats(neuron, self._inputs_by_name(neuron, rows))
        return table_of(rows, options)

    def _inputs_by_name(self, neuron: _core.Neuron, rows: Rows) -> Rows:
        same = rows.names == self.names
        return rows.take(self.inputs if same else neuron.places_of(rows.names or ()))

    def _by_position(self, neuron: _core.Neuron, rows: Rows, options: Options) -> Input:
        if rows.has_unordered_names():
            raise ValueError("the model's columns have no names, so number the keys: 0, 1, 2")
        if rows.width != len(self.names):
            raise ValueError(
                f"X has {rows.width} features, but AtlasClassifier is expecting "
                f"{len(self.names)} features as input"
            )
        plain = all(kind in ("number", "empty", "ignored") for kind in self.kinds)
        if neuron.takes_cells and (not plain or rows.needs_cells()):
            return table_of(Rows(rows.data, rows.count, self.names), options)
        return self._floats(neuron, rows.take(self.inputs))

    def _floats(self, neuron: _core.Neuron, rows: Rows) -> NDArray[np.float32]:
        try:
            floats = rows.floats()
        except ValueError as error:
            raise ValueError(f'{error}: text needs input="table", not "{neuron.input}"') from None
        if neuron.needs_unit_pixels and floats.max() > _ABOUT_ONE:
            raise ValueError(f"pixels run from 0 to 1, not to {floats.max():g}: divide by 255")
        return floats
