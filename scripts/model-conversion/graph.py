"""Builds an ONNX graph node by node. Exporting from PyTorch would take a download of 2 GB."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray
from onnx import ModelProto, NodeProto, TensorProto, ValueInfoProto, helper, numpy_helper

Floats = NDArray[np.float32]
Weights = Mapping[str, Floats]

OPSET = 20
IR_VERSION = 9


class Graph:
    """A value is known by its name, which each method returns."""

    def __init__(self) -> None:
        self.nodes: list[NodeProto] = []
        self.constants: list[TensorProto] = []

    def node(self, kind: str, *inputs: str, **attributes: Any) -> str:
        return self.node_with_outputs(1, kind, *inputs, **attributes)[0]

    def node_with_outputs(
        self, count: int, kind: str, *inputs: str, **attributes: Any
    ) -> list[str]:
        outputs = [f"{kind}-{len(self.nodes)}-{i}" for i in range(count)]
        self.nodes.append(helper.make_node(kind, inputs, outputs, **attributes))
        return outputs

    def constant(self, values: ArrayLike, dtype: type[np.generic] = np.float32) -> str:
        name = f"constant-{len(self.constants)}"
        self.constants.append(numpy_helper.from_array(np.asarray(values, dtype=dtype), name))
        return name

    def whole(self, *values: int) -> str:
        return self.constant(values, np.int64)

    def as_float(self, value: str) -> str:
        return self.node("Cast", value, to=TensorProto.FLOAT)

    def halved(self, weights: ArrayLike) -> str:
        """Stored in 16 bits. The runtime widens them once, when it opens the model."""
        return self.as_float(self.constant(weights, np.float16))

    def mean(self, value: str, *axes: int) -> str:
        return self.node("ReduceMean", value, self.whole(*axes), keepdims=0)

    def finish(self, given: ValueInfoProto, row: str, embedder: str) -> ModelProto:
        """The one output is named after the embedder, so a program can check its pairing."""
        self.nodes.append(helper.make_node("Identity", [row], [embedder]))
        output = helper.make_tensor_value_info(embedder, TensorProto.FLOAT, [1, "numbers"])
        return helper.make_model(
            helper.make_graph(self.nodes, embedder, [given], [output], self.constants),
            opset_imports=[helper.make_opsetid("", OPSET)],
            ir_version=IR_VERSION,
        )

    def joined(self, rows: Sequence[str]) -> str:
        """Side by side, each at length 1, so that none drowns another."""
        return self.node("Concat", *(self.node("LpNormalization", row) for row in rows), axis=1)
