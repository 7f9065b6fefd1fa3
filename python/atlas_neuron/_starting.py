"""A model's first lesson, which makes its neuron and chooses its kind of input."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from atlas_neuron import _core
from atlas_neuron._labels import Labels
from atlas_neuron._layout import Layout
from atlas_neuron._learner import Learner, Lesson
from atlas_neuron._options import Options
from atlas_neuron._rows import EmbeddedRows, Rows

# Features take their scales from the first rows. While those are fewer than this, they are held,
# and learned again with the scales of all.
_SAMPLE_ROWS = 16
# A row that is this many times as long as the median is a slip, which must not set the scales.
_STRAY_RATIO = 10
# These kinds scale a row to unit length. If one was only guessed, rows are held up to this many, in
# case their labels turn out to depend on their lengths.
_UNIT_KINDS = ("embeddings", "pixels")
_WATCHED_ROWS = 256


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
    if isinstance(items := lessons[0].rows, EmbeddedRows):
        chosen = options.core | {"input": items.kind, "embedder": items.embedder}
        size, columns = items.width, items.text_columns
        neuron = _core.Neuron.create(chosen, size, None, labels.type_name, text_columns=columns)
        return Learner(neuron, options, labels, Layout.of(neuron)).taught(lessons[0], labels, notes)
    first = _with_names(lessons[0].rows, options)
    inputs = _inputs_of(first, options)
    if not inputs:
        raise ValueError("the first row has no column to learn from")
    kind = _kind_for(first, options)
    takes_cells, takes_sample = _core.takes_cells(kind), _core.takes_sample(kind)
    if options.categories and not takes_cells:
        raise ValueError(f'category_columns needs input="table", not "{kind}"')
    # A table finds its own columns, unless they are plain numbers.
    finds_columns = takes_cells and (first.names is not None or first.needs_cells())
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
    if _count(lessons) < _most_held(learner):
        return learner._replace(held=tuple(lesson.copy() for lesson in lessons))
    return learner


def _count(lessons: Sequence[Lesson]) -> int:
    return sum(lesson.rows.count for lesson in lessons)


def _most_held(learner: Learner) -> int:
    if _core.takes_sample(learner.neuron.input):
        return _SAMPLE_ROWS
    guessed = "input" not in learner.options.core
    return _WATCHED_ROWS if guessed and learner.neuron.input in _UNIT_KINDS else 0


def _as_kind(options: Options, kind: str) -> Options:
    return replace(options, core=options.core | {"input": kind})


def _packed(lesson: Lesson) -> Lesson:
    """A copy of a lesson of plain numbers. A dict's cells would take ten times the memory."""
    if isinstance(lesson.rows.data, list) and lesson.rows.has_only_numbers():
        lesson = replace(lesson, rows=replace(lesson.rows, data=lesson.rows.floats()))
    return lesson.copy()


def _watched(learner: Learner, lesson: Lesson, labels: Labels, notes: list[str]) -> Learner:
    """Starts anew with another kind if the rows' lengths tell what their directions do not."""
    taught = learner.taught(lesson, labels, notes)
    lessons, options = (*learner.held, _packed(lesson)), learner.options
    before, after = _count(learner.held), _count(lessons)
    # It takes a pass over all the rows, so it is done three times for each doubling of them.
    if after >= _SAMPLE_ROWS and (after**3).bit_length() > (before**3).bit_length():
        first = _with_names(lessons[0].rows, options)
        parts = [_numbers_of(each.rows, first, options) for each in lessons]
        numbers = [part for part in parts if part is not None]
        if len(numbers) < len(parts):
            return taught
        rows, texts = np.concatenate(numbers), [text for each in lessons for text in each.texts]
        kind = _core.choose_input(rows)
        if kind not in _UNIT_KINDS and _core.lengths_tell_labels(rows, texts):
            with suppress(ValueError):  # An option may apply only to the kind that it has.
                return _new_learner(lessons, _as_kind(options, kind), labels, notes)
    return taught._replace(held=lessons) if after < _WATCHED_ROWS else taught


def started(lesson: Lesson, options: Options, labels: Labels, notes: list[str]) -> Learner:
    """A new learner, taught its first lesson."""
    if lesson.rows.count == 0:
        raise ValueError("no row has a label: there is nothing to learn")
    return _new_learner([lesson], options, labels, notes)


def continued(learner: Learner, lesson: Lesson, labels: Labels, notes: list[str]) -> Learner:
    """After any later lesson."""
    if lesson.rows.count == 0:
        return learner._replace(labels=labels)
    # A pickle of release 0.1.0 may hold more lessons, and for any kind of input.
    if not 0 < _count(learner.held) < _most_held(learner):
        return learner.taught(lesson, labels, notes)
    if learner.neuron.input in _UNIT_KINDS:
        return _watched(learner, lesson, labels, notes)
    options = _as_kind(learner.options, learner.neuron.input)
    return _new_learner([*learner.held, lesson], options, labels, notes)


def adopted(theirs: Learner, options: Options) -> Learner:
    """For an unfitted model that merges another. An option left at None becomes the other's."""
    learned = {theirs.layout.names[place] or str(place) for place in theirs.layout.inputs}
    for name in learned.intersection(options.ignored):
        raise ValueError(f"cannot merge a model that has learned the ignored column {name!r}")
    # No embedder is a choice too, as it is between fitted models.
    tag = {} if _core.takes_items(theirs.neuron.input) else {"embedder": ""}
    neuron = theirs.neuron.adopted(tag | options.core)
    return Learner(neuron, theirs.options, theirs.labels, theirs.layout)
