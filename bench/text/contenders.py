"""The classifiers in Python. Each imports its packages when it is made, which is timed."""

import tempfile
from itertools import batched, groupby
from typing import Any, Protocol

import numpy as np

type Examples = list[tuple[str, str]]

MINILM = "sentence-transformers/all-MiniLM-L6-v2"
MINILM_AS_ONNX = "Xenova/all-MiniLM-L6-v2"
WIDTH = 384
SETFIT_STEPS = 120
PENALTIES = (1, 0.1, 0.01, 0.001)


def texts_of(examples: Examples) -> list[str]:
    return [text for text, _ in examples]


def labels_of(examples: Examples) -> list[str]:
    return [label for _, label in examples]


class Contender(Protocol):
    def fit(self, examples: Examples) -> None: ...
    def add(self, examples: Examples) -> None: ...
    def tune(self, validation: Examples) -> None: ...
    def predict(self, texts: list[str]) -> list[str]: ...


class Atlas:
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

    def __init__(self) -> None:
        from sklearn.linear_model import LogisticRegression

        self.body = self.load()
        self.head = LogisticRegression(alpha=0.01, max_iter=1000)
        self.rows = np.zeros((0, WIDTH), np.float32)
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

        def fitted(penalty: float) -> Any:
            return self.head.set_params(alpha=penalty).fit(self.rows, self.labels)

        fitted(max(PENALTIES, key=lambda each: fitted(each).score(rows, labels_of(validation))))

    def predict(self, texts: list[str]) -> list[str]:
        return list(self.head.predict(self.embed(texts)))


class LogisticOnOnnx(Logistic):
    """The same without PyTorch, from the very file that the embedder `english` uses."""

    def load(self) -> Any:
        from huggingface_hub import hf_hub_download
        from onnxruntime import InferenceSession, SessionOptions
        from tokenizers import Tokenizer

        vocabulary = hf_hub_download(MINILM_AS_ONNX, "tokenizer.json")
        self.tokenizer = Tokenizer.from_file(vocabulary).compile()
        options = SessionOptions()
        options.intra_op_num_threads = 1
        network = hf_hub_download(MINILM_AS_ONNX, "onnx/model_quantized.onnx")
        return InferenceSession(network, options)

    def embed(self, texts: list[str]) -> Any:
        tokens = [list(self.tokenizer.encode(text, padding=None).ids) for text in texts]
        rows = np.zeros((len(texts), WIDTH), np.float32)
        # A batch of one length needs no padding.
        for _, alike in groupby(np.argsort(list(map(len, tokens))), lambda i: len(tokens[i])):
            for batch in map(list, batched(alike, 32)):
                ids = np.array([tokens[i] for i in batch])
                feed = {"input_ids": ids, "attention_mask": 0 * ids + 1, "token_type_ids": 0 * ids}
                rows[batch] = self.body.run(None, feed)[0].mean(axis=1)
        return rows / np.linalg.norm(rows, axis=1, keepdims=True)


class SetFit(Logistic):
    """It adds a class in the quickest way that it has: by refitting only its head."""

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
