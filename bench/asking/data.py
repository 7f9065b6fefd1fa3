"""The data sets: embeddings from the cache of `scripts/embeddings`, and tables from their files."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

import cache
from atlas_neuron import AtlasClassifier
from rows import UNKNOWN, Flags, Integers


@dataclass(frozen=True)
class Labelled:
    """`x` has objects if a table has texts. An embedding of no class has the label UNKNOWN."""

    x: np.ndarray[Any, Any]
    y: Integers
    kind: str

    def __len__(self) -> int:
        return len(self.y)

    def __add__(self, later: "Labelled") -> "Labelled":
        return Labelled(np.vstack([self.x, later.x]), np.concatenate([self.y, later.y]), self.kind)

    def take(self, chosen: Integers | Flags | slice) -> "Labelled":
        return Labelled(self.x[chosen], self.y[chosen], self.kind)

    def shuffled(self, seed: int) -> "Labelled":
        return self.take(np.random.default_rng(seed).permutation(len(self)))

    def known(self) -> "Labelled":
        return self.take(self.y != UNKNOWN)

    def model(self, **options: Any) -> AtlasClassifier:
        return AtlasClassifier(input=self.kind, **options)


def embedded(name: str, *splits: str) -> Labelled:
    if not cache.has(name):
        raise FileNotFoundError(
            f"{name} is not embedded yet: see scripts/embeddings --peers-only --sets {name}"
        )
    parts = [cache.load(name, split) for split in splits]
    x, y = np.vstack([part.x for part in parts]), np.concatenate([part.y for part in parts])
    return Labelled(x, y, "embeddings")


def banking77() -> Labelled:
    """Its whole training file, of which the cache keeps a sixth apart."""
    return embedded("banking77", "train", "validation")


@dataclass(frozen=True)
class Folders:
    tables: Path
    streams: Path

    def table(self, name: str) -> Labelled:
        return _read(self.tables, name)

    def stream(self, name: str) -> Labelled:
        return _read(self.streams, name)

    def split_table(self, name: str) -> tuple[Labelled, Labelled]:
        """Rows to learn, and a third or at most 2,000 to test on."""
        rows = self.table(name).shuffled(7)
        held = min(len(rows) // 3, 2000)
        return rows.take(slice(held, None)), rows.take(slice(held))


def _read(folder: Path, name: str) -> Labelled:
    plain = folder / f"{name}.csv"
    frame = pd.read_csv(plain if plain.exists() else folder / f"{name}.csv.gz")
    x = frame.iloc[:, :-1].to_numpy()
    x = x if x.dtype == object else x.astype(np.float32)
    return Labelled(x, pd.factorize(frame.iloc[:, -1])[0], "table")
