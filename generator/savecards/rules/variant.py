"""What both variants share: hazards, dice and odds."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import Any, ClassVar, NamedTuple

from savecards.rules.character import Character

Table = dict[str, Any]


class Term(NamedTuple):
    """One addend of a target."""

    label: str
    amount: int


class Hazard(NamedTuple):
    name: str
    saves: tuple[str, ...]
    ways: Mapping[str, str]  # where there is a choice of saves: "brace", "dodge"
    success: str
    covers: str

    def label(self, save: str) -> str:
        return f"{self.name} ({self.ways[save]})" if save in self.ways else self.name


class Variant(ABC):
    name: ClassVar[str]
    title: ClassVar[str]
    saves: ClassVar[Mapping[str, str]]  # key -> full name
    abilities: ClassVar[Mapping[str, str]]
    score_range: ClassVar[range]
    top_level: ClassVar[int]
    classes: Mapping[str, Any]

    def __init__(self, table: Table, house: bool) -> None:
        self.house = house
        self.dice: list[int] = sorted(table["dice"])
        self.die = 20 if 20 in self.dice else self.dice[0]
        self.highest_roll_fails: bool = table["highest_roll_fails"]
        self.lowest_roll_succeeds: bool = table["lowest_roll_succeeds"]
        self.classes = table["classes"]
        self.hazards = {name: _hazard(name, table["hazards"][name]) for name in sorted(table["hazards"], key=str.lower)}

    @abstractmethod
    def base_terms(self, character: Character, save: str) -> tuple[Term, ...] | None:
        """The target before item bonuses, or None where the character lacks what it takes."""

    @abstractmethod
    def level_bonus(self, character: Character, save: str, level: int) -> int | None:
        """What `level` gives this character's save, or None where the tables can't tell."""

    def hazard_terms(self, character: Character) -> dict[str, tuple[Term, ...]]:
        """What the variant adds to single hazards."""
        return {}

    def primaries(self, character: Character) -> tuple[str, ...]:
        return ()

    def hazards_under(self, save: str) -> list[Hazard]:
        return [hazard for hazard in self.hazards.values() if save in hazard.saves]

    def winning_faces(self, target: int, sides: int) -> int:
        return min(max(target, int(self.lowest_roll_succeeds)), sides - int(self.highest_roll_fails))

    def percent(self, target: int, sides: int) -> int:
        """The chance, rounded half up."""
        return (200 * self.winning_faces(target, sides) + sides) // (2 * sides)

    def roll_high(self, target: int) -> int:
        """The least roll that gives the same odds on the usual die when high is good."""
        return self.die + 1 - self.winning_faces(target, self.die)


def _hazard(name: str, entry: Table) -> Hazard:
    saves = tuple(entry["save"])
    ways = {save: way for save, way in entry.get("ways", {}).items() if save in saves and len(saves) > 1}
    return Hazard(name, saves, ways, entry.get("success", ""), entry.get("covers", ""))
