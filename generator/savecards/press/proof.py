"""A plate's page with the values for its slots: one face of a card, or one page."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from savecards.press.plates.plate import Plate, Slot
from savecards.press.sizes import Size
from savecards.press.values import Value


@dataclass(frozen=True, eq=False)
class Face:
    """What many proofs share."""

    plate: Plate
    page_number: int
    size: Size
    fixed: Sequence[tuple[Slot, Value]]  # the same on each, as a hazard's icon is
    slots: Sequence[Slot]  # the rest


class Insert(NamedTuple):
    """A proof set within another, as a row is within a roster."""

    proof: Proof
    x: float
    y: float


class Proof(NamedTuple):
    face: Face
    values: Sequence[Value]  # one for each of the face's slots
    about: str = ""  # names it in warnings
    bookmark: str = ""
    inserts: Sequence[Insert] = ()

    @property
    def size(self) -> Size:
        return self.face.size
