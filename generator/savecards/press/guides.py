"""Cut lines, crop marks and fold lines."""

from typing import NamedTuple

from savecards.pieces.sizes import MM
from savecards.press.grid import Grid, Layout
from savecards.press.plate import Box

_MARK_LENGTH = 5 * MM
_MARK_GAP = 1 * MM


class Line(NamedTuple):
    x1: float
    y1: float
    x2: float
    y2: float
    kind: str  # cut, mark or fold


def folds(cells: list[Box], layout: Layout) -> list[Line]:
    if layout.backs == "fold":
        return [Line(x + width / 2, y, x + width / 2, y + height, "fold") for x, y, width, height in cells]
    if layout.backs == "tent":
        return [Line(x, y + height / 2, x + width, y + height / 2, "fold") for x, y, width, height in cells]
    return []


def cut_guides(cells: list[Box], grid: Grid, bleed: float) -> list[Line]:
    """Marks in the margins, and guides beside each card that are still there after the first cut."""
    lines = []
    for x, y, width, height in cells:
        right, top = x + width, y + height
        if not bleed:
            lines += [Line(x, edge, right, edge, "cut") for edge in (y, top)]
            lines += [Line(edge, y, edge, top, "cut") for edge in (x, right)]
        elif bleed > _MARK_GAP:
            for corner_x, out_x in ((x, -1), (right, 1)):
                for corner_y, out_y in ((y, -1), (top, 1)):
                    lines.append(
                        Line(corner_x + out_x * _MARK_GAP, corner_y, corner_x + out_x * bleed, corner_y, "mark")
                    )
                    lines.append(
                        Line(corner_x, corner_y + out_y * _MARK_GAP, corner_x, corner_y + out_y * bleed, "mark")
                    )
    xs = sorted({round(edge, 2) for cell in cells for edge in (cell.x, cell.x + cell.width)})
    ys = sorted({round(edge, 2) for cell in cells for edge in (cell.y, cell.y + cell.height)})
    near, far = bleed + _MARK_GAP / 2, bleed + _MARK_LENGTH
    for x in xs:
        lines += [Line(x, ys[0] - near, x, ys[0] - far, "mark"), Line(x, ys[-1] + near, x, ys[-1] + far, "mark")]
    for y in ys:
        lines += [Line(xs[0] - near, y, xs[0] - far, y, "mark"), Line(xs[-1] + near, y, xs[-1] + far, y, "mark")]
    # The paper's own edge needs no cut.
    return [
        line
        for line in {tuple(round(end, 2) for end in line[:4]): line for line in lines}.values()
        if _MARK_GAP < (line.x1 + line.x2) / 2 < grid.page.width - _MARK_GAP
        and _MARK_GAP < (line.y1 + line.y2) / 2 < grid.page.height - _MARK_GAP
    ]
