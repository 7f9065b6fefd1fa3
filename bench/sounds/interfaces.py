"""The comparison that bench/python makes for sentences and pictures, on WAV and Ogg files."""

import runpy

from clips import sounds, spoken
from part import ROOT, data, ours, publish


def measure() -> None:
    compared = runpy.run_path(str(ROOT / "bench/python/agreement.py"))["compared"]
    files = list(map(str, [*spoken().files[::20], *sounds().files[::6]]))
    cells = ours("clips", lambda: compared(data("spoken"), files, True))
    header = ["Against the command", "Other labels", "Largest gap in a probability"]
    publish("agreement", [header, *([name, *own] for name, own in cells.items())])
