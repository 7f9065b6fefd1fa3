"""Atlas beside its peers, on Banking77 from five examples a class."""

import json
import os
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from statistics import median

from command import Command
from examples import read, write
from markdown import percent, table
from store import Store

type Figures = dict[str, float]

HERE = Path(__file__).parent
ROUNDS = 3
TITLES = {
    "command": "Atlas, the command",
    "atlas": "Atlas in Python",
    "torch": "`sentence-transformers`, PyTorch",
    "onnx": "`sentence-transformers`, ONNX in 8 bits",
    "setfit": "SetFit",
}
ONE_THREAD = {"OMP_NUM_THREADS": "1", "TOKENIZERS_PARALLELISM": "false"}


def rounds_of(name: str) -> int:
    return 1 if name == "setfit" else ROUNDS


@dataclass(frozen=True)
class Race:
    data: Path
    command: Command
    environments: Path

    def python(self, name: str, script: str, *words: Path) -> str:
        python = self.environments / ("torch" if name == "setfit" else name) / "bin" / "python"
        return subprocess.check_output(
            [python, "-B", HERE / script, name, *words], env=os.environ | ONE_THREAD, text=True
        )

    def size(self, name: str) -> Figures:
        return {"bytes": int(self.python(name, "size.py"))}

    def round(self, name: str, number: int) -> Figures:
        """It learns all classes but one, adds that one, and answers its share of the test set."""
        print(f"{name}, round {number + 1}", file=sys.stderr)
        five = read(self.data / "banking77-5-shot.csv")
        others = [row for row in read(self.data / "banking77-10-shot.csv") if row not in five]
        test = read(self.data / "banking77-test.csv.gz")[number :: rounds_of(name)]
        with tempfile.TemporaryDirectory() as scratch:
            folder = Path(scratch)
            first = write(folder / "first.csv", [row for row in five if row[1] != five[-1][1]])
            last = write(folder / "last.csv", [row for row in five if row[1] == five[-1][1]])
            write(folder / "validation.csv", others)
            write(folder / "test.csv", test)
            if name != "command":
                self.python(name, "round.py", folder)
                return dict(json.loads((folder / "figures.json").read_text()))
            model = folder / "model.atlas"
            _, whole = self.command.run("train", first, "--out", model)
            _, add = self.command.run("train", last, "--from", model, "--out", model)
            accuracy, ask = self.command.accuracy(model, folder / "test.csv")
            right = round(accuracy * len(test))
            return {"whole": whole, "add": add, "ask": ask, "right": right, "count": len(test)}

    def measure(self, store: Store[Figures], names: list[str]) -> None:
        for number in range(ROUNDS):
            for name in names:
                if number < rounds_of(name):
                    store.ensure(f"{name}/{number}", partial(self.round, name, number))
        for name in names:
            if name != "command":
                store.ensure(f"{name}/size", partial(self.size, name))


def race_table(entries: dict[str, Figures]) -> str:
    def line(name: str) -> list[str]:
        keys = (f"{name}/{number}" for number in range(rounds_of(name)))
        rounds = [entries[key] for key in keys if key in entries]

        def seconds(key: str) -> str:
            return f"{median(each[key] for each in rounds):.2f}" if key in rounds[0] else ""

        def total(key: str) -> float:
            return sum(each[key] for each in rounds)

        size = entries.get(f"{name}/size")
        return [
            TITLES[name],
            f"{total('count'):,}",
            percent(total("right") / total("count")),
            *map(seconds, ("whole", "fit", "add")),
            f"{total('count') / total('ask'):.0f}",
            f"{size['bytes'] / 1e6:.0f}" if size else "",
        ]

    header = ["", "Asked", "Accuracy", "File to model, s", "Once loaded, s", "Add a class, s"]
    done = [name for name in TITLES if f"{name}/0" in entries]
    return table([*header, "Texts a second", "Installed, MB"], list(map(line, done)))
