"""What `pick` gains over labelling at random."""

from collections.abc import Callable
from functools import partial

import numpy as np

from figures import UNTUNED, Figures, best_in_bold, mean_of
from part import ours, publish
from piles import banking77, split, split_table
from sets import Rows, embedded

ROUNDS = 5
DRAWS, DRAWS_OF_SMALL_PILES = 3, 10
WAYS = ("Picked in five rounds", "Picked at once", "At random")

# How many rows get a label, and the pile with its test rows.
PILES: dict[str, tuple[int, Callable[[], tuple[Rows, Rows]]]] = {
    "Banking77": (385, lambda: (banking77(), embedded("banking77", "test"))),
    "CLINC150" + UNTUNED: (750, partial(split, "clinc150")),
    "Curekart": (100, partial(split, "curekart")),
    "Groceries": (60, partial(split, "groceries")),
    "Hand signs": (40, partial(split, "signs")),
    "Table: letter" + UNTUNED: (250, partial(split_table, "letter")),
    "Table: segments" + UNTUNED: (70, partial(split_table, "segments")),
    "Table: titanic" + UNTUNED: (50, partial(split_table, "titanic")),
    "Table: vehicle": (75, partial(split_table, "vehicle")),
    "Table: pima": (50, partial(split_table, "pima")),
}


def run_picking(labels: int, pile: Rows, test: Rows, seed: int) -> Figures:
    rows = pile.shuffled(seed)
    in_rounds, left = rows.model(seed=seed), rows
    for _ in range(ROUNDS):
        picked = in_rounds.pick(left.x, labels // ROUNDS)
        in_rounds.partial_fit(left.x[picked], left.y[picked])
        left = left.take(np.delete(np.arange(len(left)), picked))
    at_once = rows.take(rows.model(seed=seed).pick(rows.x, labels))
    models = (in_rounds, at_once.fitted(), rows.take(slice(labels)).fitted())
    return {way: model.score(test.x, test.y) for way, model in zip(WAYS, models, strict=True)}


def mean_of_draws(labels: int, pile: Rows, test: Rows) -> Figures:
    draws = DRAWS if labels > 100 else DRAWS_OF_SMALL_PILES
    return mean_of([run_picking(labels, pile, test.known(), seed) for seed in range(draws)])


def pick() -> None:
    rows = [["Pile", "Labels", *WAYS]]
    for title, (labels, make) in PILES.items():
        figures = ours(title, partial(mean_of_draws, labels, *make()))
        rows.append([title, str(labels), *best_in_bold(figures, WAYS)])
    publish("pick", rows)
