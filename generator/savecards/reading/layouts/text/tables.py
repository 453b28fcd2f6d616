"""Tables within typed text. One of characters is read as any other, and a character's own becomes labelled lines."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

from savecards.reading.formats.outline import Line
from savecards.reading.formats.sheet import Sheet
from savecards.reading.grammar.headings import fields_of, heading_of
from savecards.reading.grammar.remarks import as_a_remark
from savecards.reading.layouts.table_headings import fields_in, is_heading_line
from savecards.reading.words.fields import MONSTER_FIELDS, NUMBER_FIELDS, SCORE_FIELDS
from savecards.reading.words.lexicon import Lexicon
from savecards.reading.words.tokens import Tag, words_are

Rows = Sequence[Sequence[str]]

_RULE_ROW = re.compile(r"[ \t|:+=-]*[-=][ \t|:+=-]*")
_GAP = re.compile(r"\t| {2,}")
_LONGEST_ROW = 5000
_RULED, _SPACED = "ruled", "spaced"


class PartyTable(NamedTuple):
    sheet: Sheet
    captions: tuple[str, ...]  # the heading and the line above it


def without_tables(lines: Sequence[Line], source: str, lexicon: Lexicon) -> Iterator[Line | PartyTable]:
    heading = line_above = ""
    for (kind, _), run in groupby(_with_their_kinds(lines), key=lambda pair: pair[0]):
        own = [line for _, line in run]
        if not kind:
            heading, line_above = next((one.text for one in reversed(own) if one.depth), heading), own[-1].text
            yield from own
            continue
        table = [line for line in own if not _RULE_ROW.fullmatch(line.text) and any(_cells(line.text))]
        rows = _with_one_column_of_scores(
            _with_an_empty_corner([_cells(line.text) for line in table], lexicon), lexicon
        )
        if _is_a_party(rows, lexicon):
            numbered = [(line.number, cells) for line, cells in zip(table, rows, strict=True)]
            yield PartyTable(Sheet(source, numbered, is_ragged=kind == _SPACED, has_cells=False), (heading, line_above))
        elif _is_a_table(table, rows, lexicon):
            texts = _as_items(rows, lexicon) if _lists_items(rows, lexicon) else _as_labels(rows, lexicon)
            for count, (index, text) in enumerate(texts):
                yield replace(table[index], text=text, gap=0 if count else own[0].gap, indent=0)
        else:
            yield from table


def _with_their_kinds(lines: Sequence[Line]) -> Iterator[tuple[tuple[str, int], Line]]:
    """The kind of table that each line could be a row of, and its paragraph, since a blank line ends a table."""
    paragraph = 0
    for line in lines:
        paragraph += line.gap > 0
        if line.depth or len(line.text) > _LONGEST_ROW:
            yield ("", 0), line
        elif "|" in line.text or line.text.startswith("+-"):
            yield (_RULED, paragraph), line
        else:
            yield (_SPACED, paragraph) if _GAP.search(line.text.rstrip()) else ("", 0), line


def _cells(text: str) -> list[str]:
    if "|" in text:
        return [cell.strip() for cell in text.strip().removeprefix("|").removesuffix("|").split("|")]
    return [cell.strip() for cell in (text.split("\t") if "\t" in text else _GAP.split(text.strip()))]


def _with_an_empty_corner(rows: Rows, lexicon: Lexicon) -> Rows:
    """Where spaces part the columns, the names above them have nothing to their left."""
    is_short = len(rows) > 2 and len(rows[0]) + 1 == len(rows[1]) == len(rows[2])
    return [["", *rows[0]], *rows[1:]] if is_short and not fields_in(rows[0], lexicon) else rows


def _with_one_column_of_scores(rows: Rows, lexicon: Lexicon) -> Rows:
    """Beside "Score" may stand "Roll", "Max" and "Modifier"."""
    if (
        len(rows) < 4
        or len(rows[0]) < 3
        or not all(heading_of(row[0], lexicon).field in SCORE_FIELDS for row in rows[1:])
    ):
        return rows
    headings = [heading_of(cell, lexicon).tokens for cell in rows[0]]
    places = [place for place, tokens in enumerate(headings) if place and tokens and words_are(tokens, Tag.TODAY)]
    if len(places) != 1:
        return rows
    # What the other columns say may hold a bonus, so their words stay, as a remark.
    return [[row[0], " ".join([*row[places[0] : places[0] + 1], *_worded(row[places[0] + 1 :])])] for row in rows]


def _worded(cells: Sequence[str]) -> list[str]:
    return [f"({cell})" for cell in cells if any(map(str.isalpha, cell))]


def _is_a_table(lines: Sequence[Line], rows: Rows, lexicon: Lexicon) -> bool:
    """And not lines that only have bars or wide gaps in them."""
    return all(line.text.startswith("|") for line in lines) or any(_is_headings(cells, lexicon) for cells in rows[:-1])


def _is_a_party(rows: Rows, lexicon: Lexicon) -> bool:
    if len(rows) < 2 or any(cell.endswith(":") for cell in rows[0][1:]):
        return False
    # A title may stand above the headings.
    top = next((index for index, cells in enumerate(rows[:3]) if _is_headings(cells, lexicon)), None)
    if top is not None and rows[top + 1 :] and is_heading_line(rows[top], lexicon):
        return _has_a_row_each(rows[top], rows[top + 1 :], lexicon)
    return _has_a_column_each(rows[:100], lexicon)


def _has_a_row_each(headings: Sequence[str], rows: Rows, lexicon: Lexicon) -> bool:
    fields = fields_in(headings, lexicon)
    says_who = bool(fields & {"name", "class"}) or not headings[0]
    if len(rows) > 1 and (says_who or fields & {"hd", "level"} or sum(_score_count(cells) > 2 for cells in rows) > 1):
        return True
    return says_who and (len(fields & NUMBER_FIELDS) > 2 or not fields.isdisjoint(MONSTER_FIELDS))


def _has_a_column_each(rows: Rows, lexicon: Lexicon) -> bool:
    labelled = [(heading_of(cells[0], lexicon).field, cells[1:]) for cells in rows]
    scores = [cells for field, cells in labelled if field in SCORE_FIELDS]
    if len(scores) >= 3:
        return all(_score_count(cells) > 1 and not fields_in(cells, lexicon) for cells in scores)
    # Kinds of one monster, under their names.
    dice = next((cells for field, cells in labelled[1:] if field == "hd"), ())
    return not labelled[0][0] and len(dice) > 1 and all(cell[:1].isnumeric() for cell in dice)


def _score_count(cells: Sequence[str]) -> int:
    numbers = (cell.partition("(")[0].strip() for cell in cells)
    return sum(number.isdecimal() and len(number) <= 2 and 3 < int(number) < 30 for number in numbers)


def _is_headings(cells: Sequence[str], lexicon: Lexicon) -> bool:
    if any(cell[:1].isdigit() or cell[:1] in ("+", "-") or ": " in cell for cell in cells):
        return False
    fields = fields_of(cells, lexicon)
    return sum(map(bool, fields)) >= 2 and not (len(cells) == 2 and fields[0] == "name")


def _lists_items(rows: Rows, lexicon: Lexicon) -> bool:
    if len(rows) < 2 or heading_of(rows[1][0], lexicon).field or fields_in(rows[0][1:], lexicon) & NUMBER_FIELDS:
        return False
    field = heading_of(rows[0][0], lexicon).field
    return field == "items" or (field == "name" and len(rows[0]) > 2)


def _as_items(rows: Rows, lexicon: Lexicon) -> Iterator[tuple[int, str]]:
    """Each with the index of its row. The other columns are remarks on the item: "ring +1 (Worn no)"."""
    headings = rows[0]
    if heading_of(headings[0], lexicon).field == "items":
        yield 0, f"{headings[0]}:"
    for index, cells in enumerate(rows[1:], 1):
        pairs = zip(headings[1:], cells[1:], strict=False)
        yield index, cells[0] + "".join(as_a_remark(heading, cell, lexicon) for heading, cell in pairs)


def _as_labels(rows: Rows, lexicon: Lexicon) -> Iterator[tuple[int, str]]:
    """Each with the index of its row. Headings go down to their values, or across to them."""
    headings: Sequence[str] = ()
    for index, cells in enumerate(rows):
        filled = list(filter(None, cells))
        if index + 1 < len(rows) and _is_headings(cells, lexicon) and not heading_of(rows[index + 1][0], lexicon).field:
            fields = fields_of(cells, lexicon)
            headings = [
                field if field in NUMBER_FIELDS else cell.rstrip(":") for cell, field in zip(cells, fields, strict=True)
            ]
            continue
        if len(headings) == len(cells):
            pairs = zip(headings, cells, strict=True)
            yield from ((index, f"{heading}: {cell}" if heading else cell) for heading, cell in pairs if cell)
        elif len(filled) == 2 and not re.search(r"[:\d].", filled[0]):
            yield index, f"{filled[0].rstrip(':')}: {filled[1]}"
        else:
            yield index, "\t".join([*headings, *filled])
        headings = ()
