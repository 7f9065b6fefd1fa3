"""The tables of docs/follow.md."""

import re
from pathlib import Path
from statistics import mean

from command import FOLLOW, PLAIN, Stretch
from rivals import RIVALS
from spans import Measured
from streams import GENERATORS, LONG_ROWS, UNTUNED

LEARNERS = [FOLLOW, PLAIN, *RIVALS]
# Each row's title, and its stream and span.
RECORDED = [
    ("Electricity, first 10,000 rows", "electricity", "first"),
    ("Electricity", "electricity", "all"),
    ("Weather", "weather", "all"),
    ("Shuttle, from 300 rows after two labels swap", "shuttle", "swapped"),
    ("Diamonds, the same", "diamonds", "swapped"),
    ("Shuttle, from 50 rows after they swap back", "shuttle", "returned"),
    ("Diamonds, the same", "diamonds", "returned"),
]
TITLES = {
    "sea": "SEA, sudden",
    "hyperplane": "Hyperplane, turning",
    "sine": "Sine, sudden",
    "stagger": "STAGGER, sudden",
    "agrawal": "Agrawal, gradual",
    "rbf": "Random RBF, moving",
    "led": "LED, sudden",
    "mixed": "Mixed, gradual",
}
STEADY = {"clean": "shuffled tables", "noisy": "shuffled tables, 10% wrong labels"}


def table(header: list[str], rows: list[list[str]]) -> str:
    first, *rest = (f"| {' | '.join(cells)} |" for cells in (header, *rows))
    return "\n".join([first, "|---|" + "--:|" * (len(header) - 1), *rest])


def figure(measured: Measured, learner: str, span: str = "all") -> float:
    """In per cent, at the learner's best setting for this very span."""
    return 100 * max(scores[span] for scores in measured[learner].values())


def row(title: str, streams: list[Measured], span: str = "all") -> list[str]:
    means = [round(mean(figure(each, who, span) for each in streams), 1) for who in LEARNERS]
    cells = [f"**{each}**" if each == max(means) else str(each) for each in means]
    return [title, *cells]


def accuracy(results: dict[str, Measured]) -> str:
    rows = [row(title, [results[name]], span) for title, name, span in RECORDED]
    for name in GENERATORS:
        title = TITLES[name] + (" (not tuned on)" if name in UNTUNED else "")
        rows.append(row(title, [results[name]]))
    generated = [results[name] for name in GENERATORS]
    rows.append(row(f"Mean of the {len(generated)} generators", generated))
    for kind, title in STEADY.items():
        own = [each for name, each in results.items() if name.startswith(f"{kind}/")]
        rows.append(row(f"Mean of {len(own)} {title}", own))
    return table(["Per cent right", *LEARNERS], rows)


def losses(results: dict[str, Measured]) -> str:
    rows = []
    for kind, title in STEADY.items():
        lost = {
            name.partition("/")[2]: figure(each, PLAIN) - figure(each, FOLLOW)
            for name, each in results.items()
            if name.startswith(f"{kind}/")
        }
        over = [f"{name} {points:.1f}" for name, points in lost.items() if round(points, 1) > 1]
        rows.append([title.capitalize(), f"{mean(lost.values()):.2f}", ", ".join(over) or "none"])
    return table(["Points lost to `follow`", "Mean", "Tables that lose more than 1"], rows)


def growth(tenths: list[Stretch]) -> str:
    def costs(tenth: Stretch) -> tuple[float, float]:
        return 1e6 * tenth["seconds"] / (LONG_ROWS // 10), tenth["floats"]

    titles = ("Microseconds a row", "Floats at its end")
    rows = [
        [title, f"{second:,.0f}", f"{last:,.0f}", f"{last / second:.2f}"]
        for title, second, last in zip(titles, costs(tenths[1]), costs(tenths[-1]), strict=True)
    ]
    return table(["A million rows", "Second tenth", "Last tenth", "Ratio"], rows)


def tables(results: dict[str, Measured], tenths: list[Stretch]) -> dict[str, str]:
    return {"accuracy": accuracy(results), "losses": losses(results), "growth": growth(tenths)}


def write_tables(page: Path, made: dict[str, str]) -> None:
    text = page.read_text(encoding="utf-8")
    for name, body in made.items():
        place = re.search(f"<!-- table: {name} -->\n(.*?)<!-- end -->", text, re.DOTALL)
        if not place:
            raise LookupError(f"{page} has no place for the table '{name}'")
        text = f"{text[: place.start(1)]}{body}\n{text[place.end(1) :]}"
    page.write_text(text, encoding="utf-8")
