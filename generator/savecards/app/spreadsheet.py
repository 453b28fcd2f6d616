"""party.csv, cell for cell: the app keeps what was typed, where reading keeps only what it means."""

import csv
import io
from collections.abc import Sequence
from dataclasses import replace
from itertools import zip_longest

from savecards import UserError
from savecards.app.document import Document, check_row_count, new_id
from savecards.common.errors import refusal
from savecards.common.files import USUAL_CODE_PAGE, Source, code_page, decode
from savecards.drafting import fields_under
from savecards.reading.formats.sheet import guarded, unguarded

_DELIMITERS = ",;\t"


def as_csv(document: Document) -> bytes:
    writer = csv.writer(output := io.StringIO(), delimiter=document.delimiter)
    writer.writerow(map(guarded, document.columns.values()))
    writer.writerows([guarded(row.get(key, "")) for key in document.columns] for row in document.rows.values())
    return output.getvalue().encode("utf-8-sig")  # Excel needs the mark to read other letters as UTF-8


def as_typed(file: Source, document: Document, encoding: str | None) -> Document | None:
    """The document with the file's columns and rows. None if it is more than one line of headings over its rows."""
    text = decode(file.data, file.name, code_page(encoding) if encoding else USUAL_CODE_PAGE).text
    delimiter = max(_DELIMITERS, key=text.partition("\n")[0].count)
    try:
        lines = [cells for cells in csv.reader(io.StringIO(text, newline=""), delimiter=delimiter) if any(cells)]
    except csv.Error:
        return None
    if not lines or not text.strip():  # as it may be for a moment, while another program saves it
        raise refusal(file.name, "is empty.")
    check_row_count(len(lines) - 1)
    headings = [unguarded(cell).strip() for cell in lines[0]]
    keys = fields_under(headings)
    named = [key for key in keys if key]
    rows = [_row(keys, cells) for cells in lines[1:]]
    if len(set(named)) < len(named) or any("" in row for row in rows):
        return None
    columns = {key: heading for key, heading in zip(keys, headings, strict=True) if key}
    typed = replace(document, columns=columns, rows={new_id(): row for row in rows}, delimiter=delimiter)
    try:
        draft = typed.draft()
    except UserError:  # with damaged options or rules there are no targets to compare, and the page says so
        return typed
    return typed if draft.reads_as(Source(file.name, text.encode())) else None


def _row(keys: Sequence[str], cells: Sequence[str]) -> dict[str, str]:
    return {key: unguarded(text) for key, text in zip_longest(keys, cells, fillvalue="") if text}
