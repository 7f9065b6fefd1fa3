"""Making a neuron for the first rows, and making it anew if the next ones show a better choice."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from atlas_neuron import _core
from atlas_neuron._labels import Labels
from atlas_neuron._layout import Layout
from atlas_neuron._learner import SETTLING_ROWS, Learner, Lesson
from atlas_neuron._options import Options
from atlas_neuron._rows import Rows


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


def _sample_of(lessons: Sequence[Lesson], options: Options) -> NDArray[np.float32] | None:
    """All their rows as one matrix, or None unless they are numbers in the same columns."""
    first = _with_names(lessons[0].rows, options)
    inputs = _inputs_of(first, options)
    parts = []
    for lesson in lessons:
        rows = lesson.rows
        if first.names and rows.names and rows.names != first.names:
            if sorted(rows.names) != sorted(first.names):
                return None
            rows = rows.take([rows.names.index(name) for name in first.names])
        if rows.width != first.width or not inputs or not rows.take(inputs).has_only_numbers():
            return None
        parts.append(rows.take(inputs).floats())
    return parts[0] if len(parts) == 1 else np.concatenate(parts)


def _kind_for(lessons: Sequence[Lesson], options: Options) -> str:
    if "input" in options.core:
        return str(options.core["input"])
    sample = None if options.categories else _sample_of(lessons, options)
    if sample is None:
        return "table"
    # Every kind has these two. They mean `features` only to the command, as they once did.
    telling = {name: options.core[name] for name in options.core.keys() - {"budget", "landmarks"}}
    return _core.choose_input(telling, sample)


def relearned(
    lessons: Sequence[Lesson], kind: str, options: Options, labels: Labels, notes: list[str]
) -> Learner:
    """A new neuron for this kind of input, taught these lessons."""
    first = _with_names(lessons[0].rows, options)
    inputs = _inputs_of(first, options)
    if not inputs:
        raise ValueError("the first row has no column to learn from")
    if options.categories and kind != "table":
        raise ValueError(f'category_columns needs input="table", not "{kind}"')
    # A table finds its own columns, unless they are plain numbers.
    finds_columns = kind == "table" and (first.names is not None or isinstance(first.data, list))
    neuron = _core.Neuron.create(
        options.core | {"input": kind},
        0 if finds_columns else len(inputs),
        _sample_of(lessons, options) if kind == "features" else None,
        labels.type_name,
    )
    if first.names is not None and not finds_columns:
        neuron = neuron.named(first.names, sorted(set(range(first.width)) - set(inputs)))
    learner = Learner(neuron, options, labels, Layout.of(neuron))
    for lesson in (replace(lessons[0], rows=first), *lessons[1:]):
        learner = learner.taught(lesson, labels, notes)
    return learner


def taught_while_settling(
    learner: Learner | None, lesson: Lesson, options: Options, labels: Labels, notes: list[str]
) -> Learner:
    """For the first lesson, and for each one after it while the learner holds lessons."""
    held = learner.held if learner else ()
    before = sum(each.rows.count for each in held)
    after = before + lesson.rows.count
    lessons = (*held, lesson)
    # Choosing takes a pass over all the rows, so it is done each time that they have doubled.
    doubled = after.bit_length() > before.bit_length()
    if learner is None:
        result = relearned(lessons, _kind_for(lessons, options), options, labels, notes)
    else:
        kind = learner.neuron.input
        if doubled or (kind != "table" and _kind_for((held[0], lesson), options) == "table"):
            kind = _kind_for(lessons, options)
        # Features take their scales from the rows.
        if kind != learner.neuron.input or (kind == "features" and doubled):
            result = relearned(lessons, kind, options, labels, notes)
        else:
            result = learner.taught(lesson, labels, notes)
    is_settled = after >= SETTLING_ROWS or options.core.get("input", "features") != "features"
    return result if is_settled else result._replace(held=(*held, lesson.copy()))


def merged(ours: Learner, theirs: Learner) -> Learner:
    """One that has not settled takes the other's kind of input."""
    if ours.neuron.input != theirs.neuron.input:
        if theirs.held:
            theirs = relearned(theirs.held, ours.neuron.input, theirs.options, theirs.labels, [])
        elif ours.held:
            ours = relearned(ours.held, theirs.neuron.input, ours.options, ours.labels, [])
    labels = ours.labels.merging(theirs.labels)
    neuron = ours.neuron.merge(theirs.neuron)
    if not labels.by_text.keys() >= set(neuron.labels):
        raise ValueError("cannot merge models with equal labels of different types, as 1 and True")
    return ours.edited(neuron, labels)
