"""FeCAM (Goswami et al., 2023): a shrunk, normalised covariance for each class."""

import numpy as np

from peers.common import Trials
from rows import Floats, Rows, unit


def distances(examples: Floats, queries: Floats, squares: Floats, shrinkage: float) -> Floats:
    """Squared Mahalanobis distances under the correlations of the shrunk covariance."""
    count, inputs = examples.shape
    mean = examples.mean(axis=0)
    factor = (examples - mean) / max(count - 1, 1) ** 0.5
    diagonal = float((factor**2).sum()) / inputs
    elsewhere = (float((factor.sum(axis=1) ** 2).sum()) / inputs - diagonal) / (inputs - 1)
    # The covariance is factorᵀ·factor + ridge·I, so Woodbury's identity inverts it cheaply.
    common = min(max(elsewhere, 0), shrinkage * diagonal / 2)
    factor = np.vstack([factor, np.full((1, inputs), common**0.5, dtype=np.float32)])
    ridge = shrinkage * diagonal - common if count > 1 else 1.0
    variances = (factor**2).sum(axis=0) + ridge
    lower = np.linalg.cholesky(factor @ factor.T + ridge * np.eye(count + 1, dtype=np.float32))
    axes = np.linalg.solve(lower, factor * np.sqrt(variances))
    along = queries @ axes.T - axes @ mean
    whole = squares @ variances - 2 * (queries @ (variances * mean)) + variances @ mean**2
    result: Floats = (whole - np.einsum("ij,ij->i", along, along)) / ridge
    return result


def fecam(train: Rows, queries: Floats, _seed: int) -> Trials:
    # Tukey's transform is defined only for features that are never negative.
    for power in (1.0, 0.5) if min(train.x.min(), queries.min()) >= 0 else (1.0,):
        x, asked = unit(train.x**power), unit(queries**power)
        squares = asked**2
        for shrinkage in (0.3, 1, 3, 10, 30, 100):
            columns = [
                distances(x[train.y == label], asked, squares, shrinkage)
                for label in range(train.classes)
            ]
            yield f"power {power}, shrinkage {shrinkage}", -np.stack(columns, axis=1)
