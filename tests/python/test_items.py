"""Text and images in Python, and that the command and JavaScript answer as it does."""

import csv
import json
import os
import pickle
import struct
import subprocess
import sys
import threading
import zlib
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import numpy as np
import pandas as pd
import polars as pl
import pytest
from huggingface_hub import hf_hub_download
from networks import RATES, pixel_network, save_pictures, token_network
from PIL import Image
from tokenizers import Tokenizer

from atlas_neuron import AtlasClassifier, river
from atlas_neuron._items import rows_for
from atlas_neuron._options import Options
from atlas_neuron._pictures import rgba_of

LESSONS = {
    "Where is my parcel?": "shipping",
    "The courier never came": "shipping",
    "I was charged twice": "billing",
    "The invoice has the wrong tax": "billing",
    "I cannot log in": "account",
    "Please reset my password": "account",
}
TEXTS, LABELS = list(LESSONS), list(LESSONS.values())
QUESTIONS = ["my package is late, sadly", "Why did you take my MONEY again?", "locked out"]
ANSWERS = ["shipping", "billing", "account"]
ODD_TEXTS = [
    "Ça coûte 12,50 € — n'est-ce pas?",
    "Cafe\u0301 İstanbul STRASSE ß ΟΔΟΣ",
    "我的包裹在哪里？ こんにちは 안녕하세요",
    "مرحبا بالعالم שלום ส่งของ पार्सल कहाँ है",
    "ｆｕｌｌ ﬁne ½ ™ x² 😀😀 ok",
    "tabs\tand\nlines\u00a0and\u200bzero   width",
    "https://example.org/a_b?c=1&d=[2] e-mail@x.y " + "a" * 120,
]


@pytest.fixture(scope="module")
def desk():
    return AtlasClassifier().fit(TEXTS, LABELS)


@pytest.fixture
def atlas(root):
    def run(*arguments, **options):
        command = [root / "build/native/atlas", *arguments]
        return subprocess.run(command, capture_output=True, text=True, check=False, **options)

    return run


def in_node(root, model, items):
    command = ["node", root / "tests/python/items.js", model]
    return json.loads(subprocess.check_output(command, input=json.dumps(items), text=True))


def embedded(items, **parameters):
    return rows_for(None, Options.of(vars(AtlasClassifier(**parameters))), items).floats()


def assert_alike(answers, model, items):
    assert [each["label"] for each in answers] == model.predict(items).tolist()
    ours = model.predict_proba(items).max(axis=1)
    np.testing.assert_allclose([each["probability"] for each in answers], ours, atol=0.005)


@pytest.mark.parametrize(
    "form",
    [
        list,
        np.array,
        pd.Series,
        pl.Series,
        lambda texts: pd.DataFrame({"id": range(7, 7 + len(texts)), "message": texts}),
    ],
)
def test_sentences_in_any_form(form, desk):
    model = AtlasClassifier().fit(form(TEXTS), LABELS)
    assert model.input_ == "text"
    assert model.predict(form(QUESTIONS)).tolist() == ANSWERS
    np.testing.assert_array_equal(model.predict_proba(QUESTIONS), desk.predict_proba(QUESTIONS))
    assert pickle.loads(pickle.dumps(model)).predict(QUESTIONS).tolist() == ANSWERS


def test_river_takes_a_sentence():
    model = river.AtlasClassifier()
    for text, label in LESSONS.items():
        model.learn_one(text, label)
    assert [model.predict_one({"text": each}) for each in QUESTIONS] == ANSWERS


def test_a_class_starts_from_its_name_and_follows_a_renaming():
    model = AtlasClassifier().add_classes(["lost_parcel", "WrongInvoice"])
    assert model.predict(QUESTIONS[:2]).tolist() == ["lost_parcel", "WrongInvoice"]
    model.add_classes(["weather"]).rename_label("weather", "forgotten password")
    assert model.predict(QUESTIONS[2:]).tolist() == ["forgotten password"]
    assert not model.familiar(["what is the weather"])[0]
    with pytest.raises(ValueError, match="no words"):
        model.add_classes(["B2"])


def test_the_end_of_a_long_text_counts(desk):
    start = "I hope that you had a pleasant weekend with your family. " * 30
    ends = [" ".join([each] * 80) for each in QUESTIONS]
    assert desk.predict([start + end for end in ends]).tolist() == ANSWERS


def test_an_empty_text_keeps_its_row(desk):
    with pytest.warns(UserWarning, match="rows 0, 2: the text is empty"):
        assert desk.predict([" ", QUESTIONS[0], None]).tolist() == ["", "shipping", ""]
    with pytest.warns(UserWarning, match="rows 6, 13: the text is empty"):
        assert desk.review([*TEXTS, ""] * 2, [*LABELS, "billing"] * 2).count <= 6


@pytest.mark.parametrize("text", ["¿Dónde está mi paquete?", "我的包裹在哪里", "Спасибо", "👍"])
def test_english_says_what_it_cannot_read(text, desk):
    with pytest.warns(UserWarning, match="row 1: .* not look like English"):
        assert desk.familiar([TEXTS[0], text]).tolist() == [True, False]


def test_odd_english_is_still_english(desk):
    desk.predict(
        ["plz refnd my order thx", "iPhone 15 Pro", "ashwagandha", "a café, naïve 👍", "7"]
    )


@pytest.mark.parametrize("name", ["english", "multilingual"])
def test_tokens_are_those_of_the_hubs_own_library(name, root, tmp_path):
    catalogue = json.loads((root / "core/atlas/embedders/graphs/catalogue.json").read_text())
    [entry] = [each for each in catalogue if each["name"] == name]
    file = hf_hub_download(entry["repository"], "tokenizer.json", revision=entry["revision"])
    plain = json.loads(Path(file).read_bytes()) | {"padding": None, "truncation": None}
    tokenizer = Tokenizer.from_str(json.dumps(plain)).compile()
    rows = embedded(TEXTS + ODD_TEXTS, embedder=token_network(tmp_path / "own", plain))
    for text, row in zip(TEXTS + ODD_TEXTS, rows, strict=True):
        ids = np.array(tokenizer.encode(text).ids, np.float32)
        expected = np.sin(ids[:, None] * RATES).sum(axis=0)
        np.testing.assert_allclose(
            row, expected / np.linalg.norm(expected), atol=0.01, err_msg=text
        )


@pytest.mark.filterwarnings("ignore:.*not look like English")
def test_every_interface_reads_text_alike(root, tmp_path, atlas):
    with (tmp_path / "tickets.csv").open("w", newline="") as file:
        rows = [(i, *each) for i, each in enumerate(LESSONS.items())]
        csv.writer(file, delimiter=";").writerows([("Ticket", "Anfrage", "Team"), *rows])
    file = tmp_path / "desk.atlas"
    assert "learned as text" in atlas("train", tmp_path / "tickets.csv", "--out", file).stderr
    model, texts = AtlasClassifier.load(file), QUESTIONS + ODD_TEXTS
    assert model.predict(QUESTIONS).tolist() == ANSWERS
    lines = "".join(" ".join(each.split("\n")) + "\n" for each in [*texts, ""])
    *answers, empty = json.loads(atlas("predict", file, "-", "--json", input=lines).stdout)
    assert (empty["row"], empty["label"], empty["flaw"]) == (len(texts), None, "the text is empty")
    assert_alike(answers, model, texts)
    answers_in_node, in_worker = in_node(root, file, texts)
    assert_alike(answers_in_node, model, texts)
    assert_alike(in_worker, model, texts[:3])
    flaws = [each.get("flaw") for each in answers]
    assert flaws == [each.get("flaw") for each in answers_in_node]
    assert flaws[:3] == [None] * 3 and flaws[5] == "not English"


def test_an_export_keeps_every_row_beside_its_id(desk, tmp_path, atlas):
    desk.save(tmp_path / "desk.atlas")
    (tmp_path / "new.csv").write_text('Nr;Message\n7;locked out\n8;\n;\n\n9;"late,\nparcel"\n')
    arguments = [tmp_path / "desk.atlas", tmp_path / "new.csv", "--csv", "--keep-column", "Nr"]
    result = atlas("predict", *arguments)
    rows = [(row["Nr"], row["label"]) for row in csv.DictReader(result.stdout.splitlines())]
    assert (result.returncode, rows) == (
        0,
        [("7", "account"), ("8", ""), ("", ""), ("9", "shipping")],
    )


def test_pictures_are_prepared_as_they_are_shown(root, tmp_path, atlas):
    pairs, own = save_pictures(tmp_path / "pictures"), pixel_network(tmp_path / "own")
    shown = embedded(list(pairs.values()), embedder=own)
    np.testing.assert_allclose(embedded(list(pairs), embedder=own), shown, atol=0.003)
    with Image.open(first := next(iter(pairs.values()))) as image:
        levels = np.asarray(image)
        forms = [image, levels, levels / 255, Path(first), Path(first).read_bytes()]
        np.testing.assert_allclose(embedded(forms, embedder=own), shown[[0] * 5], atol=1e-6)

    # Each file has a rival: itself without its profile, which only its colours tell apart.
    for name in list(pairs)[:3]:
        with Image.open(name) as image:
            Image.fromarray(np.asarray(image)).save(f"{name}.raw.png")
    taught = [*pairs.values(), *(f"{name}.raw.png" for name in list(pairs)[:3])]
    model = AtlasClassifier(embedder=own).fit(taught, taught)
    model.save(file := tmp_path / "own.atlas")
    for answers in (
        json.loads(atlas("predict", file, *pairs, "--json").stdout),
        in_node(root, file, list(pairs))[0],
    ):
        assert [each["label"] for each in answers] == list(pairs.values())

    with Path(own, "onnx/model.onnx").open("ab") as network:
        network.write(b"\x32\x01x")
    assert "not the one that the neuron was taught" in atlas("predict", file, first).stderr


def test_every_interface_reads_photos_alike(root, tmp_path, atlas):
    pairs = save_pictures(tmp_path / "pictures")
    file, broken = tmp_path / "photos.atlas", Path(next(iter(pairs))).with_name("broken.jpg")
    broken.write_bytes(b"\xff\xd8\xff\xe0 cut short")
    notes = atlas("train", tmp_path / "pictures", "--out", file).stderr
    assert "learned as images" in notes and "broken.jpg: the JPEG file is damaged" in notes
    model, files = AtlasClassifier.load(file), list(pairs)
    assert model.predict(files).tolist() == [Path(each).name for each in files]
    result = atlas("predict", file, *files, broken, "--json")
    for *answers, last in (
        json.loads(result.stdout),
        in_node(root, file, [*files, str(broken)])[0],
    ):
        assert_alike(answers, model, files)
        assert not last["label"] and last["flaw"]
    assert result.returncode == 0
    with pytest.warns(UserWarning, match="row 0: the picture cannot be read"):
        assert model.predict([broken, files[0]]).tolist() == ["", Path(files[0]).name]


def test_other_kinds_of_data_are_refused(desk, tmp_path, atlas):
    with pytest.raises(ValueError, match="holds numbers, but the model takes text"):
        desk.predict(np.ones((2, 384)))
    with pytest.raises(TypeError, match="in brackets"):
        desk.predict("a sentence")
    with pytest.raises(ValueError, match="resnet18 is for images, not for text"):
        AtlasClassifier(embedder="resnet18").fit(TEXTS, LABELS)
    desk.save(tmp_path / "desk.atlas")
    np.save(tmp_path / "rows.npy", np.ones((2, 384)))
    result = atlas("predict", tmp_path / "desk.atlas", tmp_path / "rows.npy")
    assert "holds numbers, but the neuron takes text" in result.stderr


@pytest.fixture
def broken_hub():
    """It ends every file early. `paths` has what was asked for."""
    paths = []

    class Hub(BaseHTTPRequestHandler):
        def do_GET(self):
            paths.append(self.path)
            self.send_response(200)
            self.end_headers()
            self.wfile.write(b"half")

        def log_message(self, *arguments):
            pass

    with HTTPServer(("127.0.0.1", 0), Hub) as server:
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield f"http://127.0.0.1:{server.server_port}", paths
        server.shutdown()


def test_a_broken_download_leaves_nothing_and_a_whole_one_works_offline(
    desk, broken_hub, root, tmp_path
):
    desk.save(file := tmp_path / "desk.atlas")
    load = f"from atlas_neuron import *; AtlasClassifier.load({str(file)!r}).predict(['hi'])"
    (hub, paths), cache = broken_hub, tmp_path / "cache"
    for command in (
        [root / "build/native/atlas", "predict", file, "-"],
        ["node", root / "tests/python/items.js", file],
        [sys.executable, "-c", load],
    ):
        for settings, fails in (({"ATLAS_MODELS": str(cache)}, True), ({}, False)):
            env = os.environ | {"HF_ENDPOINT": hub, "no_proxy": "127.0.0.1"} | settings
            result = subprocess.run(
                command, input='["hi"]', env=env, capture_output=True, text=True
            )
            assert ("could not be downloaded: it ended after 4" in result.stderr) == fails
            assert (result.returncode != 0) == fails
    assert len(paths) == 3
    assert list(cache.rglob("*")) == []


def test_other_languages_choose_the_multilingual_embedder(desk, broken_hub, tmp_path, atlas):
    """It is 470 MB, so the test goes only as far as asking for it."""
    home = Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache"))
    for english in Path(os.environ.get("ATLAS_MODELS", home / "atlas-neuron/models")).glob("eng*"):
        (tmp_path / english.name).symlink_to(english)
    (tmp_path / "de.csv").write_text("text,label\nWo bleibt mein Paket?,a\nIch habe bezahlt,b\n")
    hub, paths = broken_hub
    env = os.environ | {"HF_ENDPOINT": hub, "no_proxy": "127.0.0.1", "ATLAS_MODELS": str(tmp_path)}
    atlas("train", tmp_path / "de.csv", "--out", tmp_path / "de.atlas", env=env)
    assert ["multilingual" in path for path in paths] == [True]


@pytest.mark.parametrize("depth", [2, 4, 8])
def test_a_grey_png_keeps_its_transparent_level_at_any_depth(depth):
    def chunk(kind, data):
        return (
            struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))
        )

    levels = sum(level << depth * (3 - level) for level in range(4)).to_bytes(depth // 2)
    file = b"\x89PNG\r\n\x1a\n" + b"".join(
        [
            chunk(b"IHDR", struct.pack(">IIB4x", 4, 1, depth)),
            chunk(b"tRNS", struct.pack(">H", 2)),
            chunk(b"IDAT", zlib.compress(b"\0" + levels)),
            chunk(b"IEND", b""),
        ]
    )
    assert rgba_of(file)[0, :, 3].tolist() == [255, 255, 0, 255]
