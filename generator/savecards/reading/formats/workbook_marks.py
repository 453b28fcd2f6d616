"""What calamine doesn't tell of a workbook: its hidden rows and columns, struck-out text and comments."""

import io
import posixpath
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from savecards.reading.formats.located import STRIKE

# Most workbooks have none of these, and are not parsed twice.
_XLSX_MARK = re.compile(rb"""hidden=["'](?:1|true)|strike(?! val=["'](?:0|false))|commentList""")
_ODS_MARK = re.compile(
    rb"""table:visibility=["'](?:collapse|filter)|line-through-(?:style|type)=["'](?!none)|<office:annotation"""
)
_MOST_REPEATS = 20_000
_MOST_COLUMNS = 1000


@dataclass
class Marks:
    """Rows and columns count from 1."""

    hidden_rows: set[int] = field(default_factory=set)
    hidden_columns: set[int] = field(default_factory=set)
    # By row and column: the text with its struck parts marked, or nothing where all of it is struck.
    struck: dict[tuple[int, int], str] = field(default_factory=dict)
    comments: dict[tuple[int, int], str] = field(default_factory=dict)


def marks_of(parts: dict[str, bytes]) -> dict[str, Marks]:
    """By sheet."""
    if "content.xml" in parts:
        is_marked = any(_ODS_MARK.search(parts.get(name, b"")) for name in ("content.xml", "styles.xml"))
        return _ods_marks(parts) if is_marked else {}
    return _xlsx_marks(parts) if any(map(_XLSX_MARK.search, parts.values())) else {}


def _tag(element: Element) -> str:
    return element.tag.rpartition("}")[2]


def _attribute(element: Element, name: str, default: str = "") -> str:
    return next((value for key, value in element.items() if key.rpartition("}")[2] == name), default)


def _marked(runs: Iterable[tuple[str, bool]]) -> str:
    return "".join(f"{STRIKE}{text}{STRIKE}" if is_struck and text.strip() else text for text, is_struck in runs)


def _parsed(parts: dict[str, bytes], name: str) -> Element:
    return ElementTree.fromstring(parts.get(name, b"<none/>"))


def _finished_elements(xml: bytes) -> Iterator[Element]:
    """Each row is dropped once it has been seen, so that a large sheet is never all in memory."""
    for _, element in ElementTree.iterparse(io.BytesIO(xml)):
        yield element
        if _tag(element) in ("row", "table-row"):
            element.clear()


def _has_strike(font: Element | None) -> bool:
    strike = None if font is None else font.find("{*}strike")
    return strike is not None and strike.get("val", "1") not in ("0", "false")


def _xlsx_marks(parts: dict[str, bytes]) -> dict[str, Marks]:
    styles = _parsed(parts, "xl/styles.xml")
    struck_fonts = {str(index) for index, font in enumerate(styles.findall("{*}fonts/{*}font")) if _has_strike(font)}
    formats = styles.findall("{*}cellXfs/{*}xf")
    struck_formats = {str(index) for index, one in enumerate(formats) if one.get("fontId") in struck_fonts}
    strings = {str(index): one for index, one in enumerate(_parsed(parts, "xl/sharedStrings.xml"))}
    targets = {link.get("Id"): link.get("Target", "") for link in _parsed(parts, "xl/_rels/workbook.xml.rels")}
    marks = {}
    for sheet in _parsed(parts, "xl/workbook.xml").findall("{*}sheets/{*}sheet"):
        name = _part_name("xl", targets.get(_attribute(sheet, "id"), ""))
        if name in parts:
            marks[sheet.get("name", "")] = _xlsx_sheet_marks(parts[name], struck_formats, strings)
            marks[sheet.get("name", "")].comments = dict(_xlsx_comments(parts, name))
    return marks


def _xlsx_comments(parts: dict[str, bytes], sheet: str) -> Iterator[tuple[tuple[int, int], str]]:
    folder, name = posixpath.split(sheet)
    for link in _parsed(parts, f"{folder}/_rels/{name}.rels"):
        if link.get("Type", "").endswith("/comments"):
            for comment in _parsed(parts, _part_name(folder, link.get("Target", ""))).findall(".//{*}comment"):
                cell = comment.get("ref", "A1")
                yield (int(re.sub(r"\D", "", cell)), _column_number(cell)), "".join(comment.itertext())


def _part_name(folder: str, target: str) -> str:
    return posixpath.normpath(posixpath.join("/", folder, target)).lstrip("/")


def _xlsx_sheet_marks(xml: bytes, struck_formats: set[str], strings: dict[str, Element]) -> Marks:
    marks = Marks()
    row = 0
    for element in _finished_elements(xml):
        is_hidden = element.get("hidden") in ("1", "true")
        if _tag(element) == "col" and is_hidden:
            last = min(int(element.get("max", 0)), _MOST_REPEATS)
            marks.hidden_columns.update(range(max(1, int(element.get("min", 1))), last + 1))
        if _tag(element) != "row":
            continue
        row, column = int(element.get("r", row + 1)), 0
        if is_hidden:
            marks.hidden_rows.add(row)
        for cell in element:
            column = _column_number(cell.get("r", "")) or column + 1
            is_struck = cell.get("s") in struck_formats
            string = strings.get(cell.findtext("{*}v", "")) if cell.get("t") == "s" else cell.find("{*}is")
            runs = [] if string is None else [_xlsx_run(run, is_struck) for run in string.findall("{*}r")]
            if any(struck for _, struck in runs) or (is_struck and not runs):
                marks.struck[row, column] = _marked(runs)
    return marks


def _xlsx_run(run: Element, cell_is_struck: bool) -> tuple[str, bool]:
    font = run.find("{*}rPr")
    return run.findtext("{*}t", ""), cell_is_struck if font is None else _has_strike(font)


def _column_number(reference: str) -> int:
    number = 0
    for letter in reference.rstrip("0123456789").upper():
        number = 26 * number + ord(letter) - ord("A") + 1
    return number


class _OdsStyles:
    def __init__(self) -> None:
        self.strikes: dict[str, bool] = {}

    def add(self, style: Element) -> None:
        """A parent comes before its children."""
        properties = style.find("{*}text-properties")
        line = ""
        if properties is not None:
            line = _attribute(properties, "text-line-through-style") or _attribute(properties, "text-line-through-type")
        if line:
            self.strikes[_attribute(style, "name")] = line != "none"
        elif (parent := _attribute(style, "parent-style-name")) in self.strikes:
            self.strikes[_attribute(style, "name")] = self.strikes[parent]

    def runs(self, element: Element, is_struck: bool, depth: int = 0) -> Iterator[tuple[str, bool]]:
        is_struck = self.strikes.get(_attribute(element, "style-name"), is_struck)
        yield " " if _tag(element) in ("s", "tab") else element.text or "", is_struck
        for child in element if depth < 20 else ():
            yield from self.runs(child, is_struck, depth + 1)
            yield child.tail or "", is_struck


def _ods_marks(parts: dict[str, bytes]) -> dict[str, Marks]:
    styles = _OdsStyles()
    for style in _parsed(parts, "styles.xml").findall(".//{*}style"):
        styles.add(style)
    sheets: dict[str, Marks] = {}
    marks, row = Marks(), 1
    column_styles: list[str] = []
    for element in _finished_elements(parts["content.xml"]):
        tag = _tag(element)
        if tag == "style":
            styles.add(element)
        elif tag == "table":
            sheets[_attribute(element, "name")] = marks
            marks, row, column_styles = Marks(), 1, []
        elif tag == "table-column" and len(column_styles) < _MOST_COLUMNS:
            first, count = len(column_styles) + 1, _repeats(element, "columns", _MOST_COLUMNS)
            if _attribute(element, "visibility", "visible") != "visible":
                marks.hidden_columns.update(range(first, first + count))
            column_styles += [_attribute(element, "default-cell-style-name")] * count
        elif tag == "table-row":
            count = int(_attribute(element, "number-rows-repeated", "1"))
            if any(len(cell) for cell in element):
                _mark_ods_rows(element, range(row, row + min(count, _MOST_REPEATS)), column_styles, styles, marks)
            row += count
    return sheets


def _repeats(element: Element, what: str, most: int) -> int:
    return min(int(_attribute(element, f"number-{what}-repeated", "1")), most)


def _mark_ods_rows(element: Element, rows: range, column_styles: list[str], styles: _OdsStyles, marks: Marks) -> None:
    if _attribute(element, "visibility", "visible") != "visible":
        marks.hidden_rows.update(rows)
    column = 1
    for cell in element:
        count = _repeats(cell, "columns", _MOST_COLUMNS)
        if lines_of_a_comment := cell.findall("{*}annotation/{*}p"):
            marks.comments[rows[0], column] = "\n".join("".join(line.itertext()) for line in lines_of_a_comment)
        # Neighbours with one value are written once, though their columns' styles may differ.
        for number in range(column, column + count) if _attribute(cell, "value-type") else ():
            inherited = column_styles[number - 1] if number <= len(column_styles) else ""
            style = _attribute(cell, "style-name") or _attribute(element, "default-cell-style-name") or inherited
            lines = [list(styles.runs(line, styles.strikes.get(style, False))) for line in cell.findall("{*}p")]
            if any(is_struck and text for line in lines for text, is_struck in line):
                marks.struck |= dict.fromkeys(((row, number) for row in rows), "\n".join(map(_marked, lines)))
        column += count
