"""Measures the neuron and its peers on embeddings, and writes the tables of docs/embeddings.md."""

import argparse
import hashlib
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import cache
from cases import SETS
from markdown import write_tables
from measure_neuron import measure_neuron
from measure_peers import Tuned, measure_peers
from metrics import Figures
from neuron import Atlas, CommandError
from results import Results
from store import Store, write_json
from tables import tables

ROOT = Path(__file__).resolve().parents[2]
RESULTS = ROOT / "results" / "embeddings"
FOLDER_OPTIONS = {"banking77": "text", "clinc150": "text", "signs": "signs", "cifar100": "cifar100"}


def parse() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="scripts/embeddings", description=__doc__)
    add = parser.add_argument
    add("--text", type=Path, metavar="FOLDER", help="Banking77 and CLINC150, as CSV files")
    add("--signs", type=Path, metavar="FOLDER", help="the hand signs, one folder a class")
    add("--cifar100", type=Path, metavar="FOLDER", help="CIFAR-100's train.bin and test.bin")
    add("--atlas", type=Path, metavar="FILE", default=ROOT / "build/native/atlas", help="to run")
    add("--sets", nargs="+", choices=SETS, default=list(SETS), help="print these; write no docs")
    add("--validation", action="store_true", help="score on validation data; write no docs")
    add("--peers-only", action="store_true", help="embed and run the peers, then stop")
    options = parser.parse_args()
    for name in options.sets:
        if not cache.has(name) and not getattr(options, FOLDER_OPTIONS[name]):
            parser.error(f"{SETS[name]} is not embedded yet: give --{FOLDER_OPTIONS[name]} FOLDER")
    if not options.peers_only and not options.atlas.is_file():
        parser.error(f"{options.atlas} is missing: run scripts/build native, or give --atlas FILE")
    return options


def ensure_embedded(name: str, folder: Path) -> None:
    if not cache.has(name):
        # PyTorch takes seconds to import, and most runs do not need it.
        from embed import embed

        embed(name, folder)


def run_peers(name: str) -> dict[str, Tuned]:
    store = Store[Tuned](RESULTS / "peers" / f"{name}.json")
    measure_peers(name, store)
    return store.entries


def run_neuron(name: str, split: str, command: Path) -> dict[str, Figures]:
    """Figures are kept under the command's checksum, so that a new build is measured anew."""
    build = hashlib.sha256(command.read_bytes()).hexdigest()[:16]
    store = Store[Figures](cache.FOLDER / name / "neuron" / f"{build}-{split}.json")
    with TemporaryDirectory() as folder:
        measure_neuron(name, split, Atlas(command.resolve(), Path(folder)), store)
    return store.entries


def main() -> None:
    options = parse()
    sets = [name for name in SETS if name in options.sets]
    for name in sets:
        ensure_embedded(name, getattr(options, FOLDER_OPTIONS[name]))
    peers = {name: run_peers(name) for name in sets}
    if options.peers_only:
        return
    split = "validation" if options.validation else "test"
    neurons = {name: run_neuron(name, split, options.atlas) for name in sets}
    made = tables(Results(split, peers, neurons))
    print("\n\n".join(f"{name}\n\n{body}" for name, body in made.items()))
    if split == "test" and sets == list(SETS):
        write_json(RESULTS / "neuron.json", neurons)
        write_tables(ROOT / "docs" / "embeddings.md", made)


if __name__ == "__main__":
    try:
        main()
    except (OSError, CommandError) as error:
        sys.exit(f"error: {error}")
    except KeyboardInterrupt:
        sys.exit("stopped: the same command goes on from here")
