"""Imposition: placing cards and panels on sheets, with their backs."""

from collections.abc import Iterator, Sequence
from itertools import batched
from typing import NamedTuple

from savecards.press.proof import Proof
from savecards.press.sheets.grid import Backs, Grid, Layout
from savecards.press.sheets.guides import Guides, Ruler, Scale, cut_guides, folds
from savecards.press.sizes import Box, Size


class Placement(NamedTuple):
    proof: Proof
    x: float
    y: float
    upside_down: bool = False
    clip: Box | None = None

    def on_the_sheet(self, box: Box) -> Box:
        """Where a box of the proof comes to lie."""
        if not self.upside_down:
            return box._replace(x=self.x + box.x, y=self.y + box.y)
        width, height, _ = self.proof.size
        return box._replace(x=self.x + width - box.x - box.width, y=self.y + height - box.y - box.height)


class Sheet(NamedTuple):
    size: Size
    placements: list[Placement]
    guides: Guides | None = None
    bleed: float = 0  # around the trim, on a page that is one card
    has_plates: bool = True  # without them, it is for drawing over a picture of them


class RulerText(NamedTuple):
    type_size: float
    scales: tuple[Scale, ...]


def whole_pages(proofs: Sequence[Proof]) -> list[Sheet]:
    return [Sheet(proof.size, [Placement(proof, 0, 0)]) for proof in proofs]


def impose(
    items: Sequence[Sequence[Proof]], grid: Grid, layout: Layout, ruler: RulerText | None = None
) -> Iterator[Sheet]:
    """Each item is a front, or a front and its other face."""
    cells = [grid.cell(index) for index in range(grid.columns * grid.rows)]
    bleed = layout.bleed if grid.is_whole_page else 0
    guides_by_count: dict[int, Guides | None] = {}
    for on_one_sheet in batched(items, len(cells), strict=False):
        batch = list(zip(on_one_sheet, cells, strict=False))
        if len(batch) not in guides_by_count:
            guides_by_count[len(batch)] = _guides(cells[: len(batch)], grid, layout, ruler)
        fronts = [placement for faces, cell in batch for placement in _faces(faces, cell, layout)]
        yield Sheet(grid.page, fronts, guides_by_count[len(batch)], bleed)
        if layout.backs.is_duplex:
            yield Sheet(grid.page, [_behind(faces[1], cell, grid, layout) for faces, cell in batch], bleed=bleed)


def edge_to_flip_on(grid: Grid, backs: Backs) -> Backs:
    """A card alone on its page has an upright back, as print shops expect, so its page must turn like a book's."""
    if not backs.is_duplex or not grid.is_whole_page:
        return backs
    return _upright_edge(grid.page)


def _upright_edge(page: Size) -> Backs:
    return Backs.LONG_EDGE if page.height >= page.width else Backs.SHORT_EDGE


def _guides(cells: list[Box], grid: Grid, layout: Layout, text: RulerText | None) -> Guides | None:
    lines = folds(cells, layout)
    if not grid.is_whole_page:
        lines = cut_guides(cells, grid, layout.bleed) + lines
    ruler = Ruler(grid.ruler, cells[0], *text) if grid.ruler and text else None
    return Guides(grid.page, tuple(lines), ruler) if lines else None


def _faces(faces: Sequence[Proof], cell: Box, layout: Layout) -> list[Placement]:
    """Faces that meet at a fold are each clipped there, so that neither bleeds over the other."""
    x, y, width, height = cell
    outer = cell.grown(layout.bleed)
    if layout.backs is Backs.FOLD:
        half = outer._replace(width=outer.width / 2)
        fold = x + width / 2
        return [Placement(faces[0], x, y, clip=half), Placement(faces[1], fold, y, clip=half._replace(x=fold))]
    if layout.backs is Backs.TENT:
        half = outer._replace(height=outer.height / 2)
        fold = y + height / 2
        return [Placement(faces[0], x, y, clip=half), Placement(faces[1], x, fold, True, half._replace(y=fold))]
    return [Placement(faces[0], x, y)]


def _behind(back: Proof, cell: Box, grid: Grid, layout: Layout) -> Placement:
    """A sheet that turns about its upright edge mirrors left and right. Otherwise it mirrors top and bottom,
    and the backs go upside down so that a cut card still turns like a page."""
    page, (right, down) = grid.page, layout.back_offset
    if edge_to_flip_on(grid, layout.backs) is _upright_edge(page):
        return Placement(back, page.width - cell.x - cell.width + right, cell.y - down)
    return Placement(back, cell.x + right, page.height - cell.y - cell.height - down, upside_down=True)
