"""What is measured of a learner's answers."""

import numpy as np

from cases import UNEQUAL, small_classes
from rows import Flags, Floats, Integers, Rows, unit

type Figures = dict[str, float]


def correctness(labels: Integers, truth: Rows, case: str, draw: int) -> Figures:
    right = labels == truth.y
    figures = {"accuracy": float(right.mean())}
    if case == UNEQUAL:
        figures["recall"] = float(right[small_classes(truth.classes, draw)[truth.y]].mean())
    return figures


def calibration_error(probability: Floats, right: Flags) -> float:
    """The mean gap between probability and accuracy, over ten bins of equal width."""
    bins = np.minimum((probability * 10).astype(np.int64), 9)
    return float(np.abs(np.bincount(bins, weights=probability - right)).sum() / len(right))


def area_under_curve(scores: Floats, known: Flags) -> float:
    """The chance that a known input scores higher than an unknown one."""
    unknown = np.sort(scores[~known])
    below = [
        unknown.searchsorted(scores[known], "left"),
        unknown.searchsorted(scores[known], "right"),
    ]
    return float(np.mean(below) / len(unknown))


def unknown_figures(familiarity: Floats, examples: Floats, asked: Floats, known: Flags) -> Figures:
    cosines = (unit(asked) @ unit(examples).T).max(axis=1)
    return {
        "area": area_under_curve(familiarity, known),
        "area of cosine": area_under_curve(cosines, known),
    }


def mean_of(draws: list[Figures]) -> Figures:
    return {name: round(float(np.mean([one[name] for one in draws])), 5) for name in draws[0]}
