"""The columns of a table of those without scores: the book's five saves, or else the variant's own."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from savecards.common.text import figure
from savecards.pieces import describing
from savecards.pieces.phrases import Phrase
from savecards.pieces.words import Words
from savecards.press.values import Span
from savecards.rules.book import BookSave
from savecards.rules.character import Character
from savecards.rules.variant import Hazard, Variant
from savecards.rules.variants.granular import Granular

_BOOK_SAVE_NAMES = {
    BookSave.DEATH: Phrase.DEATH_SAVE,
    BookSave.WANDS: Phrase.WANDS_SAVE,
    BookSave.PARALYSIS: Phrase.PARALYSIS_SAVE,
    BookSave.BREATH: Phrase.BREATH_SAVE,
    BookSave.SPELLS: Phrase.SPELLS_SAVE,
}
_ABBREVIATED = 4  # letters


class Column(NamedTuple):
    name: str
    short_name: str
    hazards: list[tuple[Hazard, str]]  # each with the save that it is met by
    target: Callable[[Character], str]

    def own_targets(self, character: Character, say: Words) -> list[tuple[Hazard, str]]:
        """The hazards that don't have the column's target, each with what it has."""
        usual = self.target(character)
        targets = ((one, describing.hazard_target(character, one.name, save, say)) for one, save in self.hazards)
        return [(hazard, target) for hazard, target in targets if target != usual]


def columns_of(rules: Variant, say: Words, by_the_book: bool) -> list[Column]:
    hazards = [(hazard, save) for hazard in say.in_order(rules.hazards.values()) for save in hazard.saves]
    if by_the_book and isinstance(rules, Granular):
        return [_book_column(rules, book_save, hazards, say) for book_save in BookSave]
    has_room_for_names = len(rules.saves) < len(BookSave)
    return [
        Column(
            say.name(name if has_room_for_names else save),
            say.name(save),
            [(hazard, save) for hazard, its_save in hazards if its_save == save],
            partial(describing.save_target, save=save),
        )
        for save, name in rules.saves.items()
    ]


def own_numbers(character: Character, columns: Sequence[Column], say: Words) -> list[Span]:
    """Such as "Poison 15", for each hazard whose number is not its column's. Immunities are for the remarks."""
    spans = []
    for column in columns:
        for hazard, save in column.hazards:
            number = figure(character.working.against(hazard.name, save).value)
            if number != column.target(character) and not character.is_immune_to(hazard.name):
                spans.append(describing.hazard_with_target(hazard, describing.hazard_label(hazard, save, say), number))
    return spans


def book_save_name(book_save: BookSave, say: Words) -> str:
    return say.text(_BOOK_SAVE_NAMES[book_save])


def abbreviated(name: str) -> str:
    return f"{name[:_ABBREVIATED]}."


def _book_column(rules: Granular, book_save: BookSave, hazards: list[tuple[Hazard, str]], say: Words) -> Column:
    name = book_save_name(book_save, say)
    return Column(
        name,
        abbreviated(name),
        [(hazard, save) for hazard, save in hazards if rules.book_save_against(hazard.name, save) is book_save],
        lambda character: figure(rules.book_targets(character)[book_save]),
    )
