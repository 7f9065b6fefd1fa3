"""One set of cases through the command, JavaScript, Python and River; then Python's own types."""

import datetime
import json
import subprocess
import warnings
from dataclasses import dataclass, field
from decimal import Decimal

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

from atlas_neuron import AtlasClassifier
from atlas_neuron.river import AtlasClassifier as RiverClassifier

random = np.random.default_rng(0)
HIGH = (random.random(300) < 0.5).tolist()
LABELS = ["high" if each else "low" for each in HIGH]
SIZES = (random.uniform(1, 9, 300) + 20 * np.array(HIGH)).round(1).tolist()
NOISE = random.random(300).round(2).tolist()
MONDAY = datetime.datetime(2024, 1, 1)
# On a weekend if the label is "high".
DAYS = [
    MONDAY + datetime.timedelta(int(7 * random.integers(99) + (5 + i % 2 if high else i % 5)))
    for i, high in enumerate(HIGH)
]
HOURS = [
    MONDAY + datetime.timedelta(int(random.integers(700)), minutes=30 * size) for size in SIZES
]
PAYEES = [*range(25), *random.integers(0, 20, 275).tolist()]


@dataclass
class Case:
    """The first 260 rows are learned, and the others asked."""

    cells: list
    labels: list = field(default_factory=LABELS.copy)
    other: list = field(default_factory=NOISE.copy)
    asked: list | None = None
    first_lesson: int = 260
    categories: list = field(default_factory=list)
    says: str = ""
    refused: bool = False

    def rows(self, cells):
        return [{"other": other, "x": x} for x, other in zip(cells, self.other, strict=True)]

    def job(self):
        rows, cut = self.rows(self.cells), self.first_lesson
        spans = [slice(cut), slice(cut, 260)][: 1 + (cut < 260)]
        return {
            "lessons": [(rows[span], self.labels[span]) for span in spans],
            "asked": self.rows(self.asked or self.cells)[260:],
            "categories": self.categories,
        }


def sizes(form):
    return [form(size) for size in SIZES]


def unlabelled(word):
    labels = [word if i % 10 == 3 and i < 260 else each for i, each in enumerate(LABELS)]
    return Case(SIZES, labels, says="without a label left out")


def codes(high, low):
    return Case([high if each else low for each in HIGH], categories=["x"])


SORTED = sorted(range(260), key=HIGH.__getitem__) + list(range(260, 300))
CASES = {
    "kilograms": Case(sizes("{} kg".format), asked=SIZES),
    "percent": Case(sizes("{}%".format), asked=sizes(lambda size: size / 100)),
    "dollars": Case(sizes(lambda size: f"${100 * size:,.2f}"), asked=sizes(lambda x: 100 * x)),
    "euros": Case(sizes(lambda size: f"{size} €".replace(".", ",")), asked=SIZES),
    "brackets": Case(sizes("({})".format), asked=sizes("\N{MINUS SIGN}{}".format)),
    "errors": Case(["#DIV/0!" if i % 4 == 0 and i < 260 else x for i, x in enumerate(SIZES)]),
    "another unit": Case(
        sizes("{} kg".format), asked=sizes("{} lb".format), says="not a number in kg", refused=True
    ),
    "a slip": Case([*SIZES[:99], "oops", *SIZES[100:]], says='column "x": "oops"', refused=True),
    "flags asked as numbers": Case(HIGH, asked=list(map(float, HIGH))),
    "numbers asked as flags": Case(list(map(int, HIGH)), asked=HIGH),
    "versions": codes("3.1", "3.10"),
    "postcodes": codes("01234", "1234"),
    "long ids": codes("9007199254740993", "9007199254740992"),
    "milliseconds": Case(sizes(lambda size: 1.7e12 + 1000 * size)),
    "seconds": Case(sizes(lambda size: 1.7e9 + size)),
    "times of day": Case([f"{at:%H:%M}" for at in HOURS], asked=[f"{at:%I:%M %p}" for at in HOURS]),
    "weekdays": Case([f"{at:%Y-%m-%d}" for at in DAYS], asked=[f"{at:%d.%m.%Y}" for at in DAYS]),
    "hours": Case([at.isoformat() for at in HOURS]),
    "a counter": Case(
        list(range(300)),
        [LABELS[i] for i in SORTED],
        [SIZES[i] for i in SORTED],
        says="counts the rows",
    ),
    "payees": Case(
        [f"Shop No {i} Ltd" for i in PAYEES], [f"kind {i % 3}" for i in PAYEES], first_lesson=25
    ),
    "question marks": unlabelled("?"),
    "nulls": unlabelled("NULL"),
    "the region NA": Case(SIZES, ["NA" if each else "EU" for each in HIGH]),
}


@pytest.fixture(scope="module")
def javascript(root):
    jobs = json.dumps({name: case.job() for name, case in CASES.items()})
    script = root / "tests/python/cells.js"
    return json.loads(subprocess.check_output(["node", script], input=jobs, text=True))


def by_command(job, atlas, folder):
    model, notes = folder / "m.atlas", ""
    calls = []
    for i, (rows, labels) in enumerate(job["lessons"]):
        pd.DataFrame(rows).assign(label=labels).to_csv(folder / f"{i}.csv", index=False)
        options = [f"--category-column={name}" for name in job["categories"]]
        calls.append(["train", f"{i}.csv", "--out", model, *options, *["--from", model] * i])
    pd.DataFrame(job["asked"]).to_csv(folder / "asked.csv", index=False)
    for call in [*calls, ["predict", model, "asked.csv", "--json"]]:
        done = subprocess.run([atlas, *call], cwd=folder, capture_output=True, text=True)
        notes += done.stderr
        if done.returncode != 0:
            return None, notes
    return [each["label"] for each in json.loads(done.stdout)], notes


def by_python(job):
    model = AtlasClassifier(category_columns=job["categories"])
    for rows, labels in job["lessons"]:
        model.partial_fit(pd.DataFrame(rows), labels)
    return model.predict(pd.DataFrame(job["asked"])).tolist()


def by_river(job):
    model = RiverClassifier(category_columns=job["categories"])
    for lesson in job["lessons"]:
        for row, label in zip(*lesson, strict=True):
            model.learn_one(row, label)
    return [model.predict_one(row) for row in job["asked"]]


def with_notes(run, job):
    with warnings.catch_warnings(record=True, action="always") as notes:
        try:
            return run(job), "; ".join(str(note.message) for note in notes)
        except ValueError as error:
            return None, str(error)


@pytest.mark.parametrize("name", CASES)
def test_every_interface_agrees(name, javascript, root, tmp_path):
    case = CASES[name]
    results = {
        "command": by_command(case.job(), root / "build/native/atlas", tmp_path),
        "JavaScript": javascript[name],
        "Python": with_notes(by_python, case.job()),
        "River": with_notes(by_river, case.job()),
    }
    for interface, (answers, notes) in results.items():
        assert answers == (None if case.refused else case.labels[260:]), (interface, notes)
        assert case.says in notes, interface


def pandas_of(cells, dtype=None):
    return pd.DataFrame({"x": pd.Series(cells, dtype=dtype)})


BIG = [2**62 + each for each in HIGH]
SPANS = sizes(lambda size: datetime.timedelta(minutes=size))
TYPED = {
    "pandas timestamps with a zone": pandas_of(pd.DatetimeIndex(HOURS, tz="Asia/Tokyo")),
    "pandas periods": pandas_of(pd.PeriodIndex(DAYS, freq="D")),
    "pandas intervals": pandas_of([pd.Interval(each + 0, each + 1) for each in HIGH]),
    "pandas durations": pandas_of(SPANS),
    "pandas nullable flags": pandas_of([None, *HIGH[1:]], "boolean"),
    "pandas sparse": pandas_of(list(map(int, HIGH)), pd.SparseDtype(int, 0)),
    "pandas categories of long ids": pandas_of([None, *BIG[1:]], "Int64").astype("category"),
    "pandas nanoseconds": pandas_of(HOURS, "datetime64[ns]").astype("int64"),
    "pandas dates of pyarrow": pandas_of(DAYS, "timestamp[s][pyarrow]"),
    "Polars dates": pl.DataFrame({"x": [at.date() for at in DAYS]}),
    "Polars times": pl.DataFrame({"x": [at.time() for at in HOURS]}),
    "Polars durations": pl.DataFrame({"x": SPANS}),
    "Polars decimals": pl.DataFrame({"x": sizes(lambda size: Decimal(str(size)))}),
    "Polars enum of digits": pl.DataFrame(
        {"x": ["01" if each else "1" for each in HIGH]}, {"x": pl.Enum(["1", "01"])}
    ),
    "Polars with a null column": pl.DataFrame({"x": SIZES, "empty": [None] * 300}),
    "pyarrow timestamps": pa.table({"x": pa.array(HOURS, pa.timestamp("ns", "UTC"))}),
    "pyarrow times": pa.table({"x": [at.time() for at in HOURS]}),
    "pyarrow dictionary": pa.table(
        {"x": pa.array(["3.1" if each else "3.10" for each in HIGH]).dictionary_encode()}
    ),
    "pyarrow chunks with nulls": pa.table(
        {"x": pa.chunked_array([[None], list(map(round, SIZES[1:]))], pa.int64())}
    ),
    "pyarrow from a shuffled frame": pa.table(pandas_of(SIZES).set_index(random.permutation(300))),
    "pandas records": pd.DataFrame({"x": DAYS, "other": NOISE}).to_records(index=False),
    "Polars dicts": pl.DataFrame({"x": SIZES}).to_dicts(),
    "NumPy dates": np.array(DAYS, "datetime64[D]")[:, None],
    "NumPy milliseconds": np.array(HOURS, "datetime64[ms]").astype(np.int64)[:, None],
}


@pytest.mark.parametrize("name", TYPED)
def test_typed_columns_are_learned(name):
    rows = TYPED[name]
    model = AtlasClassifier().fit(rows[:260], LABELS[:260])
    assert model.score(rows[260:], LABELS[260:]) == 1


@pytest.mark.parametrize("dtype", [np.float32, np.float64, np.int64])
def test_an_array_may_count_its_rows(dtype):
    rows = np.c_[np.arange(300), np.take(SIZES, SORTED)].astype(dtype)
    labels = np.take(LABELS, SORTED)
    with pytest.warns(UserWarning, match="column 0, it counts the rows"):
        model = AtlasClassifier().fit(rows[:260], labels[:260])
    assert model.score(rows[260:], labels[260:]) == 1
    assert model.importances()[1] > 0.95


def test_a_date_matters_by_all_its_parts():
    model = AtlasClassifier().fit(pd.DataFrame({"day": DAYS, "other": NOISE}), LABELS)
    assert model.importances()["day"] > 0.95


def test_a_cell_of_no_use_names_its_column():
    for frame in (pd.DataFrame, pl.DataFrame, pa.table):
        with pytest.raises(TypeError, match='column "tags"'):
            AtlasClassifier().fit(frame({"size": [1, 2], "tags": [[1], [2, 3]]}), [0, 1])


def test_a_missing_label_is_no_class_unless_it_is_declared(blobs):
    labels = np.array(["a", "b", "?"])[blobs[1]]
    with pytest.warns(UserWarning, match="30 rows without a label left out"):
        assert AtlasClassifier().fit(blobs[0], labels).classes_.tolist() == ["a", "b"]
    assert AtlasClassifier().partial_fit(blobs[0], labels, ["?"]).score(blobs[0], labels) == 1


def test_a_row_of_gaps_is_not_familiar():
    frame = pd.DataFrame({"size": SIZES, "at": HOURS})
    assert not AtlasClassifier().fit(frame, LABELS).familiar(frame.reindex([-1]))[0]


def test_saving_does_not_overwrite_data(blobs, tmp_path):
    data = tmp_path / "train.csv"
    data.write_text("size,label\n")
    with pytest.raises(OSError, match="is not a neuron"):
        AtlasClassifier().fit(*blobs).save(data)
    assert data.read_text() == "size,label\n"
