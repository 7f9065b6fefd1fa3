"""What the networks for pictures share."""

import numpy as np
from numpy.typing import NDArray
from onnx import TensorProto, helper

PIXELS = helper.make_tensor_value_info(
    "pixel_values", TensorProto.FLOAT, ["pictures", 3, "height", "width"]
)
# In sides, and picked on validation data: a narrower bell loses things that lie in a corner.
SPREAD_OF_MIDDLE = 0.3


def middle_weights(side: int) -> NDArray[np.float64]:
    """For each cell of a square grid. People aim at what they mean, so the middle counts more."""
    offsets = (np.arange(side) + 0.5) / side - 0.5
    bell = np.exp(-(offsets**2) / (2 * SPREAD_OF_MIDDLE**2))
    return np.outer(bell, bell).astype(np.float64)
