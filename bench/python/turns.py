"""Against River's classifiers: each row is answered, and then learned."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pandas as pd
from river import base, datasets, forest, neighbors, preprocessing, tree

from atlas_neuron.river import AtlasClassifier

Stream = list[tuple[dict[Any, Any], Any]]

MOST_ROWS = 10_000
ROUNDS = 3
FOREST = "Adaptive forest"
# The last release whose trees are written in Python. Later ones are in Rust.
OLDER_RIVER = "0.26.1"


def nearest(count: int, window: int) -> base.Estimator:
    search = neighbors.LazySearch(window_size=window)
    return preprocessing.StandardScaler() | neighbors.KNNClassifier(count, engine=search)


# Each with the settings to choose from. The first of the forest's is its default.
METHODS: dict[str, list[Any]] = {
    "Atlas": [AtlasClassifier()],
    "With `follow`": [AtlasClassifier(follow=True)],
    "Hoeffding tree": [
        tree.HoeffdingTreeClassifier(),
        tree.HoeffdingTreeClassifier(grace_period=50, delta=0.01),
    ],
    FOREST: [forest.ARFClassifier(seed=1), forest.ARFClassifier(max_features=0.6, seed=1)],
    "Neighbours": [nearest(3, 50), nearest(9, 500)],
}


def streams(folder: Path) -> Iterator[tuple[str, Stream]]:
    for name in ("electricity", "weather"):
        frame = pd.read_csv(folder / f"{name}.csv.gz", nrows=MOST_ROWS)
        labels = frame.pop("label")
        yield name, list(zip(frame.to_dict("records"), labels, strict=True))
    yield "phishing", list(datasets.Phishing())
    yield "segments", list(datasets.ImageSegments())


def measure(model: Any, stream: Stream) -> tuple[float, float]:
    """Its accuracy, and the seconds of a turn."""
    right = 0
    start = time.process_time()
    for row, label in stream:
        right += model.predict_one(row) == label
        model.learn_one(row, label)
    return right / len(stream), (time.process_time() - start) / len(stream)


def best_of_rounds(stream: Stream, models: list[Any]) -> list[float]:
    """Each model's least seconds a turn. They take turns, so that a busy spell slows all alike."""
    rounds = [[measure(model.clone(), stream)[1] for model in models] for _ in range(ROUNDS)]
    return [min(seconds) for seconds in zip(*rounds, strict=True)]


def older_forest_seconds(folder: Path) -> dict[str, float]:
    """Runs this file with that release ahead of the installed one."""
    with tempfile.TemporaryDirectory() as packages:
        pip = [sys.executable, "-m", "pip", "install", "--quiet", "--no-deps", "--target", packages]
        subprocess.check_call([*pip, "--root-user-action=ignore", f"river=={OLDER_RIVER}"])
        path = os.pathsep.join([packages, os.environ["PYTHONPATH"]])
        command = [sys.executable, __file__, str(folder)]
        output = subprocess.check_output(command, env=os.environ | {"PYTHONPATH": path}, text=True)
    return {name: float(seconds) for name, seconds in map(str.split, output.splitlines())}


def table(folder: Path) -> Iterator[list[str]]:
    older = older_forest_seconds(folder)
    yield ["Stream", *METHODS, "Speed over the forest", f"Over that of River {OLDER_RIVER}"]
    for name, stream in streams(folder):
        results = {
            method: [measure(model.clone(), stream) for model in models]
            for method, models in METHODS.items()
        }
        best = [max(each) for each in results.values()]
        cells = [f"{100 * accuracy:.1f} in {1e6 * seconds:,.0f} µs" for accuracy, seconds in best]
        raced = [METHODS[each][0] for each in (FOREST, "Atlas", "With `follow`")]
        forest_seconds, *own = best_of_rounds(stream, raced)
        ratios = [
            ", ".join(f"{theirs / ours:.2f}×" for ours in own)
            for theirs in (forest_seconds, older[name])
        ]
        yield [name, *cells, *ratios]


if __name__ == "__main__":
    for name, stream in streams(Path(sys.argv[1])):
        print(name, measure(METHODS[FOREST][0].clone(), stream)[1])
