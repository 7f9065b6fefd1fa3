"""The plainest rival: scikit-learn's logistic regression on the same network's patches.

It also learns the mirror image and weighs rare classes up, with the settings that did best on faces
0 to 19. The time that the machine spends on turns and agreement, it gets as more patches.
"""

from collections.abc import Sequence
from functools import cache
from typing import Any

import numpy as np
import onnxruntime
from numpy.typing import NDArray
from PIL import Image
from sklearn.linear_model import LogisticRegression

from command import Faces, atlas
from part import ROOT

type Floats = NDArray[np.float32]
type Labels = NDArray[np.int64]

ALONG, PATCH, IGNORED = 34, 14, 255
IDS = ((0, 12, 15), (1, 7, 8, 14), (6,), (5,), (4,), (3,), (2,), (10,), (9,), (11,), (13,))
CLASSES = len(IDS)
MIRRORED = [0, 1, 3, 2, 5, 4, 6, 7, 8, 9, 10]


@cache
def network() -> Any:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    options.add_session_config_entry(
        "session.model_external_initializers_file_folder_path", atlas("download", "dinov2").strip()
    )
    graph = ROOT / "core/atlas/embedders/graphs/dinov2-patches.onnx"
    return onnxruntime.InferenceSession(graph.read_bytes(), options)


def resized(planes: Floats, side: int) -> Floats:
    bilinear = Image.Resampling.BILINEAR
    return np.stack([np.asarray(Image.fromarray(p).resize((side, side), bilinear)) for p in planes])


def patches_of(planes: Floats) -> Floats:
    pixels = resized(planes, ALONG * PATCH)[None]
    [[columns]] = network().run(None, {network().get_inputs()[0].name: pixels})
    return np.asarray(columns.T)


def read(faces: Faces, face: int) -> tuple[Floats, Labels]:
    left, top, width, height = faces.crop
    picture, ids = (
        Image.open(f).crop((left, top, left + width, top + height)) for f in faces.files(face)
    )
    classes = np.full(256, IGNORED)
    for label, own in enumerate(IDS):
        classes[list(own)] = label
    planes = np.asarray(picture.convert("RGB"), np.float32).transpose(2, 0, 1) / np.float32(255)
    return planes, classes[np.asarray(ids.getchannel(0))]


def fit(faces: Faces, face: int) -> Any:
    planes, labels = read(faces, face)
    masks = (labels == np.arange(CLASSES)[:, None, None]).astype(np.float32)
    copies = ((planes, masks), (planes[..., ::-1], masks[MIRRORED][..., ::-1]))
    rows = np.concatenate([patches_of(picture) for picture, _ in copies])
    shares = np.concatenate([resized(own, ALONG).reshape(CLASSES, -1).T for _, own in copies])
    # A patch counts for each class by the share of it that the class covers.
    weights = shares * (shares.mean(0) + 0.002) ** -0.7
    patch, label = np.nonzero(weights)
    head = LogisticRegression(alpha=rows.var(0).sum() / 1000, max_iter=300)
    return head.fit(rows[patch], label, weights[patch, label] / weights.sum())


def scores_of(confusion: Labels) -> dict[str, list[float]]:
    """On the finest level and on the coarsest, which is the background and all else."""
    accuracy, miou = [], []
    for wholes in (np.eye(CLASSES), np.eye(2)[np.minimum(np.arange(CLASSES), 1)]):
        counts = wholes.T @ confusion @ wholes
        right = np.diag(counts)
        union = counts.sum(0) + counts.sum(1) - right
        accuracy.append(float(right.sum() / counts.sum()))
        miou.append(float(np.mean(right[union > 0] / union[union > 0])))
    return {"accuracy": accuracy, "miou": miou}


def score(heads: Sequence[Any], faces: Faces, tested: Sequence[int]) -> list[Any]:
    confusions = np.zeros((len(heads), CLASSES, CLASSES), np.int64)
    for face in tested:
        planes, labels = read(faces, face)
        rows, counted = patches_of(planes), labels != IGNORED
        for head, confusion in zip(heads, confusions, strict=True):
            coarse = head.decision_function(rows).T.reshape(-1, ALONG, ALONG).astype(np.float32)
            answers = head.classes_[resized(coarse, len(labels)).argmax(0)]
            np.add.at(confusion, (labels[counted], answers[counted]), 1)
    return [scores_of(confusion) for confusion in confusions]
