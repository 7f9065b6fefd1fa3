"""Prints the bytes that a contender installs: its packages, all that they need, and its weights.

Usage: size.py CONTENDER, in that contender's environment.
"""

import sys
from importlib.metadata import PackageNotFoundError, distribution
from pathlib import Path

from huggingface_hub import hf_hub_download
from packaging.requirements import Requirement

from contenders import CONTENDERS


def files_of(requirement: Requirement, seen: set[tuple[str, str]]) -> set[Path]:
    try:
        package = distribution(requirement.name)
    except PackageNotFoundError:  # CUDA, which PyTorch for the processor goes without.
        return set()
    files: set[Path] = set()
    for extra in ("", *requirement.extras):
        if (package.name, extra) in seen:
            continue
        seen.add((package.name, extra))
        files |= {Path(str(file.locate())).resolve() for file in package.files or []}
        for needed in map(Requirement, package.requires or []):
            if needed.marker is None or needed.marker.evaluate({"extra": extra}):
                files |= files_of(needed, seen)
    return files


if __name__ == "__main__":
    contender = CONTENDERS[sys.argv[1]]
    installed = files_of(Requirement(contender.requirement), set())
    installed.add(Path(hf_hub_download(*contender.weights)))
    print(sum(f.stat().st_size for f in installed if f.is_file() and f.suffix != ".pyc"))
