"""The saves that a card lists: its variant's own or, for someone without scores, the book's five."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from savecards.pieces import describing
from savecards.pieces.words import Words
from savecards.rules.book import BookSave
from savecards.rules.character import Character
from savecards.rules.targets import Target, Term, TermKind, target_at_level
from savecards.rules.variant import Hazard, Variant
from savecards.rules.variants.granular import Granular
lazy from savecards.pieces.save_columns import Column, columns_of


class Save(NamedTuple):
    id: str  # as the rules know it
    key: str  # as it is printed: "STR"
    short_key: str
    name: str
    hazards: list[tuple[Hazard, str]]  # each with the variant's save that it is met by
    target: Callable[[Character], Target | None]
    at_level: Callable[[Character, int], int | None]
    own_targets: Callable[[Character], dict[str, str]]  # by hazard: what stands in place of the target


def saves_of(rules: Variant, say: Words, by_the_book: bool) -> list[Save]:
    if by_the_book and isinstance(rules, Granular):
        columns = zip(BookSave, columns_of(rules, say, by_the_book), strict=True)
        return [_book_save(rules, save, column, say) for save, column in columns]
    return [_own_save(rules, save, say) for save in rules.saves]


def exceptions(character: Character, saves: Sequence[Save], say: Words) -> list[tuple[Hazard, int, Save, int]]:
    """Each hazard that differs from its save, with its own target, the save and the difference."""
    found = []
    for save in saves:
        if usual := save.target(character):
            for hazard, met_by in save.hazards:
                own = character.working.against(hazard.name, met_by).value
                if own != usual.value and not character.is_immune_to(hazard.name):
                    found.append((hazard, own, save, own - usual.value))
    order = say.in_order(hazard for hazard, *_ in found)
    return sorted(found, key=lambda one: order.index(one[0]))


def _own_save(rules: Variant, save: str, say: Words) -> Save:
    return Save(
        id=save,
        key=say.name(save),
        short_key=say.name(save),
        name=say.name(rules.saves[save]),
        hazards=[(hazard, save) for hazard in say.in_order(rules.hazards_under(save))],
        target=lambda character: character.working.saves.get(save),
        at_level=lambda character, level: target_at_level(character, save, level),
        own_targets=lambda character: describing.own_targets(character, save, say),
    )


def _book_save(rules: Granular, save: BookSave, column: Column, say: Words) -> Save:
    def at_level(character: Character, level: int) -> int | None:
        follows_a_table = rules.level_bonus(character, next(iter(rules.saves)), level) is not None
        return rules.book_targets(replace(character, level=level))[save] if follows_a_table else None

    return Save(
        id=save,
        key=column.name,
        short_key=column.short_name,
        name=column.name,
        hazards=column.hazards,
        target=partial(_book_target, rules, save),
        at_level=at_level,
        own_targets=lambda character: {hazard.name: own for hazard, own in column.own_targets(character, say)},
    )


def _book_target(rules: Granular, save: BookSave, character: Character) -> Target:
    target, rolled_high = rules.book_targets(character)[save], rules.book_saves(character)[save]
    terms = [Term(TermKind.BASE, rules.book_save_from), Term(TermKind.BOOK, -rolled_high)]
    if bonus := target - sum(term.amount for term in terms):
        terms.append(Term(TermKind.BONUS, bonus))
    return Target(target, tuple(terms))
