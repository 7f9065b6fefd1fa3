"""Routes requests to intents, learned one after another from five sentences each.

It needs atlas-neuron[embedders], and downloads the model on the first run.
"""

from atlas_neuron import AtlasClassifier

model = AtlasClassifier()


def teach(intent: str, *sentences: str) -> None:
    model.partial_fit(sentences, [intent] * len(sentences))


def ask(sentence: str) -> None:
    [label], [familiar] = model.predict([sentence]), model.familiar([sentence])
    print(f"{label if familiar else 'none'}: {sentence}")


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
