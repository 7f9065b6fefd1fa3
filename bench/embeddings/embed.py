"""Passes a data set through its model, into the cache."""

import sys
from pathlib import Path

import cache
import models
import sources
from rows import Rows


def embed_splits[T](name: str, splits: sources.Splits[T], model: models.Embedder[T]) -> None:
    for split, examples in splits.items():
        if not cache.has_split(name, split):
            print(f"embedding {name}, {split}: {len(examples.items)} examples", file=sys.stderr)
            cache.save(name, split, Rows(model(examples.items), examples.labels))
    cache.mark_complete(name)


def embed(name: str, folder: Path) -> None:
    match name:
        case "banking77":
            embed_splits(name, sources.banking77(folder), models.minilm())
        case "clinc150":
            embed_splits(name, sources.clinc150(folder), models.minilm())
        case "signs":
            embed_splits(name, sources.signs(folder), models.resnet18())
        case "cifar100":
            embed_splits(name, sources.cifar100(folder), models.dinov2_small())
        case "groceries":
            embed_splits(name, sources.groceries(folder), models.resnet18())
        case "faces":
            embed_splits(name, sources.faces(folder), models.dinov2_patches())
        case _:
            embed_splits(name, sources.halved_requests(folder, name), models.minilm())
