"""Finding labels that were made wrong, beside cleanlab with logistic regression."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from importlib.metadata import version

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import StratifiedKFold, cross_val_predict
from sklearn.preprocessing import StandardScaler, normalize

from figures import Figures, mean_of
from part import ours, peer, publish
from piles import banking77
from sets import Flags, Integers, Rows, embedded, table

WRONG_SHARE = 0.05
DRAWS = range(2)
PENALTIES = (1, 0.1, 0.01)
COUNTS = ("Made wrong", "Suspects", "`review`", "cleanlab", "Its ranking alone")
SETS: dict[str, Callable[[], Rows]] = {
    "Banking77": banking77,
    "Curekart": partial(embedded, "curekart", "train"),
    "Hand signs": partial(embedded, "signs", "train", "validation", "test"),
    "Table: satellite": partial(table, "tables/satellite"),
    "Table: segments": partial(table, "tables/segments"),
}


def spoiled(rows: Rows, seed: int) -> tuple[Rows, Flags]:
    """With some labels changed to any other, and which."""
    generator = np.random.default_rng([seed, 9])
    wrong = generator.permutation(len(rows)) < WRONG_SHARE * len(rows)
    others = (rows.y + generator.integers(1, rows.classes, len(rows))) % rows.classes
    return replace(rows, y=np.where(wrong, others, rows.y)), wrong


def run_cleanlab(rows: Rows, penalty: float) -> tuple[Integers, Integers]:
    """Its suspects, and all rows from the least likely label on."""
    # Only this part installs it.
    from cleanlab.filter import find_label_issues

    x = StandardScaler().fit_transform(rows.x) if rows.kind == "table" else normalize(rows.x)
    folds = StratifiedKFold(5, shuffle=True, random_state=0)
    model = LogisticRegression(alpha=penalty, max_iter=1000)
    shares = cross_val_predict(model, x, rows.y, cv=folds, method="predict_proba")
    issues = find_label_issues(rows.y, shares, return_indices_ranked_by="self_confidence", n_jobs=1)
    return issues, np.argsort(shares[np.arange(len(rows)), rows.y])


def best_penalty(rows: Rows) -> float:
    """The one that ranks the most wrong labels first, in a draw of its own."""
    rows, wrong = spoiled(rows, 100)
    return max(PENALTIES, key=lambda each: wrong[run_cleanlab(rows, each)[1][: wrong.sum()]].sum())


def run_suspects(rows: Rows, penalty: float, seed: int) -> Figures:
    rows, wrong = spoiled(rows, seed)
    review = rows.model().review(rows.x, rows.y)
    own = np.array([row for each in review.suspects for row in (each.row, *each.copies)], int)
    issues, ranking = run_cleanlab(rows, penalty)
    count = min(len(own), len(issues))
    found = (wrong[order[:count]].sum() for order in (own, issues, ranking))
    return dict(zip(COUNTS, map(int, (wrong.sum(), count, *found)), strict=True))


def suspects() -> None:
    lines = [["Set", *COUNTS]]
    for title, make in SETS.items():
        rows = make()
        penalty = peer(f"{title}/penalty", partial(best_penalty, rows))
        runs = [ours(f"{title}/{x}", partial(run_suspects, rows, penalty, x)) for x in DRAWS]
        lines.append([title, *(f"{count:.0f}" for count in mean_of(runs).values())])
    publish("suspects", lines, f"cleanlab {version('cleanlab')}")
