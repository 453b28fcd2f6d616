"""Form fields, for blanks that are filled in on a screen. An empty one prints nothing."""

from collections.abc import Sequence
from typing import Any

from pydyf import Array, Dictionary, String

from savecards.press.output.embedded_fonts import glyph_font
from savecards.press.output.ink import PlacedField
from savecards.press.output.pdf_file import PdfFile, Reference, corners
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
_FONT_KEY = "ArialUnicodeMS_01"
_EXTENTS = 850, -220  # ascent and descent. With the font's own, viewers would shrink the type by a third
_DIGITS_WIDTH = 1.3  # of two, in ems
_PRINTS = 4
_MANY_LINES = 1 << 12


def add_form(pdf: PdfFile, pages: Sequence[tuple[Dictionary, Sequence[PlacedField]]], fonts: FontShelf) -> None:
    """Boxes of one name are one field, so what is typed on a card's front shows on its back."""
    fields: dict[str, Dictionary] = {}
    for page, boxes in pages:
        page["Annots"] = Array()
        for placed in boxes:
            if placed.name not in fields:
                fields[placed.name] = _field(placed)
                pdf.add(fields[placed.name])
            widget = _widget(pdf, placed, fields[placed.name], page)
            fields[placed.name]["Kids"].append(widget)
            page["Annots"].append(widget)
    pdf.catalog["AcroForm"] = pdf.add_dictionary(
        Fields=Array(field.reference for field in fields.values()),
        DR=Dictionary({"Font": Dictionary({_FONT_KEY: _typing_font(pdf, fonts.asset_font(_FONT))})}),
        DA=_appearance(0),
        NeedAppearances="true",
    )


def _field(placed: PlacedField) -> Dictionary:
    names = {"T": String(placed.name.replace(".", " ")), "TU": String(placed.name)}
    flags = _MANY_LINES if placed.style.from_top else 0
    return Dictionary({"FT": "/Tx", "Ff": flags, "Kids": Array(), **names, **_look(placed)})


def _widget(pdf: PdfFile, placed: PlacedField, field: Dictionary, page: Dictionary) -> Reference:
    return pdf.add_dictionary(
        Type="/Annot",
        Subtype="/Widget",
        Parent=field.reference,
        P=page.reference,
        F=_PRINTS,
        Rect=corners(placed.box),
        BS=Dictionary({"W": 0}),
        MK=Dictionary({"R": 180 if placed.upside_down else 0}),
        **_look(placed),
    )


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
    return String(f"/{_FONT_KEY} {size:.3g} Tf 0 g")


def _typing_font(pdf: PdfFile, font: Font) -> Reference:
    """A viewer finds the glyph for each typed letter by reading the font's ToUnicode backwards."""
    letters: dict[int, str] = {}
    for block in _TYPED_LETTERS:
        for code in block:
            if glyph := font.shaper.get_nominal_glyph(code):
                letters.setdefault(glyph, chr(code))
    # A tag before its name would say that it holds only the letters already used.
    return glyph_font(pdf, font, letters, is_tagged=False, extents=_EXTENTS)
