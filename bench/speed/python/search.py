"""Usage: search.py FOLDER

FAISS's exact search for the one nearest training example of each test row that embed.py wrote, on
one thread. Prints JSON: seconds for one row, and the share whose neighbour has its label.
"""

import json
import sys
import timeit
from pathlib import Path

import faiss
import numpy as np

WIDTH = 384


def main(folder: Path) -> None:
    training, tests = (
        np.fromfile(folder / f"{part}.f32", np.float32).reshape(-1, WIDTH)
        for part in ("train", "test")
    )
    labels, truths = (np.fromfile(folder / f"{part}.u32", np.uint32) for part in ("train", "test"))
    faiss.omp_set_num_threads(1)
    index = faiss.IndexFlatIP(WIDTH)
    index.add(training)

    def seconds(count: int, batch: int) -> float:
        parts = [tests[first : min(first + batch, count)] for first in range(0, count, batch)]
        return timeit.timeit(lambda: [index.search(part, 1) for part in parts], number=1) / count

    accuracy = (labels[index.search(tests, 1)[1][:, 0]] == truths).mean()
    batched = min(seconds(len(tests), batch) for batch in (1000, len(tests)))
    print(json.dumps({"batched": batched, "alone": seconds(200, 1), "accuracy": accuracy}))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
