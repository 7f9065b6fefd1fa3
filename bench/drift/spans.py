"""The stretches of each stream whose accuracy is reported."""

import json
from pathlib import Path

from streams import SWAP_ROWS

# Every span starts and ends at a multiple of this, or at the end of its stream.
STEP = 50
SWAP = {
    "swapped": slice(SWAP_ROWS + 300, SWAP_ROWS + 1300),
    "returned": slice(2 * SWAP_ROWS + 50, 2 * SWAP_ROWS + 1050),
}
PARTS = {"electricity": {"first": slice(10_000)}, "shuttle": SWAP, "diamonds": SWAP}

Scores = dict[str, float]
# By learner, and then by its setting.
Measured = dict[str, dict[str, Scores]]


def scores(stream: str, right: list[float]) -> Scores:
    """`right` has 1 for each row that was answered rightly, or the share in its stretch of STEP."""
    spans = {"all": slice(None), **PARTS.get(stream, {})}
    return {name: round(sum(right[span]) / len(right[span]), 5) for name, span in spans.items()}


def write_json(path: Path, value: object) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_suffix(".tmp")
    draft.write_text(json.dumps(value, indent=2) + "\n")
    draft.replace(path)
