"""Tables within typed text. A table of characters is read as any other, and a character's own becomes labelled lines."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from savecards.reading.formats.outline import Line
from savecards.reading.formats.sheet import Row, Sheet
from savecards.reading.grammar.headings import fields_of, heading_of
from savecards.reading.layouts.table_headings import fields_in, is_heading_line
from savecards.reading.words.fields import MONSTER_FIELDS, NUMBER_FIELDS, SCORE_FIELDS
from savecards.reading.words.lexicon import Lexicon

_RULE_ROW = re.compile(r"[ \t|:+=-]*[-=][ \t|:+=-]*")
_GAP = re.compile(r"\t| {2,}")
_LONGEST_ROW = 5000


def without_tables(lines: Sequence[Line], source: str, lexicon: Lexicon) -> Iterator[Line | Sheet]:
    for kind, run in groupby(_in_runs(lines), key=lambda pair: pair[0]):
        own = [line for _, line in run]
        table = [line for line in own if not _RULE_ROW.fullmatch(line.text)] if kind[0] else []
        rows = [(line.number, _cells(line.text)) for line in table]
        if not any(any(cells) for _, cells in rows):
            yield from () if kind[0] else own
        elif _is_a_party(filled := [row for row in rows if any(row[1])], lexicon):
            yield Sheet(source, filled, is_ragged=kind[0] == "spaced", has_cells=False)
        elif all(line.text.startswith("|") for line in table) or any(
            _is_headings(cells, lexicon) for _, cells in rows[:-1]
        ):
            gap = own[0].gap
            for line, text in _as_labels(table, [cells for _, cells in rows], lexicon):
                yield replace(line, text=text, gap=gap, indent=0)
                gap = 0
        else:
            yield from table


def _in_runs(lines: Sequence[Line]) -> Iterator[tuple[tuple[str, int], Line]]:
    """Each line with the kind of table that it could be a row of. A blank line ends a table."""
    paragraph = 0
    for line in lines:
        paragraph += line.gap > 0
        is_ruled = "|" in line.text or (line.text.startswith("+-") and _RULE_ROW.fullmatch(line.text))
        kind = "ruled" if is_ruled else "spaced" if _GAP.search(line.text.rstrip()) else ""
        is_a_row = kind and len(line.text) <= _LONGEST_ROW and not line.depth
        yield ((kind, paragraph) if is_a_row else ("", 0)), line


def _cells(text: str) -> list[str]:
    if "|" in text:
        return [cell.strip() for cell in text.strip().removeprefix("|").removesuffix("|").split("|")]
    return [cell.strip() for cell in (text.split("\t") if "\t" in text else _GAP.split(text.strip()))]


def _is_a_party(rows: Sequence[Row], lexicon: Lexicon) -> bool:
    if len(rows) < 2 or any(cell.endswith(":") for cell in rows[0][1][1:]):
        return False
    # A title may stand above the headings.
    top = next((index for index, (_, cells) in enumerate(rows[:3]) if _is_headings(cells, lexicon)), 0)
    headings, below = rows[top][1], [cells for _, cells in rows[top + 1 :]]
    if below and _is_headings(headings, lexicon) and is_heading_line(headings, lexicon):
        fields = fields_in(headings, lexicon)
        says_who = bool(fields & {"name", "class"}) or not headings[0]
        has_numbers = len(fields & NUMBER_FIELDS) > 2 or not fields.isdisjoint(MONSTER_FIELDS)
        several = sum(sum(map(_is_a_score, cells)) > 2 for cells in below) > 1
        return (
            several
            or (says_who and (has_numbers or len(below) > 1))
            or (has_numbers and len(below) > 1 and "hd" in fields)
        )
    labelled = [(heading_of(cells[0], lexicon).field, cells[1:]) for _, cells in rows[:100]]
    scores = [cells for field, cells in labelled if field in SCORE_FIELDS]
    if len(scores) >= 3:
        return all(sum(map(_is_a_score, cells)) > 1 and not fields_in(cells, lexicon) for cells in scores)
    return (
        any(
            field == "hd"
            and sum(map(bool, cells)) > 1
            and not fields_in(cells, lexicon)
            and all(cell[:1].isdigit() or cell[:1] in "½" for cell in cells)
            for field, cells in labelled
        )
        and not labelled[0][0]
    )


def _is_a_score(cell: str) -> bool:
    number = cell.partition("(")[0].strip()
    return number.isdecimal() and len(number) <= 2 and 3 < int(number) < 30


def _is_headings(cells: Sequence[str], lexicon: Lexicon) -> bool:
    if any(cell[:1].isdigit() or cell[:1] in ("+", "-") or ": " in cell for cell in cells):
        return False
    fields = fields_of(cells, lexicon)
    return sum(map(bool, fields)) >= 2 and not (len(cells) == 2 and fields[0] == "name")


def _as_labels(lines: Sequence[Line], rows: Sequence[Sequence[str]], lexicon: Lexicon) -> Iterator[tuple[Line, str]]:
    """Headings go down to their values, or across to them. In a table of items, they are remarks on each."""
    headings: Sequence[str] = ()
    remarks = (
        rows[0][1:]
        if rows[1:]
        and heading_of(rows[0][0], lexicon).field in ("items", "name")
        and not fields_in(rows[0][1:], lexicon) & NUMBER_FIELDS
        else ()
    )
    if (
        remarks
        and heading_of(rows[0][0], lexicon).field == "name"
        and (len(remarks) == 1 or heading_of(rows[1][0], lexicon).field)
    ):
        remarks = ()
    for index, (line, cells) in enumerate(zip(lines, rows, strict=True)):
        if remarks:
            said = "".join(
                f" ({heading} {cell})" for heading, cell in zip(remarks, cells[1:], strict=False) if cell.strip("-")
            )
            yield line, cells[0] + said if index else "items:" if heading_of(cells[0], lexicon).field == "items" else ""
        elif (
            _is_headings(cells, lexicon) and index + 1 < len(rows) and not heading_of(rows[index + 1][0], lexicon).field
        ):
            headings = [
                field if field in NUMBER_FIELDS else cell
                for cell, field in zip(cells, fields_of(cells, lexicon), strict=True)
            ]
        elif len(headings) == len(cells):
            for heading, cell in zip(headings, cells, strict=True):
                yield line, f"{heading.rstrip(':')}: {cell}" if heading and cell else cell
            headings = ()
        elif (
            len(filled := list(filter(None, cells))) == 2
            and ":" not in filled[0].rstrip(":")
            and not any(map(str.isdigit, filled[0][:-1]))
        ):
            yield line, f"{filled[0].rstrip(':')}: {filled[1]}"
        else:
            yield line, "\t".join([*headings, *filled])
            headings = ()
