"""Runs each peer at each of its settings, and keeps the setting that validates best."""

import sys
from collections import defaultdict
from functools import partial
from typing import TypedDict

import numpy as np

import cache
from cases import DRAWS, SIZES, UNEQUAL, sample
from metrics import Figures, correctness, mean_of
from peers.common import Peer
from peers.distances import class_means, nearest_neighbours
from peers.fecam import fecam
from peers.lda import streaming_lda
from peers.logistic import balanced_logistic, logistic
from peers.ranpac import ranpac
from rows import Rows, unit
from store import Store

MEANS = "Class means"
NEIGHBOURS = "Nearest neighbours"
LDA = "Streaming LDA"
LOGISTIC = "Logistic regression"
BALANCED = "Balanced logistic regression"
ONE_PASS: dict[str, Peer] = {
    MEANS: class_means,
    NEIGHBOURS: nearest_neighbours,
    LDA: streaming_lda,
    "FeCAM": fecam,
    "RanPAC": ranpac,
}
PEERS = ONE_PASS | {LOGISTIC: logistic, BALANCED: balanced_logistic}
RUNS = [
    *((case, peer) for case in SIZES for peer in ONE_PASS),
    ("all", LOGISTIC),
    (UNEQUAL, MEANS),
    (UNEQUAL, BALANCED),
]


class Tuned(TypedDict):
    setting: str
    scores: dict[str, Figures]


def tune(name: str, case: str, peer: str) -> Tuned:
    print(f"{name}, {case}: {peer}", file=sys.stderr)
    train, validation, test = (cache.load(name, part) for part in ("train", "validation", "test"))
    train = Rows(unit(train.x), train.y)
    queries = unit(np.concatenate([validation.x, test.x]))
    validated: defaultdict[str, list[Figures]] = defaultdict(list)
    tested: defaultdict[str, list[Figures]] = defaultdict(list)
    # Draws of all examples differ only in their order and seed, and only RanPAC has a seed.
    for draw in DRAWS[:1] if case == "all" and PEERS[peer] is not ranpac else DRAWS:
        for setting, scores in PEERS[peer](sample(train, case, draw), queries, draw):
            first, second = np.split(scores.argmax(axis=1), [len(validation.y)])
            validated[setting].append(correctness(first, validation, case, draw))
            tested[setting].append(correctness(second, test, case, draw))
    best = max(validated, key=lambda setting: mean_of(validated[setting])["accuracy"])
    return {
        "setting": best,
        "scores": {"validation": mean_of(validated[best]), "test": mean_of(tested[best])},
    }


def measure_peers(name: str, store: Store[Tuned]) -> None:
    for case, peer in RUNS:
        store.ensure(f"{case}/{peer}", partial(tune, name, case, peer))
