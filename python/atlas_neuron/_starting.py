"""A model's first lesson, which makes its neuron and fixes its kind of input."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from atlas_neuron import _core
from atlas_neuron._labels import Labels
from atlas_neuron._layout import Layout
from atlas_neuron._learner import Learner, Lesson
from atlas_neuron._options import Options
from atlas_neuron._rows import Rows

# Features take their scales from the first rows. While those are fewer than this, they are held,
# and learned again with the scales of all.
_SAMPLE_ROWS = 16
# A row that is this many times as long as the median is a slip, which must not set the scales.
_STRAY_RATIO = 10


def _with_names(rows: Rows, options: Options) -> Rows:
    """Options call the columns of an array by their numbers."""
    if rows.names is not None or not (options.ignored or options.categories):
        return rows
    return replace(rows, names=tuple(map(str, range(rows.width))))


def _inputs_of(first: Rows, options: Options) -> list[int]:
    names = first.names or ("",) * first.width
    for name in options.ignored:
        if name not in names and not first.open:
            raise ValueError(f"there is no column {name!r} to ignore")
    return [place for place, name in enumerate(names) if name not in options.ignored]


def _numbers_of(rows: Rows, first: Rows, options: Options) -> NDArray[np.float32] | None:
    """In the order of the first lesson's inputs. None unless they are numbers in those columns."""
    if first.names and rows.names and rows.names != first.names:
        if sorted(rows.names) != sorted(first.names):
            return None
        rows = rows.take([rows.names.index(name) for name in first.names])
    if rows.width != first.width:
        return None
    rows = rows.take(_inputs_of(first, options))
    return rows.floats() if rows.has_only_numbers() else None


def _kind_for(first: Rows, options: Options) -> str:
    if "input" in options.core:
        return str(options.core["input"])
    # Only a table lets a later dict lack a feature, or bring a new one.
    needs_cells = options.categories or first.has_unordered_names()
    numbers = None if needs_cells else _numbers_of(first, first, options)
    return "table" if numbers is None else _core.choose_input(numbers)


def _sample_of(lessons: Sequence[Lesson], options: Options) -> NDArray[np.float32] | None:
    first = _with_names(lessons[0].rows, options)
    parts = [_numbers_of(lesson.rows, first, options) for lesson in lessons]
    numbers = [part for part in parts if part is not None]
    if len(numbers) < len(parts) or not all(np.isfinite(part).all() for part in numbers):
        return None  # Learning them will say what is wrong.
    if len(numbers) == 1:
        return numbers[0]
    rows = np.concatenate(numbers)
    lengths = np.linalg.norm(rows.astype(np.float64), axis=1)
    usual: NDArray[np.float32] = rows[lengths <= _STRAY_RATIO * np.median(lengths)]
    return usual


def _new_learner(
    lessons: Sequence[Lesson], options: Options, labels: Labels, notes: list[str]
) -> Learner:
    first = _with_names(lessons[0].rows, options)
    inputs = _inputs_of(first, options)
    if not inputs:
        raise ValueError("the first row has no column to learn from")
    kind = _kind_for(first, options)
    takes_cells, takes_sample = _core.takes_cells(kind), _core.takes_sample(kind)
    if options.categories and not takes_cells:
        raise ValueError(f'category_columns needs input="table", not "{kind}"')
    # A table finds its own columns, unless they are plain numbers.
    finds_columns = takes_cells and (first.names is not None or isinstance(first.data, list))
    neuron = _core.Neuron.create(
        options.core | {"input": kind},
        0 if finds_columns else len(inputs),
        _sample_of(lessons, options) if takes_sample else None,
        labels.type_name,
    )
    if first.names is not None and not finds_columns:
        neuron = neuron.named(first.names, sorted(set(range(first.width)) - set(inputs)))
    learner = Learner(neuron, options, labels, Layout.of(neuron))
    for lesson in (replace(lessons[0], rows=first), *lessons[1:]):
        learner = learner.taught(lesson, labels, notes)
    if takes_sample and sum(lesson.rows.count for lesson in lessons) < _SAMPLE_ROWS:
        return learner._replace(held=tuple(lesson.copy() for lesson in lessons))
    return learner


def started(lesson: Lesson, options: Options, labels: Labels, notes: list[str]) -> Learner:
    """A new learner, taught its first lesson."""
    return _new_learner([lesson], options, labels, notes)


def continued(learner: Learner, lesson: Lesson, labels: Labels, notes: list[str]) -> Learner:
    """After any later lesson."""
    count = sum(each.rows.count for each in learner.held)
    # A pickle of release 0.1.0 may hold more lessons, and for any kind of input.
    if not (0 < count < _SAMPLE_ROWS and _core.takes_sample(learner.neuron.input)):
        return learner.taught(lesson, labels, notes)
    options = replace(learner.options, core=learner.options.core | {"input": learner.neuron.input})
    return _new_learner([*learner.held, lesson], options, labels, notes)


def adopted(theirs: Learner, options: Options) -> Learner:
    """For an unfitted model that merges another. An option left at None becomes the other's."""
    learned = {theirs.layout.names[place] or str(place) for place in theirs.layout.inputs}
    for name in learned.intersection(options.ignored):
        raise ValueError(f"cannot merge a model that has learned the ignored column {name!r}")
    # No embedder is a choice too, as it is between fitted models.
    neuron = theirs.neuron.adopted({"embedder": ""} | options.core)
    return Learner(neuron, theirs.options, theirs.labels, theirs.layout)
