"""A piece of a user's text, with its place and its whole context."""

import re
from collections.abc import Iterator
from enum import IntEnum, auto
from functools import lru_cache
from typing import NamedTuple

from savecards.common.errors import UserError
from savecards.common.text import quote

# Every format marks part of a text as Markdown's dialects do.
STRIKE = "~~"
COMMENT = "%%"
_MARKED_PART = r"(?s)~~(.*?)~~|%%(.*?)(?:%%|\Z)|\|\|(?=[^|\s])([^|]*)(?:\|\||\Z)|>!(.*?)(?:!<|\Z)|<!--(.*?)(?:-->|\Z)"


class Mark(IntEnum):
    STRUCK = auto()
    HIDDEN = auto()  # in a hidden column
    COVERED = auto()  # in a comment or a spoiler
    UNTICKED = auto()
    PAST_THE_END = auto()  # in a row that is longer than its headings
    STRAY = auto()  # near a character, but not plainly its own
    CAPTION = auto()  # a label alone, among the notes. It is never printed, but may mark what follows
    PROSE = auto()  # in a box that holds a class's rules as often as anything of the character's


class Value(NamedTuple):
    heading: str  # empty where there is none
    text: str
    line: int = 0  # or row, from 1. A form's field has none
    column: int = 0  # in a table, from 1
    field: str = ""  # where only its neighbours tell what the heading means, as in "S I W D C Ch"
    marks: frozenset[Mark] = frozenset()
    above: tuple[str, ...] = ()  # the labels, bullets, sections and keys over its heading, outermost first
    page: int = 0  # of a PDF's text

    @property
    def place(self) -> str:
        if self.column:
            return f"row {self.line}, cell {column_letters(self.column)}{self.line}"
        if self.page:
            return f"page {self.page}"
        return f"line {self.line}" if self.line else f"field {quote(self.heading)}"

    @property
    def context(self) -> str:
        return " / ".join(filter(None, [*self.above, self.heading])) if self.above else self.heading

    @property
    def origin(self) -> str:
        """Its place, with its context."""
        return f"{self.context}, {self.place}" if self.context and self.line else self.place

    def with_text(self, text: str) -> Value:
        return self if text == self.text else self._replace(text=text)

    def marked(self, *marks: Mark) -> Value:
        return self._replace(marks=self.marks.union(marks))


class NoPartyError(UserError):
    """The file is about something else, or of a kind that holds no party. A folder's account only names it."""


def has_marked_parts(text: str) -> bool:
    return STRIKE in text or COMMENT in text or "||" in text or ">!" in text or "<!--" in text


def marked_parts(text: str) -> Iterator[tuple[str, Mark | None]]:
    """The unmarked text as one, and then each struck or covered part."""
    if plain := re.sub(_MARKED_PART, " ", text).strip(" \n"):
        yield plain, None
    for match in re.finditer(_MARKED_PART, text):
        part = match[match.lastindex or 0].strip()
        if part and not part.startswith("{:"):  # which is a site generator's styling
            yield part, Mark.STRUCK if match.lastindex == 1 else Mark.COVERED


@lru_cache(maxsize=1024)
def column_letters(column: int) -> str:
    before, last = divmod(column - 1, 26)
    return (column_letters(before) if before else "") + chr(ord("A") + last)
