"""Repeating the last label, and River's learners. Each has a few settings, and its best counts."""

from collections.abc import Callable
from typing import Protocol

from river import compose, dummy, forest, neighbors, preprocessing, tree

from streams import Cell, Stream


class Learner(Protocol):
    def predict_one(self, x: dict[str, Cell]) -> str | None: ...
    def learn_one(self, x: dict[str, Cell], y: str) -> None: ...


def nearest(window: int, count: int) -> Learner:
    numbers = compose.SelectType(float) | preprocessing.StandardScaler()
    categories = compose.SelectType(str) | preprocessing.OneHotEncoder()
    search = neighbors.LazySearch(window_size=window)
    learner: Learner = (numbers + categories) | neighbors.KNNClassifier(count, engine=search)
    return learner


# Each is made from the names of the columns that hold categories.
PEERS: dict[str, dict[str, Callable[[list[str]], Learner]]] = {
    "Last label": {"default": lambda _: dummy.NoChangeClassifier()},
    "Hoeffding tree": {
        "default": lambda names: tree.HoeffdingTreeClassifier(nominal_attributes=names),
        "eager": lambda names: tree.HoeffdingTreeClassifier(
            grace_period=50, delta=0.01, nominal_attributes=names
        ),
    },
    "Adaptive random forest": {
        "default": lambda names: forest.ARFClassifier(nominal_attributes=names, seed=1),
        "most columns": lambda names: forest.ARFClassifier(
            max_features=0.6, nominal_attributes=names, seed=1
        ),
    },
    "Nearest neighbours": {
        "3 of 50": lambda _: nearest(50, 3),
        "9 of 500": lambda _: nearest(500, 9),
    },
}


def test_first(make: Callable[[list[str]], Learner], stream: Stream) -> list[float]:
    rows = [
        ({name: cell for name, cell in zip(stream.names, cells, strict=True) if cell != ""}, label)
        for cells, label in stream.rows
    ]
    learner = make(sorted({name for x, _ in rows for name in x if isinstance(x[name], str)}))
    right = []
    for x, label in rows:
        right.append(float(learner.predict_one(x) == label))
        learner.learn_one(x, label)
    return right
