"""The first two layers of Whisper tiny's encoder (Radford and others, 2022), for any length."""

from math import prod
from pathlib import Path

from onnx import ModelProto, TensorProto, helper

from graph import Graph, Place

WIDTH, HEADS, LAYERS, BANDS, POSITIONS, EPSILON = 384, 6, 2, 80, 1500, 1e-5
LOG_MEL = helper.make_tensor_value_info("log_mel", TensorProto.FLOAT, ["clips", BANDS, "frames"])


def shapes() -> dict[str, list[int]]:
    """Of the tensors in the part of the hub's file that is kept. It has them in order of name."""
    weights = {"conv1": [WIDTH, BANDS, 3], "conv2": [WIDTH, WIDTH, 3], "layer_norm": [WIDTH]}
    for name in (f"layers.{i}" for i in range(LAYERS)):
        weights |= {f"{name}.fc1": [4 * WIDTH, WIDTH], f"{name}.fc2": [WIDTH, 4 * WIDTH]}
        weights |= {f"{name}.{part}_layer_norm": [WIDTH] for part in ("final", "self_attn")}
        weights |= {f"{name}.self_attn.{part}_proj": [WIDTH, WIDTH] for part in [*"qkv", "out"]}
    tensors = {f"{name}.weight": shape for name, shape in weights.items()}
    tensors |= {f"{n}.bias": shape[:1] for n, shape in weights.items() if not n.endswith("k_proj")}
    return dict(sorted({**tensors, "embed_positions.weight": [POSITIONS, WIDTH]}.items()))


def whisper(file: Path) -> ModelProto:
    """A token for each two frames."""
    places, offset = {}, 0
    for name, shape in shapes().items():
        places[name] = Place(TensorProto.FLOAT16, shape, offset, 2 * prod(shape))
        offset += places[name].length
    assert offset == file.stat().st_size
    graph = Graph(places)

    value = LOG_MEL.name
    for name, stride in (("conv1", 1), ("conv2", 2)):
        kernel, bias = graph.weight(f"{name}.weight"), graph.weight(f"{name}.bias")
        value = graph.node("Conv", value, kernel, bias, strides=[stride], pads=[1, 1])
        value = graph.node("Gelu", value)
    count = graph.node("Shape", value, start=2)
    positions = graph.node("Slice", graph.weight("embed_positions.weight"), graph.whole(0), count)
    value = graph.node("Add", graph.node("Transpose", value, perm=[0, 2, 1]), positions)
    for name in (f"layers.{i}" for i in range(LAYERS)):
        normed = graph.norm(value, f"{name}.self_attn_layer_norm", EPSILON)
        query, key, values = (graph.linear(normed, f"{name}.self_attn.{p}_proj") for p in "qkv")
        attended = graph.attention(query, key, values, HEADS, WIDTH)
        value = graph.node("Add", value, graph.linear(attended, f"{name}.self_attn.out_proj"))
        wide = graph.linear(graph.norm(value, f"{name}.final_layer_norm", EPSILON), f"{name}.fc1")
        value = graph.node("Add", value, graph.linear(graph.node("Gelu", wide), f"{name}.fc2"))
    # The encoder's last norm was trained for its fourth layer. A plain one serves better, and a
    # root keeps a few large numbers from drowning the others.
    ones = graph.node("Expand", graph.constant(1), graph.whole(WIDTH))
    value = graph.node("LayerNormalization", value, ones, epsilon=EPSILON)
    root = graph.node("Sqrt", graph.node("Abs", value))
    return graph.finish(LOG_MEL, tokens=graph.node("Mul", graph.node("Sign", value), root))
