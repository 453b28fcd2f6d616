"""From a file to its records, by way of its format and its layout."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from savecards.common.errors import Problem
from savecards.common.files import Source, decode
from savecards.reading.formats.delimited import DELIMITERS, delimited_sheet, first_rows
from savecards.reading.formats.kinds import Kind, binary_kind, text_kind
from savecards.reading.formats.located import NoPartyError
from savecards.reading.formats.sheet import Row
from savecards.reading.grammar.headings import heading_of
from savecards.reading.layouts.records import Record
from savecards.reading.layouts.table_headings import (
    FEWEST_HEADINGS,
    SEARCHED_ROWS,
    headings_found,
    is_heading_line,
    lexicon_of_table,
)
from savecards.reading.layouts.tables import table_records
from savecards.reading.words.fields import IDENTITY_FIELDS
from savecards.reading.words.lexicon import Lexicon
lazy from savecards.reading.formats.pdf import form_fields, printed_text
lazy from savecards.reading.formats.workbook import workbook_sheets
lazy from savecards.reading.layouts.forms import form_records
lazy from savecards.reading.layouts.text.records import has_stats, text_records
lazy from savecards.reading.layouts.trees import tree_records


class Contents(NamedTuple):
    records: Iterable[Record]
    is_unicode: bool = True
    is_typed: bool = False


def records_in(source: Source, english: Lexicon, code_page: str, is_in_a_folder: bool = False) -> Contents:
    # Each format's parser is imported where it is needed, so that a run loads only its own.
    kind = binary_kind(source)
    if kind is Kind.PDF:
        return _pdf_contents(source, english, is_in_a_folder)
    if kind is Kind.WORKBOOK:
        sheets = workbook_sheets(source.data, source.name)
        return Contents(record for sheet in sheets for record in table_records(sheet, english))
    text, is_unicode = decode(source.data, source.name, code_page)
    text = text.replace("\r\n", "\n").replace("\r", "\n").rstrip("\x1a")
    if not text.strip():
        raise NoPartyError(Problem(source.name, "is empty."))
    return _text_contents(text, source.name, english)._replace(is_unicode=is_unicode)


def _pdf_contents(source: Source, english: Lexicon, is_in_a_folder: bool) -> Contents:
    if fields := form_fields(source.data, source.name):
        return Contents(form_records(fields, source.name, english))
    if is_in_a_folder:  # where rulebooks and adventures lie beside the party's sheets
        raise NoPartyError(Problem(source.name, "is no form, so its text is read only when it is named."))
    text = printed_text(source.data, source.name)
    return Contents(text_records(text, source.name, english, has_pages=True), is_typed=True)


def _text_contents(text: str, name: str, english: Lexicon) -> Contents:
    kind = text_kind(name, text)
    if kind in (Kind.YAML, Kind.JSON):
        return Contents(tree_records(text, kind, name, english))
    trials = {one: first_rows(text, one, SEARCHED_ROWS) for one in DELIMITERS if one in text}
    delimiter, lexicon = _delimiter(trials, english)
    if delimiter and (kind is Kind.TABLE or _is_one_table(trials[delimiter], delimiter, lexicon)):
        return Contents(table_records(delimited_sheet(text, delimiter, name), english))

    if kind is Kind.TABLE and not has_stats(text, english):
        return Contents(table_records(delimited_sheet(text, max(",;\t", key=text.count), name), english))
    return Contents(text_records(text, name, english), is_typed=True)


def _delimiter(trials: dict[str, list[Row]], english: Lexicon) -> tuple[str, Lexicon]:
    """The one that yields most known headings, in English if any does. A "sep=;" line is then just a title row."""
    for tries_others in (False, True):
        lexicons = {one: lexicon_of_table(rows, english) if tries_others else english for one, rows in trials.items()}
        found = {one: max(headings_found(rows, lexicons[one])) for one, rows in trials.items()}
        best = max(found, key=found.__getitem__, default="")
        if best and found[best] >= FEWEST_HEADINGS:
            return best, lexicon_of_table(trials[best], english)
    return "", english


def _is_one_table(trial: list[Row], delimiter: str, lexicon: Lexicon) -> bool:
    """Whether a text file is a table under some title rows, and not typed text with a table in it."""
    rows = [cells for _, cells in trial if not cells[0].startswith("#")]
    if delimiter == "|" and any(all(set(cell) <= set("-: ") for cell in cells) for cells in rows):
        return False  # Markdown's
    across = next((index for index, cells in enumerate(rows) if is_heading_line(cells, lexicon)), None)
    if across is None:
        return _has_headings_down_its_side(rows, delimiter, lexicon)
    says_who = any(heading_of(cell, lexicon).field in IDENTITY_FIELDS for cell in rows[across])
    wide_rows = sum(len(cells) > 2 for cells in rows[across:])
    is_mostly_table = delimiter in ",;" or 2 * wide_rows > len(rows) - across
    return (says_who or across == 0) and is_mostly_table and not any(":" in cell for cell in rows[across])


def _has_headings_down_its_side(rows: list[Sequence[str]], delimiter: str, lexicon: Lexicon) -> bool:
    labelled = [cells for cells in rows if heading_of(cells[0], lexicon).field and not cells[0].endswith(":")]
    is_stacked = len(labelled) > len({cells[0] for cells in labelled}) + 1  # one character's labels under another's
    numbered = [cell for cells in labelled for cell in cells[1:] if cell[:1].isdigit()]
    has_labels_within = any(heading_of(cell.split()[-1], lexicon).field for cell in numbered)  # "Str, 13 Int, 9"
    is_ragged = delimiter == "\t" and min(map(len, rows)) == 1 and all(len(cells) <= 2 for cells in labelled)
    return 2 * len(labelled) >= len(rows) and not (is_stacked or has_labels_within or is_ragged)
