"""Answer when sure, and otherwise ask and learn the reply."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from data import Folders, Labelled, banking77, embedded

PRECISION = 0.95

type Figures = dict[str, float]


@dataclass(frozen=True)
class Traffic:
    rows: Labelled
    training: Labelled | None = None
    follow: bool = False
    scored_from: int = 0


def clinc150_with_unknown(seed: int) -> Traffic:
    rows = embedded("clinc150", "train", "unknown-validation", "unknown-test")
    return Traffic(rows.shuffled(seed))


def chats(name: str, seed: int) -> Traffic:
    return Traffic(embedded(name, "validation", "test").shuffled(seed), embedded(name, "train"))


def new_intents(seed: int) -> Traffic:
    """A third of the intents come only after row 3,000. The 1,500 rows after that are scored."""
    rows = banking77().shuffled(seed)
    before, after = rows.take(slice(5000)), rows.take(slice(5000, 6500))
    before = before.take(before.y % 3 > 0).take(slice(3000))
    return Traffic(before + after, scored_from=len(before))


def traffics(folders: Folders) -> dict[str, Callable[[int], Traffic]]:
    """By a seed. Those with a dagger had no part in choosing any constant."""
    return {
        "Banking77": lambda seed: Traffic(banking77().shuffled(seed)),
        "Banking77, after 26 new intents come †": new_intents,
        "CLINC150 with unknown requests †": clinc150_with_unknown,
        "Curekart, after its training file": lambda seed: chats("curekart", seed),
        "SOF Mattress, after its training file": lambda seed: chats("sofmattress", seed),
        "Table: satellite": lambda seed: Traffic(folders.table("satellite").shuffled(seed)),
        "Table: dna †": lambda seed: Traffic(folders.table("dna").shuffled(seed)),
        "Table: bananas †": lambda seed: Traffic(folders.table("bananas").shuffled(seed)),
        "Electricity, with `follow`": lambda _: Traffic(folders.stream("electricity"), follow=True),
    }


def figures_of(alone: int, right: int, rows: int) -> Figures:
    return {"coverage": alone / rows} | ({"precision": right / alone} if alone else {})


def run_loop(traffic: Traffic, rule: str, seed: int) -> Figures:
    """The rule is "sure", or "fixed": a familiar row whose probability reaches the precision."""
    rows = traffic.rows
    precision = PRECISION if rule == "sure" else None
    model = rows.model(precision=precision, follow=traffic.follow, seed=seed)
    if traffic.training:
        model.fit(traffic.training.x, traffic.training.y)
    alone = right = 0
    for i in range(len(rows)):
        x, y = rows.x[i : i + 1], rows.y[i : i + 1]
        if rule == "sure":
            answers = model.sure(x)[0]
        else:
            ready = model.pages > 0 and len(model.classes_) > 1
            answers = ready and model.predict_proba(x).max() >= PRECISION and model.familiar(x)[0]
        if not answers:
            model.partial_fit(x, y)
        elif i >= traffic.scored_from:
            alone += 1
            right += int(model.predict(x)[0] == y[0])
    return figures_of(alone, right, len(rows) - traffic.scored_from)


def fits(folders: Folders) -> dict[str, Callable[[], tuple[Labelled, Labelled]]]:
    """A training file, and the questions that come after it."""
    return {
        "Curekart": lambda: (embedded("curekart", "train"), embedded("curekart", "test")),
        "SOF Mattress": lambda: (embedded("sofmattress", "train"), embedded("sofmattress", "test")),
        "Banking77": lambda: (banking77(), embedded("banking77", "test")),
        "CLINC150 with unknown requests": lambda: (
            embedded("clinc150", "train"),
            embedded("clinc150", "test", "unknown-test"),
        ),
        "CIFAR-100 †": lambda: (embedded("cifar100", "train"), embedded("cifar100", "test")),
        "Table: cancer †": lambda: folders.split_table("cancer"),
        "Table: titanic †": lambda: folders.split_table("titanic"),
        "Table: letter †": lambda: folders.split_table("letter"),
    }


def run_fit(training: Labelled, questions: Labelled) -> Figures:
    model = training.model(precision=PRECISION).fit(training.x, training.y)
    sure, right = model.sure(questions.x), model.predict(questions.x) == questions.y
    figures = figures_of(int(sure.sum()), int((sure & right).sum()), len(questions))
    return figures | {"accuracy": float(np.mean(right))}
