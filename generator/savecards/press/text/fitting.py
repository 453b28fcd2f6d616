"""Fitting text to a slot, in any script: it shrinks, then wraps, and at last ends in an ellipsis."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from savecards.press.plates.plate import TextStyle
from savecards.press.sizes import Box
from savecards.press.text.fonts import FontShelf
from savecards.press.text.words import RUN_ON, Compositor, Line, Piece, Word
from savecards.press.values import FirstThatFits, Text

ELLIPSIS = "…"
_STEP = 0.94
_SLACK = 0.001  # ems


class Setting(NamedTuple):
    size: float
    lines: list[Line]
    is_cut: bool = False


class _Trial(NamedTuple):
    """A size of type, and a slot's room at that size."""

    size: float
    measure: float  # in ems
    lines: int


class Fitter:
    def __init__(self, fonts: FontShelf, least_type: float) -> None:
        self._compositor = Compositor(fonts)
        self._least_type = least_type

    def fit(self, text: Text | FirstThatFits, box: Box, style: TextStyle) -> Setting:
        """Raises `MissingGlyphError` for a letter that no font has."""
        if isinstance(text, FirstThatFits):
            *fuller, text = text
            for wording in fuller:
                if setting := self._uncut(wording, box, style, may_mangle=False):
                    return setting
        return self._uncut(text, box, style, may_mangle=True) or self._cut(text, box, style)

    def fits(self, text: Text, box: Box, style: TextStyle, whole_words: bool) -> bool:
        return self._uncut(text, box, style, may_mangle=not whole_words) is not None

    def _uncut(self, text: Text, box: Box, style: TextStyle, may_mangle: bool) -> Setting | None:
        """With `may_mangle`, paragraphs may run on and, at the least size, words may break."""
        trials = _trials(box, style, self._least_type)
        # Most values are a few plain words that fit as they are, and so need no places to break.
        whole = self._compositor.whole(text, style) if isinstance(text, str) else None
        if whole and whole.width <= trials[0].measure:
            return Setting(trials[0].size, [whole])

        paragraphs = self._compositor.paragraphs(text, style)
        setting = self._largest(trials, paragraphs, may_mangle)
        if setting is None and may_mangle and len(paragraphs) > 1:
            return self._largest(trials, [self._compositor.run_on(paragraphs)], may_mangle)
        return setting

    def _largest(self, trials: list[_Trial], paragraphs: Sequence[Line], may_mangle: bool) -> Setting | None:
        for trial in trials:
            lines = self._within(trial, paragraphs, may_break_words=may_mangle and trial is trials[-1])
            if lines is not None:
                return Setting(trial.size, lines)
        return None

    def _within(self, trial: _Trial, paragraphs: Sequence[Line], may_break_words: bool) -> list[Line] | None:
        _, measure, room = trial
        spare = room - len(paragraphs)
        if spare < 0:
            return None
        lines = []
        for paragraph in paragraphs:
            if paragraph.width <= measure:
                lines.append(paragraph)
                continue
            if not spare:
                return None
            wrapped = _wrapped(self._words(paragraph, measure, may_break_words), measure, spare + 1)
            spare -= len(wrapped) - 1
            if spare < 0 or any(line.width > measure for line in wrapped):
                return None
            lines += wrapped
        return lines

    def _cut(self, text: Text, box: Box, style: TextStyle) -> Setting:
        size, measure, room = _trials(box, style, self._least_type)[-1]
        run_on = self._compositor.run_on(self._compositor.paragraphs(text, style))
        *lines, last = _wrapped(self._words(run_on, measure, True), measure, room)[:room]
        return Setting(size, [*lines, self._with_ellipsis(last.pieces, measure)], is_cut=True)

    def _words(self, paragraph: Line, measure: float, may_break: bool) -> Iterable[Word]:
        return self._with_long_ones_broken(paragraph.words, measure) if may_break else paragraph.words

    def _with_long_ones_broken(self, words: list[Word], measure: float) -> Iterator[Word]:
        """A word longer than a line may break anywhere: a broken word is better than a lost one."""
        for word in words:
            if word.width <= measure:
                yield word
                continue
            for index, letter in enumerate(self._compositor.letters(word.pieces)):
                yield Word([letter], letter.width, None if index else word.space_before)

    def _with_ellipsis(self, pieces: list[Piece], measure: float) -> Line:
        ellipsis = self._compositor.piece(ELLIPSIS, pieces[-1].chain, pieces[-1].level)
        pieces = list(pieces)
        # Whole words go, so that a number is never cut to another number.
        while pieces and (Line([*pieces, ellipsis]).width > measure or pieces[-1].text.strip() in ("", RUN_ON)):
            last = pieces.pop()
            if not pieces and len(letters := self._compositor.letters([last])) > 1:
                pieces = letters
        return Line([*pieces, ellipsis])


def first_baseline(box: Box, style: TextStyle, setting: Setting) -> float:
    leading = setting.size * style.leading
    above = 0 if style.from_top else (box.height - leading * len(setting.lines)) / 2
    return box.y + box.height - above - leading / 2 - style.baseline * setting.size


@lru_cache(maxsize=1024)
def _trials(box: Box, style: TextStyle, least_type: float) -> list[_Trial]:
    """The largest first. The least always has a line, so that a value is never dropped."""

    def trial(size: float, least_lines: int) -> _Trial:
        return _Trial(
            size, box.width / size + _SLACK, max(least_lines, int(box.height / (size * style.leading) + 0.05))
        )

    size, least, larger = style.size, min(style.least or least_type, style.size), []
    while size > least:
        larger.append(trial(round(size, 2), 0))
        size *= _STEP
    return [*(one for one in larger if one.lines), trial(least, 1)]


def _wrapped(words: Iterable[Word], measure: float, room: int) -> list[Line]:
    """Stops once it has more lines than `room`."""
    lines: list[Line] = []
    line: list[Piece] = []
    used = 0.0
    for pieces, width, space in words:
        used += width + (space.width if space and line else 0)
        if line and used > measure:
            lines.append(Line(line))
            line, used = [], width
        elif line and space:
            line.append(space)
        line += pieces
        if len(lines) == room:
            break
    return [*lines, Line(line)]
