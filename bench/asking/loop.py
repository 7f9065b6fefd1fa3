"""Answer when sure, and otherwise ask and learn the reply."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from figures import UNTUNED, Figures, mean_of, percent
from part import ours, publish
from piles import banking77, split, split_table
from sets import Rows, embedded, table

PRECISION = 0.95
ORDERS = range(10)


@dataclass(frozen=True)
class Traffic:
    rows: Rows
    training: Rows | None = None
    follow: bool = False
    scored_from: int = 0


def clinc150_with_unknown(seed: int) -> Traffic:
    rows = embedded("clinc150", "train", "unknown-validation", "unknown-test")
    return Traffic(rows.shuffled(seed))


def chats(name: str, seed: int) -> Traffic:
    return Traffic(embedded(name, "validation", "test").shuffled(seed), embedded(name, "train"))


def shuffled_table(name: str, seed: int) -> Traffic:
    return Traffic(table(f"tables/{name}").shuffled(seed))


def new_intents(seed: int) -> Traffic:
    """A third of the intents come only after row 3,000. The 1,500 rows after that are scored."""
    rows = banking77().shuffled(seed)
    before, after = rows.take(slice(5000)), rows.take(slice(5000, 6500))
    before = before.take(before.y % 3 > 0).take(slice(3000))
    return Traffic(before + after, scored_from=len(before))


# Each is made from a seed.
TRAFFICS: dict[str, Callable[[int], Traffic]] = {
    "Banking77": lambda seed: Traffic(banking77().shuffled(seed)),
    "Banking77, after 26 new intents come": new_intents,
    "CLINC150 with unknown requests" + UNTUNED: clinc150_with_unknown,
    "Curekart, after its training file": partial(chats, "curekart"),
    "SOF Mattress, after its training file": partial(chats, "sofmattress"),
    "Table: satellite": partial(shuffled_table, "satellite"),
    "Table: dna" + UNTUNED: partial(shuffled_table, "dna"),
    "Table: bananas" + UNTUNED: partial(shuffled_table, "bananas"),
    "Electricity, with `follow`": lambda _: Traffic(table("streams/electricity"), follow=True),
}


def figures_of(alone: int, right: int, rows: int) -> Figures:
    return {"coverage": alone / rows} | ({"precision": right / alone} if alone else {})


def run_loop(traffic: Traffic, seed: int, fixed: bool = False) -> Figures:
    """The plainest rival is a `fixed` limit: a familiar row whose probability is the precision."""
    rows = traffic.rows
    model = rows.model(precision=None if fixed else PRECISION, follow=traffic.follow, seed=seed)
    if traffic.training:
        model.fit(traffic.training.x, traffic.training.y)
    alone = right = 0
    for i in range(len(rows)):
        x, y = rows.x[i : i + 1], rows.y[i : i + 1]
        if fixed:
            ready = model.pages > 0 and len(model.classes_) > 1
            answers = ready and model.predict_proba(x).max() >= PRECISION and model.familiar(x)[0]
        else:
            answers = model.sure(x)[0]
        if not answers:
            model.partial_fit(x, y)
        elif i >= traffic.scored_from:
            alone += 1
            right += int(model.predict(x)[0] == y[0])
    return figures_of(alone, right, len(rows) - traffic.scored_from)


def loop() -> None:
    def row(title: str, traffic: Callable[[int], Traffic]) -> list[str]:
        runs = [ours(f"{title}/{x}", partial(run_loop, traffic(x), x)) for x in ORDERS]
        fixed = ours(f"{title}/fixed", partial(run_loop, traffic(0), 0, fixed=True))
        means = mean_of(runs)
        lowest = min((run["precision"] for run in runs if "precision" in run), default=None)
        own = (means["coverage"], means.get("precision"), lowest)
        return [title, *map(percent, (*own, fixed["coverage"], fixed.get("precision")))]

    header = ["Traffic", "Coverage", "Precision", "Lowest precision"]
    header += ["A fixed limit's coverage", "Its precision"]
    publish("loop", [header, *(row(*each) for each in TRAFFICS.items())])


# A training file, and the questions that come after it.
FILES: dict[str, Callable[[], tuple[Rows, Rows]]] = {
    "Curekart": partial(split, "curekart"),
    "SOF Mattress": partial(split, "sofmattress"),
    "Banking77": lambda: (banking77(), embedded("banking77", "test")),
    "CLINC150 with unknown requests": lambda: (
        embedded("clinc150", "train"),
        embedded("clinc150", "test", "unknown-test"),
    ),
    "Table: cancer" + UNTUNED: partial(split_table, "cancer"),
    "Table: titanic" + UNTUNED: partial(split_table, "titanic"),
    "Table: letter" + UNTUNED: partial(split_table, "letter"),
}


def run_fit(training: Rows, questions: Rows) -> Figures:
    model = training.fitted(precision=PRECISION)
    sure, right = model.sure(questions.x), model.predict(questions.x) == questions.y
    figures = figures_of(int(sure.sum()), int((sure & right).sum()), len(questions))
    return figures | {"accuracy": float(right.mean())}


def fit() -> None:
    rows = [["Training file", "Accuracy of all answers", "Coverage", "Precision"]]
    for title, make in FILES.items():
        figures = ours(title, partial(run_fit, *make()))
        shares = map(figures.get, ("accuracy", "coverage", "precision"))
        rows.append([title, *map(percent, shares)])
    publish("fit", rows)
