"""Reviewing and picking, which need a neuron that fits the rows but may know nothing."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from atlas_neuron._labels import Labels, is_missing
from atlas_neuron._learner import Learner, Lesson
from atlas_neuron._options import Options, whole_number
from atlas_neuron._review import Review
from atlas_neuron._rows import Rows
from atlas_neuron._starting import started

# Enough to tell the kind of input.
_SAMPLE_ROWS = 2048


def unlearned(rows: Rows, options: Options, notes: list[str]) -> Learner:
    """With the kind of input and the columns that a fit to these rows would find, and no class."""

    def start(some: Rows, weights: NDArray[np.float32] | None, told: list[str]) -> Learner:
        return started(Lesson(some, ["any"] * some.count, weights), options, Labels(), told)

    sample = rows.at(np.linspace(0, rows.count - 1, min(rows.count, _SAMPLE_ROWS), dtype=np.intp))
    learner = start(sample, np.zeros(sample.count, np.float32), [])
    # Only a lesson shows what a table's columns hold, and features take their scales from all rows.
    if learner.neuron.input in ("table", "features"):
        learner = start(rows, None, notes)
    return learner.edited(learner.neuron.blank(), Labels())


def picked(learner: Learner, rows: Rows, count: int) -> NDArray[np.int64]:
    pile = learner.layout.input_for(learner.neuron, rows, learner.options)
    return learner.neuron.pick(pile, whole_number("count", count))


def _positions(name: str, rows: Iterable[Any] | None) -> list[int]:
    return [] if rows is None else [whole_number(f"a row in {name}", row) for row in rows]


def reviewed(
    learner: Learner,
    lesson: Lesson,
    labels: Labels,
    groups: Iterable[Any] | None,
    confirmed: Iterable[int] | None,
    untested: Iterable[int] | None,
) -> Review:
    parts = learner.neuron.review(
        learner.layout.input_for(learner.neuron, lesson.rows, learner.options),
        lesson.texts,
        [] if groups is None else ["" if is_missing(each) else str(each) for each in groups],
        _positions("confirmed", confirmed),
        _positions("untested", untested),
    )
    return Review.of(parts, labels.by_text)
