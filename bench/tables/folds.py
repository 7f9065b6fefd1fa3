"""A table's rows split for training and testing, and what is measured of the answers."""

import pandas as pd
from sklearn.metrics import average_precision_score, balanced_accuracy_score
from sklearn.model_selection import StratifiedKFold

from figures import Figures, calibration_error
from sets import csv_file

MOST_ROWS_FOR_ALL_FOLDS = 2500

type Fold = tuple[pd.DataFrame, pd.DataFrame]


def folds_of(name: str) -> list[Fold]:
    """Five stratified folds, or the first of them for a large table. Rare classes need all."""
    table = pd.read_csv(csv_file(name))
    labels = table.pop(table.columns[-1]).astype(str)
    table = pd.concat([table, labels.rename("label")], axis="columns")
    splits = StratifiedKFold(5, shuffle=True, random_state=0).split(table, labels)
    folds = [(table.iloc[train], table.iloc[test]) for train, test in splits]
    return folds if name.startswith("rare/") or len(table) <= MOST_ROWS_FOR_ALL_FOLDS else folds[:1]


def figures_of(answers: list[pd.DataFrame], folds: list[Fold]) -> Figures:
    """`answers` has, for each fold, a row for each test row and a probability for each label."""
    shares = pd.concat(answers, ignore_index=True).fillna(0)
    truth = pd.concat([test["label"] for _, test in folds], ignore_index=True)
    said = shares.idxmax(axis="columns")
    rarer = truth.value_counts().index[1:]
    precisions = [average_precision_score(truth == label, shares[label]) for label in rarer]
    figures = {
        "accuracy": (said == truth).mean(),
        "balanced accuracy": balanced_accuracy_score(truth, said),
        "average precision": sum(precisions) / len(precisions),
        "calibration": calibration_error(shares.max(axis="columns"), said == truth),
    }
    return {name: round(float(figure), 5) for name, figure in figures.items()}
