"""Classes of one size: accuracy, calibration, and inputs that fit no class."""

from functools import partial

import numpy as np
from sklearn.metrics import roc_auc_score

from draws import DRAWS, NEURON, Draw, accuracies_of
from figures import Figures, best_in_bold, calibration_error, mean_of, percent
from part import ours, publish
from peers import LOGISTIC, PEERS, unit
from sets import UNKNOWN, Rows, embedded

SETS = {"banking77": "Banking77", "clinc150": "CLINC150", "signs": "Hand signs"}
SIZES = ("1", "5", "20", "all")
ONE_PASS = [peer for peer in PEERS if peer != LOGISTIC]


def samples(name: str, size: str) -> list[Rows]:
    """So many examples of each class, shuffled. All of them are drawn only once."""
    train = embedded(name, "train")

    def sample(seed: int) -> Rows:
        rows = train.shuffled(seed, 0)
        firsts = [np.flatnonzero(rows.y == label)[: int(size)] for label in range(rows.classes)]
        return rows.take(np.concatenate(firsts)).shuffled(seed, 2)

    return [train.shuffled(0, 0)] if size == "all" else list(map(sample, DRAWS))


def neuron_on(draws: list[Draw]) -> Figures:
    def figures(draw: Draw) -> Figures:
        model = draw.train.fitted()
        shares = model.predict_proba(draw.test.x)
        right = model.classes_[shares.argmax(axis=1)] == draw.test.y
        return {NEURON: right.mean(), "calibration": calibration_error(shares.max(axis=1), right)}

    return mean_of(list(map(figures, draws)))


def case(name: str, size: str) -> Figures:
    asked = embedded(name, "validation"), embedded(name, "test")
    draws = [Draw(train, *asked) for train in samples(name, size)]
    peers = accuracies_of([*PEERS] if size == "all" else ONE_PASS, name, size, draws)
    return ours(f"{name}/{size}", partial(neuron_on, draws)) | peers


def compared(figures: Figures) -> list[str]:
    """The accuracies, and the peers whose lead shows in them."""
    cells = best_in_bold(figures, [NEURON, *PEERS])
    own = float(percent(figures[NEURON]))
    ahead = [peer for peer in PEERS if float(percent(figures.get(peer, 0))) > own]
    return [*cells, ", ".join(ahead)]


def accuracy() -> None:
    cases = {(name, size): case(name, size) for name in SETS for size in SIZES}
    means = mean_of([*cases.values()])
    del means[LOGISTIC]
    rows = [[SETS[name], size, *compared(each)] for (name, size), each in cases.items()]
    header = ["Set", "Examples a class", NEURON, *PEERS, "Ahead of the neuron"]
    publish("accuracy", [header, *rows, ["Mean", "", *compared(means)]])
    errors = [
        [title, *(f"{cases[name, size]['calibration']:.3f}" for size in SIZES)]
        for name, title in SETS.items()
    ]
    publish("calibration", [["Calibration error, by examples a class", *SIZES], *errors])


def recognition(lessons: list[Rows], asked: Rows) -> Figures:
    known = asked.y != UNKNOWN

    def figures(train: Rows) -> Figures:
        model, cosines = train.fitted(), unit(asked.x) @ unit(train.x).T
        familiar = model.familiar(asked.x)
        return {
            "Area for `familiarity`": roc_auc_score(known, model.familiarity(asked.x)),
            "For the best cosine": roc_auc_score(known, cosines.max(axis=1)),
            "Known called familiar": familiar[known].mean(),
            "Unknown flagged": 1 - familiar[~known].mean(),
        }

    return mean_of(list(map(figures, lessons)))


def unknown() -> None:
    clinc = embedded("clinc150", "test", "unknown-test")
    jobs = {
        f"{title}'s chats": ([embedded(name, "train")], embedded(name, "test"))
        for name, title in (("curekart", "Curekart"), ("sofmattress", "SOF Mattress"))
    } | {f"CLINC150, {size} of each class": (samples("clinc150", size), clinc) for size in SIZES}
    results = {title: ours(title, partial(recognition, *job)) for title, job in jobs.items()}
    rows = [[title, *map(percent, figures.values())] for title, figures in results.items()]
    publish("unknown", [["Taught", *next(iter(results.values()))], *rows])
