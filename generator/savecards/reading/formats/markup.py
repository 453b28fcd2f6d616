"""Markdown's, forums' and HTML's decoration: what only styles text goes, and what marks it stays as a mark."""

import html
import re

from savecards.reading.formats.located import COMMENT, STRIKE

_STRIKE_TAG = re.compile(r"\[/?(?:s|strike)\]|</?(?:s|del|strike)>", re.I)
_BREAK_TAG = re.compile(r"<br ?/?>|</(?:p|li|div|h\d|tr)>", re.I)
_SECRET_SECTION = re.compile(r'<section[^<>]{0,200}class="secret"[^<>]{0,200}>(.*?)(?:</section>|\Z)', re.DOTALL)
_TAG = re.compile(r"</?[A-Za-z?][\w:]{0,20}(?: [^<>]{0,500})?/?>")
_STYLE = re.compile(
    r"\[/?(?:b|i|u|size|colou?r|font|url|code|quote|center|list|indent|\*)(?:=[^\]\n]{0,200})?\]"
    r"|\x1b\[[\d;]{0,20}m"  # a terminal's colours
    r"|(?<![\d½])\*+|\*+(?=\w)|`+|(?<![^\W_])_+|_+(?![^\W_])"  # stars after a number are a monster's powers
    r"|\\(?:newline\b|(?=\W|$))",
    re.I,
)
_BOLD = re.compile(
    r"(\*\*|__)(?=\S)([^\n]{1,80}?)\1|\[b\]([^\n]{1,80}?)\[/b\]|<(?:b|strong)>([^\n<]{1,80})</\w+>", re.I
)
_PICTURE = re.compile(r"!\[\[[^\[\]\n]{1,200}\]\]|!\[[^\[\]\n]{0,200}\]\([^()\n]{1,500}\)")
_LINK = re.compile(r"\[\[(?:[^\[\]|\n]{0,200}\\?\|)?([^\[\]\n]{1,200})\]\]|\[([^\[\]\n]{0,200})\]\([^()\s]{1,500}\)")
_MAY_HAVE_MARKUP = re.compile(r"[*_`\[<&\\\x1b]|::")


def html_as_text(markup: str) -> str:
    marked = _SECRET_SECTION.sub(rf"{COMMENT}\1{COMMENT}", _STRIKE_TAG.sub(STRIKE, markup))
    return html.unescape(_TAG.sub("", _BREAK_TAG.sub("\n", marked))).strip()


def plain_line(line: str) -> tuple[str, tuple[str, ...]]:
    """The line without its styling, and the parts of it that were bold."""
    if not _MAY_HAVE_MARKUP.search(line):
        return line, ()
    line = _LINK.sub(lambda link: link[1] or link[2] or "", _PICTURE.sub("", _STRIKE_TAG.sub(STRIKE, line)))
    bold = tuple(_unstyled(match[match.lastindex or 0]).strip(" :.,") for match in _BOLD.finditer(line))
    return _unstyled(_BOLD.sub(lambda match: match[match.lastindex or 0], line)), bold


def _unstyled(text: str) -> str:
    if text.startswith("*") and text.endswith("*"):
        text = text.strip("*")
    text = _STYLE.sub("", _TAG.sub("", _BREAK_TAG.sub("; ", text))).replace("_", " ").replace("::", ":")
    return html.unescape(text).replace("\n", " ")
