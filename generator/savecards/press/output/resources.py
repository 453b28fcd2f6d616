"""Everything that a PDF's drawing code names, each embedded once: plates, guides, icons, pictures and fonts."""

import hashlib
from collections.abc import Callable, Mapping, Sequence

from pydyf import Dictionary

from savecards.press.output.borrowed_pages import BorrowedPages
from savecards.press.output.drawing import Drawing
from savecards.press.output.embedded_fonts import glyph_font
from savecards.press.output.ink import Ink
from savecards.press.output.pdf_file import PdfFile, Reference, corners
from savecards.press.output.pictures import PictureUse, is_svg
from savecards.press.plates.plate import Plate
from savecards.press.press import Press
from savecards.press.sheets.guides import Guides
from savecards.press.sizes import MM, Box, Size
from savecards.press.text.fonts import ICON_FONT
from savecards.press.values import Picture
lazy from savecards.press.output.dismantling import dismantled
lazy from savecards.press.output.icons import icon_outline
lazy from savecards.press.output.rasters import embed_rasters

_BEYOND_THE_TRIM = 20 * MM  # more than any bleed
_ICON_CODES: dict[str, bytes] = {}  # the icon font is ours, so they hold for the whole process


class Resources:
    def __init__(self, pdf: PdfFile, ink: Ink, press: Press) -> None:
        self._pdf, self._ink, self._press = pdf, ink, press
        self._borrowed_by_key: dict[str, BorrowedPages] = {}

    def of_pages(self) -> Reference:
        pdf, ink = self._pdf, self._ink
        forms = {name: self._plate_form(plate, number) for (plate, number), name in ink.plates.items()}
        for icon, name in ink.icons.items():
            forms[name] = self._form(self._icon_code(icon), Box(0, 0, 1, 1).grown(0.2), Dictionary())
        forms |= self._picture_forms()
        fonts = pdf.add(
            Dictionary({used.name: glyph_font(pdf, font, used.letters) for font, used in ink.fonts.items()})
        )
        of_faces = self._named(forms, fonts)
        for name, (face, code) in ink.faces.items():
            box = Box(0, 0, face.size.width, face.size.height).grown(_BEYOND_THE_TRIM)
            forms[name] = self._form(code.encode(), box, of_faces)
        for guides, name in ink.guides.items():
            forms[name] = self._guides_form(guides)
        return self._named(forms, fonts)

    def _named(self, forms: Mapping[str, Reference], fonts: Reference) -> Reference:
        return self._pdf.add_dictionary(Font=fonts, XObject=Dictionary(forms))

    def _icon_code(self, icon: str) -> bytes:
        if icon not in _ICON_CODES:
            key = f"icon {self._press.assets.digest(ICON_FONT)} {icon}"
            _ICON_CODES[icon] = self._press.cached(key, lambda: icon_outline(self._press.fonts, icon).encode())
        return _ICON_CODES[icon]

    def _form(self, code: bytes, box: Box, resources: object) -> Reference:
        return self._pdf.add_stream(code, Type="/XObject", Subtype="/Form", BBox=corners(box), Resources=resources)

    def _borrowed(self, key: str, make_pdf: Callable[[], bytes]) -> BorrowedPages:
        if key not in self._borrowed_by_key:
            parts = self._press.cached(key, lambda: dismantled(make_pdf()))
            self._borrowed_by_key[key] = BorrowedPages(self._pdf, parts)
        return self._borrowed_by_key[key]

    def _guides_form(self, guides: Guides) -> Reference:
        borrowed = self._borrowed(f"guides {guides}", lambda: self._press.workshop.guides(guides))
        return borrowed.form(borrowed.pages[0])

    def _plate_form(self, plate: Plate, number: int) -> Reference:
        borrowed = self._borrowed(f"pages {hashlib.sha256(plate.pdf).hexdigest()}", lambda: plate.pdf)
        page = borrowed.pages[number]
        drop = round(page.top_of_trim - plate.height, 2)  # a strip hangs from the top of a taller page
        return borrowed.form(page, (1, 0, 0, 1, 0, -drop if drop > 0.1 else 0))

    def _picture_forms(self) -> dict[str, Reference]:
        uses_of: dict[Picture, list[PictureUse]] = {}
        for use in self._ink.pictures:
            uses_of.setdefault(use.picture, []).append(use)
        forms = {}
        raster_uses = {picture: uses for picture, uses in uses_of.items() if not is_svg(picture)}
        rasters = embed_rasters(self._pdf, raster_uses, self._press.track) if raster_uses else {}
        for picture, uses in uses_of.items():
            art, places = rasters.get(picture) or self._svg(picture, uses)
            for use, place in zip(uses, places, strict=True):
                code = str(Drawing().draw_at("Art", place.x, place.y, place.width, place.height))
                resources = Dictionary({"XObject": Dictionary({"Art": art})})
                forms[self._ink.pictures[use]] = self._form(code.encode(), use.box, resources)
        return forms

    def _svg(self, picture: Picture, uses: Sequence[PictureUse]) -> tuple[Reference, list[Box]]:
        """As a form of side 1, so that it is placed as an image is."""
        key = f"svg {hashlib.sha256(picture.data).hexdigest()}"
        borrowed = self._borrowed(key, lambda: self._press.workshop.svg_as_pdf(picture))
        page = borrowed.pages[0]
        form = borrowed.form(page, (1 / page.width, 0, 0, 1 / page.height, 0, 0))
        return form, [use.whole(Size(page.width, page.height)) for use in uses]
