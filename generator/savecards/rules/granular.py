"""The granular variant: ability score + level bonus, doubled for a primary ability."""

from collections.abc import Mapping
from typing import ClassVar

from savecards.rules.character import Character
from savecards.rules.variant import Table, Term, Variant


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

    def __init__(self, table: Table, house: bool) -> None:
        super().__init__(table, house)
        self.name_level: int = table["name_level"]
        self.levels_per_step: int = table["levels_per_step"]
        self.primary_multiplier: int = table["primary_multiplier"]
        self.multiply_past_name_level: bool = table["multiply_past_name_level"]
        self.multiply_every_primary: bool = table["multiply_every_primary"]
        self.classes_by_game: dict[str, dict[str, list[str]]] = {
            name: games for name, games in table["classes_by_game"].items() if name not in self.classes
        }
        self.unused_abilities = [ability for ability in self.abilities if not self.hazards_under(ability)]

    def bonus_at(self, level: int, primary: bool) -> int:
        early = min(level, self.name_level)
        late = max(0, level - self.name_level) // self.levels_per_step
        if not primary:
            return early + late
        return early * self.primary_multiplier + late * (
            self.primary_multiplier if self.multiply_past_name_level else 1
        )

    def primaries(self, character: Character) -> tuple[str, ...]:
        if character.primary is not None:
            return character.primary
        return self.counted_primaries(self.classes.get(character.class_name, []))

    def counted_primaries(self, prime_requisites: list[str]) -> tuple[str, ...]:
        return tuple(prime_requisites if self.multiply_every_primary else prime_requisites[:1])

    def base_terms(self, character: Character, save: str) -> tuple[Term, ...] | None:
        if save not in character.scores or character.level is None:
            return None
        primary = save in self.primaries(character)
        bonus = Term("level (primary)" if primary else "level", self.bonus_at(character.level, primary))
        return Term("score", character.scores[save]), bonus

    def level_bonus(self, character: Character, save: str, level: int) -> int | None:
        if character.primary is None and character.class_name not in self.classes:
            return None
        return self.bonus_at(level, save in self.primaries(character))
