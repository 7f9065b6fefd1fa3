"""Measures the neuron and scikit-learn's classifiers, and writes the tables of docs/tables.md."""

import argparse
import hashlib
import subprocess
import sys
from pathlib import Path
from statistics import fmean

from command import measure_neuron
from folds import folds_of, read_table
from markdown import percent, table, write_tables
from sklearn_peers import SIMPLE, TREES, measure_peers
from store import Store

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
LEARNERS = ["Neuron", *TREES, *SIMPLE]

type Results = dict[str, dict[str, float]]


def parse() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="scripts/tables", description=__doc__)
    add = parser.add_argument
    add("folder", type=Path, help="CSV files, plain or gzipped, with a header and the label last")
    add("--atlas", type=Path, metavar="FILE", default=ROOT / "build/native/atlas", help="to run")
    add("--seed", type=int, default=0, help="of the folds")
    add("--write", action="store_true", help="put the results into docs/tables.md")
    options = parser.parse_args()
    if not any(options.folder.glob("*.csv*")):
        parser.error(f"{options.folder} holds no CSV file")
    if not options.atlas.is_file():
        parser.error(f"{options.atlas} is missing: run scripts/build native, or give --atlas FILE")
    return options


def measure(path: Path, atlas: Path, seed: int) -> dict[str, float]:
    """The peers take minutes, so their figures are kept under a checksum of data and code."""
    print(f"measuring {path.name}", file=sys.stderr)
    rows = read_table(path)
    folds = folds_of(rows, seed)
    sources = (path, HERE / "folds.py", HERE / "sklearn_peers.py")
    key = f"{hashlib.sha256(b''.join(each.read_bytes() for each in sources)).hexdigest()}-{seed}"
    kept = Store[dict[str, float]](Path(sys.prefix, "peers.json"))
    kept.ensure(key, lambda: measure_peers(folds))
    return {"Rows": len(rows), **kept.entries[key], **measure_neuron(atlas.resolve(), folds)}


def mean(results: Results, figure: str) -> float:
    return fmean(figures[figure] for figures in results.values())


def accuracies(results: Results) -> str:
    def cells(shares: list[float]) -> list[str]:
        best = percent(max(shares))
        return [f"**{best}**" if percent(share) == best else percent(share) for share in shares]

    rows = [
        [name, f"{own['Rows']:,}", *cells([own[x] for x in LEARNERS]), f"{own['Calibration']:.3f}"]
        for name, own in results.items()
    ]
    rows.append(["Mean", "", *cells([mean(results, each) for each in LEARNERS]), ""])
    return table(["Table", "Rows", *LEARNERS, "Calibration error"], rows)


def summary(results: Results) -> str:
    def gaps(peers: list[str]) -> list[tuple[float, str]]:
        behind = [(max(own[p] for p in peers) - own["Neuron"], x) for x, own in results.items()]
        return sorted(behind, reverse=True)

    def listed(behind: list[tuple[float, str]]) -> str:
        return ", ".join(f"{name} ({percent(gap)})" for gap, name in behind) or "None"

    means = {
        "Mean accuracy": "Neuron",
        "With the rows sorted by class": "Sorted",
        "With the rows taught one at a time": "Singly",
        "The random forest's": "Forest",
    }
    rows = [[text, f"{100 * mean(results, figure):.2f}%"] for text, figure in means.items()]
    rows.append(["Most points behind logistic regression, LDA or 5-NN", listed(gaps(SIMPLE)[:1])])
    wins = [each for each in gaps(TREES) if each[0] >= 0.005]
    rows.append(["Trees win by half a point or more on", listed(wins)])
    return table(["Measure", "Result"], rows, text_columns=2)


def main() -> None:
    options = parse()
    results = {
        path.name.split(".csv")[0]: measure(path, options.atlas, options.seed)
        for path in sorted(options.folder.glob("*.csv*"))
    }
    made = {"accuracy": accuracies(results), "summary": summary(results)}
    print("\n\n".join(made.values()))
    if options.write:
        write_tables(ROOT / "docs" / "tables.md", made)


if __name__ == "__main__":
    try:
        main()
    except subprocess.CalledProcessError as error:
        sys.exit(error.stderr)
