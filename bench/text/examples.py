"""Files of `text,label`."""

import csv
import gzip
from pathlib import Path

type Examples = list[tuple[str, str]]


def read(path: Path) -> Examples:
    opener = gzip.open if path.suffix == ".gz" else open
    with opener(path, "rt", encoding="utf-8", newline="") as file:
        return [(row["text"], row["label"]) for row in csv.DictReader(file)]


def write(path: Path, examples: Examples) -> Path:
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([("text", "label"), *examples])
    return path


def texts_of(examples: Examples) -> list[str]:
    return [text for text, _ in examples]


def labels_of(examples: Examples) -> list[str]:
    return [label for _, label in examples]
