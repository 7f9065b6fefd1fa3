"""Multinomial logistic regression, fitted offline by L-BFGS."""

import numpy as np
from scipy.optimize import minimize

from peers.common import Trials
from rows import Floats, Integers, Rows


def loss_and_gradient(
    flat: Floats, x: Floats, y: Integers, weights: Floats, penalty: float
) -> tuple[float, Floats]:
    matrix = flat.reshape(x.shape[1], -1).astype(np.float32)
    every = np.arange(len(y))
    scores = x @ matrix
    # The floor keeps exponentials from becoming subnormal numbers, which are slow.
    scores = np.maximum(scores - scores.max(axis=1, keepdims=True), -50)
    errors = np.exp(scores)
    totals = errors.sum(axis=1)
    loss = weights.astype(np.float64) @ (np.log(totals) - scores[every, y])
    errors *= (weights / totals)[:, None]
    errors[every, y] -= weights
    gradient = (x.T @ errors).ravel() + penalty * flat
    return float(loss + penalty * (flat @ flat) / 2), gradient


def path(train: Rows, queries: Floats, weights: Floats) -> Trials:
    """From the strongest penalty to the weakest, each fit starting from the last."""
    centre = np.average(train.x, axis=0, weights=weights)
    scale = np.sqrt(((train.x - centre) ** 2).sum(axis=1).mean())
    x, asked = (
        np.pad((rows - centre) / scale, ((0, 0), (0, 1)), constant_values=1)
        for rows in (train.x, queries)
    )
    flat = np.zeros(x.shape[1] * train.classes)
    for penalty in (30, 10, 3, 1, 0.3, 0.1, 0.03, 0.01, 0.003):
        arguments = (x, train.y, weights, penalty)
        options = {"maxiter": 100, "ftol": 1e-6}
        flat = minimize(loss_and_gradient, flat, arguments, "L-BFGS-B", True, options=options).x
        yield f"penalty {penalty}", asked @ flat.reshape(x.shape[1], -1).astype(np.float32)


def logistic(train: Rows, queries: Floats, _seed: int) -> Trials:
    return path(train, queries, np.ones(len(train.y), dtype=np.float32))


def balanced_logistic(train: Rows, queries: Floats, _seed: int) -> Trials:
    counts = np.bincount(train.y)
    return path(train, queries, (counts.mean() / counts[train.y]).astype(np.float32))
