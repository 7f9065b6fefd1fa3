"""What several suites in Python measure, and how their tables show it."""

import time
from collections.abc import Callable, Mapping, Sequence
from statistics import fmean

import numpy as np
from numpy.typing import ArrayLike

from part import publish

type Figures = dict[str, float]

# It ends the title of data that had no part in choosing any constant.
UNTUNED = " †"


def mean_of(draws: Sequence[Mapping[str, float]]) -> Figures:
    """Of each figure, over the draws that have it."""
    names = dict.fromkeys(name for draw in draws for name in draw)
    return {name: round(fmean(one[name] for one in draws if name in one), 5) for name in names}


def calibration_error(probability: ArrayLike, right: ArrayLike) -> float:
    """The mean gap between probability and accuracy, over ten bins of equal width."""
    said = np.asarray(probability)
    bins = np.minimum((said * 10).astype(np.int64), 9)
    return float(np.abs(np.bincount(bins, weights=said - np.asarray(right))).sum() / len(said))


def timed[Value](work: Callable[[], Value]) -> tuple[Value, float]:
    """Its result, and the processor's seconds."""
    start = time.process_time()
    return work(), time.process_time() - start


def percent(share: float | None) -> str:
    return "" if share is None else f"{100 * share:.1f}"


def best_in_bold(shares: Mapping[str, float], learners: Sequence[str]) -> list[str]:
    best = percent(max(shares[each] for each in learners if each in shares))
    cells = (percent(shares.get(each)) for each in learners)
    return [f"**{cell}**" if cell == best else cell for cell in cells]


def untuned(by_title: Mapping[str, Figures]) -> list[Figures]:
    return [figures for title, figures in by_title.items() if title.endswith(UNTUNED)]


def publish_headline(title: str, means: Figures, neuron: str, peers: Sequence[str]) -> None:
    """The README's row: the neuron beside the peer with the best mean."""
    best = max(peers, key=means.__getitem__)
    row = [title, f"{percent(means[neuron])}%", f"{percent(means[best])}%", best]
    publish("headline", [["Accuracy on", "Neuron", "Best peer", "Which"], row])
