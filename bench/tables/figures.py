"""What is measured of a learner's answers."""

import numpy as np
import pandas as pd
from sklearn.metrics import average_precision_score, balanced_accuracy_score

from folds import Fold

type Figures = dict[str, float]


def figures_of(answers: list[pd.DataFrame], folds: list[Fold]) -> Figures:
    """`answers` has, for each fold, a row for each test row and a probability for each label."""
    shares = pd.concat(answers, ignore_index=True).fillna(0)
    truth = pd.concat([test["label"] for _, test in folds], ignore_index=True)
    said, probability = shares.idxmax(axis="columns"), shares.max(axis="columns")
    right = said == truth
    bins = np.minimum((probability * 10).astype(int), 9)
    rarer = truth.value_counts().index[1:]
    figures = {
        "accuracy": right.mean(),
        "balanced": balanced_accuracy_score(truth, said),
        "precision": np.mean([average_precision_score(truth == x, shares[x]) for x in rarer]),
        "calibration": np.abs(np.bincount(bins, weights=probability - right)).sum() / len(right),
    }
    return {name: round(float(figure), 5) for name, figure in figures.items()}
