"""The dcc variant: 10 + the save modifier."""

from collections.abc import Mapping
from typing import ClassVar

from savecards.rules.character import Character
from savecards.rules.targets import Term, TermKind
from savecards.rules.variant import NO_EFFECT, AugurEffect, LuckWorth, Table, Variant

_SAVE_ABILITY = {"REF": "AGI", "FORT": "STA", "WILL": "PER"}
TABLED_DCS = range(1, 41)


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
    setting_ranges: ClassVar[Mapping[str, range]] = {
        "base": range(51),
        "dc_from": range(2, 102),
        "luck_per_point": range(11),
    }
    takes_totals = True
    takes_augur = True

    def __init__(self, table: Table, house: bool) -> None:
        super().__init__(table, house)
        self.base: int = table["base"]
        self.progressions = table["progressions"]
        self.class_progressions: dict[str, dict[str, str]] = table["classes"]  # class -> save -> progression
        self._dc_bands: dict[int, int] = {int(dc): die for dc, die in table["dc_bands"].items()}
        # On a d20, a save against a DC has the target `target + even_dc - DC`.
        self.even_dc: int = table["dc_from"] - self.base
        self.luck_per_point: int = table["luck_per_point"]
        self.class_luck: dict[str, LuckWorth] = {
            name: worth for name, worth in table["luck"].items() if name in self.class_names
        }
        bands: dict[int, int] = {int(score): modifier for score, modifier in table["modifiers"].items()}
        self._modifiers = [_in_band(bands, score) for score in self.score_range]
        self.rolled_augurs = table["rolled_augurs"]
        self.augurs = dict.fromkeys([*self.rolled_augurs, *table["other_augurs"]], NO_EFFECT)
        for name, entry in table["augurs"].items():
            hazard = entry["hazard"] if entry.get("hazard") in self.hazards else ""
            self.augurs[name] = AugurEffect(tuple(entry.get("save", ())), hazard, entry.get("footnote", ""))

    def ability_of(self, save: str) -> str:
        return _SAVE_ABILITY[save]

    def modifier(self, score: int) -> int:
        return self._modifiers[score]

    def luck_worth(self, class_name: str) -> LuckWorth:
        return self.class_luck.get(class_name, self.luck_per_point)

    def level_bonus(self, character: Character, save: str, level: int) -> int | None:
        if level == 0:
            return 0
        if character.class_name not in self.class_progressions or level > self.top_level:
            return None
        return self.progressions[self.class_progressions[character.class_name][save]][level]

    def table_total(self, character: Character, save: str) -> int | None:
        terms = self._table_terms(character, save)
        return None if terms is None else sum(term.amount for term in terms)

    def base_terms(self, character: Character, save: str) -> tuple[Term, ...] | None:
        total = character.totals.get(save)
        if total is not None and total != self.table_total(character, save):
            return Term(TermKind.BASE, self.base), Term(TermKind.GIVEN, total)
        terms = self._table_terms(character, save)
        return None if terms is None else (Term(TermKind.BASE, self.base), *terms)

    def hazard_terms(self, character: Character) -> dict[str, tuple[Term, ...]]:
        hazard = self.augur_effect(character).hazard
        if hazard and character.augur and character.augur.size:
            return {hazard: (Term(TermKind.AUGUR, character.augur.size),)}
        return {}

    def die_for_dc(self, dc: int) -> int:
        return _in_band(self._dc_bands, dc)

    def _table_terms(self, character: Character, save: str) -> tuple[Term, ...] | None:
        ability = self.ability_of(save)
        if character.level is None or ability not in character.scores:
            return None
        class_bonus = self.level_bonus(character, save, character.level)
        if class_bonus is None:
            return None
        modifier = self.modifier(character.scores[ability])
        terms = Term(TermKind.CLASS, class_bonus), Term(TermKind.MODIFIER, modifier, ability)
        if character.augur is None or save not in self.augur_effect(character).saves:
            return terms
        if character.augur.size is None:
            return None
        return (*terms, Term(TermKind.AUGUR, character.augur.size))


def _in_band(bands: Mapping[int, int], number: int) -> int:
    """`bands` are keyed by their lowest numbers. The first reaches all the way down."""
    return bands[max((low for low in bands if low <= number), default=min(bands))]
