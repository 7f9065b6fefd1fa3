"""What `pick` gains over labelling at random, and what it costs."""

import time
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from data import Folders, Labelled, banking77, embedded
from loop import Figures

ROUNDS = 5
LARGE_PILE = 100_000


@dataclass(frozen=True)
class Pile:
    rows: Labelled
    test: Labelled
    labels: int


def piles(folders: Folders) -> dict[str, Callable[[], Pile]]:
    def cached(name: str, labels: int) -> Callable[[], Pile]:
        return lambda: Pile(embedded(name, "train"), embedded(name, "test").known(), labels)

    def table(name: str, labels: int) -> Callable[[], Pile]:
        return lambda: Pile(*folders.split_table(name), labels)

    return {
        "Banking77": lambda: Pile(banking77(), embedded("banking77", "test"), 385),
        "CLINC150 †": cached("clinc150", 750),
        "CIFAR-100 †": cached("cifar100", 500),
        "Curekart": cached("curekart", 100),
        "German requests": cached("de", 50),
        "Groceries": cached("groceries", 60),
        "Hand signs": cached("signs", 40),
        "Table: letter †": table("letter", 250),
        "Table: segments †": table("segments", 70),
        "Table: titanic †": table("titanic", 50),
        "Table: vehicle": table("vehicle", 75),
        "Table: pima": table("pima", 50),
    }


def run_picking(pile: Pile, seed: int) -> Figures:
    rows = pile.rows.shuffled(seed)
    model, left = rows.model(seed=seed), rows
    for _ in range(ROUNDS):
        picked = model.pick(left.x, pile.labels // ROUNDS)
        model.partial_fit(left.x[picked], left.y[picked])
        left = left.take(np.delete(np.arange(len(left)), picked))
    at_once = rows.take(rows.model(seed=seed).pick(rows.x, pile.labels))
    at_random = rows.take(slice(pile.labels))
    models = {
        "rounds": model,
        "once": rows.model().fit(at_once.x, at_once.y),
        "random": rows.model().fit(at_random.x, at_random.y),
    }
    scores = {name: float(each.score(pile.test.x, pile.test.y)) for name, each in models.items()}
    return scores | {"labels": pile.labels}


def seconds_of(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return time.process_time() - start


def large_piles(folders: Folders) -> dict[str, Callable[[], Labelled]]:
    return {"Banking77": banking77, "Table: letter": lambda: folders.table("letter")}


def time_picking(rows: Labelled) -> Figures:
    """The pile is the rows again and again, with a little noise so that none is a copy."""
    taught = rows.shuffled(0).take(slice(385))
    model = rows.model().fit(taught.x, taught.y)
    generator = np.random.default_rng(0)
    pile = rows.x[generator.integers(len(rows), size=LARGE_PILE)]
    pile += 0.1 * rows.x.std(axis=0) * generator.standard_normal(pile.shape, np.float32)
    return {
        "answering": seconds_of(lambda: model.predict(pile)),
        "100": seconds_of(lambda: model.pick(pile, 100)),
        "1000": seconds_of(lambda: model.pick(pile, 1000)),
    }
