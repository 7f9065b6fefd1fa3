"""One .atlas file serves Python, the command and WebAssembly."""

import json
import subprocess
from dataclasses import dataclass

import numpy as np
import pandas as pd
import pytest
from sklearn.base import clone
from sklearn.datasets import load_digits

from atlas_neuron import AtlasClassifier


def run(*words, given=None):
    done = subprocess.run(words, input=given, capture_output=True, text=True, timeout=120)
    assert done.returncode == 0, done.stderr
    return done.stdout


@dataclass
class Case:
    kind: str
    rows: pd.DataFrame | np.ndarray
    labels: np.ndarray
    test: pd.DataFrame | np.ndarray


@pytest.fixture(params=["table", "embeddings", "pixels"])
def case(request, birds, embeddings, mnist):
    """The test rows are hard ones, so that the probabilities are not all 1."""
    if request.param == "table":
        frame, labels = birds
        return Case("table", frame, labels, frame[:50].assign(mass=np.linspace(3000, 5000, 50)))
    if request.param == "embeddings":
        rows, labels = embeddings
        return Case("embeddings", rows, labels, rows[:50] + rows[51:101])
    pixels = (mnist[0][:650] / 255).astype(np.float32)
    return Case("pixels", pixels[:600], mnist[1][:600], pixels[600:])


def as_csv(rows, path, labels=None):
    frame = pd.DataFrame(rows)
    frame = frame if labels is None else frame.assign(label=labels)
    frame.to_csv(path, index=False, header=isinstance(rows, pd.DataFrame))
    return path


def as_json(rows):
    is_frame = isinstance(rows, pd.DataFrame)
    return json.loads(rows.to_json(orient="records")) if is_frame else rows.tolist()


def command_answers(root, file, case):
    test = as_csv(case.test, file.with_name("test.csv"))
    return json.loads(run(root / "build/native/atlas", "predict", file, test, "--json"))


def webassembly_answers(root, file, case, **job):
    given = json.dumps({"test": as_json(case.test), **job})
    return json.loads(run("node", root / "tests/python/webassembly.js", file, given=given))


def assert_agrees(model, case, answers):
    found = pd.DataFrame(answers)
    assert model.input_ == case.kind
    assert found["label"].tolist() == model.predict(case.test).astype(str).tolist()
    assert found["familiar"].tolist() == model.familiar(case.test).tolist()
    probabilities = model.predict_proba(case.test).max(axis=1)
    assert probabilities.min() < 0.9
    np.testing.assert_allclose(found["probability"], probabilities, atol=1e-3)


@pytest.mark.parametrize("answers", [command_answers, webassembly_answers])
def test_trained_in_python(root, case, tmp_path, answers):
    model = AtlasClassifier().fit(case.rows, case.labels)
    model.save(tmp_path / "model.atlas")
    assert_agrees(model, case, answers(root, tmp_path / "model.atlas", case))


def test_trained_by_the_command(root, case, tmp_path):
    file = tmp_path / "model.atlas"
    data = as_csv(case.rows, tmp_path / "train.csv", case.labels)
    run(root / "build/native/atlas", "train", data, "--out", file)
    assert_agrees(AtlasClassifier.load(file), case, command_answers(root, file, case))


def test_trained_in_webassembly(root, case, tmp_path):
    file = tmp_path / "model.atlas"
    answers = webassembly_answers(
        root,
        file,
        case,
        options={"input": case.kind, "inputSize": case.rows.shape[1]},
        rows=as_json(case.rows),
        labels=case.labels.tolist(),
    )
    assert_agrees(AtlasClassifier.load(file), case, answers)


def test_labels_keep_their_type_through_the_command(root, blobs, tmp_path):
    rows, labels = blobs
    file = tmp_path / "model.atlas"
    AtlasClassifier().fit(rows[labels < 2], labels[labels < 2].astype(np.uint8)).save(file)
    more = as_csv(rows[labels == 2], tmp_path / "more.csv", 300)
    run(
        root / "build/native/atlas",
        "train",
        more,
        "--label-column",
        "4",
        "--from",
        file,
        "--out",
        file,
    )
    assert AtlasClassifier.load(file).predict(rows[:3]).tolist() == [0, 1, 300]


def test_the_command_does_not_take_a_square_table_for_pixels(root, tmp_path):
    rows, labels = load_digits(return_X_y=True)
    case = Case("table", rows[:300], labels[:300], rows[300:400])
    model = AtlasClassifier(input="table").fit(case.rows, case.labels)
    model.save(tmp_path / "model.atlas")
    assert_agrees(model, case, command_answers(root, tmp_path / "model.atlas", case))


def test_a_loaded_model_has_the_parameters_and_goes_on(embeddings, tmp_path):
    rows, labels = embeddings
    model = AtlasClassifier(input="embeddings", directions=3, budget=10**6, follow=True)
    model.partial_fit(rows[:300], labels[:300]).save(tmp_path / "model.atlas")
    loaded = AtlasClassifier.load(str(tmp_path / "model.atlas"))
    assert clone(loaded).get_params() == model.get_params()
    for each in (model, loaded):
        each.partial_fit(rows[300:], labels[300:])
    assert np.array_equal(loaded.predict_proba(rows), model.predict_proba(rows))


def test_the_files_of_every_release_open(root):
    files = [each for each in root.glob("tests/fixtures/*.atlas") if "locks" not in each.name]
    assert len(files) > 10
    for file in [*files, *root.glob("models/*.atlas")]:
        assert AtlasClassifier.load(file).n_features_in_ > 0


def test_fewer_bits_make_a_smaller_file(embeddings, tmp_path):
    model = AtlasClassifier().fit(*embeddings)
    model.save(tmp_path / "exact.atlas")
    model.save(tmp_path / "small.atlas", bits=8)
    # An embedding's number has two bytes even in the exact file.
    spared = (tmp_path / "exact.atlas").stat().st_size - (tmp_path / "small.atlas").stat().st_size
    assert spared > 0.9 * embeddings[0].size
    assert AtlasClassifier.load(tmp_path / "small.atlas").score(*embeddings) == 1


def test_errors_of_files(blobs, tmp_path):
    model, file = AtlasClassifier().fit(*blobs), tmp_path / "model.atlas"
    with pytest.raises(FileNotFoundError):
        AtlasClassifier.load(file)
    with pytest.raises(FileNotFoundError):
        model.save(tmp_path / "absent" / "model.atlas")
    with pytest.raises(OSError, match=tmp_path.name):
        model.save(tmp_path)
    model.save(file)
    file.write_bytes(file.read_bytes()[:-9])
    with pytest.raises(ValueError, match=r"model\.atlas"):
        AtlasClassifier.load(file)


def test_a_file_is_refused_for_another_embedder(embeddings, tmp_path):
    path = tmp_path / "model.atlas"
    AtlasClassifier(embedder="a").fit(*embeddings).save(path)
    assert AtlasClassifier.load(path, embedder="a").embedder == "a"
    with pytest.raises(ValueError, match='"a", not "b"'):
        AtlasClassifier.load(path, embedder="b")
