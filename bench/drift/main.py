"""The neuron and River's learners on streams. Each row is answered, and then learned."""

from collections.abc import Callable
from functools import cache, partial
from pathlib import Path
from statistics import fmean
from tempfile import TemporaryDirectory

import river

import streams
from figures import UNTUNED, Figures, best_in_bold, mean_of, publish_headline, untuned
from part import atlas, data, ours, peer, publish, run_part
from peers import PEERS, test_first
from streams import SWAP_ROWS, Stream

FOLLOW = "`follow`"
NEURONS = {FOLLOW: ["--follow"], "Without": []}
# Every span starts and ends at a multiple of this, or at the end of its stream.
STEP = 50
WHOLE = {"all": slice(None)}
SWAPS = {
    "swapped": slice(SWAP_ROWS + 300, SWAP_ROWS + 1300),
    "returned": slice(2 * SWAP_ROWS + 50, 2 * SWAP_ROWS + 1050),
}
GENERATORS = {
    "SEA, sudden": streams.sea,
    "Hyperplane, turning": streams.hyperplane,
    "Sine, sudden": streams.sine,
    "STAGGER, sudden": streams.stagger,
    "Agrawal, gradual": streams.agrawal,
    "Random RBF, moving": streams.moving_centres,
    "LED, sudden": streams.led,
    "Mixed, gradual" + UNTUNED: streams.mixed,
    "Random trees, sudden" + UNTUNED: streams.random_trees,
    "Waveform, sudden" + UNTUNED: streams.waveform,
}


def neuron_first(flags: list[str], stream: Stream) -> list[float]:
    """For each row, the share of right answers in its stretch of STEP rows."""
    with TemporaryDirectory() as folder:
        file = Path(folder, "stream.csv")
        stream.write(file)
        reading = ["--input", "table", "--header", "--label-column", "label"]
        result = atlas(
            "train", file, "--test-first", "--json", "--report-every", str(STEP), *reading, *flags
        )
    right: list[float] = []
    for stretch in result["curve"]:
        right += [stretch["accuracy"]] * (stretch["rows"] - len(right))
    return right


def measure(
    name: str, make: Callable[[], Stream], spans: dict[str, slice] = WHOLE
) -> dict[str, Figures]:
    """By span and learner. A peer has its best setting for each span."""
    stream = cache(make)

    def scores(run: Callable[[Stream], list[float]]) -> Figures:
        right = run(stream())
        return {span: round(fmean(right[rows]), 5) for span, rows in spans.items()}

    runs = {
        neuron: [ours(f"{name}/{neuron}", partial(scores, partial(neuron_first, flags)))]
        for neuron, flags in NEURONS.items()
    }
    for rival, settings in PEERS.items():
        runs[rival] = [
            peer(f"{name}/{rival}/{setting}", partial(scores, partial(test_first, learner)))
            for setting, learner in settings.items()
        ]
    return {
        span: {learner: max(run[span] for run in own) for learner, own in runs.items()}
        for span in spans
    }


def recorded() -> dict[str, Figures]:
    rows = {
        name.title(): measure(name, partial(streams.read, f"streams/{name}"))["all"]
        for name in ("electricity", "weather")
    }
    for name, *labels in (("shuttle", "Rad.Flow", "High"), ("diamonds", "Ideal", "Premium")):
        spans = measure(name, partial(streams.swapped, f"tables/{name}", *labels), SWAPS)
        rows[f"{name.title()}, from 300 rows after two labels swap"] = spans["swapped"]
        rows[f"{name.title()}, from 50 rows after they swap back"] = spans["returned"]
    return rows


def steady() -> dict[str, Figures]:
    """Tables in a random order, where nothing drifts."""
    names = sorted(path.name.partition(".")[0] for path in data("tables").glob("*.csv*"))
    return {
        f"Mean of {len(names)} shuffled tables{title}": mean_of(
            [measure(f"{kind}/{x}", partial(streams.steady, x, wrong))["all"] for x in names]
        )
        for kind, title, wrong in (("clean", "", 0), ("noisy", ", 10% wrong labels", 0.1))
    }


def accuracy() -> None:
    generated = {title: measure(make.__name__, make)["all"] for title, make in GENERATORS.items()}
    unseen = untuned(generated)
    means = {
        f"Mean of the {len(generated)} generators": mean_of([*generated.values()]),
        "Mean of" + UNTUNED: mean_of(unseen),
    }
    learners = [*NEURONS, *PEERS]
    results = recorded() | generated | means | steady()
    rows = [[title, *best_in_bold(figures, learners)] for title, figures in results.items()]
    version = peer("version", lambda: f"River {river.__version__}")
    publish("accuracy", [["Stream", *learners], *rows], version)
    title = f"[Drifting streams](docs/results.md), {len(unseen)} generated ones, with `follow`"
    publish_headline(title, mean_of(unseen), FOLLOW, [*PEERS])


run_part({"accuracy": accuracy})
