"""Usage: neuron.py MNIST_FOLDER WORLDS

The preset `paper` in NumPy, after docs/algorithm.md, as a peer to time the core against. It learns
Permuted MNIST in batches of 128, scores every world's test set, and prints JSON.
"""

import json
import sys
import time
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]
Labels = NDArray[np.intp]

BATCH = 128
SCORING_BATCH = 1000
CLASSES = 10
CODE = 256
DIRECTIONS = 16
LANDMARKS = 128
MOST_ABSORBED = 1000
USUAL_BATCHES = 50
FAMILIAR_SHARE = 0.85
STREAK = 3
CALIBRATION_ROWS = 24


def at_unit_length(rows: Floats) -> Floats:
    return rows / np.sqrt(np.einsum("ij,ij->i", rows, rows))[:, None]


class Entry:
    """One class on one page."""

    def __init__(self, width: int) -> None:
        self.examples = 0
        self.mean = np.zeros(width, np.float32)
        self.directions = np.zeros((0, width), np.float32)
        self.spreads = np.zeros(0, np.float32)
        self.sums = np.zeros((0, CODE), np.float32)
        self.absorbed = np.zeros(0, np.float32)
        self.landmarks = self.sums

    def learn_chart(self, images: Floats) -> None:
        share = len(images) / (self.examples + len(images))
        shift = images.mean(axis=0) - self.mean
        centre = self.mean + (1 - (1 - share) ** 0.5) * shift
        stack = np.vstack([self.spreads[:, None] * self.directions, images - centre])
        # The small Gram matrix is several times faster than a singular value decomposition.
        scatter, mixtures = np.linalg.eigh(stack @ stack.T)
        kept = np.flatnonzero(scatter > 1e-5 * max(scatter[-1], 1))[-DIRECTIONS:]
        self.spreads = np.sqrt(scatter[kept])
        self.directions = (mixtures[:, kept] / self.spreads).T @ stack
        self.mean = self.mean + share * shift
        self.examples += len(images)

    def learn_landmarks(self, codes: Floats) -> None:
        seeds, rest = np.split(codes, [LANDMARKS - len(self.sums)])
        if len(seeds) > 0:
            self.sums = np.vstack([self.sums, seeds])
            self.absorbed = np.append(self.absorbed, np.ones(len(seeds), np.float32))
            self.landmarks = at_unit_length(self.sums)
        nearest = (rest @ self.landmarks.T).argmax(axis=1)
        for landmark, code in zip(nearest, rest, strict=True):
            if self.absorbed[landmark] < MOST_ABSORBED:
                self.sums[landmark] += code
                self.absorbed[landmark] += 1
        self.landmarks[nearest] = at_unit_length(self.sums[nearest])


@dataclass
class Page:
    entries: dict[int, Entry] = field(default_factory=dict)
    familiarities: list[float] = field(default_factory=list)

    def familiarity(self, codes: Floats) -> float:
        landmarks = np.vstack([entry.landmarks for entry in self.entries.values()])
        return float((codes @ landmarks.T).max(axis=1).mean())

    def threshold(self) -> float:
        return FAMILIAR_SHARE * float(np.mean(self.familiarities or [0]))

    def clearly_fits(self, codes: Floats, labels: Labels) -> bool:
        """Each example's own class gives a lower bound, at a tenth of the cost."""
        if len(self.familiarities) < USUAL_BATCHES:
            return False
        cosines = [
            (codes[labels == label] @ entry.landmarks.T).max(axis=1).sum()
            for label, entry in self.entries.items()
        ]
        return bool(sum(cosines) / len(codes) >= self.threshold())


class Neuron:
    def __init__(self, width: int) -> None:
        gaussians = np.random.default_rng(0).standard_normal((width, CODE), np.float32)
        self.projection = gaussians - gaussians.mean(axis=0)  # It takes off each row's own mean.
        self.pages = [Page()]
        self.open = self.pages[0]
        self.streak = 0
        self.log_weights = np.log(np.array([50, 0.2]))
        self.moments = np.zeros((2, 2))
        self.steps = 0

    def distances(self, images: Floats, codes: Floats, pages: list[Page]) -> Floats:
        """By term, row and class: to the nearest landmark, and off the chart."""
        least = np.full((2, len(images), CLASSES), 1e4, np.float32)
        energies = np.einsum("ij,ij->i", images, images)
        for page in pages:
            entries = page.entries.values()
            frames = np.vstack([part for e in entries for part in (e.mean, e.directions)])
            products = images @ frames.T
            first = 0
            for label, entry in page.entries.items():
                end = first + 1 + len(entry.directions)
                along = products[:, first + 1 : end] - entry.directions @ entry.mean
                from_mean = energies - 2 * products[:, first] + entry.mean @ entry.mean
                landmark = 1 - (entry.landmarks @ codes.T).max(axis=0)
                here = (landmark, from_mean - np.einsum("ij,ij->i", along, along))
                least[:, :, label] = np.minimum(least[:, :, label], here)
                first = end
        return least

    def classify(self, images: Floats) -> Labels:
        distances = self.distances(images, at_unit_length(images @ self.projection), self.pages)
        best: Labels = np.tensordot(np.exp(self.log_weights), distances, 1).argmin(axis=1)
        return best

    def calibrate(self, images: Floats, codes: Floats, labels: Labels) -> None:
        """One Adam step on the cross-entropy, in the logarithms of the weights."""
        terms = np.exp(self.log_weights)[:, None, None] * self.distances(images, codes, [self.open])
        costs = terms.sum(axis=0)
        odds = np.exp(costs.min(axis=1, keepdims=True) - costs)
        errors = np.eye(CLASSES)[labels] - odds / odds.sum(axis=1, keepdims=True)
        slope = (errors * terms).sum(axis=2).mean(axis=1)
        decays = np.array([[0.9], [0.999]])
        self.steps += 1
        self.moments += (1 - decays) * (np.array([slope, slope**2]) - self.moments)
        first, second = self.moments / (1 - decays**self.steps)
        self.log_weights -= 0.01 * first / (np.sqrt(second) + 1e-8)

    def choose_page(self, codes: Floats, labels: Labels) -> bool:
        """False if the batch is unfamiliar, and is not to be learned."""
        if self.open.entries and not self.open.clearly_fits(codes, labels):
            familiarity = self.open.familiarity(codes)
            if familiarity < self.open.threshold():
                self.streak += 1
                if self.streak < STREAK:
                    return False
                self.open = max(self.pages, key=lambda page: page.familiarity(codes))
                if self.open.familiarity(codes) < self.open.threshold():
                    self.open = Page()
                    self.pages.append(self.open)
            elif len(self.open.familiarities) < USUAL_BATCHES:
                self.open.familiarities.append(familiarity)
        self.streak = 0
        return True

    def learn(self, images: Floats, labels: Labels) -> None:
        codes = at_unit_length(images @ self.projection)
        if not self.choose_page(codes, labels):
            return
        entries = self.open.entries
        if len(entries) == CLASSES and all(e.examples >= 4 * DIRECTIONS for e in entries.values()):
            some = slice(CALIBRATION_ROWS)
            self.calibrate(images[some], codes[some], labels[some])
        for label in np.unique(labels).tolist():
            if label not in entries:
                entries[label] = Entry(images.shape[1])
            entries[label].learn_chart(images[labels == label])
            entries[label].learn_landmarks(codes[labels == label])


def read_mnist(folder: Path, part: str) -> tuple[Floats, Labels]:
    pixels = np.fromfile(folder / f"{part}-images-idx3-ubyte", np.uint8, offset=16)
    labels = np.fromfile(folder / f"{part}-labels-idx1-ubyte", np.uint8, offset=8)
    return pixels.reshape(len(labels), -1).astype(np.float32) / 255, labels.astype(np.intp)


def main(folder: Path, worlds: int) -> None:
    (images, labels), (tests, truths) = read_mnist(folder, "train"), read_mnist(folder, "t10k")
    width = images.shape[1]
    shuffles = [np.random.default_rng(world).permutation(width) for world in range(worlds)]
    neuron = Neuron(width)
    learning = scoring = 0.0
    right = 0
    for shuffle in shuffles:
        world = images.take(shuffle, axis=1)
        start = time.perf_counter()
        for first in range(0, len(world), BATCH):
            neuron.learn(world[first : first + BATCH], labels[first : first + BATCH])
        learning += time.perf_counter() - start
    for shuffle in shuffles:
        batches = np.split(tests.take(shuffle, axis=1), len(tests) // SCORING_BATCH)
        start = time.perf_counter()
        answers = np.concatenate([neuron.classify(batch) for batch in batches])
        scoring += time.perf_counter() - start
        right += int((answers == truths).sum())
    accuracy = right / (worlds * len(tests))
    print(json.dumps({"accuracy": accuracy, "learnSeconds": learning, "scoreSeconds": scoring}))


if __name__ == "__main__":
    main(Path(sys.argv[1]), int(sys.argv[2]))
