"""Fonts: ours, the user's, and the system's for letters that those lack."""

import io
import unicodedata
from collections.abc import Iterator
from functools import cached_property, lru_cache

import uharfbuzz
lazy from fontTools.ttLib import TTFont

from savecards.common.errors import Problem, did_you_mean, refusal
from savecards.common.icons import icon_letters
from savecards.common.text import quote
from savecards.press.assets import Assets
from savecards.press.plates.plate import BOLD, TextStyle
lazy from savecards.press.text.system_fonts import system_fonts

ICON_FONT = "fonts/rpgawesome-webfont.ttf"
_CJK_SCRIPTS = ("CJK", "HIRAGANA", "KATAKANA", "HANGUL", "IDEOGRAPHIC", "FULLWIDTH")
_OUTLINE_TABLES = {"glyf", "CFF ", "CFF2"}


class Font:
    def __init__(self, blob: uharfbuzz.Blob, index: int = 0) -> None:
        self.face = uharfbuzz.Face(blob, index)
        self.shaper = uharfbuzz.Font(self.face)
        self.units = self.face.upem

    def has(self, text: str) -> bool:
        return all(self.shaper.get_nominal_glyph(ord(letter)) or _needs_no_glyph(letter) for letter in text)

    @cached_property
    def has_outlines(self) -> bool:
        """Colour emoji are bitmaps or layers, which a PDF can't hold as text."""
        return not _OUTLINE_TABLES.isdisjoint(self.face.table_tags) and not self.face.has_color_paint


def _needs_no_glyph(letter: str) -> bool:
    """Joiners and variation selectors only steer the shaper."""
    return unicodedata.category(letter) == "Cf" or "\ufe00" <= letter <= "\ufe0f"


class FontChain:
    """A style's fonts, in the order that they are tried. The system's are looked up only when one is needed."""

    def __init__(self, shelf: FontShelf, style: TextStyle, strong: bool) -> None:
        self._shelf, self._style = shelf, style
        self._weight = BOLD if strong else style.weight
        self._assets = [family.strong if strong else family.plain for family in style.families]
        self._chosen: dict[str, Font | None] = {}

    def font_for(self, letters: str) -> Font | None:
        if letters not in self._chosen:
            self._chosen[letters] = next(
                (font for font in self._fonts() if font.has(letters) and font.has_outlines), None
            )
        return self._chosen[letters]

    @property
    def plain(self) -> FontChain:
        return self._shelf.chain(self._style, False)

    @cached_property
    def first(self) -> Font | None:
        return self.font_for(" ")

    def _fonts(self) -> Iterator[Font]:
        for family, asset in zip(self._style.families, self._assets, strict=True):
            if asset:
                yield self._shelf.asset_font(asset)
            else:
                yield from self._shelf.system_fonts(family.name, self._weight, self._style.italic, only_that=True)
        yield from self._shelf.system_fonts(self._style.families[-1].name, self._weight, self._style.italic)


class FontShelf:
    """Each font of a run, read once."""

    def __init__(self, assets: Assets) -> None:
        self._assets = assets
        self._fonts: dict[object, Font] = {}
        self._chains: dict[object, FontChain] = {}
        self._system: dict[object, list[tuple[str, int]]] = {}

    def chain(self, style: TextStyle, strong: bool) -> FontChain:
        key = style.families, BOLD if strong else style.weight, style.italic
        return self._chains.get(key) or self._chains.setdefault(key, FontChain(self, style, strong))

    def asset_font(self, name: str) -> Font:
        if name not in self._fonts:
            self._fonts[name] = _font_of(self._assets.read(name))
        return self._fonts[name]

    def system_fonts(self, family: str, weight: int, italic: bool, only_that: bool = False) -> Iterator[Font]:
        key = family, weight, italic, only_that
        if key not in self._system:
            self._system[key] = system_fonts(family, weight, italic, only_that)
        for path, index in self._system[key]:
            if (path, index) not in self._fonts:
                # The upper half of the index picks a variable font's instance, which a subset can't keep.
                self._fonts[path, index] = Font(uharfbuzz.Blob.from_file_path(path), index & 0xFFFF)
            yield self._fonts[path, index]

    def icon_glyph(self, name: str) -> int:
        if name not in icon_letters():
            raise refusal("templates", f"there is no icon called {quote(name)}.{did_you_mean(name, icon_letters())}")
        return int(self.asset_font(ICON_FONT).shaper.get_nominal_glyph(icon_letters()[name]) or 0)


@lru_cache(maxsize=12)
def _font_of(content: bytes) -> Font:
    """HarfBuzz learns a font's tables as it uses them, so a later run gains by sharing it."""
    return Font(uharfbuzz.Blob(_unpacked(content)))


def _unpacked(content: bytes) -> bytes:
    """HarfBuzz doesn't read web fonts."""
    if not content.startswith((b"wOFF", b"wOF2")):
        return content

    font, unpacked = TTFont(io.BytesIO(content), recalcTimestamp=False), io.BytesIO()
    font.flavor = None
    font.save(unpacked)
    return unpacked.getvalue()


def missing_glyph(place: str, glyph: str) -> Problem:
    name = unicodedata.name(glyph, "")
    script = name.partition(" ")[0]
    if not name:
        advice = "It is not a standard character: remove it, or name a font that has it with --css."
    elif script in _CJK_SCRIPTS:
        advice = "Install Noto Sans CJK (Debian: fonts-noto-cjk)."
    elif unicodedata.category(glyph).startswith("S"):
        advice = "Install Symbola or Noto Emoji (Debian: fonts-symbola)."
    else:
        advice = f"Install Noto Sans {script.title()} (Debian: fonts-noto-core, fonts-noto-extra)."
    return Problem(place, f'no font has "{glyph}" (U+{ord(glyph):04X} {name or "unassigned"}). {advice}')
