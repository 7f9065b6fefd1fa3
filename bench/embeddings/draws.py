"""What a learner is taught and asked, and its accuracy there."""

from collections import defaultdict
from dataclasses import dataclass
from functools import partial
from statistics import fmean
from typing import TypedDict

import numpy as np

from figures import Figures
from peers import PEERS, unit
from sets import Floats, Integers, Rows, peer_on

NEURON = "Neuron"
DRAWS = range(5)


@dataclass(frozen=True)
class Draw:
    train: Rows
    validation: Rows
    test: Rows
    # How much each class counts in the accuracy. By default each question counts alike.
    shares: Floats | None = None

    def accuracy(self, answers: Integers, asked: Rows) -> float:
        weights = None if self.shares is None else (self.shares / np.bincount(asked.y))[asked.y]
        return float(np.average(answers == asked.y, weights=weights))


class Tuned(TypedDict):
    setting: str
    accuracy: float


def tuned(peer: str, draws: list[Draw]) -> Tuned:
    """Its accuracy on the test rows, with the setting that does best on the validation rows."""
    validated, tested = defaultdict(list), defaultdict(list)
    for seed, draw in enumerate(draws):
        train, queries = Rows(unit(draw.train.x), draw.train.y), (draw.validation + draw.test).x
        for setting, scores in PEERS[peer](train, unit(queries), seed):
            first, second = np.split(scores.argmax(axis=1), [len(draw.validation)])
            validated[setting].append(draw.accuracy(first, draw.validation))
            tested[setting].append(draw.accuracy(second, draw.test))
    best = max(validated, key=lambda setting: fmean(validated[setting]))
    return {"setting": best, "accuracy": round(fmean(tested[best]), 5)}


def accuracies_of(peers: list[str], name: str, case: str, draws: list[Draw]) -> Figures:
    return {
        peer: peer_on(name, f"{name}/{case}/{peer}", partial(tuned, peer, draws))["accuracy"]
        for peer in peers
    }
