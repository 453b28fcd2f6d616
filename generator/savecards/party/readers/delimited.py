"""CSV and TSV."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import islice

from savecards.errors import Problem, refusal
from savecards.party.readers.grid import MAX_CELLS, SEARCHED_ROWS, Line, headings_found, read_grid, too_many_cells
from savecards.party.records import NoPartyError, Record, Report

FORMULA_START = re.compile(r"'*[=+@-]")
_END = "\0"
_DELIMITERS = ",;\t|"
_SAMPLE_LETTERS = 2_000_000


def read_delimited(text: str, source: str, report: Report) -> Iterator[Record]:
    # The delimiter is the one that yields known headings; a "sep=;" line is then just a title row.
    found = {
        delimiter: max(headings_found(list(islice(_rows(text[:_SAMPLE_LETTERS], delimiter, source), SEARCHED_ROWS))))
        for delimiter in _DELIMITERS
        if delimiter in text
    }
    if max(found.values(), default=0) < 3:
        raise NoPartyError(Problem(source, "has no party in it: expected headings such as name, class, level and str."))
    delimiter = max(found, key=found.__getitem__)
    if text.count(delimiter) + text.count("\n") > MAX_CELLS:
        raise too_many_cells(source)
    return read_grid(_rows(text, delimiter, source, checked=True), source, report, ragged=True)


def _rows(text: str, delimiter: str, source: str, checked: bool = False) -> Iterator[Line]:
    """A quote that is never closed takes in the rows after it, and the last line that is added to show it."""
    reader = csv.reader(io.StringIO(f"{text}\n{_END}"), delimiter=delimiter, skipinitialspace=True)
    swallowed = re.compile(rf"{_END}|\n.*?(?:{re.escape(delimiter)} ?[+-]?\d+){{3}}")
    number = 0
    try:
        for number, cells in enumerate(reader, 1):
            if cells == [_END]:
                return
            if checked and "\n" in (joined := " ".join(cells)) and swallowed.search(joined):
                raise refusal(f"{source}, row {number}", 'has a quote (") that is not closed. Is the file cut short?')
            if any(cells):
                yield number, [_unguarded(cell.strip()) if "'" in cell else cell.strip() for cell in cells]
    except csv.Error:
        if checked:
            cause = f"has a quote that is not closed, or a cell over the limit of {csv.field_size_limit():,} letters."
            raise refusal(f"{source}, row {number + 1}", cause) from None


def _unguarded(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and FORMULA_START.match(cell) else cell
