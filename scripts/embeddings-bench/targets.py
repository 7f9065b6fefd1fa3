"""Each target, with the neuron's worst case for it."""

from collections.abc import Callable, Iterator
from itertools import product
from statistics import mean

from cases import SETS, SIZES, UNEQUAL
from markdown import table
from measure_neuron import WAYS
from measure_peers import BALANCED, LOGISTIC, MEANS, ONE_PASS
from results import Results

type Line = list[str]

UNKNOWN_FLAGGED = {"5": 75, "20": 85, "all": 90}


def line(title: str, bound: str, limit: float, cases: dict[str, float], style: str) -> Line:
    where = (max if bound == "at most" else min)(cases, key=cases.__getitem__)
    # Rounding keeps the error of a subtraction from deciding a tie.
    worst = round(cases[where], 6)
    met = {"at most": worst <= limit, "at least": worst >= limit, "above": worst > limit}[bound]
    return [title, f"{bound} {limit:,g}", "yes" if met else "**no**", where, format(worst, style)]


def by_set(results: Results, measure: Callable[..., float], *arguments: str) -> dict[str, float]:
    return {SETS[name]: measure(name, *arguments) for name in results.sets}


def by_case(
    results: Results, measure: Callable[[str, str], float], cases: tuple[str, ...]
) -> dict[str, float]:
    pairs = product(results.sets, cases)
    return {f"{SETS[name]}, {case}": measure(name, case) for name, case in pairs}


def against_peers(r: Results) -> Iterator[Line]:
    cells = list(product(r.sets, SIZES))
    on_mean = {peer: mean(r.lead(name, size, peer) for name, size in cells) for peer in ONE_PASS}
    yield line("Lead over each one-pass peer on the mean, points", "above", 0, on_mean, "+.2f")
    on_best = by_case(r, lambda name, size: min(r.lead(name, size, p) for p in ONE_PASS), SIZES)
    yield line("Lead over the best of them, points", "at least", -1.5, on_best, "+.2f")
    offline = by_set(r, r.lead, "all", LOGISTIC)
    yield line("Lead over logistic regression, points", "at least", -1, offline, "+.2f")
    balanced = by_set(r, r.lead, UNEQUAL, BALANCED)
    yield line("Unequal classes: lead over balanced regression", "above", 0, balanced, "+.2f")
    recall = by_set(r, r.lead, UNEQUAL, MEANS, "recall")
    yield line("Small classes' recall: lead over class means", "at least", 0, recall, "+.2f")


def against_itself(r: Results) -> Iterator[Line]:
    def gap(name: str, way: str) -> float:
        return 100 * abs(r.neuron(name, way) - r.neuron(name, "all"))

    for way, title in WAYS.items():
        yield line(f"{title}: points from shuffled", "at most", 0.5, by_set(r, gap, way), ".2f")
    same = by_set(r, lambda name: 100 * r.neuron(name, "forgetting", "agreement"))
    yield line("Same labels after forgetting, %", "at least", 99.5, same, ".2f")


def trust(r: Results) -> Iterator[Line]:
    def error(name: str, case: str) -> float:
        return r.neuron(name, case, "calibration")

    errors = by_case(r, error, (*SIZES[1:], UNEQUAL))
    yield line("Calibration error from 5 examples up", "at most", 0.05, errors, ".3f")
    yield line("Calibration error from one", "at most", 0.2, by_set(r, error, "1"), ".3f")
    if "clinc150" not in r.sets:
        return
    for size, share in UNKNOWN_FLAGGED.items():
        for figure, kind, limit in (("familiar", "Known", 90), ("flagged", "Unknown", share)):
            cases = {f"CLINC150, {size}": 100 * r.neuron("clinc150", size, figure)}
            yield line(f"{kind} requests {figure}, %", "at least", limit, cases, ".1f")


def storage(r: Results) -> Iterator[Line]:
    # The target is for 384 inputs, and ResNet-18 gives 512.
    sets = [name for name in r.sets if name != "signs"]
    if sets:
        floats = {
            SETS[name]: max(r.neuron(name, case, "floats") for case in ("all", "largest"))
            for name in sets
        }
        yield line("Floats in a large class of 384 inputs", "at most", 60_000, floats, ",.0f")


def targets(results: Results) -> str:
    groups = (against_peers, against_itself, trust, storage)
    lines = [one for group in groups for one in group(results)]
    return table(["", "Target", "Met", "Worst case", "Measured"], lines, 4)
