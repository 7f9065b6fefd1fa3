"""Finds ONNX Runtime's library, without importing its package."""

from importlib.util import find_spec
from pathlib import Path


def runtime_library() -> Path | None:
    spec = find_spec("onnxruntime")
    if spec is None or spec.origin is None:
        return None
    return next((Path(spec.origin).parent / "capi").glob("libonnxruntime.*"), None)
