"""Embedding plates and shaped text in ReportLab's PDF, each once, as a form that any page can draw."""

import hashlib
import io
from collections.abc import Iterable

import pikepdf

from generator.press.plate import Plate
from generator.press.press import Proof


class Forms:
    def __init__(self) -> None:
        self._plates: dict[tuple[Plate, int], str] = {}
        self._pages: list[list[str]] = []
        self._shaped_pdf = b""
        self._drops: list[float] = []

    def plate_name(self, proof: Proof) -> str:
        return self._plates.setdefault((proof.plate, proof.page_number), f"Plate{len(self._plates)}")

    def used_on_page(self, plates: Iterable[str], shaped: Iterable[int]) -> None:
        self._pages.append([*dict.fromkeys(plates), *(f"Text{number}" for number in sorted(shaped))])

    def add_shaped(self, pdf: bytes, drops: list[float]) -> None:
        """Each page holds a text at its top left, which belongs `drop` below the origin."""
        self._shaped_pdf, self._drops = pdf, drops

    def embed(self, drawing: io.BytesIO, duplex: str) -> bytes:
        pdf = pikepdf.open(drawing)
        sources = {plate: _open(plate.pdf) for plate in dict.fromkeys(plate for plate, _ in self._plates)}
        forms = {name: _form(pdf, sources[plate].pages[number]) for (plate, number), name in self._plates.items()}
        if self._drops:
            shaped = _open(self._shaped_pdf)
            for number, (page, drop) in enumerate(zip(shaped.pages, self._drops, strict=True)):
                form = forms[f"Text{number}"] = _form(pdf, page)
                form.Matrix = pikepdf.Array([1, 0, 0, 1, 0, round(-float(page.mediabox[3]) - drop, 2)])
        for page, names in zip(pdf.pages, self._pages, strict=True):
            page.obj.Resources.XObject = pikepdf.Dictionary({f"/{name}": forms[name] for name in names})
        pdf.Root.ViewerPreferences.Duplex = pikepdf.Name(f"/{duplex}")
        del pdf.trailer.ID, pdf.docinfo.CreationDate, pdf.docinfo.ModDate
        output = io.BytesIO()
        pdf.save(
            output,
            deterministic_id=True,
            object_stream_mode=pikepdf.ObjectStreamMode.generate,
            stream_decode_level=pikepdf.StreamDecodeLevel.none,
            fix_metadata_version=False,
        )
        return output.getvalue()


def _open(content: bytes) -> pikepdf.Pdf:
    """WeasyPrint gives every subset of a font the same name, and some printers would use one for all."""
    pdf = pikepdf.open(io.BytesIO(content))
    for font in pdf.pages[0].obj.Resources.get("/Font", pikepdf.Dictionary()).values():
        if "/DescendantFonts" in font:
            name = str(font.BaseFont)
            tag = "".join(chr(65 + byte % 26) for byte in hashlib.sha256(name.encode() + content).digest()[:6])
            inner = font.DescendantFonts[0]
            font.BaseFont = inner.BaseFont = inner.FontDescriptor.FontName = pikepdf.Name(f"/{tag}{name[7:]}")
    return pdf


def _form(pdf: pikepdf.Pdf, page: pikepdf.Page) -> pikepdf.Object:
    form = pdf.copy_foreign(page.obj.Contents)
    form.Type, form.Subtype = pikepdf.Name.XObject, pikepdf.Name.Form
    form.BBox = pikepdf.Array(list(page.mediabox))
    form.Resources = pdf.copy_foreign(page.obj.Resources)
    return form
