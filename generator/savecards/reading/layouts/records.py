"""What every layout gives: a record of values for each character, and for each thing that stands outside any."""

from collections.abc import Sequence
from enum import Enum
from typing import NamedTuple

from savecards.common.errors import Problem
from savecards.reading.formats.located import Value
from savecards.reading.grammar.headings import fields_of, heading_of
from savecards.reading.words.fields import BOOK_SAVES, STAT_FIELDS
from savecards.reading.words.lexicon import Lexicon
from savecards.reading.words.tokens import Tag, has_any


class Origin(Enum):
    """The program that wrote a record, where that says something about its numbers."""

    UNKNOWN = ""
    GENERATOR = "a generator"  # its totals are modifiers, and no Luck has been spent
    FOUNDRY_DCC = "Dungeon Crawl Classics"
    FOUNDRY_OSE = "Old-School Essentials"


class Record(NamedTuple):
    """A row, a block of text, a mapping or a form: one character at most."""

    source: str  # the file, and the sheet if it has any
    place: str  # "row 4", "column C" or "line 7"
    values: Sequence[Value]
    lexicon: Lexicon
    aside: str = ""  # for what stands outside any character, its name in the account: 'sheet "Loot"'
    sheet: str = ""
    sections: tuple[str, ...] = ()  # the sheet, keys, caption or headings that it stands under
    concealed: str = ""  # why a reader of the file wouldn't see it: "hidden"
    origin: Origin = Origin.UNKNOWN
    stops_before: str = ""  # in a row with too few cells, the heading after its last value
    others_go_on: bool = False  # and whether other rows have a number there
    faults: tuple[Problem, ...] = ()  # what the layout couldn't make out, with places within the file
    is_title: bool = False
    is_typed: bool = False

    @property
    def gms_section(self) -> str:
        """Such as "GM only", if it stands under one. "The Secret of Bone Hill" is only a title."""
        for section in filter(None, self.sections):
            heading = heading_of(section, self.lexicon)
            names_the_gm = has_any(heading.tokens[-1:], Tag.UNKNOWN) and not has_any(
                heading.tokens, Tag.ONLY
            )  # "DM Dave"
            if heading.is_secret and (heading.is_known or (has_any(heading.tokens, Tag.SECRECY) and not names_the_gm)):
                return section
        return ""

    def locate(self, value: Value | None = None) -> str:
        place = value.place if value else self.place
        return f"{self.source}, {place}" if place else self.source


def settled_fields(headings: Sequence[str], lexicon: Lexicon) -> list[str]:
    """For each of some headings side by side, what goes in a value's `field`."""
    return [field if field in STAT_FIELDS or field in BOOK_SAVES else "" for field in fields_of(headings, lexicon)]


def with_settled_fields(values: Sequence[Value], lexicon: Lexicon) -> list[Value]:
    fields = settled_fields([value.context for value in values], lexicon)
    return [value._replace(field=field) if field else value for value, field in zip(values, fields, strict=True)]


def is_about_followers(section: str, lexicon: Lexicon) -> bool:
    """Whether a sheet, key or heading is one where a class and a level alone make a character."""
    return has_any(heading_of(section, lexicon).tokens, Tag.COMPANION, Tag.GROUP)
