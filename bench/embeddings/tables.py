"""The tables of docs/embeddings.md."""

from itertools import product
from statistics import mean

from cases import SETS, SIZES, UNEQUAL
from jobs import JOBS
from markdown import percent, table
from measure_jobs import JOB_PEERS
from measure_neuron import WAYS
from measure_peers import BALANCED, LOGISTIC, MEANS, ONE_PASS, RUNS
from results import Results

NEURON = "**Neuron**"


def accuracy(r: Results) -> str:
    cells = list(product(r.sets, SIZES))
    figures = [[r.neuron(*cell), *(r.peer(*cell, peer) for peer in ONE_PASS)] for cell in cells]
    rows = [
        [SETS[name], size, *map(percent, row)]
        + [percent(r.peer(name, size, LOGISTIC) if size == "all" else None)]
        for (name, size), row in zip(cells, figures, strict=True)
    ]
    rows.append(["Mean", "", *(percent(mean(one)) for one in zip(*figures, strict=True)), ""])
    return table(["", "Examples a class", NEURON, *ONE_PASS, LOGISTIC], rows)


def wins(r: Results) -> str:
    rows = []
    for name, case in product(r.sets, (*SIZES, UNEQUAL)):
        leads = {peer: -r.lead(name, case, peer) for other, peer in RUNS if other == case}
        ahead = sorted((peer for peer in leads if leads[peer] > 0), key=lambda peer: -leads[peer])
        if ahead:
            rows.append([SETS[name], case, ", ".join(f"{p} by {leads[p]:.2f}" for p in ahead)])
    if not rows:
        return "No peer is more accurate in any case."
    return table(["", "Examples a class", "Ahead of the neuron, in points"], rows, 3)


def unequal(r: Results) -> str:
    rows = [
        [SETS[name], title, percent(r.neuron(name, UNEQUAL, figure))]
        + [percent(r.peer(name, UNEQUAL, peer, figure)) for peer in (BALANCED, MEANS)]
        for name in r.sets
        for figure, title in (("accuracy", "Accuracy"), ("recall", "Small classes' recall"))
    ]
    return table(["", "", NEURON, BALANCED, MEANS], rows, 2)


def uneven(r: Results) -> str:
    figures = {
        JOBS[job].title: [own["accuracy"], *(r.job_peer(job, peer) for peer in JOB_PEERS)]
        for job, own in r.jobs.items()
    }
    figures["Mean of the jobs"] = [mean(one) for one in zip(*figures.values(), strict=True)]
    rows = [[title, *map(percent, row)] for title, row in figures.items()]
    return table(["", NEURON, *JOB_PEERS], rows)


def class_weights(r: Results) -> str:
    rows = [
        [title, percent(mean(own[figure] for own in r.jobs.values()))]
        for figure, title in (("mean recall", "By default"), ("balanced recall", "`balanced`"))
    ]
    return table(["", "Mean recall of the classes"], rows)


def unknown(r: Results) -> str:
    lines = {JOBS[job].title: own for job, own in r.jobs.items()} | {
        f"{SETS[name]}, {size} a class": r.neurons[name][size]
        for name, size in product(r.sets, SIZES)
    }
    rows = [
        [title, percent(own["area"]), percent(own["area of cosine"])]
        for title, own in lines.items()
        if "area" in own
    ]
    return table(["", "**`familiarity`**", "The best cosine to an example"], rows)


def teaching(r: Results) -> str:
    rows = [
        [title, *(percent(r.neuron(name, way)) for name in r.sets)]
        for way, title in ({"all": "Shuffled"} | WAYS).items()
    ]
    same = (percent(r.neuron(name, "forgetting", "agreement")) for name in r.sets)
    rows.append(["Same labels after forgetting", *same])
    return table(["", *(SETS[name] for name in r.sets)], rows)


def by_size(r: Results, figure: str, style: str, last: tuple[str, str]) -> str:
    key, title = last
    rows = [
        [SETS[name], *(format(r.neuron(name, case, figure), style) for case in (*SIZES, key))]
        for name in r.sets
    ]
    return table(["Examples a class", *SIZES, title], rows)


def familiarity(r: Results) -> str:
    lines = [(name, "familiar", "known inputs familiar") for name in r.sets]
    if "clinc150" in r.sets:
        lines.append(("clinc150", "flagged", "unknown requests flagged"))
    rows = [
        [f"{SETS[name]}: {title}", *(percent(r.neuron(name, size, figure)) for size in SIZES)]
        for name, figure, title in lines
    ]
    return table(["Examples a class", *SIZES], rows)


def tables(r: Results) -> dict[str, str]:
    of_jobs = {"uneven": uneven(r), "weights": class_weights(r)} if r.jobs else {}
    return of_jobs | {"unknown": unknown(r)} | (tables_of_sets(r) if r.sets else {})


def tables_of_sets(r: Results) -> dict[str, str]:
    return {
        "accuracy": accuracy(r),
        "wins": wins(r),
        "unequal": unequal(r),
        "teaching": teaching(r),
        "calibration": by_size(r, "calibration", ".3f", (UNEQUAL, "5 and 100")),
        "familiarity": familiarity(r),
        "floats": by_size(r, "floats", ",.0f", ("largest", "The whole set as one class")),
    }
