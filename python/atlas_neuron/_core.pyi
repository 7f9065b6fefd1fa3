from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

VERSION: str
NEW_PAGE: int

class Table:
    def __init__(
        self,
        names: tuple[str, ...],
        columns: list[NDArray[np.float64] | list[bool | float | str | None]],
        count: int,
        ignored: list[str],
        categories: list[str],
        adds_columns: bool,
        /,
    ) -> None: ...
    @staticmethod
    def of_dict(names: tuple[str, ...], row: object, /) -> Table | None: ...

class Step:
    page: int
    full: bool
    discarded: int
    contradicted: list[str]

class Neuron:
    labels: list[str]
    pages: int
    floats: int
    columns: list[tuple[str, str]]
    options: dict[str, Any]
    needs_unit_pixels: bool
    is_table: bool
    input: str
    input_size: int
    label_type: str

    @staticmethod
    def create(
        options: dict[str, Any],
        input_size: int,
        sample: NDArray[np.float32] | None,
        label_type: str,
        /,
    ) -> Neuron: ...
    @staticmethod
    def load(file: Path, /) -> Neuron: ...
    def save(self, file: Path, bits: int, /) -> None: ...
    def learn(
        self,
        rows: NDArray[np.float32] | Table,
        labels: list[str],
        weights: NDArray[np.float32] | None,
        page: int | None,
        /,
    ) -> tuple[Neuron, Step]: ...
    def flush(self) -> tuple[Neuron, Step]: ...
    def classify(self, rows: NDArray[np.float32] | Table, /) -> NDArray[np.int64]: ...
    def predict(
        self, rows: NDArray[np.float32] | Table, /
    ) -> tuple[NDArray[np.float64], NDArray[np.float64], NDArray[np.uint8]]: ...
    def explain(self, row: NDArray[np.float32] | Table, label: str, /) -> dict[str, Any]: ...
    def describe(self) -> list[dict[str, int]]: ...
    def named(self, names: tuple[str, ...], ignored: list[int], /) -> Neuron: ...
    def places_of(self, names: tuple[str, ...], /) -> list[int]: ...
    def check_embedder(self, given: str, /) -> None: ...
    def blank(self) -> Neuron: ...
    def merge(self, other: Neuron, /) -> Neuron: ...
    def forget_page(self, page: int, /) -> Neuron: ...
    def forget_label(self, label: str, /) -> Neuron: ...
    def rename_label(self, old: str, new: str, /) -> Neuron: ...
    def join_labels(self, label: str, into: str, /) -> Neuron: ...
    def with_familiar_share(self, share: float, /) -> Neuron: ...

def choose_input(options: dict[str, Any], rows: NDArray[np.float32], /) -> str: ...
def digit_from_strokes(strokes: list[list[tuple[float, float]]], /) -> NDArray[np.float32]: ...
def set_threads(count: int, /) -> None: ...
