"""Form fields, for blanks that are filled in on a screen. An empty one prints nothing."""

from collections.abc import Sequence

from pikepdf import Array, Dictionary, Name, Object, Pdf, String

from savecards.press.output.embedded_fonts import typing_font
from savecards.press.output.ink import PlacedField
from savecards.press.text.fonts import FontShelf

_FONT = "fonts/SourceSans3_600SemiBold.ttf"
_PRINTS = 4
_MANY_LINES = 1 << 12


class FormWriter:
    def __init__(self, pdf: Pdf, fonts: FontShelf) -> None:
        self._pdf, self._fonts = pdf, fonts
        self._fields: list[Object] = []

    def add(self, page: Object, fields: Sequence[PlacedField]) -> None:
        widgets = [self._widget(page, field) for field in fields]
        page.Annots = Array(widgets)
        self._fields += widgets

    def finish(self) -> None:
        if not self._fields:
            return
        fonts = Dictionary(Typed=typing_font(self._pdf, self._fonts.asset_font(_FONT)))
        self._pdf.Root.AcroForm = self._pdf.make_indirect(
            Dictionary(Fields=Array(self._fields), DR=Dictionary(Font=fonts), DA=_appearance(0), NeedAppearances=True)
        )

    def _widget(self, page: Object, field: PlacedField) -> Object:
        box, style = field.box, field.style
        has_many_lines = style.from_top
        # A size of 0 lets the viewer shrink what is typed until it fits.
        size = style.size if has_many_lines else 0
        widget = Dictionary(
            Type=Name.Annot,
            Subtype=Name.Widget,
            FT=Name.Tx,
            T=String(field.name.replace(".", " ")),
            TU=String(field.name),
            P=page,
            F=_PRINTS,
            Ff=_MANY_LINES if has_many_lines else 0,
            Rect=Array([round(side, 2) for side in (box.x, box.y, box.x + box.width, box.y + box.height)]),
            DA=_appearance(size),
            Q=round(2 * style.align),
            BS=Dictionary(W=0),
            MK=Dictionary(R=180 if field.upside_down else 0),
        )
        return self._pdf.make_indirect(widget)


def _appearance(size: float) -> String:
    return String(f"/Typed {size:g} Tf 0 g")
