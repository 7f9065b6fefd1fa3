"""input="auto"."""

import pickle

import numpy as np
import pytest

from atlas_neuron import AtlasClassifier
from atlas_neuron.river import AtlasClassifier as RiverClassifier


def test_it_tells_the_plain_kinds(blobs, birds, embeddings, mnist):
    assert AtlasClassifier().fit(*blobs).input_ == "table"
    assert AtlasClassifier().fit(*birds).input_ == "table"
    assert AtlasClassifier().fit(*embeddings).input_ == "embeddings"
    for scale in (1, 255):
        model = AtlasClassifier().fit(mnist[0][:1000] / scale, mnist[1][:1000])
        assert model.input_ == "pixels"
        assert model.score(mnist[2][:500] / scale, mnist[3][:500]) > 0.88


def one_at_a_time(model, rows, labels):
    kinds = []
    buffer = np.empty_like(rows[:1])  # As a reader would, it uses the same memory again.
    for row, label in zip(rows, labels, strict=True):
        buffer[0] = row
        kinds.append(model.partial_fit(buffer, [label]).input_)
    return kinds


def unit(rows):
    return rows / np.linalg.norm(rows, axis=1, keepdims=True)


@pytest.mark.parametrize("known", [10, 100])
@pytest.mark.parametrize(
    "later", [unit, lambda rows: 0 * rows[:1], lambda rows: 1000 * rows[:1], np.round]
)
def test_later_rows_do_not_cost_earlier_classes(embeddings, known, later):
    rows, labels = embeddings
    old, new = labels < 2, later(rows[labels == 4][:100])
    model = AtlasClassifier().fit(rows[old][:known], labels[old][:known])
    before = model.score(unit(rows[old]), labels[old])
    assert set(one_at_a_time(model, new, [4] * len(new))) == {"embeddings"}
    assert model.score(unit(rows[old]), labels[old]) >= before - 0.02 > 0.9


def test_the_kind_of_the_first_row_stays(embeddings):
    rows, labels = embeddings[0][:40].copy(), embeddings[1][:40]
    rows[5:, 0] *= 1000
    model, told = AtlasClassifier(), AtlasClassifier(input="embeddings")
    assert one_at_a_time(model, rows, labels) == one_at_a_time(told, rows, labels)
    assert np.array_equal(model.predict_proba(rows), told.predict_proba(rows))


def test_a_long_row_does_not_set_the_scales_of_features(embeddings):
    rows, labels = embeddings
    model = AtlasClassifier(input="features").fit(rows[:10], labels[:10])
    model.partial_fit(1e4 * rows[10:11], [9])
    assert model.score(rows[20:], labels[20:]) > 0.99


def test_a_wide_table_that_comes_row_by_row_is_scaled():
    random = np.random.default_rng(0)
    labels = np.arange(300) % 3
    rows = random.normal(size=(3, 300))[labels] + random.normal(size=(300, 300))
    rows[:, 0] = random.normal(0, 1e5, 300)
    model = AtlasClassifier()
    assert len(set(one_at_a_time(model, rows[:60], labels[:60]))) == 1
    assert model.score(rows[60:], labels[60:]) > 0.99


def test_features_take_their_scales_from_more_than_the_first_row(blobs):
    rows, labels = blobs
    rows = np.c_[rows, np.random.default_rng(0).normal(0, 1e5, len(rows))]
    model = AtlasClassifier(input="features")
    one_at_a_time(model, rows[:70], labels[:70])
    assert model.score(rows[70:], labels[70:]) == 1


def test_the_choice_refuses_what_does_not_suit_it(embeddings):
    model = AtlasClassifier().partial_fit(*embeddings)
    with pytest.raises(ValueError, match='row 0 holds NaN.*input "table"'):
        model.partial_fit(np.full((1, 96), np.nan), [0])


@pytest.mark.parametrize("width", [70, 300])
@pytest.mark.parametrize("order", ["mixed", "by class"])
def test_a_stream_whose_classes_differ_in_amplitude_is_no_embeddings(width, order):
    random = np.random.default_rng(0)
    labels = np.r_[np.arange(150) % 3 if order == "mixed" else np.arange(150) // 50, [0, 1, 2] * 50]
    rows = (1 + random.normal(0, 0.3, (300, width))) * 2.0 ** labels[:, None]
    model, river = AtlasClassifier(), RiverClassifier()
    assert one_at_a_time(model, rows[:150], labels[:150])[0] == "embeddings"
    assert model.score(rows[150:], labels[150:]) > 0.95
    for row, label in zip(rows[:150], labels.tolist(), strict=False):
        river.learn_one(dict(enumerate(row)), label)
    assert river.input_ == model.input_


def test_embeddings_of_unequal_lengths_stay_embeddings(embeddings):
    rows, labels = embeddings[0][:200], embeddings[1][:200]
    for lengths in (np.random.default_rng(0).lognormal(0, 1, 200), 2.0**labels):
        model = AtlasClassifier()
        assert set(one_at_a_time(model, lengths[:, None] * rows, labels)) == {"embeddings"}
        assert pickle.loads(pickle.dumps(model))._learner.held == ()
