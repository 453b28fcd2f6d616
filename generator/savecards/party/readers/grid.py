"""Finding the characters in a grid of cells, whether each has a row or a column."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import chain, islice, zip_longest

from savecards.errors import UserError, refusal
from savecards.party.fields import FIELDS, field_for
from savecards.party.records import MAX_HEADINGS, Cell, Record, Report, add_cell
from savecards.text import quote

Line = tuple[int, Sequence[str]]  # a row's or column's number, from 1, and its cells

MAX_CELLS = 5_000_000
SEARCHED_ROWS = 100
_SEARCHED_COLUMNS = 26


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
        return _Table(source, report, ragged=ragged).records(chain(head, rows))
    head += islice(rows, MAX_HEADINGS)
    if next(rows, None):
        raise refusal(source, f"is over the limit of {MAX_HEADINGS:,} rows for a sheet with a column a character.")
    width = max(len(cells) for _, cells in head)
    if width * len(head) > MAX_CELLS:
        raise too_many_cells(source)
    columns = ((index + 1, _column(head, index)) for index in range(width))
    return _Table(source, report, row_numbers=[number for number, _ in head]).records(
        line for line in columns if any(line[1])
    )


def too_many_cells(source: str) -> UserError:
    return refusal(source, f"is over the limit of {MAX_CELLS:,} cells. Is there a stray value far from the table?")


def _column(rows: Sequence[Line], index: int) -> list[str]:
    return [cells[index] if index < len(cells) else "" for _, cells in rows]


@cache
def _letters(column: int) -> str:
    return (_letters((column - 1) // 26) if column > 26 else "") + chr(65 + (column - 1) % 26)


class _Table:
    """Reads lines under a line of headings. With `row_numbers`, the lines are the sheet's columns."""

    def __init__(self, source: str, report: Report, ragged: bool = False, row_numbers: Sequence[int] = ()) -> None:
        self.source, self.report, self.ragged, self.row_numbers = source, report, ragged, row_numbers
        self.headings: list[str] = []
        self.known: list[tuple[int, str]] = []
        self.unknown: list[int] = []
        self.heading_number = 0
        self.awaits_first_record = False

    def records(self, lines: Iterable[Line]) -> Iterator[Record]:
        above: Sequence[str] = ()
        for number, cells in lines:
            if cells[0].startswith("# ") or (cells[0].startswith("#") and not any(cells[1:])):
                if self.headings and sum(map(bool, cells)) > 2:
                    self.report.note(f"{self.source}, {self._line(number)}", "passed over: it starts with #.")
            elif not (self.headings and any(map(str.isdigit, cells))) and is_heading_line(cells):
                self._take_headings(number, cells, above)
                above = self.headings
            elif not self.headings:
                above = cells if heading_count(cells) > 1 else ()
            else:
                above = ()
                if (record := self._record(number, cells)).cells:
                    yield record

    def _take_headings(self, number: int, cells: Sequence[str], above: Sequence[str]) -> None:
        if len(cells) > 20 * MAX_HEADINGS or sum(map(bool, cells)) > MAX_HEADINGS:
            raise refusal(self.source, f"is over the limit of {MAX_HEADINGS:,} headings.")
        # Headings may take two lines, with "Abilities" above the scores and "Name" above nothing.
        self.headings = [
            cell or (upper if field_for(upper) else "") for cell, upper in zip_longest(cells, above, fillvalue="")
        ]
        self.heading_number, self.awaits_first_record = number, True

    def _settle_headings(self, cells: Sequence[str]) -> None:
        """Names often stand in a first column with no heading, or above the first row of a turned sheet."""
        self.awaits_first_record = False
        fields = list(map(field_for, self.headings))
        first = next(index for index, field in enumerate(fields) if field)
        worded = [index for index, cell in enumerate(cells[:first]) if cell and not cell.isdigit()]
        if worded and "name" not in fields:
            if self.row_numbers or not self.headings[worded[-1]]:
                self.headings[worded[-1]] = "name"
            else:
                heading = quote(self.headings[worded[-1]])
                self.report.note(self.source, f'has no names. If {heading} holds them, rename it "name".')
        self.known = [(index, heading) for index, heading in enumerate(self.headings) if field_for(heading)]
        self.unknown = [index for index, heading in enumerate(self.headings) if heading and not field_for(heading)]

    def _line(self, number: int) -> str:
        return f"column {_letters(number)}" if self.row_numbers else f"row {number}"

    def _place(self, number: int, index: int) -> str:
        row, column = (self.row_numbers[index], number) if self.row_numbers else (number, index + 1)
        return f"row {row}, cell {_letters(column)}{row}"

    def _record(self, number: int, cells: Sequence[str]) -> Record:
        if self.awaits_first_record:
            self._settle_headings(cells)
        record = Record(self.source, self._line(number), {})
        width = len(cells)
        for index, heading in self.known:
            if index < width and cells[index]:
                add_cell(record, heading, Cell(cells[index], self._place(number, index)), self.report)
        if not record.cells:
            return record
        for index in [index for index in self.unknown if index < width and cells[index]]:
            self.unknown.remove(index)
            place = f"{self.source}, {self._place(self.heading_number, index)}"
            self.report.unknown_heading(place, self.headings[index], cells[index], map(field_for, self.headings))
        if self.ragged and (stray := next(filter(None, cells[len(self.headings) :]), None)):
            self.report.problem(
                record.locate(),
                f"{quote(stray)} lies past the last heading. Put quotes around a value that holds the delimiter.",
            )
        return record
