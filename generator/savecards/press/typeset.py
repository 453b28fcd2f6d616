"""Fitting text to a slot with a TrueType font: it shrinks, then wraps, and at last ends in an ellipsis."""

import io
import re
import unicodedata
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from reportlab.pdfbase.ttfonts import TTFont

from savecards.pieces.page import Span
from savecards.press.plate import Box, TextStyle

ELLIPSIS = "…"
RUN_ON = " · "  # stands for a line break where there are too few lines
_STEP = 0.94
_LETTERS = re.compile(r"[+−]?\d{1,3}|.", re.DOTALL)
_PIECES = re.compile(r"\n| +|[^ \n-]*-+|[^ \n]+")


class Font:
    def __init__(self, name: str, content: bytes) -> None:
        self.ttf = TTFont(name, io.BytesIO(content), asciiReadable=False)
        self._widths: dict[int, float] = self.ttf.face.charWidths
        self._plain = {"\n", "\u00a0"}
        self._word_widths: dict[str, float] = {}

    def width(self, text: str) -> float:
        """At a size of 1."""
        width = self._word_widths.get(text)
        if width is None:
            width = sum([self._widths.get(ord(letter), 0) for letter in text.replace("\u00a0", " ")]) / 1000
            self._word_widths[text] = width
        return width

    def sets_plainly(self, text: str) -> bool:
        """ReportLab has no font fallback, shaping or right-to-left order, and says nothing when it needs them."""
        if self._plain.issuperset(text):
            return True
        self._plain.update(
            letter
            for letter in set(text)
            if ord(letter) <= 0xFFFF
            and self.ttf.face.charToGlyph.get(ord(letter))
            and unicodedata.category(letter) not in ("Mn", "Mc", "Me", "Cf")
            and unicodedata.bidirectional(letter) not in ("R", "AL", "AN")
        )
        return self._plain.issuperset(text)


class Run(NamedTuple):
    text: str
    font: Font
    width: float  # at a size of 1


Line = list[Run]


class Setting(NamedTuple):
    size: float
    lines: list[Line]
    shortened: bool = False


class ShapedText(NamedTuple):
    """Text that no single font sets plainly, and the slot that it must fit."""

    spans: tuple[Span, ...]
    width: float
    height: float
    style: TextStyle
    least: float


def _sizes(largest: float, least: float) -> Iterator[float]:
    while largest > least:
        yield round(largest, 2)
        largest *= _STEP
    yield least


def line_room(height: float, style: TextStyle, size: float, least: float) -> int:
    """Never less than one at the least size, so that a value is never dropped."""
    return max(int(size <= least), int(height / (size * style.leading) + 0.05))


def fit(spans: Sequence[Span], fonts: tuple[Font, Font], box: Box, style: TextStyle, least: float) -> Setting:
    """`fonts` are the plain and the strong one."""
    runs = [Run(text, fonts[strong], fonts[strong].width(text)) for text, strong in spans]
    least = min(least, style.size)
    one_line = line_width(runs) * style.size <= box.width and not any("\n" in run.text for run in runs)
    if one_line and line_room(box.height, style, style.size, least):
        return Setting(style.size, [runs])
    words = _words(runs)
    run_on = _words([run._replace(text=run.text.replace("\n", RUN_ON)) for run in runs])
    length = sum(run.width for word in words for run in word if not run.text.isspace())
    for size in _sizes(style.size, least):
        room = line_room(box.height, style, size, least)
        if length * size > box.width * room:
            continue
        for attempt in (words, run_on):
            lines = _wrap(attempt, box.width / size, room, split_words=size == least)
            if len(lines) <= room and all(line_width(line) * size <= box.width + 0.01 for line in lines):
                return Setting(size, lines)
    room = line_room(box.height, style, least, least)
    letters = [[letter] for word in run_on for letter in _letters(word)]
    if length * least <= box.width * room and len(lines := _wrap(letters, box.width / least, room, False)) <= room:
        return Setting(least, lines)  # a broken word is better than a lost one
    lines = _wrap(run_on, box.width / least, room, split_words=True)[:room]
    lines[-1] = _with_ellipsis(lines[-1], box.width / least)
    return Setting(least, lines, shortened=True)


def baseline_depth(height: float, style: TextStyle, size: float, line_count: int) -> float:
    """From the top of a slot to its first baseline."""
    leading = size * style.leading
    return (0 if style.from_top else (height - leading * line_count) / 2) + leading / 2 + style.baseline * size


def line_width(line: Line) -> float:
    return sum([run.width for run in line])


def _words(runs: list[Run]) -> list[Line]:
    """Words, spaces and line breaks. A word may change font, as a bold name does before a plain comma."""
    words: list[Line] = []
    within_word = False
    for text, font, _ in runs:
        for piece in _PIECES.findall(text):
            run = Run(piece, font, font.width(piece))
            gap = piece[0] in " \n"
            if within_word and not gap:
                words[-1].append(run)
            else:
                words.append([run])
            within_word = not gap and piece[-1] != "-"
    return words


def _letters(word: Line) -> Line:
    """A number stays in one piece, since part of it would read as another number."""
    return [Run(letter, font, font.width(letter)) for text, font, _ in word for letter in _LETTERS.findall(text)]


def _wrap(words: list[Line], measure: float, room: int, split_words: bool) -> list[Line]:
    """Stops once it has more lines than `room`."""
    lines: list[Line] = [[]]
    used = 0.0
    gap: Line = []
    for word in words:
        if word[0].text[0] == " ":
            gap = word if lines[-1] else []
            continue
        if word[0].text == "\n":
            lines.append([])
            used, gap = 0.0, []
            continue
        pieces = [word]
        if split_words and line_width(word) > measure:
            pieces = [[letter] for letter in _letters(word)]
        for piece in pieces:
            width = line_width(gap + piece)
            if lines[-1] and used + width > measure:
                lines.append([])
                used, gap, width = 0.0, [], line_width(piece)
            lines[-1] += gap + piece
            used, gap = used + width, []
        if len(lines) > room:
            break
    return lines


def _with_ellipsis(line: Line, measure: float) -> Line:
    font = line[-1].font
    ellipsis = Run(ELLIPSIS, font, font.width(ELLIPSIS))
    line = list(line)
    # Whole words go, so that a number is never cut to another number.
    while line and (line_width(line) + ellipsis.width > measure or line[-1].text in (" ", "·")):
        last = line.pop()
        if not line and len(letters := _letters([last])) > 1:
            line = letters
    return [*line, ellipsis]
