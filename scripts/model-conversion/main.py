"""Makes the teaching page's models. Each takes raw input and gives one row.

The page keeps a file for good, so one that changes needs a new number: here, and in
web/src/teach/models/files.ts.
"""

import argparse
import shutil
from pathlib import Path

import numpy as np
from huggingface_hub import hf_hub_download
from onnx import ModelProto
from safetensors.numpy import load_file

import dinov2
import picture
import resnet
import sentences
from graph import Graph

# All three are under Apache 2.0.
MINILM, RESNET, DINOV2 = "Xenova/all-MiniLM-L6-v2", "timm/resnet18.a1_in1k", "facebook/dinov2-small"
REVISIONS = {
    MINILM: "751bff37182d3f1213fa05d7196b954e230abad9",
    RESNET: "491b427b45c94c7fb0e78b5474cc919aff584bbf",
    DINOV2: "ed25f3a31f01632728cabb09d1542f84ab7b0056",
}


def download(model: str, file: str) -> Path:
    return Path(hf_hub_download(model, file, revision=REVISIONS[model]))


def embedder(model: str, *steps: str) -> str:
    return "; ".join([f"{model}@{REVISIONS[model][:7]}", *steps])


def resnet18(side: int = 224) -> ModelProto:
    graph = Graph()
    weights = load_file(download(RESNET, "model.safetensors"))
    maps = resnet.stages(graph, weights, picture.prepared(graph, side))
    row = graph.joined([graph.mean(each, 2, 3) for each in maps[2:]])
    name = embedder(RESNET, picture.preparation(side), "means of stages 3 and 4")
    return graph.finish(picture.PIXELS, row, name)


def dinov2_small(side: int = 168) -> ModelProto:
    """At this size it takes about as long as ResNet-18."""
    graph = Graph()
    weights = load_file(download(DINOV2, "model.safetensors"))
    layers = dinov2.layers(graph, weights, picture.prepared(graph, side), side)
    summary = graph.node("Gather", layers[-1], graph.constant(0, np.int64), axis=1)
    row = graph.joined([summary, graph.mean(layers[9], 1)])
    name = embedder(DINOV2, picture.preparation(side), "class token and mean of layer 10")
    return graph.finish(picture.PIXELS, row, name)


def write(folder: Path, files: dict[str, bytes]) -> None:
    """The folder appears whole, since the site may be copying it."""
    unfinished = folder.with_suffix(".partial")
    shutil.rmtree(unfinished, ignore_errors=True)
    unfinished.mkdir(parents=True)
    for name, contents in files.items():
        (unfinished / name).write_bytes(contents)
    shutil.rmtree(folder, ignore_errors=True)
    unfinished.rename(folder)


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/models")
    parser.add_argument("build", type=Path)
    parser.add_argument("--rival", action="store_true")
    options = parser.parse_args()
    encoder = download(MINILM, "onnx/model_quantized.onnx")
    minilm = sentences.wrapped(encoder, embedder(MINILM, sentences.PREPARATION))
    files = {
        "photos-1.onnx": resnet18().SerializeToString(),
        "sentences-1.onnx": minilm.SerializeToString(),
        "tokenizer-1.json": sentences.plain_tokenizer(download(MINILM, "tokenizer.json")),
    }
    write(options.build / "models", files)
    if options.rival:
        write(options.build / "rival-model", {"dinov2.onnx": dinov2_small().SerializeToString()})


main()
