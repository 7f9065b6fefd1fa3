"""The classifier for scikit-learn."""

import warnings
from collections.abc import Iterable
from typing import Any, Literal, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils import Tags

from atlas_neuron import _core
from atlas_neuron._asking import reviewed, unlearned
from atlas_neuron._items import rows_for
from atlas_neuron._labels import Labels
from atlas_neuron._learner import Learner, Lesson
from atlas_neuron._listener import Listener, SoundEvent
from atlas_neuron._model import Model, warn_of
from atlas_neuron._options import Options, whole_number
from atlas_neuron._review import Review
from atlas_neuron._rows import EmbeddedRows, Rows
from atlas_neuron._targets import label_array, texts_for, values_of, weight_array
from atlas_neuron._threads import lock_of


def _rows_for(learner: Learner, x: Any) -> Rows:
    """Warns, as scikit-learn does, if names would have shown whether the columns are in order."""
    rows = rows_for(learner.neuron, learner.options, x)
    if rows.names is None and learner.layout.feature_names:
        warnings.warn(
            "X does not have valid feature names, "
            "but AtlasClassifier was fitted with feature names",
            stacklevel=3,
        )
    if rows.names is not None and not any(learner.layout.names):
        warnings.warn(
            "X has feature names, but AtlasClassifier was fitted without feature names",
            stacklevel=3,
        )
    return rows


def _lesson_of(
    rows: Rows, y: Any, sample_weight: Any, known: Labels, page: int | None = None
) -> tuple[Lesson, Labels]:
    targets = label_array(y)
    if len(targets) != rows.count:
        raise ValueError(
            f"X and y have inconsistent numbers of samples: {rows.count, len(targets)}"
        )
    texts, labels = texts_for(targets, known)
    return Lesson(rows, texts, weight_array(sample_weight, rows.count), page), labels


def _labelled(
    lesson: Lesson, labels: Labels, real: Iterable[str], notes: list[str]
) -> tuple[Lesson, Labels]:
    """Without the rows whose label is a word for none, such as "?", unless that is a `real` one."""
    missing = _core.missing_labels(list(set(lesson.texts)), list(real))
    if not missing:
        return lesson, labels
    rest = lesson.without(missing)
    notes.append(_core.unlabelled_note(lesson.rows.count - rest.rows.count))
    return rest, labels.without(missing)


def _check_has_learned(learner: Learner) -> None:
    if not learner.neuron.labels:
        cause = "every sample weight is zero, or under 1e-6"
        if _core.takes_items(learner.neuron.input):
            cause = "every row is empty, cannot be read or has the weight zero"
        raise ValueError(f"{cause}: there is nothing to learn")


class AtlasClassifier(Model, ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """A classifier that learns in one pass, takes new classes at any time, and never forgets.

    X is a list of sentences, of pictures (paths, PIL images or arrays) or of sounds (paths, or
    pairs of samples and their rate), an array of any number type, a list of rows, or a pandas,
    Polars or pyarrow table. A table may have categories, dates and gaps, and needs no scaling.
    Columns with names are matched by name, and sparse matrices are refused.
    Bad input raises ValueError or TypeError, and a call that raises changes nothing.

    Parameters
    ----------
    input : str, default="auto"
        What the rows are: "text", "images", "audio", "table", "embeddings", "features", or flat
        pictures from 0 to 1 as "pixels", "drawings" or "photographs". "auto" tells it from the
        first lesson, as the `atlas` command does. `input_` is its choice. A parameter that does not
        apply to that kind is refused, unless it has its default value.
    follow : bool, default=False
        Answer by what the labels mean now, for a stream whose meaning drifts.
    budget : int, optional
        The most floats that it may ever store.
    familiar_share : float, optional
        The share of known inputs that `familiar` is to accept; about 0.95 by default.
    class_weight : "balanced" or dict, optional
        For embeddings and tables: what each class's odds are multiplied by. "balanced" gives
        every class the same say, however few examples it has. `set_params` changes this,
        `familiar_share` and `precision` in a fitted model too. The other parameters take effect at
        the next `fit`.
    precision : float, optional
        The share of `sure` answers that must be right, such as 0.95.
    ignore_columns : list of str or int, optional
        Columns to leave out: by name, or by position in an array.
    category_columns : list of str or int, optional
        Columns whose numbers are categories, such as postcodes. A frame's categorical columns need
        not be listed.
    text_columns : list of str or int, optional
        The columns of a frame that hold the sentences, if not just the likeliest. They are joined.
    preset : {"plus", "paper"}, optional
        "paper" is the article's neuron. The default is "plus".
    landmarks, directions : int, optional
        Sizes, for each class on each page. For a table, `landmarks` is the rows kept of a class.
    prototypes : int, optional
        The size of the patch layer for photographs.
    shared : bool, optional
        Use a covariance that all classes share.
    deskew : bool, optional
        Straighten the slant of square pictures.
    vote : {"calibrated", "hand-set"}, optional
        How the terms of evidence are weighed.
    seed : int, optional
        Of the patch layer, and of the random code of "paper".
    embedder : str, optional
        For text "english" or "multilingual", for images "resnet18" or "dinov2", or a folder with
        your own. For any other input it is a tag, for `load` and `merge` to check.

    Attributes
    ----------
    classes_ : ndarray
        The labels, sorted. A new class may move the others, and their columns in `predict_proba`.
    n_features_in_ : int
    feature_names_in_ : ndarray of str
        Only if the columns have names.
    input_ : str

    Examples
    --------
    >>> model = AtlasClassifier().fit([[3750, "Dream"], [3800, "Dream"]], ["Adelie", "Adelie"])
    >>> model = model.partial_fit([[5400, "Biscoe"], [5100, "Biscoe"]], ["Gentoo", "Gentoo"])
    >>> model.predict([[5250, "Biscoe"], [None, "Dream"]]).tolist()
    ['Gentoo', 'Adelie']
    """

    def fit(self, X: Any, y: ArrayLike, sample_weight: ArrayLike | None = None) -> Self:
        """Start anew, and learn the rows in their order.

        A row counts as `sample_weight` examples, from 0 to a million.
        """
        lesson, labels = _lesson_of(self._rows(None, X), y, sample_weight, Labels())
        with lock_of(self):
            notes: list[str] = []
            lesson, labels = _labelled(lesson, labels, [], notes)
            learner = self._taught(None, lesson, labels, notes).flushed(notes)
            _check_has_learned(learner)
            warn_of(notes)
            self._learner = learner
        return self

    def partial_fit(
        self,
        X: Any,
        y: ArrayLike,
        classes: ArrayLike | None = None,
        sample_weight: ArrayLike | None = None,
        *,
        page: int | Literal["new"] | None = None,
    ) -> Self:
        """Learn more rows, of old classes or new ones.

        `classes` is never needed: it only adds labels to `classes_`, with a probability of 0 until
        they have an example. `page` overrules the model's own choice of a page for these rows.
        """
        if page is not None:
            page = _core.NEW_PAGE if page == "new" else whole_number("page", page)
        with lock_of(self):
            old = self._learner
            known = old.labels if old else Labels()
            rows = _rows_for(old, X) if old else self._rows(None, X)
            lesson, labels = _lesson_of(rows, y, sample_weight, known, page)
            real = list(known.by_text)
            if classes is not None:
                declared = label_array(classes)
                labels = labels.adding(values_of(declared), declared.dtype)
                real += map(labels.text, values_of(declared))
            notes: list[str] = []
            lesson, labels = _labelled(lesson, labels, real, notes)
            learner = self._taught(old, lesson, labels, notes)
            _check_has_learned(learner)
            warn_of(notes)
            self._learner = learner
        return self

    def unlearn(self, X: Any, y: ArrayLike, sample_weight: ArrayLike | None = None) -> Self:
        """Take these lessons back, with the weights that they were given.

        It raises unless the model still keeps every one of them as it came.
        """
        with lock_of(self):
            learner = self._fitted()
            lesson, _ = _lesson_of(_rows_for(learner, X), y, sample_weight, learner.labels)
            self._learner = learner.untaught(lesson)
        return self

    def predict(self, X: Any) -> NDArray[Any]:
        """The best label of each row.

        For a text that is empty or a picture that cannot be read, it is "", or None if the labels
        are not texts.
        """
        learner = self._fitted()
        rows = _rows_for(learner, X)
        labels = learner.labels.classes[learner.places()][learner.classify(rows)]
        if isinstance(rows, EmbeddedRows) and (blank := ~rows.floats().any(axis=1)).any():
            texts = isinstance(labels[0], str)
            labels = labels if texts else labels.astype(object)
            labels[blank] = "" if texts else None
        return labels

    def predict_proba(self, X: Any) -> NDArray[np.float64]:
        """For each row, the probability of each class in `classes_`."""
        learner = self._fitted()
        rows = _rows_for(learner, X)
        probabilities = np.zeros((rows.count, len(learner.labels.order)))
        probabilities[:, learner.places()] = learner.probabilities(rows)
        return probabilities

    def predict_log_proba(self, X: Any) -> NDArray[np.float64]:
        """The logarithm of `predict_proba`."""
        with np.errstate(divide="ignore"):
            return np.log(self.predict_proba(X))

    def score(self, X: Any, y: ArrayLike, sample_weight: ArrayLike | None = None) -> float:
        """The share of the rows that get their label."""
        labels = self._fitted().labels
        if not all(text.isascii() for text in labels.by_text):
            y = [labels.as_taught(label) for label in values_of(label_array(y))]
        return float(super().score(X, y, sample_weight))

    def familiar(self, X: Any) -> NDArray[np.bool_]:
        """For each row, whether it is like what was learned. False means "none of these"."""
        learner = self._fitted()
        return learner.familiar(_rows_for(learner, X))

    def familiarity(self, X: Any) -> NDArray[np.float64]:
        """From 0 to 1 for each row. It is `familiar` from 1 - `familiar_share` on."""
        learner = self._fitted()
        return learner.familiarity(_rows_for(learner, X))

    def sure(self, X: Any) -> NDArray[np.bool_]:
        """For each row, whether its answer may be used without asking anyone.

        Teach the true labels of the other rows with `partial_fit`: that is how it learns where its
        limit lies. A few are good answers that it wants checked. An unfitted model is never sure.
        """
        self._check_has_precision()
        learner = self._learner
        rows = _rows_for(learner, X) if learner else self._rows(None, X)
        if learner is None or not learner.neuron.labels:
            return np.zeros(rows.count, bool)
        return learner.sure(rows)

    def listen(self) -> Listener:
        """For audio: a listener that takes a live stream piece by piece."""
        return Listener(self._fitted)

    def events(self, sound: Any) -> list[SoundEvent]:
        """For audio: what it knows in a recording of any length, a file or `(samples, rate)`."""
        listener = self.listen()
        return listener.hear(sound) + listener.end()

    def review(
        self,
        X: Any,
        y: ArrayLike,
        *,
        groups: Iterable[Any] | None = None,
        confirmed: Iterable[int] | None = None,
        untested: Iterable[int] | None = None,
    ) -> Review:
        """Test the rows on each other, by new models with these parameters. This one is left alone.

        Copies, near-copies and rows with the same value in `groups` never test each other. The rows
        at the positions `confirmed` are never suspects, and those at `untested` are only learned.
        """
        lesson, labels = _lesson_of(self._rows(None, X), y, None, Labels())
        notes: list[str] = []
        learner = unlearned(lesson.rows, Options.of(vars(self)), notes)
        warn_of(notes)
        return reviewed(learner, lesson, labels, groups, confirmed, untested)

    def set_params(self, **params: Any) -> Self:
        """Only `familiar_share`, `class_weight` and `precision` change a fitted model."""
        if params.keys() <= self.get_params().keys():
            self._change_fitted(params)
        super().set_params(**params)
        return self

    @property
    def classes_(self) -> NDArray[Any]:
        """The labels, sorted."""
        return self._started().labels.classes.copy()

    @property
    def n_features_in_(self) -> int:
        """How many columns a row has."""
        if _core.takes_items(self.input_):
            raise AttributeError("texts, pictures and sounds have no features")
        return len(self._started().layout.names)

    @property
    def feature_names_in_(self) -> NDArray[np.object_]:
        """The columns' names, if they have any."""
        if (names := self._started().layout.feature_names) is None:
            raise AttributeError("this AtlasClassifier was fitted without feature names")
        return np.array(names, dtype=object)

    @property
    def feature_importances_(self) -> NDArray[np.float64]:
        """For a table: the values of `importances`, with the parts of a date added up."""
        if not self._fitted().neuron.takes_cells:
            raise AttributeError("only the columns of a table have importances")
        return np.array(list(self.importances().values()))

    def __sklearn_is_fitted__(self) -> bool:
        return self._learner is not None and bool(self._learner.neuron.labels)

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = self.input in ("auto", "table")
        return tags
