"""scikit-learn's classifiers, which see all training rows at once."""

from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd
from sklearn.compose import make_column_selector, make_column_transformer
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.ensemble import HistGradientBoostingClassifier, RandomForestClassifier
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss
from sklearn.model_selection import GridSearchCV, train_test_split
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler

from figures import Figures
from folds import Fold, figures_of

TREES = ["Forest", "Boosting"]

MOST_ROUNDS = 200
TREE_SHAPES: list[dict[str, float]] = [
    {"max_leaf_nodes": 31},
    {"max_leaf_nodes": 6, "min_samples_leaf": 5},
    {"max_leaf_nodes": 15, "min_samples_leaf": 5, "max_features": 0.3},
]


def boosting(rounds: int, shape: dict[str, float]) -> Any:
    # Without the penalty it diverges on very rare classes.
    return HistGradientBoostingClassifier(
        max_iter=rounds, l2_regularization=1, early_stopping=False, random_state=0, **shape
    )


def tuned_boosting(rows: np.ndarray, labels: pd.Series) -> Any:
    """A quarter of the rows chooses the trees' shape and the number of rounds, by log loss."""
    known, held, taught, truth = train_test_split(rows, labels, stratify=labels, random_state=0)
    trials = []
    for place, shape in enumerate(TREE_SHAPES):
        model = boosting(MOST_ROUNDS, shape).fit(known, taught)
        for rounds, shares in enumerate(model.staged_predict_proba(held), 1):
            if rounds % 10 == 0:
                trials.append((log_loss(truth, shares, labels=model.classes_), rounds, place))
    _, rounds, place = min(trials)
    return boosting(rounds, TREE_SHAPES[place]).fit(rows, labels)


# Each fits a model to rows and labels. Three folds of those choose from a grid.
PEERS: dict[str, Callable[[np.ndarray, pd.Series], Any]] = {
    "Forest": RandomForestClassifier(100, random_state=0).fit,
    "Boosting": tuned_boosting,
    "Logistic": GridSearchCV(LogisticRegression(max_iter=500), {"alpha": [30, 1, 0.03]}, cv=3).fit,
    "LDA": GridSearchCV(
        LinearDiscriminantAnalysis(solver="lsqr"), {"shrinkage": [1e-4, 0.1, "auto"]}, cv=3
    ).fit,
    "5-NN": KNeighborsClassifier(5).fit,
}


def measure_peer(name: str, folds: list[Fold]) -> Figures:
    answers = []
    for train, test in folds:
        # Trees send a gap to the side that suits it. The others need a number.
        filled = make_pipeline(SimpleImputer(strategy="median"), StandardScaler())
        numbers = make_column_selector(dtype_include="number")(train)
        empty = [each for each in numbers if train[each].isna().all()]
        prepare = make_column_transformer(
            ("drop", empty),
            ("passthrough" if name in TREES else filled, [x for x in numbers if x not in empty]),
            remainder=OneHotEncoder(handle_unknown="ignore", sparse_output=False),
        )
        # The search's own folds do not shuffle, and some tables are sorted.
        train = train.sample(frac=1, random_state=0)
        model = PEERS[name](prepare.fit_transform(train.drop(columns="label")), train["label"])
        shares = model.predict_proba(prepare.transform(test.drop(columns="label")))
        answers.append(pd.DataFrame(shares, columns=model.classes_))
    return figures_of(answers, folds)
