"""CSV and TSV."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import islice

from generator.errors import Problem, refusal
from generator.party.readers.grid import SEARCHED_ROWS, Line, headings_found, read_grid
from generator.party.records import NoPartyError, Record, Report

FORMULA_START = re.compile(r"'*[=+@-]")
MAX_CELLS = 5_000_000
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
        raise refusal(source, f"is over the limit of {MAX_CELLS:,} cells.")
    return read_grid(_rows(text, delimiter, source, strict=True), source, report, ragged=True)


def _rows(text: str, delimiter: str, source: str, strict: bool = False) -> Iterator[Line]:
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True, strict=strict)
    number = 0
    try:
        for number, cells in enumerate(reader, 1):
            if any(cells):
                yield number, [_unguarded(cell.strip()) if "'" in cell else cell.strip() for cell in cells]
    except csv.Error as error:
        if not strict:
            return
        cause = 'has a quote (") that is not closed, or text after a closing one. Is the file cut short?'
        if "limit" in str(error):
            cause = f"has a quote that is not closed, or a cell over the limit of {csv.field_size_limit():,} letters."
        raise refusal(f"{source}, row {number + 1}", cause) from None


def _unguarded(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and FORMULA_START.match(cell) else cell
