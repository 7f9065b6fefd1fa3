"""Usage: python classify.py PICTURE...

It needs the packages atlas-neuron, onnxruntime and pillow.
"""

import sys
from pathlib import Path

import numpy as np
from onnxruntime import InferenceSession
from PIL import Image, ImageOps

from atlas_neuron import AtlasClassifier

here = Path(__file__).parent
model = InferenceSession(here / "model.onnx")
# The model's output is named after the embedder. A neuron for any other is refused.
neuron = AtlasClassifier.load(here / "neuron.atlas", embedder=model.get_outputs()[0].name)

for path in sys.argv[1:]:
    picture = ImageOps.exif_transpose(Image.open(path)).convert("RGBA")
    [rows] = model.run(None, {"pixels": np.asarray(picture)})
    answer = neuron.predict(rows)[0] if neuron.familiar(rows)[0] else "none of these"
    print(f"{answer}\t{neuron.predict_proba(rows).max():.4f}\t{path}")
