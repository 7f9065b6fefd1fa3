"""Usage: embed.py CLINC150_FOLDER OUT_FOLDER

Embeds CLINC150's requests with all-MiniLM-L6-v2. Each split becomes two files: PART.f32, rows of
384 floats at unit length, and PART.u32, their labels.
"""

import csv
import gzip
import sys
from pathlib import Path

import numpy as np
import onnxruntime
from huggingface_hub import hf_hub_download
from numpy.typing import NDArray
from tokenizers import Tokenizer

MODEL = "Xenova/all-MiniLM-L6-v2"
WIDTH = 384
BATCH = 64


def read_requests(folder: Path, part: str) -> list[list[str]]:
    plain = folder / f"clinc150-{part}.csv"
    zipped = plain.with_suffix(".csv.gz")
    data = plain.read_bytes() if plain.exists() else gzip.decompress(zipped.read_bytes())
    return list(csv.reader(data.decode().splitlines()))[1:]


def embed(texts: list[str]) -> NDArray[np.float32]:
    tokenizer = Tokenizer.from_file(hf_hub_download(MODEL, "tokenizer.json")).compile()
    model = onnxruntime.InferenceSession(hf_hub_download(MODEL, "onnx/model_quantized.onnx"))
    # A batch of one length needs no padding.
    tokens = [list(tokenizer.encode(text, padding=None).ids) for text in texts]
    rows = np.zeros((len(texts), WIDTH), np.float32)
    for length in {len(ids) for ids in tokens}:
        alike = [i for i, ids in enumerate(tokens) if len(ids) == length]
        for first in range(0, len(alike), BATCH):
            batch = alike[first : first + BATCH]
            ids = np.array([tokens[i] for i in batch])
            feed = {"input_ids": ids, "attention_mask": 0 * ids + 1, "token_type_ids": 0 * ids}
            rows[batch] = model.run(None, feed)[0].mean(axis=1)
    rows /= np.linalg.norm(rows, axis=1, keepdims=True)
    return rows


def main(source: Path, out: Path) -> None:
    out.mkdir(parents=True, exist_ok=True)
    intents = sorted({intent for _, intent in read_requests(source, "train")})
    for part in ("train", "validation", "test"):
        requests = read_requests(source, part)
        embed([text for text, _ in requests]).tofile(out / f"{part}.f32")
        labels = [intents.index(intent) for _, intent in requests]
        np.array(labels, np.uint32).tofile(out / f"{part}.u32")


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
