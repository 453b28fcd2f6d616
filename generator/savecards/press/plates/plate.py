"""A plate: a skeleton laid out once as PDF pages, with the place and style of each slot."""

import json
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, NamedTuple

from savecards.press.sizes import Box

Colour = tuple[float, float, float]
BOLD = 700  # the weight of a strong span


class Family(NamedTuple):
    """One of a style's font families."""

    name: str
    plain: str  # the assets that its @font-face rules give; empty for a system font
    strong: str


class TextStyle(NamedTuple):
    families: tuple[Family, ...]
    weight: int
    italic: bool
    size: float
    least: float  # to which it may shrink; 0 leaves that to the theme
    leading: float  # line height / size
    baseline: float  # below the middle of the line / size
    colour: Colour
    icon_colour: Colour
    align: float  # 0 left, 0.5 centre, 1 right
    from_top: bool
    transform: str  # as CSS names it


class Border(NamedTuple):
    width: float
    colour: Colour


class Mark(NamedTuple):
    box: Box
    radius: float
    fill: Colour | None
    borders: tuple[Border, ...]  # top, right, bottom, left
    style: TextStyle


class Slot(NamedTuple):
    number: int
    box: Box  # from the bottom left of the trim
    style: TextStyle
    radius: float  # of its corners, to which a picture is cut
    picture_box: Box  # with its padding, which text and icons keep out of
    is_behind: bool  # it is drawn under the plate
    mark: Mark | None


@dataclass(eq=False, frozen=True)
class Plate:
    sources: dict[str, str]  # asset name -> digest
    overflow: str = ""  # what did not fit; such a plate has no pages
    rem: float = 0
    height: float = 0
    absent_fonts: list[str] = field(default_factory=list)
    pages: list[list[Slot]] = field(default_factory=list)
    pdf: bytes = b""

    def to_bytes(self) -> bytes:
        facts = [self.sources, self.overflow, self.rem, self.height, self.absent_fonts, self.pages]
        return json.dumps(facts).encode() + b"\n" + self.pdf


@lru_cache(maxsize=32)
def plate_from(content: bytes) -> Plate:
    header, _, pdf = content.partition(b"\n")
    sources, overflow, rem, height, absent_fonts, pages = json.loads(header)
    return Plate(sources, overflow, rem, height, absent_fonts, [[_slot(*slot) for slot in page] for page in pages], pdf)


def _slot(number: int, box: Any, style: Any, radius: float, picture_box: Any, is_behind: bool, mark: Any) -> Slot:
    return Slot(number, Box(*box), _style(*style), radius, Box(*picture_box), is_behind, _mark(*mark) if mark else None)


def _mark(box: Any, radius: float, fill: Any, borders: Any, style: Any) -> Mark:
    sides = tuple(Border(width, tuple(colour)) for width, colour in borders)
    return Mark(Box(*box), radius, tuple(fill) if fill else None, sides, _style(*style))


def _style(families: Any, *rest: Any) -> TextStyle:
    values: list[Any] = [tuple(value) if isinstance(value, list) else value for value in rest]
    return TextStyle(tuple(Family(*family) for family in families), *values)
