"""Prepares a picture inside the model, so that the page and every program prepare it alike."""

import numpy as np
from onnx import TensorProto, helper

from graph import Graph

PIXELS = helper.make_tensor_value_info("pixels", TensorProto.UINT8, ["height", "width", 4])

IMAGENET_MEAN = np.array([0.485, 0.456, 0.406]).reshape(3, 1, 1)
IMAGENET_DEVIATION = np.array([0.229, 0.224, 0.225]).reshape(3, 1, 1)


def preparation(side: int) -> str:
    return f"RGBA on white, middle square at {side} pixels"


def middle_square(graph: Graph, pixels: str) -> str:
    size = graph.node("Shape", pixels, end=2)
    shorter = graph.node("ReduceMin", size)
    start = graph.node("Div", graph.node("Sub", size, shorter), graph.whole(2))
    return graph.node("Slice", pixels, start, graph.node("Add", start, shorter), graph.whole(0, 1))


def prepared(graph: Graph, side: int) -> str:
    """From RGBA bytes of any size to one picture as ImageNet's models expect it."""
    planes = graph.node("Transpose", middle_square(graph, PIXELS.name), perm=[2, 0, 1])
    shares = graph.node("Div", graph.as_float(planes), graph.constant(255))
    colours, opacity = graph.node_with_outputs(2, "Split", shares, graph.whole(3, 1))
    # Measured from white, so that a transparent pixel is 0 whatever its colour.
    below_white = graph.node("Mul", graph.node("Sub", colours, graph.constant(1)), opacity)
    batch = graph.node("Unsqueeze", below_white, graph.whole(0))
    size = graph.whole(1, 3, side, side)
    resized = graph.node("Resize", batch, "", "", size, mode="linear", antialias=1)
    centred = graph.node("Add", resized, graph.constant(1 - IMAGENET_MEAN))
    return graph.node("Div", centred, graph.constant(IMAGENET_DEVIATION))
