"""xlsx and ods workbooks: each sheet of characters is a party."""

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
from savecards.party.fields import field_for
from savecards.party.foreign.interpreter import Interpreter
from savecards.party.readers.foreign import rows_in_english
from savecards.party.readers.grid import MAX_CELLS, Grid, Row, heading_count, read_grid
from savecards.party.readers.workbook_marks import Marks, marks_of
from savecards.party.readers.workbook_survey import Span, survey
from savecards.party.records import STRIKE, Record, Value

_DAMAGE = (CalamineError, zipfile.BadZipFile, zlib.error, ParseError, EOFError, OSError, RuntimeError, ValueError)


def read_workbook(data: bytes, source: str, interpreter: Interpreter) -> Iterator[Record]:
    try:
        yield from _records(data, source, interpreter)
    except _DAMAGE:
        raise refusal(source, "is not an xlsx or ods workbook, or is damaged or cut short.") from None


def _records(data: bytes, source: str, interpreter: Interpreter) -> Iterator[Record]:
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
        grid = Grid(
            f"{source}, sheet {quote(about.name)}",
            about.name,
            is_hidden=about.visible != SheetVisibleEnum.Visible,
            hidden_rows=marks.hidden_rows,
            hidden_columns=marks.hidden_columns,
            comments=[Value("a comment", text.strip(), *cell) for cell, text in marks.comments.items() if text.strip()],
        )
        yield from read_grid(rows_in_english(_rows(sheet, spans, marks), interpreter), grid)


def _packed(parts: dict[str, bytes]) -> io.BytesIO:
    package = io.BytesIO()
    with zipfile.ZipFile(package, "w") as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    package.seek(0)
    return package


def _rows(sheet: CalamineSheet, spans: list[Span], marks: Marks) -> Iterator[Row]:
    values: list[list[Any]] = sheet.to_python(skip_empty_area=False, preserve_errors=True)
    rows = {index: [_text(value) for value in row] for index, row in enumerate(values) if row.count("") < len(row)}
    for (row, column), partly_struck in marks.struck.items():
        cells = rows.get(row - 1, [])
        if column <= len(cells) and cells[column - 1]:
            cells[column - 1] = partly_struck.strip() or f"{STRIKE}{cells[column - 1]}{STRIKE}"
    _spread_merged_cells(rows, spans)
    return ((index + 1, row) for index, row in rows.items() if any(row))


def _spread_merged_cells(rows: dict[int, list[str]], spans: list[Span]) -> None:
    """A merged cell holds for each character that it covers. A character may also take up several rows."""
    if not spans:
        return
    numberless = {index for index, row in rows.items() if not any(cell.lstrip("+-~")[:1].isdigit() for cell in row)}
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
                first[:] = map(_joined, first, rows.pop(index))
            else:
                rows[index][left] = text


def _joined(upper: str, lower: str) -> str:
    return "; ".join(filter(None, dict.fromkeys([upper, lower])))


def _text(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    if isinstance(value, CellError):
        return value.value
    if isinstance(value, datetime.date):
        return f"{value:%Y-%m-%d}"
    return str(value).strip()
