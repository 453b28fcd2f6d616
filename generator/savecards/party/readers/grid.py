"""The records in a grid of cells, whether each character has a row or a column."""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import chain, islice, zip_longest
from typing import NamedTuple

from savecards.common.errors import UserError, refusal
from savecards.common.patterns import pattern
from savecards.common.text import quote
from savecards.party.doubts import holds_scores
from savecards.party.fields import FIELDS, MONSTER_FIELDS, SCORE_FIELDS, TOTAL_FIELDS, Kind, field_for, spelt_out
from savecards.party.readers.scattered import is_a_form, scattered_values
from savecards.party.records import Record, Setting, Value, column_letters
from savecards.party.values import status

Row = tuple[int, Sequence[str]]  # a row's or column's number, from 1, and its cells

MAX_CELLS = 5_000_000
MAX_HEADINGS = 1000
SEARCHED_ROWS = 100
FEWEST_HEADINGS = 3
# Text that a spreadsheet would run as a formula, or that reading would take for a comment.
NEEDS_A_GUARD = pattern(r"'*(?:[=+@-]|# )")
_SEARCHED_COLUMNS = 26
_MOST_VALUES_ASIDE = 1_000_000
_NUMBER = pattern(r"[+−-]?\d+")
_SAYS_MORE = pattern(r"[+−-]\d|\d\D+\d")
_MODIFIER = pattern(r"[+−-]\d|[0-3]|[–-]?")


class Grid(NamedTuple):
    source: str
    sheet: str = ""
    is_ragged: bool = False  # typed by hand, so that a row may have too few cells or too many
    is_hidden: bool = False
    hidden_rows: Collection[int] = ()
    hidden_columns: Collection[int] = ()
    comments: Sequence[Value] = ()
    has_cells: bool = True  # a table in typed text has only lines


def heading_count(cells: Sequence[str]) -> int:
    fields = {field_for(cell) for cell in spelt_out(cells[:MAX_HEADINGS]) if cell} - {None}
    # A name and what it saves as are a whole table.
    return len(fields) + ("name" in fields and not fields.isdisjoint(MONSTER_FIELDS))


def is_heading_line(cells: Sequence[str]) -> bool:
    """Three known headings, one of them something that a save could come from."""
    kinds = {FIELDS[field].kind for cell in spelt_out(cells[:MAX_HEADINGS]) if cell and (field := field_for(cell))}
    return bool(kinds & {Kind.SCORE, Kind.TOTAL, Kind.RULE}) and heading_count(cells) >= FEWEST_HEADINGS


def headings_found(rows: Sequence[Row]) -> tuple[int, int]:
    """The most known headings in any one row, and in any one column."""
    across = 0
    for _, cells in rows:
        # A row that is mostly numbers holds no headings, and is not worth the look.
        if len(cells) - sum(map(str.isdecimal, cells)) > across:
            across = max(across, heading_count(cells))
    width = min(_SEARCHED_COLUMNS, max((len(cells) for _, cells in rows), default=0))
    columns = (_column(rows[: 40 if across > 5 else None], index) for index in range(width))
    return across, max((heading_count(_without_numbers(column)) for column in columns), default=0)


def _without_numbers(cells: Sequence[str]) -> list[str]:
    return [cell for cell in cells if not cell.isdecimal()]


def too_many_cells(source: str) -> UserError:
    return refusal(source, f"is over the limit of {MAX_CELLS:,} cells. Is there a stray value far from the table?")


def read_grid(rows: Iterable[Row], grid: Grid) -> Iterator[Record]:
    """`rows` leaves out empty rows."""
    rows = iter(rows)
    head = list(islice(rows, SEARCHED_ROWS))
    across, down = headings_found(head)
    if across >= down or down < FEWEST_HEADINGS:
        return _Table(grid, has_headings=across >= FEWEST_HEADINGS).records(chain(head, rows))
    head += islice(rows, MAX_HEADINGS)
    if next(rows, None):
        raise refusal(grid.source, f"is over the limit of {MAX_HEADINGS:,} rows for a sheet with a column a character.")
    width = max(len(cells) for _, cells in head)
    if width * len(head) > MAX_CELLS:
        raise too_many_cells(grid.source)
    if is_a_form(head):
        return iter(
            [
                Record(
                    grid.source, "", [*scattered_values(head), *grid.comments], sheet=grid.sheet, sections=(grid.sheet,)
                )
            ]
        )
    columns = ((index + 1, _column(head, index)) for index in range(width))
    turned = _Table(grid._replace(is_ragged=False), row_numbers=[number for number, _ in head])
    return chain(turned.records(column for column in columns if any(column[1])), _rows_the_wrong_way(head, grid))


def _rows_the_wrong_way(rows: Sequence[Row], grid: Grid) -> Iterator[Record]:
    """Among characters that each have a column, one may have been typed as a row."""
    for number, cells in rows:
        filled = [cell for cell in cells[:30] if cell]
        if len(filled) > 7 and not field_for(filled[0]) and filled[1][0].isalpha() and holds_scores(" ".join(filled)):
            value = Value("", " ".join(filled), number, cells.index(filled[0]) + 1)
            yield Record(grid.source, f"row {number}", [value], aside=f"row {number}", sheet=grid.sheet)


def _column(rows: Sequence[Row], index: int) -> list[str]:
    return [cells[index] if index < len(cells) else "" for _, cells in rows]


class _Table:
    """Reads lines under a line of headings. With `row_numbers`, the lines are the sheet's columns."""

    def __init__(self, grid: Grid, has_headings: bool = True, row_numbers: Sequence[int] = ()) -> None:
        self.grid, self.has_headings, self.row_numbers = grid, has_headings, row_numbers
        self.hidden_lines = grid.hidden_columns if row_numbers else grid.hidden_rows
        self.comments: dict[int, list[Value]] = {}
        for comment in grid.comments:
            self.comments.setdefault(comment.column if row_numbers else comment.line, []).append(comment)
        self.headings: list[str] = []
        self.settings: list[Setting] = []
        self.caption = ""
        self.values_aside = 0
        self.awaits_first_record = False

    def records(self, lines: Iterable[Row]) -> Iterator[Record]:
        above: Sequence[str] = ()
        waiting: list[Row] = []  # under the present headings
        for number, cells in lines:
            if self.has_headings and self._starts_a_table(cells):
                yield from self._under_headings(waiting)
                waiting = []
                self._take_headings(cells, above)
                yield from self._talkative_headings(number, cells)
            elif self.headings:
                waiting.append((number, cells))
                if len(waiting) > 1000:
                    yield from self._under_headings(waiting)
                    waiting = []
            else:
                above = cells if self.has_headings and heading_count(cells) > 1 else ()
                yield self._aside(number, cells, may_be_title=self.has_headings)
        yield from self._under_headings(waiting)

    def _starts_a_table(self, cells: Sequence[str]) -> bool:
        if cells[0].startswith("# "):
            return False
        # "Luc, Will, +1, +0, -1, Hero" has three headings in it, but its numbers show it to be a character.
        if self.headings and any(map(_NUMBER.fullmatch, cells)) and list(cells) != self.headings:
            return False
        return is_heading_line(cells)

    def _take_headings(self, cells: Sequence[str], above: Sequence[str]) -> None:
        if len(cells) > 20 * MAX_HEADINGS or sum(map(bool, cells)) > MAX_HEADINGS:
            raise refusal(self.grid.source, f"is over the limit of {MAX_HEADINGS:,} headings.")
        # Headings may take two lines, with "Abilities" above the scores and "Name" above nothing.
        pairs = zip_longest(spelt_out(cells), above, fillvalue="")
        self.headings = [cell or (upper if field_for(upper) else "") for cell, upper in pairs]
        numbers = self.row_numbers or range(1, len(self.headings) + 1)
        hidden = self.grid.hidden_rows if self.row_numbers else self.grid.hidden_columns
        self.settings = [Setting.HIDDEN if number in hidden else Setting.PLAIN for number in numbers]
        self.awaits_first_record = True

    def _talkative_headings(self, number: int, cells: Sequence[str]) -> Iterator[Record]:
        """One with a number in it may be no heading at all, but a note typed among them."""
        values = [value._replace(heading="") for value in self._values(number, cells) if _SAYS_MORE.search(value.text)]
        if values := [value for value in values if not field_for(value.text)]:
            yield self._record(number, values)._replace(aside=quote(values[0].text))

    def _find_unheaded_names(self, cells: Sequence[str]) -> None:
        """Names often stand in a first column with no heading, or above the first row of a turned sheet."""
        self.awaits_first_record = False
        fields = list(map(field_for, self.headings))
        first = next(index for index, field in enumerate(fields) if field)
        worded = [index for index, cell in enumerate(cells[:first]) if cell and not cell.isdigit()]
        if worded and "name" not in fields and (self.row_numbers or not self.headings[worded[-1]]):
            self.headings[worded[-1]] = "name"

    def _under_headings(self, lines: Sequence[Row]) -> Iterator[Record]:
        numbered_columns = self._numbered_columns(lines)
        for number, cells in lines:
            filled = len(cells) - cells.count("")
            is_comment = cells[0].startswith("# ") or (cells[0].startswith("#") and filled == 1)
            if filled == 1 and (is_comment or self._is_caption(cells)):
                yield self._aside(number, cells)
                continue
            if self.awaits_first_record:
                self._find_unheaded_names(cells)
            values = self._values(number, [cells[0].removeprefix("# "), *cells[1:]] if is_comment else cells)
            record = self._record(number, values)
            if is_comment:
                has_numbers = any(_NUMBER.match(value.text) for value in values)
                yield record._replace(concealed="starts with #") if has_numbers else self._aside(number, cells)
            elif self.row_numbers and _is_only_modifiers(values):
                yield record._replace(aside=record.place)
            elif self.grid.is_ragged and len(cells) < len(self.headings):
                yield self._short(record, cells, numbered_columns)
            else:
                yield record

    def _is_caption(self, cells: Sequence[str]) -> bool:
        """Any row of one cell ends a graveyard, unless it is the name of one more in it."""
        text = next(filter(None, cells))
        if status.from_section(text):
            self.caption = text
            return True
        if not field_for(self.headings[0]) or cells[0]:
            self.caption = ""
        return False

    def _numbered_columns(self, lines: Sequence[Row]) -> set[int]:
        """Those that hold the last number of some row."""
        if not self.grid.is_ragged or all(len(cells) >= len(self.headings) for _, cells in lines):
            return set()
        return {_last_filled(cells) for _, cells in lines if _NUMBER.match(cells[_last_filled(cells)])}

    def _short(self, record: Record, cells: Sequence[str], numbered_columns: set[int]) -> Record:
        following = _last_filled(cells) + 1
        field = field_for(self.headings[following])
        holds_numbers = field in (*SCORE_FIELDS, "hp", "ac") or following in numbered_columns
        if not holds_numbers or not _NUMBER.match(cells[following - 1]):
            return record
        return record._replace(stops_before=self.headings[following], others_go_on=following in numbered_columns)

    def _values(self, number: int, cells: Sequence[str]) -> list[Value]:
        values = []
        width = len(self.headings)
        for index, text in enumerate(cells):
            if not text:
                continue
            if text[0] == "'" and NEEDS_A_GUARD.match(text):
                text = text[1:]
            row, column = (self.row_numbers[index], number) if self.row_numbers else (number, index + 1)
            column = column if self.grid.has_cells else 0
            if index < width:
                values.append(Value(self.headings[index], text, row, column, self.settings[index]))
            else:
                is_stray = self.grid.is_ragged and bool(self.headings)
                values.append(Value("", text, row, column, Setting.PAST_THE_END if is_stray else Setting.PLAIN))
        return values + self.comments.get(number, [])

    def _record(self, number: int, values: list[Value]) -> Record:
        grid = self.grid
        concealed = "hidden" if grid.is_hidden or number in self.hidden_lines else ""
        return Record(grid.source, self._place(number), values, "", grid.sheet, (grid.sheet, self.caption), concealed)

    def _place(self, number: int) -> str:
        if self.row_numbers:
            return f"column {column_letters(number)}"
        return f"row {number}" if self.grid.has_cells else f"line {number}"

    def _aside(self, number: int, cells: Sequence[str], may_be_title: bool = False) -> Record:
        record = self._record(number, self._values(number, cells))
        self.values_aside += len(record.values)
        if self.values_aside > _MOST_VALUES_ASIDE:
            raise refusal(
                self.grid.source, f"is over the limit of {_MOST_VALUES_ASIDE:,} filled cells outside a party."
            )
        first = record.values[0].text
        if self.grid.sheet and not self.has_headings:
            return record._replace(aside=f"sheet {quote(self.grid.sheet)}")
        if first.startswith("#"):
            record = record._replace(values=[value._replace(setting=Setting.REMARK) for value in record.values])
        is_title = may_be_title and len(record.values) == 1 and not re.search(r"^#|^sep=|:", first)
        if is_title and status.from_section(first):
            self.caption = first
        return record._replace(aside=f"{record.place} ({quote(first)})", is_title=is_title and self.values_aside == 1)


def _last_filled(cells: Sequence[str]) -> int:
    return max(index for index, cell in enumerate(cells) if cell)


def _is_only_modifiers(values: Sequence[Value]) -> bool:
    """A column that stands beside a character's scores."""
    fields = {field_for(value.heading): value.text for value in values}
    scores = [text for field, text in fields.items() if field in SCORE_FIELDS]
    is_someone = not fields.keys().isdisjoint({"class", "level", *TOTAL_FIELDS})
    return bool(scores) and all(map(_MODIFIER.fullmatch, scores)) and not is_someone
