"""Asks one neuron through each interface, and counts how far they differ from the command."""

import json
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np

from atlas_neuron import AtlasClassifier
from part import atlas, data, ours, output_of, publish
from sets import Floats, csv_file, texts

SENTENCES, PICTURES = 500, 200
FIGURES = ("other labels", "largest gap")


def probabilities(answers: Any, labels: list[str]) -> Floats:
    rankings = ({each["label"]: each["probability"] for each in one["ranking"]} for one in answers)
    return np.array([[ranking[label] for label in labels] for ranking in rankings])


def compared(lessons: Path, items: list[str], are_files: bool) -> dict[str, list[str]]:
    with TemporaryDirectory() as folder:
        file = Path(folder, "neuron.atlas")
        atlas("train", lessons, "--out", file)
        model = AtlasClassifier.load(file)
        labels = model.classes_.tolist()
        asked = [*(items if are_files else ["-"]), "--json", "--top", str(len(labels))]
        command = probabilities(atlas("predict", file, *asked, given="\n".join(items)), labels)
        others = {"Python": model.predict_proba(items)}
        for name, way in {"Node": "neuron", "A worker": "worker"}.items():
            script = Path(__file__).with_name("answer.ts")
            answers = output_of("node", script, way, file, given=json.dumps(items))
            others[name] = probabilities(json.loads(answers), labels)
    return {
        name: [
            str((own.argmax(axis=1) != command.argmax(axis=1)).sum()),
            f"{np.abs(own - command).max():.4f}",
        ]
        for name, own in others.items()
    }


def agreement() -> None:
    lines = [" ".join(text.split()) for text in texts("text/banking77-test")["text"]]
    sentences = lines[::6][:SENTENCES]
    odd = sorted(data("pictures").glob("*/*.[pj][np]g"))
    pictures = list(map(str, [*odd, *sorted(data("groceries/test").glob("*/*"))[::5]]))[:PICTURES]
    five = csv_file("text/banking77-5-shot")
    on_texts = ours("sentences", lambda: compared(five, sentences, False))
    on_pictures = ours("pictures", lambda: compared(data("groceries/train"), pictures, True))
    header = [f"{kind}: {what}" for kind in ("Sentences", "Pictures") for what in FIGURES]
    rows = [[name, *cells, *on_pictures[name]] for name, cells in on_texts.items()]
    publish("agreement", [["Against the command", *header], *rows])
