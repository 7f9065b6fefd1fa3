"""Wraps a sentence encoder, so that it takes tokens alone and gives their mean."""

import json
from pathlib import Path

import numpy as np
import onnx
from onnx import ModelProto, TensorProto, helper, numpy_helper

MOST_TOKENS = 256
PREPARATION = f"mean of the first {MOST_TOKENS} tokens"


def wrapped(path: Path, embedder: str) -> ModelProto:
    model = onnx.load(path)
    graph = model.graph
    bounds = {"first-token": 0, "most-tokens": MOST_TOKENS, "token-axis": 1}
    graph.initializer.extend(
        numpy_helper.from_array(np.array([value], np.int64), name) for name, value in bounds.items()
    )
    filled = (
        helper.make_node(
            "ConstantOfShape",
            ["token-shape"],
            [name],
            value=helper.make_tensor("value", TensorProto.INT64, [1], [value]),
        )
        for name, value in {"attention_mask": 1, "token_type_ids": 0}.items()
    )
    nodes = [
        helper.make_node("Slice", ["tokens", *bounds], ["input_ids"]),
        helper.make_node("Shape", ["input_ids"], ["token-shape"]),
        *filled,
        *graph.node,
        helper.make_node("ReduceMean", ["last_hidden_state"], [embedder], axes=[1], keepdims=0),
    ]
    given = helper.make_tensor_value_info("tokens", TensorProto.INT64, [1, "count"])
    row = helper.make_tensor_value_info(embedder, TensorProto.FLOAT, [1, "numbers"])
    whole = helper.make_graph(nodes, embedder, [given], [row], graph.initializer)
    return helper.make_model(whole, opset_imports=model.opset_import, ir_version=model.ir_version)


def plain_tokenizer(path: Path) -> bytes:
    """Python's library would pad and cut as the file says, and JavaScript's would not."""
    return json.dumps(
        json.loads(path.read_bytes()) | {"padding": None, "truncation": None}
    ).encode()
