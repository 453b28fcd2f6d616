"""xlsx and ods workbooks."""

import datetime
import io
import zipfile
import zlib
from collections.abc import Iterator
from typing import Any
from xml.etree.ElementTree import ParseError

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, CellError, SheetTypeEnum, SheetVisibleEnum

from savecards.common.errors import refusal
from savecards.common.text import quote
from savecards.reading.formats.located import STRIKE, Value
from savecards.reading.formats.sheet import Row, Sheet
from savecards.reading.formats.workbook_marks import Marks, marks_of
from savecards.reading.formats.workbook_survey import survey

_DAMAGE = (CalamineError, zipfile.BadZipFile, zlib.error, ParseError, EOFError, OSError, RuntimeError, ValueError)


def workbook_sheets(data: bytes, source: str) -> Iterator[Sheet]:
    try:
        yield from _sheets(data, source)
    except _DAMAGE:
        raise refusal(source, "is not an xlsx or ods workbook, or is damaged or cut short.") from None


def _sheets(data: bytes, source: str) -> Iterator[Sheet]:
    parts, ods_spans = survey(data, source)
    all_marks = marks_of(parts)
    book = CalamineWorkbook.from_filelike(_packed(parts))
    for index, about in enumerate(book.sheets_metadata):
        if about.typ != SheetTypeEnum.WorkSheet:
            continue
        sheet = book.get_sheet_by_index(index, load_merged_cells=ods_spans is None)
        if sheet.start is None:
            continue
        spans = sheet.merged_cell_ranges if ods_spans is None else ods_spans.get(index, [])
        marks = all_marks.get(about.name, Marks())
        yield Sheet(
            f"{source}, sheet {quote(about.name)}",
            _rows(sheet, marks),
            about.name,
            is_hidden=about.visible != SheetVisibleEnum.Visible,
            hidden_rows=marks.hidden_rows,
            hidden_columns=marks.hidden_columns,
            comments=[Value("a comment", text.strip(), *cell) for cell, text in marks.comments.items() if text.strip()],
            merged=spans or (),
        )


def _packed(parts: dict[str, bytes]) -> io.BytesIO:
    package = io.BytesIO()
    with zipfile.ZipFile(package, "w") as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    package.seek(0)
    return package


def _rows(sheet: CalamineSheet, marks: Marks) -> list[Row]:
    values: list[list[Any]] = sheet.to_python(skip_empty_area=False, preserve_errors=True)
    rows = {index: [_text(value) for value in row] for index, row in enumerate(values) if row.count("") < len(row)}
    for (row, column), partly_struck in marks.struck.items():
        cells = rows.get(row - 1, [])
        if column <= len(cells) and cells[column - 1]:
            cells[column - 1] = partly_struck.strip() or f"{STRIKE}{cells[column - 1]}{STRIKE}"
    return [(index + 1, row) for index, row in rows.items() if any(row)]


def _text(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    if isinstance(value, CellError):
        return value.value
    if isinstance(value, datetime.date):
        return f"{value:%Y-%m-%d}"
    return str(value).strip()
