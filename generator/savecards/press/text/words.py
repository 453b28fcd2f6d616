"""Text as shaped pieces, in paragraphs, and the words between which a line may break."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import groupby, islice
from operator import attrgetter
from typing import NamedTuple

from savecards.press.plates.plate import TextStyle
from savecards.press.text.fonts import FontChain, FontShelf
from savecards.press.text.shaping import clusters, levels_of, shape
from savecards.press.values import Span, Text

ICON_SIZE = 1.08  # ems
ICON_WIDTH = ICON_SIZE + 0.22
RUN_ON = "·"  # stands for a line break where there are too few lines
_PIECES = re.compile(r" +|[^ ]+?-+(?=[^\W\d])|[^ ]+")
_NUMBER_OR_REST = r"([+−≤]?\d{1,3})"
_WIDTH, _LEVEL = attrgetter("width"), attrgetter("level")
_TRANSFORMS = {"uppercase": str.upper, "lowercase": str.lower, "capitalize": str.title}


class Piece:
    """Letters of one weight and direction that are shaped together, or an icon."""

    __slots__ = ("chain", "icon", "is_space", "level", "runs", "text", "width")

    def __init__(self, text: str, chain: FontChain, level: int = 0, icon: str = "") -> None:
        self.text, self.chain, self.level, self.icon = text, chain, level, icon
        self.is_space = not icon and not text.strip(" ")
        self.runs = [] if icon else shape(text, chain, right_to_left=level % 2 == 1)
        self.width = ICON_WIDTH if icon else sum([run.width for run in self.runs])  # in ems


class Word(NamedTuple):
    """Pieces that no line may part. A word may change font, as a bold name does before a plain comma."""

    pieces: list[Piece]
    width: float
    space_before: Piece | None = None


class Line:
    """A paragraph is one too, until it is wrapped."""

    def __init__(self, pieces: list[Piece]) -> None:
        self.pieces, self.width = pieces, sum(map(_WIDTH, pieces))

    @cached_property
    def words(self) -> list[Word]:
        words: list[Word] = []
        last: Piece | None = None
        for piece in self.pieces:
            if piece.is_space:
                pass
            elif last is None or last.is_space or piece.icon or last.text.endswith("-"):
                words.append(Word([piece], piece.width, last if last and last.is_space else None))
            else:
                pieces, width, space = words[-1]
                words[-1] = Word([*pieces, piece], width + piece.width, space)
            last = piece
        return words

    def left_to_right(self) -> list[Piece]:
        """The pieces in the order that they are drawn."""
        pieces = self.pieces
        for level in range(max(map(_LEVEL, pieces), default=0), 0, -1):
            pieces = _turned_from(level, pieces)
        return pieces


class Compositor:
    """Shapes each distinct word once, and composes each distinct span and paragraph once."""

    def __init__(self, fonts: FontShelf) -> None:
        self._fonts = fonts
        self._pieces: dict[tuple[str, FontChain, int], Piece] = {}
        self._wholes: dict[tuple[str, FontChain], Line] = {}
        self._spans: dict[TextStyle, dict[Span, list[Piece]]] = {}
        self._paragraphs: dict[TextStyle, dict[tuple[Span, ...], Line]] = {}

    def whole(self, text: str, style: TextStyle) -> Line | None:
        """One line that runs from left to right, as a single piece."""
        if style.transform in _TRANSFORMS:
            return None
        key = text, self._fonts.chain(style, False)
        if key not in self._wholes:
            if not text or "\n" in text or levels_of(text):
                return None
            self._wholes[key] = Line([Piece(*key)])
        return self._wholes[key]

    def paragraphs(self, text: Text, style: TextStyle) -> list[Line]:
        composed, paragraphs = self._paragraphs.setdefault(style, {}), []
        for spans in _between_newlines((Span(text),) if isinstance(text, str) else text):
            paragraph = composed.get(spans) or composed.setdefault(spans, self._paragraph(spans, style))
            if paragraph.pieces:
                paragraphs.append(paragraph)
        return paragraphs

    def _paragraph(self, spans: Sequence[Span], style: TextStyle) -> Line:
        if transform := _TRANSFORMS.get(style.transform):
            spans = [span._replace(text=transform(span.text)) for span in spans]
        pieces: list[Piece] = []
        if levels := levels_of("".join([span.text for span in spans])):
            letter_levels = iter(levels)
            for span in spans:
                pieces += self._of_a_span(span, style, letter_levels)
        else:
            composed = self._spans.setdefault(style, {})
            for span in spans:
                pieces += composed.get(span) or composed.setdefault(span, self._of_a_span(span, style, None))
        while pieces and pieces[-1].is_space:
            pieces.pop()
        return Line(pieces)

    def _of_a_span(self, span: Span, style: TextStyle, levels: Iterator[int] | None) -> list[Piece]:
        chain, parts = self._fonts.chain(style, span.strong), _PIECES.findall(span.text)
        pieces = [Piece("", chain, icon=span.icon)] if span.icon else []
        if levels is None:
            return pieces + [self.piece(part, chain) for part in parts]
        for part in parts:
            pieces += self._by_direction(part, chain, list(islice(levels, len(part))))
        return pieces

    def run_on(self, paragraphs: Sequence[Line]) -> Line:
        """As one paragraph."""
        pieces = list(paragraphs[0].pieces)
        for paragraph in paragraphs[1:]:
            last, first = pieces[-1], paragraph.pieces[0]
            pieces += [self.piece(text, last.chain.plain, min(last.level, first.level)) for text in (" ", RUN_ON, " ")]
            pieces += paragraph.pieces
        return Line(pieces)

    def piece(self, text: str, chain: FontChain, level: int = 0) -> Piece:
        key = text, chain, level
        return self._pieces.get(key) or self._pieces.setdefault(key, Piece(text, chain, level))

    def letters(self, pieces: Sequence[Piece]) -> list[Piece]:
        """A number stays in one piece, since part of it would read as another number."""
        letters = []
        for piece in pieces:
            if piece.icon or piece.is_space:
                letters.append(piece)
                continue
            for index, part in enumerate(re.split(_NUMBER_OR_REST, piece.text)):
                texts = [part] if index % 2 else clusters(part)
                letters += [self.piece(text, piece.chain, piece.level) for text in texts]
        return letters

    def _by_direction(self, text: str, chain: FontChain, levels: Sequence[int]) -> Iterator[Piece]:
        for level, letters in groupby(zip(text, levels, strict=True), lambda pair: pair[1]):
            yield self.piece("".join(letter for letter, _ in letters), chain, level)


def _between_newlines(spans: Sequence[Span]) -> Iterator[tuple[Span, ...]]:
    paragraph: list[Span] = []
    for span in spans:
        if "\n" not in span.text:
            paragraph.append(span)
            continue
        for index, text in enumerate(span.text.split("\n")):
            if index:
                yield tuple(paragraph)
                paragraph = []
            if text:
                paragraph.append(Span(text, span.strong, "" if index else span.icon))
    yield tuple(paragraph)


def _turned_from(level: int, pieces: list[Piece]) -> list[Piece]:
    """Each run of pieces at this level or deeper is reversed."""
    groups = [(is_turned, list(group)) for is_turned, group in groupby(pieces, lambda one: one.level >= level)]
    return [piece for is_turned, group in groups for piece in (group[::-1] if is_turned else group)]
