import os
from pathlib import Path

import numpy as np
import pandas as pd
import pytest


@pytest.fixture(scope="session")
def root():
    return Path(__file__).parents[2]


@pytest.fixture(scope="session")
def mnist():
    """The first 12,000 training digits and the 10,000 test digits, as bytes."""

    def read(name, header):
        return np.fromfile(Path(os.environ["ATLAS_MNIST"], name), np.uint8, offset=header)

    return (
        read("train-images-idx3-ubyte", 16).reshape(-1, 784)[:12000],
        read("train-labels-idx1-ubyte", 8)[:12000],
        read("t10k-images-idx3-ubyte", 16).reshape(-1, 784),
        read("t10k-labels-idx1-ubyte", 8),
    )


@pytest.fixture
def blobs():
    """Three classes far apart, in whole numbers that every type holds exactly."""
    labels = np.arange(90) % 3
    return np.random.default_rng(0).integers(0, 12, (90, 4)) + 40.0 * labels[:, None], labels


@pytest.fixture
def birds():
    """It takes both the mass and the island to tell the four kinds apart. A wing may be a gap."""
    random = np.random.default_rng(0)
    heavy, north = random.random((2, 300)) < 0.5
    frame = pd.DataFrame(
        {
            "mass": random.normal(3000 + 2000 * heavy, 150).round(),
            "wing": np.where(random.random(300) < 0.2, np.nan, random.normal(20, 2, 300).round(1)),
            "island": np.where(north, "Nørd", "South"),
            "ringed": random.random(300) < 0.5,
        }
    )
    return frame, np.array(["auk", "gull", "skua", "tern"])[2 * heavy + north]


@pytest.fixture
def embeddings():
    random = np.random.default_rng(0)
    labels = np.arange(600) % 5
    rows = random.normal(size=(5, 96))[labels] + random.normal(size=(600, 96))
    return rows.astype(np.float32), labels
