"""What large tables cost: memory, pauses, and the first answer after a load."""

import pickle
import resource
import time
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from atlas_neuron import AtlasClassifier
from atlas_neuron.river import AtlasClassifier as RiverClassifier
from part import ours, publish

RANDOM = np.random.default_rng(0)


def draw(rows: int, columns: int = 20) -> tuple[NDArray[np.float32], NDArray[np.int64]]:
    """Three noisy classes that turn on four of the columns."""
    x = RANDOM.standard_normal((rows, columns), dtype=np.float32)
    noise = 0.5 * RANDOM.standard_normal(rows)
    return x, (x[:, 0] * x[:, 1] + x[:, 2] + noise > 0).astype(np.int64) + (x[:, 3] > 1)


def peak_megabytes() -> float:
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024


def million_rows() -> Iterator[list[str]]:
    """It must come first, since the peak of memory is the whole process's."""
    model = AtlasClassifier()
    before, start = peak_megabytes(), time.process_time()
    for _ in range(100):
        model.partial_fit(*draw(10_000))
    size = len(pickle.dumps(model))
    seconds = time.process_time() - start
    yield ["A million rows of 20 columns, learned and saved", f"{seconds:.1f} s"]
    yield ["The memory that this added, at its peak", f"{peak_megabytes() - before:.0f} MB"]
    yield ["Their file", f"{size / 1e6:.1f} MB"]


def turns(follow: bool) -> list[str]:
    model = RiverClassifier(follow=follow)
    seconds = []
    rows, labels = draw(50_000)
    for cells, label in zip(rows.tolist(), labels.tolist(), strict=True):
        row = dict(enumerate(cells))
        start = time.process_time()
        model.predict_one(row)
        model.learn_one(row, label)
        seconds.append(time.process_time() - start)
    title = "The same with `follow`" if follow else "50,000 turns of 20 columns: mean, and longest"
    return [title, f"{1e6 * np.mean(seconds):.0f} µs, {1e3 * max(seconds):.0f} ms"]


def first_answer() -> list[str]:
    rows, labels = draw(1000, 2000)
    saved = pickle.dumps(AtlasClassifier(input="table").fit(rows, labels))
    start = time.process_time()
    model = pickle.loads(saved)
    loaded = time.process_time()
    model.predict(rows[:1])
    times = f"{loaded - start:.2f} s, {time.process_time() - loaded:.2f} s"
    return ["1,000 rows of 2,000 columns: the load, and then the first answer", times]


def sizes() -> None:
    def measure() -> list[list[str]]:
        return [*million_rows(), turns(follow=False), turns(follow=True), first_answer()]

    publish("sizes", [["Work", "Cost"], *ours("rows", measure)])
