"""Shards learned on a local cluster and merged, for every kind of input."""

import importlib

import numpy as np
import pytest
from sklearn.datasets import make_classification

from atlas_neuron import AtlasClassifier

# Dask leaves sockets for the garbage collector to close.
pytestmark = pytest.mark.filterwarnings("default")


@pytest.fixture(scope="module")
def shards(root):
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(root / "examples/python")
        yield importlib.import_module("shards")


@pytest.fixture(scope="module")
def client(shards):
    with shards.local_client() as client:
        yield client


def data_for(kind, mnist):
    if kind == "table":
        rows, labels = make_classification(
            11000, 12, n_informative=6, n_classes=4, class_sep=2, random_state=0
        )
        return rows[:6000], labels[:6000], rows[6000:], labels[6000:]

    def encode(images):
        pixels = images.astype(np.float32) / 255
        small = pixels.reshape(-1, 14, 2, 14, 2).mean(axis=(2, 4)).reshape(-1, 196)
        if kind == "photographs":
            return np.repeat(small, 3, axis=1)
        layer = np.random.default_rng(0).normal(size=(196, 128)).astype(np.float32)
        return pixels if kind in ("pixels", "drawings") else np.maximum(small @ layer, 0)

    return encode(mnist[0]), mnist[1], encode(mnist[2][:5000]), mnist[3][:5000]


@pytest.mark.parametrize(
    "kind", ["table", "embeddings", "pixels", "drawings", "features", "photographs"]
)
def test_the_merged_model_is_within_half_a_point_of_the_whole(kind, mnist, shards, client):
    rows, labels, test, truth = data_for(kind, mnist)
    options = {"input": kind, "prototypes": 16 if kind == "photographs" else None}
    whole = AtlasClassifier(**options).fit(rows, labels).score(test, truth)
    merged = shards.learn_apart(client, AtlasClassifier(**options), rows, labels)
    print(f"{kind}: merged {merged.score(test, truth):.2%}, whole {whole:.2%}")
    assert sum(sum(page.values()) for page in merged.describe()) == len(rows)
    assert whole > 0.85
    assert merged.score(test, truth) >= whole - 0.005
