"""One round of one contender, in a process of its own. Times are the processor's.

Usage: round.py CONTENDER FOLDER, where race.py has put the round's files.
"""

import csv
import json
import sys
from collections.abc import Callable
from pathlib import Path
from time import process_time

from contenders import CONTENDERS, Examples, labels_of, texts_of
from figures import timed


def main(name: str, folder: Path) -> None:
    contender = CONTENDERS[name]()
    start = process_time()

    def read(part: str) -> Examples:
        with (folder / f"{part}.csv").open(encoding="utf-8", newline="") as file:
            return [(row["text"], row["label"]) for row in csv.DictReader(file)]

    def learn(teach: Callable[[Examples], None], part: str) -> None:
        teach(read(part))
        contender.predict(["a first answer, since a model may put off work until then"])

    _, fit = timed(lambda: learn(contender.fit, "first"))
    _, add = timed(lambda: learn(contender.add, "last"))
    contender.tune(read("validation"))
    test = read("test")
    answers, ask = timed(lambda: contender.predict(texts_of(test)))
    right = sum(answer == label for answer, label in zip(answers, labels_of(test), strict=True))
    figures = {"whole": start + fit, "fit": fit, "add": add, "ask": ask, "right": int(right)}
    (folder / "figures.json").write_text(json.dumps(figures))


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]))
