"""Imposition: placing cards and panels on sheets, with their backs."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from savecards.pieces.sizes import Size
from savecards.press.grid import Grid, Layout
from savecards.press.guides import Line, cut_guides, folds
from savecards.press.plate import Box
from savecards.press.press import Proof


class Placement(NamedTuple):
    proof: Proof
    x: float
    y: float
    upside_down: bool = False
    clip: Box | None = None


class Sheet(NamedTuple):
    size: Size
    placements: list[Placement]
    lines: tuple[Line, ...] = ()
    ruler: str = ""  # the margin that holds it: left or bottom
    bleed: float = 0  # around the trim, on a page that is one card


def whole_pages(proofs: Sequence[Proof]) -> list[Sheet]:
    return [Sheet(proof.size, [Placement(proof, 0, 0)]) for proof in proofs]


def impose(items: Sequence[Sequence[Proof]], grid: Grid, layout: Layout) -> Iterator[Sheet]:
    """Each item is a front, or a front and its other face."""
    per_sheet = grid.columns * grid.rows
    alone = grid.is_whole_page
    bleed = layout.bleed if alone else 0
    guides: dict[int, tuple[Line, ...]] = {}
    for start in range(0, len(items), per_sheet):
        batch = items[start : start + per_sheet]
        cells = [grid.cell(index) for index in range(len(batch))]
        if len(batch) not in guides:
            guides[len(batch)] = (*([] if alone else cut_guides(cells, grid, layout.bleed)), *folds(cells, layout))
        fronts = [
            placement for faces, cell in zip(batch, cells, strict=True) for placement in _faces(faces, cell, layout)
        ]
        yield Sheet(grid.page, fronts, guides[len(batch)], grid.ruler, bleed)
        if layout.duplex:
            backs = [
                _behind(faces[1], cell, grid.page, layout, alone) for faces, cell in zip(batch, cells, strict=True)
            ]
            yield Sheet(grid.page, backs, bleed=bleed)


def _faces(faces: Sequence[Proof], cell: Box, layout: Layout) -> list[Placement]:
    x, y, width, height = cell
    bleed = layout.bleed
    if layout.backs == "fold":
        half = Box(x - bleed, y - bleed, width / 2 + bleed, height + 2 * bleed)
        return [
            Placement(faces[0], x, y, clip=half),
            Placement(faces[1], x + width / 2, y, clip=half._replace(x=x + width / 2)),
        ]
    if layout.backs == "tent":
        half = Box(x - bleed, y - bleed, width + 2 * bleed, height / 2 + bleed)
        return [
            Placement(faces[0], x, y, clip=half),
            Placement(faces[1], x, y + height / 2, True, half._replace(y=y + height / 2)),
        ]
    return [Placement(faces[0], x, y)]


def _behind(back: Proof, cell: Box, page: Size, layout: Layout, alone: bool) -> Placement:
    """A sheet that turns about its upright edge mirrors left and right. Otherwise it mirrors top and bottom,
    and the backs go upside down so that a cut card still turns like a page. A card alone on its page stays upright,
    as print shops expect."""
    right, down = layout.back_offset
    if alone or (layout.backs == "long-edge") == (page.height >= page.width):
        return Placement(back, page.width - cell.x - cell.width + right, cell.y - down)
    return Placement(back, cell.x + right, page.height - cell.y - cell.height - down, upside_down=True)
