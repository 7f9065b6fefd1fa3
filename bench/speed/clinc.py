"""Usage: clinc.py FOLDER

Writes CLINC150's embeddings for native/stopwatch.cpp: floats, with each row's class before it.
"""

import sys
from pathlib import Path

import numpy as np

from sets import embedded

for split in ("train", "test"):
    rows = embedded("clinc150", split)
    np.column_stack([rows.y, rows.x]).astype(np.float32).tofile(Path(sys.argv[1], f"{split}.f32"))
