"""precision, pick and review, and the service that is built on them."""

import json
import pickle
import subprocess
import sys
import urllib.error
import urllib.request
from contextlib import contextmanager

import numpy as np
import pytest

from atlas_neuron import AtlasClassifier
from atlas_neuron.river import AtlasClassifier as RiverClassifier


def requests(count, seed, noise=1.0, classes=8):
    random = np.random.default_rng(seed)
    labels = random.integers(classes, size=count)
    centres = 0.55 * np.random.default_rng(0).normal(size=(16, 32))
    return (centres[labels] + noise * random.normal(size=(count, 32))).astype(np.float32), labels


def test_the_loop_keeps_its_precision():
    X, y = requests(2000, 1, noise=1.1)
    model = AtlasClassifier(input="embeddings", precision=0.95)
    right = []
    for first in range(0, len(X), 20):
        rows, labels = X[first : first + 20], y[first : first + 20]
        sure = model.sure(rows)
        assert first > 0 or not sure.any()
        if sure.any():
            right.extend(model.predict(rows[sure]) == labels[sure])
        if not sure.all():
            model.partial_fit(rows[~sure], labels[~sure])
    assert model.score(*requests(1000, 2, noise=1.1)) < 0.9
    assert np.mean(right) > 0.935
    assert len(right) > 0.4 * len(X)


def test_a_training_file_promises_nothing_about_stranger_traffic():
    X, y = requests(1200, 1, noise=0.4)
    order = np.argsort(y)
    at_once = AtlasClassifier(input="embeddings", precision=0.95).fit(X[order], y[order])
    in_parts = AtlasClassifier(input="embeddings", precision=0.95)
    for part in np.array_split(np.arange(len(X)), 6):
        in_parts.partial_fit(X[part], y[part])
    traffic, truth = requests(1000, 2, noise=0.42, classes=16)
    for model in at_once, in_parts:
        assert model.sure(requests(500, 3, noise=0.4)[0]).mean() > 0.6
        sure = model.sure(traffic)
        assert model.score(traffic[sure], truth[sure]) > 0.95


def test_sure_needs_a_precision_and_survives_a_pickle(birds, tmp_path):
    X, y = birds
    model = AtlasClassifier().fit(X, y)
    with pytest.raises(ValueError, match="without a precision"):
        model.sure(X)
    assert not model.set_params(precision=0.9).sure(X).any()
    assert model.sure_limit is None
    sure = model.fit(X, y).sure(X)
    assert 0.5 < sure.mean() < 1
    model.save(tmp_path / "birds.atlas")
    for again in pickle.loads(pickle.dumps(model)), AtlasClassifier.load(tmp_path / "birds.atlas"):
        assert again.precision == 0.9
        assert np.array_equal(again.sure(X), sure)


def test_unlearning_takes_the_evidence_back():
    X, y = requests(120, 1, noise=0.4)
    model = AtlasClassifier(input="embeddings", precision=0.9).fit(X, y)
    assert model.sure_limit is not None
    assert model.unlearn(X[10:], y[10:]).sure_limit is None


def test_river(birds):
    rows, labels = birds[0].to_dict("records"), birds[1]
    model = RiverClassifier(precision=0.9)
    assert len(set(labels[model.pick(rows, 12)])) == 4
    right = []
    for row, label in zip(rows, labels, strict=True):
        if model.sure_one(row):
            right.append(model.predict_one(row) == label)
        else:
            model.learn_one(row, label)
    assert len(right) > 150
    assert np.mean(right) > 0.9


def test_pick_leaves_out_copies_and_empty_rows():
    X, _ = requests(5, 1)
    pile = np.vstack([np.zeros((2, 32)), X, X])
    model = AtlasClassifier(input="embeddings")
    assert sorted(model.pick(pile, 100)) == [2, 3, 4, 5, 6]
    assert len(model.pick(pile, 0)) == 0
    assert not hasattr(model, "classes_")
    with pytest.raises(ValueError, match="count must be from 0"):
        model.pick(pile, -1)


def test_review_gives_labels_in_their_type_and_heeds_groups(blobs):
    X, y = blobs
    y = np.where(np.arange(90) == 4, 0, y)
    review = AtlasClassifier().review(X, y)
    assert (review.suspects[0].row, review.suspects[0].label, review.suspects[0].answer) == (
        4,
        0,
        1,
    )
    assert review.interval[0] < review.accuracy < review.interval[1]
    assert "Real traffic may differ" in str(review)
    assert 4 not in [each.row for each in AtlasClassifier().review(X, y, confirmed=[4]).suspects]

    one_recording = ["take" if label == 2 else None for label in y]
    review = AtlasClassifier().review(X, y, groups=one_recording, untested=[0])
    assert (review.untested, review.classes[2].count, review.classes[2].recall) == (31, 0, None)
    with pytest.raises(ValueError, match="every row needs one group"):
        AtlasClassifier().review(X, y, groups=[1])
    assert AtlasClassifier().review(X[:3], y[:3]).accuracy is None


def test_rows_that_share_their_categories_are_no_near_copies():
    random = np.random.default_rng(0)
    kinds, y = random.integers(3, size=(240, 2)), np.arange(240) % 2
    numbers = random.normal(size=(240, 2)) + 8 * y[:, None]
    X = [[*row, "abc"[a], "xyz"[b]] for row, (a, b) in zip(numbers, kinds, strict=True)]
    low, high = AtlasClassifier().review(X, y).interval
    assert high - low < 0.03


@contextmanager
def service(root, folder):
    """It ends by being killed, so only what is on disk lasts."""
    command = [sys.executable, root / "examples/python/service.py", "birds.csv", "kept/birds.atlas"]
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))

    def post(route, **body):
        headers = {"Content-Type": "application/json"}
        try:
            reply = direct.open(
                urllib.request.Request(url + route, json.dumps(body).encode(), headers)
            )
        except urllib.error.HTTPError as error:
            reply = error
        with reply:
            return reply.status, json.loads(reply.read() or "null")

    with subprocess.Popen([*command, "--port", "0"], cwd=folder, stdout=subprocess.PIPE) as server:
        try:
            url = server.stdout.readline().decode().strip()
            assert url.startswith("http://127.0.0.1:")
            yield post
        finally:
            server.kill()


def test_the_service_acknowledges_only_what_is_on_disk(root, tmp_path, birds):
    X, y = birds
    X.assign(kind=y).to_csv(tmp_path / "birds.csv", index=False)
    folder = tmp_path / "kept"
    folder.mkdir()
    known = json.loads(X.head(20).to_json(orient="records"))
    new = {"mass": 9000, "wing": None, "island": "West", "ringed": True}
    with service(root, tmp_path) as post:
        answers = [post("/answer", row=row)[1] for row in known]
        assert [answer["label"] for answer in answers] == list(y[:20])
        assert sum(answer["sure"] for answer in answers) > 8
        assert not post("/answer", row=new)[1]["sure"]
        assert post("/answer", row={"mass": 1})[0] == 422
        assert post("/teach", row=new, label="")[0] == 422

        folder.rename(tmp_path / "away")
        assert post("/teach", row=new, label="lost")[0] == 503
        assert post("/answer", row=new)[1]["label"] != "lost"
        (tmp_path / "away").rename(folder)
        assert post("/teach", row=new, label="albatross")[0] == 204
    with service(root, tmp_path) as post:
        assert post("/answer", row=new)[1]["label"] == "albatross"
