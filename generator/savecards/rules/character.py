"""A character, as the rules and the printed pieces see one."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import NamedTuple, Self

from savecards.common.text import signed
from savecards.rules.targets import ALL_SAVES, Working, work_out
lazy from savecards.rules.variant import Variant


class Bonus(NamedTuple):
    to: str  # ALL_SAVES, a save's key or a hazard's name
    amount: int
    source: str = ""  # what grants it: "ring"
    situation: str = ""  # when it applies: "vs fire". Such a bonus is in no number
    secret: bool = False
    origin: str = ""  # where in its file it was found

    @property
    def is_general(self) -> bool:
        return self.to == ALL_SAVES

    def in_words(self) -> str:
        """Such as "all +1 vs fire (ring)"."""
        source = self.source and f"({self.source})"
        return " ".join(filter(None, [self.to, signed(self.amount), self.situation, source]))


class Augur(NamedTuple):
    name: str
    size: int | None


class Immunity(NamedTuple):
    hazard: str  # empty where it is to no hazard, such as "sleep"
    narrowed_to: str = ""  # as typed, unless it is to the whole hazard: "ghoul paralysis", "sleep"
    secret: bool = False


class StatLine(NamedTuple):
    """What a monster's entry gives."""

    book_saves: tuple[int, ...] = ()  # its own five, from Death to Spells, to be rolled high
    hit_dice: str = ""  # as typed: "4+1*"
    saves_by_hit_dice: bool = False  # nothing else says what it saves as
    count: int = 0  # type: ignore[assignment]
    morale: str = ""
    attacks: str = ""


class Portrait(NamedTuple):
    name: str  # as the party file gives it
    folder: Path | None  # the party file's, if it has one
    place: str


@dataclass(frozen=True)
class Character:
    rules: Variant = field(repr=False, compare=False)
    name: str = ""
    class_name: str = ""
    level: int | None = None
    scores: Mapping[str, int] = field(default_factory=dict)
    average: bool = False  # it has no scores of its own, and class and level are what it saves as
    primary: tuple[str, ...] | None = None  # None leaves it to the class
    totals: Mapping[str, int] = field(default_factory=dict)
    augur: Augur | None = None
    bonuses: tuple[Bonus, ...] = ()
    immunities: tuple[Immunity, ...] = ()
    stat_line: StatLine | None = None  # only a monster has one
    party: str = ""
    player: str = ""
    occupation: str = ""
    hp: str = ""
    ac: str = ""
    notes: str = ""
    secret_notes: str = ""
    portrait: Portrait | None = None
    number: int = 0  # tells a party's unnamed characters apart

    @property
    def variant(self) -> str:
        return self.rules.name

    @property
    def label(self) -> str:
        """What messages and bookmarks call it."""
        if self.name or not self.number:
            return self.name
        return f"#{self.number} {self.occupation}".strip()

    @property
    def saves_by_the_book(self) -> bool:
        return self.average and self.rules.leaves_to_the_book(self)

    def is_immune_to(self, hazard: str) -> bool:
        """To all of it."""
        return any(one.hazard == hazard and not one.narrowed_to for one in self.immunities)

    @cached_property
    def working(self) -> Working:
        return work_out(self)

    @property
    def targets(self) -> dict[str, int | None]:
        """By save. None where the score is not given."""
        known = self.working.saves
        return {save: known[save].value if save in known else None for save in self.rules.saves}

    @property
    def hazards(self) -> dict[str, dict[str, int]]:
        """The targets by hazard, then save."""
        return {
            name: {save: self.working.against(name, save).value for save in hazard.saves}
            for name, hazard in self.rules.hazards.items()
        }

    def without_secrets(self) -> Self:
        """The character as its player knows it."""
        known = tuple(bonus for bonus in self.bonuses if not bonus.secret)
        immunities = tuple(one for one in self.immunities if not one.secret)
        if known == self.bonuses and immunities == self.immunities and not self.secret_notes:
            return self
        return replace(self, bonuses=known, immunities=immunities, secret_notes="")
