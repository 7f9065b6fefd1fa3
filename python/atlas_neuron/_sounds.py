"""Sounds in the forms that people have them, as the core takes them."""

import os
from collections.abc import Mapping
from functools import cache
from numbers import Real
from typing import Any

import numpy as np

from atlas_neuron import _core
from atlas_neuron._runtime import sound_library

# As JavaScript and Hugging Face's data sets name them.
_FIELDS = (("samples", "rate"), ("array", "sampling_rate"))
_MOST_CHANNELS = 16


@cache
def _load_library() -> None:
    """The core runs the libsndfile that the package soundfile brings, or else the system's."""
    try:
        _core.load_sound_library(sound_library() or "")
    except ValueError as error:
        raise ImportError(error) from None


def _samples_and_rate(item: Any) -> tuple[Any, Any] | None:
    pairs: list[tuple[Any, Any]]
    if isinstance(item, Mapping):
        pairs = [(item.get(samples), item[rate]) for samples, rate in _FIELDS if rate in item]
    elif isinstance(item, tuple | list) and len(item) == 2:
        pairs = [(item[0], item[1]), (item[1], item[0])]  # SciPy gives the rate first.
    else:
        return None
    for samples, rate in pairs:
        if isinstance(rate, Real) and (isinstance(samples, list) or np.ndim(samples) > 0):
            return samples, rate
    return None


def is_sound(item: Any) -> bool:
    if isinstance(item, str | os.PathLike):
        name = os.fsdecode(item)
        return name.isprintable() and _core.named_as_sound(name)
    return _core.is_sound(item) if isinstance(item, bytes) else bool(_samples_and_rate(item))


def sound_of(item: Any) -> _core.Sound:
    """It raises ValueError if this one sound cannot be read, and TypeError if it is none."""
    if isinstance(item, str | os.PathLike | bytes):
        _load_library()
        return _core.Sound.of_bytes(item) if isinstance(item, bytes) else _core.Sound.of_path(item)
    if (pair := _samples_and_rate(item)) is None:
        raise TypeError(f"a sound must be a file or (samples, rate), not {type(item)}")
    given = np.asarray(pair[0])
    if given.ndim > 2 or given.dtype.kind not in "fiu":
        raise TypeError("a sound's samples must be numbers, with a row or column for each channel")
    samples = given.astype(np.float32, copy=False)
    if given.dtype.kind in "iu":
        # Python's own integers say nothing of their range, and are most likely of 16 bits.
        full = 2.0 ** (15 if given.itemsize == 8 else 8 * given.itemsize - 1)
        samples = samples / np.float32(full) - np.float32(given.dtype.kind == "u")
    if samples.ndim == 1:
        samples = samples[:, np.newaxis]
    elif 0 < len(samples) <= _MOST_CHANNELS < samples.shape[1]:
        samples = samples.T  # PyTorch and librosa give a row for each channel.
    return _core.Sound.of_samples(np.ascontiguousarray(samples), float(pair[1]))
