"""Measures accuracy and CPU time on one thread, and writes the tables into the docs."""

import argparse
import sys
import warnings
from pathlib import Path

from sklearn.exceptions import ConvergenceWarning

import batches
import sizes
import turns

SCRIPTS = Path(__file__).parents[1]
sys.path.append(str(SCRIPTS / "embeddings-bench"))
import markdown  # noqa: E402 - the benchmarks write their tables in the same way.


def main() -> None:
    parser = argparse.ArgumentParser("scripts/python-speed", description=__doc__)
    tables = ", ".join(f"{name}.csv.gz" for name in batches.TABLES)
    parser.add_argument("--tables", type=Path, help=f"A folder with {tables}")
    parser.add_argument("--streams", type=Path, help="With electricity.csv.gz and weather.csv.gz")
    parser.add_argument("--sizes", action="store_true", help="Large tables, for docs/tables.md")
    given = parser.parse_args()
    if not (given.tables or given.streams or given.sizes):
        parser.error("give --tables, --streams or --sizes")
    warnings.simplefilter("ignore", ConvergenceWarning)
    warnings.filterwarnings("ignore", ".*use follow=True")

    for page, name, wanted, table in [
        ("tables.md", "sizes", given.sizes, sizes.table()),
        ("python.md", "scikit-learn", given.tables, batches.table(given.tables)),
        ("python.md", "river", given.streams, turns.table(given.streams)),
    ]:
        if not wanted:
            continue
        rows = []
        for row in table:
            print(" | ".join(row), file=sys.stderr)
            rows.append(row)
        text = markdown.table(rows[0], rows[1:])
        markdown.write_tables(SCRIPTS.parent / "docs" / page, {name: text})


if __name__ == "__main__":
    main()
