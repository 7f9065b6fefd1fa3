"""ResNet-18 (He and others, 2016) without its classifier."""

import numpy as np

from graph import Graph, Weights

NORM_EPSILON = 1e-5


def stages(graph: Graph, weights: Weights, picture: str) -> list[str]:
    """The feature maps after each of the four stages."""

    def convolve(value: str, name: str, norm: str, stride: int = 1) -> str:
        # The batch norm that follows is folded into the kernel.
        scale = weights[f"{norm}.weight"] / np.sqrt(weights[f"{norm}.running_var"] + NORM_EPSILON)
        bias = weights[f"{norm}.bias"] - scale * weights[f"{norm}.running_mean"]
        kernel = weights[f"{name}.weight"] * scale.reshape(-1, 1, 1, 1)
        shape = {"strides": [stride] * 2, "pads": [kernel.shape[-1] // 2] * 4}
        return graph.node("Conv", value, graph.halved(kernel), graph.constant(bias), **shape)

    def block(value: str, name: str, stride: int) -> str:
        inner = graph.node("Relu", convolve(value, f"{name}.conv1", f"{name}.bn1", stride))
        inner = convolve(inner, f"{name}.conv2", f"{name}.bn2")
        if stride > 1:
            value = convolve(value, f"{name}.downsample.0", f"{name}.downsample.1", stride)
        return graph.node("Relu", graph.node("Add", inner, value))

    value = graph.node("Relu", convolve(picture, "conv1", "bn1", 2))
    value = graph.node("MaxPool", value, kernel_shape=[3, 3], strides=[2, 2], pads=[1] * 4)
    maps = []
    for stage in range(1, 5):
        value = block(value, f"layer{stage}.0", 1 if stage == 1 else 2)
        value = block(value, f"layer{stage}.1", 1)
        maps.append(value)
    return maps
