"""A PDF's form fields, or else its text."""

import io
from collections import Counter
from collections.abc import Iterator
from typing import Any, NamedTuple

import pikepdf
from pikepdf import Array, Dictionary, Name, Stream, String
lazy import pypdfium2

from savecards.common.errors import Problem, refusal
from savecards.reading.formats.located import NoPartyError
lazy from savecards.reading.formats.markup import html_as_text

MAX_FIELDS = 100_000
MAX_PAGES = 2000
PAGE_BREAK = "\f"
UNTICKED = "false"
_DAMAGED = "is not a PDF that can be read: it is damaged or cut short."
_DEEPEST_FIELD = 30
_PARAGRAPH_STEP = 1.45  # lines this many times their own height apart are in two paragraphs


class FormField(NamedTuple):
    name: str
    text: str
    copy: int  # merged sheets have a field of each name for each sheet


def form_fields(data: bytes, source: str) -> list[FormField]:
    """Those that are filled in, and the boxes that are not ticked."""
    try:
        with pikepdf.open(io.BytesIO(data)) as pdf:
            fields = list(_fields(pdf, source))
            is_our_own = str(pdf.docinfo.get("/Creator", "")).startswith("savecards")
    except pikepdf.PasswordError:
        raise refusal(source, "is encrypted. Open it with its password, and save a copy without one.") from None
    except pikepdf.PikepdfError, RuntimeError, ValueError, TypeError, AttributeError:
        raise refusal(source, _DAMAGED) from None
    if any(field.text != UNTICKED for field in fields):
        return fields
    if is_our_own:
        raise NoPartyError(Problem(source, "was printed by savecards. Give the party file that it was made from."))
    return []


def printed_text(data: bytes, source: str) -> str:
    """With a `PAGE_BREAK` between pages, and a blank line between paragraphs."""
    try:
        with pypdfium2.PdfDocument(data) as document:
            if len(document) > MAX_PAGES:
                raise refusal(source, f"is over the limit of {MAX_PAGES:,} pages.")
            text = PAGE_BREAK.join("\n".join(_lines(page.get_textpage())) for page in document)
    except pypdfium2.PdfiumError:
        raise refusal(source, _DAMAGED) from None
    if not text.strip():
        message = "is a PDF with no text and no filled-in form fields: if it is a scan, type the scores in."
        raise NoPartyError(Problem(source, message))
    return text


def _lines(page: Any) -> Iterator[str]:
    position, last_bottom = 0, None
    for line in page.get_text_range().split("\r\n"):
        if line.strip() and position < page.count_chars():
            _, bottom, _, top = page.get_charbox(position, loose=True)
            if last_bottom is not None and last_bottom - bottom > _PARAGRAPH_STEP * (top - bottom):
                yield ""
            last_bottom = bottom
            # PDFium joins a word that was broken with a hyphen, and marks the place.
            yield line.replace("\ufffe", "").replace("\x02", "").replace(PAGE_BREAK, " ")
        position += len(line) + 2


def _fields(pdf: pikepdf.Pdf, source: str) -> Iterator[FormField]:
    copies: Counter[str] = Counter()
    seen = set()
    for widget in _widgets(pdf, source):
        lineage = _lineage(widget)
        named = next((node for node in lineage if "/T" in node), None)
        if named is None:
            continue
        text = _value(lineage)
        # A field may be shown in several places, and a widget of it may have a value of its own.
        identity = (named.objgen, text) if named.is_indirect else None
        if identity is None or identity not in seen:
            seen.add(identity)
            name = ".".join(str(node.T) for node in reversed(lineage) if "/T" in node)[-200:]
            if text:
                yield FormField(name, text, copies[name])
            copies[name] += 1


def _widgets(pdf: pikepdf.Pdf, source: str) -> Iterator[Dictionary]:
    """Merging PDFs can leave fields off the form's list, so those on the pages are looked at too."""
    form = pdf.Root.get("/AcroForm")
    listed = form.get("/Fields") if isinstance(form, Dictionary) else None
    on_pages = [one for page in pdf.pages for one in page.obj.get("/Annots", Array()) if isinstance(one, Dictionary)]
    widgets = [one for one in on_pages if one.get("/Subtype") == Name.Widget]
    waiting: list[object] = [*widgets, *(listed if isinstance(listed, Array) else ())][::-1]
    seen = set()
    for _ in range(2 * MAX_FIELDS):
        if not waiting:
            return
        node = waiting.pop()
        if not isinstance(node, Dictionary) or (node.is_indirect and node.objgen in seen):
            continue
        seen.add(node.objgen)
        if kids := list(node.get("/Kids", Array())):
            waiting += reversed(kids)
        else:
            yield node
    raise refusal(source, f"is over the limit of {MAX_FIELDS:,} form fields.")


def _lineage(widget: Dictionary) -> list[Dictionary]:
    """The widget, and then each field that it inherits from."""
    lineage = [widget]
    while isinstance(parent := lineage[-1].get("/Parent"), Dictionary) and len(lineage) < _DEEPEST_FIELD:
        lineage.append(parent)
    return lineage


def _value(lineage: list[Dictionary]) -> str:
    def inherited(key: str) -> object:
        return next((node[key] for node in lineage if key in node), None)

    value, options = inherited("/V"), inherited("/Opt")
    if inherited("/FT") == Name.Btn and value in (None, Name.Off):
        return UNTICKED if value is not None or "/AS" in lineage[0] else ""
    # A drop-down stores a code, and shows a label.
    pairs = [one for one in options if isinstance(one, Array) and len(one) == 2] if isinstance(options, Array) else []
    labels = {_text(pair[0]): _text(pair[1]) for pair in pairs}
    rich_text = _text(inherited("/RV"))
    chosen = map(_text, value) if isinstance(value, Array) else [_text(value)]
    return "; ".join(labels.get(one, one) for one in chosen) or (html_as_text(rich_text) if rich_text else "")


def _text(value: object) -> str:
    if isinstance(value, Name):
        return str(value)[1:]
    if isinstance(value, Stream):
        value = String(value.read_bytes())
    return str(value).replace("\r\n", "\n").replace("\r", "\n").strip() if isinstance(value, String | int) else ""
