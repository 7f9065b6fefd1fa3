"""The neuron and its peers on the uneven jobs."""

import sys
from collections import defaultdict
from functools import partial

import numpy as np

import cache
from jobs import JOBS, Questions
from measure_peers import LDA, LOGISTIC, MEANS, NEIGHBOURS, PEERS, Tuned
from metrics import Figures, mean_of, unknown_figures
from neuron import Atlas
from rows import UNKNOWN, Integers, Rows, unit
from store import Store

JOB_PEERS = (LOGISTIC, NEIGHBOURS, MEANS, LDA)


def scored(labels: Integers, asked: Questions) -> Figures:
    right = labels == asked.rows.y
    recalls = [right[asked.rows.y == label].mean() for label in np.unique(asked.rows.y)]
    return {
        "accuracy": float(np.average(right, weights=asked.shares)),
        "mean recall": float(np.mean(recalls)),
    }


def tune_on_job(job: str, peer: str) -> Tuned:
    print(f"{job}: {peer}", file=sys.stderr)
    figures: defaultdict[str, defaultdict[str, list[Figures]]] = defaultdict(
        lambda: defaultdict(list)
    )
    for draw in JOBS[job].draws():
        validation, test = draw.questions["validation"], draw.questions["test"]
        queries = unit(np.concatenate([validation.rows.x, test.rows.x]))
        for setting, scores in PEERS[peer](Rows(unit(draw.train.x), draw.train.y), queries, 0):
            first, second = np.split(scores.argmax(axis=1), [len(validation.rows.y)])
            figures[setting]["validation"].append(scored(first, validation))
            figures[setting]["test"].append(scored(second, test))
    best = max(figures, key=lambda setting: mean_of(figures[setting]["validation"])["accuracy"])
    return {
        "setting": best,
        "scores": {split: mean_of(each) for split, each in figures[best].items()},
    }


def measure_job_peers(job: str, store: Store[Tuned]) -> None:
    for peer in JOB_PEERS:
        store.ensure(f"{job}/{peer}", partial(tune_on_job, job, peer))


def measure_job(job: str, split: str, atlas: Atlas) -> Figures:
    print(f"{job}: the neuron", file=sys.stderr)
    draws = []
    for seed, draw in enumerate(JOBS[job].draws()):
        model, asked = atlas.train("whole", draw.train, seed), draw.questions[split]
        figures = scored(atlas.predict(model, asked.rows.x).labels, asked)
        balanced = atlas.predict(model, asked.rows.x, "--class-weight", "balanced")
        figures["balanced recall"] = scored(balanced.labels, asked)["mean recall"]
        if JOBS[job].has_unknown:
            rows = cache.load(JOBS[job].set, split)
            familiarity = atlas.predict(model, rows.x).familiarity
            figures |= unknown_figures(familiarity, draw.train.x, rows.x, rows.y != UNKNOWN)
        draws.append(figures)
    return mean_of(draws)
