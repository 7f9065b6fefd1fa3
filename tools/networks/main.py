"""Usage: python tools/networks/main.py

Writes the graphs in core/atlas/embedders/graphs/, for the weights that catalogue.json there pins.
It needs the package onnx, and the weights in the cache: `atlas download` fetches them.
"""

import json
import os
from collections.abc import Callable
from pathlib import Path

from onnx import ModelProto

import bert
import dinov2
import resnet
import whisper
from graph import WEIGHTS_FILE

BUILDERS: dict[str, Callable[..., ModelProto]] = {
    "english": bert.english,
    "multilingual": bert.multilingual,
    "resnet18": resnet.resnet18,
    "dinov2": dinov2.dinov2,
    "whisper": whisper.whisper,
}

folder = Path(__file__).parents[2] / "core/atlas/embedders/graphs"
home = Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache"))
cache = Path(os.environ.get("ATLAS_MODELS", home / "atlas-neuron/models"))
for entry in json.loads((folder / "catalogue.json").read_text()):
    name = entry["name"]
    weights = cache / f"{name}-{entry['revision'][:7]}" / WEIGHTS_FILE
    graph = BUILDERS[name](weights, *([entry["side"]] if entry["input"] == "images" else []))
    (folder / f"{name}.onnx").write_bytes(graph.SerializeToString())
    if "patchGraph" in entry:
        (folder / entry["patchGraph"]).write_bytes(dinov2.patches(weights).SerializeToString())
