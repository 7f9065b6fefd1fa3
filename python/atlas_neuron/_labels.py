"""Labels in their own type. The core knows only their texts."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property
from numbers import Integral, Real
from typing import Any, Self
from unicodedata import normalize

import numpy as np
from numpy.typing import NDArray

_OBJECT = np.dtype(object)
_NUMBER_TYPES = {bool, int, float, np.bool_, np.int32, np.int64, np.float32, np.float64}
_PARSERS: dict[str, Callable[[str], Any]] = {
    "bool": lambda text: text == "True",
    **{f"{sign}int{bits}": int for sign in ("", "u") for bits in (8, 16, 32, 64)},
    **{f"float{bits}": float for bits in (16, 32, 64)},
}


def text_of(label: Any) -> str:
    """A whole number is its decimal text, as in JavaScript and in a CSV file."""
    if isinstance(label, str):
        return str.__str__(label)
    if isinstance(label, bytes):
        return label.decode()
    if is_missing(label):
        raise ValueError(f"a label is missing: it is {label}")
    if isinstance(label, float | np.floating) and float(label).is_integer():
        return str(int(label))
    return str(int(label) if not isinstance(label, bool) and isinstance(label, Integral) else label)


def is_missing(value: Any) -> bool:
    """None, NaN, NaT or pandas.NA, of which the last three are not equal to themselves."""
    same = value == value
    return value is None or not (isinstance(same, bool | np.bool_) and same)


def _canonical(text: str) -> str:
    """The core takes texts for one label if this is the same, as for é in one or two characters."""
    return normalize("NFD", text)


def _common_type(old: np.dtype[Any] | None, new: np.dtype[Any]) -> np.dtype[Any]:
    """Never one that would turn numbers into texts, or flags into numbers."""
    if old is None:
        return new
    alike = old.kind == new.kind or {old.kind, new.kind} < set("iuf")
    return np.result_type(old, new) if alike else _OBJECT


def _parsed(text: str, parse: Callable[[str], Any]) -> Any:
    """The text itself if it stands for no value of the type, as when the command has added it."""
    try:
        return parse(text) if text_of(parse(text)) == text else text
    except ValueError:
        return text


@dataclass(frozen=True)
class Labels:
    """Those of a neuron, and any that were declared without an example."""

    by_text: dict[str, Any] = field(default_factory=dict)
    dtype: np.dtype[Any] | None = None
    """Of an array of them."""
    only_text: bool = False
    """They are from a file of texts, so the number 7 stands for the label "7"."""

    @classmethod
    def from_file(cls, texts: list[str], type_name: str) -> Self:
        if type_name not in _PARSERS:
            return cls({text: text for text in texts}, np.dtype(str), only_text=True)
        by_text = {text: _parsed(text, _PARSERS[type_name]) for text in texts}
        labels = list(by_text.values())
        if any(isinstance(label, str) for label in labels):
            return cls(by_text, _OBJECT)
        dtype = np.dtype(type_name)
        if dtype.kind in "iu":
            bounds = np.iinfo(dtype)
            if not all(bounds.min <= label <= bounds.max for label in labels):
                dtype = np.array(labels).dtype
        return cls(by_text, dtype)

    @classmethod
    def converted(cls, texts: list[str], convert: Callable[[str], Any]) -> Self:
        if convert is bool:
            return cls.from_file(texts, "bool")
        by_text = {text: convert(text) for text in texts}
        labels = list(by_text.values())
        if len(set(labels)) < len(labels):
            raise ValueError("label_type makes two of the file's labels equal")
        plain = all(np.isscalar(label) for label in labels)
        return cls(by_text, np.array(labels).dtype if plain else _OBJECT)

    def __reduce__(self) -> tuple[Any, ...]:
        return Labels, (self.by_text, self.dtype, self.only_text)  # Without the caches.

    @property
    def type_name(self) -> str:
        """For a file to remember. Empty for text, and for whatever else a text cannot give back."""
        dtype = _OBJECT if self.dtype is None else self.dtype
        first = next(iter(self.by_text.values()), None)
        if dtype == _OBJECT and isinstance(first, Real | np.bool_):
            dtype = np.asarray(first).dtype
        return dtype.name if dtype.name in _PARSERS else ""

    @cached_property
    def by_label(self) -> dict[Any, str]:
        return {label: text for text, label in self.by_text.items()}

    @cached_property
    def _by_canonical(self) -> dict[str, str]:
        return {_canonical(text): text for text in reversed(self.by_text)}

    def _spelled(self, text: str) -> str:
        """In the Unicode form in which it was first taught. An old file may hold two."""
        return text if text in self.by_text else self._by_canonical.get(_canonical(text), text)

    def as_taught(self, label: Any) -> Any:
        """The known label of which this is another Unicode form, or else itself."""
        if not isinstance(label, str) or (text := self._spelled(label)) == label:
            return label
        return self.by_text[text]

    @cached_property
    def order(self) -> dict[str, int]:
        """The place of each text in `classes`."""
        try:
            texts = sorted(self.by_text, key=self.by_text.__getitem__)
        except TypeError:
            texts = sorted(self.by_text)
        return {text: place for place, text in enumerate(texts)}

    @cached_property
    def classes(self) -> NDArray[Any]:
        labels = [self.by_text[text] for text in self.order]
        if self.dtype == _OBJECT:
            # scikit-learn's metrics refuse numbers in an array of objects.
            types = {type(label) for label in labels}
            if len(types) == 1 and types <= _NUMBER_TYPES:
                return np.array(labels)
            return np.fromiter(labels, _OBJECT)  # Which leaves tuples whole.
        is_text = self.dtype is not None and self.dtype.kind in "SU"
        return np.array(labels, None if is_text else self.dtype)

    def text(self, label: Any) -> str:
        """Of a label that is known, or could be added."""
        if (known := self.by_label.get(label)) is not None:
            return known
        text = text_of(label)
        if text in self.by_text and not self.only_text:
            raise ValueError(f"the labels {self.by_text[text]!r} and {label!r} have the same text")
        return self._spelled(text)

    def known_text(self, label: Any) -> str:
        text = self.by_label.get(label) or self._spelled(text_of(label))
        if text not in self.by_text:
            raise ValueError(f"the model knows no label {label!r}")
        return text

    def adding(self, labels: Iterable[Any], dtype: np.dtype[Any] = _OBJECT) -> "Labels":
        added: dict[str, Any] = {}
        spellings: dict[str, str] = {}
        for label in labels:
            text = self.text(label)
            if text in self.by_text or spellings.setdefault(_canonical(text), text) != text:
                continue
            if added.setdefault(text, label) != label:
                raise ValueError(f"the labels {added[text]!r} and {label!r} have the same text")
        return self._with(added, dtype)

    def _with(self, added: dict[str, Any], dtype: np.dtype[Any]) -> "Labels":
        if not added:
            return self
        if self.only_text:
            return Labels(self.by_text | {text: text for text in added}, self.dtype, True)
        return Labels(self.by_text | added, _common_type(self.dtype, dtype))

    def merging(self, other: "Labels") -> "Labels":
        """By text, as the core does. Where a file had only the text, the other's type is kept."""
        respelled = {}
        for text, label in other.by_text.items():
            ours = self._spelled(text)
            same = ours != text and other._spelled(ours) == text
            respelled[ours if same else text] = self.by_text[ours] if same else label
        other = replace(other, by_text=respelled)
        if self.only_text and not other.only_text:
            return other.merging(self)
        if other.only_text and not self.only_text:
            texts = [text for text in other.by_text if text not in self.by_text]
            other = Labels.from_file(texts, self.type_name)
        dtype = _OBJECT if other.dtype is None else other.dtype
        both = self.adding(other.by_text.values(), dtype)
        # The core keeps two forms apart if an old file had them so.
        forms = [text for text in other.by_text if both._spelled(text) != text]
        return both._with({text: other.by_text[text] for text in forms}, dtype)

    def without(self, texts: Iterable[str]) -> "Labels":
        gone = set(texts)
        kept = {text: label for text, label in self.by_text.items() if text not in gone}
        return Labels(kept, self.dtype, self.only_text) if kept else Labels()
