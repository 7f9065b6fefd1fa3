"""Measures the neuron and its peers on embeddings, and writes the tables of docs/embeddings.md."""

import argparse
import hashlib
import sys
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import cache
from cases import SETS
from jobs import JOBS
from markdown import write_tables
from measure_jobs import measure_job, measure_job_peers
from measure_neuron import measure_neuron
from measure_peers import Tuned, measure_peers
from metrics import Figures
from neuron import Atlas, CommandError
from results import Results
from store import Store, write_json
from tables import tables

ROOT = Path(__file__).resolve().parents[2]
RESULTS = ROOT / "results" / "embeddings"
FOLDER_OPTIONS = {
    **dict.fromkeys(("banking77", "clinc150"), "text"),
    **{name: name for name in ("signs", "cifar100", "groceries", "faces")},
    **dict.fromkeys(("curekart", "sofmattress"), "chats"),
    **dict.fromkeys(("en", "de", "zh", "ar"), "languages"),
}
ALL_SETS = list(FOLDER_OPTIONS)


def parse() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="scripts/embeddings", description=__doc__)
    add = parser.add_argument
    add("--text", type=Path, metavar="FOLDER", help="Banking77 and CLINC150, as CSV files")
    add("--signs", type=Path, metavar="FOLDER", help="the hand signs, one folder a class")
    add("--cifar100", type=Path, metavar="FOLDER", help="CIFAR-100's train.bin and test.bin")
    add("--chats", type=Path, metavar="FOLDER", help="HINT3's two shops, as CSV files")
    add("--languages", type=Path, metavar="FOLDER", help="xSID in four languages, as CSV files")
    add("--groceries", type=Path, metavar="FOLDER", help="train and test, one folder a class")
    add("--faces", type=Path, metavar="FOLDER", help="Face Synthetics' pictures and their parts")
    add("--atlas", type=Path, metavar="FILE", default=ROOT / "build/native/atlas", help="to run")
    add("--sets", nargs="+", choices=ALL_SETS, default=ALL_SETS, help="print these; write no docs")
    add("--validation", action="store_true", help="score on validation data; write no docs")
    add("--peers-only", action="store_true", help="embed and run the peers, then stop")
    options = parser.parse_args()
    for name in options.sets:
        if not cache.has(name) and not getattr(options, FOLDER_OPTIONS[name]):
            parser.error(f"{name} is not embedded yet: give --{FOLDER_OPTIONS[name]} FOLDER")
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


def store_for(name: str, split: str, command: Path) -> Store[Figures]:
    """Figures are kept under the command's checksum, so that a new build is measured anew."""
    build = hashlib.sha256(command.read_bytes()).hexdigest()[:16]
    return Store[Figures](cache.FOLDER / name / "neuron" / f"{build}-{split}.json")


def run_jobs(jobs: list[str], split: str, command: Path) -> dict[str, Figures]:
    store = store_for("jobs", split, command)
    with TemporaryDirectory() as folder:
        atlas = Atlas(command.resolve(), Path(folder))
        for job in jobs:
            store.ensure(job, partial(measure_job, job, split, atlas))
    return {job: store.entries[job] for job in jobs}


def run_neuron(name: str, split: str, command: Path) -> dict[str, Figures]:
    store = store_for(name, split, command)
    with TemporaryDirectory() as folder:
        measure_neuron(name, split, Atlas(command.resolve(), Path(folder)), store)
    return store.entries


def main() -> None:
    options = parse()
    sets = [name for name in SETS if name in options.sets]
    jobs = [job for job in JOBS if JOBS[job].set in options.sets]
    for name in options.sets:
        ensure_embedded(name, getattr(options, FOLDER_OPTIONS[name]))
    peers = {name: run_peers(name) for name in sets}
    job_peers = Store[Tuned](RESULTS / "peers" / "jobs.json")
    for job in jobs:
        measure_job_peers(job, job_peers)
    if options.peers_only:
        return
    split = "validation" if options.validation else "test"
    neurons = {name: run_neuron(name, split, options.atlas) for name in sets}
    on_jobs = run_jobs(jobs, split, options.atlas)
    made = tables(Results(split, peers, neurons, job_peers.entries, on_jobs))
    print("\n\n".join(f"{name}\n\n{body}" for name, body in made.items()))
    if split == "test" and set(options.sets) == set(ALL_SETS):
        write_json(RESULTS / "neuron.json", neurons | {"jobs": on_jobs})
        write_tables(ROOT / "docs" / "embeddings.md", made)


if __name__ == "__main__":
    try:
        main()
    except (OSError, CommandError) as error:
        sys.exit(f"error: {error}")
    except KeyboardInterrupt:
        sys.exit("stopped: the same command goes on from here")
