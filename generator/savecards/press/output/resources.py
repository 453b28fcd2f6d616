"""Everything that a PDF's drawing code names, each embedded once: plates, guides, icons, pictures and fonts."""

import hashlib
import io
from collections.abc import Sequence

from pikepdf import Array, Dictionary, Name, Object, Page, Pdf

from savecards.press.output.drawing import Drawing
from savecards.press.output.embedded_fonts import glyph_font, subset_tag
from savecards.press.output.icons import icon_outline
from savecards.press.output.ink import Ink
from savecards.press.output.pictures import PictureUse, is_svg
from savecards.press.output.streams import recurring_stream
from savecards.press.press import Press
from savecards.press.sheets.guides import Guides
from savecards.press.sizes import MM, Box, Size
from savecards.press.text.fonts import ICON_FONT
from savecards.press.values import Picture
lazy from savecards.press.output.rasters import embed_rasters

_BEYOND_THE_TRIM = 20 * MM  # more than any bleed
_SUBSET_TAG_LENGTH = len("/ABCDEF")
_ICON_CODES: dict[str, str] = {}  # the icon font is ours, so they hold for the whole process


class Resources:
    def __init__(self, pdf: Pdf, ink: Ink, press: Press) -> None:
        self._pdf, self._ink, self._press = pdf, ink, press
        # pikepdf copies a stream's bytes only on saving, so the source files stay open until then.
        self._sources: dict[bytes, Pdf] = {}

    def of_pages(self) -> Object:
        pdf, ink = self._pdf, self._ink
        forms = {
            name: self._plate_form(plate.pdf, number, plate.height) for (plate, number), name in ink.plates.items()
        }
        for icon, name in ink.icons.items():
            forms[name] = self._form(self._icon_code(icon), Box(0, 0, 1, 1).grown(0.2), Dictionary())
        forms |= self._picture_forms()
        fonts = pdf.make_indirect(
            Dictionary({f"/{used.name}": glyph_font(pdf, font, used.letters) for font, used in ink.fonts.items()})
        )
        of_faces = pdf.make_indirect(_named(forms, fonts))
        for name, (face, code) in ink.faces.items():
            forms[name] = self._form(
                code, Box(0, 0, face.size.width, face.size.height).grown(_BEYOND_THE_TRIM), of_faces
            )
        for guides, name in ink.guides.items():
            forms[name] = self._guides_form(guides)
        return pdf.make_indirect(_named(forms, fonts))

    def _guides_form(self, guides: Guides) -> Object:
        content = self._press.cached(f"guides {guides}", lambda: self._press.workshop.guides(guides))
        return self._page_form(self._page(content))

    def _icon_code(self, icon: str) -> str:
        if icon not in _ICON_CODES:
            key = f"icon {self._press.assets.digest(ICON_FONT)} {icon}"
            _ICON_CODES[icon] = self._press.cached(key, lambda: icon_outline(self._press.fonts, icon).encode()).decode()
        return _ICON_CODES[icon]

    def _form(self, code: str, box: Box, resources: Object) -> Object:
        corners = [round(side, 2) for side in (box.x, box.y, box.x + box.width, box.y + box.height)]
        return recurring_stream(
            self._pdf, code.encode(), Type=Name.XObject, Subtype=Name.Form, BBox=corners, Resources=resources
        )

    def _page(self, content: bytes, number: int = 0) -> Page:
        if content not in self._sources:
            self._sources[content] = Pdf.open(io.BytesIO(content))
            _rename_subsets(self._sources[content], content)
        return self._sources[content].pages[number]

    def _page_form(self, page: Page) -> Object:
        form = self._pdf.copy_foreign(page.obj.Contents)
        form.Type, form.Subtype, form.BBox = Name.XObject, Name.Form, Array(list(page.mediabox))
        resources = page.obj.Resources
        if resources.is_indirect:
            form.Resources = self._pdf.copy_foreign(resources)
        else:
            form.Resources = Dictionary(Font=self._pdf.copy_foreign(resources.Font))
        return form

    def _plate_form(self, content: bytes, number: int, height: float) -> Object:
        page = self._page(content, number)
        form = self._page_form(page)
        # A strip hangs from the top of a taller page.
        if (drop := round(float(page.trimbox[3]) - height, 2)) > 0.1:
            form.Matrix = Array([1, 0, 0, 1, 0, -drop])
        return form

    def _picture_forms(self) -> dict[str, Object]:
        uses_of: dict[Picture, list[PictureUse]] = {}
        for use in self._ink.pictures:
            uses_of.setdefault(use.picture, []).append(use)
        forms = {}
        rasters = self._rasters({picture: uses for picture, uses in uses_of.items() if not is_svg(picture)})
        for picture, uses in uses_of.items():
            art, places = rasters.get(picture) or self._svg(picture, uses)
            for use, place in zip(uses, places, strict=True):
                code = str(Drawing().draw_at("Art", place.x, place.y, place.width, place.height))
                forms[self._ink.pictures[use]] = self._form(code, use.box, Dictionary(XObject=Dictionary(Art=art)))
        return forms

    def _rasters(self, uses_of: dict[Picture, list[PictureUse]]) -> dict[Picture, tuple[Object, list[Box]]]:
        if not uses_of:
            return {}

        return embed_rasters(self._pdf, uses_of, self._press.track)

    def _svg(self, picture: Picture, uses: Sequence[PictureUse]) -> tuple[Object, list[Box]]:
        """As a form of side 1, so that it is placed as an image is."""
        key = f"svg {hashlib.sha256(picture.data).hexdigest()}"
        page = self._page(self._press.cached(key, lambda: self._press.workshop.svg_as_pdf(picture)))
        size = Size(float(page.mediabox[2]), float(page.mediabox[3]))
        form = self._page_form(page)
        form.Matrix = Array([1 / size.width, 0, 0, 1 / size.height, 0, 0])
        return form, [use.whole(size) for use in uses]


def _named(forms: dict[str, Object], fonts: Object) -> Dictionary:
    return Dictionary(Font=fonts, XObject=Dictionary({f"/{name}": form for name, form in forms.items()}))


def _rename_subsets(pdf: Pdf, content: bytes) -> None:
    """WeasyPrint and ReportLab give every subset of a font the same name."""
    fonts = pdf.pages[0].obj.Resources.get("/Font", Dictionary())
    for key, font in list(fonts.items()):
        old_name = str(font.BaseFont)
        inner = font.DescendantFonts[0] if "/DescendantFonts" in font else font
        if "/FontDescriptor" not in inner:
            del fonts[key]  # one that a library names and never uses
            continue
        name = Name(f"/{subset_tag(old_name.encode() + content)}{old_name[_SUBSET_TAG_LENGTH:]}")
        font.BaseFont = inner.BaseFont = inner.FontDescriptor.FontName = name
