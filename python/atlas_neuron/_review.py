"""What a self-test finds."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Self


@dataclass(frozen=True)
class ClassReview:
    """How one class did in a self-test."""

    count: int
    """Its tested rows. 0 if they cannot test each other, as a single one cannot."""
    correct: int
    precision: float | None
    """None if it was never the answer."""
    recall: float | None


@dataclass(frozen=True)
class ConfusedPair:
    """Two classes that are taken for each other."""

    labels: tuple[Any, Any]
    confused: int
    """Rows of either that were taken for the other."""
    count: int
    """The tested rows of both."""


@dataclass(frozen=True)
class Suspect:
    """A row whose `answer` is three times as likely as its `label`."""

    row: int
    """Its position in X."""
    label: Any
    answer: Any
    """What it looks like."""
    probability: float
    """Of the answer."""
    label_probability: float
    copies: list[int]
    """Later rows that are the same, with the same label."""


@dataclass(frozen=True)
class Review:
    """What a self-test finds. It prints as a summary."""

    accuracy: float | None
    """None if no row could be tested."""
    interval: tuple[float, float]
    """Wilson's interval for the accuracy, at 95%."""
    count: int
    """The tested rows. If every row comes n times, each counts once."""
    correct: int
    untested: int
    """Empty rows, and those of a class that has only one row or group."""
    classes: dict[Any, ClassReview]
    confused: list[ConfusedPair]
    """The largest share first."""
    suspects: list[Suspect]
    """Rows that look mislabelled, the likeliest first."""
    caution: str
    """That real traffic may differ, in words for people."""

    @classmethod
    def of(cls, parts: dict[str, Any], labels: Mapping[str, Any]) -> Self:
        """From what the core gives, in which labels are texts."""
        named: dict[str, Any] = {
            "classes": {labels[text]: ClassReview(*rest) for text, *rest in parts["classes"]},
            "confused": [
                ConfusedPair((labels[one], labels[other]), *rest)
                for one, other, *rest in parts["confused"]
            ],
            "suspects": [
                Suspect(row, labels[label], labels[answer], *rest)
                for row, label, answer, *rest in parts["suspects"]
            ],
        }
        return cls(**(parts | named))

    def __str__(self) -> str:
        if self.accuracy is None:
            return "No row could be tested: that takes two classes, and two unlike rows of one."
        low, high = self.interval
        return (
            f"{self.accuracy:.1%} of {self.count} rows are right, likely {low:.1%} to {high:.1%}. "
            f"Confused pairs: {len(self.confused)}. Suspects: {len(self.suspects)}.\n{self.caution}"
        )
