"""Sentences, pictures and sounds as rows, through an embedder."""

import os
import sys
import warnings
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from atlas_neuron import _core
from atlas_neuron._labels import is_missing
from atlas_neuron._options import Options
from atlas_neuron._rows import EmbeddedRows, Rows, row_of_dict, rows_of
from atlas_neuron._runtime import runtime_library
from atlas_neuron._sounds import is_sound, sound_of

_PICTURE_ENDINGS = (".jpg", ".jpeg", ".png", ".webp", ".gif", ".bmp", ".tif", ".tiff", ".heic")
_SAMPLE_ROWS = 1000
_MOST_NAMED = 5


@cache
def load_runtime() -> None:
    """The core runs the library that the package onnxruntime brings."""
    library = runtime_library()
    if library is None and not os.environ.get("ATLAS_ONNXRUNTIME"):
        raise ImportError('this input needs ONNX Runtime: pip install "atlas-neuron[embedders]"')
    _core.load_onnx_runtime(library or "")


def _is_picture(item: Any) -> bool:
    if isinstance(item, str):
        return item.lower().endswith(_PICTURE_ENDINGS)
    return isinstance(item, os.PathLike | bytes) or hasattr(item, "getbands") or np.ndim(item) >= 2


def _kind_of_item(item: Any) -> str | None:
    return "audio" if is_sound(item) else "images" if _is_picture(item) else None


def _is_absent(item: Any) -> bool:
    return not is_sound(item) and np.ndim(item) == 0 and is_missing(item)


def _listed(x: Any) -> list[Any] | None:
    """One item after the other. None for a table."""
    if type(x) is np.ndarray and x.ndim == 2:
        return None
    if isinstance(x, str | bytes | os.PathLike) or hasattr(x, "getbands") or is_sound(x):
        raise TypeError(
            "X must be a list of texts, pictures or sounds: put a single one in brackets"
        )
    if isinstance(x, list | tuple):
        first = next((item for item in x if item is not None), "")
        return list(x) if _kind_of_item(first) or np.isscalar(first) else None
    if hasattr(x, "to_pylist") and not hasattr(x, "schema"):
        return list(x.to_pylist())
    dimensions = len(getattr(x, "shape", (0, 0)))
    plain = isinstance(x, np.ndarray) and (x.dtype.names or x.dtype.kind in "biufc")
    return list(x) if dimensions > 2 or (dimensions == 1 and not plain) else None


def _kind_of(items: Sequence[Any]) -> str | None:
    filled = [item for item in items[:_SAMPLE_ROWS] if not _is_absent(item)]
    kinds = list(map(_kind_of_item, filled))
    if 2 * kinds.count(None) < len(kinds):
        return max(("images", "audio"), key=kinds.count)
    return "text" if any(isinstance(item, str) for item in filled) else None


def _text_of(cell: Any) -> str:
    if is_missing(cell):
        return ""
    if not isinstance(cell, str | int | float):
        raise TypeError(f"a text must be a str or None, not {type(cell)}")
    return str(cell).encode(errors="replace").decode()


def _samples_of(table: Rows, options: Options) -> list[tuple[str, list[str]]]:
    """A column that is ignored stays in its place, empty."""
    names = table.names or ("",) * table.width
    return [
        (name, [] if name in options.ignored else list(map(_text_of, column)))
        for name, column in zip(names, table.part(0, _SAMPLE_ROWS).columns(), strict=True)
    ]


def _is_text(table: Rows, options: Options) -> bool:
    if options.categories or table.has_only_numbers():
        return False
    # One dict is too little to judge by, unless it has nothing else.
    return (not table.open or table.width == 1) and _core.mainly_sentences(
        _samples_of(table, options)
    )


def _text_places(table: Rows, options: Options, known: Sequence[str]) -> list[int]:
    names = table.names or tuple(map(str, range(table.width)))
    if wanted := [name for name in options.texts or known if name in names]:
        return [names.index(name) for name in wanted]
    if table.width == 1:
        return [0]
    if options.texts:
        raise ValueError(f"X has no column {options.texts[0]!r}")
    if (place := _core.sentence_column(_samples_of(table, options))) is None:
        raise ValueError("X has no column of sentences: name it with text_columns")
    return [place]


def _warn_of_rows(what: str, rows: Sequence[int]) -> None:
    if len(rows) > 0:
        named = ", ".join(map(str, rows[:_MOST_NAMED])) + ", …" * (len(rows) > _MOST_NAMED)
        # The warning is to point at the user's own line.
        frame, level = sys._getframe(), 1
        while frame.f_back and frame.f_globals.get("__package__") == __package__:
            frame, level = frame.f_back, level + 1
        warnings.warn(f"row{'s' * (len(rows) > 1)} {named}: {what}", stacklevel=level)


def _embed_each(embedder: _core.Embedder, items: Sequence[Any]) -> NDArray[np.float32]:
    """Pictures or sounds, on all threads."""
    if embedder.input == "audio":
        noun, unreadable = "sound", ValueError
        row_of = lambda item: _core.embed_sound(embedder, sound_of(item))  # noqa: E731
    else:
        from atlas_neuron._pictures import UnreadableError, rgba_of  # It needs Pillow.

        noun, unreadable = "picture", UnreadableError
        row_of = lambda item: embedder.embed_picture(rgba_of(item))  # noqa: E731
    rows = np.zeros((len(items), embedder.size), np.float32)
    causes: dict[int, str] = {}

    def embed(place: int) -> None:
        item = items[place]
        try:
            if _is_absent(item):
                raise unreadable("it is missing")
            rows[place] = row_of(item)
        except unreadable as error:
            name = os.fspath(item) if isinstance(item, str | os.PathLike) else ""
            causes[place] = str(error) if name in str(error) else f"{name}: {error}"

    with ThreadPoolExecutor(_core.threads()) as pool:
        list(pool.map(embed, range(len(items))))
    if causes:
        _warn_of_rows(f"the {noun} cannot be read ({causes[min(causes)]})", sorted(causes))
    return rows


def _embedded(items: Sequence[Any], kind: str, name: str, columns: Sequence[str] = ()) -> Rows:
    if not items:
        raise ValueError("X is empty, but needs at least a row")
    load_runtime()
    if kind != "text":
        embedder = _core.Embedder.open(name, kind)
        rows = _embed_each(embedder, items)
    else:
        texts = list(map(_text_of, items))
        embedder = _core.Embedder.open(name, kind) if name else _core.Embedder.for_texts(texts)
        rows, foreign = embedder.embed_texts(texts)
        _warn_of_rows(_core.foreign_note(len(foreign)), foreign)
        _warn_of_rows("the text is empty", np.flatnonzero(~rows.any(axis=1)).tolist())
    return EmbeddedRows(
        rows, len(rows), kind=kind, embedder=embedder.name, text_columns=list(columns)
    )


def _embedded_table(table: Rows, kind: str, name: str, options: Options, known: list[str]) -> Rows:
    if table.has_only_numbers() and table.width > 1:
        raise ValueError(f"X holds numbers, but the model takes {kind}")
    if kind != "text" and table.width > 1:
        raise ValueError(f"X has {table.width} columns: give just the one with the {kind}")
    chosen = table.take(_text_places(table, options, known))
    cells = zip(*chosen.columns(), strict=True)
    items = ["\n".join(filter(None, map(_text_of, row))) for row in cells]
    return _embedded(items, kind, name, chosen.names or ())


def one_row_for(neuron: _core.Neuron | None, options: Options, x: Any) -> Rows:
    """A dict, or a single text, picture or sound."""
    if isinstance(x, Mapping) and not is_sound(x):
        return rows_for(neuron, options, x, row_of_dict)
    is_item = _core.takes_items(neuron.input) if neuron else isinstance(x, str) or _kind_of_item(x)
    return rows_for(neuron, options, [x]) if is_item else row_of_dict(x)


def rows_for(
    neuron: _core.Neuron | None,
    options: Options,
    x: Any,
    as_table: Callable[[Any], Rows] = rows_of,
) -> Rows:
    """Without a neuron, it also tells whether X is texts, pictures or sounds."""
    kind = neuron.input if neuron else options.core.get("input")
    if kind is not None and not _core.takes_items(kind):
        return as_table(x)
    name = neuron.options["embedder"] if neuron else options.core.get("embedder", "")
    items = _listed(x)
    # Three dimensions may be grey pictures, or anything else.
    stacked = isinstance(x, np.ndarray) and x.ndim == 3
    if items is not None and (found := kind or (None if stacked else _kind_of(items))):
        return _embedded(items, found, name)
    table = as_table(x)
    if kind is None and not table.has_only_numbers():
        own = _kind_of(list(table.columns()[0])) if table.width == 1 else None
        text = options.texts or _core.Embedder.input_of(name) == "text" or _is_text(table, options)
        kind = own if own in ("images", "audio") else "text" if text else None
    if kind is None:
        return table
    return _embedded_table(table, kind, name, options, neuron.text_columns if neuron else [])


def with_names(neuron: _core.Neuron, labels: list[str]) -> _core.Neuron:
    """Each of those classes of texts gets its own name as an example."""
    if not (due := neuron.unnamed(labels)):
        return neuron
    load_runtime()
    return neuron.with_names(due)


def empty_texts(neuron: _core.Neuron | None, options: Options, labels: Sequence[str]) -> Rows:
    """One for each of the classes that are to start from their names."""
    kind = neuron.input if neuron else options.core.get("input", "text")
    if kind != "text":
        raise ValueError(
            f'only a class of texts can start from its name, and the input is "{kind}"'
        )
    name = neuron.options["embedder"] if neuron else options.core.get("embedder", "")
    for label in labels:
        if not _core.words_of_label(label):
            raise ValueError(f"the label {label!r} has no words to start from")
    rows = _embedded(list(map(_core.words_of_label, labels)), kind, name)
    return replace(rows, data=np.zeros((rows.count, rows.width), np.float32))
