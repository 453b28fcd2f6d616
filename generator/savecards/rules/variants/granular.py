"""The granular variant: ability score + level bonus, doubled for a primary ability.

Anyone without scores keeps the saves of the book, rolled low.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import ClassVar

from savecards.rules.book import FIGHTER, TABLES, BookSave, in_the_book
from savecards.rules.character import Character, StatLine
from savecards.rules.targets import ALL_SAVES, Term, TermKind, counted_bonuses
from savecards.rules.variant import Table, Variant

# The book's save that stands for each ability, and for a hazard that names none.
_BOOK_SAVES = {
    "STR": BookSave.PARALYSIS,
    "INT": BookSave.SPELLS,
    "WIS": BookSave.SPELLS,
    "DEX": BookSave.BREATH,
    "CON": BookSave.DEATH,
    "CHA": BookSave.SPELLS,
}


class Granular(Variant):
    name = "granular"
    title = "Granular saves"
    abilities: ClassVar[Mapping[str, str]] = {
        "STR": "Strength",
        "INT": "Intelligence",
        "WIS": "Wisdom",
        "DEX": "Dexterity",
        "CON": "Constitution",
        "CHA": "Charisma",
    }
    saves = abilities
    score_range = range(1, 31)
    top_level = 36
    setting_ranges: ClassVar[Mapping[str, range]] = {
        "name_level": range(37),
        "levels_per_step": range(1, 37),
        "primary_multiplier": range(1, 6),
        "book_save_from": range(2, 102),
    }
    takes_primary = True

    def __init__(self, table: Table, house: bool) -> None:
        super().__init__(table, house)
        self.name_level: int = table["name_level"]
        self.levels_per_step: int = table["levels_per_step"]
        self.primary_multiplier: int = table["primary_multiplier"]
        self.multiply_past_name_level: bool = table["multiply_past_name_level"]
        self.multiply_every_primary: bool = table["multiply_every_primary"]
        self.book_save_from: int = table["book_save_from"]
        self.book: str = table["book"]
        self._nearest_tables: dict[str, str] = table["saves_as"]
        self._hazards_book_saves = {
            name: BookSave(entry["book"]) for name, entry in table["hazards"].items() if "book" in entry
        }
        self.class_primaries = {name: self._doubled(requisites) for name, requisites in table["classes"].items()}
        self.classes_by_game = {
            name: {game: self._doubled(requisites) for game, requisites in games.items()}
            for name, games in table["classes_by_game"].items()
            if name not in self.class_primaries
        }
        self.class_names = [*self.class_primaries, *self.classes_by_game]

    def bonus_at(self, level: int, primary: bool) -> int:
        early = min(level, self.name_level)
        late = max(0, level - self.name_level) // self.levels_per_step
        if not primary:
            return early + late
        if self.multiply_past_name_level:
            return (early + late) * self.primary_multiplier
        return early * self.primary_multiplier + late

    def leaves_to_the_book(self, character: Character) -> bool:
        # Average scores are no use without a level.
        has_only_saves = character.level is None and bool(character.stat_line and character.stat_line.book_saves)
        return has_only_saves or not self.uses_average_scores

    def book_save_against(self, hazard: str, save: str) -> BookSave:
        return self._hazards_book_saves.get(hazard, _BOOK_SAVES[save])

    def book_saves(self, character: Character) -> dict[BookSave, int]:
        """To be rolled high. A stat line's own come before the tables."""
        line, name = character.stat_line or StatLine(), character.class_name
        table = self._nearest_tables.get(name, name if name in TABLES else FIGHTER)
        saves = line.book_saves or in_the_book(self.book, table, character.level or 0, line.saves_by_hit_dice)
        return dict(zip(BookSave, saves, strict=True))

    def book_targets(self, character: Character) -> dict[BookSave, int]:
        """The book's five saves rolled low, with the bonuses that are to every save."""
        start = self.book_save_from + counted_bonuses(character).get(ALL_SAVES, 0)
        return {save: start - number for save, number in self.book_saves(character).items()}

    def primaries(self, character: Character) -> tuple[str, ...]:
        if character.average and self.leaves_to_the_book(character):
            return ()
        if character.primary is not None:
            return character.primary
        return self.class_primaries.get(character.class_name, ())

    def base_terms(self, character: Character, save: str) -> tuple[Term, ...] | None:
        if save not in character.scores or character.level is None:
            by_the_book = character.saves_by_the_book
            return self._book_terms(self.book_saves(character)[_BOOK_SAVES[save]]) if by_the_book else None
        primary = save in self.primaries(character)
        return _terms(character.scores[save], self.bonus_at(character.level, primary), primary)

    def hazard_bases(self, character: Character) -> dict[str, tuple[Term, ...]]:
        if not character.saves_by_the_book:
            return {}
        numbers = self.book_saves(character)
        return {name: self._book_terms(numbers[save]) for name, save in self._hazards_book_saves.items()}

    def level_bonus(self, character: Character, save: str, level: int) -> int | None:
        if character.saves_by_the_book:
            return self._book_level_bonus(character, _BOOK_SAVES[save], level)
        if character.primary is None and character.class_name not in self.class_primaries:
            return None
        return self.bonus_at(level, save in self.primaries(character))

    def _book_terms(self, number: int) -> tuple[Term, ...]:
        return Term(TermKind.BASE, self.book_save_from), Term(TermKind.BOOK, -number)

    def _book_level_bonus(self, character: Character, save: BookSave, level: int) -> int | None:
        """How far a level takes it past a normal human."""
        if not character.class_name or (character.stat_line and character.stat_line.book_saves):
            return None
        at_first, by_then = (self.book_saves(replace(character, level=one))[save] for one in (0, level))
        return at_first - by_then

    def _doubled(self, prime_requisites: Sequence[str]) -> tuple[str, ...]:
        return tuple(prime_requisites if self.multiply_every_primary else prime_requisites[:1])


@lru_cache(maxsize=1024)
def _terms(score: int, level_bonus: int, is_primary: bool) -> tuple[Term, ...]:
    return Term(TermKind.SCORE, score), Term(TermKind.PRIMARY_LEVEL if is_primary else TermKind.LEVEL, level_bonus)
