"""Usage: python classify.py "A SENTENCE"... or python classify.py FILE..., of pictures or sounds

It needs the packages atlas-neuron and onnxruntime.
"""

import sys
from pathlib import Path

from atlas_neuron import AtlasClassifier

neuron = AtlasClassifier.load(Path(__file__).parent / "neuron.atlas")
for item in sys.argv[1:]:
    answer = neuron.predict([item])[0] if neuron.familiar([item])[0] else "none of these"
    print(f"{answer}\t{neuron.predict_proba([item]).max():.4f}\t{item}")
