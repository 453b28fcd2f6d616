"""The chance of a save by the book and by the variant, with the same bonuses and house rules on both sides."""

from collections.abc import Collection
from fractions import Fraction
from typing import NamedTuple

from savecards.rules.book import BookSave
from savecards.rules.character import Character
from savecards.rules.targets import TermKind
from savecards.rules.variant import USUAL_SCORE, Variant
from savecards.rules.variants.dcc import Dcc
from savecards.rules.variants.granular import Granular

COMPARED_HAZARDS = ("Poison", "Paralysis", "Petrifaction", "Breath Weapon", "Spell", "Charm")
COMPARED_DCS = (10, 15, 20, 30)
_BOOK_DIE = 20
# By the highest score of each band.
_WISDOM_MODIFIERS = {3: -3, 5: -2, 8: -1, 12: 0, 15: 1, 17: 2}
_BEST_WISDOM_MODIFIER = 3


class Chances(NamedTuple):
    book: Fraction
    here: Fraction


def against_hazard(rules: Granular, character: Character, hazard: str) -> Chances:
    """Where a hazard has a choice of saves, it is the first."""
    save = rules.hazards[hazard].saves[0]
    target, book_save = character.working.against(hazard, save), rules.book_save_against(hazard, save)
    bonus = sum(term.amount for term in target.terms if term.kind is TermKind.BONUS)
    if book_save is BookSave.SPELLS:
        bonus += _wisdom_modifier(rules.scores_of(character).get("WIS", USUAL_SCORE))
    by_the_book = _chance_of_at_least(rules, rules.book_saves(character)[book_save] - bonus)
    return Chances(by_the_book, _chance(rules, target.value, rules.die))


def against_dc(rules: Dcc, modifier: int, dc: int) -> Chances:
    """The standard roll, beside the die that is suggested for the DC."""
    here = _chance(rules, rules.base + modifier, rules.die_for_dc(dc))
    return Chances(_chance_of_at_least(rules, dc - modifier), here)


def mean(chances: Collection[Chances]) -> Chances:
    return Chances(*(Fraction(sum(side), len(chances)) for side in zip(*chances, strict=True)))


def per_cent(chance: Fraction) -> int:
    """Rounded half up."""
    return int(100 * chance + Fraction(1, 2))


def _chance(rules: Variant, target: int, sides: int) -> Fraction:
    return Fraction(rules.winning_faces(target, sides), sides)


def _chance_of_at_least(rules: Variant, roll: int) -> Fraction:
    return _chance(rules, _BOOK_DIE + 1 - roll, _BOOK_DIE)


def _wisdom_modifier(score: int) -> int:
    return next((modifier for top, modifier in _WISDOM_MODIFIERS.items() if score <= top), _BEST_WISDOM_MODIFIER)
