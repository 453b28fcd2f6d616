"""Icons as outlines. Their font's letters are in the private use area, and as text would spoil whatever is copied."""

from savecards.press.output.drawing import Drawing, Point
from savecards.press.text.fonts import ICON_FONT, FontShelf


def icon_outline(fonts: FontShelf, name: str) -> str:
    """Drawing code that fills the icon, centred in a square whose side is 1."""
    shaper, glyph = fonts.asset_font(ICON_FONT).shaper, fonts.icon_glyph(name)
    pen = _Pen()
    shaper.draw_glyph_with_pen(glyph, pen)
    # The sizes that this font states for its glyphs are not always true, so the outline is measured.
    xs, ys = zip(*pen.points, strict=True)
    side = max(max(xs) - min(xs), max(ys) - min(ys))
    centred = Drawing().transform(0.5, 0.5, 1 / side).transform(-(min(xs) + max(xs)) / 2, -(min(ys) + max(ys)) / 2)
    return str(centred.add(str(pen.drawing)).fill())


class _Pen:
    """HarfBuzz calls these by the names of fontTools' pens."""

    def __init__(self) -> None:
        self.drawing = Drawing()
        self.points: list[Point] = []

    def moveTo(self, point: Point) -> None:
        self.drawing.move_to(point)
        self.points.append(point)

    def lineTo(self, point: Point) -> None:
        self.drawing.line_to(point)
        self.points.append(point)

    def curveTo(self, first_handle: Point, second_handle: Point, end: Point) -> None:
        self.drawing.curve_to(first_handle, second_handle, end)
        self.points.append(end)

    def qCurveTo(self, handle: Point, end: Point) -> None:
        first, second = (
            (round((x + 2 * handle[0]) / 3), round((y + 2 * handle[1]) / 3)) for x, y in (self.points[-1], end)
        )
        self.curveTo(first, second, end)

    def closePath(self) -> None:
        self.drawing.close_path()
