"""Text as shaped words and spaces: the places where a line may break."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from itertools import groupby, islice

from savecards.press.plates.plate import TextStyle
from savecards.press.text.fonts import FontChain, FontShelf
from savecards.press.text.shaping import Run, clusters, levels_of, shape
from savecards.press.values import Span

ICON_SIZE = 1.08  # ems
ICON_WIDTH = ICON_SIZE + 0.22
_PIECES = re.compile(r"\n| +|[^ \n]+?-+(?=[^\W\d])|[^ \n]+")
_NUMBER_OR_REST = re.compile(r"([+−≤]?\d{1,3})")
_TRANSFORMS = {"uppercase": str.upper, "lowercase": str.lower, "capitalize": str.title}


class Break(Enum):
    NONE = auto()
    SPACE = auto()
    LINE = auto()


@dataclass(eq=False, slots=True)
class Piece:
    """Letters of one weight and direction that are shaped together, or an icon."""

    text: str
    chain: FontChain
    level: int
    runs: Sequence[Run]
    width: float  # in ems
    kind: Break = Break.NONE
    icon: str = ""


# Pieces that no line may part. A word may change font, as a bold name does before a plain comma.
Word = list[Piece]


def width_of(pieces: Sequence[Piece]) -> float:
    width = 0.0
    for piece in pieces:
        width += piece.width
    return width


class Compositor:
    """Shapes each distinct word once."""

    def __init__(self, fonts: FontShelf) -> None:
        self._fonts = fonts
        self._pieces: dict[tuple[str, FontChain, int], Piece] = {}
        self._spans: dict[tuple[Span, FontChain], list[Word]] = {}

    def whole(self, text: str, style: TextStyle) -> Piece | None:
        """One line that runs from left to right, as a single piece."""
        if not text or "\n" in text or style.transform in _TRANSFORMS or levels_of(text):
            return None
        return self.piece(text, self._fonts.chain(style, False))

    def words(self, spans: Sequence[Span], style: TextStyle) -> list[Word]:
        if transform := _TRANSFORMS.get(style.transform):
            spans = [span._replace(text=transform(span.text)) for span in spans]
        levels = levels_of("".join([span.text for span in spans]))
        words: list[Word] = []
        position = 0
        for span in spans:
            chain = self._fonts.chain(style, span.strong)
            if levels is not None:
                own = self._span_words(span, chain, levels[position : position + len(span.text)])
                position += len(span.text)
            elif (span, chain) in self._spans:
                own = self._spans[span, chain]
            else:
                own = self._spans[span, chain] = self._span_words(span, chain, None)
            if words and own and _runs_on(words[-1], own[0]):
                words[-1] = words[-1] + own[0]
                own = own[1:]
            words += own
        return words

    def _span_words(self, span: Span, chain: FontChain, levels: Sequence[int] | None) -> list[Word]:
        parts = _PIECES.findall(span.text)
        if levels is None:
            words = [[self.piece(part, chain)] for part in parts]
        else:
            letter_levels = iter(levels)
            words = [list(self._by_direction(part, chain, list(islice(letter_levels, len(part))))) for part in parts]
        if not span.icon:
            return words
        icon = Piece("", chain, 0, (), ICON_WIDTH, icon=span.icon)
        if words and _runs_on([icon], words[0]):
            return [[icon, *words[0]], *words[1:]]
        return [[icon], *words]

    def piece(self, text: str, chain: FontChain, level: int = 0) -> Piece:
        piece = self._pieces.get((text, chain, level))
        if piece is None:
            if text == "\n":
                piece = Piece(text, chain, level, (), 0, Break.LINE)
            else:
                runs = shape(text, chain, right_to_left=level % 2 == 1)
                kind = Break.SPACE if text[0] == " " else Break.NONE
                piece = Piece(text, chain, level, runs, sum([run.width for run in runs]), kind)
            self._pieces[text, chain, level] = piece
        return piece

    def letters(self, word: Word) -> list[Piece]:
        """A number stays in one piece, since part of it would read as another number."""
        letters = []
        for piece in word:
            if piece.icon or piece.kind is not Break.NONE:
                letters.append(piece)
                continue
            for index, part in enumerate(_NUMBER_OR_REST.split(piece.text)):
                texts = [part] if index % 2 else clusters(part)
                letters += [self.piece(text, piece.chain, piece.level) for text in texts]
        return letters

    def _by_direction(self, text: str, chain: FontChain, levels: Sequence[int]) -> Iterator[Piece]:
        for level, letters in groupby(zip(text, levels, strict=True), lambda pair: pair[1]):
            yield self.piece("".join(letter for letter, _ in letters), chain, level)


def _runs_on(word: Word, following: Word) -> bool:
    """Whether the two are one word, with no place between them for a line to break."""
    last, first = word[-1], following[0]
    return last.kind is first.kind is Break.NONE and not first.icon and not last.text.endswith("-")


def left_to_right(line: Sequence[Piece]) -> list[Piece]:
    """A line's pieces in the order that they are drawn."""
    pieces = list(line)
    for level in range(max([0] + [piece.level for piece in line]), 0, -1):
        pieces = _turned_from(level, pieces)
    return pieces


def _turned_from(level: int, pieces: list[Piece]) -> list[Piece]:
    """Each run of pieces at this level or deeper is reversed."""
    groups = [(is_turned, list(group)) for is_turned, group in groupby(pieces, lambda one: one.level >= level)]
    return [piece for is_turned, group in groups for piece in (group[::-1] if is_turned else group)]
