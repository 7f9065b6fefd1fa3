"""The command as pip installs it does what the native one does."""

import json
import os
import signal
import subprocess
import sys

import numpy as np
import pytest
from PIL import Image, ImageCms

from atlas_neuron._runtime import runtime_library


def pips(before=""):
    script = f"import sys\n{before}\nfrom atlas_neuron._command import main\nsys.exit(main())"
    return [sys.executable, "-c", script]


def without(*packages):
    return pips(f"sys.modules.update(dict.fromkeys({packages}))")


def run(command, *words, **options):
    done = subprocess.run([*command, *words], capture_output=True, timeout=120, **options)
    return done.returncode, done.stdout, done.stderr


@pytest.fixture
def native(root):
    return [root / "build/native/atlas"]


@pytest.fixture
def table(tmp_path, birds):
    # A name need not be UTF-8.
    path = tmp_path / os.fsdecode(b"birds \xe9.csv.gz" if sys.platform == "linux" else b"b.csv.gz")
    birds[0].assign(label=birds[1]).to_csv(path, index=False)
    return path


def test_tables_need_no_other_package(native, table, tmp_path):
    bare = without("numpy", "sklearn", "joblib", "PIL", "onnxruntime")
    ours, theirs = tmp_path / "ours.atlas", tmp_path / "theirs.atlas"
    assert run(bare, "train", table, "--out", ours)[0] == 0
    run(native, "train", table, "--out", theirs)
    assert ours.read_bytes() == theirs.read_bytes()
    for code, *words in [(0, "predict", ours, "-"), (1, "inspect", table), (2, "--nonsense")]:
        done = run(bare, *words, input=table.read_bytes())
        assert done == run(native, *words, input=table.read_bytes())
        assert done[0] == code


def test_pictures_get_the_same_answers(native, root, tmp_path, mnist):
    grey = Image.fromarray(255 - mnist[0][0].reshape(28, 28)).resize((60, 80))
    turned = Image.Exif()
    turned[0x0112] = 6
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    grey.convert("RGB").save(tmp_path / "turned.jpg", exif=turned, icc_profile=profile)
    grey.convert("RGB").save(tmp_path / "lossy.webp")
    Image.merge("LA", [grey.point(lambda _: 0), grey]).save(tmp_path / "clear.png")
    Image.fromarray(np.asarray(grey, np.uint16) * 257).save(tmp_path / "deep.png")
    words = ["predict", root / "models/digits.atlas", "--digit", "--json", "--top", "3"]
    done = run(pips(), *words, *tmp_path.iterdir())
    assert len(json.loads(done[1])) == 4
    assert done == run(native, *words, *tmp_path.iterdir())

    cut = tmp_path / "deep.png"
    cut.write_bytes(cut.read_bytes()[:200])
    code, _, said = run(pips(), *words, cut)
    assert (code, said) == (1, f"atlas: {cut}: the PNG file is damaged or cut short\n".encode())


def test_it_writes_pictures_and_reads_segmentations(native, tmp_path):
    def made_by(command, folder):
        assert run(command, "locks", "faces", "--count", "1", "--out", folder)[0] == 0
        face, ids = sorted(folder.iterdir())
        words = ["locks", "train", face, ids, "--steps", "1", "--out", folder / "model"]
        assert run(command, *words)[0] == 0
        return Image.open(face).tobytes(), (folder / "model").read_bytes()

    assert made_by(pips(), tmp_path / "ours") == made_by(native, tmp_path / "theirs")


def test_it_finds_onnx_runtime_by_itself(tmp_path, monkeypatch):
    monkeypatch.delenv("ATLAS_ONNXRUNTIME", raising=False)
    (tmp_path / "texts.csv").write_text("text,label\nwhere is my parcel,a\nI paid twice,b\n")
    # The runtime is loaded first, so this error shows that it was found, with no download.
    words = ["train", "texts.csv", "--input", "text", "--embedder", "nothing", "--out", "m.atlas"]
    assert runtime_library()
    assert b"the embedder must be one of" in run(pips(), *words, cwd=tmp_path)[2]


def test_a_missing_pillow_is_one_line(root, tmp_path):
    Image.new("L", (9, 9)).save(tmp_path / "a.png")
    done = run(without("PIL"), "predict", root / "models/digits.atlas", tmp_path / "a.png")
    assert done == (1, b"", b'atlas: images need Pillow: pip install "atlas-neuron[embedders]"\n')


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGPIPE])
def test_a_signal_ends_it_quietly(root, mnist, ending):
    row = ",".join(map(str, mnist[0][0])).encode() + b"\n"
    words = [*pips(), "predict", root / "models/digits.atlas", "-", "--csv", "--values", "0-255"]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    # A test runner in the background ignores Ctrl-C, and its children would too.
    heed = {"preexec_fn": lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)}
    with subprocess.Popen(words, bufsize=0, **pipes, **heed) as process:
        process.stdin.write(row * 2)
        process.stdout.readline()
        process.send_signal(ending)
        assert process.wait(60) == -ending
        assert process.stderr.read() == b""
