"""A page's stylesheets, with their fonts inside them."""

import base64
import io
import posixpath
import re
from collections.abc import Sequence
from functools import cache, partial
from urllib.parse import unquote

import uharfbuzz
lazy from fontTools.ttLib import TTFont

from savecards.common.errors import refusal
from savecards.common.files import decode
from savecards.press.press import Press

_COMMENT = re.compile(r"(?s)/\*.*?\*/\n?")
_URL = re.compile(r"""(?i)\burl\(\s*(?!\s|["']?(?:data:|#))["']?(.*?)["']?\s*\)""")
_FONT_ENDINGS = (".ttf", ".otf", ".woff", ".woff2")
_ASCII = bytes(range(128))
_SCRIPTS_LETTERS = "−"  # a script may write these, though the page doesn't
# A letter brings its neighbours, so that a few cuts of a font serve thousands of names.
_NEIGHBOURS = 16


class Styles:
    def __init__(self, press: Press, names: Sequence[str]) -> None:
        self._press = press
        self._sheets = {name: self._text(name) for name in names}
        self._with_letters, self._font_url = cache(self._new_styles), cache(self._new_font_url)

    def for_text(self, text: str) -> bytes:
        """The fonts hold only what this text may need, and so tell nothing of any other page."""
        letters = set(text.encode().translate(None, delete=_ASCII).decode() + _SCRIPTS_LETTERS)
        return self._with_letters(frozenset(ord(letter) // _NEIGHBOURS for letter in letters))

    def _text(self, name: str) -> str:
        assets = self._press.assets
        return _COMMENT.sub("", decode(assets.read(name), assets.shown(name)).text).replace("</", "<\\/")

    def _new_styles(self, blocks: frozenset[int]) -> bytes:
        sheets = [_URL.sub(partial(self._inlined, name, blocks), text) for name, text in self._sheets.items()]
        return "\n".join(sheets).encode()

    def _inlined(self, sheet: str, blocks: frozenset[int], url: re.Match[str]) -> str:
        """Whatever else a stylesheet names, such as a background for paper, is left out."""
        name = posixpath.normpath(posixpath.join(posixpath.dirname(sheet), unquote(url[1])))
        if not name.lower().endswith(_FONT_ENDINGS):
            return "url(data:,)"
        font = self._press.fonts.asset_font(name)
        near = (code for block in sorted(blocks) for code in range(block * _NEIGHBOURS, (block + 1) * _NEIGHBOURS))
        return f"url({self._font_url(name, tuple(code for code in near if font.shaper.get_nominal_glyph(code)))})"

    def _new_font_url(self, name: str, codes: tuple[int, ...]) -> str:
        key = f"web font {self._press.assets.digest(name)} {codes}"
        content = self._press.cached(key, partial(self._web_font, name, codes))
        return f"data:font/woff;base64,{base64.b64encode(content).decode()}"

    def _web_font(self, name: str, codes: tuple[int, ...]) -> bytes:
        wanted = uharfbuzz.SubsetInput()
        wanted.unicode_set.update([*range(0x20, 0x7F), *codes])
        wanted.layout_feature_tag_set.add(int.from_bytes(b"lnum"))
        for fractions in (b"frac", b"numr", b"dnom"):
            wanted.layout_feature_tag_set.discard(int.from_bytes(fractions))
        wanted.flags = uharfbuzz.SubsetFlags.NO_HINTING
        try:
            subset = uharfbuzz.subset(self._press.fonts.asset_font(name).face, wanted).blob.data
            font, packed = TTFont(io.BytesIO(subset), recalcTimestamp=False), io.BytesIO()
            font.flavor = "woff"
            font.save(packed)
        except Exception:  # a user's font can trip either library anywhere
            raise refusal(self._press.assets.shown(name), "is a font that can't be embedded.") from None
        return packed.getvalue()
