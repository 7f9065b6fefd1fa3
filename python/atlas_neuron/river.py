"""The classifier for River. This module needs River, which the rest of the package does not."""

from typing import Any

from river import base

from atlas_neuron import _core
from atlas_neuron._items import one_row_for
from atlas_neuron._labels import Labels
from atlas_neuron._learner import Learner, Lesson, notes_on
from atlas_neuron._model import Model, warn_of
from atlas_neuron._options import Options
from atlas_neuron._rows import Rows
from atlas_neuron._targets import weight_array
from atlas_neuron._threads import lock_of

__all__ = ["AtlasClassifier"]


def _usual_row(learner: Learner, x: dict[Any, Any]) -> _core.Table | None:
    """A short cut for a row with just the columns of a table. It changes no result."""
    if not learner.neuron.takes_cells or "empty" in learner.layout.kinds:
        return None
    return _core.Table.of_dict(learner.layout.names, x)


class AtlasClassifier(Model, base.Classifier):
    """A classifier that learns one dict at a time, takes new classes at any time and never forgets.

    Features may be numbers, texts, flags or None, and need no scaling or encoding. A feature that
    is absent is 0 among sparse counts, such as `BagOfWords` gives, and else a gap. A new one may
    arrive at any time. For a stream that drifts, set `follow=True`. The parameters are those of
    `atlas_neuron.AtlasClassifier`. In place of a dict, a row may be a sentence or a picture.

    Examples
    --------
    >>> model = AtlasClassifier()
    >>> model.learn_one({"mass": 3750, "island": "Dream"}, "Adelie")
    >>> model.learn_one({"mass": 5400, "island": "Biscoe"}, "Gentoo")
    >>> model.predict_one({"mass": 5250, "island": "Biscoe"})
    'Gentoo'
    """

    @property
    def _multiclass(self) -> bool:
        return True

    @property
    def _raw_memory_usage(self) -> int:
        """River counts Python's objects, and cannot see the neuron's floats."""
        return super()._raw_memory_usage + 4 * self.floats

    def _answering(self) -> Learner | None:
        learner = self._learner
        return learner if learner is not None and learner.neuron.labels else None

    def _row(self, x: Any) -> Rows:
        if (learner := self._learner) is None:
            return one_row_for(None, Options.of(vars(self)), x)
        return one_row_for(learner.neuron, learner.options, x)

    def learn_one(self, x: dict[Any, Any], y: Any, w: float = 1.0) -> None:
        """Learn a row, which counts as `w` examples."""
        weights = None if w == 1 else weight_array(w, 1)
        with lock_of(self):
            old = self._learner
            if old and y in old.labels.by_label and (row := _usual_row(old, x)):
                neuron, step = old.neuron.learn(row, [old.labels.by_label[y]], weights, None)
                learner, notes = Learner(neuron, *old[1:]), notes_on(step)
            else:
                rows, notes = self._row(x), []
                if w == 0 or (old is None and rows.width == 0):
                    return
                labels = (old.labels if old else Labels()).adding([y])
                known = list(old.labels.by_text) if old else []
                if _core.missing_labels([labels.text(y)], known):
                    warn_of([_core.unlabelled_note(1)])
                    return
                learner = self._taught(old, Lesson(rows, [labels.text(y)], weights), labels, notes)
            warn_of(notes)
            self._learner = learner

    def unlearn_one(self, x: dict[Any, Any], y: Any, w: float = 1.0) -> None:
        """Take a lesson back. It raises unless the model still keeps the row as it came."""
        with lock_of(self):
            learner = self._fitted()
            lesson = Lesson(self._row(x), [learner.labels.known_text(y)], weight_array(w, 1))
            self._learner = learner.untaught(lesson)

    def predict_one(self, x: dict[Any, Any], **kwargs: Any) -> Any:
        """The best label, or None if nothing has been learned."""
        if (learner := self._answering()) is None:
            return None
        row = _usual_row(learner, x)
        best = learner.neuron.classify(row) if row else learner.classify(self._row(x))
        return learner.labels.by_text[learner.neuron.labels[best.item()]]

    def predict_proba_one(self, x: dict[Any, Any], **kwargs: Any) -> dict[Any, float]:
        """The probability of each label that has been learned."""
        if (learner := self._answering()) is None:
            return {}
        labels = map(learner.labels.by_text.__getitem__, learner.neuron.labels)
        row = _usual_row(learner, x)
        shares = learner.neuron.predict(row)[0] if row else learner.probabilities(self._row(x))
        return dict(zip(labels, shares.tolist()[0], strict=True))

    def familiar_one(self, x: dict[Any, Any]) -> bool:
        """Whether the row is like what was learned. False means "none of these"."""
        learner = self._answering()
        return learner is not None and bool(learner.familiar(self._row(x))[0])

    def sure_one(self, x: dict[Any, Any]) -> bool:
        """Whether the answer may be used without asking anyone. If not, teach the true label."""
        self._check_has_precision()
        learner = self._answering()
        return learner is not None and bool(learner.sure(self._row(x))[0])
