"""Fetches an embedder's file for the core, which checks it and keeps it."""

import sys
from collections.abc import Iterator
from urllib.request import urlopen

_PIECE_BYTES = 2**20
_PATIENCE_SECONDS = 300
_BAR_WIDTH = 24


def pieces_of(address: str, size: int) -> Iterator[bytes]:
    """It shows a bar in a terminal or a notebook, and one line in a log."""
    title, loaded = f"downloading {-(-size // 10**6)} MB", 0
    animated = sys.stderr.isatty() or "ipykernel" in sys.modules
    with urlopen(address, timeout=_PATIENCE_SECONDS) as response:
        print(title, end="" if animated else f" from {address}\n", file=sys.stderr)
        while piece := response.read(_PIECE_BYTES):
            yield piece
            loaded += len(piece)
            if animated:
                bar = ("#" * (_BAR_WIDTH * loaded // size)).ljust(_BAR_WIDTH, "-")
                print(
                    f"\r{title} [{bar}]", end="\n" * (loaded >= size), file=sys.stderr, flush=True
                )
