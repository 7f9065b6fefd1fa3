"""The streams: recorded, with two labels swapped, and from River's generators."""

import csv
import gzip
import itertools
import random
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from river.datasets import synth

from sets import csv_file

Cell = float | str
Row = tuple[list[Cell], str]
Drawn = Iterator[tuple[dict[object, float], object]]

SWAP_ROWS = 4000
GENERATED_ROWS = 10_000
GRADUAL_ROWS = 1000
SHUFFLED_ROWS = 2000


@dataclass(frozen=True)
class Stream:
    names: list[str]
    rows: list[Row]

    def write(self, path: Path) -> None:
        with path.open("w", newline="") as file:
            writer = csv.writer(file)
            writer.writerow([*self.names, "label"])
            writer.writerows([*cells, label] for cells, label in self.rows)


def cell_of(text: str) -> Cell:
    try:
        return float(text)
    except ValueError:
        return text


def read(name: str) -> Stream:
    path = csv_file(name)
    with (gzip.open if path.suffix == ".gz" else open)(path, "rt", newline="") as file:
        header, *lines = csv.reader(file)
    return Stream(header[:-1], [([cell_of(c) for c in line[:-1]], line[-1]) for line in lines])


def shuffled(stream: Stream, most: int, wrong: float = 0) -> Stream:
    """At most that many rows, of which the share `wrong` get some other label."""
    chance = random.Random(0)
    rows = chance.sample(stream.rows, min(most, len(stream.rows)))
    labels = sorted({label for _, label in rows})

    def spoil(label: str) -> str:
        others = [other for other in labels if other != label]
        return chance.choice(others) if chance.random() < wrong else label

    return Stream(stream.names, [(cells, spoil(label)) for cells, label in rows])


def swapped(name: str, first: str, second: str) -> Stream:
    """Two classes of a table, whose labels swap after 4,000 rows and swap back after 4,000 more."""
    table = read(name)
    other = {first: second, second: first}
    pair = Stream(table.names, [row for row in table.rows if row[1] in other])
    rows = shuffled(pair, 2 * SWAP_ROWS + 1050).rows
    return Stream(
        table.names,
        [(cells, other[y] if i // SWAP_ROWS == 1 else y) for i, (cells, y) in enumerate(rows)],
    )


def drawn(source: Drawn, categories: tuple[str, ...] = ()) -> Stream:
    pairs = list(itertools.islice(source, GENERATED_ROWS))
    names = [name if isinstance(name, str) else f"x{name}" for name in pairs[0][0]]

    def cells(x: dict[object, float]) -> list[Cell]:
        return [f"c{v}" if name in categories else round(float(v), 5) for name, v in x.items()]

    return Stream(names, [(cells(x), str(y)) for x, y in pairs])


def in_turn(concepts: list[Drawn], width: int = 1) -> Drawn:
    """Each concept for an equal time. Over `width` rows, the next one gradually takes over."""
    chance = random.Random(0)
    each = GENERATED_ROWS // len(concepts)
    for row in range(GENERATED_ROWS):
        turn = (row + chance.randrange(width) - width // 2) // each
        yield next(concepts[min(max(turn, 0), len(concepts) - 1)])


def sea() -> Stream:
    return drawn(in_turn([iter(synth.SEA(variant=v, noise=0.1, seed=v)) for v in range(4)]))


def hyperplane() -> Stream:
    return drawn(iter(synth.Hyperplane(seed=1, n_drift_features=10, mag_change=0.001)))


def sine() -> Stream:
    return drawn(in_turn([iter(synth.Sine(f, seed=f, has_noise=True)) for f in range(4)]))


def stagger() -> Stream:
    concepts: list[Drawn] = [iter(synth.STAGGER(i % 3, seed=i)) for i in range(4)]
    return drawn(in_turn(concepts), ("size", "color", "shape"))


def agrawal() -> Stream:
    concepts: list[Drawn] = [iter(synth.Agrawal(f, seed=f, perturbation=0.05)) for f in range(4)]
    return drawn(in_turn(concepts, GRADUAL_ROWS), ("car", "zipcode"))


def moving_centres() -> Stream:
    return drawn(iter(synth.RandomRBFDrift(1, 1, n_classes=4, change_speed=0.001)))


def led() -> Stream:
    concepts: list[Drawn] = [
        iter(synth.LEDDrift(i, 0.1, irrelevant_features=True, n_drift_features=2 * i))
        for i in range(4)
    ]
    return drawn(in_turn(concepts))


def mixed() -> Stream:
    return drawn(in_turn([iter(synth.Mixed(i % 2, seed=i)) for i in range(4)], GRADUAL_ROWS))


def random_trees() -> Stream:
    concepts: list[Drawn] = [
        iter(synth.RandomTree(seed_tree=i, seed_sample=i, n_classes=4)) for i in range(4)
    ]
    return drawn(in_turn(concepts), tuple(f"x_cat_{i}" for i in range(5)))


def waveform() -> Stream:
    """Each concept moves the wave five more columns along."""

    def moved(by: int) -> Drawn:
        for x, y in synth.Waveform(seed=by):
            yield {column: x[(column + by) % len(x)] for column in x}, y

    return drawn(in_turn([moved(5 * i) for i in range(4)]))


def steady(name: str, wrong: float) -> Stream:
    return shuffled(read(f"tables/{name}"), SHUFFLED_ROWS, wrong)
