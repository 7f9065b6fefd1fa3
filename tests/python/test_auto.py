"""input="auto"."""

import numpy as np
import pytest

from atlas_neuron import AtlasClassifier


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


def test_a_choice_from_the_first_rows_does_not_last(embeddings):
    rows, labels = embeddings[0][:300].copy(), embeddings[1][:300]
    rows[5:, 0] *= 1000
    model, told = AtlasClassifier(), AtlasClassifier(input="table")
    kinds = one_at_a_time(model, rows, labels)
    assert "embeddings" in kinds and kinds[-1] == "table"
    one_at_a_time(told, rows, labels)
    assert np.array_equal(model.predict_proba(rows), told.predict_proba(rows))


def test_features_take_their_scales_from_more_than_the_first_row(blobs):
    rows, labels = blobs
    rows = np.c_[rows, np.random.default_rng(0).normal(0, 1e5, len(rows))]
    model = AtlasClassifier(input="features")
    one_at_a_time(model, rows[:70], labels[:70])
    assert model.score(rows[70:], labels[70:]) == 1


def test_a_settled_choice_refuses_what_does_not_suit_it(embeddings):
    model = AtlasClassifier().partial_fit(*embeddings)
    with pytest.raises(ValueError, match='row 0 holds NaN.*input="table"'):
        model.partial_fit(np.full((1, 96), np.nan), [0])


def test_a_model_of_few_rows_takes_the_kind_of_the_one_it_merges_with(embeddings):
    rows, labels = embeddings
    few = AtlasClassifier().fit(rows[:2].round(), [7, 7])
    assert few.input_ != "embeddings"
    assert few.merge(AtlasClassifier().fit(rows, labels)).input_ == "embeddings"
    assert few.classes_.tolist() == [0, 1, 2, 3, 4, 7]
