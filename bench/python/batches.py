"""Against scikit-learn's classifiers: learn the training rows, then answer the test rows."""

import os
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator, clone
from sklearn.ensemble import RandomForestClassifier
from sklearn.linear_model import SGDClassifier
from sklearn.model_selection import train_test_split
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from atlas_neuron import AtlasClassifier

Split = list[Any]
"""Training rows, test rows, training labels, test labels."""

TABLES = ["dna", "satellite", "letter", "shuttle"]
MOST_TUNING_ROWS = 6000


def scaled_or_not(*models: BaseEstimator) -> list[BaseEstimator]:
    return [*models, *(make_pipeline(StandardScaler(), model) for model in models)]


# Each with the settings to choose from.
METHODS: dict[str, list[BaseEstimator]] = {
    "Atlas": [AtlasClassifier()],
    "SGD": scaled_or_not(
        *(
            SGDClassifier(loss, alpha=alpha, random_state=0)
            for loss in ("hinge", "log_loss")
            for alpha in (1e-5, 1e-4, 1e-2)
        )
    ),
    "k neighbours": scaled_or_not(
        *(KNeighborsClassifier(count, weights="distance") for count in (1, 4, 15))
    ),
    "Random forest": [RandomForestClassifier(random_state=0)],
}


def data_sets(tables: Path) -> Iterator[tuple[str, Split]]:
    for name in TABLES:
        frame = pd.read_csv(tables / f"{name}.csv.gz")
        labels = frame.pop("label").to_numpy(str)
        rows = np.ascontiguousarray(frame, np.float32)
        yield name, train_test_split(rows, labels, test_size=0.2, random_state=0)

    def read(name: str, header: int) -> Any:
        return np.fromfile(Path(os.environ["ATLAS_MNIST"], name), np.uint8, offset=header)

    parts = ("train", "t10k")
    images = [read(f"{part}-images-idx3-ubyte", 16).reshape(-1, 784) for part in parts]
    digits = [read(f"{part}-labels-idx1-ubyte", 8) for part in parts]
    yield "MNIST", [each / np.float32(255) for each in images] + digits


def measure(model: BaseEstimator, split: Split) -> tuple[float, float]:
    """Its accuracy, and the seconds to learn and answer."""
    rows, test, labels, truth = split
    start = time.process_time()
    answers = clone(model).fit(rows, labels).predict(test)
    return float(np.mean(answers == truth)), time.process_time() - start


def best_of(models: list[BaseEstimator], split: Split) -> BaseEstimator:
    """On a validation part of the training rows."""
    if len(models) == 1:
        return models[0]
    rows, _, labels, _ = split
    tuning = train_test_split(rows[:MOST_TUNING_ROWS], labels[:MOST_TUNING_ROWS], random_state=0)
    return max(models, key=lambda model: measure(model, tuning)[0])


def table(tables: Path) -> Iterator[list[str]]:
    yield ["Data", "Rows", *METHODS]
    for name, split in data_sets(tables):
        results = (measure(best_of(models, split), split) for models in METHODS.values())
        cells = [f"{100 * accuracy:.1f} in {seconds:.2f} s" for accuracy, seconds in results]
        yield [name, f"{len(split[0]):,}", *cells]
