"""Class means and nearest neighbours."""

import numpy as np

from peers.common import Trials, closeness, means_of
from rows import Floats, Rows, unit


def class_means(train: Rows, queries: Floats, _seed: int) -> Trials:
    means = means_of(train)
    centre = means.mean(axis=0)
    yield "Euclidean", closeness(queries, means)
    yield "cosine", queries @ unit(means).T
    yield "centred cosine", (queries - centre) @ unit(means - centre).T


def nearest_neighbours(train: Rows, queries: Floats, _seed: int) -> Trials:
    most = min(40, len(train.y))
    every = np.arange(len(queries))
    for name, centre in (("cosine", 0), ("centred cosine", train.x.mean(axis=0))):
        distances = 1 - unit(queries - centre) @ unit(train.x - centre).T
        nearest = np.argpartition(distances, most - 1, axis=1)[:, :most]
        distances = np.take_along_axis(distances, nearest, axis=1)
        order = np.argsort(distances, axis=1)
        labels = train.y[np.take_along_axis(nearest, order, axis=1)]
        distances = np.maximum(np.take_along_axis(distances, order, axis=1), 1e-6)
        for power in (1, 4, 8):
            votes = np.zeros((len(queries), train.classes))
            for k in range(most):
                votes[every, labels[:, k]] += (distances[:, 0] / distances[:, k]) ** power
                if k + 1 in (1, 3, 5, 10, 20, 40):
                    yield f"{name}, {k + 1} neighbours, power {power}", votes.copy()
