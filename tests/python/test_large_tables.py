"""Tables too large to keep whole, and what a table tells of itself."""

import pickle

import numpy as np
import pandas as pd
import pytest

from atlas_neuron import AtlasClassifier


@pytest.fixture
def random():
    return np.random.default_rng(0)


def noisy(random, count):
    x = random.normal(size=(count, 4))
    return x, x[:, 0] * x[:, 1] + x[:, 2] + 0.5 * random.normal(size=count) > 0


def clusters(random, centres, count):
    y = random.integers(0, len(centres), count)
    return centres[y] + random.normal(size=(count, centres.shape[1])), y


def test_corrections_take_and_outlast_another_world(random):
    model = AtlasClassifier().fit(*noisy(random, 80_000))
    x, y = noisy(random, 2000)
    wrong = model.predict(x) != y
    assert model.partial_fit(x[wrong], y[wrong]).score(x[wrong], y[wrong]) == 1
    model.partial_fit(8 + random.normal(size=(80_000, 4)), np.ones(80_000, bool))
    assert model.score(x[wrong], y[wrong]) >= 0.97


def test_ten_thousand_payees_are_looked_up(random):
    kinds = random.integers(0, 5, 10_000)

    def payments(count):
        payees = random.integers(0, len(kinds), count)
        amounts = random.uniform(1, 99, count)
        return pd.DataFrame({"payee": [f"shop{i}" for i in payees], "amount": amounts}), kinds[
            payees
        ]

    model = AtlasClassifier().fit(*payments(150_000))
    assert model.score(*payments(2000)) >= 0.99
    model.partial_fit(pd.DataFrame({"payee": ["new"], "amount": [5.0]}), [3])
    assert model.predict(pd.DataFrame({"payee": ["new"], "amount": [80.0]})) == [3]


@pytest.mark.filterwarnings("ignore:.*use follow=True")
def test_a_small_world_outlives_a_million_rows(random):
    small, large = 3 * random.normal(size=(2, 4, 8))
    model = AtlasClassifier().fit(*clusters(random, small, 2000))
    model.partial_fit(*clusters(random, large, 1_000_000))
    assert model.score(*clusters(random, small, 1000)) >= 0.95
    assert model.floats <= 1.25 * 60_000 * 9


@pytest.mark.parametrize(("trusted", "light"), [(1, 1e-4), (1e4, 1)])
def test_a_few_heavy_rows_outweigh_many_light_ones(random, trusted, light):
    x = random.normal(size=(51_000, 4))
    first = np.arange(50_000) < 2000
    given = np.where(first, x[:50_000, 0], x[:50_000, 1]) > 0
    model = AtlasClassifier().fit(x[:50_000], given, sample_weight=np.where(first, trusted, light))
    assert model.score(x[50_000:], x[50_000:, 0] > 0) >= 0.95


def test_merged_shards_are_as_large_as_the_whole(random):
    x, y = noisy(random, 80_000)
    merged = AtlasClassifier()
    for shard in np.split(np.arange(80_000), 20):
        merged.merge(AtlasClassifier().fit(x[shard], y[shard]))
    assert merged.floats == AtlasClassifier().fit(x, y).floats


def test_it_says_which_columns_matter(random):
    x = pd.DataFrame(random.normal(size=(500, 3)), columns=["noise", "secret", "size"])
    model = AtlasClassifier(ignore_columns=["secret"]).fit(x, x["size"] > 0)
    assert model.importances()["size"] > 0.9
    assert model.importances()["secret"] == 0
    assert list(model.feature_importances_) == list(model.importances().values())
    assert not hasattr(
        AtlasClassifier(input="features").fit(x, x["size"] > 0), "feature_importances_"
    )


@pytest.mark.parametrize("follow", [False, True])
def test_unlearning_takes_a_category_with_it(random, follow):
    x = pd.DataFrame({"drug": ["common"] * 39 + ["telltale"], "age": random.uniform(20, 80, 40)})
    y = np.arange(40) % 2
    with pytest.warns(UserWarning, match="a category of one row"):
        model = AtlasClassifier(follow=follow).fit(x, y)
    assert b"telltale" in pickle.dumps(model)
    assert b"telltale" not in pickle.dumps(model.unlearn(x[39:], y[39:]))


def test_it_warns_when_a_budget_loses_corrections(random):
    with pytest.warns(UserWarning, match="may now answer wrongly"):
        AtlasClassifier(budget=1000).fit(*noisy(random, 2000))
