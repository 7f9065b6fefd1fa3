"""Sound in Python and the command, and that JavaScript answers its files as they do."""

import io
import json
import os
import signal
import subprocess

import numpy as np
import pandas as pd
import pytest
import soundfile

from atlas_neuron import AtlasClassifier

RATE = 16_000
PITCHES = {"up": (500, 1400), "down": (1400, 500)}


def whistle(label, shift=0, rate=RATE):
    """A second, with the whistle from 0.3 to 0.7."""
    (start, end), time = np.add(PITCHES[label], shift), np.arange(rate) / rate - 0.3
    height = np.where((time > 0) & (time < 0.4), np.sin(np.pi * time / 0.4) / 2, 0)
    return height * np.sin(2 * np.pi * time * (start + (end - start) * time / 0.8))


def file_of(samples, kind="WAV", subtype=None, rate=RATE):
    file = io.BytesIO()
    soundfile.write(file, samples, rate, subtype, format=kind)
    return file.getvalue()


def streamed(wav, length):
    """As a program writes it that cannot know its length."""
    return wav[:4] + length + wav[8:40] + length + wav[44:]


@pytest.fixture(scope="module")
def atlas(root):
    def run(*words, given=b""):
        command = [root / "build/native/atlas", *words, "--json"]
        return json.loads(subprocess.run(command, input=given, capture_output=True).stdout)

    return run


@pytest.fixture(scope="module")
def clips(tmp_path_factory):
    folder = tmp_path_factory.mktemp("clips")
    for label in PITCHES:
        (folder / label).mkdir()
        for shift in (-40, -10, 20, 50):
            (folder / label / f"{shift}.wav").write_bytes(file_of(whistle(label, shift)))
    (folder / "up/broken.wav").write_bytes(b"RIFF")
    return folder


@pytest.fixture(scope="module")
def saved(clips, root):
    file = clips.with_suffix(".atlas")
    command = [root / "build/native/atlas", "train", clips, "--out", file]
    notes = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    assert "learned as audio" in notes
    assert "broken.wav: is not a WAV" in notes
    return file


@pytest.fixture(scope="module")
def model(saved):
    return AtlasClassifier.load(saved)


def test_files_as_people_save_them_get_one_answer_everywhere(model, saved, atlas, root, tmp_path):
    own = whistle("down")
    wav, tag = file_of(own), b"ID3\4\0\0\0\x10\0\0" + bytes(2**18)
    packed = [file_of(own, "FLAC"), file_of(own, "MP3"), file_of(np.tile(own, 9), "OGG")]
    good = [
        *packed[:2],
        *(file_of(own, "WAV", subtype) for subtype in ("PCM_U8", "PCM_24", "PCM_32", "FLOAT")),
        *(file_of(own, "OGG", subtype) for subtype in ("VORBIS", "OPUS")),
        *(streamed(wav, length) for length in (bytes(4), b"\xff" * 4)),
        file_of(np.stack([own, -own], axis=1), "WAVEX"),
        file_of(whistle("down", rate=44_100) / 10 + 0.3, rate=44_100),
        tag + packed[1],
    ]
    bad = [b"", file_of(own[:0]), b"text" * 99, *(each[:-999] for each in (wav, *packed))]
    files = [tmp_path / f"{i:02}.wav" for i in range(len(good) + len(bad))]
    for file, contents in zip(files, good + bad, strict=True):
        file.write_bytes(contents)
    labels = ["down"] * len(good) + [""] * len(bad)
    with pytest.warns(UserWarning, match=f"cannot be read .*{len(good)}.wav: is empty"):
        assert model.predict(files).tolist() == labels
    script = ["node", root / "tests/python/items.js", saved]
    in_node, _ = json.loads(
        subprocess.check_output(script, input=json.dumps(list(map(str, files))).encode())
    )
    for answers in (atlas("predict", saved, tmp_path), in_node):
        assert [each["label"] or "" for each in answers] == labels
        assert all("is cut short" in each["flaw"] for each in answers[-4:])
        ours = model.familiarity(good)
        np.testing.assert_allclose(
            [a["familiarity"] for a in answers[: len(good)]], ours, atol=0.05
        )


def test_samples_in_any_form(model):
    own = whistle("up", rate=8000)
    forms = [
        (own, 8000),
        (8000, (own * 32767).astype(np.int16)),
        (np.stack([own, own]), 8000),
        (np.stack([own, own], axis=1), 8000.0),
        {"array": own.tolist(), "sampling_rate": 8000},
    ]
    np.testing.assert_allclose(model.familiarity(forms), model.familiarity(forms[:1])[0], atol=0.01)
    assert set(model.predict(forms)) == {"up"}
    with pytest.raises(TypeError, match="or \\(samples, rate\\)"):
        model.predict([forms[0], own])
    with pytest.raises(TypeError, match="brackets"):
        model.predict(forms[0])


def test_silence_is_not_familiar_even_where_it_was_taught():
    random = np.random.default_rng(0)
    rooms = [(random.normal(0, level, RATE), RATE) for level in (0, 0.001, 0.002, 0.1, 0.1, 0.1)]
    hiss = AtlasClassifier().fit(rooms, ["hiss"] * 6)
    assert hiss.input_ == "audio"
    assert hiss.familiar(rooms).tolist() == [False] * 3 + [True] * 3


def test_it_is_reviewed_picked_from_and_untaught_as_other_kinds(clips, saved, atlas):
    files = sorted(clips.glob("*/*0.wav"))
    labels = [file.parent.name for file in files]
    fresh = AtlasClassifier().fit(pd.DataFrame({"clip": map(str, files)}), labels)
    assert fresh.unlearn(files[:4], labels[:4]).classes_.tolist() == ["up"]
    assert atlas("review", clips)["accuracy"] == 1
    assert len(atlas("pick", saved, clips, "--count", "2")) == 2
    assert atlas("inspect", saved)["embedder"] == "whisper"


@pytest.fixture(scope="module")
def recording():
    """Long enough that the command cannot keep all of a pipe."""
    noise = np.random.default_rng(0).normal(0, 0.1, RATE)
    return np.concatenate([whistle("up"), noise, np.zeros(18 * RATE), whistle("down")])


def test_events_are_the_same_at_once_and_in_pieces(model, recording):
    events = model.events((recording, RATE))
    assert [(each.label, round(each.start, 1)) for each in events] == [("up", 0.3), ("down", 20.3)]
    listener = model.listen()
    pieces = [listener.hear((piece, RATE)) for piece in np.array_split(recording, 99)]
    with pytest.raises(ValueError, match="began with 1 × 16000"):
        listener.hear((recording, 8000))
    assert [event for found in (*pieces, listener.end()) for event in found] == events


@pytest.mark.parametrize("kind", ["WAV", "FLAC", "OGG", "MP3"])
def test_the_command_hears_a_pipe(saved, atlas, recording, kind):
    events = atlas("predict", saved, "-", "--events", given=file_of(recording, kind))
    assert [(each["label"], round(each["start"])) for each in events] == [("up", 0), ("down", 20)]


def test_the_command_reports_an_event_while_the_pipe_is_open(saved, root):
    command = [root / "build/native/atlas", "predict", saved, "-", "--events"]
    with subprocess.Popen(
        command, bufsize=0, stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as process:
        process.stdin.write(streamed(file_of(np.pad(whistle("up"), (0, 2000))), b"\xff" * 4))
        assert b" s  up  " in process.stdout.readline()
        process.send_signal(signal.SIGTERM)
        assert process.stdout.read() == b""


def test_a_missing_decoder_is_one_line(saved, clips, root):
    command = [root / "build/native/atlas", "predict", saved, clips]
    done = subprocess.run(command, capture_output=True, env=os.environ | {"ATLAS_SNDFILE": "none"})
    assert (done.returncode, done.stdout, done.stderr.count(b"\n")) == (1, b"", 1)
    assert b"libsndfile" in done.stderr


@pytest.mark.parametrize("labels", [["up"], ["up", "down"]])
def test_takes_that_are_all_alike_make_no_noise_familiar(labels):
    takes = [(label, shift) for label in labels for shift in (-2, -1, 0, 1, 2)]
    sounds = [(whistle(*take), RATE) for take in takes]
    model = AtlasClassifier().fit(sounds, [label for label, _ in takes])
    hiss = np.random.default_rng(0).normal(0, 0.1, RATE) * (whistle("up") != 0)
    assert list(model.familiar([(whistle("up", 40), RATE), (hiss, RATE)])) == [True, False]
    heard = model.events((np.concatenate([hiss, whistle("up", 40), hiss]), RATE))
    assert [event.label for event in heard] == ["up"]
