"""Usage: banking.py FILE SPLIT...

Prints Banking77's texts and classes, and writes their rows to the file as 32-bit floats. They come
from the other suites' cache, which is made several times faster than a browser would.
"""

import json
import sys

import sets

file, *splits = sys.argv[1:]
rows = sets.embedded("banking77", *splits)
rows.x.astype("<f4").tofile(file)
requests = sets.items("banking77")
texts = [text for split in splits for text in requests[split].x]
names = sorted(set(sets.texts("text/banking77-train")["label"]))
print(json.dumps({"texts": texts, "labels": [names[label] for label in rows.y]}))
