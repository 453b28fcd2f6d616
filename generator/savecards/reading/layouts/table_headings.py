"""Finding a table's headings, which may run across or down, and the language that they are in."""

from collections.abc import Sequence

from savecards.reading.formats.sheet import Row
from savecards.reading.grammar.headings import fields_of, heading_of
from savecards.reading.words.fields import FIELDS, MONSTER_FIELDS, NUMBER_FIELDS, Kind
from savecards.reading.words.lexicon import Lexicon
from savecards.reading.words.vocabulary import fitted

MAX_HEADINGS = 1000
SEARCHED_ROWS = 100
FEWEST_HEADINGS = 3
_SEARCHED_COLUMNS = 26
_PLAINLY_ENOUGH = 6
_LONGEST_SOUGHT = 40  # letters. A table is found by its short headings


def fields_in(cells: Sequence[str], lexicon: Lexicon) -> set[str]:
    worded = [cell for cell in cells[:MAX_HEADINGS] if 0 < len(cell) <= _LONGEST_SOUGHT and not cell[0].isdigit()]
    return set(fields_of(worded, lexicon)) - {""}


def heading_count(cells: Sequence[str], lexicon: Lexicon) -> int:
    fields = fields_in(cells, lexicon)
    # A name and what it saves as are a whole table.
    return len(fields) + ("name" in fields and not fields.isdisjoint(MONSTER_FIELDS))


def is_heading_line(cells: Sequence[str], lexicon: Lexicon) -> bool:
    """Three known headings, one of them something that a save could come from."""
    fields = fields_in(cells, lexicon)
    can_give_a_save = any(one in NUMBER_FIELDS or (one in FIELDS and FIELDS[one].kind is Kind.RULE) for one in fields)
    return can_give_a_save and heading_count(cells, lexicon) >= FEWEST_HEADINGS


def headings_found(rows: Sequence[Row], lexicon: Lexicon) -> tuple[int, int]:
    """The most known headings in any one row, and in any one column."""
    across = 0
    for _, cells in rows:
        # A row with few words, or with a number, holds no more headings, and is not worth the look.
        numbers = sum(map(str.isdecimal, cells))
        if len(cells) - numbers > across and not (numbers and across > FEWEST_HEADINGS):
            across = max(across, heading_count(cells, lexicon))
    if across >= _PLAINLY_ENOUGH and len(rows[0][1]) > 2:
        rows = rows[:_PLAINLY_ENOUGH] if across == _PLAINLY_ENOUGH else []  # no column of those could have more
    return across, max((heading_count(cells, lexicon) for cells in _columns(rows)), default=0)


def lexicon_of_table(rows: Sequence[Row], english: Lexicon) -> Lexicon:
    """By its line of headings. A name may be a word of some language, so a line needs several."""
    across = [cells[:MAX_HEADINGS] for _, cells in rows if not any(map(str.isdecimal, cells))]
    scattered = [cell for _, cells in rows for cell in cells[:_SEARCHED_COLUMNS]]
    for line in (*across[:10], *_columns(rows), scattered):
        if len(line) < FEWEST_HEADINGS - 1:
            continue
        lexicon = fitted(english, [cell for cell in line if not heading_of(cell, english).is_known])
        if is_heading_line(line, lexicon):
            return lexicon
    return english


def column(rows: Sequence[Row], index: int) -> list[str]:
    return [cells[index] if index < len(cells) else "" for _, cells in rows]


def _columns(rows: Sequence[Row]) -> list[list[str]]:
    width = min(_SEARCHED_COLUMNS, max((len(cells) for _, cells in rows), default=0))
    return [column(rows, index) for index in range(width)]
