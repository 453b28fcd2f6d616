"""A plate: a skeleton laid out once as PDF pages, with the place and style of each slot."""

import json
from dataclasses import dataclass
from typing import Any, NamedTuple

Colour = tuple[float, float, float]


class Box(NamedTuple):
    """In points, from the bottom left of the trim."""

    x: float
    y: float
    width: float
    height: float


class TextStyle(NamedTuple):
    families: str  # as CSS lists them
    weight: int
    italic: bool
    font: str  # asset names; empty for a system font
    strong_font: str
    size: float
    leading: float  # line height / size
    baseline: float  # below the middle of the line / size
    colour: Colour
    align: float  # 0 left, 0.5 centre, 1 right
    from_top: bool
    capitals: bool


class Mark(NamedTuple):
    box: Box
    fill: Colour | None
    borders: tuple[tuple[float, Colour], ...]  # top, right, bottom, left
    style: TextStyle


class Slot(NamedTuple):
    number: int
    box: Box
    style: TextStyle
    mark: Mark | None


@dataclass(eq=False)
class Plate:
    pdf: bytes
    pages: list[list[Slot]]
    overflow: str  # what did not fit; such a plate has no pages
    sources: dict[str, str]  # asset name -> digest
    absent_fonts: list[str]

    def to_bytes(self) -> bytes:
        return json.dumps([self.pages, self.overflow, self.sources, self.absent_fonts]).encode() + b"\n" + self.pdf

    @classmethod
    def from_bytes(cls, content: bytes) -> "Plate":
        header, _, pdf = content.partition(b"\n")
        pages, *facts = json.loads(header)
        return cls(pdf, [[_slot(*slot) for slot in page] for page in pages], *facts)


def _slot(number: int, box: Any, style: Any, mark: Any) -> Slot:
    if mark:
        mark = Mark(Box(*mark[0]), _frozen(mark[1]), _frozen(mark[2]), TextStyle(*_frozen(mark[3])))
    return Slot(number, Box(*box), TextStyle(*_frozen(style)), mark)


def _frozen(value: Any) -> Any:
    return tuple(map(_frozen, value)) if type(value) is list else value
