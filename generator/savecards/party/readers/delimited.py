"""CSV and TSV."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import islice

from savecards.common.errors import refusal
from savecards.common.patterns import pattern
from savecards.party.fields import field_for
from savecards.party.foreign.interpreter import Interpreter
from savecards.party.readers.foreign import rows_in_english
from savecards.party.readers.grid import (
    FEWEST_HEADINGS,
    MAX_CELLS,
    SEARCHED_ROWS,
    Grid,
    Row,
    headings_found,
    is_heading_line,
    read_grid,
    too_many_cells,
)
from savecards.party.records import Record

_END = "\0"
_DELIMITERS = ",;\t|"
_SAMPLE_LETTERS = 2_000_000
_LABEL_WITHIN = pattern(r"^\d+(?: \(.{1,2}\))?\W+\w{3,12}\W*$")  # "10, Wisdom"
_MARKDOWN_RULE = pattern(r"^[ |:]*-{3}[ :-]*\||^\|[ :]*-[ :|-]*$", re.MULTILINE)


def find_delimiter(text: str, source: str, interpreter: Interpreter) -> str | None:
    """The one that yields known headings. A "sep=;" line is then just a title row."""
    rows = {delimiter: _first_rows(text, delimiter, source) for delimiter in _DELIMITERS if delimiter in text}
    return _with_most_headings(rows) or _with_most_headings(
        {delimiter: _on_trial(own, interpreter) for delimiter, own in rows.items()}
    )


def _with_most_headings(rows: dict[str, list[Row]]) -> str | None:
    found = {delimiter: max(headings_found(own)) for delimiter, own in rows.items()}
    best = max(found, key=found.__getitem__, default=None)
    return best if best and found[best] >= FEWEST_HEADINGS else None


def _on_trial(rows: list[Row], interpreter: Interpreter) -> list[Row]:
    """These may be cut in the wrong places, so what they suggest of the file's language is not kept."""
    return list(rows_in_english(rows, interpreter.fresh()))


def is_one_table(text: str, delimiter: str, interpreter: Interpreter) -> bool:
    """Whether a text file is a table under some title rows, and not typed text with a table in it."""
    if delimiter == "|" and _MARKDOWN_RULE.search(text[:_SAMPLE_LETTERS]):
        return False
    first_rows = _on_trial(_first_rows(text, delimiter, ""), interpreter)
    rows = [cells for _, cells in first_rows if not cells[0].startswith("#")]
    across = next((index for index, cells in enumerate(rows) if is_heading_line(cells)), None)
    if across is None:
        fields = [field for cells in rows if (field := field_for(cells[0]))]
        is_stacked = len(fields) > len(set(fields)) + 1
        if 2 * len(fields) < len(rows) or any(_LABEL_WITHIN.search(cell) for cells in rows for cell in cells[1:]):
            return False
        is_wide = any(len(cells) > 2 for cells in rows if field_for(cells[0]))
        return not is_stacked and (delimiter != "\t" or is_wide or all(len(cells) > 1 for cells in rows))
    if any(":" in cell for cell in rows[across]):
        return False
    says_who = any(field_for(cell) in ("name", "class", "level", "occupation") for cell in rows[across])
    wide_rows = sum(len(cells) > 2 for cells in rows[across:])
    return (says_who or across == 0) and (delimiter in ",;" or 2 * wide_rows > len(rows) - across)


def read_delimited(text: str, delimiter: str, source: str, interpreter: Interpreter) -> Iterator[Record]:
    if text.count(delimiter) + text.count("\n") > MAX_CELLS:
        raise too_many_cells(source)
    rows = rows_in_english(_rows(text, delimiter, source, checked=True), interpreter)
    return read_grid(rows, Grid(source, is_ragged=True))


def _first_rows(text: str, delimiter: str, source: str) -> list[Row]:
    return list(islice(_rows(text[:_SAMPLE_LETTERS], delimiter, source), SEARCHED_ROWS))


def _rows(text: str, delimiter: str, source: str, checked: bool = False) -> Iterator[Row]:
    """A quote that is never closed takes in the rows after it, and the last line that is added to show it."""
    reader = csv.reader(io.StringIO(f"{text}\n{_END}"), delimiter=delimiter, skipinitialspace=True)
    mark = re.escape(delimiter)
    swallowed = re.compile(
        rf"{_END}|^.+?(?:{mark} ?[+−-]?\d\d?(?: ?[(/][+−-]?\d+\)?)? ?){{3}}(?:{mark}|$)", re.MULTILINE
    )
    number = 0
    try:
        for number, cells in enumerate(reader, 1):
            if cells == [_END]:
                return
            if checked and "\n" in "".join(cells) and any(swallowed.search(cell.partition("\n")[2]) for cell in cells):
                raise refusal(f"{source}, row {number}", 'has a quote (") that is not closed. Is the file cut short?')
            if any(stripped := [cell.strip() for cell in cells]):
                yield number, stripped
    except csv.Error:
        if checked:
            cause = f"has a quote that is not closed, or a cell over the limit of {csv.field_size_limit():,} letters."
            raise refusal(f"{source}, row {number + 1}", cause) from None
