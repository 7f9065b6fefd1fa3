"""What the classifiers for scikit-learn and for River share."""

import os
import warnings
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from sklearn.exceptions import NotFittedError

from atlas_neuron import _core
from atlas_neuron._asking import picked, unlearned
from atlas_neuron._explanation import Explanation
from atlas_neuron._items import empty_texts, one_row_for, rows_for, with_names
from atlas_neuron._labels import Labels
from atlas_neuron._layout import Layout
from atlas_neuron._learner import Learner, Lesson
from atlas_neuron._options import Options, checked, whole_number
from atlas_neuron._rows import Rows, one_row_of
from atlas_neuron._starting import adopted, continued, started
from atlas_neuron._targets import label_array, texts_for
from atlas_neuron._threads import lock_of


def warn_of(notes: list[str]) -> None:
    """For a public method, before it changes the model: a warning may be set to raise."""
    for note in dict.fromkeys(notes):
        warnings.warn(note, stacklevel=3)


def _parameters_of(neuron: _core.Neuron) -> dict[str, Any]:
    """Its options, but for those that are the defaults of its kind of input."""
    options = neuron.options
    chosen = {"input": options["input"], "follow": options["follow"]}
    if options["preset"] == "paper":
        chosen["preset"] = "paper"
    usual = _core.Neuron.create(chosen, neuron.input_size, None, "").options
    options["preset"] = usual["preset"]
    options["precision"] = round(options["precision"], 6)  # It was a float32.
    return chosen | {name: value for name, value in options.items() if value != usual[name]}


class Model:
    # Each change replaces it in one step, so that no thread and no failure sees half a change.
    _learner: Learner | None = None
    # A pickle of release 0.1.0 lacks these.
    class_weight: str | Mapping[Any, float] | None = None
    text_columns: Sequence[str | int] | None = None
    precision: float | None = None

    def __init__(
        self,
        *,
        input: str = "auto",
        follow: bool = False,
        budget: int | None = None,
        familiar_share: float | None = None,
        class_weight: str | Mapping[Any, float] | None = None,
        precision: float | None = None,
        ignore_columns: Sequence[str | int] | None = None,
        category_columns: Sequence[str | int] | None = None,
        text_columns: Sequence[str | int] | None = None,
        preset: str | None = None,
        landmarks: int | None = None,
        directions: int | None = None,
        prototypes: int | None = None,
        shared: bool | None = None,
        deskew: bool | None = None,
        vote: str | None = None,
        seed: int | None = None,
        embedder: str | None = None,
    ) -> None:
        self.input = input
        self.follow = follow
        self.budget = budget
        self.familiar_share = familiar_share
        self.class_weight = class_weight
        self.precision = precision
        self.ignore_columns = ignore_columns
        self.category_columns = category_columns
        self.text_columns = text_columns
        self.preset = preset
        self.landmarks = landmarks
        self.directions = directions
        self.prototypes = prototypes
        self.shared = shared
        self.deskew = deskew
        self.vote = vote
        self.seed = seed
        self.embedder = embedder

    def _started(self) -> Learner:
        """It has its columns, though it may have no class."""
        if (learner := self._learner) is None:
            raise NotFittedError("this AtlasClassifier is not fitted yet: teach it first")
        return learner

    def _fitted(self) -> Learner:
        learner = self._started()
        if not learner.neuron.labels:
            raise NotFittedError("this AtlasClassifier is not fitted: it knows no class")
        return learner

    def _rows(self, learner: Learner | None, x: Any) -> Rows:
        """Texts, pictures and sounds go through the embedder here."""
        if learner is None:
            return rows_for(None, Options.of(vars(self)), x)
        return rows_for(learner.neuron, learner.options, x)

    def _one_row(self, learner: Learner, x: Any) -> Rows:
        if _core.takes_items(learner.neuron.input):
            return one_row_for(learner.neuron, learner.options, x)
        return one_row_of(x)

    def _taught(
        self, learner: Learner | None, lesson: Lesson, labels: Labels, notes: list[str]
    ) -> Learner:
        if learner is None:
            return started(lesson, Options.of(vars(self)), labels, notes)
        return continued(learner, lesson, labels, notes)

    def _change_fitted(self, params: Mapping[str, Any]) -> None:
        """Takes those of the parameters that may change after a fit."""
        with lock_of(self):
            if (learner := self._learner) is None:
                return
            neuron, core = learner.neuron, dict(learner.options.core)
            if (share := params.get("familiar_share")) is not None:
                core["familiar_share"] = checked("familiar_share", share)
                neuron = neuron.with_familiar_share(core["familiar_share"])
            if "class_weight" in params:
                weights = params["class_weight"]
                core["class_weight"] = "" if weights is None else checked("class_weight", weights)
                neuron = neuron.with_class_weight(core["class_weight"])
            if "precision" in params:
                core["precision"] = checked("precision", params["precision"] or 0.0)
                neuron = neuron.with_precision(core["precision"])
            options = replace(learner.options, core=core)
            self._learner = learner._replace(neuron=neuron, options=options)

    @property
    def input_(self) -> str:
        """The kind of input, which tells what "auto" has chosen."""
        return self._started().neuron.input

    @property
    def pages(self) -> int:
        """How many worlds it has told apart."""
        return self._learner.neuron.pages if self._learner else 0

    @property
    def floats(self) -> int:
        """How many numbers it stores. This is what `budget` limits."""
        return self._learner.neuron.floats if self._learner else 0

    @property
    def sure_limit(self) -> float | None:
        """The least probability at which an answer may be sure. None while none can be."""
        return self._learner.neuron.sure_limit if self._learner else None

    def _check_has_precision(self) -> None:
        if not self.precision:
            raise ValueError("no answer can be sure without a precision, such as precision=0.95")

    def pick(self, X: Any, count: int) -> NDArray[np.int64]:
        """The positions of the `count` rows that are most worth labelling next.

        The model need not be fitted. Empty rows and further copies of a row are never among them,
        so there may be fewer.
        """
        learner = self._learner
        rows = self._rows(learner, X)
        return picked(learner or unlearned(rows, Options.of(vars(self)), []), rows, count)

    def describe(self) -> list[dict[Any, int]]:
        """For each page, how many examples it has had of each label."""
        learner = self._started()
        labels = learner.labels.by_text
        pages = learner.neuron.describe()
        return [{labels[text]: count for text, count in page.items()} for page in pages]

    def explain(self, x: Any, label: Any = None) -> Explanation:
        """What speaks for and against a label for one row. The default is the best label."""
        learner = self._fitted()
        return learner.explain(self._one_row(learner, x), label)

    def importances(self) -> dict[str | int, float]:
        """How much each column of a table matters over all, by its name or its number.

        They sum to 1. A column that is left out has 0.
        """
        learner = self._fitted()
        scores, names = learner.neuron.importances(), learner.layout.feature_names
        return {names[place] if names else place: score for place, score in enumerate(scores)}

    def nearest(self, x: Any, examples: Any, count: int = 5) -> NDArray[np.int64]:
        """The positions of the `count` examples that one row most resembles, the nearest first.

        Given the rows that were taught, it shows which lessons are behind an answer.
        """
        learner = self._fitted()
        row, rows = self._one_row(learner, x), self._rows(learner, examples)
        return learner.nearest(row, rows, whole_number("count", count))

    def add_classes(self, labels: Iterable[str]) -> Self:
        """Start classes of texts from their names alone, such as "lost_parcel"."""
        if isinstance(labels, str):
            raise TypeError("labels must be a list: put a single one in brackets")
        given = label_array(list(labels))
        with lock_of(self):
            old = self._learner
            texts, known = texts_for(given, old.labels if old else Labels())
            rows = empty_texts(old.neuron if old else None, Options.of(vars(self)), texts)
            self._learner = self._taught(old, Lesson(rows, texts), known, [])
        return self

    def flush(self) -> Self:
        """Learn the rows that still wait. Only photographs need it, if they are under 1,000."""
        with lock_of(self):
            notes: list[str] = []
            learner = self._started().flushed(notes)
            warn_of(notes)
            self._learner = learner
        return self

    def forget(self, label: Any) -> Self:
        """Remove a class and all that was learned of it."""
        with lock_of(self):
            learner = self._started()
            text = learner.labels.known_text(label)
            neuron = learner.neuron
            if text in neuron.labels:
                neuron = neuron.forget_label(text)
            self._learner = learner.edited(neuron, learner.labels.without([text]))
        return self

    def forget_page(self, page: int) -> Self:
        """Remove a page. Later pages move down by one, and labels that were on no other go too."""
        with lock_of(self):
            learner = self._started()
            self._learner = learner.edited(learner.neuron.forget_page(whole_number("page", page)))
        return self

    def rename_label(self, old: Any, new: Any) -> Self:
        """Give a class a label that no other class has."""
        with lock_of(self):
            learner = self._started()
            text = learner.labels.known_text(old)
            dtype = np.asarray(new).dtype if np.isscalar(new) else np.dtype(object)
            labels = learner.labels.without([text]).adding([new], dtype)
            neuron = learner.neuron.rename_label(text, labels.text(new))
            neuron = with_names(neuron, [labels.text(new)])
            self._learner = learner.edited(neuron, labels)
        return self

    def join_labels(self, label: Any, into: Any) -> Self:
        """Make the examples of `label` those of `into`."""
        with lock_of(self):
            learner = self._started()
            texts = map(learner.labels.known_text, (label, into))
            self._learner = learner.edited(learner.neuron.join_labels(*texts))
        return self

    def merge(self, other: "Model") -> Self:
        """Add all that another model has learned. That one stays as it is.

        An unfitted model can merge too. Its parameters that are None become the other's, except
        `embedder`, and the rest must agree as between fitted models.
        """
        if not isinstance(other, Model):
            raise TypeError(f"can only merge an AtlasClassifier, not {type(other)}")
        if other is self:
            raise ValueError("cannot merge a model with itself")
        theirs = other._started()
        with lock_of(self):
            ours = self._learner
            self._learner = ours.merged(theirs) if ours else adopted(theirs, Options.of(vars(self)))
        return self

    def blank(self) -> Self:
        """A model with the same options, columns and patch layer, and no class.

        Whatever it goes on to learn can be merged with this one, unless `fit` starts it anew.
        """
        learner = self._started()
        model = object.__new__(type(self))
        vars(model).update(vars(self))
        model._learner = learner.edited(learner.neuron.blank(), Labels())
        return model

    def save(self, path: str | os.PathLike[str], *, bits: int = 32) -> None:
        """Write an .atlas file, in one step. With 16 or 8 `bits` it is smaller, for downloads.

        It replaces nothing but a neuron, and otherwise raises OSError.
        """
        if bits not in (32, 16, 8):
            raise ValueError(f"bits must be 32, 16 or 8, not {bits!r}")
        file = Path(path)
        file.parent.stat()  # For Python's own FileNotFoundError.
        self._started().neuron.save(file, bits)

    @classmethod
    def load(
        cls,
        path: str | os.PathLike[str],
        *,
        label_type: Callable[[str], Any] | None = None,
        embedder: str | None = None,
    ) -> Self:
        """Open an .atlas file from Python, the command or JavaScript.

        Labels that Python saved as numbers or flags come back as those, and others as text.
        `label_type`, such as `int`, converts the texts instead. With `embedder`, a file that was
        not made with that same one is refused.
        """
        file = Path(path)
        file.open("rb").close()  # For Python's own kinds of OSError.
        neuron = _core.Neuron.load(file)
        if embedder is not None:
            neuron.check_embedder(checked("embedder", embedder))
        if label_type is not None:
            labels = Labels.converted(neuron.labels, label_type)
        else:
            labels = Labels.from_file(neuron.labels, neuron.label_type)
        model = cls(**_parameters_of(neuron))
        model._learner = Learner(neuron, Options.of(vars(model)), labels, Layout.of(neuron))
        return model
