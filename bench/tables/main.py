"""Measures the neuron and scikit-learn's classifiers, and writes the tables of docs/tables.md."""

import argparse
import subprocess
import sys
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from statistics import fmean

from command import measure_neuron
from figures import Figures
from folds import folds_of, read_table
from markdown import percent, table, write_tables
from sklearn_peers import SIMPLE, TREES, measure_peer
from store import Store

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
LEARNERS = ["Neuron", *TREES, *SIMPLE]

BALANCED = "Neuron, balanced"
SORTED = "Sorted"
# No choice in the model was made by looking at these.
UNTUNED = ("bananas", "cancer", "page-blocks", "penguins", "pima", "satellite", "shuttle")


@dataclass(frozen=True)
class Measured:
    rows: int
    learners: dict[str, Figures]

    def accuracy(self, learner: str) -> float:
        return self.learners[learner]["accuracy"]


type Results = dict[str, Measured]


def parse() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="scripts/tables", description=__doc__)
    add = parser.add_argument
    add("folder", type=Path, help="holds tables/ and rare/: CSV files with the label last")
    add("--atlas", type=Path, metavar="FILE", default=ROOT / "build/native/atlas", help="to run")
    add("--seed", type=int, default=0, help="of the folds")
    add("--write", action="store_true", help="put the results into docs/tables.md")
    options = parser.parse_args()
    if not any(options.folder.glob("tables/*.csv*")):
        parser.error(f"{options.folder / 'tables'} holds no CSV file")
    if not options.atlas.is_file():
        parser.error(f"{options.atlas} is missing: run scripts/build native, or give --atlas FILE")
    return options


def measure(path: Path, atlas: Path, seed: int) -> Measured:
    """The peers take minutes, so their figures are kept until their file is deleted."""
    print(f"measuring {path.name}", file=sys.stderr)
    rows = read_table(path)
    rare = path.parent.name == "rare"
    folds = folds_of(rows, seed, rare)
    kept = Store[Figures](ROOT / "results/tables/peers.json")
    learners = {}
    for peer in (*TREES, *SIMPLE):
        key = f"{name_of(path)}, seed {seed}, {peer}"
        kept.ensure(key, partial(measure_peer, peer, folds))
        learners[peer] = kept.entries[key]
    learners["Neuron"] = measure_neuron(atlas, folds)
    by_class = [(train.sort_values("label"), test) for train, test in folds]
    learners[SORTED] = measure_neuron(atlas, by_class, "--in-order", "--batch", "1")
    if rare:
        learners[BALANCED] = measure_neuron(atlas, folds, "--class-weight", "balanced")
    return Measured(len(rows), learners)


def name_of(path: Path) -> str:
    return path.name.split(".csv")[0]


def mean(results: Results, learner: str) -> float:
    return fmean(own.accuracy(learner) for own in results.values())


def cells(shares: list[float]) -> list[str]:
    best = percent(max(shares))
    return [f"**{best}**" if percent(share) == best else percent(share) for share in shares]


def accuracies(results: Results) -> str:
    rows = [
        [
            name + (" †" if name in UNTUNED else ""),
            f"{own.rows:,}",
            *cells([own.accuracy(each) for each in LEARNERS]),
            f"{own.learners['Neuron']['calibration']:.3f}",
        ]
        for name, own in results.items()
    ]
    rows.append(["Mean", "", *cells([mean(results, each) for each in LEARNERS]), ""])
    return table(["Table", "Rows", *LEARNERS, "Calibration error"], rows)


def rare_classes(results: Results) -> str:
    learners = ["Neuron", BALANCED, *TREES, "Logistic"]
    titles = {"precision": "average precision", "balanced": "balanced accuracy"}
    rows = [
        [f"{name}, {title}", *cells([own.learners[each][figure] for each in learners])]
        for name, own in results.items()
        if BALANCED in own.learners
        for figure, title in titles.items()
    ]
    return table(["Per cent", *learners], rows)


def summary(results: Results) -> str:
    def gaps(peers: list[str]) -> list[tuple[float, str]]:
        behind = [
            (max(map(own.accuracy, peers)) - own.accuracy("Neuron"), name)
            for name, own in results.items()
        ]
        return sorted(behind, reverse=True)

    def listed(behind: list[tuple[float, str]]) -> str:
        return ", ".join(f"{name} ({percent(gap)})" for gap, name in behind) or "None"

    means = {
        "Mean accuracy": "Neuron",
        "With the rows sorted by class, and taught one at a time": SORTED,
        "The random forest's": "Forest",
        "Boosting's": "Boosting",
    }
    rows = [[text, f"{100 * mean(results, learner):.2f}%"] for text, learner in means.items()]
    rows.append(["Most points behind logistic regression, LDA or 5-NN", listed(gaps(SIMPLE)[:1])])
    wins = [each for each in gaps(TREES) if each[0] >= 0.005]
    rows.append(["Trees win by half a point or more on", listed(wins)])
    return table(["Measure", "Result"], rows, text_columns=2)


def main() -> None:
    options = parse()
    paths = [path for part in ("tables", "rare") for path in options.folder.glob(f"{part}/*.csv*")]
    results = {
        name_of(path): measure(path, options.atlas.resolve(), options.seed)
        for path in sorted(paths, key=name_of)
    }
    made = {
        "accuracy": accuracies(results),
        "summary": summary(results),
        "rare": rare_classes(results),
    }
    print("\n\n".join(made.values()))
    if options.write:
        write_tables(ROOT / "docs" / "tables.md", made)


if __name__ == "__main__":
    try:
        main()
    except subprocess.CalledProcessError as error:
        sys.exit(error.stderr)
