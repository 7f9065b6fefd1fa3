"""The tables of docs/locks.md."""

import json
import os
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path
from statistics import mean
from tempfile import TemporaryDirectory
from typing import Any

import linear_head
from command import DINOV2, Faces, atlas
from figures import percent
from part import data, ours, peer, publish, run_part

# Fixed before any result was seen. Nothing was tuned on the tested faces.
OTHER_EXAMPLES = (5, 8, 11, 14, 17)
TESTED = range(20, 70)
TESTED_DRAWN = range(1, 31)
TIMED = range(1, 9)

scratch = TemporaryDirectory()
MODEL = Path(scratch.name, "model.atlas")


def report(
    faces: Faces, example: int, tested: Sequence[int], training: Sequence[str], *viewing: str
) -> Any:
    return ours(
        " ".join([f"face {example}", *training, *viewing]),
        lambda: faces.score(faces.train(example, MODEL, *training), tested, *viewing),
    )


def compared(faces: Faces, examples: Sequence[int], tested: Sequence[int]) -> dict[str, list[Any]]:
    """Each method's scores from each example."""
    heads = peer(
        "linear head",
        lambda: linear_head.score([linear_head.fit(faces, it) for it in examples], faces, tested),
    )
    pretrained = [report(faces, example, tested, DINOV2) for example in examples]
    small = [report(faces, example, tested, ()) for example in examples]
    return {
        "**With `dinov2`**": pretrained,
        "… without agreement": [it["controls"]["noAgreement"] for it in pretrained],
        "A linear head on `dinov2`": heads,
        "The small encoder": small,
        "… and without agreement": [it["controls"]["noAgreement"] for it in small],
        "Copying the example's labels": [it["controls"]["copy"] for it in pretrained],
    }


def table(runs: Mapping[str, Sequence[Any]]) -> list[list[str]]:
    columns = [(level, kind) for level in (0, -1) for kind in ("accuracy", "miou")]
    return [["", "Finest: accuracy", "Mean IoU", "Coarsest: accuracy", "Mean IoU"]] + [
        [title, *(percent(mean(run[kind][level] for run in own)) for level, kind in columns)]
        for title, own in runs.items()
    ]


def real_faces() -> None:
    faces = Faces(data("faces"), (16, 8, 96, 96))
    runs = compared(faces, (1, *OTHER_EXAMPLES), TESTED)
    variants = {
        "`dinov2`, `--side 32`": [report(faces, 1, TESTED, (*DINOV2, "--side", "32"))],
        "`dinov2`, `--rotate 90`": [report(faces, 1, TESTED, DINOV2, "--rotate", "90")],
    }
    first = {title: own[:1] for title, own in runs.items()}
    publish("face-1", table({**first, **variants}))
    publish("other-faces", table({title: own[1:] for title, own in runs.items()}))


def drawn_faces() -> Faces:
    folder = Path(scratch.name, "faces")
    atlas("locks", "faces", "--count", TESTED_DRAWN.stop, "--out", folder)
    return Faces(folder, (0, 0, 96, 96))


def drawn() -> None:
    publish("drawn", table(compared(drawn_faces(), [0], TESTED_DRAWN)))
    starts = ours("toy", lambda: json.loads(atlas("locks", "toy", "--json"))["starts"])
    rows = [
        [it["start"], *(f"{it[key]:g}" for key in ("paper", "median", "everyPart"))]
        for it in starts
    ]
    publish("toy", [["Start", "The paper", "Median", "Until every part stays"], *rows])


def seconds(work: Callable[[], object]) -> float:
    """Of processor time, that of the commands included."""
    before = sum(os.times()[:4])
    work()
    return sum(os.times()[:4]) - before


def time() -> None:
    faces = drawn_faces()
    linear_head.network()

    def of_machine(training: Sequence[str], *viewing: str) -> list[float]:
        train = seconds(lambda: faces.train(0, MODEL, *training))
        return [train, seconds(lambda: faces.score(MODEL, TIMED, *viewing)) / len(TIMED)]

    def of_head() -> list[float]:
        heads = []
        train = seconds(lambda: heads.append(linear_head.fit(faces, 0)))
        return [train, seconds(lambda: linear_head.score(heads, faces, TIMED)) / len(TIMED)]

    methods: dict[str, Callable[[], list[float]]] = {
        "With `dinov2`": partial(of_machine, DINOV2),
        "… without agreement": partial(of_machine, DINOV2, "--rounds", "0"),
        "A linear head on `dinov2`": of_head,
        "The small encoder": partial(of_machine, ()),
    }
    rows = [[title, *(f"{it:.2f}" for it in ours(title, run))] for title, run in methods.items()]
    publish("time", [["Seconds on one core", "Training", "Scoring a picture"], *rows])


run_part({"faces": real_faces, "drawn": drawn, "time": time})
