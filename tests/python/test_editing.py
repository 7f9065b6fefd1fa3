"""What other classifiers lack: familiarity, explanations, forgetting, merging and pages."""

import pickle

import numpy as np
import pytest
from sklearn.exceptions import NotFittedError

from atlas_neuron import AtlasClassifier


def test_an_unknown_class_is_unfamiliar(embeddings):
    rows, labels = embeddings
    known = labels[:400] < 4
    model = AtlasClassifier().fit(rows[:400][known], labels[:400][known])
    familiar = model.familiar(rows[400:])
    assert familiar.dtype == bool
    assert familiar[labels[400:] < 4].mean() > 0.85
    assert familiar[labels[400:] == 4].mean() < 0.1

    model.set_params(familiar_share=0.5)
    assert model.familiar(rows[400:]).sum() < familiar.sum()
    assert np.array_equal(model.familiar(rows), model.familiarity(rows) >= 0.5)


def test_a_table_is_explained_by_its_columns(birds):
    frame, labels = birds
    model = AtlasClassifier().fit(frame, labels)
    bird = {"mass": 5000, "wing": None, "island": "South", "ringed": True}
    why = model.explain(bird)
    assert why.label == "skua"
    assert next(iter(why.columns)) == {"auk": "mass", "tern": "island"}[why.rival]
    against = model.explain(bird, "auk")
    assert against.rival == "skua"
    assert against.columns["mass"] < 0
    assert model.explain(frame[:1]).columns == model.explain(frame.iloc[0]).columns
    with pytest.raises(ValueError, match="one row"):
        model.explain(frame)


def test_a_picture_is_explained_by_its_chart(mnist):
    model = AtlasClassifier().fit(mnist[0][:1000], mnist[1][:1000])
    seven = mnist[2][0]
    why = model.explain(seven)
    assert (why.label, why.page, why.landmark.shape) == (7, 0, (784,))
    assert why.reconstructions.shape == (len(why.unexplained), 784)
    assert why.unexplained[-1] < why.unexplained[0] / 2
    assert sum(why.terms.values()) > sum(model.explain(seven, 0).terms.values())


def test_forgetting_leaves_no_trace_of_a_class(blobs):
    rows, labels = blobs
    rows[1, 0] = secret = 41.234375
    traces = np.float32(secret).tobytes(), np.float64(secret).tobytes()
    model = AtlasClassifier().fit(rows, labels)
    assert any(trace in pickle.dumps(model) for trace in traces)
    assert model.forget(1).classes_.tolist() == [0, 2]
    assert not any(trace in pickle.dumps(model) for trace in traces)
    assert model.score(rows[labels != 1], labels[labels != 1]) == 1
    with pytest.raises(ValueError, match="no label 1"):
        model.forget(1)
    with pytest.raises(NotFittedError):
        model.forget(0).forget(2).predict(rows)
    assert model.partial_fit(rows, labels).score(rows, labels) == 1


def test_renaming_and_joining(blobs):
    rows, labels = blobs
    model = AtlasClassifier().fit(rows, labels).rename_label(0, 7).join_labels(1, 2)
    assert np.array_equal(model.predict(rows), np.where(labels == 0, 7, 2))
    with pytest.raises(ValueError, match="already has"):
        model.rename_label(7, 2)


def test_merging_leaves_the_other_alone(birds):
    frame, labels = birds
    auks = labels == "auk"
    other = AtlasClassifier().fit(frame[~auks][frame.columns[::-1]], labels[~auks])
    before = pickle.dumps(other)
    model = AtlasClassifier().fit(frame[auks], labels[auks])
    assert model.merge(other).score(frame, labels) == 1
    assert AtlasClassifier().merge(other).forget("gull").classes_.tolist() == ["skua", "tern"]
    assert pickle.dumps(other) == before


def test_a_refused_merge_changes_nothing(blobs, embeddings):
    model = AtlasClassifier().fit(*blobs)
    before = pickle.dumps(model)
    flags = AtlasClassifier().fit(blobs[0], blobs[1] == 0)
    for other in (AtlasClassifier().fit(*embeddings), flags, model):
        with pytest.raises(ValueError, match="cannot merge"):
            model.merge(other)
    with pytest.raises(TypeError):
        model.merge("mine.atlas")
    assert pickle.dumps(model) == before


def test_a_new_world_gets_a_page_that_can_be_forgotten(mnist):
    rows, labels, test, truth = mnist[0][:2000], mnist[1][:2000], mnist[2][:500], mnist[3][:500]
    shuffle = np.random.default_rng(0).permutation(784)
    model = AtlasClassifier().fit(rows, labels).partial_fit(rows[:, shuffle], labels)
    assert model.pages == 2
    assert min(model.score(test, truth), model.score(test[:, shuffle], truth)) > 0.9
    floats = model.floats
    assert model.forget_page(1).floats < floats
    assert model.score(test, truth) > 0.9 > 0.5 > model.score(test[:, shuffle], truth)


def test_the_caller_may_choose_the_page(blobs):
    rows, labels = blobs
    model = AtlasClassifier().fit(rows, labels).partial_fit(rows[:2], ["x", "x"], page="new")
    assert model.describe() == [{0: 30, 1: 30, 2: 30}, {"x": 2}]
    assert model.forget_page(1).classes_.tolist() == [0, 1, 2]
    assert model.score(rows, labels) == 1


@pytest.mark.filterwarnings("ignore:.*contradict")
def test_a_budget_is_kept_with_a_warning(mnist):
    rows, labels = mnist[0][:2000], mnist[1][:2000]
    model = AtlasClassifier(landmarks=8, directions=4, budget=300_000)
    with pytest.warns(UserWarning, match="no room for a new page"):
        for seed in range(8):
            model.partial_fit(rows[:, np.random.default_rng(seed).permutation(784)], labels)
    assert model.floats <= 300_000
