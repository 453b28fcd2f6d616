"""A character's targets, for either variant."""

from functools import cache
from typing import NamedTuple

from savecards.rules.character import ALL_SAVES, Character
from savecards.rules.variant import Term, Variant


class Target(NamedTuple):
    value: int
    terms: tuple[Term, ...]


@cache
def _summed(terms: tuple[Term, ...]) -> Target:
    return Target(sum(term.amount for term in terms), terms)


class Targets(NamedTuple):
    saves: dict[str, Target]  # a save whose score is not given is absent
    exceptions: dict[str, dict[str, Target]]  # hazard -> save -> target, where it differs from the save's

    def against(self, hazard: str, save: str) -> Target:
        return self.exceptions.get(hazard, self.saves)[save]

    def labelled(self) -> dict[str, Target]:
        """Each save's target, then each exception's, as in "Poison (CON)"."""
        own = {f"{name} ({save})": target for name, saves in self.exceptions.items() for save, target in saves.items()}
        return self.saves | own


def targets_of(character: Character, rules: Variant) -> Targets:
    bonuses: dict[str, int] = {}
    for bonus in character.bonuses:
        bonuses[bonus.to] = bonuses.get(bonus.to, 0) + bonus.amount
    extras = rules.hazard_terms(character)
    for name in bonuses.keys() & rules.hazards.keys():
        extras[name] = extras.get(name, ()) + _bonus_terms(bonuses[name])
    saves = {
        save: _summed(terms + _bonus_terms(bonuses.get(ALL_SAVES, 0) + bonuses.get(save, 0)))
        for save in rules.saves
        if (terms := rules.base_terms(character, save)) is not None
    }
    exceptions = {
        name: {save: _summed(saves[save].terms + extras[name]) for save in rules.hazards[name].saves}
        for name in sorted(extras)
        if sum(term.amount for term in extras[name])
    }
    return Targets(saves, exceptions)


def _bonus_terms(amount: int) -> tuple[Term, ...]:
    return (Term("bonus", amount),) if amount else ()


def level_step(character: Character, rules: Variant, save: str, level: int) -> int | None:
    """How far a target moves from today's at `level`, or None where the tables can't tell."""
    if character.level is None:
        return None
    today = rules.level_bonus(character, save, character.level)
    then = rules.level_bonus(character, save, level)
    return None if today is None or then is None else then - today
