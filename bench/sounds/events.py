"""Ten minutes of words and everyday sounds in a random order, in a quiet room.

The listener's constants were chosen on the other two speakers and another fold.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from atlas_neuron import AtlasClassifier, SoundEvent
from clips import RATE, Samples, samples_of, sounds, spoken
from figures import percent
from part import ours, publish

MINUTES, ROOM_NOISE, SHORTEST_GAP, TAUGHT_TAKES = 10, 10 ** (-60 / 20), 0.3, 5
HALVES = {"tuning": (["george", "nicolas"], "1"), "test": (["jackson", "theo"], "2")}


@dataclass(frozen=True)
class Job:
    same_voices: bool = True
    taught: str = "0123456789"
    overlaid: bool = False
    """Each word is said over an everyday sound that is 10 dB quieter, and not between two."""


JOBS = {
    "Ten words, in the voices that taught them": Job(),
    "In new voices": Job(same_voices=False),
    "Five words, among five untaught ones": Job(taught="01234"),
    "Spoken over the sounds": Job(overlaid=True),
}


def recording(half: str, overlaid: bool) -> tuple[Samples, list[SoundEvent]]:
    speakers, fold = HALVES[half]
    digits, everyday, random = spoken(), sounds(), np.random.default_rng(int(fold))
    said = digits.where(np.isin(digits.groups, speakers) & (digits.takes >= TAUGHT_TAKES))
    words = [(file.parent.name, samples_of(file)) for file in said]
    noises = list(map(samples_of, everyday.where(everyday.groups == fold)))
    # Each part is its label, its samples, and where in those the word lies.
    parts = [(label, word, 0, len(word)) for label, word in words]
    if overlaid:
        for i, (label, word) in enumerate(words):
            noise = noises[random.integers(len(noises))]
            both, first = noise / noise.std() * word.std() / 10**0.5, 3 * RATE
            both[first : first + len(word)] += word
            parts[i] = (label, both, first, len(word))
    else:
        parts += [("", noise, 0, 0) for noise in noises]
    samples = random.normal(0, ROOM_NOISE, MINUTES * 60 * RATE)
    spare = len(samples) - sum(len(part[1]) + SHORTEST_GAP * RATE for part in parts)
    gaps = SHORTEST_GAP * RATE + spare * random.dirichlet(np.ones(len(parts)))
    at, truths = 0, []
    for place, gap in zip(random.permutation(len(parts)), gaps, strict=True):
        label, own, first, length = parts[place]
        at += int(gap)
        samples[at : at + len(own)] += own
        truths.append(SoundEvent((at + first) / RATE, (at + first + length) / RATE, label, 1))
        at += len(own)
    return samples, truths


def taught_model(half: str, job: Job) -> AtlasClassifier:
    digits = spoken()
    own = np.isin(digits.groups, HALVES[half][0])
    chosen = own & (digits.takes < TAUGHT_TAKES) if job.same_voices else ~own
    chosen &= np.isin(digits.labels, list(job.taught))
    return AtlasClassifier().fit(digits.where(chosen), digits.labels[chosen])


def count_found(events: Sequence[SoundEvent], words: Sequence[SoundEvent]) -> int:
    """A word is found by an event with its label whose middle lies within it."""
    return sum(
        any(e.label == word.label and word.start < (e.start + e.end) / 2 < word.end for e in events)
        for word in words
    )


def heard(half: str, job: Job) -> tuple[float, float]:
    samples, truths = recording(half, job.overlaid)
    words = [truth for truth in truths if truth.label and truth.label in job.taught]
    events = taught_model(half, job).events((samples, RATE))
    found = count_found(events, words)
    return found / len(words), (len(events) - found) / MINUTES


def measure() -> None:
    rows = [["Ten minutes", "Words found", "False events a minute"]]
    for name, job in JOBS.items():
        found, false = ours(name, partial(heard, "test", job))
        rows.append([name, percent(found), f"{false:.1f}"])
    publish("events", rows)
