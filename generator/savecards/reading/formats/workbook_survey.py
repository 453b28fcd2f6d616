"""What must be known of a workbook before calamine opens it.

Calamine builds each sheet as a full rectangle in memory, so a tiny file can ask for gigabytes. It also reads a
formula that has no result as an empty cell, which would drop a bonus unseen, and gives no merged cells for ods.
"""

import io
import re
import zipfile

from savecards.common.errors import refusal
from savecards.reading.formats.sheet import MAX_CELLS, Span, too_many_cells

MAX_UNPACKED_BYTES = 100 * 2**20


_XLSX_CELL = re.compile(rb"""<(?:\w+:)?c\s[^<>]*?\br=["']([A-Za-z]{1,7})(\d{1,10})["'][^<>]*(?<!/)>""")
_XLSX_STRING_USE = re.compile(rb't="s"[^<>]*><(?:\w+:)?v>(\d{1,9})<')
_XLSX_NO_RESULT = re.compile(rb'<c (r="\w+")(?![^<>]*t="str")[^<>]*><f[^<>]*>[^<]*</f>(?:<v ?/>|<v></v>)?</c>')
_XLSX_ZERO_RESULT = re.compile(rb'<c (r="\w+")[^<>]*><f[^<>]*>[^<]*</f><v>0</v></c>')
_XLSX_NEVER_WORKED_OUT = re.compile(rb'fullCalcOnLoad="(?:1|true)"')
_XLSX_ERROR = rb'<c \1 t="str"><v>#N/A</v></c>'
# Calamine knows only the old errors, and gives up on a sheet with a #SPILL!. As text, any can be told.
_XLSX_ERROR_TYPE = re.compile(rb'(?<=\s)t="e"(?=[^<>]{0,200}>)')
_ODS_TAG = re.compile(rb"<table:(table|table-row|table-cell|covered-table-cell)(\s[^<>]*)?/?>")
_ODS_NO_RESULT = re.compile(rb'office:string-value=""(?=[^<>]*calcext:value-type="error")')
_ODS_COUNT = re.compile(rb"""number-(rows-repeated|columns-repeated|rows-spanned|columns-spanned)=["'](\d{1,18})""")


def survey(data: bytes, source: str) -> tuple[dict[str, bytes], dict[int, list[Span]] | None]:
    """The workbook's parts, with result-less formulas marked as errors and, for ods, each sheet's merged cells."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        _check(sum(part.file_size for part in archive.infolist()), 0, source)
        parts = {}
        for part in archive.infolist():
            with archive.open(part) as file:
                parts[part.filename] = file.read(part.file_size)
    spans = None
    if "content.xml" in parts:
        spans = _survey_ods(parts["content.xml"], source)
        parts["content.xml"] = _ODS_NO_RESULT.sub(b"", parts["content.xml"])
    else:
        _survey_xlsx(parts, source)
        # A program that can't work formulas out stores 0 for each, and asks the next one to do it.
        is_stale = _XLSX_NEVER_WORKED_OUT.search(parts.get("xl/workbook.xml", b"")) is not None
        for name, xml in parts.items():
            if b"</f>" in xml:
                xml = _XLSX_NO_RESULT.sub(_XLSX_ERROR, xml)
                parts[name] = _XLSX_ZERO_RESULT.sub(_XLSX_ERROR, xml) if is_stale else xml
            if b't="e"' in parts[name]:
                parts[name] = _XLSX_ERROR_TYPE.sub(b't="str"', parts[name])
    return parts, spans


def _check(size: int, cells: int, source: str) -> None:
    if size > MAX_UNPACKED_BYTES:
        raise refusal(source, f"is over the limit of {MAX_UNPACKED_BYTES >> 20} MB unpacked.")
    if cells > MAX_CELLS:
        raise too_many_cells(source)


def _survey_xlsx(parts: dict[str, bytes], source: str) -> None:
    strings = parts.get("xl/sharedStrings.xml", b"")
    _check(0, strings.count(b"si>") // 2, source)
    lengths = [len(string) for string in re.split(rb"</(?:\w+:)?si>", strings)]
    size = cells = 0
    for xml in parts.values():
        if b"sheetData" not in xml:
            continue
        _check(0, xml.count(b"c>"), source)
        height, columns = 0, set()
        for match in _XLSX_CELL.finditer(xml):
            columns.add(match[1].upper())
            height = max(height, int(match[2]))
        last = max(columns, key=lambda letters: (len(letters), letters), default=b"")
        cells += height * sum((letter - 64) * 26**place for place, letter in enumerate(reversed(last)))
        uses = (int(match[1]) for match in _XLSX_STRING_USE.finditer(xml))
        size += sum(lengths[index] for index in uses if index < len(lengths))
        _check(size, cells, source)


def _survey_ods(xml: bytes, source: str) -> dict[int, list[Span]]:
    spans: dict[int, list[Span]] = {}
    size = sum(int(match[1]) for match in re.finditer(rb"""text:c=["'](\d{1,18})""", xml))
    sheet = -1
    earlier_cells = row = rows = column = height = width = 0
    for match in _ODS_TAG.finditer(xml):
        tag, attributes = match[1], match[2] or b""
        counts = {name: int(count) for name, count in _ODS_COUNT.findall(attributes)}
        if tag == b"table":
            sheet += 1
            earlier_cells += height * width
            row = rows = height = width = 0
        elif tag == b"table-row":
            row, rows, column = row + rows, counts.get(b"rows-repeated", 1), 0
        else:
            columns = counts.get(b"columns-repeated", 1)
            if b"value" in attributes:
                height, width = row + rows, max(width, column + columns)
                size += rows * columns * (xml.find(b"</table:", match.end()) - match.end())
                _check(size, earlier_cells + height * width, source)
                last = row + counts.get(b"rows-spanned", 1) - 1, column + counts.get(b"columns-spanned", 1) - 1
                if last != (row, column):
                    spans.setdefault(sheet, []).append(((row, column), last))
            column += columns
    return spans
