"""Typed text and Markdown as lines, each with the headings, bullets and marks that it stands under."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass

from savecards.common.errors import refusal
from savecards.reading.formats.located import STRIKE, Mark, has_marked_parts, marked_parts
from savecards.reading.formats.markup import plain_line

MAX_LINES = 1_000_000
MAX_LINE_LETTERS = 100_000
# A sign before a bare number is no bullet: the line has wrapped there.
_START = re.compile(
    r"(?P<quote>(?:[ \t]*>(?!!))*+)(?P<indent>[ \t]*+)"
    r"(?:(?P<hashes>#{1,6})[ \t]+|(?P<bullet>(?![-+] \d+(?! ?\w|['’]))[-+*•·▶▸►◦●○■□][ \t]+))?"
    r"(?:(?P<box>\[[ xX]\]|[☐☑☒]) |\[!(?P<callout>[\w -]{1,30})\][+-]?)?"
)
_RULE = re.compile(r"(?:[-=_*~#+─━═—–@][ \t]*){3,}+|@@|```.*")
_BANNER_EDGES = re.compile(r"^[-=─━═]{2,}+ *+(?=\w)|(?<=[\w)]) [-=─━═#]{2,}+ *$")
_COVER = re.compile(r"%%|<!--|-->|>!|!<|\[/?(?:spoiler|sblock|private|hide)(?:=[^\]\n]{0,200})?\]|</?details>", re.I)
_PLAIN = re.compile(r"[^\W_](?!.*(?:::|--))[A-Za-z0-9 ,.;:()+/'-]*")  # a line with no bullet, style or mark
_SPOILER_OF_SEVERAL_LINES = r"(?<!\S)\|\|(?=[^|\s])([^|\n]{0,2000}\n[^|]{0,2000})\|\|"
_ORNAMENT = r"(?![💀☠✝⚰🔒☐☑☒])[\U0001f300-\U0001faff\u2600-\u27bf]\ufe0f? ?(?=[^\W\d])"  # "💪 STR 13"
_SPACES = str.maketrans("\u00a0\u2007\u2009\u202f\u3000│┃║：\x0b\x85\u2028", "     |||:   ", "\u200b\ufeff\xad")


@dataclass(slots=True, eq=False, repr=False)
class Line:
    text: str
    number: int
    page: int = 0
    gap: int = 0  # the blank lines above it
    depth: int = 0  # of a heading, from 1
    indent: int = 0
    is_bullet: bool = False
    is_front_matter: bool = False
    bold: tuple[str, ...] = ()
    marks: frozenset[Mark] = frozenset()
    callout: str = ""  # the kind and title of the box that it is in


def outline(text: str, source: str, has_pages: bool = False) -> list[Line]:
    """Without blank lines. A line's struck and covered parts follow it, as lines of their own."""
    if text.count("\n") > MAX_LINES:
        raise refusal(source, f"is over the limit of {MAX_LINES:,} lines.")
    if not text.isascii():
        text = unicodedata.normalize("NFC", text).replace("—", " - ").translate(_SPACES)
        text = re.sub(_ORNAMENT, "", text)
    if "||" in text:
        text = re.sub(_SPOILER_OF_SEVERAL_LINES, r"%%\1%%", text)
    reader = _Reader(has_front_matter=text.startswith("---\n"))
    for page, content in enumerate(text.split("\f") if has_pages else [text.replace("\f", " ")], has_pages):
        for typed in content.split("\n"):
            if len(typed) > MAX_LINE_LETTERS:
                raise refusal(
                    f"{source}, line {reader.number + 1}", f"is over the limit of {MAX_LINE_LETTERS:,} letters."
                )
            reader.take(typed, page)
    return reader.lines


class _Reader:
    def __init__(self, has_front_matter: bool) -> None:
        self.lines: list[Line] = []
        self.number, self.gap = 0, 1
        self.is_front_matter = has_front_matter
        self.is_covered = False
        self.callout = ""

    def take(self, typed: str, page: int) -> None:
        self.number += 1
        if not self.is_covered and _PLAIN.fullmatch(typed):
            self.lines.append(Line(typed.rstrip(), self.number, page, self.gap, is_front_matter=self.is_front_matter))
            self.gap, self.callout = 0, ""
            return
        start = _START.match(typed)
        assert start  # every part of it is optional
        if not start["quote"]:
            self.callout = ""
        if not typed.strip() or _RULE.fullmatch(typed[start.end("indent") :].rstrip()):
            self._take_rule(typed.strip())
            return
        rest = "\t" + typed[start.end() :] if start[0] == "\t" and "\t" in typed[1:] else typed[start.end() :]
        rest = rest.rstrip("# ") if start["hashes"] else rest
        if start["callout"]:
            self.callout = start["callout"]
        count = len(self.lines)
        for text, bold, marks in self._parts(rest):
            line = Line(text, self.number, page, self.gap, 0, len(start["indent"].expandtabs(4)), bool(start["bullet"]))
            line.depth = len(start["hashes"] or "") if len(self.lines) == count else 0
            line.marks = marks | {Mark.UNTICKED} if start["box"] in ("[ ]", "☐") else marks
            line.bold, line.is_front_matter, line.callout = bold, self.is_front_matter, self.callout
            if start["callout"]:
                self.callout = line.callout = f"{self.callout} {text}"
            self.lines.append(line)
            self.gap = 0
        self.gap += not rest.strip()

    def _take_rule(self, rule: str) -> None:
        """Directly under a line that stands alone, a rule makes it a heading."""
        if self.is_front_matter and rule == "---":
            self.is_front_matter = self.number == 1
        elif rule[:3] in ("===", "---") and self.lines and not self.gap and self.lines[-1].gap:
            last = self.lines[-1]
            last.depth = last.depth or (0 if len(last.text) > 60 else 1 if rule[0] == "=" else 2)
        self.gap += 1

    def _parts(self, text: str) -> Iterator[tuple[str, tuple[str, ...], frozenset[Mark]]]:
        """A comment or a spoiler may run over several lines."""
        shown, covered = ([], [text]) if self.is_covered else ([text], [])
        if _COVER.search(text):
            shown, covered, position = [], [], 0
            for edge in _COVER.finditer(text):
                closes = edge[0] in ("-->", "!<") or edge[0][1] == "/"
                if self.is_covered or not closes:  # or it is only an arrow
                    (covered if self.is_covered else shown).append(text[position : edge.start()])
                    position, self.is_covered = edge.end(), not (closes or (edge[0] == "%%" and self.is_covered))
            (covered if self.is_covered else shown).append(text[position:])
        for parts, marks in ((shown, frozenset[Mark]()), (covered, frozenset([Mark.COVERED]))):
            if not parts:
                continue
            plain, bold = plain_line(_BANNER_EDGES.sub("", " ".join(parts)))
            # In a table, the marks stay within their cell.
            is_split = has_marked_parts(plain) and not (plain.startswith("|") and plain[1] != "|")
            found = list(marked_parts(plain)) if is_split else [(plain, None)]
            for part, mark in reversed(found) if plain.startswith(STRIKE) else found:  # a struck name stays first
                if part.strip(" \t.,;:"):
                    yield part.strip(" "), bold, marks | {mark} if mark else marks
