"""The neuron's experiments, each with default settings."""

import sys
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import numpy as np

import cache
from cases import DRAWS, SIZES, UNEQUAL, sample
from metrics import Figures, calibration_error, correctness, mean_of, unknown_figures
from neuron import Atlas
from rows import Rows
from store import Store

SHARDS = 4
WAYS = {
    "by class": "Class after class",
    "by row": "One row at a time",
    "class shards": "Merged from four shards of classes",
    "random shards": "Merged from four random shards",
}


@dataclass(frozen=True)
class Experiments:
    atlas: Atlas
    train: Rows
    test: Rows
    unknown: Rows | None

    def assess(self, model: Path, case: str, draw: int) -> Figures:
        answers = self.atlas.predict(model, self.test.x)
        figures = correctness(answers.labels, self.test, case, draw) | {
            "calibration": calibration_error(answers.probability, answers.labels == self.test.y),
            "familiar": float(answers.familiar.mean()),
            "floats": self.atlas.floats(model) / self.train.classes,
        }
        if self.unknown:
            strange = self.atlas.predict(model, self.unknown.x)
            figures["flagged"] = 1 - float(strange.familiar.mean())
            figures |= unknown_figures(
                np.concatenate([answers.familiarity, strange.familiarity]),
                sample(self.train, case, draw).x,
                np.concatenate([self.test.x, self.unknown.x]),
                np.arange(len(self.test.y) + len(self.unknown.y)) < len(self.test.y),
            )
        return figures

    def teach(self, way: str, rows: Rows, draw: int) -> Path:
        turn = np.random.default_rng([draw, 3]).permutation(rows.classes)[rows.y]
        match way:
            case "by class":
                ordered = rows.take(np.argsort(turn, kind="stable"))
                return self.atlas.train("whole", ordered, draw, "--in-order")
            case "by row":
                return self.atlas.train("whole", rows, draw, "--in-order", "--batch", "1")
            case "class shards" | "random shards":
                shard = (turn if way == "class shards" else np.arange(len(turn))) % SHARDS
                parts = (rows.take(shard == i) for i in range(SHARDS))
                models = [self.atlas.train(f"part{i}", part, draw) for i, part in enumerate(parts)]
                return self.atlas.merge(models)
            case _:
                return self.atlas.train("whole", rows, draw)

    def forgetting(self, draw: int) -> Figures:
        rows = sample(self.train, "all", draw)
        label = int(np.random.default_rng([draw, 4]).integers(rows.classes))
        forgot = self.atlas.forget(self.atlas.train("whole", rows, draw), label)
        never = self.atlas.train("never", rows.take(rows.y != label), draw)
        first, second = (self.atlas.predict(model, self.test.x) for model in (forgot, never))
        return {"agreement": float((first.labels == second.labels).mean())}

    def largest_class(self) -> Figures:
        """Every example under one label fills a class as far as this set can."""
        model = self.atlas.train("whole", Rows(self.train.x, np.zeros_like(self.train.y)), 0)
        return {"floats": self.atlas.floats(model)}

    def once(self, key: str, draw: int) -> Figures:
        if key == "forgetting":
            return self.forgetting(draw)
        case = "all" if key in WAYS else key
        return self.assess(self.teach(key, sample(self.train, case, draw), draw), case, draw)

    def repeated(self, key: str) -> Figures:
        """Draws of all examples differ only in their order, and `WAYS` tries other orders."""
        whole = key in ("all", "forgetting", *WAYS)
        return mean_of([self.once(key, draw) for draw in (DRAWS[:1] if whole else DRAWS)])


def measure_neuron(name: str, split: str, atlas: Atlas, store: Store[Figures]) -> None:
    has_unknown = cache.has_split(name, f"unknown-{split}")
    unknown = cache.load(name, f"unknown-{split}") if has_unknown else None
    experiments = Experiments(atlas, cache.load(name, "train"), cache.load(name, split), unknown)
    for key in (*SIZES, UNEQUAL, *WAYS, "forgetting"):
        print(f"{name}, {key}: the neuron", file=sys.stderr)
        store.ensure(key, partial(experiments.repeated, key))
    store.ensure("largest", experiments.largest_class)
