"""The neuron, through the `atlas` command."""

import json
import subprocess
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from rows import Flags, Floats, Integers, Rows


class CommandError(Exception):
    """The command refused, and this is what it said."""


@dataclass(frozen=True)
class Answers:
    labels: Integers
    probability: Floats
    familiar: Flags
    familiarity: Floats


@dataclass(frozen=True)
class Atlas:
    """A model is a file in `folder`. Making another of the same name replaces it."""

    command: Path
    folder: Path

    def run(self, *arguments: str | Path) -> str:
        done = subprocess.run([self.command, *arguments], capture_output=True, text=True)
        if done.returncode != 0:
            raise CommandError(f"atlas {arguments[0]} failed: {done.stderr.strip()}")
        return done.stdout

    def train(self, name: str, rows: Rows, seed: int, *options: str) -> Path:
        x, y, model = (self.folder / file for file in ("X.npy", "y.npy", f"{name}.atlas"))
        np.save(x, rows.x)
        np.save(y, rows.y)
        settings = ["--input", "embeddings", "--seed", str(seed), "--threads", "1", *options]
        self.run("train", x, "--labels", y, "--out", model, *settings)
        return model

    def predict(self, model: Path, x: Floats, *options: str) -> Answers:
        queries = self.folder / "queries.npy"
        np.save(queries, x)
        answers = json.loads(
            self.run("predict", model, queries, "--json", "--threads", "1", *options)
        )
        return Answers(
            np.array([int(answer["label"]) for answer in answers]),
            np.array([answer["probability"] for answer in answers]),
            np.array([answer["familiar"] for answer in answers]),
            np.array([answer["familiarity"] for answer in answers]),
        )

    def floats(self, model: Path) -> int:
        return int(json.loads(self.run("inspect", model, "--json"))["floats"])

    def forget(self, model: Path, label: int) -> Path:
        out = self.folder / "forgotten.atlas"
        self.run("forget", model, "--label", str(label), "--out", out)
        return out

    def merge(self, models: list[Path]) -> Path:
        out = self.folder / "merged.atlas"
        self.run("merge", *models, "--out", out)
        return out
