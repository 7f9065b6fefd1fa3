"""The two data sets. A spoken digit's name has its speaker, and a sound's name its fold."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
import soundfile
from numpy.typing import NDArray
from scipy.signal import resample_poly

from part import data

RATE = 16_000
Samples = NDArray[np.float64]


@dataclass(frozen=True)
class Clips:
    files: list[Path]
    labels: NDArray[np.str_]
    groups: NDArray[np.str_]
    takes: NDArray[np.int64]
    """Each clip's place among those of its label and group."""

    def where(self, chosen: NDArray[np.bool_]) -> list[Path]:
        return [self.files[place] for place in np.flatnonzero(chosen)]


def _clips(folder: str, separator: str) -> Clips:
    files = sorted(data(folder).glob("*/*"))
    keys = [(file.parent.name, file.name.split(separator)[0]) for file in files]
    labels, groups = np.array(keys).T
    return Clips(
        files, labels, groups, np.array([keys[:i].count(key) for i, key in enumerate(keys)])
    )


def spoken() -> Clips:
    return _clips("spoken", "_")


def sounds() -> Clips:
    return _clips("sounds", "-")


def samples_of(file: Path, rate: int = RATE) -> Samples:
    """Resampled by SciPy, and so not as the core would."""
    samples, own = soundfile.read(file)
    return np.asarray(resample_poly(samples, rate, own))
