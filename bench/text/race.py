"""The neuron beside its peers, on Banking77 from five examples a class."""

import json
import os
import sys
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any

from figures import Figures, percent
from part import atlas, ours, output_of, publish
from sets import texts

HERE = Path(__file__).parent
TITLES = {
    "command": "Neuron, the command",
    "atlas": "Neuron, in Python",
    "torch": "`sentence-transformers`",
    "onnx": "ONNX Runtime in 8 bits",
    "setfit": "SetFit",
}
ON_PYTORCH = ("torch", "setfit")


def timed_atlas(*words: str | Path) -> tuple[Any, float]:
    before = os.times()
    answer, after = atlas(*words), os.times()
    user = after.children_user - before.children_user
    return answer, user + after.children_system - before.children_system


def round_of_command(folder: Path) -> Figures:
    model = folder / "model.atlas"
    _, whole = timed_atlas("train", folder / "first.csv", "--out", model)
    _, add = timed_atlas("train", folder / "last.csv", "--from", model, "--out", model)
    score, ask = timed_atlas("eval", model, folder / "test.csv", "--json")
    right = round(score["accuracy"] * score["count"])
    return {"whole": whole, "add": add, "ask": ask, "right": right}


def round_in_python(name: str, folder: Path) -> Figures:
    python = HERE / "pytorch" if name in ON_PYTORCH else sys.executable
    output_of(python, "-B", HERE / "round.py", name, folder)
    return dict(json.loads((folder / "figures.json").read_text()))


def run_round(name: str, share: slice) -> Figures:
    """It learns all classes but one, adds that one, and answers its share of the test set."""
    five, ten = texts("text/banking77-5-shot"), texts("text/banking77-10-shot")
    last = five["label"] == five["label"].iloc[-1]
    files = {
        "first": five[~last],
        "last": five[last],
        "validation": ten[~ten["text"].isin(five["text"])],
        "test": texts("text/banking77-test")[share],
    }
    with TemporaryDirectory() as scratch:
        folder = Path(scratch)
        for part, examples in files.items():
            examples.to_csv(folder / f"{part}.csv", index=False)
        figures = round_of_command(folder) if name == "command" else round_in_python(name, folder)
    return figures | {"count": len(files["test"])}


def row(name: str, rounds: list[Figures]) -> list[str]:
    def seconds(key: str) -> str:
        return f"{median(each[key] for each in rounds):.2f}" if key in rounds[0] else ""

    right, count, ask = (sum(each[key] for each in rounds) for key in ("right", "count", "ask"))
    times = map(seconds, ("whole", "fit", "add"))
    return [TITLES[name], percent(right / count), *times, f"{count / ask:.0f}"]


def race(table: str, names: list[str], rounds: int) -> None:
    """The contenders take turns, so that a busy spell slows all alike."""
    os.environ["TOKENIZERS_PARALLELISM"] = "false"
    output_of(HERE / "pytorch", "--version")  # It is installed before anything is timed.
    results: dict[str, list[Figures]] = {name: [] for name in names}
    for number in range(rounds):
        for name in names:
            share = slice(number, None, rounds)
            results[name].append(ours(f"{name}/{number}", partial(run_round, name, share)))
    header = ["Banking77", "Accuracy", "File to model, s", "Once loaded, s", "Add a class, s"]
    publish(table, [[*header, "Texts a second"], *(row(*each) for each in results.items())])
