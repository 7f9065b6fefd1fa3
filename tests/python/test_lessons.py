"""Taking single lessons back, finding them, and weighing classes."""

import pickle

import numpy as np
import pytest
from sklearn.base import clone

from atlas_neuron import AtlasClassifier
from atlas_neuron.river import AtlasClassifier as RiverClassifier


def embeddings(count, seed):
    centres = 0.3 * np.random.default_rng(0).normal(size=(3, 64))
    y = np.arange(count) % 3
    return centres[y] + np.random.default_rng(seed).normal(size=(count, 64)), y


def test_the_lesson_behind_a_wrong_answer_is_found_and_taken_back():
    X, y = embeddings(90, 1)
    y[7] = 5
    model = AtlasClassifier(input="embeddings").fit(X, y)
    assert model.predict(X[7:8]) == [5]
    culprit = model.nearest(X[7] + 0.01, X, 1)
    assert culprit.tolist() == [7]

    model.unlearn(X[culprit], y[culprit])
    never = clone(model).fit(np.delete(X, 7, axis=0), np.delete(y, 7))
    asked, _ = embeddings(30, 2)
    assert model.classes_.tolist() == [0, 1, 2]
    assert np.array_equal(model.predict_proba(asked), never.predict_proba(asked))


def test_a_refused_row_changes_nothing():
    X, y = embeddings(30, 1)
    model = AtlasClassifier(input="embeddings").fit(X[:20], y[:20])
    before = pickle.dumps(model)
    with pytest.raises(ValueError, match="row 2 is not among the examples"):
        model.unlearn(X[18:], y[18:])
    assert pickle.dumps(model) == before
    with pytest.raises(ValueError, match="cannot take single ones back"):
        AtlasClassifier(input="features").fit(X, y).unlearn(X[:1], y[:1])


def test_river_takes_a_lesson_back():
    X, y = embeddings(12, 1)
    rows = [{f"x{i}": value for i, value in enumerate(row)} for row in X]
    model = RiverClassifier(input="embeddings")
    for row, label in zip(rows, [*y[:-1].tolist(), 9], strict=True):
        model.learn_one(row, label)
    assert model.predict_one(rows[-1]) == 9
    model.unlearn_one(rows[-1], 9)
    assert model.predict_proba_one(rows[-1]).keys() == {0, 1, 2}


def test_class_weights_go_by_label_and_can_change_after_a_fit(tmp_path):
    (X, y), (asked, _) = embeddings(90, 1), embeddings(90, 2)
    plain = AtlasClassifier(input="embeddings").fit(X, y)
    model = clone(plain).set_params(class_weight={2: 1000}).fit(X, y)
    assert (model.predict(asked) == 2).sum() > (plain.predict(asked) == 2).sum() + 15
    model.save(tmp_path / "m.atlas")
    loaded = AtlasClassifier.load(tmp_path / "m.atlas")
    assert np.array_equal(clone(loaded).fit(X, y).predict(asked), model.predict(asked))
    model.set_params(class_weight=None)
    assert np.array_equal(model.predict_proba(asked), plain.predict_proba(asked))
    with pytest.raises(TypeError, match="class_weight"):
        AtlasClassifier(class_weight=[1, 2]).fit(X, y)
