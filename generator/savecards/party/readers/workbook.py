"""xlsx and ods workbooks: each sheet of characters is a party."""

import io
import zipfile
import zlib
from collections.abc import Iterator
from itertools import chain, islice
from typing import Any

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, CellError, SheetTypeEnum, SheetVisibleEnum

from savecards.errors import refusal
from savecards.party.fields import FIELDS, MAX_CHARACTERS, field_for
from savecards.party.readers.grid import MAX_CELLS, Line, heading_count, read_grid
from savecards.party.readers.workbook_survey import Span, survey
from savecards.party.records import Record, Report
from savecards.text import quote


def read_workbook(data: bytes, source: str, report: Report) -> Iterator[Record]:
    try:
        sheets = dict(_sheets(data, source, report))
    except (CalamineError, zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError):
        raise refusal(source, "is not an xlsx or ods workbook, or is damaged or cut short.") from None
    if len(sheets) == 1:
        return chain(*sheets.values())
    return (record._replace(sheet=name) for name, records in sheets.items() for record in records)


def _sheets(data: bytes, source: str, report: Report) -> Iterator[tuple[str, list[Record]]]:
    package, ods_spans = survey(data, source)
    book = CalamineWorkbook.from_filelike(io.BytesIO(package))
    room = MAX_CHARACTERS + 1
    for index, about in enumerate(book.sheets_metadata):
        if about.typ != SheetTypeEnum.WorkSheet:
            continue
        place = f"{source}, sheet {quote(about.name)}"
        if about.visible != SheetVisibleEnum.Visible:
            report.note(place, "passed over: it is hidden.")
            continue
        sheet = book.get_sheet_by_index(index, load_merged_cells=ods_spans is None)
        if sheet.start is None:
            continue
        spans = sheet.merged_cell_ranges if ods_spans is None else ods_spans.get(index, [])
        own = Report()
        records = list(islice(read_grid(_rows(sheet, spans), place, own), room))
        # A list of contacts or monsters may have a name, a level and a score or two, but not enough to save with.
        if any(sum(FIELDS[field].kind in ("score", "total") for field in record.cells) > 2 for record in records):
            for problem in own.problems:
                report.problem(*problem)
            report.notes |= own.notes
            room -= len(records)
            yield about.name, records
        else:
            report.note(place, "passed over: it holds no characters.")


def _rows(sheet: CalamineSheet, spans: list[Span]) -> Iterator[Line]:
    values: list[list[Any]] = sheet.to_python(skip_empty_area=False, preserve_errors=True)
    rows = {index: [_text(value) for value in row] for index, row in enumerate(values) if row.count("") < len(row)}
    _spread_merged_cells(rows, spans)
    return ((index + 1, row) for index, row in rows.items() if any(row))


def _spread_merged_cells(rows: dict[int, list[str]], spans: list[Span]) -> None:
    """A merged cell holds for each character that it covers. A character may also take up several rows."""
    numberless = {index for index, row in rows.items() if not any(cell.lstrip("+-")[:1].isdigit() for cell in row)}
    budget = MAX_CELLS
    for (top, left), (bottom, right) in sorted(spans):
        budget -= (bottom - top + 1) * (right - left + 1)
        if top not in rows or left >= len(rows[top]) or budget < 0:
            continue
        first, text = rows[top], rows[top][left]
        label = next(filter(None, first), "")
        if field_for(text) == "bonus" or (field_for(label) and not field_for(text) and heading_count(first) == 1):
            first[left : right + 1] = [text] * (min(right + 1, len(first)) - left)
        for index in filter(rows.__contains__, range(top + 1, bottom + 1)):
            if index in numberless and top not in numberless and text.isdigit():
                first[:] = [
                    "; ".join(filter(None, pair if pair[0] != pair[1] else pair[:1]))
                    for pair in zip(first, rows.pop(index), strict=True)
                ]
            else:
                rows[index][left] = text


def _text(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return value.value if isinstance(value, CellError) else str(value).strip()
