"""What a suite in Python is given while one of its parts runs. part.ts says what each does."""

import json
import os
import subprocess
import sys
import warnings
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any, cast

ROOT = Path(__file__).resolve().parents[2]


def _order(field: str) -> Any:
    return json.loads(os.environ["ATLAS_BENCH"]).get(field)


def cache() -> Path:
    return Path(_order("cache"))


def data(name: str) -> Path:
    folder = _order("data")
    if folder and Path(folder, name).exists():
        return Path(folder, name)
    sys.exit(f"error: this part needs --data, with a folder that holds {name}")


def _saved() -> Any:
    return json.loads(Path(_order("file")).read_text(encoding="utf-8"))


def _save(section: str, key: str, value: object) -> None:
    results = _saved()
    results[section][key] = value
    draft = Path(_order("file") + ".part")
    draft.write_text(json.dumps(results, allow_nan=False), encoding="utf-8")
    draft.replace(_order("file"))


def _kept[Value](whose: str, key: str, measure: Callable[[], Value]) -> Value:
    if key not in _saved()[whose]:
        print(f"measuring {key}", file=sys.stderr)
        _save(whose, key, measure())
    return cast(Value, _saved()[whose][key])


def ours[Value](key: str, measure: Callable[[], Value]) -> Value:
    return _kept("ours", key, measure)


def peer[Value](key: str, measure: Callable[[], Value]) -> Value:
    return _kept("peers", key, measure)


def publish(name: str, rows: Sequence[Sequence[str]], note: str = "") -> None:
    _save("tables", name, {"rows": rows, "note": note})


def output_of(*command: str | Path, given: str = "") -> str:
    """If the program fails, the part ends with its message."""
    done = subprocess.run(command, input=given, capture_output=True, text=True)
    if done.returncode != 0:
        sys.exit(done.stderr.strip() or f"error: {command[0]} ended with {done.returncode}")
    return done.stdout


def atlas(*words: str | Path, given: str = "") -> Any:
    """Runs the command on one thread. With --json among the words, it gives the answer."""
    output = output_of(ROOT / "build/native/atlas", *words, "--threads", "1", given=given)
    return json.loads(output) if "--json" in words else None


def run_part(parts: Mapping[str, Callable[[], object]]) -> None:
    # Notes on single rows and on peers that stop early would bury the progress.
    warnings.simplefilter("ignore", UserWarning)
    parts[_order("part")]()
