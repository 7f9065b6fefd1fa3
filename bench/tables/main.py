"""The command at its defaults beside scikit-learn's classifiers."""

from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import pandas as pd
import sklearn

from figures import UNTUNED, Figures, best_in_bold, mean_of, publish_headline, untuned
from folds import Fold, figures_of, folds_of
from part import atlas, ours, peer, publish, run_part
from peers import PEERS, TREES, measure_peer

NEURON, BALANCED = "Neuron", "Neuron, balanced"
LEARNERS = [NEURON, *PEERS]
RARE = ("page-blocks", "sick")
# No choice in the model was made by looking at these.
UNSEEN = ("bananas", "cancer", "page-blocks", "penguins", "pima", "satellite", "shuttle")
SEEN = (
    *("diamonds", "digits", "dna", "iris", "letter", "phishing", "segments", "segments-noise"),
    *("sick", "titanic", "vehicle", "wine"),
)


def answers_of(fold: Fold, *options: str) -> pd.DataFrame:
    """For each test row, the probability of each label."""
    train, test = fold
    with TemporaryDirectory() as name:
        known, asked, model = (Path(name, file) for file in ("train.csv", "test.csv", "a.atlas"))
        train.to_csv(known, index=False)
        test.drop(columns="label").to_csv(asked, index=False)
        atlas("train", known, "--out", model, *options)
        answers = atlas("predict", model, asked, "--json", "--top", str(train["label"].nunique()))
    return pd.DataFrame(
        {each["label"]: each["probability"] for each in answer["ranking"]} for answer in answers
    )


def measure_neuron(folds: list[Fold], *options: str) -> Figures:
    return figures_of([answers_of(fold, *options) for fold in folds], folds)


def measure(name: str, folds: list[Fold]) -> dict[str, Figures]:
    """By learner."""
    learners = {each: peer(f"{name}/{each}", partial(measure_peer, each, folds)) for each in PEERS}
    learners[NEURON] = ours(name, partial(measure_neuron, folds))
    if name in RARE:
        balanced = partial(measure_neuron, folds, "--class-weight", "balanced")
        learners[BALANCED] = ours(f"{name}/balanced", balanced)
    return learners


def across(learners: dict[str, Figures], figure: str) -> Figures:
    return {learner: figures[figure] for learner, figures in learners.items()}


def accuracy() -> None:
    rows = [["Table", "Rows", *LEARNERS, "Calibration error"]]
    rare_learners = [NEURON, BALANCED, *TREES, "Logistic"]
    rare_rows = [["Table", *rare_learners]]
    accuracies = {}
    for name in sorted(SEEN + UNSEEN):
        folds = folds_of(f"{'rare' if name in RARE else 'tables'}/{name}")
        learners, title = measure(name, folds), name + UNTUNED * (name in UNSEEN)
        accuracies[title] = across(learners, "accuracy")
        count, error = sum(map(len, folds[0])), learners[NEURON]["calibration"]
        cells = best_in_bold(accuracies[title], LEARNERS)
        rows.append([title, f"{count:,}", *cells, f"{error:.3f}"])
        rare_rows += [
            [f"{name}, {figure}", *best_in_bold(across(learners, figure), rare_learners)]
            for figure in ("average precision", "balanced accuracy")
            if name in RARE
        ]
    unseen = mean_of(untuned(accuracies))
    for title, means in (("Mean", mean_of([*accuracies.values()])), ("Mean of" + UNTUNED, unseen)):
        rows.append([title, "", *best_in_bold(means, LEARNERS), ""])
    version = peer("version", lambda: f"scikit-learn {sklearn.__version__}")
    publish("accuracy", rows, version)
    publish("rare", rare_rows, version)
    publish_headline(f"[Tables](docs/results.md), {len(UNSEEN)} of them", unseen, NEURON, [*PEERS])


run_part({"accuracy": accuracy})
