"""Jobs whose classes are as uneven as they come, in the examples and in the questions alike."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

import cache
from rows import UNKNOWN, Floats, Rows

PATCHES_OF_A_FACE = 256
LARGEST_ZIPF_CLASS = 120


@dataclass(frozen=True)
class Questions:
    rows: Rows
    # How much each counts in the accuracy, if not all alike.
    shares: Floats | None = None


@dataclass(frozen=True)
class Draw:
    train: Rows
    questions: dict[str, Questions]


def known(rows: Rows) -> Rows:
    return rows.take(rows.y != UNKNOWN)


def as_given(name: str, _draw: int) -> Draw:
    asked = {split: Questions(known(cache.load(name, split))) for split in ("validation", "test")}
    return Draw(cache.load(name, "train"), asked)


def with_rest(name: str, draw: int) -> Draw:
    """Two thirds of the validation messages are taught too. Those of no intent are one class."""
    train = cache.load(name, "train")
    held, test = (
        Rows(rows.x, np.where(rows.y == UNKNOWN, train.classes, rows.y))
        for rows in (cache.load(name, split) for split in ("validation", "test"))
    )
    taught = np.random.default_rng([draw, 5]).permutation(len(held.y)) % 3 > 0
    both = Rows(np.vstack([train.x, held.x[taught]]), np.concatenate([train.y, held.y[taught]]))
    return Draw(both, {"validation": Questions(held.take(~taught)), "test": Questions(test)})


def zipf(name: str, draw: int) -> Draw:
    """The k-th class has 120 / k examples, and its questions count in that proportion."""
    train = cache.load(name, "train")
    generator = np.random.default_rng([draw, 6])
    sizes = LARGEST_ZIPF_CLASS / (1 + generator.permutation(train.classes))
    chosen = [
        generator.permutation(np.flatnonzero(train.y == label))[: round(size)]
        for label, size in enumerate(sizes)
    ]
    asked = {split: cache.load(name, split) for split in ("validation", "test")}
    return Draw(
        train.take(generator.permutation(np.concatenate(chosen))),
        {split: Questions(r, (sizes / np.bincount(r.y))[r.y]) for split, r in asked.items()},
    )


def one_face(name: str, draw: int) -> Draw:
    """The patches of one face are taught. A part that it lacks counts as a mistake."""
    whole = as_given(name, draw)
    face = known(whole.train.take(np.arange(len(whole.train.y)) // PATCHES_OF_A_FACE == draw))
    parts, labels = np.unique(face.y, return_inverse=True)
    number = np.full(max(q.rows.classes for q in whole.questions.values()), UNKNOWN)
    number[parts] = np.arange(len(parts))
    return Draw(
        Rows(face.x, labels),
        {
            split: Questions(Rows(q.rows.x, number[q.rows.y]))
            for split, q in whole.questions.items()
        },
    )


@dataclass(frozen=True)
class Job:
    title: str
    set: str
    make: Callable[[str, int], Draw]
    # Its test file also has messages of no class.
    has_unknown: bool = False

    def draws(self) -> list[Draw]:
        return [self.make(self.set, draw) for draw in range(1 if self.make is as_given else 5)]


# Those with a dagger had no part in the design, not even with their validation examples.
JOBS = {
    "curekart": Job("Curekart's chats", "curekart", as_given, True),
    "curekart-rest": Job("Curekart, with a class for the rest", "curekart", with_rest),
    "sofmattress": Job("SOF Mattress's chats", "sofmattress", as_given, True),
    "sofmattress-rest": Job("SOF Mattress, with a class for the rest †", "sofmattress", with_rest),
    "banking77-zipf": Job("Banking77, Zipf sizes", "banking77", zipf),
    "clinc150-zipf": Job("CLINC150, Zipf sizes †", "clinc150", zipf),
    "cifar100-zipf": Job("CIFAR-100, Zipf sizes †", "cifar100", zipf),
    "en": Job("English requests", "en", as_given),
    "de": Job("German requests †", "de", as_given),
    "zh": Job("Chinese requests", "zh", as_given),
    "ar": Job("Arabic requests †", "ar", as_given),
    "groceries": Job("Groceries †", "groceries", as_given),
    "faces": Job("Patches of a face", "faces", one_face),
}
