"""Streaming LDA (Hayes and Kanan, 2020), with the exact covariance that its updates approach."""

import numpy as np

from peers.common import Trials, closeness, means_of
from rows import Floats, Rows


def streaming_lda(train: Rows, queries: Floats, _seed: int) -> Trials:
    means = means_of(train)
    residuals = (train.x - means[train.y]).astype(np.float64)
    variances, axes = np.linalg.eigh(residuals.T @ residuals)
    # One example a class has no scatter, and leaves only the ridge.
    variances = np.maximum(variances, 0) / max(variances.mean(), 1e-9)
    turned_queries, turned_means = queries @ axes, means @ axes
    for ridge in (0.001, 0.01, 0.03, 0.1, 0.3, 1, 3, 10, 30, 100):
        scale = (variances + ridge) ** -0.5
        yield f"ridge {ridge}", closeness(turned_queries * scale, turned_means * scale)
