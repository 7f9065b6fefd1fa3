"""The classifier for River, beyond River's own checks."""

import pickle
from collections import OrderedDict

import numpy as np
import pytest
from river import datasets, evaluate, metrics, preprocessing

import atlas_neuron
from atlas_neuron.river import AtlasClassifier


def test_it_answers_nothing_at_first():
    model = AtlasClassifier()
    model.learn_one({}, "a")
    model.learn_one({"x": 1}, "a", w=0)
    assert model.predict_one({"x": 1}) is None
    assert model.predict_proba_one({"x": 1}) == {}
    assert not model.familiar_one({"x": 1})


def test_progressive_validation_in_a_pipeline():
    model = preprocessing.StandardScaler() | AtlasClassifier()
    score = evaluate.progressive_val_score(datasets.Phishing().take(600), model, metrics.ROCAUC())
    assert score.get() > 0.9


def test_dicts_teach_what_a_frame_does(birds, tmp_path):
    frame, labels = birds
    model = AtlasClassifier()
    for row, label in zip(frame[:200].to_dict("records"), labels, strict=False):
        model.learn_one(row, label)
    assert [model.predict_one(row) for row in frame[200:].to_dict("records")] == list(labels[200:])
    model.save(tmp_path / "birds.atlas")
    expected = atlas_neuron.AtlasClassifier.load(tmp_path / "birds.atlas").predict_proba(frame[:1])
    answer = model.predict_proba_one(frame.iloc[0].to_dict())
    assert [answer[label] for label in sorted(answer)] == expected[0].tolist()


def test_the_short_cut_for_plain_dicts_changes_no_result(birds):
    plain, other = AtlasClassifier(input="table"), AtlasClassifier(input="table")
    for row, label in zip(birds[0].to_dict("records"), birds[1], strict=True):
        assert plain.predict_proba_one(row) == other.predict_proba_one(OrderedDict(row))
        plain.learn_one(row, label)
        other.learn_one(OrderedDict(row), label)


def test_a_feature_that_arrives_late_is_learned():
    random = np.random.default_rng(0)
    model = AtlasClassifier()
    for turn in range(600):
        label = bool(random.integers(2))
        late = {"late": label + random.normal(0, 0.1)} if turn >= 300 else {}
        model.learn_one({"noise": random.random(), **late}, label)
    assert model.predict_proba_one({"late": 1.0})[True] > 0.8
    assert model.predict_one({"noise": 0.5, "late": 0.0, "unseen": 3}) is False


def test_numbered_features_keep_their_order(embeddings):
    rows, labels = embeddings
    model = AtlasClassifier()
    for row, label in zip(rows[:300], labels.tolist(), strict=False):
        model.learn_one(dict(reversed(list(enumerate(row)))), label)
    assert model.input_ == "embeddings"
    as_arrays = atlas_neuron.AtlasClassifier().merge(model)
    assert as_arrays.score(rows[300:], labels[300:]) == 1


def test_a_new_key_does_not_turn_embeddings_into_a_table(embeddings):
    rows, labels = embeddings
    model, table = AtlasClassifier(), AtlasClassifier(input="table")
    for row, label in zip(rows[:20], labels[:20], strict=True):
        for each in (model, table):
            each.learn_one(dict(enumerate(row)), label)
    stranger, before = {**dict(enumerate(rows[20])), "colour": "red"}, pickle.dumps(model)
    with pytest.raises(ValueError, match='column "colour" is unknown'):
        model.learn_one(stranger, 0)
    assert (model.input_, pickle.dumps(model)) == ("embeddings", before)
    table.learn_one(stranger, 0)
    assert table.predict_one(stranger) == 0


def test_a_model_from_arrays_takes_only_numbered_keys(blobs):
    model = AtlasClassifier().merge(atlas_neuron.AtlasClassifier().fit(*blobs))
    assert model.predict_one({"x3": 85, "x2": 85, "x1": 85, "x0": 85}) == 2
    with pytest.raises(ValueError, match="number the keys"):
        model.predict_one(dict.fromkeys("abcd", 85))


def test_labels_are_any_hashable_value():
    labels = [("a", 1), 0.5, "text", 7]
    model = AtlasClassifier()
    for turn in range(40):
        model.learn_one({"x": turn % 4 + turn / 1000}, labels[turn % 4])
    model = pickle.loads(pickle.dumps(model))
    assert [model.predict_one({"x": x + 0.02}) for x in range(4)] == labels


def test_follow_answers_by_what_labels_mean_now():
    def last_accuracy(model):
        random = np.random.default_rng(0)
        right = []
        for turn in range(1600):
            x, z = random.random(2)
            label = (x > 0.5) != (turn >= 1000)
            right.append(model.predict_one({"x": x, "z": z}) == label)
            model.learn_one({"x": x, "z": z}, label)
        return np.mean(right[-300:])

    assert last_accuracy(AtlasClassifier(follow=True)) > 0.9
    with pytest.warns(UserWarning, match="use follow=True"):
        assert last_accuracy(AtlasClassifier()) < 0.6


@pytest.mark.parametrize(
    ("row", "label", "weight", "error"),
    [
        ([1], "b", 1, TypeError),
        ({"x": [1]}, "b", 1, TypeError),
        ({"x": 1}, ["b"], 1, TypeError),
        ({"x": np.inf, "new": 1}, "b", 1, ValueError),
        ({"x": 1}, None, 1, ValueError),
        ({"x": 1}, "b", -1, ValueError),
    ],
)
def test_a_bad_row_changes_nothing(row, label, weight, error):
    model = AtlasClassifier()
    model.learn_one({"x": 1}, "a")
    before = pickle.dumps(model)
    with pytest.raises(error):
        model.learn_one(row, label, weight)
    assert pickle.dumps(model) == before
