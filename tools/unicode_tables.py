"""Usage: python3 tools/unicode_tables.py

Writes core/atlas/text/unicode_tables.inc from Python's copy of the Unicode Character Database.
The core also builds for WebAssembly and under pip, where there is no Unicode library to link.
"""

import sys
import textwrap
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from itertools import groupby
from pathlib import Path

CHARACTERS = [chr(code) for code in range(sys.maxunicode + 1)]
# In the order of `CharacterKind`, whose first is for all others.
KINDS = [("L", "Mc"), ("Mn",), ("N",), ("P",), ("Z",), ("Cc", "Cf", "Co")]


def kind(character: str) -> int:
    category = unicodedata.category(character)
    return next((1 + at for at, each in enumerate(KINDS) if category.startswith(each)), 0)


def lowering(character: str) -> int:
    return ord(character.lower()[0]) - ord(character)


def runs(value: Callable[[str], int]) -> Iterator[tuple[int, ...]]:
    return ((ord(next(run)), shared) for shared, run in groupby(CHARACTERS, value))


def decompositions() -> Iterator[tuple[int, ...]]:
    for character in CHARACTERS:
        parts = unicodedata.decomposition(character).split()
        hangul = "\uac00" <= character <= "\ud7a3"
        if parts and not parts[0].startswith("<") and not hangul:
            yield (ord(character), *[int(part, 16) for part in [*parts, "0"][:2]])


def table(declaration: str, rows: Iterable[tuple[int, ...]]) -> str:
    entries = " ".join("{" + ",".join(map(str, row)) + "}," for row in rows)
    return f"constexpr {declaration}[]{{\n{textwrap.fill(entries, 100)}\n}};\n"


(Path(__file__).parents[1] / "core/atlas/text/unicode_tables.inc").write_text(
    f"// Made by tools/unicode_tables.py from Unicode {unicodedata.unidata_version}.\n"
    + table("CharacterRun kKinds", runs(kind))
    + table("CharacterRun kCombiningClasses", runs(unicodedata.combining))
    + table("CharacterRun kLowerings", runs(lowering))
    + table("Decomposition kDecompositions", decompositions())
)
