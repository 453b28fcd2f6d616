"""Sheets to PDF."""

import io
from collections.abc import Sequence
from copy import copy
from typing import NamedTuple

import pikepdf
from pikepdf import Array, Dictionary, Name, Object, Pdf

from savecards.press.output.form_fields import FormWriter
from savecards.press.output.ink import Ink
from savecards.press.output.resources import Resources
from savecards.press.output.streams import page_stream
from savecards.press.press import Press
from savecards.press.sheets.grid import Backs
from savecards.press.sheets.imposition import Sheet

_DUPLEX = {Backs.LONG_EDGE: Name.DuplexFlipLongEdge, Backs.SHORT_EDGE: Name.DuplexFlipShortEdge}
_MOST_BOOKMARKS = 200


class Document(NamedTuple):
    name: str  # for warnings
    title: str
    language: str
    sheets: Sequence[Sheet]
    backs: Backs = Backs.NONE


def write_pdf(document: Document, press: Press) -> bytes:
    pdf, ink = Pdf.new(), Ink(press, document.name)
    forms = FormWriter(pdf, press.fonts)
    drawn = []
    for sheet in press.track(document.sheets, "Setting pages"):
        code, fields = ink.sheet(sheet)
        drawn.append((page_stream(pdf, code), fields))
    resources = Resources(pdf, ink, press)
    shared = resources.of_pages()

    blank_pages: dict[object, Dictionary] = {}
    pages = []
    for sheet, (stream, fields) in zip(document.sheets, drawn, strict=True):
        if (sheet.size, sheet.bleed) not in blank_pages:
            blank_pages[sheet.size, sheet.bleed] = _blank_page(pdf, sheet, shared)
        page = pdf.make_indirect(copy(blank_pages[sheet.size, sheet.bleed]))
        page["/Contents"] = stream
        if fields:
            forms.add(page, fields)
        pages.append(page)
    forms.finish()
    pdf.Root.Pages.Kids, pdf.Root.Pages.Count = Array(pages), len(pages)
    _add_bookmarks(pdf, document.sheets, pages)
    pdf.Root.ViewerPreferences = Dictionary(
        PrintScaling=Name("/None"), Duplex=_DUPLEX.get(document.backs, Name.Simplex)
    )
    pdf.Root.Lang = document.language
    pdf.docinfo.Title, pdf.docinfo.Creator = document.title, "savecards"
    output = io.BytesIO()
    pdf.save(
        output,
        min_version="1.7",
        deterministic_id=True,
        object_stream_mode=pikepdf.ObjectStreamMode.generate,
        fix_metadata_version=False,
    )
    return output.getvalue()


def _blank_page(pdf: Pdf, sheet: Sheet, resources: Object) -> Dictionary:
    width, height, bleed = round(sheet.size.width, 3), round(sheet.size.height, 3), round(sheet.bleed, 3)
    page = Dictionary(Type=Name.Page, Parent=pdf.Root.Pages, MediaBox=[0, 0, width, height], Resources=resources)
    if bleed:
        page.BleedBox, page.TrimBox = Array([0, 0, width, height]), Array([bleed, bleed, width - bleed, height - bleed])
    return page


def _add_bookmarks(pdf: Pdf, sheets: Sequence[Sheet], pages: Sequence[Object]) -> None:
    """A bookmark where each subject first appears. A long run of single cards gets one every so often."""
    firsts: dict[tuple[str, bool], int] = {}
    for number, sheet in enumerate(sheets):
        for placement in sheet.placements:
            firsts.setdefault((placement.proof.bookmark, placement.proof.bookmark != placement.proof.about), number)
    step = 1 + len(firsts) // _MOST_BOOKMARKS
    with pdf.open_outline() as outline:
        for index, ((title, is_group), number) in enumerate(firsts.items()):
            if is_group or index % step == 0:
                outline.root.append(pikepdf.OutlineItem(title, Array([pages[number], Name.Fit])))
