"""Measures accuracy and CPU time on one thread, and writes the tables into docs/python.md."""

import argparse
import sys
import warnings
from pathlib import Path

from sklearn.exceptions import ConvergenceWarning

import batches
import turns

SCRIPTS = Path(__file__).parents[1]
sys.path.append(str(SCRIPTS / "embeddings-bench"))
import markdown  # noqa: E402 - the benchmarks write their tables in the same way.


def main() -> None:
    parser = argparse.ArgumentParser("scripts/python-speed", description=__doc__)
    tables = ", ".join(f"{name}.csv.gz" for name in batches.TABLES)
    parser.add_argument("--tables", type=Path, help=f"A folder with {tables}")
    parser.add_argument("--streams", type=Path, help="With electricity.csv.gz and weather.csv.gz")
    given = parser.parse_args()
    if not (given.tables or given.streams):
        parser.error("give --tables, --streams or both")
    warnings.simplefilter("ignore", ConvergenceWarning)
    warnings.filterwarnings("ignore", ".*use follow=True")

    for name, folder, table in [
        ("scikit-learn", given.tables, batches.table),
        ("river", given.streams, turns.table),
    ]:
        if folder is None:
            continue
        rows = []
        for row in table(folder):
            print(" | ".join(row), file=sys.stderr)
            rows.append(row)
        text = markdown.table(rows[0], rows[1:])
        markdown.write_tables(SCRIPTS.parent / "docs/python.md", {name: text})


if __name__ == "__main__":
    main()
