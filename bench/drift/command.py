"""The neuron, through `atlas train --test-first`."""

import json
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TypedDict

from spans import STEP, Measured, scores
from streams import LONG_ROWS, Stream, write_long

FOLLOW = "`follow`"
PLAIN = "Without"


class CommandError(Exception):
    pass


class Stretch(TypedDict):
    rows: int
    accuracy: float
    seconds: float
    floats: int


def curve(atlas: Path, data: Path, step: int, *flags: str) -> list[Stretch]:
    words = [str(atlas), "train", str(data), "--test-first", "--json", "--threads", "1"]
    words += ["--input", "table", "--header", "--label-column", "label"]
    words += ["--report-every", str(step), *flags]
    done = subprocess.run(words, capture_output=True, text=True, check=False)
    if done.returncode != 0:
        raise CommandError(done.stderr.strip().rpartition("\n")[2])
    stretches: list[Stretch] = json.loads(done.stdout)["curve"]
    return stretches


def measure_neuron(atlas: Path, name: str, stream: Stream) -> Measured:
    print(f"the neuron on {name}", file=sys.stderr)
    measured: Measured = {}
    with TemporaryDirectory() as folder:
        data = Path(folder) / "stream.csv"
        stream.write(data)
        for learner, flags in ((FOLLOW, ["--follow"]), (PLAIN, [])):
            right: list[float] = []
            for stretch in curve(atlas, data, STEP, *flags):
                right += [stretch["accuracy"]] * (stretch["rows"] - len(right))
            measured[learner] = {"default": scores(name, right)}
    return measured


def measure_long(atlas: Path) -> list[Stretch]:
    """Each tenth of a million rows."""
    print("the neuron on a million rows", file=sys.stderr)
    with TemporaryDirectory() as folder:
        data = Path(folder) / "long.csv"
        write_long(data)
        return curve(atlas, data, LONG_ROWS // 10, "--follow")
