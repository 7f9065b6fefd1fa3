"""Usage: python classify.py "[[[10, 10], [50, 90], [90, 10]]]"...

A drawing is a list of strokes, each a list of [x, y] in any unit, with y pointing down.
It needs the package atlas-neuron.
"""

import json
import sys
from pathlib import Path

from atlas_neuron import AtlasClassifier, digit_from_strokes

neuron = AtlasClassifier.load(Path(__file__).parent / "neuron.atlas", embedder="digitFromStrokes")

for strokes in sys.argv[1:]:
    rows = [digit_from_strokes(json.loads(strokes))]
    answer = neuron.predict(rows)[0] if neuron.familiar(rows)[0] else "none of these"
    print(f"{answer}\t{neuron.predict_proba(rows).max():.4f}\t{strokes}")
