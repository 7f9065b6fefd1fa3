"""Writes the Python package's reference into a folder, as Markdown.

Griffe reads the sources without importing them, so the package need not be compiled.
"""

import sys
from collections.abc import Iterator
from pathlib import Path

import griffe

SOURCES = Path(__file__).parents[2] / "python"
WIDTH = 72

Member = griffe.Object | griffe.Alias


def code(text: str) -> str:
    return f"```python\n{text}\n```"


def signature(function: Member, name: str, returns: bool = True) -> str:
    """On one line, or with a line for each parameter if that would be too long."""
    assert isinstance(function, griffe.Function | griffe.Alias)
    parts: list[str] = []
    for each in function.parameters:
        if each.kind is griffe.ParameterKind.keyword_only and "*" not in parts:
            parts.append("*")
        if each.kind is griffe.ParameterKind.var_keyword:
            parts.append(f"**{each.name}")
        elif each.name not in ("self", "cls"):
            default = "" if each.default is None else f" = {each.default}"
            parts.append(f"{each.name}: {each.annotation}{default}")
    result = f" -> {function.returns}" if returns else ""
    line = f"{name}({', '.join(parts)}){result}"
    if len(line) > WIDTH:
        line = "\n".join([f"{name}(", *(f"    {part}," for part in parts), f"){result}"])
    return code(line)


def described(member: Member) -> Iterator[str]:
    for section in member.docstring.parsed if member.docstring else []:
        if section.kind is griffe.DocstringSectionKind.text:
            yield section.value
        elif section.kind is griffe.DocstringSectionKind.parameters:
            yield "\n".join(f"- **`{each.name}`**: {each.description}" for each in section.value)
        elif section.kind is griffe.DocstringSectionKind.examples:
            yield from (code(text) for _, text in section.value)


def public(owner: Member) -> list[Member]:
    """Those with a docstring, or a record's fields: its own first, then what it inherits."""
    assert isinstance(owner, griffe.Class | griffe.Alias)
    fields = "dataclass" in owner.labels or "NamedTuple" in map(str, owner.bases)
    members = {**owner.members, **owner.inherited_members}.values()
    return [
        member
        for member in members
        if not member.name.startswith("_")
        and (member.is_attribute if fields else member.has_docstring)
    ]


def documented(member: Member, level: int = 2) -> Iterator[str]:
    yield f"{'#' * level} {member.name}"
    if member.is_function:
        yield signature(member, member.name)
    elif member.is_attribute:
        assert isinstance(member, griffe.Attribute | griffe.Alias)
        yield code(f"{member.name}: {member.annotation}")
    elif member.name == "AtlasClassifier":  # Its calls make the objects of all other classes.
        yield signature(member.all_members["__init__"], member.name, returns=False)
    yield from described(member)
    for each in public(member) if member.is_class else []:
        yield from documented(each, level + 1)


def page(title: str, module: Member, results: list[Member]) -> str:
    """`results` are classes that calls return, and that nobody needs to import."""
    exported = [module[str(name)] for name in module.exports or []]
    parts = [f"---\ntitle: {title}\n---", f"# {module.path}", *described(module)]
    parts += (part for member in exported + results for part in documented(member))
    return "\n\n".join(parts) + "\n"


def main(folder: Path) -> None:
    package = griffe.load(
        "atlas_neuron",
        search_paths=[SOURCES],
        allow_inspection=False,
        docstring_parser="numpy",
        docstring_options={"warnings": False},
    )
    parts = [package[f"_review.{name}"] for name in ("ClassReview", "ConfusedPair", "Suspect")]
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "python.md").write_text(page("Python", package, parts), encoding="utf-8")
    river = page("Python with River", package["river"], [])
    (folder / "river.md").write_text(river, encoding="utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
