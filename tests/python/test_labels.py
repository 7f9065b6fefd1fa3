"""Labels come back in their own type, and classes arrive at any time."""

import enum
import pickle

import numpy as np
import pandas as pd
import polars as pl
import pytest

from atlas_neuron import AtlasClassifier

Size = enum.Enum("Size", ["small", "medium", "large"])
IN_FILES = [
    np.array([10, -3, 2]),
    np.array([7, 200, 1], np.uint8),
    np.array([2**63 + 1, 2**63 + 2, 5], np.uint64),
    np.array([10.0, 2.0, 1.0], np.float32),
    np.array([True, False, True]),
    np.array(["10", "2", "01"]),
    np.array(["ünï", "a b", "日本"]),
    np.array([1, "one", 2], object),
]
OTHERS = [
    np.array(["b", "a", "c"], object),
    np.array([b"b", b"a", b"c"]),
    np.array(["2024-03-01", "2021-01-01", "2022-02-02"], "datetime64[ns]"),
    np.array(list(Size)),
]


def assert_same(found, expected):
    assert found.dtype == expected.dtype
    assert [(type(each), each) for each in found] == [(type(each), each) for each in expected]


@pytest.mark.parametrize("names", IN_FILES + OTHERS, ids=str)
def test_after_fitting_and_pickling(blobs, names):
    rows, labels = blobs[0], names[blobs[1]]
    model = AtlasClassifier().fit(rows, labels)
    for each in (model, pickle.loads(pickle.dumps(model))):
        assert_same(each.predict(rows), labels)
        assert_same(each.classes_[each.predict_proba(rows).argmax(axis=1)], labels)


@pytest.mark.parametrize("names", IN_FILES, ids=str)
def test_after_saving(blobs, names, tmp_path):
    rows, labels = blobs[0], names[blobs[1]]
    AtlasClassifier().fit(rows, labels).save(tmp_path / "mine.atlas")
    assert_same(AtlasClassifier.load(tmp_path / "mine.atlas").predict(rows), labels)


@pytest.mark.parametrize(
    "form", [list, pl.Series, pd.Categorical, lambda y: pd.Series(y, dtype="Int64")]
)
def test_other_containers(blobs, form):
    rows, labels = blobs
    assert_same(AtlasClassifier().fit(rows, form(labels.tolist())).predict(rows), labels)


def test_new_classes_take_their_sorted_place(blobs):
    rows, numbers = blobs
    labels = np.array(["m", "longer", "a"])[numbers]
    model = AtlasClassifier()
    for each in range(3):
        model.partial_fit(rows[numbers == each], labels[numbers == each])
    assert model.classes_.tolist() == ["a", "longer", "m"]
    assert_same(model.classes_[model.predict_proba(rows).argmax(axis=1)], labels)


def test_declared_classes_have_a_column_and_bar_no_other(blobs):
    rows, labels = blobs
    model = AtlasClassifier().partial_fit(rows[labels == 1], labels[labels == 1], classes=[0, 1])
    assert model.predict_proba(rows[:1]).tolist() == [[0, 1]]
    assert model.partial_fit(rows, labels).score(rows, labels) == 1


def test_a_file_of_texts_takes_numbers_as_those_texts(root, mnist):
    rows, labels = mnist[2][:200] / 255, mnist[3][:200]
    model = AtlasClassifier.load(root / "models/digits.atlas")
    assert model.partial_fit(rows, labels).classes_.tolist() == list("0123456789")
    numbered = AtlasClassifier.load(root / "models/digits.atlas", label_type=int)
    assert numbered.score(rows, labels) > 0.95


WHOLE, SPLIT = "caf\u00e9", "cafe\u0301"


@pytest.mark.parametrize(("first", "later"), [(WHOLE, SPLIT), (SPLIT, WHOLE)])
def test_unicode_forms_are_one_label(first, later, tmp_path):
    rows = [[2.0], [2.5], [8.0]]
    model = AtlasClassifier().fit(rows, [first, later, "tea"]).partial_fit([[3.0]], [later])
    assert model.classes_.tolist() == [first, "tea"]
    assert model.score(rows, [later, later, "tea"]) == 1
    with pytest.raises(ValueError, match="already has a label"):
        model.rename_label("tea", later)
    model.save(tmp_path / "m.atlas")
    for each in (model, AtlasClassifier.load(tmp_path / "m.atlas")):
        each.merge(AtlasClassifier().fit([[1.5]], [later]))
        assert each.predict([[1.5]]).tolist() == [first]
        assert each.forget(later).classes_.tolist() == ["tea"]


def test_a_released_file_keeps_both_unicode_forms(root):
    old = AtlasClassifier.load(root / "tests/fixtures/cells/v2-label-forms.atlas")
    merged = AtlasClassifier().fit([[11.0, 1.0]], [SPLIT]).merge(old)
    for model in (old, merged):
        assert model.predict([[2, 1], [5, 1]]).tolist() == [WHOLE, SPLIT]
    assert old.join_labels(SPLIT, WHOLE).classes_.tolist() == [WHOLE, "tea"]


def test_labels_that_differ_in_capitals_get_a_warning():
    with pytest.warns(UserWarning, match='"Tea" and "tea" are different labels'):
        assert len(AtlasClassifier().fit([[2.0], [8.0]], ["tea", "Tea"]).classes_) == 2
