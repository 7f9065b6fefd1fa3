"""All that a model has learned, as one value that never changes."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import compress, repeat
from typing import Any, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from atlas_neuron import _core
from atlas_neuron._explanation import Explanation
from atlas_neuron._items import with_names
from atlas_neuron._labels import Labels
from atlas_neuron._layout import Input, Layout, table_of
from atlas_neuron._options import Options
from atlas_neuron._rows import EmbeddedRows, Rows

T = TypeVar("T")

# Rows go to the core in parts, so that no large input is converted whole. A part is a whole number
# of the core's own largest steps, and so changes no result.
_CORE_STEP_ROWS = 4096
_CELLS_PER_PART = 2**20


@dataclass(frozen=True, slots=True)
class Lesson:
    rows: Rows
    texts: list[str]
    """Of the labels."""
    weights: NDArray[np.float32] | None = None
    page: int | None = None

    def copy(self) -> "Lesson":
        weights = None if self.weights is None else self.weights.copy()
        return Lesson(self.rows.copy(), self.texts, weights, self.page)

    def without(self, missing: list[str]) -> "Lesson":
        """Only the rows with other labels."""
        kept = np.flatnonzero([text not in missing for text in self.texts])
        weights = None if self.weights is None else self.weights[kept]
        return Lesson(self.rows.at(kept), [self.texts[i] for i in kept], weights, self.page)


def _in_parts(
    rows: Rows, width: int, work: Callable[[int, Rows], T], whole: bool = False
) -> list[T]:
    """`work` gets each part's first row and the part."""
    size = _CORE_STEP_ROWS * max(1, _CELLS_PER_PART // (_CORE_STEP_ROWS * max(width, 1)))
    size = max(size, rows.count) if whole else size
    results = []
    for first in range(0, rows.count, size):
        try:
            results.append(work(first, rows.part(first, size)))
        except ValueError as error:
            if not hasattr(error, "around_row"):
                raise
            before, row, after = error.around_row  # The core counts from the start of the part.
            raise ValueError(f"{before}{first + row}{after}") from None
    return results


def notes_on(step: _core.Step) -> list[str]:
    notes = step.notes
    if step.full:
        notes.append("the budget has no room for a new page, so an old one learned these rows")
    if step.lost_corrections:
        notes.append("the budget has no room for some rows that the model may now answer wrongly")
    if step.discarded:
        notes.append(f"the preset paper threw away {step.discarded} rows that looked unfamiliar")
    if step.contradicted:
        notes.append(
            f"the new rows of {', '.join(map(repr, step.contradicted))} contradict what the model "
            "knew: if labels change their meaning, use follow=True"
        )
    return notes


class Learner(NamedTuple):
    neuron: _core.Neuron
    options: Options
    labels: Labels
    layout: Layout
    held: tuple[Lesson, ...] = ()
    """Every lesson so far, while they are too few to tell the scales of features, or whether
    the length of a row matters."""

    def __reduce__(self) -> tuple[Any, ...]:
        """Without the held lessons: a pickle holds no more than the file."""
        return Learner, (self.neuron, self.options, self.labels, self.layout)

    def taught(self, lesson: Lesson, labels: Labels, notes: list[str]) -> "Learner":
        """`labels` has the lesson's too. It adds to `notes` whatever the user should be told."""
        neuron, layout, page = self.neuron, self.layout, lesson.page
        if not neuron.takes_cells:
            layout.check_has_all(lesson.rows)

        def learn(first: int, part: Rows) -> None:
            nonlocal neuron, layout, page
            is_first, size = not layout.names, neuron.input_size
            if is_first:
                rows: Input = table_of(part, self.options, first=True)
            else:
                rows = layout.input_for(neuron, part, self.options)
            span = slice(first, first + part.count)
            weights = None if lesson.weights is None else lesson.weights[span]
            neuron, step = neuron.learn(rows, lesson.texts[span], weights, page)
            notes.extend(notes_on(step))
            # A part that weighs nothing has opened no page.
            if page is not None and (weights is None or weights.any()):
                page = step.page
            if is_first or "empty" in layout.kinds or step.notes or neuron.input_size != size:
                layout = Layout.of(neuron)

        # A self-test for `precision` needs all classes, and a part of sorted rows has only some.
        whole = bool(self.options.core.get("precision")) and not neuron.labels
        _in_parts(lesson.rows, lesson.rows.width, learn, whole)
        if isinstance(lesson.rows, EmbeddedRows):
            counted = compress(
                lesson.texts, repeat(1) if lesson.weights is None else lesson.weights
            )
            neuron = with_names(neuron.with_embedder(lesson.rows.embedder), list(counted))
        return Learner(neuron, self.options, labels, layout)

    def untaught(self, lesson: Lesson) -> "Learner":
        rows = self.layout.input_for(self.neuron, lesson.rows, self.options)
        return self.edited(self.neuron.unlearn(rows, lesson.texts, lesson.weights))

    def flushed(self, notes: list[str]) -> "Learner":
        neuron, step = self.neuron.flush()
        notes.extend(notes_on(step))
        return self._replace(neuron=neuron)

    def edited(self, neuron: _core.Neuron, labels: Labels | None = None) -> "Learner":
        """It drops the labels that the neuron has lost. The held lessons go too, being outdated."""
        lost = set(self.neuron.labels) - set(neuron.labels)
        return Learner(
            neuron, self.options, (labels or self.labels).without(lost), Layout.of(neuron)
        )

    def merged(self, other: "Learner") -> "Learner":
        labels = self.labels.merging(other.labels)
        neuron = self.neuron.merge(other.neuron)
        if not labels.by_text.keys() >= set(neuron.labels):
            raise ValueError(
                "cannot merge models with equal labels of different types, as 1 and True"
            )
        return self.edited(neuron, labels)

    def _asked(self, rows: Rows, ask: Callable[[Input], T]) -> list[T]:
        def ask_part(_first: int, part: Rows) -> T:
            return ask(self.layout.input_for(self.neuron, part, self.options))

        # An answer takes room for each class.
        return _in_parts(rows, max(rows.width, len(self.labels.by_text)), ask_part)

    def places(self) -> list[int]:
        """Of the neuron's labels among the sorted classes."""
        return [self.labels.order[text] for text in self.neuron.labels]

    def classify(self, rows: Rows) -> NDArray[np.int64]:
        """Indices into the neuron's labels."""
        return _joined(self._asked(rows, self.neuron.classify))

    def probabilities(self, rows: Rows) -> NDArray[np.float64]:
        """In the order of the neuron's labels."""
        return _joined(self._asked(rows, lambda part: self.neuron.predict(part)[0]))

    def familiarity(self, rows: Rows) -> NDArray[np.float64]:
        return _joined(self._asked(rows, lambda part: self.neuron.predict(part)[1]))

    def familiar(self, rows: Rows) -> NDArray[np.bool_]:
        return _joined(self._asked(rows, lambda part: self.neuron.predict(part)[2])).astype(bool)

    def sure(self, rows: Rows) -> NDArray[np.bool_]:
        return _joined(self._asked(rows, self.neuron.sure)).astype(bool)

    def nearest(self, row: Rows, examples: Rows, count: int) -> NDArray[np.int64]:
        one, many = (self.layout.input_for(self.neuron, r, self.options) for r in (row, examples))
        return self.neuron.nearest(one, many, count)

    def explain(self, row: Rows, label: Any) -> Explanation:
        if label is None:
            text = self.neuron.labels[self.classify(row)[0]]
        else:
            text = self.labels.known_text(label)
        [parts] = self._asked(row, lambda part: self.neuron.explain(part, text))
        parts["rival"] = self.labels.by_text.get(parts["rival"])
        return Explanation(self.labels.by_text[text], **parts)


def _joined(parts: Sequence[NDArray[Any]]) -> NDArray[Any]:
    return parts[0] if len(parts) == 1 else np.concatenate(parts)
