"""X in all its forms, and input that is refused."""

import datetime
import pickle
import tracemalloc

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from scipy.sparse import csr_array

from atlas_neuron import AtlasClassifier

TYPES = [np.uint8, np.int16, np.int64, np.float16, np.float32, ">f4", np.longdouble, object, str]
FORMS = [
    *(lambda x, dtype=dtype: x.astype(dtype) for dtype in TYPES),
    np.ndarray.tolist,
    np.asfortranarray,
    np.ma.masked_invalid,
    pd.DataFrame,
    lambda x: np.repeat(x.astype(np.float32), 2, axis=1)[:, ::2],
]


@pytest.mark.parametrize("form", FORMS)
def test_every_form_of_numbers_gives_the_same(blobs, form):
    rows, labels = blobs
    expected = AtlasClassifier().fit(rows, labels).predict_proba(rows + 20)
    model = AtlasClassifier().fit(form(rows), labels)
    assert np.array_equal(model.predict_proba(form(rows + 20)), expected)


def polars_of(frame):
    return pl.DataFrame({name: frame[name].to_list() for name in frame}).fill_nan(None)


@pytest.mark.parametrize(
    "form",
    [
        pd.DataFrame.convert_dtypes,
        lambda frame: frame.astype(object),
        lambda frame: frame.astype({"island": "category"}),
        polars_of,
        lambda frame: polars_of(frame).cast({"island": pl.Categorical, "mass": pl.Int32}),
        lambda frame: polars_of(frame).cast({"island": pl.Enum(["South", "Nørd"])}),
        pa.table,
        pa.RecordBatch.from_pandas,
        lambda frame: pa.table(frame.astype({"island": "category"})),
        lambda frame: frame.convert_dtypes(dtype_backend="pyarrow"),
        lambda frame: frame.to_numpy(),
        lambda frame: frame.to_numpy().tolist(),
    ],
)
def test_every_form_of_a_table_gives_the_same(birds, form):
    frame, labels = birds
    expected = AtlasClassifier().fit(frame[:200], labels[:200])
    assert expected.score(frame[200:], labels[200:]) == 1
    model = AtlasClassifier().fit(form(frame[:200]), labels[:200])
    assert np.array_equal(
        model.predict_proba(form(frame[200:])), expected.predict_proba(frame[200:])
    )


def test_a_masked_cell_is_a_gap(blobs):
    model = AtlasClassifier().fit(*blobs)
    masked = np.ma.array([[85, 85, 85, 5]], mask=[[True, True, True, False]])
    assert model.predict(masked).tolist() == [0]


def test_columns_are_matched_by_name(birds, embeddings):
    vectors = pd.DataFrame(embeddings[0]).add_prefix("e")
    for frame, labels in [birds, (vectors, embeddings[1])]:
        model = AtlasClassifier().fit(frame, labels)
        assert model.feature_names_in_.tolist() == list(frame)
        other = frame[frame.columns[::-1]].copy().assign(label=labels)
        assert np.array_equal(model.predict_proba(other), model.predict_proba(frame))
        with pytest.raises(ValueError, match=f'"{frame.columns[1]}" is missing'):
            model.predict(frame.rename(columns={frame.columns[1]: "other"}))
        with pytest.raises(ValueError, match='"label" is unknown'):
            model.partial_fit(other, labels)
        with pytest.warns(UserWarning, match="does not have valid feature names"):
            assert np.array_equal(model.predict(frame.to_numpy()), model.predict(frame))


def test_columns_that_cannot_help_are_left_out_with_a_warning(birds):
    frame, labels = birds
    more = frame.assign(id=range(300))
    with pytest.warns(UserWarning, match='column "id" left out as an index'):
        model = AtlasClassifier().fit(more, labels)
    assert model.n_features_in_ == 5
    assert np.array_equal(
        model.predict_proba(more), AtlasClassifier().fit(*birds).predict_proba(frame)
    )


def test_ignored_columns_have_no_say(birds, embeddings):
    frame, labels = birds
    model = AtlasClassifier(ignore_columns=["answer"]).fit(frame.assign(answer=labels), labels)
    assert set(model.explain(frame.iloc[0]).columns) == set(frame)

    rows, labels = embeddings
    model = AtlasClassifier(ignore_columns=[0]).fit(np.c_[1000 * labels, rows], labels)
    assert model.input_ == "embeddings"
    assert model.score(np.c_[1000 * labels[::-1], rows], labels) == 1


@pytest.mark.parametrize("declared", ["by position", "by name", "by type"])
def test_numbers_may_be_categories(declared):
    # They differ past the digits of a float32.
    codes = 10**9 + np.arange(120)[:, None] % 12
    labels = codes[:, 0] % 2
    columns = {"by position": [0], "by name": ["code"], "by type": None}[declared]
    rows = codes if declared == "by position" else pd.DataFrame(codes, columns=["code"])
    rows = rows.astype("category") if declared == "by type" else rows
    assert AtlasClassifier(category_columns=columns).fit(rows, labels).score(rows, labels) == 1


def test_contiguous_float32_is_not_copied(embeddings):
    rows, labels = np.tile(embeddings[0], (1, 8)), embeddings[1]

    def peak_for(given):
        tracemalloc.start()
        AtlasClassifier().fit(given, labels).predict_proba(given)
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return peak

    assert peak_for(rows) < rows.nbytes / 10
    assert peak_for(np.asfortranarray(rows)) >= rows.nbytes


def test_a_large_input_is_one_lesson_with_its_own_row_numbers():
    rows = np.random.default_rng(0).normal(size=(9000, 130))
    labels = np.arange(9000) % 2
    model = AtlasClassifier(input="embeddings", directions=2).partial_fit(rows, labels, page="new")
    assert model.describe() == [{0: 4500, 1: 4500}]
    rows[8999, 3] = np.inf
    with pytest.raises(ValueError, match=r"\b8999\b"):
        model.partial_fit(rows, labels)
    assert model.describe() == [{0: 4500, 1: 4500}]


GOOD = [[1, 2, 3, 4], [5, 6, 7, 8]]


@pytest.mark.parametrize(
    ("rows", "labels", "extra", "error", "message"),
    [
        ([[1, 2, 3, 4], [1, 2, 3, np.inf]], [0, 9], {}, ValueError, "row 1"),
        ([[1, 2, 3, 4], [1, 2, 3, 1e300]], [0, 9], {}, ValueError, "row 1"),
        ([[1, 2, 3, 4], [1, 2, 3, "tall"]], [0, 9], {}, ValueError, '"tall" is not a plain number'),
        ([[1, 2, 3, 4], [1, 2, 3, {}]], [0, 9], {}, TypeError, "dict"),
        ([[1, 2, 3, 4], [1, 2, 3]], [0, 9], {}, ValueError, "inhomogeneous"),
        ([[1, 2, 3]], [9], {}, ValueError, "X has 3 features"),
        (np.ones((2, 2, 2)), [0, 9], {}, ValueError, "dim 3"),
        (pd.DataFrame(columns=list("abcd")), [], {}, ValueError, "at least a row"),
        (csr_array(GOOD), [0, 9], {}, TypeError, "[Ss]parse"),
        (GOOD, [9], {}, ValueError, "inconsistent numbers"),
        (GOOD, [9, None], {}, ValueError, "label is missing"),
        (GOOD, ["a", np.nan], {}, ValueError, "label is missing"),
        (GOOD, pd.array(["a", pd.NA]), {}, ValueError, "label is missing"),
        (GOOD, [9, 0.5], {}, ValueError, "continuous"),
        (GOOD, np.array([9, 0.5], object), {}, ValueError, "continuous"),
        (GOOD, ["a", ""], {}, ValueError, "empty"),
        (GOOD, ["a", "1"], {}, ValueError, "same text"),
        (GOOD, [0, 9], {"sample_weight": [1, -1]}, ValueError, "weight of row 1"),
        (GOOD, [0, 9], {"sample_weight": [1]}, ValueError, "shape"),
        (GOOD, [0, 9], {"page": 5}, ValueError, "no page 5"),
        (GOOD, [0, 9], {"page": "old"}, TypeError, "page must be an int"),
    ],
)
def test_a_bad_lesson_changes_nothing(blobs, rows, labels, extra, error, message):
    model = AtlasClassifier().fit(*blobs)
    before = pickle.dumps(model)
    with pytest.raises(error, match=message):
        model.partial_fit(rows, labels, **extra)
    assert pickle.dumps(model) == before


@pytest.mark.parametrize(
    ("options", "error", "message"),
    [
        ({"input": "sound"}, ValueError, "input must be one of"),
        ({"budget": 5}, ValueError, "budget"),
        ({"budget": -1}, ValueError, "budget"),
        ({"landmarks": 2.5}, TypeError, "landmarks must be an int"),
        ({"follow": "yes"}, TypeError, "follow must be a bool"),
        ({"ignore_columns": "mass"}, TypeError, "a list"),
        ({"ignore_columns": ["beak"]}, ValueError, "no column"),
        ({"category_columns": ["beak"]}, ValueError, "no column"),
        ({"input": "embeddings"}, ValueError, 'input="table"'),
    ],
)
def test_a_failed_fit_keeps_the_old_model(blobs, birds, options, error, message):
    model = AtlasClassifier().fit(*blobs).set_params(**options)
    with pytest.raises(error, match=message):
        model.fit(*birds)
    assert model.score(*blobs) == 1


def test_pixels_whose_scale_matters_must_run_to_one(mnist):
    rows, labels = mnist[0][:300], mnist[1][:300]
    with pytest.raises(ValueError, match="divide by 255"):
        AtlasClassifier(input="pixels", preset="paper").fit(rows, labels)


def test_intervals_as_categories(blobs):
    frame = pd.DataFrame({"size": pd.cut(blobs[0][:, 0], 3)})
    assert AtlasClassifier().fit(frame, blobs[1]).score(frame, blobs[1]) == 1


def test_flags_in_lists_mean_the_same_beside_a_gap():
    model = AtlasClassifier().fit([[1.5, True], [1.5, False]] * 10, ["yes", "no"] * 10)
    assert model.predict([[None, True], [None, False]]).tolist() == ["yes", "no"]


def test_durations_are_numbers(blobs):
    rows = [[datetime.timedelta(days=each[0]), None] for each in blobs[0]]
    assert AtlasClassifier().fit(rows, blobs[1]).score(rows, blobs[1]) == 1
