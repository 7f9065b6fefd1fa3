"""Routes requests to intents, learned one after another from five sentences each.

It needs onnxruntime, huggingface-hub and tokenizers 1.0, and downloads the model on the first run.
"""

import numpy as np
from huggingface_hub import hf_hub_download
from numpy.typing import NDArray
from onnxruntime import InferenceSession
from tokenizers import Tokenizer

from atlas_neuron import AtlasClassifier

MODEL = "Xenova/all-MiniLM-L6-v2"
tokenizer = Tokenizer.from_pretrained(MODEL).compile()
session = InferenceSession(hf_hub_download(MODEL, "onnx/model_quantized.onnx"))
model = AtlasClassifier(input="embeddings")


def embed(sentence: str) -> NDArray[np.float32]:
    tokens = tokenizer.encode(sentence)
    ids = np.array([tokens.ids])[:, : sum(tokens.attention_mask)]
    inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": 0 * ids}
    return session.run(None, inputs)[0][0].mean(axis=0)


def teach(intent: str, *sentences: str) -> None:
    model.partial_fit([embed(each) for each in sentences], [intent] * len(sentences))


def ask(sentence: str) -> None:
    row = [embed(sentence)]
    print(f"{model.predict(row)[0] if model.familiar(row)[0] else 'none'}: {sentence}")


teach(
    "weather",
    "Will it rain tomorrow?",
    "How hot is it going to be today?",
    "What is the forecast for the weekend?",
    "Do I need an umbrella this afternoon?",
    "Is it cold outside?",
)
teach(
    "alarm",
    "Wake me up at seven",
    "Set an alarm for half past six",
    "I need an alarm tomorrow morning",
    "Cancel my alarm",
    "Change my wake-up time to eight",
)
teach(
    "balance",
    "How much money do I have?",
    "What is my account balance?",
    "Show me what is left in my savings",
    "Is there enough in my bank account for the rent?",
    "Check my current account",
)
ask("Is it going to snow tonight?")
ask("Please wake me at five tomorrow")
ask("How much is in my savings account?")
ask("Play some blues music")

# A new intent counts at once, and the old ones are not taught again.
teach(
    "music",
    "Put on some jazz",
    "Play my running playlist",
    "I want to hear the new album",
    "Skip to the next song",
    "Start some relaxing piano music",
)
ask("Play some blues music")
ask("Is it going to snow tonight?")
ask("Octopuses have three hearts")
