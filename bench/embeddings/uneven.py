"""Jobs whose classes are as uneven as they come, in the examples and in the questions alike."""

from collections.abc import Callable
from functools import partial

import numpy as np

from draws import DRAWS, NEURON, Draw, accuracies_of
from figures import UNTUNED, Figures, best_in_bold, mean_of, publish_headline, untuned
from part import ours, publish
from peers import LOGISTIC
from sets import UNKNOWN, Rows, embedded

LARGEST_ZIPF_CLASS = 120
JOB_PEERS = [LOGISTIC, "Nearest neighbours", "Class means", "Streaming LDA"]


def as_given(name: str) -> list[Draw]:
    train, validation, test = (embedded(name, x).known() for x in ("train", "validation", "test"))
    return [Draw(train, validation, test)]


def with_rest(name: str) -> list[Draw]:
    """Two thirds of the validation messages are taught too. Those of no intent are one class."""
    train = embedded(name, "train")
    held, test = (
        Rows(rows.x, np.where(rows.y == UNKNOWN, train.classes, rows.y))
        for rows in (embedded(name, "validation"), embedded(name, "test"))
    )
    taught = (np.random.default_rng([seed, 5]).permutation(len(held)) % 3 > 0 for seed in DRAWS)
    return [Draw(train + held.take(each), held.take(~each), test) for each in taught]


def zipf(name: str) -> list[Draw]:
    """The k-th class has 120 / k examples, and its questions count in that proportion."""
    [whole] = as_given(name)

    def draw(seed: int) -> Draw:
        generator = np.random.default_rng([seed, 6])
        sizes = LARGEST_ZIPF_CLASS / (1 + generator.permutation(whole.train.classes))
        chosen = [
            generator.permutation(np.flatnonzero(whole.train.y == label))[: round(size)]
            for label, size in enumerate(sizes)
        ]
        train = whole.train.take(generator.permutation(np.concatenate(chosen)))
        return Draw(train, whole.validation, whole.test, sizes)

    return list(map(draw, DRAWS))


JOBS: dict[str, tuple[str, Callable[[str], list[Draw]]]] = {
    "Curekart's chats": ("curekart", as_given),
    "Curekart, with a class for the rest": ("curekart", with_rest),
    "SOF Mattress's chats": ("sofmattress", as_given),
    "SOF Mattress, with a class for the rest" + UNTUNED: ("sofmattress", with_rest),
    "Banking77, Zipf sizes": ("banking77", zipf),
    "CLINC150, Zipf sizes" + UNTUNED: ("clinc150", zipf),
    "English requests": ("en", as_given),
    "German requests" + UNTUNED: ("de", as_given),
    "Chinese requests": ("zh", as_given),
    "Arabic requests" + UNTUNED: ("ar", as_given),
    "CIFAR-10, Zipf sizes" + UNTUNED: ("cifar10", zipf),
    "Groceries": ("groceries", as_given),
}


def neuron_on(draws: list[Draw]) -> Figures:
    def accuracy(draw: Draw) -> float:
        return draw.accuracy(draw.train.fitted().predict(draw.test.x), draw.test)

    return mean_of([{NEURON: accuracy(draw)} for draw in draws])


def measure() -> None:
    jobs = {}
    for title, (name, make) in JOBS.items():
        draws = make(name)
        peers = accuracies_of(JOB_PEERS, name, make.__name__, draws)
        jobs[title] = ours(title, partial(neuron_on, draws)) | peers
    unseen = untuned(jobs)
    means = {"Mean": mean_of([*jobs.values()]), "Mean of" + UNTUNED: mean_of(unseen)}
    learners = [NEURON, *JOB_PEERS]
    rows = [[title, *best_in_bold(each, learners)] for title, each in (jobs | means).items()]
    publish("uneven", [["Job", *learners], *rows])
    title = f"[Texts and pictures](docs/results.md), {len(unseen)} jobs with uneven classes"
    publish_headline(title, mean_of(unseen), NEURON, JOB_PEERS)
