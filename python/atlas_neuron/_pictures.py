"""Pictures as the core takes them: upright, in sRGB, and four bytes a pixel."""

import io
import os
from contextlib import suppress
from typing import Any

import numpy as np
from numpy.typing import NDArray

try:
    from PIL import Image, ImageCms, ImageOps
except ImportError:
    raise ImportError('images need Pillow: pip install "atlas-neuron[embedders]"') from None

__all__ = ["Image", "ImageOps", "UnreadableError", "rgba_of"]

_DEEP = 2**16 - 1


class UnreadableError(ValueError):
    """A file that is missing, damaged or no picture."""


def _bytes_of(levels: NDArray[Any], white: float) -> NDArray[np.uint8]:
    rounded: NDArray[np.uint8] = np.rint(np.clip(levels / white, 0, 1) * 255).astype(np.uint8)
    return rounded


def _image_of_array(array: NDArray[Any]) -> Image.Image:
    pixels = array[..., 0] if array.ndim == 3 and array.shape[2] == 1 else array
    if pixels.size == 0 or not (pixels.ndim == 2 or (pixels.ndim == 3 and pixels.shape[2] <= 4)):
        raise ValueError(f"a picture needs the shape (height, width, channels), not {array.shape}")
    if pixels.dtype == np.uint8:
        return Image.fromarray(pixels)
    whole = pixels.dtype.kind in "iu"
    white = _DEEP if pixels.dtype == np.uint16 else 255 if whole or pixels.max() > 1.001 else 1
    if not 0 <= pixels.min() <= pixels.max() <= 1.001 * white:
        raise ValueError("a picture's numbers must run from 0 to 1, or from 0 to 255")
    return Image.fromarray(_bytes_of(pixels, white))


def _in_eight_bits(image: Image.Image) -> Image.Image:
    """Pillow's own conversion would cut deep greys off at 255."""
    levels = np.asarray(image)
    if not image.mode.startswith("I;16") and levels.max() <= 255:
        return _image_of_array(levels)
    opaque = levels != image.info.get("transparency")
    return Image.fromarray(np.dstack([_bytes_of(levels, _DEEP), _bytes_of(opaque, 1)]))


def _key_in_eight_bits(image: Image.Image) -> Any:
    """Pillow brings a PNG's pixels to eight bits, but leaves its transparent colour as it was."""
    key = image.info["transparency"]
    if image.mode == "RGB" and max(key) > 255:
        return tuple(level >> 8 for level in key)
    for white in (3, 15):
        step = 255 // white
        if image.mode == "L" and key <= white and not (np.asarray(image) % step).any():
            return key * step
    return key


def _rgba_of_image(image: Image.Image) -> NDArray[np.uint8]:
    profile = image.info.get("icc_profile")
    image = ImageOps.exif_transpose(image)
    if "transparency" in image.info:
        image.info["transparency"] = _key_in_eight_bits(image)
    if image.mode.startswith(("I", "F")):
        image = _in_eight_bits(image)
    rgba = np.array(image.convert("RGBA"))
    if profile:
        mode = {"CMYK": "CMYK", "L": "L", "LA": "L", "1": "L"}.get(image.mode, "RGB")
        colours = Image.fromarray(rgba[..., :3]) if mode == "RGB" else image.convert(mode)
        # A viewer passes over a profile that is damaged or for other colours.
        with suppress(ImageCms.PyCMSError, OSError):
            own = ImageCms.ImageCmsProfile(io.BytesIO(profile))
            shown = ImageCms.profileToProfile(
                colours, own, ImageCms.createProfile("sRGB"), outputMode="RGB"
            )
            rgba[..., :3] = np.asarray(shown)
    return rgba


def rgba_of(picture: Any) -> NDArray[np.uint8]:
    """From a path, a file's bytes, a PIL image or an array."""
    if not isinstance(picture, Image.Image | str | os.PathLike | bytes):
        return _rgba_of_image(_image_of_array(np.asarray(picture)))
    try:
        if isinstance(picture, Image.Image):
            return _rgba_of_image(picture)
        with Image.open(io.BytesIO(picture) if isinstance(picture, bytes) else picture) as image:
            return _rgba_of_image(image)
    except (OSError, SyntaxError, ValueError, Image.DecompressionBombError) as error:
        raise UnreadableError(str(error)) from None
