"""scikit-learn's classifiers, which see all training rows at once."""

from typing import Any

from sklearn.compose import make_column_selector, make_column_transformer
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.ensemble import HistGradientBoostingClassifier, RandomForestClassifier
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler

from folds import Fold

SIMPLE = ["Logistic", "LDA", "5-NN"]
TREES = ["Forest", "Boosting"]


def peers() -> dict[str, Any]:
    """Where there is a grid, three folds of the training rows choose from it."""
    return {
        "Logistic": GridSearchCV(LogisticRegression(max_iter=500), {"C": [0.03, 1, 30]}, cv=3),
        "LDA": GridSearchCV(
            LinearDiscriminantAnalysis(solver="lsqr"), {"shrinkage": [1e-4, 0.1, "auto"]}, cv=3
        ),
        "5-NN": KNeighborsClassifier(5),
        "Forest": RandomForestClassifier(100, random_state=0),
        # Without the penalty it diverges on very rare classes.
        "Boosting": HistGradientBoostingClassifier(l2_regularization=1, random_state=0),
    }


def measure_peers(folds: list[Fold]) -> dict[str, float]:
    right = dict.fromkeys(peers(), 0)
    for train, test in folds:
        prepare = make_column_transformer(
            (
                make_pipeline(SimpleImputer(strategy="median"), StandardScaler()),
                make_column_selector(dtype_include="number"),
            ),
            remainder=OneHotEncoder(handle_unknown="ignore", sparse_output=False),
        )
        # The search's own folds do not shuffle, and some tables are sorted.
        train = train.sample(frac=1, random_state=0)
        known = prepare.fit_transform(train.drop(columns="label"))
        asked = prepare.transform(test.drop(columns="label"))
        for name, peer in peers().items():
            answers = peer.fit(known, train["label"]).predict(asked)
            right[name] += int((answers == test["label"]).sum())
    rows = sum(len(test) for _, test in folds)
    return {name: count / rows for name, count in right.items()}
