"""The programs in examples/python."""

import re
import runpy
import shutil
import subprocess
import sys

import pytest

# Other people's libraries may warn of anything.
pytestmark = pytest.mark.filterwarnings("default")


@pytest.fixture
def output_of(root, capsys):
    def run(name):
        runpy.run_path(str(root / "examples/python" / name), run_name="__main__")
        return capsys.readouterr().out

    return run


def percentages(text):
    return [float(each) for each in re.findall(r"([\d.]+)%", text)]


def test_a_table(output_of):
    output = output_of("table.py")
    folds, familiar, later = percentages(output)
    assert min(folds, later) > 90
    assert familiar < 30
    assert re.search(r"^\w+ and not \w+, for its ", output, re.MULTILINE)


def test_sentences_one_class_after_another(output_of):
    intents = re.findall(r"^\w+", output_of("intents.py"), re.MULTILINE)
    assert intents == ["weather", "alarm", "balance", "none", "music", "weather", "none"]


def test_shards_on_dask(root):
    # In a process of its own, since Dask's workers import the main module.
    output = subprocess.check_output(
        [sys.executable, root / "examples/python/shards.py"], text=True
    )
    merged, whole = percentages(output)
    assert merged >= whole - 0.5 > 95


def test_a_page_answers_with_a_model_from_python(root, tmp_path):
    page = shutil.copytree(root / "examples/python/page", tmp_path / "page")
    runpy.run_path(str(page / "train.py"))
    answers = subprocess.check_output(["node", root / "tests/python/visit.js", page], text=True)
    assert answers.split() == ["setosa", "virginica"]
