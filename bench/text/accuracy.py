"""Accuracy through the command alone."""

import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

from command import Command
from examples import Examples, labels_of, read, write

type Case = Callable[[Command, Path], float]
"""From the command and the folder of data."""


def first_of_each(examples: Examples) -> Examples:
    firsts: dict[str, str] = {}
    for text, label in examples:
        firsts.setdefault(label, text)
    return [(text, label) for label, text in firsts.items()]


def without_names(train: Examples, test: Examples) -> tuple[Examples, Examples]:
    numbers = {label: str(place) for place, label in enumerate(sorted(set(labels_of(train))))}
    train, test = ([(text, numbers[label]) for text, label in rows] for rows in (train, test))
    return train, test


LESSONS: dict[str, Callable[[Examples, Examples], tuple[Examples, Examples]]] = {
    "five examples": lambda five, test: (five, test),
    "one example and the name": lambda five, test: (first_of_each(five), test),
    "one example, no name": lambda five, test: without_names(first_of_each(five), test),
    "the name alone": lambda five, test: ([("", label) for _, label in first_of_each(five)], test),
}


def of_files(train: str, test: str, embedder: str, atlas: Command, data: Path) -> float:
    with tempfile.TemporaryDirectory() as scratch:
        model = Path(scratch) / "model.atlas"
        atlas.run("train", data / train, "--out", model, "--embedder", embedder)
        return atlas.accuracy(model, data / test)[0]


def of_intents(name: str, lesson: str, atlas: Command, data: Path) -> float:
    five, test = (read(data / "text" / f"{name}-{end}") for end in ("5-shot.csv", "test.csv.gz"))
    train, test = LESSONS[lesson](five, test)
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        write(folder / "train.csv", train)
        write(folder / "test.csv", test)
        return of_files("train.csv", "test.csv", "english", atlas, folder)


TEXT_CASES: dict[str, Case] = {
    **{
        f"{name}, {lesson}": partial(of_intents, name.lower(), lesson)
        for name in ("Banking77", "CLINC150")
        for lesson in LESSONS
    },
    "xSID, taught in English and asked in Chinese, `multilingual`": partial(
        of_files, "languages/en-train.csv", "languages/zh-test.csv", "multilingual"
    ),
}
PICTURE_CASES: dict[str, Case] = {
    f"Groceries, twelve photos, `{name}`": partial(
        of_files, "groceries/train", "groceries/test", name
    )
    for name in ("resnet18", "dinov2")
}
