"""What every variant declares, and what all share: hazards, dice and odds."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping
from enum import StrEnum
from typing import Any, ClassVar, Final, Literal, NamedTuple

from savecards.rules.character import Character
from savecards.rules.targets import Term

# Parsed TOML. It goes no further than a variant's constructor, which gives each value its type.
Table = dict[str, Any]

LUCK_DIE: Final = "die"
LuckWorth = int | Literal["die"]

USUAL_SCORE = 10
SHARED_RANGES = {"average_score": range(3, 19), "penalty_step": range(6)}


class Success(StrEnum):
    """What a successful save does. The values are those of house rules."""

    UNSAID = ""
    HALF = "half"
    HALF_ROUNDED_DOWN = "half, round down"
    NEGATES = "negates"
    PARTIAL = "partial"
    SPECIAL = "special"


class Hazard(NamedTuple):
    name: str
    saves: tuple[str, ...]
    ways: Mapping[str, str]  # where there is a choice of saves: "brace", "dodge"
    success: Success
    covers: str
    icon: str
    short_name: str


class Call(NamedTuple):
    """What an adventure calls for, and the hazard that answers it."""

    name: str
    hazard: str
    unless: Mapping[str, str]  # another hazard -> the case in which it is the one
    by_effect: bool  # a hazard that names the effect comes first
    is_ours: bool  # neither the source nor house rules gave it


class AugurEffect(NamedTuple):
    saves: tuple[str, ...] = ()  # these are inside a given total
    hazard: str = ""
    footnote: str = ""


NO_EFFECT = AugurEffect()


class Variant(ABC):
    """A subclass sets the class variables, and gives `base_terms` and `level_bonus`."""

    name: ClassVar[str]
    title: ClassVar[str]
    abilities: ClassVar[Mapping[str, str]]  # key -> full name; each is a field of party files
    saves: ClassVar[Mapping[str, str]]  # likewise
    score_range: ClassVar[range]
    top_level: ClassVar[int]
    setting_ranges: ClassVar[Mapping[str, range]] = {}  # the whole-number settings that house rules may change
    takes_totals: ClassVar[bool] = False  # a character may give each save's modifier outright
    takes_primary: ClassVar[bool] = False
    takes_augur: ClassVar[bool] = False

    def __init__(self, table: Table, house: bool) -> None:
        self.house = house
        self.dice: list[int] = sorted(table["dice"])
        self.die = 20 if 20 in self.dice else self.dice[0]
        self.highest_roll_fails: bool = table["highest_roll_fails"]
        self.lowest_roll_succeeds: bool = table["lowest_roll_succeeds"]
        self.uses_average_scores: bool = table["average_score"] is not False
        self.average_score: int = table["average_score"] or USUAL_SCORE
        self.top_levels: dict[str, int] = table.get("top_levels", {})  # of the classes that stop early
        self.penalty_step: int = table["penalty_step"]
        self.class_names: Collection[str] = list(table["classes"])
        self.class_icons: dict[str, str] = table["class_icons"]
        self.printed_names: dict[str, str] = table["names"]  # by hazard or class
        self.progressions: dict[str, list[int]] = {}  # the class bonus, by level
        # Classes on which the games disagree: class -> game -> primaries.
        self.classes_by_game: dict[str, dict[str, tuple[str, ...]]] = {}
        self.augurs: dict[str, AugurEffect] = {}
        self.rolled_augurs: list[str] = []
        self.hazards = {name: _hazard(name, table["hazards"][name]) for name in sorted(table["hazards"], key=str.lower)}
        self.calls = [self._call(name, call) for name, call in table["calls"].items() if call["hazard"] in self.hazards]
        self.unused_saves = [save for save in self.saves if not self.hazards_under(save)]

    @abstractmethod
    def base_terms(self, character: Character, save: str) -> tuple[Term, ...] | None:
        """The target before item bonuses, or None where the character lacks what it takes."""

    @abstractmethod
    def level_bonus(self, character: Character, save: str, level: int) -> int | None:
        """What `level` gives this character's save, or None where the tables can't tell."""

    def ability_of(self, save: str) -> str:
        return save

    def leaves_to_the_book(self, character: Character) -> bool:
        """Of someone without scores: whether it keeps the saves of its book, or takes average scores."""
        return False

    def scores_of(self, character: Character) -> Mapping[str, int]:
        """Those that its saves are worked out from."""
        if not character.average:
            return character.scores
        return {} if character.saves_by_the_book else {self.ability_of(save): self.average_score for save in self.saves}

    def top_level_of(self, class_name: str) -> int:
        return self.top_levels.get(class_name, self.top_level)

    def level_note(self, character: Character) -> str:
        """For a level past its class's top, which house rules often allow. A monster may save as any."""
        name, level = character.class_name, character.level or 0
        if character.stat_line or name not in self.top_levels or level <= self.top_levels[name]:
            return ""
        return f"level {level} is past the {name}'s top level of {self.top_levels[name]}, and is printed as given."

    def table_total(self, character: Character, save: str) -> int | None:
        """With `takes_totals`: the modifier as the tables work it out, or None where they can't."""
        return None

    def hazard_bases(self, character: Character) -> dict[str, tuple[Term, ...]]:
        """For single hazards, what takes the place of `base_terms`."""
        return {}

    def hazard_terms(self, character: Character) -> dict[str, tuple[Term, ...]]:
        """What the variant adds to single hazards."""
        return {}

    def primaries(self, character: Character) -> tuple[str, ...]:
        return ()

    def modifier(self, score: int) -> int:
        return 0

    def luck_worth(self, class_name: str) -> LuckWorth:
        """How far a burnt point of Luck raises a target. 0 in a variant without Luck."""
        return 0

    def augur_effect(self, character: Character) -> AugurEffect:
        return self.augurs.get(character.augur.name, NO_EFFECT) if character.augur else NO_EFFECT

    def hazards_under(self, save: str) -> list[Hazard]:
        return [hazard for hazard in self.hazards.values() if save in hazard.saves]

    def winning_faces(self, target: int, sides: int) -> int:
        fewest = 1 if self.lowest_roll_succeeds else 0
        most = sides - 1 if self.highest_roll_fails else sides
        return min(max(target, fewest), most)

    def percent(self, target: int, sides: int) -> int:
        """The chance, rounded half up."""
        return (200 * self.winning_faces(target, sides) + sides) // (2 * sides)

    def _call(self, name: str, entry: Table) -> Call:
        unless = {hazard: case for hazard, case in entry.get("unless", {}).items() if hazard in self.hazards}
        return Call(name, entry["hazard"], unless, entry.get("by_effect", False), entry.get("ours", False))


def _hazard(name: str, entry: Table) -> Hazard:
    saves = tuple(entry["save"])
    ways = {save: way for save, way in entry.get("ways", {}).items() if save in saves and len(saves) > 1}
    success = Success(entry.get("success", ""))
    return Hazard(name, saves, ways, success, entry.get("covers", ""), entry.get("icon", ""), entry.get("short", name))
