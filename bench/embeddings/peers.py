"""The learners that the neuron is compared with.

Each is a function of training rows and queries, both of unit length, and a seed. It yields the
name of each setting worth trying, with a score for every query and class.
"""

from collections.abc import Callable, Iterator

import numpy as np
from scipy.linalg import cho_factor, cho_solve
from sklearn.linear_model import LogisticRegression

from sets import Floats, Rows

type Trials = Iterator[tuple[str, Floats]]

RANDOM_FEATURES = 5000


def unit(x: Floats) -> Floats:
    lengths: Floats = np.linalg.norm(x, axis=1, keepdims=True)
    return x / np.maximum(lengths, 1e-12)


def one_hot(train: Rows) -> Floats:
    return np.eye(train.classes, dtype=np.float32)[train.y]


def means_of(train: Rows) -> Floats:
    return np.stack([train.x[train.y == label].mean(axis=0) for label in range(train.classes)])


def closeness(queries: Floats, means: Floats) -> Floats:
    """Ranks the means as minus their Euclidean distances do."""
    scores: Floats = queries @ means.T - (means**2).sum(axis=1) / 2
    return scores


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


def streaming_lda(train: Rows, queries: Floats, _seed: int) -> Trials:
    """Hayes and Kanan, 2020, with the exact covariance that its updates approach."""
    means = means_of(train)
    residuals = (train.x - means[train.y]).astype(np.float64)
    variances, axes = np.linalg.eigh(residuals.T @ residuals)
    # One example a class has no scatter, and leaves only the ridge.
    variances = np.maximum(variances, 0) / max(variances.mean(), 1e-9)
    turned_queries, turned_means = queries @ axes, means @ axes
    for ridge in (0.001, 0.01, 0.03, 0.1, 0.3, 1, 3, 10, 30, 100):
        scale = (variances + ridge) ** -0.5
        yield f"ridge {ridge}", closeness(turned_queries * scale, turned_means * scale)


def mahalanobis(examples: Floats, queries: Floats, squares: Floats, shrinkage: float) -> Floats:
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
    """Goswami et al., 2023: a shrunk, normalised covariance for each class."""
    # Tukey's transform is defined only for features that are never negative.
    for power in (1.0, 0.5) if min(train.x.min(), queries.min()) >= 0 else (1.0,):
        x, asked = unit(train.x**power), unit(queries**power)
        squares = asked**2
        for shrinkage in (0.3, 1, 3, 10, 30, 100):
            columns = [
                mahalanobis(x[train.y == label], asked, squares, shrinkage)
                for label in range(train.classes)
            ]
            yield f"power {power}, shrinkage {shrinkage}", -np.stack(columns, axis=1)


def ranpac(train: Rows, queries: Floats, seed: int) -> Trials:
    """McDonnell et al., 2023, on a frozen network: ridge regression on random ReLU features."""
    generator = np.random.default_rng(seed)
    projection = generator.standard_normal((train.x.shape[1], RANDOM_FEATURES), dtype=np.float32)
    features = np.maximum(train.x @ projection, 0)
    asked = np.maximum(queries @ projection, 0)
    dual = len(features) < RANDOM_FEATURES
    gram = features @ features.T if dual else features.T @ features
    targets = one_hot(train) if dual else features.T @ one_hot(train)
    for ridge in (0.003, 0.03, 0.1, 0.3, 1, 3, 10):
        shifted = gram.copy()
        # A row of features has a squared length of about half their number.
        shifted[np.diag_indices_from(shifted)] += ridge * RANDOM_FEATURES / 2
        factor = cho_factor(shifted.T, overwrite_a=True, check_finite=False)
        solution = cho_solve(factor, targets, check_finite=False)
        yield f"ridge {ridge}", asked @ (features.T @ solution if dual else solution)


def logistic(train: Rows, queries: Floats, _seed: int) -> Trials:
    """From the strongest penalty to the weakest, each fit starting from the last."""
    centre = train.x.mean(axis=0)
    scale = np.sqrt(((train.x - centre) ** 2).sum(axis=1).mean())
    # The default tolerance would end the weakly penalised fits where they start.
    model = LogisticRegression(warm_start=True, tol=1e-5)
    for penalty in (30, 10, 3, 1, 0.3, 0.1, 0.03, 0.01, 0.003):
        model.set_params(alpha=penalty).fit((train.x - centre) / scale, train.y)
        yield f"penalty {penalty}", model.predict_proba((queries - centre) / scale)


LOGISTIC = "Logistic regression"
PEERS: dict[str, Callable[[Rows, Floats, int], Trials]] = {
    "Class means": class_means,
    "Nearest neighbours": nearest_neighbours,
    "Streaming LDA": streaming_lda,
    "FeCAM": fecam,
    "RanPAC": ranpac,
    LOGISTIC: logistic,
}
