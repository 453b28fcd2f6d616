"""Fonts as a PDF holds them: a subset, its widths, and what each glyph is copied as."""

import hashlib
import re
from collections.abc import Mapping
from functools import lru_cache

import uharfbuzz
from pikepdf import Array, Dictionary, Name, Object, Pdf, String
from uharfbuzz import SubsetFlags

from savecards.common.errors import refusal
from savecards.press.output.streams import recurring_stream
from savecards.press.text.fonts import Font

_POSTSCRIPT_NAME = 6
_SYMBOLIC = 4
_UNUSED_TABLES = (b"GSUB", b"GPOS", b"GDEF", b"BASE", b"VORG", b"vhea", b"vmtx", b"kern")
_TO_UNICODE = """/CIDInit /ProcSet findresource begin 12 dict begin begincmap
/CIDSystemInfo << /Registry (Adobe) /Ordering (UCS) /Supplement 0 >> def
/CMapName /Adobe-Identity-UCS def /CMapType 2 def
1 begincodespacerange <0000> <ffff> endcodespacerange
{}
endcmap CMapName currentdict /CMap defineresource pop end end"""


def subset_tag(content: bytes) -> str:
    """Six capitals. Some printers take two subsets of one name for the same font."""
    return "".join(chr(ord("A") + byte % 26) for byte in hashlib.sha256(content).digest()[:6])


def glyph_font(pdf: Pdf, font: Font, letters: Mapping[int, str]) -> Object:
    """For text that is written as glyph numbers. `letters` says which are used, and what each stands for."""
    glyphs = sorted(letters)
    content = _subset(font, tuple(glyphs))
    name = Name(f"/{subset_tag(content)}+{_name(font)}")
    is_truetype = "glyf" in font.face.table_tags
    widths = " ".join(f"{glyph}[{_width(font, glyph)}]" for glyph in glyphs)  # far quicker than an Array for each
    inner = Dictionary(
        Type=Name.Font,
        Subtype=Name.CIDFontType2 if is_truetype else Name.CIDFontType0,
        BaseFont=name,
        CIDSystemInfo=Dictionary(Registry=String("Adobe"), Ordering=String("Identity"), Supplement=0),
        FontDescriptor=_descriptor(pdf, font, name, content),
        W=Object.parse(f"[{widths}]".encode()),
    )
    if is_truetype:
        inner.CIDToGIDMap = Name.Identity
    entries = [f"<{glyph:04x}> <{letters[glyph].encode('utf-16-be').hex()}>" for glyph in glyphs]
    batches = (entries[start : start + 100] for start in range(0, len(entries), 100))
    mapping = "\n".join("\n".join([f"{len(batch)} beginbfchar", *batch, "endbfchar"]) for batch in batches)
    return pdf.make_indirect(
        Dictionary(
            Type=Name.Font,
            Subtype=Name.Type0,
            BaseFont=name,
            Encoding=Name("/Identity-H"),
            DescendantFonts=Array([pdf.make_indirect(inner)]),
            ToUnicode=recurring_stream(pdf, _TO_UNICODE.format(mapping).encode()),
        )
    )


def _name(font: Font) -> str:
    return re.sub(r"[^\w-]", "", font.face.get_name(_POSTSCRIPT_NAME) or "", flags=re.ASCII) or "Font"


def _width(font: Font, glyph: int) -> float:
    width: float = round(font.shaper.get_glyph_h_advance(glyph) * 1000 / font.units, 2)
    return int(width) if width.is_integer() else width


@lru_cache(maxsize=8)
def _subset(font: Font, glyphs: tuple[int, ...]) -> bytes:
    wanted = uharfbuzz.SubsetInput()
    wanted.glyph_set.update(glyphs)
    wanted.drop_table_tag_set.update(int.from_bytes(tag) for tag in _UNUSED_TABLES)
    # The text is already written with the whole font's glyph numbers.
    wanted.flags = (
        SubsetFlags.RETAIN_GIDS
        | SubsetFlags.CFF_IDENTITY_CHARSET
        | SubsetFlags.DOWNGRADE_CFF2
        | SubsetFlags.NO_HINTING
        | SubsetFlags.NOTDEF_OUTLINE
    )
    wanted.pin_all_axes_to_default(font.face)
    try:
        return bytes(uharfbuzz.subset(font.face, wanted).blob.data)
    except RuntimeError:
        raise refusal(_name(font), "is a font that can't be embedded. Name another with --css.") from None


def _descriptor(pdf: Pdf, font: Font, name: Name, content: bytes) -> Object:
    extents = font.shaper.get_font_extents("ltr")
    ascent, descent = (round(height * 1000 / font.units) for height in (extents.ascender, extents.descender))
    descriptor = Dictionary(
        Type=Name.FontDescriptor,
        FontName=name,
        Flags=_SYMBOLIC,
        FontBBox=Array([-500, descent, 2000, ascent]),
        ItalicAngle=0,
        Ascent=ascent,
        Descent=descent,
        CapHeight=ascent,
        StemV=80,
    )
    if "glyf" in font.face.table_tags:
        descriptor.FontFile2 = recurring_stream(pdf, content, Length1=len(content))
    else:
        descriptor.FontFile3 = recurring_stream(pdf, content, Subtype=Name.OpenType)
    return pdf.make_indirect(descriptor)
