"""Labelled rows, and the array types that the other modules share."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

type Floats = NDArray[np.floating]
type Integers = NDArray[np.integer]
type Flags = NDArray[np.bool]

# The label of an example that belongs to none of the classes.
UNKNOWN = -1


@dataclass(frozen=True)
class Rows:
    """One embedding a row, and its class, counted from 0."""

    x: Floats
    y: Integers

    @property
    def classes(self) -> int:
        return int(self.y.max()) + 1

    def take(self, chosen: Integers | Flags) -> "Rows":
        return Rows(self.x[chosen], self.y[chosen])


def unit(x: Floats) -> Floats:
    lengths: Floats = np.linalg.norm(x, axis=1, keepdims=True)
    return x / np.maximum(lengths, 1e-12)
