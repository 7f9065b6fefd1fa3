"""scikit-learn's and River's own checks, and the tools that rest on their conventions."""

import copy
import doctest
import pickle
import random

import numpy as np
import pytest
import river.checks
from sklearn.base import clone
from sklearn.calibration import CalibratedClassifierCV
from sklearn.compose import make_column_transformer
from sklearn.exceptions import NotFittedError
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.estimator_checks import parametrize_with_checks

import atlas_neuron.river
from atlas_neuron import AtlasClassifier, _classifier


@parametrize_with_checks([AtlasClassifier()])
@pytest.mark.filterwarnings("default")
def test_scikit_learn_checks(estimator, check):
    check(estimator)


@pytest.mark.parametrize("follow", [False, True])
def test_river_checks(follow):
    random.seed(0)
    model = atlas_neuron.river.AtlasClassifier(follow=follow)
    assert not model._unit_test_skips()
    river.checks.check_estimator(model)


@pytest.mark.parametrize("module", [_classifier, atlas_neuron.river])
def test_examples_in_docstrings(module):
    failed, attempted = doctest.testmod(module)
    assert attempted > 0 and failed == 0


def test_grid_search_over_a_pipeline_that_passes_text_on(birds):
    frame, labels = birds
    scaler = make_column_transformer((StandardScaler(), ["mass"]), remainder="passthrough")
    grid = {"atlasclassifier__landmarks": [16, 512]}
    search = GridSearchCV(make_pipeline(scaler, AtlasClassifier()), grid, cv=3, error_score="raise")
    assert search.fit(frame, labels).best_score_ > 0.98


def test_calibration_wraps_it(blobs):
    assert CalibratedClassifierCV(AtlasClassifier(), cv=3).fit(*blobs).score(*blobs) == 1


@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda x: pickle.loads(pickle.dumps(x))])
@pytest.mark.parametrize("taught", [10, 300])
def test_a_copy_goes_on_as_the_original(embeddings, duplicate, taught):
    rows, labels = embeddings
    model = AtlasClassifier().partial_fit(rows[:taught], labels[:taught])
    other = duplicate(model).partial_fit(rows[taught:], labels[taught:])
    assert sum(model.describe()[0].values()) == taught
    model.partial_fit(rows[taught:], labels[taught:])
    assert np.array_equal(other.predict_proba(rows), model.predict_proba(rows))


def test_fit_starts_anew_and_a_clone_knows_nothing(blobs, birds):
    model = AtlasClassifier(budget=10**6).fit(*birds).fit(*blobs)
    assert model.classes_.tolist() == [0, 1, 2]
    assert not hasattr(model, "feature_names_in_")
    assert clone(model).budget == 10**6
    with pytest.raises(NotFittedError):
        clone(model).familiar(blobs[0])


def test_a_weight_decides_between_equal_rows():
    rows, labels = [[0.0], [0.0], [9.0], [9.0]], ["a", "b", "a", "b"]
    model = AtlasClassifier().fit(rows, labels, sample_weight=[30, 1, 1, 30])
    assert model.predict([[0], [9]]).tolist() == ["a", "b"]
