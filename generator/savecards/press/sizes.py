"""Paper, card and panel sizes, in points."""

import re
from typing import NamedTuple

INCH = 72.0
MM = INCH / 25.4
SHORTEST_SIDE = 25 * MM
LONGEST_SIDE = 1200 * MM


class Size(NamedTuple):
    width: float
    height: float
    name: str = ""

    def turned(self) -> Size:
        return Size(self.height, self.width, self.name)

    def portrait(self) -> Size:
        return self.turned() if self.width > self.height else self

    def landscape(self) -> Size:
        return self.portrait().turned()


class Box(NamedTuple):
    """From the bottom left."""

    x: float
    y: float
    width: float
    height: float

    def grown(self, by: float) -> Box:
        return Box(self.x - by, self.y - by, self.width + 2 * by, self.height + 2 * by)


def _named(unit: float, **sides: tuple[float, float]) -> dict[str, Size]:
    sizes = (Size(width * unit, height * unit, name.replace("_", "-")) for name, (width, height) in sides.items())
    return {size.name: size for size in sizes}


PAPERS = _named(INCH, letter=(8.5, 11), legal=(8.5, 14)) | _named(MM, a4=(210, 297), a3=(297, 420), a5=(148, 210))
SHORT_CARDS = _named(INCH, business=(3.5, 2), mini=(1.75, 2.5))
CARDS = (
    _named(INCH, poker=(2.5, 3.5), bridge=(2.25, 3.5), tarot=(2.75, 4.75), index=(3, 5), index_large=(4, 6))
    | _named(MM, a7=(74, 105), a6=(105, 148))
    | SHORT_CARDS
)
PANELS = _named(INCH, half_letter=(5.5, 8.5), mini=(4, 6)) | {"a5": PAPERS["a5"]}

_CUSTOM = r"(\d{1,4}(?:\.\d+)?) ?(mm|in)? ?[x×] ?(\d{1,4}(?:\.\d+)?) ?(mm|in)"


def custom_size(text: str) -> Size | None:
    """Reads "63x88mm" or "2.5x3.5in"."""
    match = re.fullmatch(_CUSTOM, text)
    if not match:
        return None
    units = {"mm": MM, "in": INCH}
    size = Size(float(match[1]) * units[match[2] or match[4]], float(match[3]) * units[match[4]], text)
    return size if all(SHORTEST_SIDE <= side <= LONGEST_SIDE for side in size[:2]) else None
