"""Text to glyphs, with HarfBuzz: kerned, with lining digits, in whichever font has each letter."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import groupby

import uharfbuzz

from savecards.press.text.fonts import Font, FontChain

_FEATURES = {"lnum": True}
_RIGHT_TO_LEFT = ("R", "AL")
_MAY_RUN_RIGHT_TO_LEFT = re.compile(r"[^\x00-\u058f\u2010-\u2265]")  # anything but the usual letters and signs
_WHOLE_NUMBER = r"[+−#$£€]?\d+(?:[.,:/+−٫٬-]\d+)*[%°]?"  # it runs left to right: "1,200", "3/4", "+2"
_MIRRORED = str.maketrans("()[]{}<>«»", ")(][}{><»«")
# What a glyph that stands for no letter of its own is copied as.
_NO_LETTER = "\u200b"

Position = tuple[int, int, int, int]  # offsets, then advances, across and up, in the font's units


class Run:
    """Glyphs of one font and direction, from left to right."""

    __slots__ = ("font", "glyphs", "letters", "positions", "width")

    def __init__(self, text: str, font: Font, right_to_left: bool) -> None:
        buffer = uharfbuzz.Buffer()
        buffer.add_str(text)
        buffer.direction = "rtl" if right_to_left else "ltr"
        buffer.language = "und"  # or the machine's locale would choose among a font's forms
        buffer.guess_segment_properties()
        uharfbuzz.shape(font.shaper, buffer, _FEATURES)
        infos = buffer.glyph_infos
        starts = [info.cluster for info in infos]
        self.font = font
        self.glyphs: list[int] = [info.codepoint for info in infos]  # 0 where the font lacks the letter
        # What each glyph is copied as.
        text = text.translate(_MIRRORED) if right_to_left else text  # HarfBuzz gave a bracket its partner's glyph
        self.letters = text if starts == list(range(len(text))) else _letters_of_each(text, starts, right_to_left)
        self.positions: list[Position] = [one.position for one in buffer.glyph_positions]
        self.width: float = sum([position[2] for position in self.positions]) / font.units  # in ems


# Most words come again in the next run of a process, as they do after an edit in the app.
_shaped = lru_cache(maxsize=512)(Run)


class MissingGlyphError(Exception):
    def __init__(self, letter: str) -> None:
        self.letter = letter


def shape(text: str, chain: FontChain, right_to_left: bool) -> list[Run]:
    """The runs of a word, from left to right."""
    text = text.replace("\u00a0", " ")
    first = chain.first
    if first and (run := _shaped(text, first, right_to_left)) and all(run.glyphs):
        return [run]
    runs = []
    for font, group in groupby(clusters(text), lambda cluster: chain.font_for(cluster) or chain.font_for(cluster[0])):
        letters = "".join(group)
        if font is None:
            raise MissingGlyphError(letters[0])
        runs.append(_shaped(letters, font, right_to_left))
        if not all(runs[-1].glyphs):
            raise MissingGlyphError(runs[-1].letters[runs[-1].glyphs.index(0)][-1])
    return runs[::-1] if right_to_left else runs


def clusters(text: str) -> Iterator[str]:
    """Each letter with its accents and joiners."""
    cluster = ""
    for letter in text:
        if cluster and unicodedata.category(letter) not in ("Mn", "Mc", "Me", "Cf"):
            yield cluster
            cluster = ""
        cluster += letter
    if cluster:
        yield cluster


def _letters_of_each(text: str, starts: Sequence[int], right_to_left: bool) -> list[str]:
    """What each glyph is copied as. A ligature is several letters, and a letter may take several glyphs."""
    in_order = sorted(set(starts))
    ends = dict(zip(in_order, [*in_order[1:], len(text)], strict=True))
    letters = []
    for start, glyphs in groupby(starts):
        own, count = text[start : ends[start]], len(list(glyphs))
        shares = list(own) if len(own) == count else [own, *[_NO_LETTER] * (count - 1)]
        letters += shares[::-1] if right_to_left else shares
    return letters


def levels_of(text: str) -> list[int] | None:
    """Each letter's direction, as a level of the Unicode algorithm: odd runs right to left. None if none does.

    Cleaned text has no embedding marks, so only letters, numbers and what lies between them need settling.
    """
    if text.isascii() or not _MAY_RUN_RIGHT_TO_LEFT.search(text):
        return None
    kinds = [unicodedata.bidirectional(letter) for letter in text]
    if not any(kind in _RIGHT_TO_LEFT for kind in kinds):
        return None
    for number in re.finditer(_WHOLE_NUMBER, text):
        kinds[number.start() : number.end()] = ["EN"] * len(number[0])
    base = 1 if next(kind for kind in kinds if kind in ("L", *_RIGHT_TO_LEFT)) != "L" else 0
    sides: list[int | None] = []  # 1 where the letter counts as right to left for its neighbours
    levels: list[int] = []
    last_strong = base
    for kind in kinds:
        if kind == "L" or kind in _RIGHT_TO_LEFT:
            last_strong = 0 if kind == "L" else 1
            sides.append(last_strong)
            levels.append(1 if last_strong else 2 * base)
        elif kind == "EN":
            sides.append(last_strong)
            levels.append(2 if last_strong or base else 0)
        elif kind == "NSM" and sides:
            sides.append(sides[-1])
            levels.append(levels[-1])
        else:
            sides.append(None)
            levels.append(base)
    for index in (index for index, side in enumerate(sides) if side is None):
        before = next((side for side in reversed(sides[:index]) if side is not None), base)
        after = next((side for side in sides[index:] if side is not None), base)
        if before == after:
            levels[index] = 1 if before else 2 * base
    return levels
