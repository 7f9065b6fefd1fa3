"""Reads the data sets, and splits each into training, validation and test examples."""

import csv
import gzip
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from PIL import Image

from rows import UNKNOWN, Integers

FACE_PATCHES = 16
# Face Synthetics' ids, as background, skin, two brows, two eyes, nose, lips and mouth, and hair.
FACE_PARTS = [(0, 12, 15), (1, 7, 8, 14), (6,), (5,), (4,), (3,), (2,), (10,), (9,), (11,), (13,)]


@dataclass(frozen=True)
class Examples[T]:
    items: list[T]
    labels: Integers

    def take(self, chosen: Integers) -> "Examples[T]":
        return Examples([self.items[i] for i in chosen], self.labels[chosen])


type Splits[T] = dict[str, Examples[T]]


def places(labels: Integers) -> Integers:
    """Each example's place within its class, in a shuffle that never changes."""
    generator = np.random.default_rng(0)
    place = np.zeros(len(labels), dtype=np.int64)
    for label in np.unique(labels):
        members = np.flatnonzero(labels == label)
        place[members] = generator.permutation(len(members))
    return place


def read_requests(folder: Path, name: str) -> list[dict[str, str]]:
    plain = folder / f"{name}.csv"
    opener = open if plain.exists() else gzip.open
    path = plain if plain.exists() else folder / f"{name}.csv.gz"
    with opener(path, "rt", encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, fieldnames=("text", "label")))[1:]


def requests(folder: Path, name: str, splits: list[str]) -> Splits[str]:
    tables = {split: read_requests(folder, f"{name}-{split}") for split in splits}
    intents = sorted({row["label"] for row in tables["train"]})
    number = {intent: i for i, intent in enumerate(intents)}
    return {
        split: Examples(
            [row["text"] for row in table],
            np.array([number.get(row["label"], UNKNOWN) for row in table]),
        )
        for split, table in tables.items()
    }


def banking77(folder: Path) -> Splits[str]:
    """It has no validation set, so every sixth training request of an intent makes one."""
    splits = requests(folder, "banking77", ["train", "test"])
    whole = splits["train"]
    held = places(whole.labels) % 6 == 5
    return splits | {
        "train": whole.take(np.flatnonzero(~held)),
        "validation": whole.take(np.flatnonzero(held)),
    }


def clinc150(folder: Path) -> Splits[str]:
    splits = ["train", "validation", "unknown-validation", "test", "unknown-test"]
    return requests(folder, "clinc150", splits)


def halved_requests(folder: Path, name: str) -> Splits[str]:
    """For a set without validation examples: half of its test file becomes them."""
    splits = requests(folder, name, ["train", "test"])
    whole = splits["test"]
    held = places(whole.labels) % 2 == 1
    return splits | {
        "validation": whole.take(np.flatnonzero(held)),
        "test": whole.take(np.flatnonzero(~held)),
    }


def photographs(folder: Path) -> Examples[Image.Image]:
    paths = sorted(path for path in folder.glob("*/*") if path.suffix.lower() == ".jpg")
    if not paths:
        raise FileNotFoundError(f"{folder} has no folders of JPEG files")
    _, labels = np.unique([path.parent.name for path in paths], return_inverse=True)
    return Examples([Image.open(path).convert("RGB") for path in paths], labels)


def groceries(folder: Path) -> Splits[Image.Image]:
    whole = photographs(folder / "train")
    held = places(whole.labels) < 3
    return {
        "train": whole.take(np.flatnonzero(~held)),
        "validation": whole.take(np.flatnonzero(held)),
        "test": photographs(folder / "test"),
    }


def patch_labels(path: Path) -> Integers:
    """The commonest part in each patch. Glasses and headwear are UNKNOWN."""
    ids = np.asarray(Image.open(path))
    side = len(ids) // FACE_PATCHES
    patches = ids.reshape(FACE_PATCHES, side, FACE_PATCHES, side)
    areas = np.stack([np.isin(patches, part).sum(axis=(1, 3)).ravel() for part in FACE_PARTS])
    return np.where(2 * areas.sum(axis=0) > side**2, areas.argmax(axis=0), UNKNOWN)


def faces(folder: Path) -> Splits[Image.Image]:
    """A picture has a label for each of its patches."""
    return {
        split: Examples(
            [Image.open(folder / f"{i:03}.png").convert("RGB") for i in numbers],
            np.concatenate([patch_labels(folder / f"{i:03}_seg.png") for i in numbers]),
        )
        for split, numbers in (
            ("train", range(5)),
            ("validation", range(10, 16)),
            ("test", range(20, 32)),
        )
    }


def signs(folder: Path) -> Splits[Image.Image]:
    whole = photographs(folder)
    place = places(whole.labels)
    return {
        "train": whole.take(np.flatnonzero(place < 100)),
        "validation": whole.take(np.flatnonzero((place >= 100) & (place < 140))),
        "test": whole.take(np.flatnonzero(place >= 140)),
    }


def cifar_pictures(path: Path, first: int, count: int) -> Examples[Image.Image]:
    """`count` pictures of each class. A record is two labels and three planes of 32 by 32."""
    records = np.fromfile(path, dtype=np.uint8).reshape(-1, 3074)
    place = places(records[:, 1])
    chosen = records[(place >= first) & (place < first + count)]
    pixels = chosen[:, 2:].reshape(-1, 3, 32, 32).transpose(0, 2, 3, 1)
    return Examples([Image.fromarray(one) for one in pixels], chosen[:, 1].astype(np.int64))


def cifar100(folder: Path) -> Splits[Image.Image]:
    return {
        "train": cifar_pictures(folder / "train.bin", 0, 100),
        "validation": cifar_pictures(folder / "train.bin", 100, 20),
        "test": cifar_pictures(folder / "test.bin", 0, 40),
    }
