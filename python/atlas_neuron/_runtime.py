"""Finds the libraries that other packages bring, without importing those."""

from importlib.util import find_spec
from pathlib import Path


def _file_beside(package: str, pattern: str) -> Path | None:
    spec = find_spec(package)
    if spec is None or spec.origin is None:
        return None
    return next(Path(spec.origin).parent.glob(pattern), None)


def runtime_library() -> Path | None:
    return _file_beside("onnxruntime", "capi/libonnxruntime.*")


def sound_library() -> Path | None:
    return _file_beside("soundfile", "_soundfile_data/libsndfile*")
