"""DINOv2 small (Oquab and others, 2023)."""

from pathlib import Path

from onnx import ModelProto

from graph import Graph, places_in_safetensors
from pictures import PIXELS, middle_weights

WIDTH, HEADS, LAYERS, PATCH, TRAINED_PATCHES, EPSILON = 384, 6, 12, 14, 37, 1e-6
MEAN, DEVIATION = (0.485, 0.456, 0.406), (0.229, 0.224, 0.225)


def token_range(graph: Graph, tokens: str, first: int, end: int = 2**31) -> str:
    return graph.node("Slice", tokens, graph.whole(first), graph.whole(end), graph.whole(1))


def first_tokens(graph: Graph, pixels: str) -> str:
    name = "embeddings.patch_embeddings.projection"
    kernel, bias = graph.weight(f"{name}.weight"), graph.weight(f"{name}.bias")
    patches = graph.node("Conv", pixels, kernel, bias, strides=[PATCH] * 2)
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


def projected(graph: Graph, tokens: str, index: int, *parts: str) -> list[str]:
    """What a layer's attention makes of the tokens: their queries, keys or values."""
    name = f"encoder.layer.{index}"
    normed = graph.norm(tokens, f"{name}.norm1", EPSILON)
    return [graph.linear(normed, f"{name}.attention.attention.{part}") for part in parts]


def run_layers(graph: Graph, tokens: str, count: int) -> tuple[list[str], list[str]]:
    """The tokens before the first layer and after each, and each layer's keys."""

    def add(value: str, change: str, scale: str) -> str:
        return graph.node("Add", value, graph.node("Mul", change, graph.weight(f"{scale}.lambda1")))

    layers, keys = [tokens], []
    for index in range(count):
        name = f"encoder.layer.{index}"
        query, key, values = projected(graph, layers[-1], index, "query", "key", "value")
        keys.append(key)
        attended = graph.attention(query, key, values, HEADS, WIDTH)
        attended = graph.linear(attended, f"{name}.attention.output.dense")
        value = add(layers[-1], attended, f"{name}.layer_scale1")
        wide = graph.linear(graph.norm(value, f"{name}.norm2", EPSILON), f"{name}.mlp.fc1")
        change = graph.linear(graph.node("Gelu", wide), f"{name}.mlp.fc2")
        layers.append(add(value, change, f"{name}.layer_scale2"))
    return layers, keys


def dinov2(file: Path, side: int) -> ModelProto:
    """The row is the means of the patches in layer 8, which knows textures, and in the last.

    On validation pictures they tell more than the token that sums up the picture.
    """
    graph = Graph(places_in_safetensors(file))
    layers, _ = run_layers(graph, first_tokens(graph, PIXELS.name), LAYERS)
    weights = graph.constant(middle_weights(side // PATCH).reshape(-1, 1))
    tokens = (graph.norm(layers[i], "layernorm", EPSILON) for i in (8, LAYERS))
    means = [graph.mean(graph.node("Mul", token_range(graph, x, 1), weights), 1) for x in tokens]
    return graph.finish(PIXELS, row=graph.joined(means))


def patches(file: Path) -> ModelProto:
    """For canonical locks: from colours of 0 to 1, a column of features for each patch.

    They are layer 11's keys and layer 12's values, which tell parts apart better than the last
    tokens do, and spare most of a layer.
    """
    graph = Graph(places_in_safetensors(file))
    mean, deviation = (graph.constant([[[x]] for x in colour]) for colour in (MEAN, DEVIATION))
    pixels = graph.node("Div", graph.node("Sub", PIXELS.name, mean), deviation)
    layers, keys = run_layers(graph, first_tokens(graph, pixels), LAYERS - 1)
    halves = (keys[-1], *projected(graph, layers[-1], LAYERS - 1, "value"))
    joined = graph.node("Concat", *(graph.node("LpNormalization", h) for h in halves), axis=2)
    columns = graph.node("Transpose", token_range(graph, joined, 1), perm=[0, 2, 1])
    return graph.finish(PIXELS, patches=columns)
