"""Trains and scores machines with the command."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from part import ROOT, output_of

DINOV2 = ("--embedder", "dinov2")


def atlas(*words: object) -> str:
    """Unlike the harness's, it gives no --threads, which locks lacks."""
    return output_of(ROOT / "build/native/atlas", *map(str, words))


@dataclass(frozen=True)
class Faces:
    """Pictures named by their numbers, each with its segmentation."""

    folder: Path
    # Left, top, width and height.
    crop: tuple[int, int, int, int]

    def files(self, face: int) -> tuple[Path, Path]:
        return self.folder / f"{face:03}.png", self.folder / f"{face:03}_seg.png"

    def _run(self, *words: object) -> str:
        return atlas("locks", *words, "--crop", ",".join(map(str, self.crop)))

    def train(self, face: int, model: Path, *options: object) -> Path:
        self._run("train", *self.files(face), *options, "--out", model)
        return model

    def score(self, model: Path, faces: Sequence[int], *options: object) -> Any:
        with TemporaryDirectory() as folder:
            for file in (file for face in faces for file in self.files(face)):
                Path(folder, file.name).symlink_to(file)
            return json.loads(self._run("eval", model, folder, *options, "--json"))
