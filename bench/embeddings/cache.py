"""Where embeddings are kept, so that each set is embedded once."""

import os
from pathlib import Path

import numpy as np

from rows import Rows

HOME = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
FOLDER = HOME / "atlas-neuron" / "embeddings"


def has(name: str) -> bool:
    return (FOLDER / name / "complete").exists()


def mark_complete(name: str) -> None:
    (FOLDER / name / "complete").touch()


def has_split(name: str, split: str) -> bool:
    return (FOLDER / name / f"{split}-X.npy").exists()


def load(name: str, split: str) -> Rows:
    folder = FOLDER / name
    return Rows(np.load(folder / f"{split}-X.npy"), np.load(folder / f"{split}-y.npy"))


def save(name: str, split: str, rows: Rows) -> None:
    """The rows appear last and whole, so that a stopped run leaves no half of a split."""
    folder = FOLDER / name
    folder.mkdir(parents=True, exist_ok=True)
    np.save(folder / f"{split}-y.npy", rows.y)
    draft = folder / f"{split}-draft.npy"
    np.save(draft, rows.x.astype(np.float32))
    draft.replace(folder / f"{split}-X.npy")
