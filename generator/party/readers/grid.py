"""Finding the characters in a grid of cells, whether each has a row or a column."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice

from generator.errors import refusal
from generator.party.fields import FIELDS, field_for
from generator.party.records import MAX_HEADINGS, Cell, Record, Report, add_cell
from generator.text import fold, quote

Line = tuple[int, Sequence[str]]  # a row's or column's number, from 1, and its cells

SEARCHED_ROWS = 100
_SEARCHED_COLUMNS = 10
_COMMENT = re.compile(r"#(?!\d|[A-Z/]+0?[!?]|N/A)")


def heading_count(cells: Iterable[str]) -> int:
    return len({field_for(cell) for cell in cells if cell} - {None})


def is_heading_line(cells: Sequence[str]) -> bool:
    """Three known headings, one of them a number that a save could come from."""
    fields = {field_for(cell) for cell in cells if cell}
    return len(fields - {None}) >= 3 and any(FIELDS[field].kind != "text" for field in fields if field)


def headings_found(rows: Sequence[Line]) -> tuple[int, int]:
    """The most known headings in any one row, and in any one column."""
    across = max((heading_count(cells[:MAX_HEADINGS]) for _, cells in rows), default=0)
    down = max(heading_count(_column(rows, index)) for index in range(_SEARCHED_COLUMNS))
    return across, down


def read_grid(rows: Iterable[Line], source: str, report: Report, ragged: bool = False) -> Iterator[Record]:
    """`rows` leaves out empty rows. In a `ragged` grid, a row longer than its headings has a stray delimiter."""
    rows = iter(rows)
    head = list(islice(rows, SEARCHED_ROWS))
    across, down = headings_found(head)
    if max(across, down) < 3:
        return iter(())
    if across >= down:
        return _Table(source, report, turned=False, ragged=ragged).records(chain(head, rows))
    head += islice(rows, MAX_HEADINGS)
    if next(rows, None):
        raise refusal(source, f"is over the limit of {MAX_HEADINGS:,} rows for a sheet with a column a character.")
    return _Table(source, report, turned=True, ragged=False).records(_columns(head))


def _column(rows: Sequence[Line], index: int) -> list[str]:
    return [cells[index] if index < len(cells) else "" for _, cells in rows]


def _columns(rows: list[Line]) -> Iterator[Line]:
    used = sorted({index for _, cells in rows for index, cell in enumerate(cells) if cell})
    height = min(rows[-1][0], 10 * MAX_HEADINGS)
    for index in used:
        column = [""] * height
        for number, cells in rows:
            if index < len(cells) and number <= height:
                column[number - 1] = cells[index]
        yield index + 1, column


def _letters(column: int) -> str:
    return (_letters((column - 1) // 26) if column > 26 else "") + chr(65 + (column - 1) % 26)


class _Table:
    def __init__(self, source: str, report: Report, turned: bool, ragged: bool) -> None:
        self.source, self.report, self.turned, self.ragged = source, report, turned, ragged
        self.headings: list[str] = []
        self.known: list[tuple[int, str]] = []
        self.unknown: list[int] = []
        self.heading_number = 0

    def records(self, lines: Iterable[Line]) -> Iterator[Record]:
        for number, cells in lines:
            if not (self.headings and any(map(str.isdigit, cells))) and is_heading_line(cells):
                self._take_headings(number, cells)
            elif self.headings and (not _COMMENT.match(cells[0]) or any(map(str.isdigit, cells))):
                record = self._record(number, cells)
                if record.cells:
                    yield record

    def _take_headings(self, number: int, cells: Sequence[str]) -> None:
        if len(cells) > 20 * MAX_HEADINGS or sum(map(bool, cells)) > MAX_HEADINGS:
            raise refusal(self.source, f"is over the limit of {MAX_HEADINGS:,} headings.")
        self.headings, self.heading_number = list(cells), number
        first = next(index for index, cell in enumerate(cells) if field_for(cell))
        # Names often stand under an empty corner cell, or under one that labels the headings.
        corner = [
            index for index in range(first) if fold(cells[index]) in ("", "stat", "field", "attribute", "ability")
        ]
        if corner and "name" not in map(field_for, cells):
            self.headings[corner[-1]] = "name"
        self.known = [(index, heading) for index, heading in enumerate(self.headings) if field_for(heading)]
        self.unknown = [index for index, heading in enumerate(self.headings) if heading and not field_for(heading)]

    def _place(self, number: int, index: int) -> str:
        row, column = (index + 1, number) if self.turned else (number, index + 1)
        return f"row {row}, cell {_letters(column)}{row}"

    def _record(self, number: int, cells: Sequence[str]) -> Record:
        record = Record(self.source, f"column {_letters(number)}" if self.turned else f"row {number}", {})
        width = len(cells)
        for index, heading in self.known:
            if index < width and cells[index]:
                add_cell(record, heading, Cell(cells[index], self._place(number, index)), self.report)
        if not record.cells:
            return record
        for index in [index for index in self.unknown if index < width and cells[index]]:
            self.unknown.remove(index)
            place = f"{self.source}, {self._place(self.heading_number, index)}"
            self.report.unknown_heading(place, self.headings[index], map(field_for, self.headings))
        if self.ragged and (stray := next(filter(None, cells[len(self.headings) :]), None)):
            self.report.problem(
                record.locate(),
                f"{quote(stray)} lies past the last heading. Put quotes around a value that holds the delimiter.",
            )
        return record
