"""Fitting text to a slot, in any script: it shrinks, then wraps, and at last ends in an ellipsis."""

from collections.abc import Iterator
from typing import NamedTuple

from savecards.press.plates.plate import TextStyle
from savecards.press.sizes import Box
from savecards.press.text.fonts import FontShelf
from savecards.press.text.words import Break, Compositor, Piece, Word, width_of
from savecards.press.values import FirstThatFits, Span, Text

ELLIPSIS = "…"
RUN_ON = "·"  # stands for a line break where there are too few lines
_STEP = 0.94

Line = list[Piece]


class Setting(NamedTuple):
    size: float
    lines: list[Line]
    is_cut: bool = False


class Fitter:
    def __init__(self, fonts: FontShelf, least_type: float) -> None:
        self._compositor = Compositor(fonts)
        self._least_type = least_type

    def fit(self, text: Text | FirstThatFits, box: Box, style: TextStyle) -> Setting:
        """Raises `MissingGlyphError` for a letter that no font has."""
        if not isinstance(text, FirstThatFits):
            return self._fit(text, box, style)
        for wording in text.texts[:-1]:
            setting = self._fit(wording, box, style, may_mangle=False)
            if not setting.is_cut:
                return setting
        return self._fit(text.texts[-1], box, style)

    def fits(self, text: Text, box: Box, style: TextStyle, whole_words: bool) -> bool:
        return not self._fit(text, box, style, may_mangle=not whole_words).is_cut

    def _fit(self, text: Text, box: Box, style: TextStyle, may_mangle: bool = True) -> Setting:
        least = min(style.least or self._least_type, style.size)
        # Most values are a few plain words that fit as they are, and so need no places to break.
        whole = self._compositor.whole(text, style) if isinstance(text, str) else None
        if whole and whole.width * style.size <= box.width and _line_room(box, style, style.size, least):
            return Setting(style.size, [[whole]])

        words = self._compositor.words((Span(text),) if isinstance(text, str) else text, style)
        pieces = [piece for word in words for piece in word]
        has_breaks = Break.LINE in [piece.kind for piece in pieces]
        if not has_breaks and width_of(pieces) * style.size <= box.width and _line_room(box, style, style.size, least):
            return Setting(style.size, [pieces])

        wordings = [words, self._run_on(words)] if has_breaks and may_mangle else [words]
        length = sum([piece.width for piece in pieces if piece.kind is Break.NONE])
        for size in _sizes(style.size, least):
            room = _line_room(box, style, size, least)
            if length * size > box.width * room:
                continue
            for wording in wordings:
                lines = _wrap(
                    self._breakable(wording, box.width / size, may_mangle and size == least), box.width / size, room
                )
                if len(lines) <= room and all(width_of(line) * size <= box.width + 0.01 for line in lines):
                    return Setting(size, lines)
        if not may_mangle:
            return Setting(least, [], is_cut=True)
        room, measure = _line_room(box, style, least, least), box.width / least
        lines = _wrap(self._breakable(wordings[-1], measure, True), measure, room)[:room]
        lines[-1] = self._with_ellipsis(lines[-1], measure)
        return Setting(least, lines, is_cut=True)

    def _run_on(self, words: list[Word]) -> list[Word]:
        run_on: list[Word] = []
        for word in words:
            if word[0].kind is Break.LINE:
                run_on += [[self._compositor.piece(text, word[0].chain, word[0].level)] for text in (" ", RUN_ON, " ")]
            else:
                run_on.append(word)
        return run_on

    def _breakable(self, words: list[Word], measure: float, may_break_words: bool) -> Iterator[Word]:
        """A word longer than a line may break anywhere: a broken word is better than a lost one."""
        for word in words:
            if may_break_words and width_of(word) > measure:
                yield from ([letter] for letter in self._compositor.letters(word))
            else:
                yield word

    def _with_ellipsis(self, line: Line, measure: float) -> Line:
        ellipsis = self._compositor.piece(ELLIPSIS, line[-1].chain, line[-1].level)
        line = list(line)
        # Whole words go, so that a number is never cut to another number.
        while line and (width_of(line) + ellipsis.width > measure or line[-1].text.strip() in ("", RUN_ON)):
            last = line.pop()
            if not line and len(letters := self._compositor.letters([last])) > 1:
                line = letters
        return [*line, ellipsis]


def first_baseline(box: Box, style: TextStyle, setting: Setting) -> float:
    leading = setting.size * style.leading
    above = 0 if style.from_top else (box.height - leading * len(setting.lines)) / 2
    return box.y + box.height - above - leading / 2 - style.baseline * setting.size


def _sizes(largest: float, least: float) -> Iterator[float]:
    while largest > least:
        yield round(largest, 2)
        largest *= _STEP
    yield least


def _line_room(box: Box, style: TextStyle, size: float, least: float) -> int:
    """Never less than one at the least size, so that a value is never dropped."""
    room = int(box.height / (size * style.leading) + 0.05)
    return max(1, room) if size <= least else room


def _wrap(words: Iterator[Word], measure: float, room: int) -> list[Line]:
    """Stops once it has more lines than `room`."""
    lines: list[Line] = [[]]
    used = 0.0
    space: Word = []
    for word in words:
        kind = word[0].kind
        if kind is Break.SPACE:
            space = word if lines[-1] else []
            continue
        spaced = space + word
        used += width_of(spaced)
        space = []
        if kind is Break.NONE and (used <= measure or not lines[-1]):
            lines[-1] += spaced
            continue
        lines.append([] if kind is Break.LINE else list(word))
        used = width_of(word)
        if len(lines) > room:
            break
    return lines
