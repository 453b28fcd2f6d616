"""The five saves of the books that the granular variant serves."""

import tomllib
from functools import cache
from pathlib import Path

FiveSaves = tuple[int, ...]  # death, wands, paralysis, breath and spells, to be rolled high


def in_any_book(class_name: str, level: int) -> set[FiveSaves]:
    """What the books give a class at a level. Nothing for a class without a table of its own."""
    found = set()
    for tables in _books().values():
        rows = {int(first): saves for first, saves in tables.get(class_name, {}).items() if first.isdecimal()}
        if reached := [first for first in rows if first <= level]:
            found.add(tuple(rows[max(reached)]))
    return found


@cache
def _books() -> dict[str, dict[str, dict[str, list[int]]]]:
    return tomllib.loads(Path(__file__).with_name("book.toml").read_text("utf-8"))
