"""What a piece hands to the press."""

from collections.abc import Mapping
from typing import NamedTuple

from savecards.pieces.sizes import MM, Size

# The least type size of each theme, in points.
THEMES = {"classic": 7.0, "ink-saver": 7.0, "large-print": 12.0}


class Span(NamedTuple):
    text: str
    strong: bool = False


class Rich(tuple[Span, ...]):
    """A slot's value with bold stretches. A newline starts a line where there is room for it."""

    __slots__ = ()

    def __str__(self) -> str:
        return "".join([span.text for span in self])


class Frame(NamedTuple):
    """The room that a template has. Its smallest type is 1rem, and the press picks the largest rem that fits."""

    size: Size
    margin: float
    largest_rem: float
    least_rem: float
    flows: bool = False  # may run on to more pages

    def rems(self, rem: float) -> tuple[float, float]:
        """The width and height inside the margins."""
        return (self.size.width - 2 * self.margin) / rem, (self.size.height - 2 * self.margin) / rem


class Page(NamedTuple):
    template: str
    values: Mapping[str, object]
    frame: Frame
    about: str = ""  # names the page in warnings
    bookmark: str = ""
    warning: str = ""


def sheet_frame(size: Size, largest_rem: float, least_rem: float, flows: bool = False) -> Frame:
    margin = 11 * MM if min(size.width, size.height) > 200 * MM else 7 * MM
    return Frame(size, margin, round(max(largest_rem, least_rem), 1), least_rem, flows)
