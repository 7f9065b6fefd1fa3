"""Usage: embed.py ROWS < SENTENCES.json

Writes the sentences' rows as 32-bit floats, several times faster than a browser makes them.
"""

import json
import sys

from atlas_neuron import _core, _items

_items.load_runtime()
rows, _ = _core.Embedder.open("english", "text").embed_texts(json.load(sys.stdin))
rows.tofile(sys.argv[1])
