"""CSV and TSV."""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from itertools import islice

from savecards.common.errors import refusal
from savecards.reading.formats.sheet import MAX_CELLS, Row, Sheet, too_many_cells

DELIMITERS = ",;\t|"
_END = "\0"
_SAMPLE_LETTERS = 2_000_000
_NUMBER_LIKE = r" ?[^\W\d]{0,12}[ :]{0,2}[+−-]?\d++(?! ?[^\W\d]{3})"  # "13 (+1)", "F4", but not "2 torches"
_ENOUGH_NUMBERS = 3


def delimited_sheet(text: str, delimiter: str, source: str) -> Sheet:
    if text.count(delimiter) + text.count("\n") > MAX_CELLS:
        raise too_many_cells(source)
    return Sheet(source, _rows(text, delimiter, source), is_ragged=True)


def first_rows(text: str, delimiter: str, count: int) -> list[Row]:
    """For a trial of the delimiter, so nothing is refused."""
    return list(islice(_rows(text[:_SAMPLE_LETTERS], delimiter, source=None), count))


def _rows(text: str, delimiter: str, source: str | None) -> Iterator[Row]:
    """A quote that is never closed takes in the rows after it, and the last line that is added to show it."""
    reader = csv.reader(io.StringIO(f"{text}\n{_END}"), delimiter=delimiter, skipinitialspace=True)
    number = 0
    previous: list[str] = []
    try:
        for number, cells in enumerate(reader, 1):
            if cells == [_END]:
                return
            if source and "\n" in "".join(cells) and _swallows_a_row(cells, previous, delimiter):
                raise refusal(
                    f"{source}, row {number}", 'has a quote (") that is not closed, and takes in what follows.'
                )
            if any(stripped := [cell.strip() for cell in cells]):
                previous = stripped
                yield number, stripped
    except csv.Error:
        if source:
            cause = f"has a quote that is not closed, or a cell over the limit of {csv.field_size_limit():,} letters."
            raise refusal(f"{source}, row {number + 1}", cause) from None


def _swallows_a_row(cells: Sequence[str], previous: Sequence[str], delimiter: str) -> bool:
    """Whether a line within a cell has numbers in the columns where this row or the last has them."""
    shapes = [shape for shape in (_numbered_columns(cells), _numbered_columns(previous)) if shape]
    for index, cell in enumerate(cells):
        if cell.endswith(_END):
            return True
        for line in cell.split("\n")[bool(index) :] if "\n" in cell else ():
            parts = line.split(delimiter)
            numbered = _numbered_columns(parts)
            is_as_wide = len(parts) > index or len(numbered) >= _ENOUGH_NUMBERS
            if is_as_wide and any(len(numbered & shape) >= min(len(shape), _ENOUGH_NUMBERS) for shape in shapes):
                return True
            if len(numbered) >= _ENOUGH_NUMBERS and len(parts) >= len(previous) > _ENOUGH_NUMBERS:
                return True
    return False


def _numbered_columns(cells: Sequence[str]) -> set[int]:
    return {index for index, cell in enumerate(cells) if "\n" not in cell and re.match(_NUMBER_LIKE, cell)}
