"""Trains the model that index.html opens. Run it in this folder, and then `npx vite`."""

from pathlib import Path

from sklearn.datasets import load_iris

from atlas_neuron import AtlasClassifier

iris = load_iris(as_frame=True)
flowers = iris.data.set_axis(["sepalLength", "sepalWidth", "petalLength", "petalWidth"], axis=1)
model = AtlasClassifier().fit(flowers, iris.target_names[iris.target])
model.save(Path(__file__).with_name("iris.atlas"))
