"""A character's targets, each with the terms that add up to it."""

from dataclasses import replace
from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple

lazy from savecards.rules.character import Character

ALL_SAVES = "all"


class TermKind(StrEnum):
    """The values are the keys of `show --format json --explain`."""

    BASE = "base"
    SCORE = "score"
    LEVEL = "level"
    PRIMARY_LEVEL = "level (primary)"
    CLASS = "class"
    MODIFIER = "modifier"
    AUGUR = "augur"
    GIVEN = "given"
    BOOK = "book"
    BONUS = "bonus"


class Term(NamedTuple):
    """One addend of a target."""

    kind: TermKind
    amount: int
    ability: str = ""  # whose modifier it is


class Target(NamedTuple):
    value: int
    terms: tuple[Term, ...]


class Working(NamedTuple):
    saves: dict[str, Target]  # a save whose score is not given is absent
    exceptions: dict[str, dict[str, Target]]  # hazard -> save -> target, where it differs from the save's

    def against(self, hazard: str, save: str) -> Target:
        return self.exceptions.get(hazard, self.saves)[save]

    def labelled(self) -> dict[str, Target]:
        """Each save's target, then each exception's, as in "Poison (CON)"."""
        own = {f"{name} ({save})": target for name, saves in self.exceptions.items() for save, target in saves.items()}
        return self.saves | own


def work_out(character: Character) -> Working:
    rules = character.rules
    if character.average:
        character = replace(character, scores=rules.scores_of(character))
    bonuses = counted_bonuses(character)

    def with_bonuses(terms: tuple[Term, ...], save: str) -> tuple[Term, ...]:
        return terms + _bonus_terms(bonuses.get(ALL_SAVES, 0) + bonuses.get(save, 0))

    saves = {}
    for save in rules.saves:
        terms = rules.base_terms(character, save)
        if terms is not None:
            saves[save] = _summed(with_bonuses(terms, save) if bonuses else terms)

    own_bases, extras = rules.hazard_bases(character), rules.hazard_terms(character)
    if not (bonuses or own_bases or extras):  # as for most of a crowd
        return Working(saves, {})
    for name in bonuses.keys() & rules.hazards.keys():
        extras[name] = extras.get(name, ()) + _bonus_terms(bonuses[name])
    exceptions = {}
    for name in sorted(own_bases.keys() | extras.keys()):
        targets = {}
        for save in rules.hazards[name].saves:
            start = with_bonuses(own_bases[name], save) if name in own_bases else saves[save].terms
            targets[save] = _summed(start + extras.get(name, ()))
        if any(target.value != saves[save].value for save, target in targets.items()):
            exceptions[name] = targets
    return Working(saves, exceptions)


def counted_bonuses(character: Character) -> dict[str, int]:
    """Their sums, by what they are to."""
    sums: dict[str, int] = {}
    for bonus in character.bonuses:
        if not bonus.situation:
            sums[bonus.to] = sums.get(bonus.to, 0) + bonus.amount
    return sums


def target_at_level(character: Character, save: str, level: int) -> int | None:
    """None where the tables can't tell."""
    if character.level is None or save not in character.working.saves:
        return None
    target = character.working.saves[save].value
    if level == character.level:
        return target
    today = character.rules.level_bonus(character, save, character.level)
    then = character.rules.level_bonus(character, save, level)
    if today is None or then is None:
        return None
    return target + then - today


@lru_cache(maxsize=2048)
def _summed(terms: tuple[Term, ...]) -> Target:
    return Target(sum(term.amount for term in terms), terms)


def _bonus_terms(amount: int) -> tuple[Term, ...]:
    return (Term(TermKind.BONUS, amount),) if amount else ()
