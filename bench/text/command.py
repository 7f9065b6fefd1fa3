"""The `atlas` command, on one thread."""

import json
import os
import subprocess
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Command:
    program: Path

    def run(self, *words: str | Path) -> tuple[str, float]:
        """What it printed, and its processor time."""
        before = os.times()
        done = subprocess.run(
            [self.program, *words, "--threads", "1"], check=True, stdout=subprocess.PIPE, text=True
        )
        after = os.times()
        user = after.children_user - before.children_user
        return done.stdout, user + after.children_system - before.children_system

    def accuracy(self, model: Path, test: Path) -> tuple[float, float]:
        """The share, and the processor time."""
        printed, seconds = self.run("eval", model, test, "--json")
        return json.loads(printed)["accuracy"], seconds
