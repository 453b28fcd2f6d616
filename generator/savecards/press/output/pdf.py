"""Sheets to PDF."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from pydyf import Array, Dictionary, String

from savecards.press.output.ink import Ink
from savecards.press.output.pdf_file import PdfFile, Reference
from savecards.press.output.resources import Resources
from savecards.press.press import Press
from savecards.press.sheets.grid import Backs
from savecards.press.sheets.imposition import Sheet
lazy from savecards.press.output.form_fields import add_form

_DUPLEX = {Backs.LONG_EDGE: "/DuplexFlipLongEdge", Backs.SHORT_EDGE: "/DuplexFlipShortEdge"}
_MOST_BOOKMARKS = 200


class Document(NamedTuple):
    name: str  # for warnings
    title: str
    language: str
    sheets: Sequence[Sheet]
    backs: Backs = Backs.NONE


def write_pdf(document: Document, press: Press) -> bytes:
    pdf, ink = PdfFile(), Ink(press, document.name)
    pages, pages_with_fields = [], []
    for sheet in press.track(document.sheets, "Setting pages"):
        code, fields = ink.sheet(sheet)
        page = _page(sheet, pdf.pages.reference, pdf.add_stream(code.encode()))
        pdf.add_page(page)
        pages.append(page)
        if fields:
            pages_with_fields.append((page, fields))
    resources = Resources(pdf, ink, press).of_pages()
    for page in pages:
        page["Resources"] = resources
    if pages_with_fields:
        add_form(pdf, pages_with_fields, press.fonts)

    duplex = _DUPLEX.get(document.backs, "/Simplex")
    pdf.catalog["ViewerPreferences"] = Dictionary({"PrintScaling": "/None", "Duplex": duplex})
    pdf.catalog["Outlines"] = _outline(pdf, document.sheets, pages)
    pdf.catalog["Lang"] = String(document.language)
    pdf.info.update(Title=String(document.title), Creator=String("savecards"))
    return pdf.to_bytes()


def _page(sheet: Sheet, parent: Reference, contents: Reference) -> Dictionary:
    width, height, bleed = round(sheet.size.width, 3), round(sheet.size.height, 3), round(sheet.bleed, 3)
    whole = Array([0, 0, width, height]).data
    page = Dictionary({"Type": "/Page", "Parent": parent, "MediaBox": whole, "Contents": contents})
    if bleed:
        page.update(BleedBox=whole, TrimBox=Array([bleed, bleed, width - bleed, height - bleed]))
    return page


def _outline(pdf: PdfFile, sheets: Sequence[Sheet], pages: Sequence[Dictionary]) -> Reference:
    """A bookmark where each subject first appears. A long run of single cards gets one every so often."""
    firsts: dict[tuple[str, bool], int] = {}
    for number, sheet in enumerate(sheets):
        for placement in sheet.placements:
            firsts.setdefault((placement.proof.bookmark, placement.proof.bookmark != placement.proof.about), number)
    step = 1 + len(firsts) // _MOST_BOOKMARKS
    outline = Dictionary({"Type": "/Outlines"})
    parent = pdf.add(outline)
    bookmarks = [
        Dictionary({"Title": String(title), "Parent": parent, "Dest": Array([pages[number].reference, "/Fit"])})
        for index, ((title, is_group), number) in enumerate(firsts.items())
        if is_group or index % step == 0
    ]
    references = [pdf.add(bookmark) for bookmark in bookmarks]
    for earlier, later in pairwise(bookmarks):
        earlier["Next"], later["Prev"] = later.reference, earlier.reference
    outline.update(First=references[0], Last=references[-1], Count=len(bookmarks))
    return parent
