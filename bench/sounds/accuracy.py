"""Every contender gets the same lessons and tests."""

from collections.abc import Callable, Iterator
from functools import cache, partial
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sklearn.ensemble import RandomForestClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

import mfcc
from atlas_neuron import AtlasClassifier
from atlas_neuron._items import rows_for
from atlas_neuron._options import Options
from clips import Clips, sounds, spoken
from figures import percent
from part import ours, peer, publish

Splits = Iterator[tuple[NDArray[np.bool_], NDArray[np.bool_]]]
DRAWS = 5


def each_group_left_out(clips: Clips) -> Splits:
    for group in np.unique(clips.groups):
        yield clips.groups != group, clips.groups == group


def drawn(clips: Clips, among: NDArray[np.bool_], count: int) -> Iterator[NDArray[np.bool_]]:
    random = np.random.default_rng(0)
    for _ in range(DRAWS):
        chosen = np.zeros_like(among)
        for label in np.unique(clips.labels):
            places = np.flatnonzero(among & (clips.labels == label))
            chosen[random.choice(places, count, replace=False)] = True
        yield chosen


def own_voice(clips: Clips, takes: int) -> Splits:
    for _, own in each_group_left_out(clips):
        yield from ((taught, own & ~taught) for taught in drawn(clips, own, takes))


def five_a_class(clips: Clips) -> Splits:
    for others, tested in each_group_left_out(clips):
        yield from ((taught, tested) for taught in drawn(clips, others, 5))


JOBS: dict[str, tuple[Callable[[], Clips], Callable[[Clips], Splits]]] = {
    "Spoken digits, a new speaker": (spoken, each_group_left_out),
    "One's own voice, one take": (spoken, partial(own_voice, takes=1)),
    "One's own voice, three takes": (spoken, partial(own_voice, takes=3)),
    "Everyday sounds, by folds": (sounds, each_group_left_out),
    "Everyday sounds, five clips": (sounds, five_a_class),
}
PEERS: dict[str, Callable[[], Any]] = {
    "A forest on MFCCs": lambda: RandomForestClassifier(300, random_state=0),
    "An SVM on MFCCs": lambda: make_pipeline(StandardScaler(), SVC(C=10)),
}


@cache
def rows_of(read: Callable[[], Clips], embedded: bool) -> NDArray[Any]:
    if not embedded:
        return np.array([mfcc.statistics(file) for file in read().files])
    return np.asarray(rows_for(None, Options.of(vars(AtlasClassifier())), read().files).floats())


def score(job: str, name: str) -> float:
    read, splits = JOBS[job]
    clips, rows = read(), rows_of(read, name not in PEERS)
    # A neuron for audio is this one, so each clip need only be embedded once.
    make = PEERS.get(name, partial(AtlasClassifier, input="embeddings"))
    scores = [
        make().fit(rows[taught], clips.labels[taught]).score(rows[tested], clips.labels[tested])
        for taught, tested in splits(clips)
    ]
    return float(np.mean(scores))


def measure() -> None:
    own = {job: ours(job, partial(score, job, "Neuron")) for job in JOBS}
    peers = {
        job: {name: peer(f"{job}: {name}", partial(score, job, name)) for name in PEERS}
        for job in JOBS
    }
    rows = [[job, *map(percent, [own[job], *peers[job].values()])] for job in JOBS]
    publish("accuracy", [["Accuracy", "Neuron", *PEERS], *rows])
