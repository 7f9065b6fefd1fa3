"""The classifiers in Python. Each imports its packages when it is made, in its own environment."""

import tempfile
from typing import Any, Protocol

import numpy as np

from examples import Examples, labels_of, texts_of

MINILM = "sentence-transformers/all-MiniLM-L6-v2"
# The very file that the embedder `english` uses.
MINILM_IN_8_BITS = ("Xenova/all-MiniLM-L6-v2", "onnx/model_quantized.onnx")
SETFIT_STEPS = 120
INVERSE_PENALTIES = (1, 10, 100, 1000)


class Contender(Protocol):
    requirement: str
    weights: tuple[str, str]

    def fit(self, examples: Examples) -> None: ...
    def add(self, examples: Examples) -> None: ...
    def tune(self, validation: Examples) -> None: ...
    def predict(self, texts: list[str]) -> list[str]: ...


class Atlas:
    requirement = "atlas-neuron[embedders]"
    weights = MINILM_IN_8_BITS

    def __init__(self) -> None:
        from atlas_neuron import AtlasClassifier

        # The first text loads the network, which the peers do here too.
        AtlasClassifier().fit(["load the network"], ["0"])
        self.model = AtlasClassifier()

    def fit(self, examples: Examples) -> None:
        self.model.fit(texts_of(examples), labels_of(examples))

    def add(self, examples: Examples) -> None:
        self.model.partial_fit(texts_of(examples), labels_of(examples))

    def tune(self, validation: Examples) -> None:
        """It runs with its defaults."""

    def predict(self, texts: list[str]) -> list[str]:
        return list(self.model.predict(texts))


def with_names(examples: Examples) -> Examples:
    """Atlas takes a class's name as an example, so its peers get that too."""
    names = dict.fromkeys(labels_of(examples))
    return examples + [(name.replace("_", " ").lower(), name) for name in names]


class Logistic:
    """Logistic regression on sentence-transformers. It keeps the embeddings, to refit quickly."""

    requirement = "sentence-transformers"
    weights = (MINILM, "model.safetensors")

    def __init__(self) -> None:
        from sklearn.linear_model import LogisticRegression

        self.body = self.load()
        self.head = LogisticRegression(C=100, max_iter=1000)
        self.rows = np.zeros((0, 384), np.float32)
        self.labels: list[str] = []

    def load(self) -> Any:
        from sentence_transformers import SentenceTransformer

        return SentenceTransformer(MINILM, device="cpu")

    def embed(self, texts: list[str]) -> Any:
        return self.body.encode(texts, normalize_embeddings=True, show_progress_bar=False)

    def fit(self, examples: Examples) -> None:
        self.add(examples)

    def add(self, examples: Examples) -> None:
        examples = with_names(examples)
        self.rows = np.vstack([self.rows, self.embed(texts_of(examples))])
        self.labels += labels_of(examples)
        self.head.fit(self.rows, self.labels)

    def tune(self, validation: Examples) -> None:
        rows = self.embed(texts_of(validation))

        def fitted(inverse_penalty: int) -> Any:
            return self.head.set_params(C=inverse_penalty).fit(self.rows, self.labels)

        fitted(max(INVERSE_PENALTIES, key=lambda c: fitted(c).score(rows, labels_of(validation))))

    def predict(self, texts: list[str]) -> list[str]:
        return list(self.head.predict(self.embed(texts)))


class LogisticOnOnnx(Logistic):
    requirement = "sentence-transformers[onnx]"
    weights = MINILM_IN_8_BITS

    def load(self) -> Any:
        from onnxruntime import SessionOptions
        from sentence_transformers import SentenceTransformer

        options = SessionOptions()
        options.intra_op_num_threads = 1
        repository, file = MINILM_IN_8_BITS
        settings = {"file_name": file, "session_options": options}
        body = SentenceTransformer(repository, device="cpu", backend="onnx", model_kwargs=settings)
        body.max_seq_length = 256
        return body


class SetFit(Logistic):
    """It adds a class in the quickest way that it has: by refitting only its head."""

    requirement = "setfit"

    def load(self) -> Any:
        from setfit import SetFitModel

        self.model = SetFitModel.from_pretrained(MINILM, device="cpu")
        return self.model.model_body

    def fit(self, examples: Examples) -> None:
        from datasets import Dataset
        from setfit import Trainer, TrainingArguments

        named = with_names(examples)
        data = Dataset.from_dict({"text": texts_of(named), "label": labels_of(named)})
        with tempfile.TemporaryDirectory() as folder:
            settings = TrainingArguments(
                output_dir=folder,
                num_iterations=20,
                max_steps=SETFIT_STEPS,
                save_strategy="no",
                report_to="none",
            )
            trainer = Trainer(model=self.model, args=settings, train_dataset=data)
            trainer.train_embeddings(texts_of(named), labels_of(named), args=settings)
        self.add(examples)


CONTENDERS: dict[str, type[Contender]] = {
    "atlas": Atlas,
    "torch": Logistic,
    "onnx": LogisticOnOnnx,
    "setfit": SetFit,
}
