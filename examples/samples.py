"""Makes up the files that the manual's tasks run on, in the current folder.

    python examples/samples.py messages|products|commands|machines

They show how such files are laid out, and are far easier than real data: measure nothing on them.
"""

import argparse
import csv
import math
import random
import struct
import wave
from collections.abc import Iterable, Sequence
from pathlib import Path

chance = random.Random(0)


def write_csv(name: str, header: str, rows: Iterable[Sequence[object]]) -> None:
    with Path(name).open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows([header.split(","), *rows])


GOODS = ["kettle", "lamp", "jacket", "phone case", "desk", "rucksack", "blender", "pillow", "drill"]
REQUESTS = {
    "shipping": [
        "Where is my {}?",
        "The {} has not arrived yet",
        "When will the {} be delivered?",
        "Can I track the parcel with my {}?",
        "The courier never came with the {}",
        "Please deliver the {} to another address",
    ],
    "billing": [
        "I was charged twice for the {}",
        "The invoice for the {} is wrong",
        "My card was declined when I paid for the {}",
        "Why did the {} cost more than its price?",
        "I need a receipt for the {}",
        "Can I pay for the {} in instalments?",
    ],
    "returns": [
        "I want to send the {} back",
        "The {} is broken and I want another",
        "How do I return the {}?",
        "Can I exchange the {} for a larger one?",
        "I need a return label for the {}",
        "The {} is not what I wanted, please take it back",
    ],
}


def messages() -> None:
    rows = [
        (request.format(good), label)
        for label, requests in REQUESTS.items()
        for request in requests
        for good in GOODS
    ]
    chance.shuffle(rows)
    write_csv("tickets.csv", "text,label", rows[:90])
    write_csv("inbox.csv", "id,text,reply", [(f"T{i}", *row) for i, row in enumerate(rows[90:])])


# The colour of each product, and its outline in hundredths of the picture.
PRODUCTS = {
    "milk": ("#3b82f6", [(32, 30), (50, 10), (68, 30), (68, 90), (32, 90)]),
    "cola": ("#7f1d1d", [(46, 8), (54, 8), (63, 45), (63, 92), (37, 92), (37, 45)]),
    "cheese": ("#facc15", [(10, 55), (85, 30), (90, 75), (10, 75)]),
    "soap": ("#22c55e", [(20, 38), (80, 38), (86, 50), (80, 62), (20, 62), (14, 50)]),
}


def draw_product(product: str, path: Path) -> None:
    from PIL import Image, ImageDraw

    colour, outline = PRODUCTS[product]
    ground = tuple(chance.randint(215, 245) for _ in range(3))
    picture = Image.new("RGB", (200, 200), ground)
    ImageDraw.Draw(picture).polygon([(2 * x, 2 * y) for x, y in outline], colour, "black", 2)
    shift = (chance.randint(-15, 15), chance.randint(-10, 10))
    path.parent.mkdir(parents=True, exist_ok=True)
    picture.rotate(chance.uniform(-20, 20), translate=shift, fillcolor=ground).save(path)


def products() -> None:
    for product in PRODUCTS:
        for number in range(1, 5):
            folder = "new" if product == "soap" else "products"
            draw_product(product, Path(folder, product, f"{number}.jpg"))
    for name, product in (("a", "cheese"), ("b", "soap")):
        draw_product(product, Path("till", f"{name}.jpg"))


RATE = 16_000
# Whistles stand in for words: each glides from one pitch to another, in hertz.
WHISTLES = {"up": (500, 1400), "down": (1400, 500), "stop": (2400, 2400)}


def whistle(command: str) -> list[float]:
    start, end = (hertz * chance.uniform(0.95, 1.05) for hertz in WHISTLES[command])
    count = int(RATE * chance.uniform(0.35, 0.45))
    turns = (i / RATE * (start + (end - start) * i / count / 2) for i in range(count))
    return [math.sin(math.tau * x) * math.sin(math.pi * i / count) / 2 for i, x in enumerate(turns)]


def write_wav(path: Path, *parts: Sequence[float]) -> None:
    """With a second of a quiet room before each part, and after the last."""
    pause = [0.0] * RATE
    samples = [x + chance.gauss(0, 0.001) for part in (*parts, []) for x in (*pause, *part)]
    path.parent.mkdir(parents=True, exist_ok=True)
    with wave.open(str(path), "wb") as file:
        file.setparams((1, 2, RATE, 0, "NONE", ""))
        file.writeframes(struct.pack(f"<{len(samples)}h", *(int(32767 * x) for x in samples)))


def commands() -> None:
    for command in WHISTLES:
        for number in range(1, 6):
            write_wav(Path("clips", command, f"{number}.wav"), whistle(command))
    write_wav(Path("new.wav"), whistle("down"))
    hiss = [chance.gauss(0, 0.1) for _ in range(RATE)]
    write_wav(Path("room.wav"), whistle("up"), hiss, whistle("stop"))


def reading(states: Sequence[str], hot_from: int = 80) -> list[object]:
    state = chance.choice(states)
    degrees = chance.uniform(80, 100) if state == "hot" else chance.uniform(40, 80)
    pressure = chance.gauss(2 if state == "leak" else 6, 0.4)
    cells = [f"{degrees:.1f}", f"{pressure:.1f} bar", chance.choice(["north", "south", ""])]
    return [*cells, "hot" if state == "fine" and degrees > hot_from else state]


def machines() -> None:
    header, usual = "degrees,pressure,hall,label", ["fine", "hot"]
    write_csv("january.csv", header, [reading(usual) for _ in range(200)])
    write_csv("february.csv", header, [reading([*usual, "leak"]) for _ in range(100)])
    # After 300 rows, the engineers call a machine hot from 55 degrees on.
    write_csv("stream.csv", header, [reading(usual, 80 if i < 300 else 55) for i in range(700)])


if __name__ == "__main__":
    tasks = {task.__name__: task for task in (messages, products, commands, machines)}
    parser = argparse.ArgumentParser(description="Makes up files for the manual's tasks.")
    parser.add_argument("task", choices=tasks)
    tasks[parser.parse_args().task]()
