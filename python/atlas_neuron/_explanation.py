from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray


@dataclass(frozen=True, eq=False)
class Explanation:
    """Why a class got its score. A table has `rival` and `columns`; other inputs have the rest."""

    label: Any
    terms: dict[str, float]
    """What each term of evidence adds to the class's score."""
    rival: Any
    """The likeliest other class."""
    columns: dict[str, float]
    """The log-odds that each column adds over the rival, from most for to most against."""
    page: int | None
    """The page whose chart fits the row best."""
    reconstructions: NDArray[np.float32] = field(repr=False)
    """The row as that chart rebuilds it: the mean, then one more direction in each row."""
    unexplained: NDArray[np.float32] = field(repr=False)
    """The squared error of each reconstruction."""
    landmark: NDArray[np.float32] = field(repr=False)
    """The class's nearest landmark, as a row. Empty in the preset paper."""
