"""Drawings as rows."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from atlas_neuron import _core


def digit_from_strokes(strokes: Iterable[Iterable[Iterable[float]]]) -> NDArray[np.float32]:
    """784 pixels from lines of (x, y) in any unit, y pointing down, as JavaScript draws them."""
    return _core.digit_from_strokes([[(float(x), float(y)) for x, y in line] for line in strokes])
