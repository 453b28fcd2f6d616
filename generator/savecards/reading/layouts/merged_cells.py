"""A merged cell holds for each character that it covers. A character may also take up several rows."""

from savecards.reading.formats.sheet import MAX_CELLS, Row, Sheet
from savecards.reading.grammar.headings import heading_of
from savecards.reading.layouts.table_headings import heading_count
from savecards.reading.words.lexicon import Lexicon


def with_merged_cells_spread(sheet: Sheet, all_rows: list[Row], lexicon: Lexicon) -> list[Row]:
    rows = {number - 1: list(cells) for number, cells in all_rows}
    numberless = {index for index, row in rows.items() if not any(cell.lstrip("+-~")[:1].isdigit() for cell in row)}
    budget = MAX_CELLS
    for (top, left), (bottom, right) in sorted(sheet.merged):
        budget -= (bottom - top + 1) * (right - left + 1)
        if top not in rows or left >= len(rows[top]) or budget < 0:
            continue
        first, text = rows[top], rows[top][left]
        field, label = heading_of(text, lexicon).field, heading_of(next(filter(None, first), ""), lexicon).field
        if field == "bonus" or (label and not field and heading_count(first, lexicon) == 1):
            first[left : right + 1] = [text] * (min(right + 1, len(first)) - left)
        for index in filter(rows.__contains__, range(top + 1, bottom + 1)):
            if index in numberless and top not in numberless and text.isdigit():
                first[:] = map(_joined, first, rows.pop(index), strict=False)
            else:
                rows[index][left] = text
    return [(index + 1, cells) for index, cells in rows.items() if any(cells)]


def _joined(upper: str, lower: str) -> str:
    return "; ".join(filter(None, dict.fromkeys([upper, lower])))
