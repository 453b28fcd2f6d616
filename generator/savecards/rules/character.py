"""A character, as the rules and the printed pieces see one."""

from collections.abc import Mapping
from typing import NamedTuple

ALL_SAVES = "all"


class Bonus(NamedTuple):
    to: str  # ALL_SAVES, a save's key or a hazard's name
    amount: int
    source: str = ""


class Augur(NamedTuple):
    name: str
    size: int | None


class Character(NamedTuple):
    variant: str
    name: str = ""
    class_name: str = ""
    level: int | None = None
    scores: Mapping[str, int] = {}
    primary: tuple[str, ...] | None = None  # None leaves it to the class
    totals: Mapping[str, int] = {}
    augur: Augur | None = None
    bonuses: tuple[Bonus, ...] = ()
    party: str = ""
    player: str = ""
    occupation: str = ""
    hp: str = ""
    ac: str = ""
    notes: str = ""
    number: int = 0  # tells a party's unnamed characters apart

    @property
    def label(self) -> str:
        return self.name or f"#{self.number} {self.occupation}".strip()
