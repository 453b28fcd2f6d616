"""Fonts as a PDF holds them: a subset, its widths, and what each glyph is copied as."""

import hashlib
import re
from collections.abc import Mapping
from functools import lru_cache
from itertools import batched

import uharfbuzz
from pydyf import Array, Dictionary, String
from uharfbuzz import SubsetFlags

from savecards.common.errors import refusal
from savecards.press.output.pdf_file import PdfFile, Reference
from savecards.press.text.fonts import Font

_POSTSCRIPT_NAME = 6
_SYMBOLIC = 4
_MOST_IN_A_BATCH = 100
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


def glyph_font(
    pdf: PdfFile, font: Font, letters: Mapping[int, str], is_tagged: bool = True, extents: tuple[int, int] | None = None
) -> Reference:
    """For text that is written as glyph numbers. `letters` says which are used, and what each stands for."""
    glyphs = sorted(letters)
    content = _subset(font, tuple(glyphs))
    name = f"/{subset_tag(content)}+{_name(font)}" if is_tagged else f"/{_name(font)}"
    is_truetype = "glyf" in font.face.table_tags
    inner = pdf.add_dictionary(
        Type="/Font",
        BaseFont=name,
        CIDSystemInfo=Dictionary({"Registry": String("Adobe"), "Ordering": String("Identity"), "Supplement": 0}),
        FontDescriptor=_descriptor(pdf, font, name, content, extents or _extents(font)),
        W=Array([f"{glyph}[{_width(font, glyph)}]" for glyph in glyphs]),
        **({"Subtype": "/CIDFontType2", "CIDToGIDMap": "/Identity"} if is_truetype else {"Subtype": "/CIDFontType0"}),
    )
    entries = [f"<{glyph:04x}> <{letters[glyph].encode('utf-16-be').hex()}>" for glyph in glyphs]
    batches = batched(entries, _MOST_IN_A_BATCH, strict=False)
    mapping = "\n".join("\n".join([f"{len(batch)} beginbfchar", *batch, "endbfchar"]) for batch in batches)
    return pdf.add_dictionary(
        Type="/Font",
        Subtype="/Type0",
        BaseFont=name,
        Encoding="/Identity-H",
        DescendantFonts=Array([inner]),
        ToUnicode=pdf.add_stream(_TO_UNICODE.format(mapping).encode()),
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


def _extents(font: Font) -> tuple[int, int]:
    extents = font.shaper.get_font_extents("ltr")
    return round(extents.ascender * 1000 / font.units), round(extents.descender * 1000 / font.units)


def _descriptor(pdf: PdfFile, font: Font, name: str, content: bytes, extents: tuple[int, int]) -> Reference:
    ascent, descent = extents
    if "glyf" in font.face.table_tags:
        file = {"FontFile2": pdf.add_stream(content, Length1=len(content))}
    else:
        file = {"FontFile3": pdf.add_stream(content, Subtype="/OpenType")}
    return pdf.add_dictionary(
        Type="/FontDescriptor",
        FontName=name,
        Flags=_SYMBOLIC,
        FontBBox=Array([-500, descent, 2000, ascent]),
        ItalicAngle=0,
        Ascent=ascent,
        Descent=descent,
        CapHeight=ascent,
        StemV=80,
        **file,
    )
