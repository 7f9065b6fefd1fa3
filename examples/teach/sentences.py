"""Usage: python classify.py "A SENTENCE"...

It needs the packages atlas-neuron, onnxruntime and tokenizers 1.0.
"""

import sys
from pathlib import Path

import numpy as np
from onnxruntime import InferenceSession
from tokenizers import Tokenizer

from atlas_neuron import AtlasClassifier

here = Path(__file__).parent
tokenizer = Tokenizer.from_file(str(here / "tokenizer.json")).compile()
model = InferenceSession(here / "model.onnx")
# The model's output is named after the embedder. A neuron for any other is refused.
neuron = AtlasClassifier.load(here / "neuron.atlas", embedder=model.get_outputs()[0].name)

for sentence in sys.argv[1:]:
    [rows] = model.run(None, {"tokens": np.array([tokenizer.encode(sentence).ids], np.int64)})
    answer = neuron.predict(rows)[0] if neuron.familiar(rows)[0] else "none of these"
    print(f"{answer}\t{neuron.predict_proba(rows).max():.4f}\t{sentence}")
