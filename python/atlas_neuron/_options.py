"""A model's parameters with their types checked. The core checks what they mean."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from numbers import Integral, Real
from typing import Any, Self

import numpy as np

from atlas_neuron import _core
from atlas_neuron._labels import text_of


def whole_number(name: str, value: object) -> int:
    if isinstance(value, bool) or not isinstance(value, Integral):
        raise TypeError(f"{name} must be an int, not {value!r}")
    if not 0 <= int(value) < 2**63:
        raise ValueError(f"{name} must be from 0 to 2**63 - 1, not {value}")
    return int(value)


def _class_weight_text(weights: object) -> str:
    if isinstance(weights, str):
        return weights
    if not isinstance(weights, Mapping) or not all(isinstance(w, Real) for w in weights.values()):
        raise TypeError(f'class_weight must be "balanced" or a dict of numbers, not {weights!r}')
    labels = (text_of(label).replace("\\", "\\\\").replace(",", "\\,") for label in weights)
    return ",".join(f"{a}={float(b)}" for a, b in zip(labels, weights.values(), strict=True))


def checked(name: str, value: Any) -> Any:
    if name == "class_weight":
        return _class_weight_text(value)
    wanted = _core.OPTION_TYPES[name]
    if wanted is int:
        return whole_number(name, value)
    accepted: Any = {bool: (bool, np.bool_), float: Real, str: str}[wanted]
    if not isinstance(value, accepted):
        raise TypeError(f"{name} must be a {wanted.__name__}, not {value!r}")
    return wanted(value)


def _column_names(name: str, value: Any) -> tuple[str, ...]:
    if value is None:
        return ()
    if isinstance(value, str) or not isinstance(value, Iterable):
        raise TypeError(f"{name} must be a list of columns, not {value!r}")
    return tuple(map(str, value))


@dataclass(frozen=True)
class Options:
    core: dict[str, Any]
    """Those that are set, for a new neuron. `input` is left out if it is "auto"."""
    ignored: tuple[str, ...]
    categories: tuple[str, ...]
    texts: tuple[str, ...] = ()

    @classmethod
    def of(cls, given: Mapping[str, Any]) -> Self:
        core = {
            name: checked(name, given[name])
            for name in _core.OPTION_TYPES
            if given.get(name) is not None
        }
        if core.get("input") == "auto":
            del core["input"]
        return cls(
            core,
            _column_names("ignore_columns", given["ignore_columns"]),
            _column_names("category_columns", given["category_columns"]),
            _column_names("text_columns", given.get("text_columns")),
        )
