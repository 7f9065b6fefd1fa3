"""RanPAC (McDonnell et al., 2023) on a frozen model: ridge regression on random ReLU features."""

import numpy as np
from scipy.linalg import cho_factor, cho_solve

from peers.common import Trials, one_hot
from rows import Floats, Rows

FEATURES = 5000


def ranpac(train: Rows, queries: Floats, seed: int) -> Trials:
    generator = np.random.default_rng(seed)
    projection = generator.standard_normal((train.x.shape[1], FEATURES), dtype=np.float32)
    features = np.maximum(train.x @ projection, 0)
    asked = np.maximum(queries @ projection, 0)
    dual = len(features) < FEATURES
    gram = features @ features.T if dual else features.T @ features
    targets = one_hot(train) if dual else features.T @ one_hot(train)
    for ridge in (0.003, 0.03, 0.1, 0.3, 1, 3, 10):
        shifted = gram.copy()
        # A row of features has a squared length of about half their number.
        shifted[np.diag_indices_from(shifted)] += ridge * FEATURES / 2
        factor = cho_factor(shifted.T, overwrite_a=True, check_finite=False)
        solution = cho_solve(factor, targets, check_finite=False)
        yield f"ridge {ridge}", asked @ (features.T @ solution if dual else solution)
