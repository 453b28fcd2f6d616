"""Where cut lines, crop marks and fold lines go."""

from enum import Enum, auto
from itertools import product
from typing import NamedTuple

from savecards.press.sheets.grid import Backs, Grid, Layout, Margin
from savecards.press.sizes import MM, Box, Size

_MARK_LENGTH = 5 * MM
_MARK_GAP = 1 * MM


class Stroke(Enum):
    CUT = auto()
    MARK = auto()
    FOLD = auto()


class Line(NamedTuple):
    x1: float
    y1: float
    x2: float
    y2: float
    stroke: Stroke


class Scale(NamedTuple):
    label: str
    length: float
    ticks: int


class Ruler(NamedTuple):
    """It proves that the print was not scaled."""

    margin: Margin
    beside: Box  # the first card
    type_size: float
    scales: tuple[Scale, ...]  # as many as there is room for


class Guides(NamedTuple):
    """All that is drawn on a sheet between and around its cards."""

    page: Size
    lines: tuple[Line, ...]
    ruler: Ruler | None


def folds(cells: list[Box], layout: Layout) -> list[Line]:
    if layout.backs is Backs.FOLD:
        return [Line(x + width / 2, y, x + width / 2, y + height, Stroke.FOLD) for x, y, width, height in cells]
    if layout.backs is Backs.TENT:
        return [Line(x, y + height / 2, x + width, y + height / 2, Stroke.FOLD) for x, y, width, height in cells]
    return []


def cut_guides(cells: list[Box], grid: Grid, bleed: float) -> list[Line]:
    """Marks in the margins, and guides beside each card that are still there after the first cut."""
    lines = []
    for x, y, width, height in cells:
        right, top = x + width, y + height
        if not bleed:
            lines += [Line(x, edge, right, edge, Stroke.CUT) for edge in (y, top)]
            lines += [Line(edge, y, edge, top, Stroke.CUT) for edge in (x, right)]
        elif bleed > _MARK_GAP:
            for (across, out_x), (up, out_y) in product([(x, -1), (right, 1)], [(y, -1), (top, 1)]):
                lines.append(Line(across + out_x * _MARK_GAP, up, across + out_x * bleed, up, Stroke.MARK))
                lines.append(Line(across, up + out_y * _MARK_GAP, across, up + out_y * bleed, Stroke.MARK))
    xs = sorted({round(edge, 2) for cell in cells for edge in (cell.x, cell.x + cell.width)})
    ys = sorted({round(edge, 2) for cell in cells for edge in (cell.y, cell.y + cell.height)})
    near, far = bleed + _MARK_GAP / 2, bleed + _MARK_LENGTH
    for x in xs:
        lines += [
            Line(x, ys[0] - near, x, ys[0] - far, Stroke.MARK),
            Line(x, ys[-1] + near, x, ys[-1] + far, Stroke.MARK),
        ]
    for y in ys:
        lines += [
            Line(xs[0] - near, y, xs[0] - far, y, Stroke.MARK),
            Line(xs[-1] + near, y, xs[-1] + far, y, Stroke.MARK),
        ]
    # The paper's own edge needs no cut.
    return [
        line
        for line in {tuple(round(end, 2) for end in line[:4]): line for line in lines}.values()
        if _MARK_GAP < (line.x1 + line.x2) / 2 < grid.page.width - _MARK_GAP
        and _MARK_GAP < (line.y1 + line.y2) / 2 < grid.page.height - _MARK_GAP
    ]
