"""Imposition: where cards and panels lie on the paper, with their backs, guides and ruler."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from generator.errors import refusal
from generator.pieces.sizes import MM, Size
from generator.press.plate import Box
from generator.press.press import Proof

TEXT_MARGIN = 6.1 * MM
_CARD_MARGIN = 3 * MM  # with a card's safe zone, this keeps its text 6 mm from the paper's edge
_MARK_LENGTH = 5 * MM
_MARK_GAP = 1 * MM
_EPSILON = 0.01


class Placement(NamedTuple):
    proof: Proof
    x: float
    y: float
    upside_down: bool = False
    clip: Box | None = None


class Line(NamedTuple):
    x1: float
    y1: float
    x2: float
    y2: float
    kind: str  # cut, mark or fold


class Sheet(NamedTuple):
    size: Size
    placements: list[Placement]
    lines: Sequence[Line] = ()
    ruler: str = ""  # the margin that holds it: left or bottom
    bleed: float = 0  # around the trim, on a page that is one card


class Layout(NamedTuple):
    """How an item's faces come together."""

    backs: str = "none"  # none, long-edge, short-edge, fold (side by side) or tent (head to head)
    bleed: float = 0
    back_offset: tuple[float, float] = (0, 0)  # right and down, looking at the back

    @property
    def duplex(self) -> bool:
        return self.backs.endswith("edge")

    def trim(self, face: Size) -> Size:
        return Size(face.width * (1 + (self.backs == "fold")), face.height * (1 + (self.backs == "tent")), face.name)


class Grid(NamedTuple):
    page: Size
    trim: Size
    columns: int
    rows: int
    left: float  # of the first trim
    top: float
    gutter: float
    ruler: str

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
        return Grid(page, trim, 1, 1, bleed, bleed + trim.height, 0, "")
    grids = _grids(trim, paper, bleed, _CARD_MARGIN, TEXT_MARGIN + ruler_type + 2)
    if not grids:
        extras = "".join([" folded" * (trim != face), " with bleed" * bool(bleed)])
        raise refusal(
            "",
            f"A {face.name} card{extras} doesn't fit {paper.name} paper with margins. Use a smaller --size, a larger --paper, or --paper card.",
        )
    return max(grids, key=lambda grid: grid.columns * grid.rows)


def panel_grid(panel: Size, paper: Size) -> Grid:
    """A panel has margins of its own, so it may reach the paper's edge."""
    grids = _grids(panel, paper, 0, 0, 0)
    if not grids:
        raise refusal(
            "", f"A {panel.name} panel is larger than {paper.name} paper, and is never scaled. Use a larger --paper."
        )
    return max(grids, key=lambda grid: grid.columns * grid.rows)._replace(ruler="")


def _grids(trim: Size, paper: Size, bleed: float, margin: float, ruler_margin: float) -> list[Grid]:
    """Each way to fill the paper, with the better of two equals first."""
    width, height = trim.width + 2 * bleed, trim.height + 2 * bleed
    grids = []
    for page in (paper.portrait(), paper.landscape()):
        for ruler in ("left", "bottom"):
            left, bottom = (ruler_margin, margin) if ruler == "left" else (margin, ruler_margin)
            columns = int((page.width - left - margin + _EPSILON) / width)
            rows = int((page.height - bottom - margin + _EPSILON) / height)
            if columns > 0 and rows > 0:
                spare = (page.width - columns * width) / 2, (page.height - rows * height) / 2
                grid = Grid(
                    page,
                    trim,
                    columns,
                    rows,
                    max(left, spare[0]) + bleed,
                    max(bottom, spare[1]) + rows * height - bleed,
                    2 * bleed,
                    ruler,
                )
                grids.append(
                    (
                        -min(spare[ruler == "bottom"], ruler_margin),
                        page.width,
                        -spare[ruler == "bottom"],
                        len(grids),
                        grid,
                    )
                )
    return [entry[-1] for entry in sorted(grids)]


def whole_pages(proofs: Sequence[Proof]) -> list[Sheet]:
    return [Sheet(proof.size, [Placement(proof, 0, 0)]) for proof in proofs]


def impose(items: Sequence[Sequence[Proof]], grid: Grid, layout: Layout) -> Iterator[Sheet]:
    """Each item is a front, or a front and its other face."""
    per_sheet = grid.columns * grid.rows
    alone = (
        per_sheet == 1
        and abs(grid.page.width - grid.trim.width - 2 * layout.bleed)
        + abs(grid.page.height - grid.trim.height - 2 * layout.bleed)
        < 1
    )
    bleed = layout.bleed if alone else 0
    guides: dict[int, list[Line]] = {}
    for start in range(0, len(items), per_sheet):
        batch = items[start : start + per_sheet]
        cells = [grid.cell(index) for index in range(len(batch))]
        if len(batch) not in guides:
            guides[len(batch)] = ([] if alone else _cut_guides(cells, grid, layout.bleed)) + _folds(cells, layout)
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


def _folds(cells: list[Box], layout: Layout) -> list[Line]:
    if layout.backs == "fold":
        return [Line(x + width / 2, y, x + width / 2, y + height, "fold") for x, y, width, height in cells]
    if layout.backs == "tent":
        return [Line(x, y + height / 2, x + width, y + height / 2, "fold") for x, y, width, height in cells]
    return []


def _cut_guides(cells: list[Box], grid: Grid, bleed: float) -> list[Line]:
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
        for line in dict.fromkeys(Line(*(round(end, 2) for end in line[:4]), line.kind) for line in lines)
        if _MARK_GAP < (line.x1 + line.x2) / 2 < grid.page.width - _MARK_GAP
        and _MARK_GAP < (line.y1 + line.y2) / 2 < grid.page.height - _MARK_GAP
    ]
