"""Accuracy and processor time beside scikit-learn's and River's classifiers."""

from collections.abc import Callable
from functools import partial
from typing import Any

import pandas as pd
import river
import sklearn
from river import datasets, forest, neighbors, preprocessing, tree
from sklearn.base import clone
from sklearn.ensemble import RandomForestClassifier
from sklearn.linear_model import SGDClassifier
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from atlas_neuron import AtlasClassifier
from atlas_neuron.river import AtlasClassifier as RiverClassifier
from figures import percent, timed
from part import ours, peer, publish
from sets import Rows, csv_file, table

# Each learner, with the settings to choose from.
type Learners = dict[str, list[Any]]
# It trains a copy of a model, and gives that copy's accuracy.
type Trial = Callable[[Any], float]

ROUNDS = 3
MOST_TUNING_ROWS = 6000
MOST_TURNS = 10_000


def race(name: str, learners: Learners, tuning: Trial, trial: Trial) -> list[tuple[float, float]]:
    """Each learner's accuracy and least seconds. They take turns, so a busy spell slows all."""

    def best(settings: list[Any]) -> int:
        return max(range(len(settings)), key=lambda place: tuning(settings[place]))

    models = [
        settings[peer(f"{name}/{learner}", partial(best, settings)) if len(settings) > 1 else 0]
        for learner, settings in learners.items()
    ]
    rounds = [
        ours(f"{name}/{number}", lambda: [timed(partial(trial, model)) for model in models])
        for number in range(ROUNDS)
    ]
    return [min(runs, key=lambda run: run[1]) for runs in zip(*rounds, strict=True)]


def scaled_or_not(*models: Any) -> list[Any]:
    return [*models, *(make_pipeline(StandardScaler(), model) for model in models)]


def on_last_fifth(rows: Rows, model: Any) -> float:
    cut = len(rows) * 4 // 5
    return float(clone(model).fit(rows.x[:cut], rows.y[:cut]).score(rows.x[cut:], rows.y[cut:]))


def batches() -> None:
    linear = (
        SGDClassifier(loss, alpha=alpha, random_state=0)
        for loss in ("hinge", "log_loss")
        for alpha in (1e-5, 1e-4, 1e-2)
    )
    neighbours = (KNeighborsClassifier(count, weights="distance") for count in (1, 4, 15))
    learners: Learners = {
        "Neuron": [AtlasClassifier()],
        "SGD": scaled_or_not(*linear),
        "Nearest neighbours": scaled_or_not(*neighbours),
        "Random forest": [RandomForestClassifier(random_state=0)],
    }
    lines = [["Table", "Rows", *learners]]
    for name in ("dna", "satellite", "letter", "shuttle"):
        rows = table(f"tables/{name}").shuffled(0)
        taught = len(rows) * 4 // 5
        tuning = partial(on_last_fifth, rows.take(slice(min(taught, MOST_TUNING_ROWS))))
        results = race(name, learners, tuning, partial(on_last_fifth, rows))
        cells = (f"{percent(share)} in {seconds:.2f} s" for share, seconds in results)
        lines.append([name, f"{taught:,}", *cells])
    publish("scikit-learn", lines, f"scikit-learn {sklearn.__version__}")


def nearest(count: int, window: int) -> Any:
    search = neighbors.LazySearch(window_size=window)
    return preprocessing.StandardScaler() | neighbors.KNNClassifier(count, engine=search)


def recorded(name: str) -> list[Any]:
    frame = pd.read_csv(csv_file(f"streams/{name}"), nrows=MOST_TURNS)
    labels = frame.pop("label")
    return list(zip(frame.to_dict("records"), labels, strict=True))


def in_turns(stream: list[Any], model: Any) -> float:
    """Each row is answered, and then learned."""
    model, right = model.clone(), 0
    for row, label in stream:
        right += model.predict_one(row) == label
        model.learn_one(row, label)
    return right / len(stream)


def turns() -> None:
    hoeffding, adaptive = tree.HoeffdingTreeClassifier, partial(forest.ARFClassifier, seed=1)
    learners: Learners = {
        "Neuron": [RiverClassifier()],
        "With `follow`": [RiverClassifier(follow=True)],
        "Hoeffding tree": [hoeffding(), hoeffding(grace_period=50, delta=0.01)],
        "Adaptive forest": [adaptive(), adaptive(max_features=0.6)],
        "Nearest neighbours": [nearest(3, 50), nearest(9, 500)],
    }
    streams = {name: recorded(name) for name in ("electricity", "weather")}
    streams |= {"phishing": list(datasets.Phishing()), "segments": list(datasets.ImageSegments())}
    lines = [["Stream", *learners]]
    for name, stream in streams.items():
        trial = partial(in_turns, stream)
        results = race(name, learners, trial, trial)
        cells = (f"{percent(share)} in {1e6 * s / len(stream):,.0f} µs" for share, s in results)
        lines.append([name, *cells])
    publish("river", lines, f"River {river.__version__}")
