"""The neuron, through the `atlas` command at its default settings."""

import json
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from folds import Fold


def run(*words: str | Path) -> str:
    return subprocess.run(
        [*words, "--threads", "1"], check=True, text=True, capture_output=True
    ).stdout


def answers_of(atlas: Path, fold: Fold, *options: str) -> list[tuple[bool, float]]:
    """For each test row, whether the answer is right, and its probability."""
    train, test = fold
    with TemporaryDirectory() as name:
        known, asked, model = (Path(name, file) for file in ("train.csv", "test.csv", "a.atlas"))
        train.to_csv(known, index=False)
        test.drop(columns="label").to_csv(asked, index=False)
        run(atlas, "train", known, "--out", model, *options)
        answers = json.loads(run(atlas, "predict", model, asked, "--json"))
    return [
        (answer["label"] == truth, answer["probability"])
        for answer, truth in zip(answers, test["label"], strict=True)
    ]


def measure_neuron(atlas: Path, folds: list[Fold]) -> dict[str, float]:
    def results(folds: list[Fold], *options: str) -> np.ndarray:
        return np.array([row for fold in folds for row in answers_of(atlas, fold, *options)]).T

    right, probability = results(folds)
    bins = np.minimum((probability * 10).astype(int), 9)
    by_class = [(train.sort_values("label"), test) for train, test in folds]
    return {
        "Neuron": right.mean(),
        "Calibration": np.abs(np.bincount(bins, weights=probability - right)).sum() / len(right),
        "Sorted": results(by_class, "--in-order")[0].mean(),
        "Singly": results(folds, "--batch", "1")[0].mean(),
    }
