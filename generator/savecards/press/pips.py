"""Small circles to mark in pencil. They are apart from the other figures, which cards never need."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil

from savecards.press.output.drawing import Drawing
from savecards.press.sizes import Box
from savecards.press.values import Figure
lazy from savecards.press.figures import Label
lazy from savecards.press.plates.plate import Slot

_GROUP = 5
_STEP, _GROUP_GAP = 1.16, 0.45  # in diameters
_LINE = 0.6  # points


@dataclass(frozen=True)
class Pips(Figure):
    """In fives, on one line or two. Any count up to `room_for` has circles of the same size."""

    count: int
    room_for: int

    def draw(self, slot: Slot, drawing: Drawing) -> Sequence[Label]:
        if self.count < 1:
            return ()
        box, most = slot.box, max(self.count, self.room_for)
        in_two_lines = _GROUP * ceil(most / 2 / _GROUP)
        diameter, across = max(
            (min(box.width / (_offset(most - 1) + 1), box.height), most),
            (min(box.width / (_offset(in_two_lines - 1) + 1), box.height / (_STEP + 1)), in_two_lines),
        )
        top_line = box.y + (box.height + diameter * (_STEP * ((self.count - 1) // across) - 1)) / 2
        drawing.pen(slot.style.icon_colour, _LINE)
        for index in range(self.count):
            line, place = divmod(index, across)
            pip = Box(box.x + diameter * _offset(place), top_line - diameter * _STEP * line, diameter, diameter)
            drawing.rectangle(pip.grown(-_LINE / 2), (diameter - _LINE) / 2)
        drawing.stroke()
        return ()


def _offset(place: int) -> float:
    return place * _STEP + place // _GROUP * _GROUP_GAP
