"""The dcc variant: 10 + the save modifier."""

from collections.abc import Mapping
from typing import ClassVar, NamedTuple

from savecards.rules.character import Character
from savecards.rules.variant import Table, Term, Variant

SAVE_ABILITY = {"REF": "AGI", "FORT": "STA", "WILL": "PER"}


class AugurEffect(NamedTuple):
    saves: tuple[str, ...] = ()  # these are inside a given total
    hazard: str = ""
    footnote: str = ""


_NO_EFFECT = AugurEffect()


class Dcc(Variant):
    name = "dcc"
    title = "DCC roll-low saves"
    saves: ClassVar[Mapping[str, str]] = {"REF": "Reflex", "FORT": "Fortitude", "WILL": "Will"}
    abilities: ClassVar[Mapping[str, str]] = {
        "STR": "Strength",
        "AGI": "Agility",
        "STA": "Stamina",
        "PER": "Personality",
        "INT": "Intelligence",
        "LUCK": "Luck",
    }
    score_range = range(25)
    top_level = 10

    def __init__(self, table: Table, house: bool) -> None:
        super().__init__(table, house)
        self.base: int = table["base"]
        self.progressions: dict[str, list[int]] = table["progressions"]
        self.dc_save_modifier: int = table["dc_save_modifier"]
        self.dc_smallest_die: int = table["dc_smallest_die"]
        self.dc_tie_takes_smaller: bool = table["dc_tie_takes_smaller"]
        bands = {int(score): modifier for score, modifier in table["modifiers"].items()}
        self.modifiers: list[int] = [bands[max(low for low in bands if low <= score)] for score in self.score_range]
        self.augurs = dict.fromkeys(table["other_augurs"], _NO_EFFECT) | {
            name: AugurEffect(
                tuple(entry.get("save", ())),
                entry["hazard"] if entry.get("hazard") in self.hazards else "",
                entry.get("footnote", ""),
            )
            for name, entry in table["augurs"].items()
        }

    def augur_effect(self, character: Character) -> AugurEffect:
        return self.augurs.get(character.augur.name, _NO_EFFECT) if character.augur else _NO_EFFECT

    def level_bonus(self, character: Character, save: str, level: int) -> int | None:
        if level == 0:
            return 0
        if character.class_name not in self.classes or level > self.top_level:
            return None
        return self.progressions[self.classes[character.class_name][save]][level]

    def table_terms(self, character: Character, save: str) -> tuple[Term, ...] | None:
        """The save modifier as the tables work it out, or None where they can't."""
        ability = SAVE_ABILITY[save]
        if character.level is None or ability not in character.scores:
            return None
        class_bonus = self.level_bonus(character, save, character.level)
        if class_bonus is None:
            return None
        terms = Term("class", class_bonus), Term(ability, self.modifiers[character.scores[ability]])
        if character.augur and save in self.augur_effect(character).saves:
            return None if character.augur.size is None else (*terms, Term("augur", character.augur.size))
        return terms

    def table_total(self, character: Character, save: str) -> int | None:
        terms = self.table_terms(character, save)
        return None if terms is None else sum(term.amount for term in terms)

    def base_terms(self, character: Character, save: str) -> tuple[Term, ...] | None:
        terms = self.table_terms(character, save)
        total = character.totals.get(save)
        if total is not None and (terms is None or total != sum(term.amount for term in terms)):
            terms = (Term("given", total),)
        return None if terms is None else (Term("base", self.base), *terms)

    def hazard_terms(self, character: Character) -> dict[str, tuple[Term, ...]]:
        hazard = self.augur_effect(character).hazard
        if hazard and character.augur and character.augur.size:
            return {hazard: (Term("augur", character.augur.size),)}
        return {}

    def die_for_dc(self, dc: int) -> int:
        """The die whose odds are nearest those of a standard save against `dc`."""
        standard_faces = min(max(21 - dc + self.dc_save_modifier, 0), 20)
        target = self.base + self.dc_save_modifier
        dice = [die for die in self.dice if die >= self.dc_smallest_die] or self.dice[-1:]

        def gap(die: int) -> float:
            # One division of whole numbers, so that a true tie compares equal.
            return abs(20 * self.winning_faces(target, die) - die * standard_faces) / die

        return min(dice if self.dc_tie_takes_smaller else reversed(dice), key=gap)

    def matching_dc(self) -> int | None:
        """The DC at which a standard save has the odds of this one, when both use a d20."""
        return 21 - self.base if self.die == 20 else None
