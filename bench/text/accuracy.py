"""Accuracy through the command alone."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import pandas as pd

from figures import percent
from part import atlas, data, ours, publish
from sets import csv_file, texts


def accuracy(train: Path, test: Path, embedder: str) -> float:
    with TemporaryDirectory() as folder:
        model = Path(folder, "model.atlas")
        atlas("train", train, "--out", model, "--embedder", embedder)
        return float(atlas("eval", model, test, "--json")["accuracy"])


def numbered(examples: pd.DataFrame) -> pd.DataFrame:
    return examples.assign(label=pd.factorize(examples["label"], sort=True)[0])


def one_each(examples: pd.DataFrame) -> pd.DataFrame:
    return examples.drop_duplicates("label")


# Each makes the training and test files from the published five examples and test set.
LESSONS: dict[str, Callable[[pd.DataFrame, pd.DataFrame], tuple[pd.DataFrame, pd.DataFrame]]] = {
    "Five examples": lambda five, test: (five, test),
    "One and the name": lambda five, test: (one_each(five), test),
    "One without a name": lambda five, test: (numbered(one_each(five)), numbered(test)),
    "The name alone": lambda five, test: (one_each(five).assign(text=""), test),
}


def of_lesson(name: str, lesson: str) -> float:
    frames = LESSONS[lesson](texts(f"text/{name}-5-shot"), texts(f"text/{name}-test"))
    with TemporaryDirectory() as folder:
        files = Path(folder, "train.csv"), Path(folder, "test.csv")
        for frame, file in zip(frames, files, strict=True):
            frame.to_csv(file, index=False)
        return accuracy(*files, "english")


def lessons() -> None:
    rows = [["Each class has", *LESSONS]]
    for name in ("Banking77", "CLINC150"):
        shares = (ours(f"{name}/{x}", partial(of_lesson, name.lower(), x)) for x in LESSONS)
        rows.append([name, *map(percent, shares)])
    publish("lessons", rows)


def embedders() -> None:
    languages = csv_file("languages/en-train"), csv_file("languages/zh-test")
    groceries = data("groceries/train"), data("groceries/test")
    rows = [["Job", "Embedder", "Accuracy"]]
    for title, files, embedder in (
        ("xSID, taught in English and asked in Chinese", languages, "multilingual"),
        ("Groceries, twelve photos of each", groceries, "resnet18"),
        ("Groceries, twelve photos of each", groceries, "dinov2"),
    ):
        share = ours(embedder, partial(accuracy, *files, embedder))
        rows.append([title, f"`{embedder}`", percent(share)])
    publish("embedders", rows)
