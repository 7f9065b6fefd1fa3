"""Measures text and images, and writes the tables of docs/embedders.md.

It keeps each figure in results/text/, and measures only those that are missing there.
"""

import argparse
import os
import subprocess
import sys
from functools import partial
from pathlib import Path

from accuracy import PICTURE_CASES, TEXT_CASES
from command import Command
from markdown import percent, table, write_tables
from race import TITLES, Figures, Race, race_table
from store import Store

ROOT = Path(__file__).resolve().parents[2]
RESULTS = ROOT / "results" / "text"
CASES = {"texts": TEXT_CASES, "pictures": PICTURE_CASES}


def install_atlas(environment: Path, wheel: Path | None) -> None:
    """As a user has it, so that its size is true."""
    if wheel is None:
        settings = os.environ | {"PYTHON": sys.executable}
        command = [ROOT / "scripts" / "wheel", environment / "wheels"]
        subprocess.run(command, env=settings, check=True)
        wheel = max((environment / "wheels").glob("*.whl"), key=lambda file: file.stat().st_mtime)
    subprocess.run([sys.executable, "-m", "venv", environment], check=True)
    pip = [str(environment / "bin" / "pip"), "install", "--quiet"]
    # The last two are for size.py.
    subprocess.run([*pip, f"{wheel}[embedders]", "huggingface-hub", "packaging"], check=True)
    subprocess.run([*pip, "--force-reinstall", "--no-deps", wheel], check=True)


def main() -> None:
    parts = [*TITLES, *CASES]
    parser = argparse.ArgumentParser(prog="bench/text/run", description=__doc__)
    parser.add_argument("data", type=Path, help="the folder with text/, languages/ and groceries/")
    parser.add_argument("--only", nargs="+", choices=parts, default=parts)
    parser.add_argument("--wheel", type=Path, help="Atlas's, if scripts/wheel has built it already")
    parser.add_argument("--command", type=Path, help="another `atlas` than the wheel's")
    parser.add_argument("--environments", type=Path, help=argparse.SUPPRESS)
    given = parser.parse_args()

    environment = given.environments / "atlas"
    if "atlas" in given.only or not given.command:
        install_atlas(environment, given.wheel)
    command = Command(given.command or environment / "bin" / "atlas")

    race = Store[Figures](RESULTS / "race.json")
    names = [name for name in TITLES if name in given.only]
    Race(given.data / "text", command, given.environments).measure(race, names)
    shares = Store[float](RESULTS / "accuracy.json")
    for part in given.only:
        for name, case in CASES.get(part, {}).items():
            shares.ensure(name, partial(case, command, given.data))

    rows = [[name, percent(shares.entries.get(name))] for name in TEXT_CASES | PICTURE_CASES]
    tables = {"peers": race_table(race.entries), "accuracy": table(["", "Accuracy"], rows)}
    write_tables(ROOT / "docs" / "embedders.md", tables)


if __name__ == "__main__":
    main()
