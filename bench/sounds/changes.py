"""A change that loses nothing of a clip should not change its label."""

import io
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np
import soundfile

from atlas_neuron import AtlasClassifier
from clips import Clips, Samples, samples_of, sounds, spoken
from figures import percent
from part import ours, publish


def as_file(samples: Samples, rate: int, kind: str = "WAV") -> bytes:
    """A WAV file has 16 bits, so a quieter clip also gains the noise of rounding."""
    file = io.BytesIO()
    soundfile.write(file, np.clip(samples, -1, 1), rate, format=kind)
    return file.getvalue()


def edited(edit: Callable[[Samples, int], Samples], kind: str = "WAV") -> Callable[[Path], bytes]:
    def change(file: Path) -> bytes:
        samples, rate = soundfile.read(file)
        return as_file(edit(samples, rate), rate, kind)

    return change


CHANGES: dict[str, Callable[[Path], bytes]] = {
    "At 16 kHz": lambda file: as_file(samples_of(file), 16_000),
    "At 48 kHz": lambda file: as_file(samples_of(file, 48_000), 48_000),
    "In stereo": edited(lambda samples, _: np.stack([samples, 0.7 * samples], axis=1)),
    "20 dB quieter": edited(lambda samples, _: samples / 10),
    "With a second of silence on either side": edited(np.pad),
    "As MP3": edited(lambda samples, _: samples, "MP3"),
}


def unchanged(clips: Clips, tested: list[str]) -> dict[str, float]:
    asked = np.isin(clips.groups, tested)
    model = AtlasClassifier().fit(clips.where(~asked), clips.labels[~asked])
    files = clips.where(asked)
    before = model.predict(files)
    return {
        name: float(np.mean(model.predict(list(map(change, files))) == before))
        for name, change in CHANGES.items()
    }


def measure() -> None:
    digits = ours("digits", partial(unchanged, spoken(), ["jackson", "theo"]))
    everyday = ours("sounds", partial(unchanged, sounds(), ["3"]))
    rows = [[name, percent(digits[name]), percent(everyday[name])] for name in CHANGES]
    publish("changes", [["The same label", "Digits, from 8 kHz", "Sounds, from 16 kHz"], *rows])
