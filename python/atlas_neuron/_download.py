"""Fetches an embedder's file for the core, which checks it and keeps it."""

import sys
from collections.abc import Iterator
from urllib.request import Request, urlopen

_PIECE_BYTES = 2**20
_PATIENCE_SECONDS = 300
_BAR_WIDTH = 24


def pieces_of(address: str, size: int, byte_range: str) -> Iterator[bytes]:
    """It shows a bar in a terminal or a notebook, and one line in a log."""
    title, loaded = f"downloading {-(-size // 10**6)} MB", 0
    animated = sys.stderr.isatty() or "ipykernel" in sys.modules
    request = Request(address, headers={"Range": f"bytes={byte_range}"} if byte_range else {})
    with urlopen(request, timeout=_PATIENCE_SECONDS) as response:
        print(title, end="" if animated else f" from {address}\n", file=sys.stderr)
        while piece := response.read(_PIECE_BYTES):
            yield piece
            shown, loaded = loaded, min(loaded + len(piece), size)
            if animated and shown < size:
                bar = ("#" * (_BAR_WIDTH * loaded // size)).ljust(_BAR_WIDTH, "-")
                print(
                    f"\r{title} [{bar}]", end="\n" * (loaded >= size), file=sys.stderr, flush=True
                )
