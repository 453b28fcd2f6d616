"""What a reader hands on: everything that it found, as typed, each with its place."""

from collections.abc import Sequence
from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

from savecards.common.errors import Problem, UserError
from savecards.common.text import quote

# Readers put these around struck-out text, as Markdown does.
STRIKE = "~~"


class Setting(Enum):
    """What a value's surroundings say about it."""

    PLAIN = auto()
    HIDDEN = auto()  # in a hidden column
    PAST_THE_END = auto()  # in a row that is longer than its headings
    AMONG_FIELDS = auto()  # a line with no label, in a paragraph of a character's fields
    REMARK = auto()  # free text that may be about anyone, as a monster's description is


class Value(NamedTuple):
    heading: str  # empty where there is none
    text: str
    line: int = 0  # or row, from 1. A form's field has none
    column: int = 0  # in a table, from 1
    setting: Setting = Setting.PLAIN

    @property
    def place(self) -> str:
        if self.column:
            return f"row {self.line}, cell {column_letters(self.column)}{self.line}"
        return f"line {self.line}" if self.line else f"field {quote(self.heading)}"

    @property
    def origin(self) -> str:
        """Its place, with its heading."""
        return f"{self.heading}, {self.place}" if self.heading and self.line else self.place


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
    aside: str = ""  # for what stands outside any character, its name in the account: 'sheet "Loot"'
    sheet: str = ""
    sections: tuple[str, ...] = ()  # the sheet, keys or caption that it stands under
    concealed: str = ""  # why a reader of the file wouldn't see it: "hidden"
    origin: Origin = Origin.UNKNOWN
    stops_before: str = ""  # in a row with too few cells, the heading after its last value
    others_go_on: bool = False  # and whether other rows have a number there
    faults: tuple[Problem, ...] = ()  # what the reader couldn't make out, with places within the file
    is_title: bool = False

    def locate(self, value: Value | None = None) -> str:
        place = value.place if value else self.place
        return f"{self.source}, {place}" if place else self.source


class NoPartyError(UserError):
    """The file is about something else, or of a kind that holds no party. A folder's account only names it."""


@lru_cache(maxsize=1024)
def column_letters(column: int) -> str:
    before, last = divmod(column - 1, 26)
    return (column_letters(before) if before else "") + chr(ord("A") + last)
