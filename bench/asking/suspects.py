"""Finding labels that were made wrong, beside cleanlab with logistic regression."""

import time
from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np
from cleanlab.filter import find_label_issues
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import StratifiedKFold, cross_val_predict
from sklearn.preprocessing import StandardScaler, normalize

from data import Folders, Labelled, banking77, embedded
from loop import Figures
from rows import Flags

WRONG_SHARE = 0.05
STRENGTHS = (1.0, 10.0, 100.0)


def labelled_sets(folders: Folders) -> dict[str, Callable[[], Labelled]]:
    return {
        "Banking77": banking77,
        "CLINC150": lambda: embedded("clinc150", "test"),
        "CIFAR-100": lambda: embedded("cifar100", "test"),
        "Curekart": lambda: embedded("curekart", "train"),
        "Hand signs": lambda: embedded("signs", "train", "validation", "test"),
        "Table: satellite": lambda: folders.table("satellite"),
        "Table: segments": lambda: folders.table("segments"),
    }


def spoiled(rows: Labelled, seed: int) -> tuple[Labelled, Flags]:
    """With some labels changed to any other, and which."""
    generator, classes = np.random.default_rng([seed, 9]), rows.y.max() + 1
    wrong = generator.permutation(len(rows)) < WRONG_SHARE * len(rows)
    others = (rows.y + generator.integers(1, classes, len(rows))) % classes
    return replace(rows, y=np.where(wrong, others, rows.y)), wrong


def run_cleanlab(rows: Labelled, strength: float) -> tuple[Any, Any, float]:
    """Its suspects, all rows from the least likely label on, and the time that it took."""
    start = time.process_time()
    x = StandardScaler().fit_transform(rows.x) if rows.kind == "table" else normalize(rows.x)
    folds = StratifiedKFold(5, shuffle=True, random_state=0)
    model = LogisticRegression(alpha=1 / strength, max_iter=1000)
    shares = cross_val_predict(model, x, rows.y, cv=folds, method="predict_proba")
    issues = find_label_issues(rows.y, shares, return_indices_ranked_by="self_confidence", n_jobs=1)
    seconds = time.process_time() - start
    return issues, np.argsort(shares[np.arange(len(rows)), rows.y]), seconds


def best_strength(rows: Labelled) -> Figures:
    """The one that ranks the most wrong labels first, in a draw of its own."""
    rows, wrong = spoiled(rows, 100)
    found = {each: wrong[run_cleanlab(rows, each)[1][: wrong.sum()]].sum() for each in STRENGTHS}
    return {"strength": max(found, key=found.__getitem__)}


def run_suspects(rows: Labelled, strength: float, seed: int) -> Figures:
    rows, wrong = spoiled(rows, seed)
    start = time.process_time()
    review = rows.model().review(rows.x, rows.y)
    seconds = time.process_time() - start
    ours = [row for suspect in review.suspects for row in (suspect.row, *suspect.copies)]
    issues, ranking, their_seconds = run_cleanlab(rows, strength)
    count = min(len(ours), len(issues))
    twice = rows + rows
    again = rows.model().review(twice.x, twice.y)
    again = replace(again, suspects=[replace(each, copies=[]) for each in again.suspects])
    review = replace(review, suspects=[replace(each, copies=[]) for each in review.suspects])
    return {
        "wrong": int(wrong.sum()),
        "suspects": count,
        "review": int(wrong[ours[:count]].sum()),
        "cleanlab": int(wrong[issues[:count]].sum()),
        "ranking": int(wrong[ranking[:count]].sum()),
        "seconds": seconds,
        "their seconds": their_seconds,
        "same twice": float(again == review),
    }
