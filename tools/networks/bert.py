"""BERT (Devlin and others, 2018), as MiniLM has it. The rows of a batch are equally long."""

from pathlib import Path

import numpy as np
import onnx
from onnx import ModelProto, TensorProto, helper, numpy_helper

from graph import Graph, places_in_onnx, places_in_safetensors

WIDTH, HEADS, EPSILON = 384, 12, 1e-12
TOKENS = helper.make_tensor_value_info("input_ids", TensorProto.INT64, ["texts", "tokens"])


class FloatBert(Graph):
    def rows(self, table: str, places: str) -> str:
        return self.node("Gather", self.weight(f"embeddings.{table}_embeddings.weight"), places)

    def build(self, layers: int) -> ModelProto:
        count = self.node("Shape", TOKENS.name, start=1)
        zero, one = (self.constant(number, np.int64) for number in (0, 1))
        positions = self.node("Range", zero, self.node("Squeeze", count), one)
        offsets = self.node("Add", self.rows("position", positions), self.rows("token_type", zero))
        value = self.node("Add", self.rows("word", TOKENS.name), offsets)
        value = self.norm(value, "embeddings.LayerNorm", EPSILON)

        def add(value: str, change: str, name: str) -> str:
            summed = self.node("Add", self.linear(change, f"{name}.dense"), value)
            return self.norm(summed, f"{name}.LayerNorm", EPSILON)

        for name in (f"encoder.layer.{i}" for i in range(layers)):
            query, key, values = (
                self.linear(value, f"{name}.attention.self.{part}")
                for part in ("query", "key", "value")
            )
            attended = self.attention(query, key, values, HEADS, WIDTH)
            value = add(value, attended, f"{name}.attention.output")
            wide = self.node("Gelu", self.linear(value, f"{name}.intermediate.dense"))
            value = add(value, wide, f"{name}.output")
        return self.finish(TOKENS, row=self.mean(value, 1))


class ByteBert(FloatBert):
    """Takes the weights of an 8-bit ONNX file, which is a quarter the download.

    It still computes in floats. Rounding the activations too would be faster, but a rounding that
    falls the other way on another processor spreads through all later layers.
    """

    def __init__(self, file: Path) -> None:
        super().__init__(places_in_onnx(file))
        graph = onnx.load(file).graph
        self.zeros = {
            tensor.name.removesuffix("_zero_point"): numpy_helper.to_array(tensor)
            for tensor in graph.initializer
            if tensor.name.endswith("_zero_point")
        }
        self.matrices = {
            ".".join(node.name.split("/")[1:-1]): node.input[1].removesuffix("_quantized")
            for node in graph.node
            if node.op_type == "MatMulInteger"
        }

    def widened(self, value: str, name: str) -> str:
        value = self.node("Cast", value, to=TensorProto.FLOAT)
        if self.zeros[name].any():
            value = self.node("Sub", value, self.constant(self.zeros[name]))
        return self.node("Mul", value, self.weight(f"{name}_scale"))

    def matrix(self, name: str) -> str:
        return self.widened(self.weight(f"{self.matrices[name]}_quantized"), self.matrices[name])

    def rows(self, table: str, places: str) -> str:
        name = f"embeddings.{table}_embeddings.weight"
        return self.widened(self.node("Gather", self.weight(f"{name}_quantized"), places), name)


def english(file: Path) -> ModelProto:
    return ByteBert(file).build(layers=6)


def multilingual(file: Path) -> ModelProto:
    return FloatBert(places_in_safetensors(file)).build(layers=12)
