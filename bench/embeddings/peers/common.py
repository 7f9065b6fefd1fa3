"""What several peers need."""

from collections.abc import Callable, Iterator

import numpy as np

from rows import Floats, Rows

type Trials = Iterator[tuple[str, Floats]]
type Peer = Callable[[Rows, Floats, int], Trials]


def one_hot(train: Rows) -> Floats:
    return np.eye(train.classes, dtype=np.float32)[train.y]


def means_of(train: Rows) -> Floats:
    return np.stack([train.x[train.y == label].mean(axis=0) for label in range(train.classes)])


def closeness(queries: Floats, means: Floats) -> Floats:
    """Ranks the means as minus their Euclidean distances do."""
    scores: Floats = queries @ means.T - (means**2).sum(axis=1) / 2
    return scores
