"""How much sooner a folder or a CSV file is answered on two cores than on one, by the clock."""

import csv
import gzip
import subprocess
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from atlas_neuron import AtlasClassifier, set_threads
from part import ROOT, data, ours, publish

ROUNDS = 2


def texts_in(file: Path) -> list[str]:
    with gzip.open(file, "rt", encoding="utf-8") as stream:
        return [row["text"] for row in csv.DictReader(stream)]


def gain(work: Callable[[int], object]) -> float:
    """The two take turns, and the best round of each counts."""
    seconds: dict[int, list[float]] = {1: [], 2: []}
    for threads in [1, 2] * ROUNDS:
        start = time.perf_counter()
        work(threads)
        seconds[threads].append(time.perf_counter() - start)
    return min(seconds[1]) / min(seconds[2])


def gains(source: Path) -> list[float]:
    items = sorted(source.glob("*/*")) if source.is_dir() else texts_in(source)
    lessons = items[::20]
    model = AtlasClassifier().fit(lessons, [i % 5 for i in range(len(lessons))])

    def in_python(threads: int) -> None:
        set_threads(threads)
        model.predict(items)

    with TemporaryDirectory() as folder:
        model.save(file := Path(folder, "neuron.atlas"))
        command = [ROOT / "build/native/atlas", "predict", file, source, "--csv", "--threads"]
        run = partial(subprocess.run, capture_output=True, check=True)
        return [gain(lambda threads: run([*command, str(threads)])), gain(in_python)]


def measure() -> None:
    sources = {
        "A folder of 240 sounds": "sounds",
        "A folder of 1,033 photos": "signs",
        "A CSV file of 3,080 sentences": "text/banking77-test.csv.gz",
    }
    rows = [
        [title, *(f"{each:.2f}×" for each in ours(title, partial(gains, data(name))))]
        for title, name in sources.items()
    ]
    publish("cores", [["Two cores over one", "The command", "Python"], *rows])
