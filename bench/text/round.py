"""One round of one contender, in a process of its own. Times are the processor's.

Usage: round.py CONTENDER FOLDER, where race.py has put the round's files.
"""

import json
import sys
from collections.abc import Callable
from pathlib import Path
from time import process_time

from contenders import CONTENDERS
from examples import labels_of, read, texts_of


def seconds(work: Callable[[], object]) -> float:
    start = process_time()
    work()
    return process_time() - start


def main(name: str, folder: Path) -> None:
    contender = CONTENDERS[name]()
    start = process_time()

    def learn(teach: Callable[[list[tuple[str, str]]], None], file: str) -> None:
        teach(read(folder / file))
        contender.predict(["a first answer, since a model may put off work until then"])

    fit = seconds(lambda: learn(contender.fit, "first.csv"))
    add = seconds(lambda: learn(contender.add, "last.csv"))
    contender.tune(read(folder / "validation.csv"))
    test, answers = read(folder / "test.csv"), list[str]()
    ask = seconds(lambda: answers.extend(contender.predict(texts_of(test))))
    right = sum(answer == label for answer, label in zip(answers, labels_of(test), strict=True))
    figures = {"whole": start + fit, "fit": fit, "add": add, "ask": ask}
    (folder / "figures.json").write_text(json.dumps(figures | {"right": right, "count": len(test)}))


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]))
