"""Usage: search.py FOLDER

FAISS's exact search for the one nearest training example of each test row that clinc.py wrote, on
one thread. Prints JSON: seconds for one row, and the share whose neighbour has its label.
"""

import json
import sys
import time
from pathlib import Path

import faiss
import numpy as np

WIDTH = 384

training, tests = (
    np.fromfile(Path(sys.argv[1], f"{split}.f32"), np.float32).reshape(-1, 1 + WIDTH)
    for split in ("train", "test")
)
asked = np.ascontiguousarray(tests[:, 1:])
faiss.omp_set_num_threads(1)
index = faiss.IndexFlatIP(WIDTH)
index.add(training[:, 1:])


def seconds(count: int, batch: int) -> float:
    start = time.process_time()
    for first in range(0, count, batch):
        index.search(asked[first : min(first + batch, count)], 1)
    return (time.process_time() - start) / count


accuracy = (training[index.search(asked, 1)[1][:, 0], 0] == tests[:, 0]).mean()
batched = min(seconds(len(asked), batch) for batch in (1000, len(asked)))
print(json.dumps({"batched": batched, "alone": seconds(200, 1), "accuracy": accuracy}))
