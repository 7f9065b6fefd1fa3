"""Measures `sure`, `pick` and `review`, and writes the tables of docs/asking.md."""

import argparse
import sys
import warnings
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import mean

import loop
import picking
import suspects
from data import Folders
from loop import Figures
from markdown import percent, table, write_tables
from store import Store

ROOT = Path(__file__).resolve().parents[2]
RESULTS = ROOT / "results" / "asking"
ORDERS = 10
RIVAL_ORDERS = 1
PICKING_DRAWS = 5
DRAWS_OF_SMALL_PILES = 20
SPOILING_DRAWS = 3


def measured(
    store: Store[Figures], name: str, seeds: int, measure: Callable[[int], Figures]
) -> dict[str, list[float]]:
    """Each figure, for all the seeds that have it."""
    print(name, file=sys.stderr)
    columns: dict[str, list[float]] = {}
    for seed in range(seeds):
        store.ensure(f"{name}/{seed}", partial(measure, seed))
        for key, value in store.entries[f"{name}/{seed}"].items():
            columns.setdefault(key, []).append(value)
    return columns


def average(shares: list[float] | None) -> str:
    return percent(mean(shares) if shares else None)


def spread(shares: list[float] | None) -> str:
    return f"{percent(min(shares))} to {percent(max(shares))}" if shares else ""


def loop_table(folders: Folders, store: Store[Figures]) -> str:
    def line(name: str, traffic: Callable[[int], loop.Traffic]) -> list[str]:
        ours = measured(store, name, ORDERS, lambda s: loop.run_loop(traffic(s), "sure", s))
        rival = measured(
            store, f"{name}, fixed", RIVAL_ORDERS, lambda s: loop.run_loop(traffic(s), "fixed", s)
        )
        keys = ("coverage", "precision")
        cells = [show(ours.get(key)) for key in keys for show in (average, spread)]
        return [name, *cells, " at ".join(average(rival.get(key)) for key in keys)]

    header = ["", "Coverage", "Range", "Precision", "Range", "A fixed limit of 0.95"]
    return table(header, [line(*each) for each in loop.traffics(folders).items()])


def fit_table(folders: Folders, store: Store[Figures]) -> str:
    def line(name: str) -> list[str]:
        runs = measured(store, name, 1, lambda _: loop.run_fit(*loop.fits(folders)[name]()))
        return [name, *(average(runs.get(key)) for key in ("accuracy", "coverage", "precision"))]

    header = ["", "Accuracy of all answers", "Coverage", "Precision"]
    return table(header, [line(name) for name in loop.fits(folders)])


def pick_table(folders: Folders, store: Store[Figures]) -> str:
    def line(name: str, pile: picking.Pile) -> list[str]:
        draws = PICKING_DRAWS if pile.labels > 100 else DRAWS_OF_SMALL_PILES
        runs = measured(store, name, draws, partial(picking.run_picking, pile))
        return [name, str(pile.labels), *(average(runs[k]) for k in ("rounds", "once", "random"))]

    header = ["", "Labels", "Picked in five rounds", "Picked at once", "At random"]
    return table(header, [line(name, pile()) for name, pile in picking.piles(folders).items()])


def pick_time_table(folders: Folders, store: Store[Figures]) -> str:
    def line(name: str) -> list[str]:
        rows = picking.large_piles(folders)[name]
        runs = measured(store, name, 1, lambda _: picking.time_picking(rows()))
        [answering] = runs["answering"]
        ratios = (f"{runs[count][0] / answering:.1f}×" for count in ("100", "1000"))
        return [name, f"{answering:.1f} s", *ratios]

    header = ["100,000 rows", "Answering", "Picking 100", "Picking 1,000"]
    return table(header, [line(name) for name in picking.large_piles(folders)])


def suspects_table(folders: Folders, store: Store[Figures]) -> str:
    def line(name: str) -> list[str]:
        rows = suspects.labelled_sets(folders)[name]()
        tuned = measured(store, f"{name}, tuning", 1, lambda _: suspects.best_strength(rows))
        measure = partial(suspects.run_suspects, rows, tuned["strength"][0])
        runs = measured(store, name, SPOILING_DRAWS, measure)
        counts = (mean(runs[key]) for key in ("wrong", "suspects", "review", "cleanlab", "ranking"))
        time = f"{sum(runs['seconds']) / sum(runs['their seconds']):.2f}×"
        same = "yes" if all(runs["same twice"]) else "no"
        return [name, *(f"{count:.0f}" for count in counts), time, same]

    header = ["", "Made wrong", "Suspects", "**`review`**", "cleanlab", "Its ranking alone"]
    header += ["Time over cleanlab's", "Same if imported twice"]
    return table(header, [line(name) for name in suspects.labelled_sets(folders)])


PARTS = {
    "loop": loop_table,
    "fit": fit_table,
    "pick": pick_table,
    "pick-time": pick_time_table,
    "suspects": suspects_table,
}


def main() -> None:
    parser = argparse.ArgumentParser(prog="bench/asking/run", description=__doc__)
    add = parser.add_argument
    add("--tables", type=Path, metavar="FOLDER", required=True, help="CSV files, the label last")
    add("--streams", type=Path, metavar="FOLDER", required=True, help="with electricity.csv")
    add("--parts", nargs="+", choices=list(PARTS), default=list(PARTS))
    add("--anew", action="store_true", help="drop these parts' results in results/asking first")
    options = parser.parse_args()
    warnings.simplefilter("ignore")
    folders = Folders(options.tables, options.streams)
    for part in options.parts:
        path = RESULTS / f"{part}.json"
        if options.anew:
            path.unlink(missing_ok=True)
        made = PARTS[part](folders, Store[Figures](path))
        print(made, end="\n\n", flush=True)
        write_tables(ROOT / "docs" / "asking.md", {part: made})


if __name__ == "__main__":
    try:
        main()
    except OSError as error:
        sys.exit(f"error: {error}")
    except KeyboardInterrupt:
        sys.exit("stopped: the same command, without --anew, goes on from here")
