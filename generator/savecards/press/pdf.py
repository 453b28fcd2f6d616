"""Sheets to PDF. Each plate is embedded once, as a form that any page can draw."""

import hashlib
import io
from collections.abc import Iterator, Sequence
from copy import copy

import pikepdf
from pikepdf import Array, Dictionary, Name, Object, Pdf

from savecards.press.drawing import sheet_code
from savecards.press.ink import Ink
from savecards.press.press import Press
from savecards.press.sheets import Sheet
from savecards.press.typeset import Font

_DUPLEX = {"long-edge": "/DuplexFlipLongEdge", "short-edge": "/DuplexFlipShortEdge"}
_MOST_BOOKMARKS = 200

pikepdf.settings.set_flate_compression_level(3)  # twice as fast as the default, and a little larger


class PdfWriter:
    """Writes any number of PDFs, reading each font once."""

    def __init__(self, press: Press) -> None:
        self.press = press
        self._fonts: dict[str, Font | None] = {}

    def write(self, sheets: Sequence[Sheet], title: str, backs: str = "none") -> bytes:
        pdf, ink = Pdf.new(), Ink(self.press, self._fonts)
        drawn = []
        for sheet in self.press.track(sheets, "Setting pages"):
            code, form_names = sheet_code(sheet, ink)
            drawn.append((pdf.make_stream(code.encode()), form_names))
        # pikepdf copies a stream's bytes only on saving, so the source files stay open until then.
        sources: list[Pdf] = []
        forms = dict(_forms(pdf, ink, sources))
        sources.append(Pdf.open(io.BytesIO(ink.fonts_pdf())))
        fonts = sources[-1].pages[0].obj.Resources.Font
        del fonts["/F1"]  # the Helvetica that ReportLab starts in, which is not embedded
        fonts = pdf.copy_foreign(fonts)
        templates: dict[object, Dictionary] = {}
        pages = []
        for sheet, (stream, form_names) in zip(sheets, drawn, strict=True):
            key = sheet.size, sheet.bleed, form_names
            if key not in templates:
                resources = Dictionary(Font=fonts, XObject=Dictionary({f"/{name}": forms[name] for name in form_names}))
                templates[key] = _blank_page(pdf, sheet, resources)
            page = pdf.make_indirect(copy(templates[key]))
            page["/Contents"] = stream
            pages.append(page)
        pdf.Root.Pages.Kids, pdf.Root.Pages.Count = Array(pages), len(pages)
        _add_bookmarks(pdf, sheets, pages)
        pdf.Root.ViewerPreferences = Dictionary(PrintScaling=Name("/None"), Duplex=Name(_DUPLEX.get(backs, "/Simplex")))
        pdf.docinfo.Title, pdf.docinfo.Creator = title, "savecards"
        output = io.BytesIO()
        pdf.save(
            output,
            min_version="1.7",
            deterministic_id=True,
            object_stream_mode=pikepdf.ObjectStreamMode.generate,
            fix_metadata_version=False,
        )
        return output.getvalue()


def _blank_page(pdf: Pdf, sheet: Sheet, resources: Dictionary) -> Dictionary:
    width, height, bleed = round(sheet.size.width, 3), round(sheet.size.height, 3), round(sheet.bleed, 3)
    page = Dictionary(
        Type=Name.Page, Parent=pdf.Root.Pages, MediaBox=[0, 0, width, height], Resources=pdf.make_indirect(resources)
    )
    if bleed:
        page.BleedBox, page.TrimBox = Array([0, 0, width, height]), Array([bleed, bleed, width - bleed, height - bleed])
    return page


def _add_bookmarks(pdf: Pdf, sheets: Sequence[Sheet], pages: list[Dictionary]) -> None:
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


def _forms(pdf: Pdf, ink: Ink, sources: list[Pdf]) -> Iterator[tuple[str, Object]]:
    opened = {plate: _open(plate.pdf) for plate in dict.fromkeys(plate for plate, _ in ink.plates)}
    sources += opened.values()
    for (plate, number), name in ink.plates.items():
        yield name, _form(pdf, opened[plate].pages[number])
    if ink.shaped:
        content, drops = ink.shaped_pdf()
        sources.append(_open(content))
        for name, page, drop in zip(ink.shaped.values(), sources[-1].pages, drops, strict=True):
            # The text stands at its page's top left, and belongs `drop` below the origin.
            form = _form(pdf, page)
            form.Matrix = Array([1, 0, 0, 1, 0, round(-float(page.mediabox[3]) - drop, 2)])
            yield name, form


def _open(content: bytes) -> Pdf:
    """WeasyPrint gives every subset of a font the same name, and some printers would use one for all."""
    pdf = Pdf.open(io.BytesIO(content))
    for font in pdf.pages[0].obj.Resources.get("/Font", Dictionary()).values():
        if "/DescendantFonts" in font:
            name = str(font.BaseFont)
            tag = "".join(chr(65 + byte % 26) for byte in hashlib.sha256(name.encode() + content).digest()[:6])
            inner = font.DescendantFonts[0]
            font.BaseFont = inner.BaseFont = inner.FontDescriptor.FontName = Name(f"/{tag}{name[7:]}")
    return pdf


def _form(pdf: Pdf, page: pikepdf.Page) -> Object:
    form = pdf.copy_foreign(page.obj.Contents)
    form.Type, form.Subtype = Name.XObject, Name.Form
    form.BBox = Array(list(page.mediabox))
    form.Resources = pdf.copy_foreign(page.obj.Resources)
    return form
