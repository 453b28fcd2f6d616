"""The grid of cells that CSV, workbooks and tables in typed text all give."""

import re
from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from savecards.common.errors import UserError, refusal
from savecards.reading.formats.located import Value

Row = tuple[int, Sequence[str]]  # a row's or column's number, from 1, and its cells
Span = tuple[tuple[int, int], tuple[int, int]]  # first and last (row, column), from 0

MAX_CELLS = 5_000_000
# Text that a spreadsheet would run as a formula, or that reading would take for a comment.
_NEEDS_A_GUARD = r"'*(?:[=+@-]|# )"


class Sheet(NamedTuple):
    source: str
    rows: Iterable[Row]  # without the empty ones
    name: str = ""
    is_ragged: bool = False  # typed by hand, so that a row may have too few cells or too many
    is_hidden: bool = False
    hidden_rows: Collection[int] = ()
    hidden_columns: Collection[int] = ()
    comments: Sequence[Value] = ()
    merged: Sequence[Span] = ()
    has_cells: bool = True  # a table in typed text has only lines


def too_many_cells(source: str) -> UserError:
    return refusal(source, f"is over the limit of {MAX_CELLS:,} cells. Is there a stray value far from the table?")


def guarded(text: str) -> str:
    """A leading apostrophe keeps text from being run as a formula or taken for a comment."""
    return f"'{text}" if re.match(_NEEDS_A_GUARD, text.lstrip()) and not re.fullmatch(r"-\d+", text) else text


def unguarded(text: str) -> str:
    return text[1:] if text.startswith("'") and re.match(_NEEDS_A_GUARD, text[1:].lstrip()) else text
