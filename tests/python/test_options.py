"""The core's table of options, as Python shows it, and what a pickle holds."""

import inspect
import pickle

import numpy as np
import pandas as pd
import pytest

from atlas_neuron import AtlasClassifier, _core, river

both_classes = pytest.mark.parametrize("make", [AtlasClassifier, river.AtlasClassifier])


def teach(model, rows, labels):
    if isinstance(model, AtlasClassifier):
        return model.fit(rows, labels)
    for row, label in zip(pd.DataFrame(rows).to_dict("records"), labels.tolist(), strict=True):
        model.learn_one(row, label)
    return model


def file_of(model, folder):
    model.save(folder / "model.atlas")
    return (folder / "model.atlas").read_bytes()


def test_the_parameters_are_those_of_the_core():
    names = inspect.signature(AtlasClassifier).parameters.keys()
    assert (
        names - {"ignore_columns", "category_columns", "text_columns"} == _core.OPTION_TYPES.keys()
    )


@both_classes
@pytest.mark.parametrize("data", ["blobs", "embeddings"])
def test_defaults_written_out_change_nothing(make, data, request, tmp_path):
    rows, labels = (each[:60] for each in request.getfixturevalue(data))
    plain = teach(make(), rows, labels)
    for name, value in plain._learner.neuron.options.items():
        spelled = teach(make(**{name: value}), rows, labels)
        assert file_of(spelled, tmp_path) == file_of(plain, tmp_path), name


@both_classes
def test_an_option_never_chooses_the_kind(make, blobs):
    for option in ({"budget": 10**8}, {"landmarks": 100}, {"seed": 3}):
        assert teach(make(**option), *blobs).input_ == "table"
    refused = {
        "deskew": True,
        "shared": True,
        "directions": 4,
        "vote": "hand-set",
        "preset": "paper",
    }
    for name, value in refused.items():
        with pytest.raises(ValueError, match=f"{name} does not apply to a table"):
            teach(make(**{name: value}), *blobs)
    with pytest.raises(ValueError, match="familiar_share must be above 0"):
        teach(make(familiar_share=2), *blobs)


def test_a_dict_of_many_words_leaves_room_for_others():
    model = river.AtlasClassifier()
    for label, letter in enumerate("ab"):
        model.learn_one({letter * size: 0.5 for size in range(1, 100)}, label)
    assert model.input_ == "table"


@pytest.mark.parametrize("count", [5, 100])
@pytest.mark.parametrize("kind", ["auto", "features"])
@both_classes
def test_a_pickle_holds_no_more_than_the_file(make, kind, count, tmp_path):
    sizes = np.random.default_rng(0).normal(size=count)
    frame = pd.DataFrame({"secret": [f"private-{i}" for i in range(count)], "size": sizes})
    model = teach(make(input=kind, ignore_columns=["secret"]), frame, sizes > 0)
    pickled = pickle.dumps(model)
    assert b"private-" not in pickled
    assert len(pickled) < len(file_of(model, tmp_path)) + 1000


@pytest.mark.parametrize("name", ["table", "embeddings", "features", "settled", "river"])
@pytest.mark.filterwarnings("ignore:X does not have valid", "ignore:Trying to unpickle")
def test_the_pickles_of_every_release_open(root, name):
    """All but "settled" hold their lessons, and those of "table" have an ignored column."""
    kept = pickle.loads((root / f"tests/fixtures/pickles/0.1.0-{name}.pickle").read_bytes())
    model, rows = kept["model"], kept["rows"]
    if name == "river":
        found = [[*dict(sorted(model.predict_proba_one(row).items())).values()] for row in rows]
    else:
        found = model.predict_proba(rows)
    # That release had other models for embeddings and for tables.
    tolerance = {"embeddings": 0.01, "table": 0.05}.get(model.input_, 1e-4)
    np.testing.assert_allclose(found, kept["probabilities"], atol=tolerance)
    assert b"private-" not in pickle.dumps(model)

    kind, examples = model.input_, sum(model.describe()[0].values())
    if name == "river":
        model.learn_one(rows[0], 0)
    else:
        model.partial_fit(rows[:1], model.classes_[:1])
    assert (model.input_, sum(model.describe()[0].values())) == (kind, examples + 1)


@both_classes
@pytest.mark.parametrize(
    "option", [{"embedder": "a"}, {"follow": True}, {"input": "table"}, {"landmarks": 7}]
)
def test_an_unfitted_model_checks_what_it_merges(make, option, embeddings):
    rows, labels = (each[:40] for each in embeddings)
    [name] = option
    plain, special = teach(make(), rows, labels), teach(make(**option), rows, labels)
    with pytest.raises(ValueError, match=f"differ in {name}"):
        make(**option).merge(plain)
    if name in ("embedder", "follow"):
        with pytest.raises(ValueError, match=f"differ in {name}"):
            make().merge(special)
    assert make(**option).merge(special).describe() == special.describe()


def test_an_unfitted_model_keeps_its_budget_and_share(embeddings):
    rows, labels = embeddings
    other = AtlasClassifier().fit(rows[::2], labels[::2])
    with pytest.raises(ValueError, match="budget"):
        AtlasClassifier(budget=other.floats // 2).merge(other)
    merged = AtlasClassifier(budget=10**7, familiar_share=0.5).merge(other)
    assert merged.score(rows[::2], labels[::2]) == 1
    assert merged.familiar(rows).mean() < other.familiar(rows).mean()


def test_an_error_counts_rows_from_the_start_of_x():
    rows, labels = np.ones((4200, 300), np.float32), np.zeros(4200, int)
    model = AtlasClassifier(input="embeddings").fit(rows[:2], labels[:2])
    with pytest.raises(ValueError, match="^the weight of row 4100 "):
        model.partial_fit(rows, labels, sample_weight=np.where(np.arange(4200) == 4100, -1, 1))
    rows[4100, 0] = np.inf
    with pytest.raises(ValueError, match="^row 4100 holds infinity"):
        model.predict(rows)
