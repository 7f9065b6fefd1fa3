from accuracy import embedders, lessons
from part import run_part
from race import race

run_part(
    {
        "race": lambda: race("race", ["command", "atlas", "torch", "onnx"], rounds=3),
        "setfit": lambda: race("setfit", ["setfit"], rounds=1),
        "lessons": lessons,
        "embedders": embedders,
    }
)
