"""Builds an ONNX graph node by node. It holds no weights, only where they are in the hub's file."""

import json
import struct
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import onnx
from numpy.typing import ArrayLike
from onnx import ModelProto, NodeProto, TensorProto, ValueInfoProto, helper, numpy_helper

OPSET = 20
IR_VERSION = 9
# What the cache calls the hub's file, whatever its format.
WEIGHTS_FILE = "weights"


@dataclass(frozen=True)
class Place:
    """Of one tensor in a file."""

    type: int
    shape: Sequence[int]
    offset: int
    length: int


def places_in_safetensors(file: Path) -> dict[str, Place]:
    with file.open("rb") as stream:
        [size] = struct.unpack("<Q", stream.read(8))
        header = json.loads(stream.read(size))
    return {
        name: Place(TensorProto.FLOAT, entry["shape"], 8 + size + first, end - first)
        for name, entry in header.items()
        if entry.get("dtype") == "F32"
        for first, end in [entry["data_offsets"]]
    }


def places_in_onnx(file: Path) -> dict[str, Place]:
    """Without whole numbers that protobuf has packed, which lie nowhere as they are."""
    contents, places = file.read_bytes(), {}
    for tensor in onnx.load(file).graph.initializer:
        if tensor.raw_data or tensor.float_data:
            raw = numpy_helper.to_array(tensor).tobytes()
            places[tensor.name] = Place(
                tensor.data_type, tensor.dims, contents.index(raw), len(raw)
            )
    return places


class Graph:
    """A value is known by its name, which each method returns.

    The runtime works out once, when it opens the graph, whatever depends on the weights alone.
    """

    def __init__(self, places: Mapping[str, Place]) -> None:
        self.places = places
        self.nodes: list[NodeProto] = []
        self.tensors: list[TensorProto] = []
        self.constants: dict[bytes, str] = {}

    def node(self, kind: str, *inputs: str, **attributes: Any) -> str:
        output = f"n{len(self.nodes)}"
        self.nodes.append(helper.make_node(kind, inputs, [output], **attributes))
        return output

    def constant(self, values: ArrayLike, dtype: type[np.generic] = np.float32) -> str:
        tensor = numpy_helper.from_array(np.asarray(values, dtype=dtype))
        key = tensor.SerializeToString()
        if key not in self.constants:
            tensor.name = self.constants[key] = f"c{len(self.tensors)}"
            self.tensors.append(tensor)
        return self.constants[key]

    def whole(self, *values: int) -> str:
        return self.constant(values, np.int64)

    def weight(self, name: str) -> str:
        place = self.places[name]
        tensor = TensorProto(
            name=f"w{len(self.tensors)}",
            data_type=place.type,
            dims=place.shape,
            data_location=TensorProto.EXTERNAL,
        )
        where = {"location": WEIGHTS_FILE, "offset": place.offset, "length": place.length}
        for key, value in where.items():
            tensor.external_data.add(key=key, value=str(value))
        self.tensors.append(tensor)
        if place.type == TensorProto.FLOAT16:
            return self.node("Cast", tensor.name, to=TensorProto.FLOAT)
        return str(tensor.name)

    def matrix(self, name: str) -> str:
        """Of a linear layer, with a row for each input."""
        return self.node("Transpose", self.weight(f"{name}.weight"))

    def linear(self, value: str, name: str) -> str:
        product = self.node("MatMul", value, self.matrix(name))
        if f"{name}.bias" not in self.places:
            return product
        return self.node("Add", product, self.weight(f"{name}.bias"))

    def norm(self, value: str, name: str, epsilon: float) -> str:
        scale, bias = (self.weight(f"{name}.{part}") for part in ("weight", "bias"))
        return self.node("LayerNormalization", value, scale, bias, epsilon=epsilon)

    def attention(self, query: str, key: str, value: str, heads: int, width: int) -> str:
        def split(tokens: str, order: list[int]) -> str:
            parts = self.node("Reshape", tokens, self.whole(0, 0, heads, width // heads))
            return self.node("Transpose", parts, perm=order)

        scores = self.node("MatMul", split(query, [0, 2, 1, 3]), split(key, [0, 2, 3, 1]))
        scores = self.node("Mul", scores, self.constant((width // heads) ** -0.5))
        mixed = self.node("MatMul", self.node("Softmax", scores), split(value, [0, 2, 1, 3]))
        mixed = self.node("Transpose", mixed, perm=[0, 2, 1, 3])
        return self.node("Reshape", mixed, self.whole(0, 0, width))

    def mean(self, value: str, *axes: int) -> str:
        return self.node("ReduceMean", value, self.whole(*axes), keepdims=0)

    def joined(self, rows: Sequence[str]) -> str:
        """Side by side, each at length 1, so that none drowns another."""
        return self.node("Concat", *(self.node("LpNormalization", row) for row in rows), axis=1)

    def finish(self, given: ValueInfoProto, **outputs: str) -> ModelProto:
        for name, value in outputs.items():
            self.nodes.append(helper.make_node("Identity", [value], [name]))
        declared = [helper.make_tensor_value_info(n, TensorProto.FLOAT, None) for n in outputs]
        return helper.make_model(
            helper.make_graph(self.nodes, "embedder", [given], declared, self.tensors),
            opset_imports=[helper.make_opsetid("", OPSET)],
            ir_version=IR_VERSION,
        )
