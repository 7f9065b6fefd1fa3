"""The usual features without a network: statistics of mel-frequency cepstral coefficients."""

from pathlib import Path

import numpy as np
from scipy.fft import dct
from scipy.signal import stft

from clips import RATE, Samples, samples_of

BANDS, COEFFICIENTS, WINDOW, STEP = 40, 20, 400, 160


def _filters() -> Samples:
    edges = 700 * np.expm1(np.linspace(0, np.log1p(RATE / 2 / 700), BANDS + 2))
    hertz = np.fft.rfftfreq(WINDOW, 1 / RATE)
    return np.array([np.interp(hertz, edges[i : i + 3], [0, 1, 0]) for i in range(BANDS)])


def statistics(file: Path) -> Samples:
    """Over the whole clip and over each third. It is trimmed and brought to one loudness first."""
    power = _filters() @ abs(stft(samples_of(file), nperseg=WINDOW, noverlap=WINDOW - STEP)[2]) ** 2
    loud = np.flatnonzero(power.sum(axis=0) > 1e-4 * power.sum(axis=0).max())
    power = power[:, loud[0] : loud[-1] + 1] / power.max()
    cepstra = dct(np.log(np.maximum(power, 1e-6)), axis=0, norm="ortho")[:COEFFICIENTS]
    thirds = [third.mean(axis=1) for third in np.array_split(cepstra, 3, axis=1)]
    return np.concatenate([cepstra.mean(1), cepstra.std(1), np.diff(cepstra).std(1), *thirds])
