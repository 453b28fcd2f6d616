"""The five saves of the books that the granular variant serves."""

import tomllib
from enum import StrEnum
from functools import cache
from pathlib import Path

FiveSaves = tuple[int, ...]  # death, wands, paralysis, breath and spells, to be rolled high

BOOKS = ("Rules Cyclopedia", "B/X")
FIGHTER = "fighter"
TABLES = (FIGHTER, "cleric", "thief", "magic-user", "dwarf", "elf", "halfling")
_HIT_DICE = "hit_dice"


class BookSave(StrEnum):
    """In the books' order. The values are those of house rules."""

    DEATH = "death"
    WANDS = "wands"
    PARALYSIS = "paralysis"
    BREATH = "breath"
    SPELLS = "spells"


def in_any_book(class_name: str, level: int) -> set[FiveSaves]:
    """What the books give a class at a level. Nothing for a class without a table of its own."""
    return {saves for book in BOOKS if (saves := _row(book, class_name, level))}


def in_the_book(book: str, table: str, level: int, by_hit_dice: bool = False) -> FiveSaves:
    """At level 0 everyone is a normal human, whose saves head the fighter's table."""
    of_a_big_monster = _row(book, _HIT_DICE, level) if by_hit_dice else ()
    return of_a_big_monster or _row(book, table, level) or _row(book, FIGHTER, 0)


@cache
def _row(book: str, table: str, level: int) -> FiveSaves:
    rows = _books()[book].get(table, {})
    reached = [first for first in rows if int(first) <= level]
    return tuple(rows[max(reached, key=int)]) if reached else ()


@cache
def _books() -> dict[str, dict[str, dict[str, list[int]]]]:
    return tomllib.loads(Path(__file__).with_name("book.toml").read_text("utf-8"))
