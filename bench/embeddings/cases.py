"""The sets, and the training examples that each case draws from them."""

import numpy as np

from rows import Flags, Rows

SETS = {
    "banking77": "Banking77",
    "clinc150": "CLINC150",
    "signs": "Hand signs",
    "cifar100": "CIFAR-100",
}
DRAWS = range(5)
SIZES = ("1", "5", "20", "all")
UNEQUAL = "unequal"


def small_classes(classes: int, draw: int) -> Flags:
    """Which classes have only five examples in the unequal case."""
    return np.random.default_rng([draw, 1]).permutation(classes) < classes // 2


def sample(train: Rows, case: str, draw: int) -> Rows:
    """The examples of one draw, shuffled. A class with too few gives all that it has."""
    shuffled = train.take(np.random.default_rng([draw, 0]).permutation(len(train.y)))
    if case == "all":
        return shuffled
    if case == UNEQUAL:
        counts = np.where(small_classes(train.classes, draw), 5, 100)
    else:
        counts = np.full(train.classes, int(case))
    firsts = [np.flatnonzero(shuffled.y == label)[:count] for label, count in enumerate(counts)]
    chosen = np.concatenate(firsts)
    return shuffled.take(np.random.default_rng([draw, 2]).permutation(chosen))
