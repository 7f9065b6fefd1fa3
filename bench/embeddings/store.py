"""Results on disk, saved after each measurement so that a stopped run can go on."""

import json
from collections.abc import Callable
from pathlib import Path


def write_json(path: Path, value: object) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_suffix(".tmp")
    draft.write_text(json.dumps(value, indent=2, sort_keys=True) + "\n")
    draft.replace(path)


class Store[T]:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.entries: dict[str, T] = json.loads(path.read_text()) if path.exists() else {}

    def ensure(self, key: str, measure: Callable[[], T]) -> None:
        if key not in self.entries:
            self.entries[key] = measure()
            write_json(self.path, self.entries)
