"""Which variants an entry is a character of."""

from collections.abc import Collection
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from savecards.common.errors import Problem, closest, did_you_mean
from savecards.common.text import fold, listing
from savecards.reading.characters.building import Builder
from savecards.reading.characters.entry import Entry
from savecards.reading.characters.faults import Answer, Code, Edit
from savecards.reading.grammar import callings
from savecards.reading.grammar.matching import BadValueError
from savecards.rules.character import Character
from savecards.rules.ruleset import Ruleset
from savecards.rules.targets import ALL_SAVES
from savecards.rules.variant import Variant


class Defaults(NamedTuple):
    """What settles an entry that doesn't say."""

    variant: str | None
    level: int | None


class Chooser:
    def __init__(self, ruleset: Ruleset, defaults: Defaults) -> None:
        self.ruleset, self.defaults = ruleset, defaults
        self._telling_fields = _telling_fields(list(ruleset.values()))

    def hinted(self, fields: Collection[str]) -> list[str]:
        """The variants that have one of these fields to themselves."""
        return [name for name, own in self._telling_fields.items() if not own.isdisjoint(fields)]

    def characters(self, entry: Entry, neighbours: Collection[str], folder: Path | None) -> list[Character]:
        """One for each variant that the entry fits, or none and faults. `neighbours` are its file's variants."""
        builders = [
            Builder(entry, self.ruleset[name], self.defaults.level, folder)
            for name in self._candidates(entry, neighbours)
        ]
        chosen = builders if len(builders) < 2 else self._best(entry, builders)
        if len(chosen) > 1:
            message = "a character that fits both variants gets a card of each; `variant` picks one."
            entry.remarks.append(Problem(entry.record.source, message))
        for builder in chosen:
            entry.faults += builder.entry.faults
            entry.remarks += builder.entry.remarks
            entry.spoilt |= builder.entry.spoilt
        if entry.faults and len(chosen) == 1 and chosen[0].fields_with(Code.UNKNOWN_CLASS):
            self._offer_another_variant(entry)
        if builders and (entry.bonuses or entry.found):
            _check_saves(
                entry,
                [builder.rules for builder in builders if builder in chosen or not builder.fields_with(Code.MISSING)],
            )
        return [] if entry.faults else [_without_foreign_bonuses(builder.character) for builder in chosen]

    def _offer_another_variant(self, entry: Entry) -> None:
        """With no scores yet, someone takes the neighbours' variant, though the class may be another's."""
        knowing = [name for name, rules in self.ruleset.items() if _knows_the_class(entry, rules)]
        if len(knowing) == 1 and "variant" not in entry.fields and not self.hinted(entry.fields):
            answer = Answer(f"Use {knowing[0]}", (Edit("variant", "", knowing[0]),))
            entry.faults = [
                fault._replace(answers=(answer, *fault.answers)) if fault.code is Code.UNKNOWN_CLASS else fault
                for fault in entry.faults
            ]

    def _candidates(self, entry: Entry, neighbours: Collection[str]) -> list[str]:
        ruleset = self.ruleset
        if typed := entry.text("variant"):
            if fold(typed) in ruleset:
                return [fold(typed)]
            message = f"is unknown: expected {listing(ruleset, 'or')}.{did_you_mean(typed, ruleset)}"
            entry.wrong("variant", message, instead=tuple(filter(None, [closest(typed, ruleset)])))
            return []
        if hinted := self.hinted(entry.fields):
            wanted = self.defaults.variant
            has_its_fields = wanted and not self._telling_fields[wanted] and set(hinted) <= self._sharing(wanted)
            return [wanted] if wanted and has_its_fields else hinted
        knowing = [name for name, rules in ruleset.items() if _knows_the_class(entry, rules)]
        knowing = knowing or list(ruleset)
        if self.defaults.variant in knowing:
            return [self.defaults.variant]
        if len(neighbours) == 1:
            return list(neighbours)
        return knowing[:1]

    def _sharing(self, name: str) -> set[str]:
        own = _own_fields(self.ruleset[name])
        return {other for other, fields in self._telling_fields.items() if fields <= own}

    def _best(self, entry: Entry, builders: list[Builder]) -> list[Builder]:
        """The variants that an entry with fields of several is meant for."""
        complete = [builder for builder in builders if not builder.fields_with(Code.MISSING)]
        if not complete:
            return [min(builders, key=lambda builder: len(builder.entry.faults))]
        chosen = [builder for builder in complete if builder.rules.name == self.defaults.variant]
        # A class that only one variant has settles it. One that neither has stays an error.
        if not chosen and any(one.character.class_name in one.rules.class_names for one in complete):
            chosen = [builder for builder in complete if not builder.fields_with(Code.UNKNOWN_CLASS)]
        for builder in builders:
            if len(missing := builder.fields_with(Code.MISSING)) == 1 and not self.defaults.variant:
                entry.remark(f"gets no {builder.rules.name} card, since {missing[0]} is missing.")
        return chosen or complete


def _knows_the_class(entry: Entry, rules: Variant) -> bool:
    lexicon = entry.record.lexicon
    try:
        if "saves as" in entry.fields:
            calling = lexicon.remember(callings.saves_as, entry.text("saves as"))
        elif "class" in entry.fields:
            calling = lexicon.remember(callings.calling_in_any_language, entry.text("class"))
        else:
            calling = lexicon.remember(callings.hit_dice, entry.text("hd"))
    except BadValueError:
        return False
    return calling is not None and any(name in rules.class_names for name in calling.classes)


def _own_fields(rules: Variant) -> set[str]:
    fields = {key.lower() for key in (*rules.abilities, *(rules.saves if rules.takes_totals else ()))}
    if rules.takes_primary:
        fields.add("primary")
    if rules.takes_augur:
        fields.add("augur")
    return fields


def _telling_fields(variants: list[Variant]) -> dict[str, set[str]]:
    """A variant whose fields are all an earlier one's has none, and is chosen by name."""
    distinct: dict[str, set[str]] = {}
    for rules in variants:
        if not any(_own_fields(rules) <= fields for fields in distinct.values()):
            distinct[rules.name] = _own_fields(rules)
    telling: dict[str, set[str]] = {rules.name: set() for rules in variants}
    for name, fields in distinct.items():
        telling[name] = fields.difference(*(others for other, others in distinct.items() if other != name))
    return telling


def _check_saves(entry: Entry, variants: list[Variant]) -> None:
    """A bonus of a two-variant character may suit just one of its variants, but must suit one."""
    for bonus in (*entry.bonuses, *entry.found):
        if bonus.to.isupper() and not any(bonus.to in (ALL_SAVES, *one.saves, *one.hazards) for one in variants):
            saves = dict.fromkeys(save for rules in variants for save in rules.saves)
            entry.refuse(
                f"the bonus at {bonus.origin} names {bonus.to}, which is not one of this character's saves: "
                f"expected all, {', '.join(saves)} or a hazard.",
                field="bonus",
            )


def _without_foreign_bonuses(character: Character) -> Character:
    rules = character.rules
    own = [one for one in character.bonuses if one.to in rules.hazards or one.to in rules.saves or one.is_general]
    return character if len(own) == len(character.bonuses) else replace(character, bonuses=tuple(own))
