"""ResNet-18 (He and others, 2016) without its classifier."""

from pathlib import Path

from onnx import ModelProto, TensorProto, helper

from graph import Graph, places_in_safetensors

PIXELS = helper.make_tensor_value_info(
    "pixel_values", TensorProto.FLOAT, ["pictures", 3, "height", "width"]
)


def resnet18(file: Path) -> ModelProto:
    """The row is the means of the last two stages. Roots keep a few strong ones from ruling."""
    graph = Graph(places_in_safetensors(file))

    def convolve(value: str, name: str, norm: str, stride: int = 1) -> str:
        margin = graph.places[f"{name}.weight"].shape[-1] // 2
        shape = {"strides": [stride] * 2, "pads": [margin] * 4}
        value = graph.node("Conv", value, graph.weight(f"{name}.weight"), **shape)
        parts = ("weight", "bias", "running_mean", "running_var")
        return graph.node(
            "BatchNormalization", value, *(graph.weight(f"{norm}.{p}") for p in parts)
        )

    def block(value: str, name: str, stride: int) -> str:
        inner = graph.node("Relu", convolve(value, f"{name}.conv1", f"{name}.bn1", stride))
        inner = convolve(inner, f"{name}.conv2", f"{name}.bn2")
        if stride > 1:
            value = convolve(value, f"{name}.downsample.0", f"{name}.downsample.1", stride)
        return graph.node("Relu", graph.node("Add", inner, value))

    value = graph.node("Relu", convolve(PIXELS.name, "conv1", "bn1", 2))
    value = graph.node("MaxPool", value, kernel_shape=[3, 3], strides=[2, 2], pads=[1] * 4)
    means = []
    for stage in range(1, 5):
        value = block(value, f"layer{stage}.0", 1 if stage == 1 else 2)
        value = block(value, f"layer{stage}.1", 1)
        if stage > 2:
            means.append(graph.node("Sqrt", graph.mean(value, 2, 3)))
    return graph.finish(PIXELS, row=graph.joined(means))
