"""The three pretrained models. Each is downloaded from Hugging Face at its first use."""

from collections.abc import Callable
from itertools import batched

import numpy as np
import timm
import torch
from PIL import Image
from transformers import AutoModel, AutoTokenizer

from rows import Floats

type Embedder[T] = Callable[[list[T]], Floats]

torch.set_grad_enabled(False)

IMAGENET_MEAN = np.array([0.485, 0.456, 0.406], dtype=np.float32)
IMAGENET_DEVIATION = np.array([0.229, 0.224, 0.225], dtype=np.float32)


def sentence_model(name: str) -> Embedder[str]:
    tokenizer = AutoTokenizer.from_pretrained(name)
    model = AutoModel.from_pretrained(name).eval()

    def embed(texts: list[str]) -> Floats:
        tokens = tokenizer(texts, truncation=True, max_length=256)["input_ids"]
        rows = np.zeros((len(texts), model.config.hidden_size), dtype=np.float32)
        # A batch of one length needs no padding, so the mean is over real tokens alone.
        for length in {len(ids) for ids in tokens}:
            for batch in batched((i for i, ids in enumerate(tokens) if len(ids) == length), 64):
                states = model(torch.tensor([tokens[i] for i in batch])).last_hidden_state
                rows[list(batch)] = states.mean(dim=1).numpy()
        return rows

    return embed


def picture_model(
    forward: Callable[[torch.Tensor], torch.Tensor], side: int
) -> Embedder[Image.Image]:
    def prepare(picture: Image.Image) -> Floats:
        resized = picture.resize((side, side), Image.Resampling.BICUBIC)
        pixels = np.asarray(resized, dtype=np.float32) / 255
        return ((pixels - IMAGENET_MEAN) / IMAGENET_DEVIATION).transpose(2, 0, 1)

    def embed(pictures: list[Image.Image]) -> Floats:
        batches = (np.stack([prepare(one) for one in batch]) for batch in batched(pictures, 16))
        return np.concatenate([forward(torch.from_numpy(batch)).numpy() for batch in batches])

    return embed


def minilm() -> Embedder[str]:
    return sentence_model("sentence-transformers/all-MiniLM-L6-v2")


def resnet18() -> Embedder[Image.Image]:
    model = timm.create_model("hf_hub:timm/resnet18.a1_in1k", pretrained=True, num_classes=0)
    return picture_model(model.eval(), 224)


def dinov2_small() -> Embedder[Image.Image]:
    model = AutoModel.from_pretrained("facebook/dinov2-small").eval()
    return picture_model(lambda pixels: model(pixels).pooler_output, 112)


def dinov2_patches() -> Embedder[Image.Image]:
    """A row for each of a picture's 16 by 16 patches."""
    model = AutoModel.from_pretrained("facebook/dinov2-small").eval()
    return picture_model(lambda pixels: model(pixels).last_hidden_state[:, 1:].flatten(0, 1), 224)
