"""Markdown tables, and their places in a page of the docs."""

import re
from pathlib import Path


def table(header: list[str], rows: list[list[str]], text_columns: int = 1) -> str:
    rule = "|" + "---|" * text_columns + "--:|" * (len(header) - text_columns)
    first, *rest = (f"| {' | '.join(cells)} |" for cells in (header, *rows))
    return "\n".join([first, rule, *rest])


def percent(share: float | None) -> str:
    return "" if share is None else f"{100 * share:.1f}"


def write_tables(page: Path, tables: dict[str, str]) -> None:
    text = page.read_text(encoding="utf-8")
    for name, body in tables.items():
        place = re.search(f"<!-- table: {name} -->\n(.*?)<!-- end -->", text, re.DOTALL)
        if not place:
            raise LookupError(f"{page} has no place for the table '{name}'")
        text = f"{text[: place.start(1)]}{body}\n{text[place.end(1) :]}"
    page.write_text(text, encoding="utf-8")
