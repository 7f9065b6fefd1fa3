"""Picture files for the command, through Pillow. binding/codecs.cpp calls these."""

import io

import numpy as np

from atlas_neuron._pictures import Image, ImageOps, rgba_of

# The core has checked the size by its own limit.
Image.MAX_IMAGE_PIXELS = None

Pixels = tuple[bytes, int, int]
"""Line by line, with the width and the height."""

_DEPTH_IN_PNG = 24


def size_of(file: bytes) -> tuple[int, int]:
    return Image.open(io.BytesIO(file)).size


def decode_picture(file: bytes) -> Pixels:
    rgba = rgba_of(file)
    return rgba.tobytes(), rgba.shape[1], rgba.shape[0]


def decode_ids(file: bytes) -> Pixels | None:
    """Two bytes a pixel. None if the PNG is in colour, or is read with less than its depth."""
    image = ImageOps.exif_transpose(Image.open(io.BytesIO(file)))
    palette = np.reshape(image.getpalette() or [], (-1, 3))
    if image.mode.startswith("I") or (palette != palette[:, :1]).any():
        ids = np.asarray(image)
    else:
        colours = np.asarray(image.convert("RGBA"))[..., :3]
        if (colours != colours[..., :1]).any() or file[_DEPTH_IN_PNG] > 8:
            return None
        ids = colours[..., 0]
    return ids.astype(np.uint16).tobytes(), *image.size


def encode_png(rgba: bytes, width: int, height: int) -> bytes:
    file = io.BytesIO()
    Image.frombytes("RGBA", (width, height), rgba).save(file, "PNG")
    return file.getvalue()
