"""The one place that writes PDF drawing code."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Self

from savecards.press.plates.plate import Colour
from savecards.press.sizes import Box

Point = tuple[float, float]

# How far a Bézier curve's handles reach, for a quarter of a circle.
_HANDLE = 0.5523


def number(value: float) -> str:
    return f"{value:.3f}".rstrip("0").rstrip(".")


@lru_cache(maxsize=256)
def fill_colour_code(colour: Colour) -> str:
    return f"{colour[0]:g} {colour[1]:g} {colour[2]:g} rg\n"


class Drawing:
    def __init__(self) -> None:
        self._parts: list[str] = []

    def __str__(self) -> str:
        return "".join(self._parts)

    def add(self, code: str) -> Self:
        """Code that another drawing wrote."""
        self._parts.append(code)
        return self

    def _operate(self, operator: str, *operands: float) -> Self:
        return self.add(f"{' '.join(map(number, operands))} {operator}\n".lstrip())

    def push_state(self) -> Self:
        return self.add("q\n")

    def pop_state(self) -> Self:
        return self.add("Q\n")

    def transform(self, x: float, y: float, x_scale: float = 1, y_scale: float | None = None) -> Self:
        y_scale = x_scale if y_scale is None else y_scale
        return self.add(f"{x_scale:g} 0 0 {y_scale:g} {x:.2f} {y:.2f} cm\n")

    def fill_colour(self, colour: Colour) -> Self:
        return self.add(fill_colour_code(colour))

    def pen(self, colour: Colour, width: float) -> Self:
        return self._operate("RG", *colour)._operate("w", width)

    def dashes(self, drawn: float, skipped: float) -> Self:
        return self.add(f"[{number(drawn)} {number(skipped)}] 0 d\n")

    def round_joins(self) -> Self:
        return self.add("1 j\n")

    def lines_through(self, points: Sequence[Point]) -> Self:
        self.move_to(points[0])
        for point in points[1:]:
            self.line_to(point)
        return self

    def move_to(self, point: Point) -> Self:
        return self._operate("m", *point)

    def line_to(self, point: Point) -> Self:
        return self._operate("l", *point)

    def curve_to(self, first_handle: Point, second_handle: Point, end: Point) -> Self:
        return self._operate("c", *first_handle, *second_handle, *end)

    def close_path(self) -> Self:
        return self._operate("h")

    def rectangle(self, box: Box, radius: float = 0) -> Self:
        if radius <= 0:
            return self._operate("re", *box)
        left, bottom, right, top = box.x, box.y, box.x + box.width, box.y + box.height
        near = radius * (1 - _HANDLE)
        self.move_to((left + radius, bottom)).line_to((right - radius, bottom))
        self.curve_to((right - near, bottom), (right, bottom + near), (right, bottom + radius))
        self.line_to((right, top - radius)).curve_to((right, top - near), (right - near, top), (right - radius, top))
        self.line_to((left + radius, top)).curve_to((left + near, top), (left, top - near), (left, top - radius))
        self.line_to((left, bottom + radius))
        return self.curve_to((left, bottom + near), (left + near, bottom), (left + radius, bottom)).close_path()

    def fill(self) -> Self:
        return self._operate("f")

    def stroke(self) -> Self:
        return self._operate("S")

    def fill_and_stroke(self) -> Self:
        return self._operate("B")

    def clip(self) -> Self:
        return self.add("W n\n")

    def draw(self, name: str) -> Self:
        """A form or an image, by its name in the resources."""
        # Some readers of text don't restore the state after a form, as they should.
        return self.add(f"q/{name} Do Q\n")

    def draw_at(self, name: str, x: float, y: float, x_scale: float = 1, y_scale: float | None = None) -> Self:
        return self.push_state().transform(x, y, x_scale, y_scale).add(f"/{name} Do ").pop_state()


def text_code(x: float, y: float, size: float, glyphs: str) -> str:
    """Glyphs that `glyphs_code` wrote at a size of 1."""
    scale = f"{size:g}"
    return f"BT {scale} 0 0 {scale} {x:.2f} {y:.2f} Tm{glyphs} ET\n"


def glyph_code(glyph: int, before: int, after: int, rise: int, units: int) -> str:
    """A glyph by its number, with how far to move before and after it and its rise, in `units` an em."""
    code = f"<{glyph:04x}>"
    if before:
        code = f"{-1000 * before // units}{code}"
    if after:
        code += f"{-1000 * after // units} "
    return f"]TJ {number(rise / units)} Ts[{code}]TJ 0 Ts[" if rise else code


def glyphs_code(font_name: str, glyph_codes: Iterable[str]) -> str:
    return f"/{font_name} 1 Tf[{''.join(glyph_codes).replace('><', '')}]TJ"
