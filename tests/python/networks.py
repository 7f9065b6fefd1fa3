"""Tiny embedders of a user's own, and pictures as cameras and editors save them."""

import io
import json
import struct

import numpy as np
from PIL import Image, ImageCms

RATES = np.array([1, 0.1, 0.01, 0.001, 0.0001, 0.00001], np.float32)


def _field(number, value):
    """In protobuf's encoding."""

    def varint(n):
        return bytes([n]) if n < 128 else bytes([n % 128 + 128]) + varint(n // 128)

    if isinstance(value, int):
        return varint(8 * number) + varint(value)
    data = value.encode() if isinstance(value, str) else value
    return varint(8 * number + 2) + varint(len(data)) + data


def _network(given, kind, nodes, constants=()):
    def declared(name, element):
        return _field(1, name) + _field(2, _field(1, _field(1, element)))

    graph = _field(2, "tiny") + _field(11, declared(given, kind)) + _field(12, declared("out", 1))
    for operation, inputs, output, *attributes in nodes:
        node = b"".join(_field(1, each) for each in inputs) + _field(2, output)
        for name, value in attributes:
            node += _field(5, _field(1, name) + _field(3, value) + _field(20, 2))
        graph += _field(1, node + _field(4, operation))
    for name, values, element in constants:
        tensor = _field(1, len(values)) + _field(2, element) + _field(8, name)
        graph += _field(5, tensor + _field(9, values.tobytes()))
    return _field(1, 8) + _field(7, graph) + _field(8, _field(2, 17))


def token_network(folder, tokenizer):
    """A token's numbers are sines of its id, so a row tells which tokens went in."""
    folder.mkdir()
    nodes = [
        ("Cast", ["input_ids"], "ids", ("to", 1)),
        ("Unsqueeze", ["ids", "last"], "column"),
        ("Mul", ["column", "rates"], "angles"),
        ("Sin", ["angles"], "out"),
    ]
    constants = [("last", np.array([2]), 7), ("rates", RATES, 1)]
    (folder / "model.onnx").write_bytes(_network("input_ids", 7, nodes, constants))
    (folder / "tokenizer.json").write_text(json.dumps(tokenizer))
    return str(folder)


def pixel_network(folder):
    """Its row is the prepared picture itself."""
    (folder / "onnx").mkdir(parents=True)
    (folder / "onnx/model.onnx").write_bytes(
        _network("pixels", 1, [("Flatten", ["pixels"], "out")])
    )
    config = {"size": 4, "image_mean": [0.5] * 3, "image_std": [1] * 3}
    (folder / "preprocessor_config.json").write_text(json.dumps(config))
    return str(folder)


def _display_p3():
    def fixed(*numbers):
        return struct.pack(f">{len(numbers)}i", *(round(65536 * each) for each in numbers))

    white = fixed(0.9642, 1, 0.8249)
    curve = b"para\0\0\0\0\0\3\0\0" + fixed(2.4, 1 / 1.055, 0.055 / 1.055, 1 / 12.92, 0.04045)
    tags = {
        b"wtpt": b"XYZ \0\0\0\0" + white,
        b"rXYZ": b"XYZ \0\0\0\0" + fixed(0.5151, 0.2412, -0.0011),
        b"gXYZ": b"XYZ \0\0\0\0" + fixed(0.2920, 0.6922, 0.0419),
        b"bXYZ": b"XYZ \0\0\0\0" + fixed(0.1571, 0.0666, 0.7841),
    } | dict.fromkeys((b"rTRC", b"gTRC", b"bTRC"), curve)
    table, body = struct.pack(">I", len(tags)), b""
    for name, data in tags.items():
        table += name + struct.pack(">II", 132 + 12 * len(tags) + len(body), len(data))
        body += data
    header = (b"\0\0\0\0\4\0\0\0mntrRGB XYZ " + bytes(12) + b"acsp").ljust(64, b"\0") + white
    rest = header.ljust(124, b"\0") + table + body
    return struct.pack(">I", 4 + len(rest)) + rest


def save_pictures(folder):
    """For each file, a plain one that shows the same. Both are in the folder of one class."""
    random = np.random.default_rng(0)
    profile, pairs = _display_p3(), {}

    def scene():
        blocks = random.integers(30, 226, (4, 4, 3), np.uint8)
        return Image.fromarray(blocks).resize((96, 64), Image.Resampling.BILINEAR)

    def save(name, shown, stored, **options):
        (folder / name).mkdir(parents=True)
        pairs[str(folder / name / name)] = str(folder / name / "plain.png")
        shown.save(folder / name / "plain.png")
        stored.save(folder / name / name, quality=100, subsampling=0, lossless=True, **options)

    for ending in ("jpg", "png", "webp"):
        wide = ImageCms.ImageCmsProfile(io.BytesIO(profile))
        stored = ImageCms.profileToProfile(shown := scene(), ImageCms.createProfile("sRGB"), wide)
        save(f"p3.{ending}", shown, stored, icc_profile=profile)
    exif = Image.Exif()
    exif[0x0112] = 6
    save("turned.jpg", shown := scene(), shown.transpose(Image.Transpose.ROTATE_90), exif=exif)
    grey = scene().convert("L")
    save("deep.png", grey, Image.fromarray(np.asarray(grey).astype(np.uint16) * 257))
    clear = scene()
    clear.putalpha(scene().convert("L"))
    save("clear.png", Image.alpha_composite(Image.new("RGBA", clear.size, "white"), clear), clear)
    return pairs
