"""ResNet-18 (He and others, 2016) without its classifier, in integers of 8 bits.

That is over twice as fast in WebAssembly, where a smaller picture would cost points of accuracy.
One number that is rounded the other way changes all that follow, so every step here gives the same
bits on every processor.
"""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
from onnx import ModelProto, TensorProto, helper

from graph import Graph, places_in_safetensors
from pictures import PIXELS, middle_weights


@dataclass(frozen=True)
class Scale:
    """A byte b stands for (b − zero) · step. With a zero of 0, rounding to bytes is also a ReLU."""

    step: float
    zero: int = 0


# The ranges hold all but about one activation in 10,000. The last two have one step, so that adding
# them needs no rounding.
OF_PIXELS = Scale(1 / 53, 114)
WITHIN_BLOCK = Scale(1 / 16)
BETWEEN_BLOCKS = Scale(1 / 8)
OF_BRANCH = Scale(1 / 8, 128)
# Weights are unsigned too: processors with AVX2 let products of mixed signs overflow.
WEIGHT_ZERO, WEIGHT_LEVELS, LEAST_WEIGHT_STEP = 128, 127, 1e-6
RUNTIME_OPERATORS = "com.microsoft"


class ByteResNet(Graph):
    def scale(self, scale: Scale) -> tuple[str, str]:
        return self.constant(scale.step), self.constant(scale.zero, np.uint8)

    def normalisation(self, norm: str) -> tuple[str, str]:
        """A batch normalisation as a factor and a bias for each channel."""
        gain, shift, mean, variance = (
            self.weight(f"{norm}.{part}")
            for part in ("weight", "bias", "running_mean", "running_var")
        )
        deviation = self.node("Sqrt", self.node("Add", variance, self.constant(1e-5)))
        factor = self.node("Div", gain, deviation)
        return factor, self.node("Sub", shift, self.node("Mul", mean, factor))

    def convolve(
        self, value: str, name: str, norm: str, given: Scale, made: Scale, stride: int = 1
    ) -> str:
        """Each output channel's weights have a step of their own."""
        channels, *_, side = self.places[f"{name}.weight"].shape
        weights = self.weight(f"{name}.weight")
        factor, bias = self.normalisation(norm)
        # The weights are only read, since each step on them would keep a copy in memory.
        most, least = (
            self.node(end, weights, self.whole(1, 2, 3), keepdims=0)
            for end in ("ReduceMax", "ReduceMin")
        )
        largest = self.node("Mul", self.node("Max", most, self.node("Neg", least)), factor)
        steps = self.node("Div", self.node("Abs", largest), self.constant(WEIGHT_LEVELS))
        steps = self.node("Max", steps, self.constant(LEAST_WEIGHT_STEP))
        zero = self.constant(WEIGHT_ZERO, np.uint8)
        zeros = self.node("Expand", zero, self.whole(channels))
        bias = self.node("Div", bias, self.node("Mul", steps, self.constant(given.step)))
        return self.node(
            "QLinearConv",
            value,
            *self.scale(given),
            self.node("QuantizeLinear", weights, self.node("Div", steps, factor), zeros, axis=0),
            steps,
            zero,
            *self.scale(made),
            self.node("Cast", self.node("Round", bias), to=TensorProto.INT32),
            strides=[stride] * 2,
            pads=[side // 2] * 4,
        )

    def block(self, value: str, name: str, stride: int) -> str:
        first, second = ((f"{name}.conv{i}", f"{name}.bn{i}") for i in (1, 2))
        branch = self.convolve(value, *first, BETWEEN_BLOCKS, WITHIN_BLOCK, stride)
        branch = self.convolve(branch, *second, WITHIN_BLOCK, OF_BRANCH)
        if stride > 1:
            shortcut = f"{name}.downsample.0", f"{name}.downsample.1"
            value = self.convolve(value, *shortcut, BETWEEN_BLOCKS, OF_BRANCH, stride)
        return self.node(
            "QLinearAdd",
            branch,
            *self.scale(OF_BRANCH),
            value,
            *self.scale(OF_BRANCH if stride > 1 else BETWEEN_BLOCKS),
            *self.scale(BETWEEN_BLOCKS),
            domain=RUNTIME_OPERATORS,
        )

    def pooled(self, blocks: list[str], side: int) -> str:
        """A number a channel. Roots keep a few strong channels from ruling."""
        maps = (self.node("DequantizeLinear", each, *self.scale(BETWEEN_BLOCKS)) for each in blocks)
        weighted = self.node("Mul", self.node("Add", *maps), self.constant(middle_weights(side)))
        return self.node("Sqrt", self.mean(weighted, 2, 3))


def resnet18(file: Path, side: int) -> ModelProto:
    """The row is from all blocks of the last two stages. The last alone knows too little of
    texture and colour, which tell apart things of one kind."""
    graph = ByteResNet(places_in_safetensors(file))
    value = graph.node("QuantizeLinear", PIXELS.name, *graph.scale(OF_PIXELS))
    value = graph.convolve(value, "conv1", "bn1", OF_PIXELS, BETWEEN_BLOCKS, 2)
    value = graph.node("MaxPool", value, kernel_shape=[3, 3], strides=[2, 2], pads=[1] * 4)
    parts = []
    for stage in range(1, 5):
        first = graph.block(value, f"layer{stage}.0", 1 if stage == 1 else 2)
        value = graph.block(first, f"layer{stage}.1", 1)
        if stage > 2:
            parts.append(graph.pooled([first, value], side // 2 ** (stage + 1)))
    model = graph.finish(PIXELS, row=graph.joined(parts))
    model.opset_import.append(helper.make_opsetid(RUNTIME_OPERATORS, 1))
    return model
