"""xlsx and ods workbooks: each sheet of characters is a party."""

import io
import zipfile
import zlib
from collections.abc import Iterator
from itertools import chain, islice
from typing import Any

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, CellError, SheetTypeEnum, SheetVisibleEnum

from generator.errors import refusal
from generator.party.fields import FIELDS, MAX_CHARACTERS
from generator.party.readers.grid import Line, read_grid
from generator.party.readers.workbook_survey import Span, survey
from generator.party.records import Record, Report
from generator.text import quote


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
        # A list of loot or contacts may have a name, a class and a level, but it has no scores.
        if any(FIELDS[field].kind in ("score", "total") for record in records for field in record.cells):
            for problem in own.problems:
                report.problem(*problem)
            report.notes |= own.notes
            room -= len(records)
            yield about.name, records
        else:
            report.note(place, "passed over: it holds no characters.")


def _rows(sheet: CalamineSheet, spans: list[Span]) -> Iterator[Line]:
    rows: list[list[Any]] = sheet.to_python(skip_empty_area=False, preserve_errors=True)
    # A cell merged down several rows, as a player's name often is, holds for each of them.
    budget = len(rows) * len(rows[0])
    for (top, left), (bottom, _) in spans:
        if top < len(rows) and left < len(rows[0]) and budget > 0:
            budget -= bottom - top
            for row in rows[top + 1 : bottom + 1]:
                row[left] = rows[top][left]
    for number, row in enumerate(rows, 1):
        if row.count("") < len(row):
            yield number, [_text(value) for value in row]


def _text(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return value.value if isinstance(value, CellError) else str(value).strip()
