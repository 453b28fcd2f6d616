"""Text without its decoration. Every line keeps its number."""

import html
import re
import unicodedata
from typing import NamedTuple

from savecards.common.errors import refusal
from savecards.common.patterns import pattern
from savecards.party.records import STRIKE
from savecards.party.values import plain_signs

MAX_LINES = 1_000_000
_MARKUP = pattern(
    r"\[/?(?:b|i|u|size|colou?r|font|url|code|quote|spoiler|center|list|indent|sblock|\*)(?:=[^\]\n]{0,200})?\]"
    r"|</?(?:b|i|u|p|em|strong|span|div|li|ul|h[1-6]|pre|code)\b[^<>\n]{0,200}>|```\w*|[*`]+|(?<![^\W_])_+|_+(?![^\W_])",
    re.IGNORECASE,
)
# A terminal's colours, and the backslashes with which Markdown and wikis end a line.
_CODES = pattern(r"\x1b\[[\d;]{0,20}m|\\{1,2}[ \t]{0,9}$", re.MULTILINE)
_STRIKE_TAG = pattern(r"\[/?(?:s|strike)\]|</?(?:s|del|strike)>", re.IGNORECASE)
_LINK = pattern(r"!?\[\[(?:[^\[\]|\n]{0,200}\\?\|)?([^\[\]\n]{1,200})\]\]|!?\[([^\[\]\n]{0,200})\]\([^()\s]{1,500}\)")
_LINE_START = pattern(
    r"^(?:[ \t]*>)*[ \t]*(?:(?P<hashes>#{1,6})[ \t]+|(?P<bullet>[-+*•·▶▸►◦●○■□][ \t]+(?:\[[ x]\] )?))?", re.MULTILINE
)
_RULE = pattern(r"^[ \t]*(?:[-=_*~#+─━═—–][ \t]*){3,}+$", re.MULTILINE)
_BANNER_EDGES = pattern(r"^[-=─━═]{2,}+ *+(?=\w)|(?<=[\w)]) [-=─━═#]{2,}+ *$", re.MULTILINE)
# Purple Sorcerer heads each character with its settings, some of which look like fields.
_SETTINGS = pattern(r"(?<=^Generator Settings\n)Source:.*$", re.MULTILINE)
_SPACES = str.maketrans("\u00a0\u2007\u2009\u202f\u3000│┃║：\x0b\x0c\x85\u2028", "     |||:    ", "\u200b\ufeff\xad")


class Plain(NamedTuple):
    text: str
    depths: dict[int, int]  # by line: the level of a Markdown heading
    bullets: set[int]


def plain_text(text: str, source: str) -> Plain:
    if text.count("\n") > MAX_LINES:
        raise refusal(source, f"is over the limit of {MAX_LINES:,} lines.")
    if not text.isascii():
        text = plain_signs(unicodedata.normalize("NFC", text).replace("—", " - ")).translate(_SPACES)
    text = _SETTINGS.sub("", _RULE.sub("", _CODES.sub("", text)))
    depths: dict[int, int] = {}
    bullets: set[int] = set()
    number = 0

    def without_start(match: re.Match[str]) -> str:
        nonlocal number
        number += 1
        if match["hashes"]:
            depths[number] = len(match["hashes"])
        elif match["bullet"]:
            bullets.add(number)
        return "\t" if match[0] == "\t" else ""  # a table's first cell may be empty

    text = _LINE_START.sub(without_start, text)
    text = _LINK.sub(lambda match: match[1] or match[2] or "", _STRIKE_TAG.sub(STRIKE, text))
    text = _BANNER_EDGES.sub("", _MARKUP.sub("", text).replace("_", " "))
    text = re.sub(r"(?i)<br ?/?>", "; ", text).replace("::", ":")
    text = re.sub(r"&#?\w{2,8};", lambda match: " ".join(html.unescape(match[0]).splitlines()), text)
    return Plain(text.translate(_SPACES) if not text.isascii() else text, depths, bullets)
