"""DINOv2 small (Oquab and others, 2023), with its large matrices in 8 bits."""

import numpy as np

from graph import Graph, Weights

WIDTH, HEADS, LAYERS, PATCH, TRAINED_PATCHES = 384, 6, 12, 14, 37


def first_tokens(graph: Graph, weights: Weights, picture: str, side: int) -> str:
    name = "embeddings.patch_embeddings.projection"
    kernel, bias = graph.halved(weights[f"{name}.weight"]), graph.constant(weights[f"{name}.bias"])
    patches = graph.node("Conv", picture, kernel, bias, strides=[PATCH] * 2)
    places = weights["embeddings.position_embeddings"]
    grid = graph.halved(places[0, 1:].T.reshape(1, WIDTH, TRAINED_PATCHES, TRAINED_PATCHES))
    size = graph.whole(1, WIDTH, side // PATCH, side // PATCH)
    placed = graph.node("Add", patches, graph.node("Resize", grid, "", "", size, mode="cubic"))
    flat = graph.node("Reshape", placed, graph.whole(1, WIDTH, -1))
    summary = graph.constant(weights["embeddings.cls_token"] + places[:, :1])
    return graph.node("Concat", summary, graph.node("Transpose", flat, perm=[0, 2, 1]), axis=1)


def layers(graph: Graph, weights: Weights, picture: str, side: int) -> list[str]:
    """The normalised tokens after each layer. The first token sums up the picture."""

    def norm(value: str, name: str) -> str:
        scale, bias = (graph.constant(weights[f"{name}.{part}"]) for part in ("weight", "bias"))
        return graph.node("LayerNormalization", value, scale, bias, epsilon=1e-6)

    def linear(value: str, name: str) -> str:
        matrix = weights[f"{name}.weight"].T
        steps = np.abs(matrix).max(axis=0) / 127
        rounded = graph.constant(np.rint(matrix / steps), np.int8)
        small, step, zero = graph.node_with_outputs(3, "DynamicQuantizeLinear", value)
        product = graph.as_float(graph.node("MatMulInteger", small, rounded, zero))
        scaled = graph.node("Mul", product, graph.node("Mul", step, graph.constant(steps)))
        return graph.node("Add", scaled, graph.constant(weights[f"{name}.bias"]))

    def attend(value: str, name: str) -> str:
        def heads(part: str, order: list[int]) -> str:
            shape = graph.whole(1, -1, HEADS, WIDTH // HEADS)
            split = graph.node("Reshape", linear(value, f"{name}.attention.{part}"), shape)
            return graph.node("Transpose", split, perm=order)

        scores = graph.node("MatMul", heads("query", [0, 2, 1, 3]), heads("key", [0, 2, 3, 1]))
        scores = graph.node("Mul", scores, graph.constant((WIDTH // HEADS) ** -0.5))
        mixed = graph.node("MatMul", graph.node("Softmax", scores), heads("value", [0, 2, 1, 3]))
        mixed = graph.node("Transpose", mixed, perm=[0, 2, 1, 3])
        return linear(
            graph.node("Reshape", mixed, graph.whole(1, -1, WIDTH)), f"{name}.output.dense"
        )

    def add(value: str, change: str, scale: str) -> str:
        scaled = graph.node("Mul", change, graph.constant(weights[f"{scale}.lambda1"]))
        return graph.node("Add", value, scaled)

    value = first_tokens(graph, weights, picture, side)
    tokens = []
    for name in (f"encoder.layer.{i}" for i in range(LAYERS)):
        attended = attend(norm(value, f"{name}.norm1"), f"{name}.attention")
        value = add(value, attended, f"{name}.layer_scale1")
        wide = graph.node("Gelu", linear(norm(value, f"{name}.norm2"), f"{name}.mlp.fc1"))
        value = add(value, linear(wide, f"{name}.mlp.fc2"), f"{name}.layer_scale2")
        tokens.append(norm(value, "layernorm"))
    return tokens
