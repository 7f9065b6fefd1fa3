"""DINOv2 small (Oquab and others, 2023), for pictures of any whole number of patches."""

from pathlib import Path

from onnx import ModelProto

from graph import Graph, places_in_safetensors
from resnet import PIXELS

WIDTH, HEADS, LAYERS, PATCH, TRAINED_PATCHES, EPSILON = 384, 6, 12, 14, 37, 1e-6


def token_range(graph: Graph, tokens: str, first: int, end: int = 2**31) -> str:
    return graph.node("Slice", tokens, graph.whole(first), graph.whole(end), graph.whole(1))


def first_tokens(graph: Graph) -> str:
    name = "embeddings.patch_embeddings.projection"
    kernel, bias = graph.weight(f"{name}.weight"), graph.weight(f"{name}.bias")
    patches = graph.node("Conv", PIXELS.name, kernel, bias, strides=[PATCH] * 2)
    places = graph.weight("embeddings.position_embeddings")
    grid = graph.node("Transpose", token_range(graph, places, 1), perm=[0, 2, 1])
    grid = graph.node("Reshape", grid, graph.whole(1, WIDTH, TRAINED_PATCHES, TRAINED_PATCHES))
    size = graph.node("Shape", patches, start=2)
    grid = graph.node("Resize", grid, "", "", size, mode="cubic", axes=[2, 3])
    flat = graph.node("Reshape", graph.node("Add", patches, grid), graph.whole(0, WIDTH, -1))
    summary = graph.weight("embeddings.cls_token")
    summary = graph.node("Add", summary, token_range(graph, places, 0, 1))
    each = graph.node("Concat", graph.node("Shape", patches, end=1), graph.whole(1, 1), axis=0)
    summaries = graph.node("Expand", summary, each)
    return graph.node("Concat", summaries, graph.node("Transpose", flat, perm=[0, 2, 1]), axis=1)


def dinov2(file: Path) -> ModelProto:
    """The row is the token that sums up the picture, and the mean of layer 10's tokens."""
    graph = Graph(places_in_safetensors(file))

    def add(value: str, change: str, scale: str) -> str:
        return graph.node("Add", value, graph.node("Mul", change, graph.weight(f"{scale}.lambda1")))

    layers = [first_tokens(graph)]
    for name in (f"encoder.layer.{i}" for i in range(LAYERS)):
        normed = graph.norm(layers[-1], f"{name}.norm1", EPSILON)
        query, key, values = (
            graph.linear(normed, f"{name}.attention.attention.{part}")
            for part in ("query", "key", "value")
        )
        attended = graph.attention(query, key, values, HEADS, WIDTH)
        attended = graph.linear(attended, f"{name}.attention.output.dense")
        value = add(layers[-1], attended, f"{name}.layer_scale1")
        wide = graph.linear(graph.norm(value, f"{name}.norm2", EPSILON), f"{name}.mlp.fc1")
        change = graph.linear(graph.node("Gelu", wide), f"{name}.mlp.fc2")
        layers.append(add(value, change, f"{name}.layer_scale2"))
    tenth, last = (graph.norm(layers[i], "layernorm", EPSILON) for i in (10, LAYERS))
    summary = graph.mean(token_range(graph, last, 0, 1), 1)
    return graph.finish(PIXELS, row=graph.joined([summary, graph.mean(tenth, 1)]))
