"""How many cards or panels fit a sheet, and where."""

from enum import Enum, StrEnum, auto
from typing import NamedTuple

from savecards.common.errors import refusal
from savecards.press.sizes import MM, Box, Size

TEXT_MARGIN = 6.1 * MM
_CARD_MARGIN = 3 * MM  # with a card's safe zone, this keeps its text 6 mm from the paper's edge
_EPSILON = 0.01


class Backs(StrEnum):
    """How an item's two faces come together."""

    NONE = "none"
    LONG_EDGE = "long-edge"
    SHORT_EDGE = "short-edge"
    FOLD = "fold"  # side by side
    TENT = "tent"  # head to head

    @property
    def is_duplex(self) -> bool:
        return self in (Backs.LONG_EDGE, Backs.SHORT_EDGE)


class Margin(Enum):
    LEFT = auto()
    BOTTOM = auto()


class Offset(NamedTuple):
    """Looking at the back of the sheet."""

    right: float = 0
    down: float = 0


class Layout(NamedTuple):
    backs: Backs = Backs.NONE
    bleed: float = 0
    back_offset: Offset = Offset()

    def trim(self, face: Size) -> Size:
        if self.backs is Backs.FOLD:
            return face._replace(width=2 * face.width)
        if self.backs is Backs.TENT:
            return face._replace(height=2 * face.height)
        return face


class Grid(NamedTuple):
    page: Size
    trim: Size
    columns: int
    rows: int
    left: float  # of the first trim
    top: float
    gutter: float
    ruler: Margin | None

    @property
    def is_whole_page(self) -> bool:
        return self.page.width + self.page.height - self.trim.width - self.trim.height - 2 * self.gutter < 1

    def cell(self, index: int) -> Box:
        row, column = divmod(index, self.columns)
        width, height, _ = self.trim
        return Box(
            self.left + column * (width + self.gutter), self.top - height - row * (height + self.gutter), width, height
        )


def card_grid(face: Size, paper: Size | None, layout: Layout, ruler_type: float) -> Grid:
    """The grid that holds the most cards and leaves a margin for the ruler. Without paper, a page is one card."""
    trim, bleed = layout.trim(face), layout.bleed
    if paper is None:
        page = Size(trim.width + 2 * bleed, trim.height + 2 * bleed)
        return Grid(page, trim, 1, 1, bleed, bleed + trim.height, 2 * bleed, None)
    grids = _grids(trim, paper, bleed, _CARD_MARGIN, TEXT_MARGIN + ruler_type + 2)
    if not grids:
        card = f"{face.name} card" if trim == face else f"folded {face.name} card"
        raise refusal(
            "",
            f"A {card} doesn't fit {paper.name} paper with its margins and any bleed. "
            "Use a smaller --size, a larger --paper, or --paper card.",
        )
    return max(grids, key=lambda grid: grid.columns * grid.rows)


def panel_grid(panel: Size, paper: Size) -> Grid:
    """A panel has margins of its own, so it may reach the paper's edge."""
    grids = _grids(panel, paper, 0, 0, 0)
    if not grids:
        raise refusal(
            "", f"A {panel.name} panel is larger than {paper.name} paper, and is never scaled. Use a larger --paper."
        )
    return max(grids, key=lambda grid: grid.columns * grid.rows)._replace(ruler=None)


def _grids(trim: Size, paper: Size, bleed: float, margin: float, ruler_margin: float) -> list[Grid]:
    """Each way to fill the paper. Centred ones come first, then upright ones, then those with room for the ruler."""
    width, height = trim.width + 2 * bleed, trim.height + 2 * bleed
    ranks: dict[Grid, tuple[float, ...]] = {}
    for page in (paper.portrait(), paper.landscape()):
        for ruler in Margin:
            left, bottom = (ruler_margin, margin) if ruler is Margin.LEFT else (margin, ruler_margin)
            columns = int((page.width - left - margin + _EPSILON) / width)
            rows = int((page.height - bottom - margin + _EPSILON) / height)
            if columns > 0 and rows > 0:
                beside, below = (page.width - columns * width) / 2, (page.height - rows * height) / 2
                left, top = max(left, beside) + bleed, max(bottom, below) + rows * height - bleed
                room = beside if ruler is Margin.LEFT else below
                grid = Grid(page, trim, columns, rows, left, top, 2 * bleed, ruler)
                ranks[grid] = max(0, ruler_margin - room), page.width, -room
    return sorted(ranks, key=ranks.__getitem__)
