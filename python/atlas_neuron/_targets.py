"""Checking y and sample_weight, with scikit-learn's own messages where it has them."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from sklearn.utils.validation import column_or_1d

from atlas_neuron._labels import Labels


def label_array(y: Any) -> NDArray[Any]:
    if y is None:
        raise ValueError("AtlasClassifier requires y to be passed, but the target y is None")
    array = np.asarray(y)
    # NumPy would turn the numbers beside a text into texts.
    if array.dtype.kind in "SU" and isinstance(y, list | tuple) and array.ndim == 1:
        array = array if all(isinstance(each, str | bytes) for each in y) else np.array(y, object)
    if array.ndim != 1:
        array = column_or_1d(array, warn=True)
    if array.dtype.kind == "c":
        raise ValueError("Unknown label type: complex")
    if array.dtype.kind == "f" and not np.isfinite(array).all():
        raise ValueError("Input y contains NaN or infinity: every row needs a label")
    return array


def values_of(array: NDArray[Any]) -> list[Any]:
    """As Python's own values. NumPy's times stay, since `tolist` may turn them into numbers."""
    return list(array) if array.dtype.kind in "mM" else array.tolist()


def texts_for(y: NDArray[Any], known: Labels) -> tuple[list[str], Labels]:
    """Each row's label as the core takes it, and the known labels with any new ones."""
    values = values_of(y)
    distinct = dict.fromkeys(values)
    if any(isinstance(label, float) and label % 1 > 0 for label in distinct):
        raise ValueError("Unknown label type: continuous. Labels cannot be fractions")
    labels = known.adding(distinct, y.dtype)
    texts = {label: labels.text(label) for label in distinct}
    return [texts[label] for label in values], labels


def weight_array(sample_weight: Any, count: int) -> NDArray[np.float32] | None:
    if sample_weight is None:
        return None
    with np.errstate(over="ignore"):  # The core refuses what overflows.
        weights = np.asarray(sample_weight).astype(np.float32, order="C")
    if weights.ndim == 0:
        return np.full(count, weights)
    if weights.shape != (count,):
        raise ValueError(f"sample_weight has the shape {weights.shape}, expected {(count,)}")
    return weights
