"""Tables within typed text. A table of characters is read as any other; a character's own table becomes labels."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from savecards.common.patterns import pattern
from savecards.party.fields import MONSTER_FIELDS, NUMBER_FIELDS, SCORE_FIELDS, field_for, spelt_out
from savecards.party.readers.grid import Grid, Row, headings_found, is_heading_line, read_grid
from savecards.party.readers.typed.plain import Plain
from savecards.party.records import Record

_RULE_ROW = pattern(r"[ \t|:+-]*-[ \t|:+-]*")
_GAP = pattern(r"\t| {2,}")
_LONGEST_ROW = 5000


def lift_tables(plain: Plain, source: str) -> tuple[Plain, list[Record]]:
    if not re.search(r"\||\t|\S  ", plain.text):
        return plain, []
    lines = plain.text.split("\n")
    records: list[Record] = []
    caption = ""
    for kind, run in groupby(range(1, len(lines) + 1), lambda number: _kind(lines[number - 1])):
        numbers = list(run)
        if not kind:
            caption = next((lines[number - 1] for number in reversed(numbers) if lines[number - 1].strip()), caption)
            continue
        rows = [(number, _cells(lines[number - 1])) for number in numbers if not _RULE_ROW.fullmatch(lines[number - 1])]
        rows = [row for row in rows if any(row[1])]
        if _is_a_party(rows):
            found = read_grid(rows, Grid(source, is_ragged=kind == "spaced", has_cells=False))
            records += [record._replace(sections=(*record.sections, caption.strip())) for record in found]
            lines[numbers[0] - 1 : numbers[-1]] = [""] * len(numbers)
        elif any(_is_headings(cells) for _, cells in rows[:-1]) or all(
            _is_boxed(lines[number - 1]) for number in numbers
        ):
            labelled = dict(_as_labels(rows, kind))
            lines[numbers[0] - 1 : numbers[-1]] = [labelled.get(number, ";") for number in numbers]
    return plain._replace(text="\n".join(lines)), records


def _kind(line: str) -> str:
    if len(line) > _LONGEST_ROW:
        return ""
    if "|" in line:
        return "ruled"
    return "spaced" if _GAP.search(line.rstrip()) else ""


def _cells(line: str) -> list[str]:
    if "|" in line:
        return [cell.strip() for cell in line.strip().removeprefix("|").removesuffix("|").split("|")]
    return [cell.strip() for cell in (line.split("\t") if "\t" in line else _GAP.split(line.strip()))]


def _is_a_party(rows: Sequence[Row]) -> bool:
    # A title may stand above the headings.
    rows = rows[next((index for index, (_, cells) in enumerate(rows[:3]) if is_heading_line(cells)), 0) :]
    if len(rows) < 2:
        return False
    headings = {field_for(cell) for cell in spelt_out(rows[0][1])}
    if is_heading_line(rows[0][1]) and not any(cell[:1].isdigit() for cell in rows[0][1]):
        says_who = "name" in headings or "class" in headings or not rows[0][1][0]
        has_numbers = len(headings & NUMBER_FIELDS) > 2 or not headings.isdisjoint(MONSTER_FIELDS)
        several = sum(_score_count(cells) > 2 for _, cells in rows) > 1
        return several or (says_who and (has_numbers or len(rows) > 2))
    scores = [cells for _, cells in rows[:100] if field_for(cells[0]) in SCORE_FIELDS]
    is_turned = headings_found(rows[:100])[1] >= 3 and len(scores) >= 3
    return is_turned and all(_score_count(cells) > 1 and not any(map(field_for, cells[1:])) for cells in scores)


def _score_count(cells: Sequence[str]) -> int:
    return sum(re.fullmatch(r"(?:[4-9]|[12]\d)(?: ?\(.*\))?", cell) is not None for cell in cells)


def _is_boxed(line: str) -> bool:
    return line.lstrip().startswith("|") and line.rstrip().endswith("|")


def _is_headings(cells: Sequence[str]) -> bool:
    if any(re.search(r"\d\d|^[+-]?\d|:", cell) for cell in cells) or (
        len(cells) == 2 and field_for(cells[0]) == "name"
    ):
        return False
    return sum(field_for(cell) is not None for cell in spelt_out(cells)) >= 2


def _as_labels(rows: Sequence[Row], kind: str) -> Iterator[tuple[int, str]]:
    """Headings go down to their values, or across to them."""
    headings: list[str] = []
    for number, cells in rows:
        if _is_headings(cells) and number != rows[-1][0]:
            headings = spelt_out(cells)
            continue
        if len(headings) == len(cells):
            pairs = zip(headings, cells, strict=True)
            yield number, "; ".join(f"{label}: {cell}" if label else cell for label, cell in pairs if cell)
        elif kind == "ruled" and len(cells) == 2 and all(cells) and not re.search(r"[:\d]", cells[0]):
            yield number, f"{cells[0]}: {cells[1]}"
        else:
            yield number, "\t".join(filter(None, [*headings, *cells]))
        headings = []
