"""Charts and boxes, drawn as vectors in a slot. Sizes are in ems of the slot's type.

Two things that are compared differ in shape as well as in colour: the old is hollow or dashed, and the new is solid.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from savecards.press.output.drawing import Drawing, Point
from savecards.press.plates.plate import Slot, TextStyle
from savecards.press.sizes import Box
from savecards.press.values import Figure

_WHITE, _PALE, _GREY = (1.0, 1.0, 1.0), (0.78, 0.78, 0.78), (0.5, 0.5, 0.5)
_HAIRLINE = 0.5  # points
_DOT_RADIUS = 0.3
_OLD_LINE, _NEW_LINE = 0.1, 0.19
_BOX_WIDTH, _BOX_HEIGHT, _BOX_GAP, _BOX_PADDING = 3.1, 2.4, 0.3, 0.25
_MOST_BOX_GROWTH = 1.6
_LINE_HEIGHT = 1.2
_AXIS_WIDTH = 2.0
_GRID = (0, 50, 100)


class Label(NamedTuple):
    text: str
    box: Box
    align: float = 0  # 0 left, 0.5 centre, 1 right


@dataclass(frozen=True)
class Boxes(Figure):
    """Boxes to pencil in, each with a small label in its corner."""

    labels: tuple[str, ...]
    may_grow: bool = False  # into the room that a few leave

    @staticmethod
    def that_fit(slot: Slot) -> int:
        return _boxes_in(slot.box.width, _BOX_WIDTH, slot) * _boxes_in(slot.box.height, _BOX_HEIGHT, slot)

    def draw(self, slot: Slot, drawing: Drawing) -> Sequence[Label]:
        em, room = slot.style.size, slot.box
        gap, across = _BOX_GAP * em, min(len(self.labels), _boxes_in(room.width, _BOX_WIDTH, slot))
        width, height = _BOX_WIDTH * em, _BOX_HEIGHT * em
        if self.may_grow and across == len(self.labels):
            width = min(_MOST_BOX_GROWTH * width, (room.width + gap) / across - gap)
            height = min(_MOST_BOX_GROWTH * height, room.height)
        labels = []
        drawing.pen(_GREY, _HAIRLINE)
        for index, text in enumerate(self.labels):
            line, column = divmod(index, across)
            left, top = room.x + column * (width + gap), room.y + room.height - line * (height + gap)
            drawing.rectangle(Box(left, top - height, width, height), gap).stroke()
            inset, label_height = _BOX_PADDING * em, _LINE_HEIGHT * em
            labels.append(Label(text, Box(left + inset, top - label_height - inset / 2, width - inset, label_height)))
        return [label for label in labels if label.text]


@dataclass(frozen=True)
class Shift(Figure):
    """Two shares, from 0 to 1, as dots on one track."""

    old: float
    new: float

    def draw(self, slot: Slot, drawing: Drawing) -> Sequence[Label]:
        style, inset = slot.style, _DOT_RADIUS * slot.style.size
        start, length, y = slot.box.x + inset, slot.box.width - 2 * inset, slot.box.y + slot.box.height / 2
        old, new = (start + self.old * length, y), (start + self.new * length, y)
        drawing.pen(_PALE, 2 * _HAIRLINE).lines_through([(start, y), (start + length, y)]).stroke()
        _draw_line([old, new], style, drawing, is_new=True)
        _draw_dot(old, style, drawing, is_new=False)
        _draw_dot(new, style, drawing, is_new=True)
        return ()


@dataclass(frozen=True)
class Curves(Figure):
    """Two shares, in per cent, for each number of a range. They may stop before it ends."""

    numbers: range
    ticks: tuple[int, ...]
    old: tuple[float, ...]
    new: tuple[float, ...]

    def draw(self, slot: Slot, drawing: Drawing) -> Sequence[Label]:
        style, room = slot.style, slot.box
        line, axis = _LINE_HEIGHT * style.size, _AXIS_WIDTH * style.size
        plot = Box(room.x + axis, room.y + 1.3 * line, room.width - 1.4 * axis, room.height - 1.8 * line)

        def point(number: int, share: float) -> Point:
            along = (number - self.numbers[0]) / (len(self.numbers) - 1)
            return plot.x + along * plot.width, plot.y + share * plot.height

        labels = []
        drawing.pen(_PALE, _HAIRLINE)
        for per_cent in _GRID:
            x, y = point(self.numbers[0], per_cent / 100)
            drawing.lines_through([(x, y), (x + plot.width, y)]).stroke()
            labels.append(Label(str(per_cent), Box(room.x, y - line / 2, 0.82 * axis, line), 1))
        for tick in self.ticks:
            x, y = point(tick, 0)
            drawing.lines_through([(x, y), (x, y - line / 4)]).stroke()
            labels.append(Label(str(tick), Box(x - axis / 2, room.y, axis, line), 0.5))
        for shares, is_new in ((self.new, True), (self.old, False)):
            _draw_line([point(*pair) for pair in zip(self.numbers, shares, strict=False)], style, drawing, is_new)
        return labels


@dataclass(frozen=True)
class Key(Figure):
    """For a legend: a dot of a `Shift`, on a line of `Curves`."""

    is_new: bool

    def draw(self, slot: Slot, drawing: Drawing) -> Sequence[Label]:
        x, bottom, width, height = slot.box
        y = bottom + height / 2
        _draw_line([(x, y), (x + width, y)], slot.style, drawing, self.is_new)
        _draw_dot((x + width / 2, y), slot.style, drawing, self.is_new)
        return ()


def _boxes_in(length: float, side: float, slot: Slot) -> int:
    return max(1, int((length / slot.style.size + _BOX_GAP) / (side + _BOX_GAP)))


def _draw_line(points: Sequence[Point], style: TextStyle, drawing: Drawing, is_new: bool) -> None:
    drawing.push_state().round_joins()
    if is_new:
        drawing.pen(style.icon_colour, _NEW_LINE * style.size)
    else:
        drawing.pen(style.colour, _OLD_LINE * style.size).dashes(0.3 * style.size, 0.2 * style.size)
    drawing.lines_through(points).stroke().pop_state()


def _draw_dot(centre: Point, style: TextStyle, drawing: Drawing, is_new: bool) -> None:
    radius = _DOT_RADIUS * style.size
    fill, edge = (style.icon_colour, style.icon_colour) if is_new else (_WHITE, style.colour)
    drawing.fill_colour(fill).pen(edge, _OLD_LINE * style.size)
    drawing.rectangle(Box(*centre, 0, 0).grown(radius), radius).fill_and_stroke()
