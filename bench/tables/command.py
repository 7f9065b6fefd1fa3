"""The neuron, through the `atlas` command."""

import json
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

import pandas as pd

from figures import Figures, figures_of
from folds import Fold


def run(*words: str | Path) -> str:
    return subprocess.run(
        [*words, "--threads", "1"], check=True, text=True, capture_output=True
    ).stdout


def answers_of(atlas: Path, fold: Fold, *options: str) -> pd.DataFrame:
    """For each test row, the probability of each label."""
    train, test = fold
    with TemporaryDirectory() as name:
        known, asked, model = (Path(name, file) for file in ("train.csv", "test.csv", "a.atlas"))
        train.to_csv(known, index=False)
        test.drop(columns="label").to_csv(asked, index=False)
        run(atlas, "train", known, "--out", model, *options)
        top = str(train["label"].nunique())
        answers = json.loads(run(atlas, "predict", model, asked, "--top", top, "--json"))
    return pd.DataFrame(
        {each["label"]: each["probability"] for each in answer["ranking"]} for answer in answers
    )


def measure_neuron(atlas: Path, folds: list[Fold], *options: str) -> Figures:
    return figures_of([answers_of(atlas, fold, *options) for fold in folds], folds)
