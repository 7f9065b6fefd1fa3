"""Measures the neuron and River's learners on drifting streams, and writes docs/follow.md."""

import argparse
import sys
from pathlib import Path

from command import CommandError, measure_long, measure_neuron
from report import tables, write_tables
from rivals import measure_rivals
from spans import write_json
from streams import drifting, steady

ROOT = Path(__file__).resolve().parents[2]
RESULTS = ROOT / "results" / "drift"


def parse() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="scripts/drift", description=__doc__)
    add = parser.add_argument
    add("data", type=Path, metavar="FOLDER", help="holds streams/ and tables/, as gzipped CSV")
    add("--atlas", type=Path, metavar="FILE", default=ROOT / "build/native/atlas", help="to run")
    options = parser.parse_args()
    if not options.atlas.is_file():
        parser.error(f"{options.atlas} is missing: run scripts/build native, or give --atlas FILE")
    for name in ("streams/electricity", "streams/weather", "tables/shuttle", "tables/diamonds"):
        if not (options.data / f"{name}.csv.gz").is_file():
            parser.error(f"{options.data} has no {name}.csv.gz")
    return options


def main() -> None:
    options = parse()
    atlas = options.atlas.resolve()
    streams = drifting(options.data) | steady(options.data)
    rivals = measure_rivals(streams, RESULTS / "peers.json")
    neuron = {name: measure_neuron(atlas, name, make()) for name, make in streams.items()}
    tenths = measure_long(atlas)
    write_json(RESULTS / "neuron.json", {"streams": neuron, "tenths": tenths})
    made = tables({name: neuron[name] | rivals[name] for name in streams}, tenths)
    print("\n\n".join(made.values()))
    write_tables(ROOT / "docs" / "follow.md", made)


if __name__ == "__main__":
    try:
        main()
    except (OSError, CommandError) as error:
        sys.exit(f"error: {error}")
    except KeyboardInterrupt:
        sys.exit("stopped: the same command goes on with River's figures so far")
