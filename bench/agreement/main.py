"""Asks one neuron through each interface, and writes how far they differ into docs/embedders.md."""

import argparse
import csv
import gzip
import json
import subprocess
import tempfile
import warnings
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from atlas_neuron import AtlasClassifier
from markdown import table, write_tables

ROOT = Path(__file__).resolve().parents[2]
ATLAS = ROOT / "build/native/atlas"
SENTENCES, PHOTOS = 500, 200
FIGURES = ("other labels", "largest gap")


def output_of(*command: str | Path, given: str = "") -> str:
    return subprocess.run(command, input=given, capture_output=True, text=True, check=True).stdout


def probabilities(answers: str, labels: list[str]) -> NDArray[np.float64]:
    rankings = (
        {each["label"]: each["probability"] for each in answer["ranking"]}
        for answer in json.loads(answers)
    )
    return np.array([[ranking[label] for label in labels] for ranking in rankings])


def compared(lessons: Path, items: list[str], are_files: bool) -> dict[str, list[str]]:
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "neuron.atlas")
        output_of(ATLAS, "train", lessons, "--out", file)
        model = AtlasClassifier.load(file)
        labels = model.classes_.tolist()
        asked = [*(items if are_files else ["-"]), "--json", "--top", str(len(labels))]
        answers = output_of(ATLAS, "predict", file, *asked, given="\n".join(items))
        command, others = probabilities(answers, labels), {"Python": model.predict_proba(items)}
        for name, way in {"Node": "neuron", "A worker": "worker"}.items():
            script = Path(__file__).with_name("answer.ts")
            answers = output_of("node", script, way, file, given=json.dumps(items))
            others[name] = probabilities(answers, labels)
    return {
        name: [
            str((own.argmax(axis=1) != command.argmax(axis=1)).sum()),
            f"{np.abs(own - command).max():.4f}",
        ]
        for name, own in others.items()
    }


def main() -> None:
    parser = argparse.ArgumentParser(prog="bench/agreement/run")
    parser.add_argument("data", type=Path, help="holds text/, groceries/ and pictures/")
    data = parser.parse_args().data
    warnings.simplefilter("ignore")
    with gzip.open(data / "text/banking77-test.csv.gz", "rt", encoding="utf-8") as stream:
        texts = [" ".join(row["text"].split()) for row in csv.DictReader(stream)]
    odd = sorted(data.glob("pictures/*/*.[pj][np]g"))
    photos = [*odd, *sorted(data.glob("groceries/test/*/*"))[::5]][:PHOTOS]
    on_texts = compared(data / "text/banking77-5-shot.csv", texts[::6][:SENTENCES], False)
    on_photos = compared(data / "groceries/train", list(map(str, photos)), True)
    header = ["", *(f"{kind}: {what}" for kind in ("Sentences", "Pictures") for what in FIGURES)]
    rows = [[name, *cells, *on_photos[name]] for name, cells in on_texts.items()]
    write_tables(ROOT / "docs/embedders.md", {"agreement": table(header, rows)})


main()
