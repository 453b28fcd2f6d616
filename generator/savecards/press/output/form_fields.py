"""Form fields, for blanks that are filled in on a screen. An empty one prints nothing."""

from collections.abc import Sequence
from typing import Any

from pikepdf import Array, Dictionary, Name, Object, Pdf, String

from savecards.press.output.embedded_fonts import glyph_font
from savecards.press.output.ink import PlacedField
from savecards.press.text.fonts import Font, FontShelf

_FONT = "fonts/SourceSans3_600SemiBold.ttf"
_TYPED_LETTERS = (
    range(0x384, 0x530),  # Greek and Cyrillic. They come first, as mu shares its glyph with the micro sign
    range(0x20, 0x250),  # Latin
    range(0x2B9, 0x2BD),  # the apostrophes that are letters
    range(0x1E00, 0x1F00),  # more Latin, as in Vietnamese and Welsh
    range(0x2010, 0x2266),  # dashes, quotation marks, the euro, minus and ≤
)
# Chrome and Edge set a letter outside Latin-1 in a system font, and if that lacks it, in the form's font of this name.
_FONT_KEY = "/ArialUnicodeMS_01"
_ASCENT, _DESCENT = 850, -220  # tighter than the font's own, for which viewers would shrink the type by a third
_DIGITS_WIDTH = 1.3  # of two, in ems
_PRINTS = 4
_MANY_LINES = 1 << 12


class FormWriter:
    """Boxes of one name are one field, so what is typed on a card's front shows on its back."""

    def __init__(self, pdf: Pdf, fonts: FontShelf) -> None:
        self._pdf, self._fonts = pdf, fonts
        self._fields: dict[str, Object] = {}

    def add(self, page: Object, fields: Sequence[PlacedField]) -> None:
        page.Annots = Array([self._widget(page, field) for field in fields])

    def finish(self) -> None:
        if not self._fields:
            return
        fonts = Dictionary({_FONT_KEY: _typing_font(self._pdf, self._fonts.asset_font(_FONT))})
        fields = Array(list(self._fields.values()))
        self._pdf.Root.AcroForm = self._pdf.make_indirect(
            Dictionary(Fields=fields, DR=Dictionary(Font=fonts), DA=_appearance(0), NeedAppearances=True)
        )

    def _field(self, placed: PlacedField) -> Object:
        if placed.name not in self._fields:
            field = Dictionary(
                FT=Name.Tx,
                T=String(placed.name.replace(".", " ")),
                TU=String(placed.name),
                Ff=_MANY_LINES if placed.style.from_top else 0,
                Kids=Array(),
                **_look(placed),
            )
            self._fields[placed.name] = self._pdf.make_indirect(field)
        return self._fields[placed.name]

    def _widget(self, page: Object, placed: PlacedField) -> Object:
        box, field = placed.box, self._field(placed)
        widget = Dictionary(
            Type=Name.Annot,
            Subtype=Name.Widget,
            Parent=field,
            P=page,
            F=_PRINTS,
            Rect=Array([round(side, 2) for side in (box.x, box.y, box.x + box.width, box.y + box.height)]),
            BS=Dictionary(W=0),
            MK=Dictionary(R=180 if placed.upside_down else 0),
            **_look(placed),
        )
        field.Kids.append(self._pdf.make_indirect(widget))
        return field.Kids[-1]


def _look(placed: PlacedField) -> dict[str, Any]:
    """Some viewers take it from the field, and some from each of its boxes."""
    return {"DA": _appearance(_type_size(placed)), "Q": round(2 * placed.style.align)}


def _type_size(placed: PlacedField) -> float:
    box, style = placed.box, placed.style
    if style.from_top:
        return style.size
    if style.align:  # only numbers are, and 9 should be as large as 14
        return min(style.size, box.height, box.width / _DIGITS_WIDTH)
    return 0  # the viewer shrinks what is typed until it fits


def _appearance(size: float) -> String:
    return String(f"{_FONT_KEY} {size:.3g} Tf 0 g")


def _typing_font(pdf: Pdf, font: Font) -> Object:
    """A viewer finds the glyph for each typed letter by reading the font's ToUnicode backwards."""
    letters: dict[int, str] = {}
    for block in _TYPED_LETTERS:
        for code in block:
            if glyph := font.shaper.get_nominal_glyph(code):
                letters.setdefault(glyph, chr(code))
    embedded = glyph_font(pdf, font, letters)
    # A tag before its name would say that it holds only the letters already used.
    inner, name = embedded.DescendantFonts[0], Name("/" + str(embedded.BaseFont).partition("+")[2])
    embedded.BaseFont = inner.BaseFont = inner.FontDescriptor.FontName = name
    inner.FontDescriptor.Ascent, inner.FontDescriptor.Descent = _ASCENT, _DESCENT
    return embedded
