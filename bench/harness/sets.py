"""The data sets of the suites in Python: texts, tables, and what the embedders make of them."""

import sys
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache, partial
from pathlib import Path
from typing import Any, Self

import numpy as np
import pandas as pd
from numpy.typing import NDArray

import part
from atlas_neuron import AtlasClassifier
from atlas_neuron._items import rows_for
from atlas_neuron._options import Options

type Floats = NDArray[np.floating]
type Integers = NDArray[np.integer]
type Flags = NDArray[np.bool]

# The label of an example that belongs to none of the classes.
UNKNOWN = -1


@dataclass(frozen=True)
class Rows:
    """Examples, and their classes counted from 0. `kind` is the neuron's `input`."""

    x: NDArray[Any]
    y: Integers
    kind: str = "embeddings"

    def __len__(self) -> int:
        return len(self.y)

    def __add__(self, later: Self) -> Self:
        x, y = np.concatenate([self.x, later.x]), np.concatenate([self.y, later.y])
        return replace(self, x=x, y=y)

    @property
    def classes(self) -> int:
        return int(self.y.max()) + 1

    def take(self, chosen: Integers | Flags | slice) -> Self:
        return replace(self, x=self.x[chosen], y=self.y[chosen])

    def shuffled(self, *seed: int) -> Self:
        return self.take(np.random.default_rng(seed).permutation(len(self)))

    def known(self) -> Self:
        return self.take(self.y != UNKNOWN)

    def places(self) -> Integers:
        """Each example's place within its class, in a shuffle that never changes."""
        generator = np.random.default_rng(0)
        place = np.zeros(len(self), dtype=np.int64)
        for label in np.unique(self.y):
            members = np.flatnonzero(self.y == label)
            place[members] = generator.permutation(len(members))
        return place

    def model(self, **options: Any) -> Any:
        return AtlasClassifier(input=self.kind, **options)

    def fitted(self, **options: Any) -> Any:
        return self.model(**options).fit(self.x, self.y)


def csv_file(name: str) -> Path:
    """Such as "tables/iris". It may be gzipped."""
    folder, _, stem = name.partition("/")
    plain = part.data(folder) / f"{stem}.csv"
    return plain if plain.exists() else part.data(f"{name}.csv.gz")


def texts(name: str) -> pd.DataFrame:
    """The columns `text` and `label`."""
    return pd.read_csv(csv_file(name), header=0, names=["text", "label"], na_filter=False)


def table(name: str) -> Rows:
    """The label is the last column. `x` has objects if a column has texts."""
    frame = pd.read_csv(csv_file(name))
    x = frame.iloc[:, :-1].to_numpy()
    x = x if x.dtype == object else x.astype(np.float32)
    return Rows(x, pd.factorize(frame.iloc[:, -1])[0], "table")


type Splits = dict[str, Rows]


def _requests(name: str, *others: str) -> Splits:
    frames = {split: texts(f"{name}-{split}") for split in ("train", "test", *others)}
    intents = pd.Index(sorted(set(frames["train"]["label"])))
    # An intent that is not among them gets -1, which is UNKNOWN.
    return {
        split: Rows(frame["text"].to_numpy(object), intents.get_indexer(frame["label"]), "text")
        for split, frame in frames.items()
    }


def _with_validation(name: str, split: str, every: int) -> Splits:
    """For a set that has none: one in so many of a split's requests of each intent."""
    splits = _requests(name)
    whole = splits[split]
    held = whole.places() % every == every - 1
    return splits | {split: whole.take(~held), "validation": whole.take(held)}


def _photographs(name: str) -> Rows:
    paths = sorted(path for path in part.data(name).glob("*/*") if path.suffix.lower() == ".jpg")
    _, labels = np.unique([path.parent.name for path in paths], return_inverse=True)
    return Rows(np.array(paths), labels, "images")


def _cut(whole: Rows, **counts: int) -> Splits:
    """So many examples of each class for each split, or what is left."""
    splits = np.searchsorted(np.cumsum(list(counts.values())), whole.places(), "right")
    return {name: whole.take(splits == number) for number, name in enumerate(counts)}


def _groceries() -> Splits:
    known = _cut(_photographs("groceries/train"), validation=3, train=9)
    return known | {"test": _photographs("groceries/test")}


def _cifar10() -> Splits:
    def batch(name: str) -> Rows:
        """A record is a label and three planes of 32 by 32."""
        records = np.fromfile(part.data(f"cifar10/{name}.bin"), np.uint8).reshape(-1, 3073)
        pixels = records[:, 1:].reshape(-1, 3, 32, 32).transpose(0, 2, 3, 1)
        return Rows(pixels, records[:, 0].astype(np.int64), "images")

    known = _cut(batch("data_batch_1"), train=120, validation=30)
    return known | _cut(batch("test_batch"), test=100)


_CLINC_SPLITS = ("validation", "unknown-validation", "unknown-test")
# Each has the splits "train", "validation" and "test", and the embedder that a user would get.
_SOURCES: dict[str, tuple[str, Callable[[], Splits]]] = {
    "banking77": ("english", partial(_with_validation, "text/banking77", "train", 6)),
    "clinc150": ("english", partial(_requests, "text/clinc150", *_CLINC_SPLITS)),
    "curekart": ("english", partial(_with_validation, "chats/curekart", "test", 2)),
    "sofmattress": ("english", partial(_with_validation, "chats/sofmattress", "test", 2)),
    "en": ("english", partial(_with_validation, "languages/en", "test", 2)),
    "de": ("multilingual", partial(_with_validation, "languages/de", "test", 2)),
    "zh": ("multilingual", partial(_with_validation, "languages/zh", "test", 2)),
    "ar": ("multilingual", partial(_with_validation, "languages/ar", "test", 2)),
    "signs": ("resnet18", lambda: _cut(_photographs("signs"), train=100, validation=40, test=999)),
    "groceries": ("resnet18", _groceries),
    "cifar10": ("resnet18", _cifar10),
}


def items(name: str) -> Splits:
    """A set's splits before they are embedded."""
    return _SOURCES[name][1]()


def _embed(embedder: str, examples: Rows) -> Floats:
    options = Options.of(vars(examples.model(embedder=embedder)))
    return np.asarray(rows_for(None, options, list(examples.x)).floats())


@cache
def _embedded_split(name: str, split: str) -> Rows:
    embedder, examples = _SOURCES[name][0], items(name)[split]
    file = part.cache() / f"{name}-{split}.npz"
    kept = np.load(file)["x"] if file.exists() else []
    # The first row shows whether the embedder has changed since.
    first = _embed(embedder, examples.take(slice(1)))
    if len(kept) == len(examples) and _same_numbers(kept[:1], first):
        return Rows(np.asarray(kept), examples.y)
    print(f"embedding {name}, {split}", file=sys.stderr)
    rows, draft = Rows(_embed(embedder, examples), examples.y), file.with_suffix(".part.npz")
    np.savez(draft, x=rows.x, y=rows.y)
    draft.replace(file)
    return rows


def _same_numbers(first: Any, second: Any) -> bool:
    """But for the rounding that differs between processors."""
    return np.shape(first) == np.shape(second) and np.allclose(first, second, atol=1e-3)


def embedded(name: str, split: str, *more: str) -> Rows:
    """These splits of a set, one after the other. Each is embedded once, into the cache."""
    return sum((_embedded_split(name, each) for each in more), _embedded_split(name, split))


def peer_on[Value](name: str, key: str, measure: Callable[[], Value]) -> Value:
    """As `part.peer`, for a figure that holds only as long as the set's embedder is the same."""
    row = embedded(name, "train").x[0, :16].astype(float).round(4).tolist()
    if not _same_numbers(part.peer(f"{name}/first row", lambda: row), row):
        sys.exit(f"error: the peers were measured on other rows of {name}; run with --fresh")
    return part.peer(key, measure)
