"""The records in a sheet, whether each character has a row or a column."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice, pairwise, zip_longest

from savecards.common.errors import refusal
from savecards.common.text import quote
from savecards.reading.formats.located import Mark, Value, column_letters
from savecards.reading.formats.sheet import MAX_CELLS, Row, Sheet, too_many_cells, unguarded
from savecards.reading.grammar import status
from savecards.reading.grammar.headings import fields_of, heading_of
from savecards.reading.layouts.records import Record, settled_fields
from savecards.reading.layouts.table_headings import (
    FEWEST_HEADINGS,
    MAX_HEADINGS,
    SEARCHED_ROWS,
    column,
    heading_count,
    headings_found,
    is_heading_line,
    lexicon_of_table,
)
from savecards.reading.words.fields import SCORE_FIELDS, SCORES, TOTAL_FIELDS
from savecards.reading.words.lexicon import Lexicon
from savecards.reading.words.tokens import Tag, has_any, words_are
lazy from savecards.reading.layouts.merged_cells import with_merged_cells_spread
lazy from savecards.reading.layouts.sheet_form import form_values, is_a_form

_MOST_VALUES_ASIDE = 1_000_000
_ROWS_AT_A_TIME = 200
_NO_MARKS = frozenset[Mark]()


def table_records(sheet: Sheet, english: Lexicon) -> Iterator[Record]:
    rows = iter(sheet.rows)
    head = list(islice(rows, SEARCHED_ROWS))
    lexicon = lexicon_of_table(head, english)
    if sheet.merged:
        head = with_merged_cells_spread(sheet, [*head, *rows], lexicon)
    across, down = headings_found(head[:SEARCHED_ROWS], lexicon)
    if across >= down or down < FEWEST_HEADINGS:
        return _Table(sheet, lexicon, has_headings=across >= FEWEST_HEADINGS).records(chain(head, rows))
    head += islice(rows, MAX_HEADINGS)
    if next(rows, None):
        raise refusal(
            sheet.source, f"is over the limit of {MAX_HEADINGS:,} rows for a sheet with a column a character."
        )
    width = max(len(cells) for _, cells in head)
    if width * len(head) > MAX_CELLS:
        raise too_many_cells(sheet.source)
    if is_a_form(head, lexicon):
        values = [*form_values(head, sheet, lexicon), *sheet.comments]
        concealed = "hidden" if sheet.is_hidden else ""
        return iter([Record(sheet.source, "", values, lexicon, "", sheet.name, (sheet.name,), concealed)])
    columns = ((index + 1, column(head, index)) for index in range(width))
    turned = _Table(sheet._replace(is_ragged=False), lexicon, row_numbers=[number for number, _ in head])
    captions = [cells[0] if not any(cells[1:]) and _is_no_field(cells[0], lexicon) else "" for _, cells in head]
    return chain(
        turned.records((one for one in columns if any(one[1])), captions), _rows_the_wrong_way(head, sheet, lexicon)
    )


def _is_no_field(text: str, lexicon: Lexicon) -> bool:
    """An empty row under "Secret" is a field left blank, but one under "GM only" heads the rows below it."""
    return not has_any(heading_of(text, lexicon).tokens, Tag.FIELD)


def _rows_the_wrong_way(rows: Sequence[Row], sheet: Sheet, lexicon: Lexicon) -> Iterator[Record]:
    """Among characters that each have a column, one may have been typed as a row."""
    for number, cells in rows:
        filled = [cell for cell in cells[:30] if cell]
        if len(filled) > 7 and not heading_of(filled[0], lexicon).field and filled[1][0].isalpha():
            value = Value("", " ".join(filled), number, cells.index(filled[0]) + 1)
            yield Record(sheet.source, f"row {number}", [value], lexicon, f"row {number}", sheet.name)


class _Table:
    """Reads lines under a line of headings. With `row_numbers`, the lines are the sheet's columns."""

    def __init__(
        self, sheet: Sheet, lexicon: Lexicon, has_headings: bool = True, row_numbers: Sequence[int] = ()
    ) -> None:
        self.sheet, self.lexicon, self.has_headings, self.row_numbers = sheet, lexicon, has_headings, row_numbers
        self.hidden_lines = sheet.hidden_columns if row_numbers else sheet.hidden_rows
        self.comments: dict[int, list[Value]] = {}
        for comment in sheet.comments:
            self.comments.setdefault(comment.column if row_numbers else comment.line, []).append(comment)
        self.headings: list[str] = []
        # For each heading:
        self.fields: list[str] = []
        self.marks: list[frozenset[Mark]] = []
        self.above: list[tuple[str, ...]] = []
        self.tick_columns: set[int] = set()
        self.caption = ""
        self.values_aside = 0
        self.awaits_first_record = False

    def records(self, lines: Iterable[Row], upper: Sequence[str] = ()) -> Iterator[Record]:
        """`upper` is what stands above the first headings."""
        waiting: list[Row] = []  # under the present headings
        for number, cells in lines:
            if self.awaits_first_record and not waiting and self._goes_on_from_the_headings(cells):
                self._take_headings(self._joined_to_the_headings(cells), ())
            elif self.has_headings and self._starts_a_table(cells):
                yield from self._under_headings(waiting)
                waiting = []
                self._take_headings(cells, upper)
                yield from self._talkative_headings(number, cells)
            elif self.headings:
                waiting.append((number, cells))
                if len(waiting) > _ROWS_AT_A_TIME:
                    yield from self._under_headings(waiting)
                    waiting = []
            else:
                upper = cells
                yield self._aside(number, cells, may_be_title=self.has_headings)
        yield from self._under_headings(waiting)

    def _starts_a_table(self, cells: Sequence[str]) -> bool:
        if cells[0].startswith("# "):
            return False
        # "Luc, Will, +1, +0, -1, Hero" has three headings in it, but its numbers show it to be a character.
        if self.headings and any(map(_is_a_number, cells)) and list(cells) != self.headings:
            return False
        return is_heading_line(cells, self.lexicon)

    def _goes_on_from_the_headings(self, cells: Sequence[str]) -> bool:
        """A second line of them: "Score" and "Mod" under "Str", or "(GM only)" under "Notes"."""
        filled = [heading_of(cell, self.lexicon) for cell in cells if cell]
        is_someone = any(
            has_any(one.tokens, Tag.NUMBER, Tag.SIGNED, Tag.CLASS, Tag.DEAD, Tag.GRAVEYARD) for one in filled
        )
        has_their_width = len(cells) <= len(self.headings) and not cells[0]
        return (
            has_their_width
            and not is_someone
            and all(one.is_known or has_any(one.tokens[:1], "(", Tag.SECRECY) for one in filled)
        )

    def _joined_to_the_headings(self, cells: Sequence[str]) -> list[str]:
        joined, group = [], ""
        for heading, cell in zip_longest(self.headings, cells, fillvalue=""):
            group = heading or group
            joined.append(f"{group} {cell}" if cell else heading)
        return joined

    def _take_headings(self, cells: Sequence[str], upper: Sequence[str]) -> None:
        if len(cells) > 20 * MAX_HEADINGS or sum(map(bool, cells)) > MAX_HEADINGS:
            raise refusal(self.sheet.source, f"is over the limit of {MAX_HEADINGS:,} headings.")
        # Headings may take two lines, with "Abilities" above the scores and "Name" above nothing.
        is_a_first_line = not self.headings and heading_count(upper, self.lexicon) > 1
        pairs = zip_longest(cells, upper if is_a_first_line else (), fillvalue="")
        headings = [cell or (above if heading_of(above, self.lexicon).field else "") for cell, above in pairs]
        self.above = self._bands(upper if not self.headings else (), headings)
        self.headings, self.fields = headings, settled_fields(headings, self.lexicon)
        numbers = self.row_numbers or range(1, len(headings) + 1)
        hidden = self.sheet.hidden_rows if self.row_numbers else self.sheet.hidden_columns
        self.marks = [frozenset([Mark.HIDDEN]) if number in hidden else _NO_MARKS for number in numbers]
        said = [heading_of(heading, self.lexicon) for heading in headings]
        self.tick_columns = {
            index
            for index, (before, own) in enumerate(pairwise(said), 1)
            if before.field == "items" and not own.field and has_any(own.tokens, Tag.WORN)
        }
        self.awaits_first_record = True

    def _bands(self, upper: Sequence[str], headings: list[str]) -> list[tuple[str, ...]]:
        """A word such as "GM only" or "Sold" may stand above some headings, as far as the next. A title is none."""
        bands: list[tuple[str, ...]] = []
        band = ""
        for index, (heading, above) in enumerate(zip_longest(headings, upper[: len(headings)], fillvalue="")):
            band = above if above and index else band
            said = heading_of(band, self.lexicon)
            is_a_list = heading_of(heading, self.lexicon).field in ("bonus", "items", "notes", "traits", "")
            is_a_band = said.is_secret or (bool(said.tokens) and not said.fields)
            bands.append((band,) if is_a_band and is_a_list and band != heading else ())
        return bands

    def _talkative_headings(self, number: int, cells: Sequence[str]) -> Iterator[Record]:
        """One with a number in it may be no heading at all, but a note typed among them."""
        values = [value._replace(heading="", field="", above=()) for value in self._values(number, cells)]
        talkative = [value for value in values if "+" in value.text or sum(map(str.isdigit, value.text)) > 4]
        if talkative := [value for value in talkative if not heading_of(value.text, self.lexicon).field]:
            yield self._record(number, talkative)._replace(aside=quote(talkative[0].text))

    def _find_unheaded_names(self, cells: Sequence[str]) -> None:
        """Names often stand in a first column with no heading, or above the first row of a turned sheet."""
        self.awaits_first_record = False
        fields = fields_of(self.headings, self.lexicon)
        first = next((index for index, field in enumerate(fields) if field not in ("", SCORES)), 0)
        worded = [index for index, cell in enumerate(cells[:first]) if cell and not cell.isdigit()]
        if not worded or "name" in fields:
            return
        heading = heading_of(self.headings[worded[-1]], self.lexicon)
        if self.row_numbers or words_are(heading.tokens, Tag.COMPANION) or heading.near == "name":
            self.headings[worded[-1]], self.above[worded[-1]] = "name", ()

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
                has_numbers = any(map(_is_a_number, cells))
                yield record._replace(concealed="starts with #") if has_numbers else self._aside(number, cells)
            elif self.row_numbers and self._is_only_modifiers(values):
                yield record._replace(aside=record.place)
            elif self.sheet.is_ragged and len(cells) < len(self.headings):
                yield self._short(record, cells, numbered_columns)
            else:
                yield record

    def _is_caption(self, cells: Sequence[str]) -> bool:
        """Any row of one cell ends a graveyard, unless it is the name of one more in it."""
        text = next(filter(None, cells))
        is_a_graveyard = status.of_a_section(text, self.lexicon) in (status.DEAD, status.RETIRED)
        if is_a_graveyard or cells[0] or not heading_of(self.headings[0], self.lexicon).field:
            self.caption = text
        return is_a_graveyard

    def _numbered_columns(self, lines: Sequence[Row]) -> set[int]:
        """Those that hold the last number of some row."""
        if not self.sheet.is_ragged or all(len(cells) >= len(self.headings) for _, cells in lines):
            return set()
        return {_last_filled(cells) for _, cells in lines if _is_a_number(cells[_last_filled(cells)][:2].strip())}

    def _short(self, record: Record, cells: Sequence[str], numbered_columns: set[int]) -> Record:
        following = _last_filled(cells) + 1
        field = self.fields[following] or heading_of(self.headings[following], self.lexicon).field
        holds_numbers = field in (*SCORE_FIELDS, "hp", "ac") or following in numbered_columns
        if not holds_numbers or not _is_a_number(cells[following - 1][:2].strip()):
            return record
        stops_before = self.fields[following] or self.headings[following]
        return record._replace(stops_before=stops_before, others_go_on=following in numbered_columns)

    def _is_only_modifiers(self, values: Sequence[Value]) -> bool:
        """A column that stands beside a character's scores."""
        fields = {value.field or heading_of(value.heading, self.lexicon).field: value.text for value in values}
        scores = [text for field, text in fields.items() if field in SCORE_FIELDS]
        is_someone = not fields.keys().isdisjoint({"class", "level", *TOTAL_FIELDS})
        return bool(scores) and all(text[0] in "+−–-" or text in "0123" for text in scores) and not is_someone

    def _values(self, number: int, cells: Sequence[str]) -> list[Value]:
        values = []
        width = len(self.headings)
        for index, text in enumerate(cells):
            if not text and index in self.tick_columns and cells[index - 1]:
                text = "?"  # an item that is not ticked as worn may not be
            if not text:
                continue
            if text[0] == "'":
                text = unguarded(text)
            row, place = (self.row_numbers[index], number) if self.row_numbers else (number, index + 1)
            place = place if self.sheet.has_cells else 0
            if index < width:
                heading, field = self.headings[index], self.fields[index]
                values.append(Value(heading, text, row, place, field, self.marks[index], self.above[index]))
            else:
                value = Value("", text, row, place)
                values.append(value.marked(Mark.PAST_THE_END) if self.sheet.is_ragged and self.headings else value)
        return values + self.comments.get(number, [])

    def _record(self, number: int, values: list[Value]) -> Record:
        sheet = self.sheet
        concealed = "hidden" if sheet.is_hidden or number in self.hidden_lines else ""
        if self.row_numbers:
            place = f"column {column_letters(number)}"
        else:
            place = f"row {number}" if sheet.has_cells else f"line {number}"
        return Record(sheet.source, place, values, self.lexicon, "", sheet.name, (sheet.name, self.caption), concealed)

    def _aside(self, number: int, cells: Sequence[str], may_be_title: bool = False) -> Record:
        record = self._record(number, self._values(number, cells))
        self.values_aside += len(record.values)
        if self.values_aside > _MOST_VALUES_ASIDE:
            raise refusal(
                self.sheet.source, f"is over the limit of {_MOST_VALUES_ASIDE:,} filled cells outside a party."
            )
        first = record.values[0].text
        if self.sheet.name and not self.has_headings:
            return record._replace(aside=f"sheet {quote(self.sheet.name)}")
        if first.startswith("#"):
            record = record._replace(values=[value.marked(Mark.PROSE) for value in record.values])
        is_title = may_be_title and len(record.values) == 1 and not first.startswith(("#", "sep=")) and ":" not in first
        if is_title and not cells[0] and heading_of(first, self.lexicon).is_secret:
            is_title = False  # it stands over some of the columns
        if is_title:
            self.caption = first
        return record._replace(aside=f"{record.place} ({quote(first)})", is_title=is_title and self.values_aside == 1)


def _is_a_number(cell: str) -> bool:
    return cell.lstrip("+−-").isdecimal()


def _last_filled(cells: Sequence[str]) -> int:
    return max(index for index, cell in enumerate(cells) if cell)
