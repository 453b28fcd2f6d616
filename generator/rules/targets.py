"""A character's targets, for either variant."""

from typing import NamedTuple

from generator.rules.character import ALL_SAVES, Character
from generator.rules.variant import Term, Variant


class Target(NamedTuple):
    value: int
    terms: tuple[Term, ...]

    def plus(self, terms: tuple[Term, ...]) -> "Target":
        return Target(self.value + sum([term.amount for term in terms]), self.terms + terms)


_NOTHING = Target(0, ())


class Targets(NamedTuple):
    saves: dict[str, Target]  # a save whose score is not given is absent
    exceptions: dict[str, dict[str, Target]]  # hazard -> save -> target, where it differs from the save's

    def against(self, hazard: str, save: str) -> Target:
        return self.exceptions.get(hazard, self.saves)[save]


def targets_of(character: Character, rules: Variant) -> Targets:
    extras = rules.hazard_terms(character)
    for bonus in character.bonuses:
        extras[bonus.to] = (*extras.get(bonus.to, ()), Term("bonus", bonus.amount))
    to_all = extras.get(ALL_SAVES, ())
    saves = {
        save: _NOTHING.plus(terms + to_all + extras.get(save, ()))
        for save in rules.saves
        if (terms := rules.base_terms(character, save)) is not None
    }
    exceptions = {
        name: {save: saves[save].plus(extras[name]) for save in rules.hazards[name].saves}
        for name in sorted(extras)
        if name in rules.hazards and sum(term.amount for term in extras[name])
    }
    return Targets(saves, exceptions)


def level_step(character: Character, rules: Variant, save: str, level: int) -> int | None:
    """How far a target moves from today's at `level`, or None where the tables can't tell."""
    if character.level is None:
        return None
    today = rules.level_bonus(character, save, character.level)
    then = rules.level_bonus(character, save, level)
    return None if today is None or then is None else then - today
