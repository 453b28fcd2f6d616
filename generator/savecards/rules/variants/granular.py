"""The granular variant: ability score + level bonus, doubled for a primary ability."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import ClassVar

from savecards.rules.character import Character
from savecards.rules.targets import Term, TermKind
from savecards.rules.variant import Table, Variant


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

    def primaries(self, character: Character) -> tuple[str, ...]:
        if character.primary is not None:
            return character.primary
        return self.class_primaries.get(character.class_name, ())

    def base_terms(self, character: Character, save: str) -> tuple[Term, ...] | None:
        if save not in character.scores or character.level is None:
            return None
        primary = save in self.primaries(character)
        return _terms(character.scores[save], self.bonus_at(character.level, primary), primary)

    def level_bonus(self, character: Character, save: str, level: int) -> int | None:
        if character.primary is None and character.class_name not in self.class_primaries:
            return None
        return self.bonus_at(level, save in self.primaries(character))

    def _doubled(self, prime_requisites: Sequence[str]) -> tuple[str, ...]:
        return tuple(prime_requisites if self.multiply_every_primary else prime_requisites[:1])


@lru_cache(maxsize=1024)
def _terms(score: int, level_bonus: int, is_primary: bool) -> tuple[Term, ...]:
    return Term(TermKind.SCORE, score), Term(TermKind.PRIMARY_LEVEL if is_primary else TermKind.LEVEL, level_bonus)
