"""Foundry VTT actors of the DCC and Old-School Essentials systems."""

import re
from collections.abc import Iterator

from savecards.common.errors import Problem
from savecards.common.text import quote
from savecards.reading.formats.located import Mark, Value
from savecards.reading.formats.markup import html_as_text
from savecards.reading.formats.tree import Mapping
from savecards.reading.grammar.headings import heading_of
from savecards.reading.layouts.foundry_effects import Effects, UnreadableError, effects_of, number_at
from savecards.reading.layouts.records import Origin, Record
from savecards.reading.words.lexicon import Lexicon
from savecards.rules.character import Character
from savecards.rules.ruleset import builtin_rules

_OSE_SCORES = ("str", "int", "wis", "dex", "con", "cha")
_OSE_SAVES = ("death", "wand", "paralysis", "breath", "spell")
_OSE_MAGIC_BONUS = "system.details.magic.bonus"
_DCC_ABILITIES = {"str": "str", "agi": "agl", "sta": "sta", "per": "per", "int": "int", "luck": "lck"}
_DCC_SAVES = {"ref": ("ref", "agl"), "fort": ("frt", "sta"), "will": ("wil", "per")}
_DCC_LEVEL = "system.details.level.value"
_DCC_CLASS = "system.class.className"
_AUGUR_SIZE = "system.details.birthAugurLuckMod"
_TOP_SCORE = 24
_QUANTITIES = ("system.quantity", "system.quantity.value")
_NOTES = ("system.details.notes.value", "system.details.notes", "system.details.biography")


def is_actor(entry: Mapping) -> bool:
    return isinstance(entry.get("system"), Mapping) and "type" in entry


def read_actor(actor: Mapping, source: str, lexicon: Lexicon) -> Record:
    record = Record(source, f"line {actor.line}", list(_at(actor, name="name")), lexicon)
    kind, name = actor.text("type"), quote(actor.text("name"))
    try:
        if kind != "Party" and actor.find("system.saves.frt")[0]:
            origin, values = Origin.FOUNDRY_DCC, list(_DccActor(actor).values())
        elif kind == "character" and actor.find("system.scores")[0]:
            origin, values = Origin.FOUNDRY_OSE, list(_ose_character(actor))
        elif kind == "monster" and actor.text("system.hp.hd"):
            origin, values = Origin.FOUNDRY_OSE, list(_ose_monster(actor, lexicon))
        else:
            return record._replace(
                aside=f"{name} (a Foundry {kind}, with no saves of its own)", concealed="no character"
            )
    except UnreadableError as error:
        return record._replace(faults=(Problem(f"line {error.line}", f"{name} {error.message}"),))
    return record._replace(values=[*record.values, *values, *_belongings(actor)], origin=origin)


def _at(actor: Mapping, **paths: str) -> Iterator[Value]:
    for field, path in paths.items():
        if text := actor.text(path):
            yield Value(field, text, actor.find(path)[1])


def _belongings(actor: Mapping) -> Iterator[Value]:
    """An item with an effect has had its say. One without may still be a ring of protection."""
    for item in actor.mappings("items"):
        is_gear = item.text("type") in ("item", "equipment", "armor", "treasure")
        is_in_use = item.text("system.equipped") != "false" and "0" not in map(item.text, _QUANTITIES)
        if is_gear and not item.mappings("effects"):
            yield from (value if is_in_use else value.marked(Mark.UNTICKED) for value in _at(item, items="name"))
    for path in _NOTES:
        if text := actor.text(path):
            yield Value("the actor's biography", html_as_text(text), actor.find(path)[1]).marked(Mark.PROSE)


def _ose_character(actor: Mapping) -> Iterator[Value]:
    scores = {score: f"system.scores.{score}.value" for score in _OSE_SCORES}
    if all(actor.text(path) in ("", "0") for path in scores.values()):
        raise UnreadableError(actor.find("system.scores")[1], "is a blank actor: its ability scores are all 0.")
    effects = effects_of(actor, r"system\.(scores\.|details\.magic\.)", r"scores\.\w+\.value$|magic\.bonus$")
    yield from _at(actor, cls="system.details.class", level="system.details.level", hp="system.hp.max")
    for value in _at(actor, **scores):
        path = scores[value.heading]
        yield value._replace(text=str(effects.current(path))) if path in effects.added else value
    if amount := effects.current(_OSE_MAGIC_BONUS):
        text = f"{amount:+d} vs poison and spells; {amount:+d} vs other magic"
        yield Value("bonus", text, actor.find(_OSE_MAGIC_BONUS)[1])


def _ose_monster(actor: Mapping, lexicon: Lexicon) -> Iterator[Value]:
    """Foundry keeps a monster's Hit Dice as a roll. Systems like this one may also say what it saves as."""
    yield from _at(actor, hp="system.hp.max", ac="system.ac.value", morale="system.details.morale")
    details = actor.find("system.details")[0]
    for key in details if isinstance(details, Mapping) else ():
        if heading_of(key, lexicon).field == "saves as":
            yield from _at(actor, **{key: f"system.details.{key}"})
    saves = [actor.text(f"system.saves.{key}.value") for key in _OSE_SAVES]
    if all(save.isdecimal() and int(save[:3]) > 1 for save in saves):
        yield Value("book saves", "/".join(saves), actor.find("system.saves")[1])
    for value in _at(actor, hd="system.hp.hd"):
        if match := re.fullmatch(r"(\d+)d(\d+)(.*)", value.text):
            is_part_of_a_die = match[1] == "1" and int(match[2][:3]) < 8
            value = value._replace(text="½" if is_part_of_a_die else match[1] + match[3])
        yield value


class _DccActor:
    """Foundry works each save out on loading, so the stored value may be stale."""

    def __init__(self, actor: Mapping) -> None:
        self.actor = actor
        self.is_npc = actor.text("type") == "NPC"
        keys = r"system\.(saves\.|abilities\.(agl|sta|per|lck)\.(?!max))"
        summable = r"saves\.(ref|frt|wil)\.(otherBonus|classBonus|value)$|abilities\.\w+\.(value|otherMod)$"
        self.effects = effects_of(actor, keys, summable, self._referenced)

    def values(self) -> Iterator[Value]:
        actor = self.actor
        yield from _at(actor, occupation="system.details.occupation.value", hp="system.attributes.hp.max")
        if self.is_npc or actor.text("system.config.computeAC") != "true":
            yield from _at(actor, ac="system.attributes.ac.value")
        for field, (key, ability) in _DCC_SAVES.items():
            yield Value(field, f"{self._total(key, ability):+d}", actor.find(f"system.saves.{key}")[1])
        has_class = actor.text(_DCC_CLASS) not in ("", "Generic", "Zero", "Zero-Level")
        if has_class:
            yield from _at(actor, cls=_DCC_CLASS)
        if self.is_npc and not has_class:
            return  # a monster's level and scores are the sheet's defaults
        yield from _at(actor, level=_DCC_LEVEL)
        for field, key in _DCC_ABILITIES.items():
            for value in _at(actor, **{field: f"system.abilities.{key}.value"}):
                yield value._replace(text=str(self._score(key, self.effects)))
        for value in _at(actor, augur="system.details.birthAugur"):
            yield value._replace(text=self._sized_augur(value.text))

    def _sized_augur(self, text: str) -> str:
        """The stored size starts at 0, so one typed in the text wins."""
        if re.search(r"[+−-]\d\)?\W*$|\(0\)$", text) or not self.actor.text(_AUGUR_SIZE):
            return text
        return f"{text} ({number_at(self.actor, _AUGUR_SIZE):+d})"

    def _total(self, key: str, ability: str) -> int:
        save, effects = f"system.saves.{key}", self.effects
        if self.is_npc:
            return effects.current(f"{save}.value") + effects.current(f"{save}.otherBonus")
        if self.actor.text("system.config.computeSavingThrows") == "false":
            return effects.current(f"{save}.value")
        if self.actor.text(f"{save}.override"):
            return number_at(self.actor, f"{save}.override")
        return (
            self._modifier(ability, effects)
            + effects.current(f"{save}.classBonus")
            + effects.current(f"{save}.otherBonus")
        )

    def _score(self, key: str, effects: Effects) -> int:
        path = f"system.abilities.{key}"
        if not self.actor.text(f"{path}.value"):
            raise UnreadableError(self.actor.find(path)[1], f"has no {path}.value.")
        return max(0, min(effects.current(f"{path}.value") + effects.current(f"{path}.otherMod"), _TOP_SCORE))

    def _modifier(self, key: str, effects: Effects) -> int:
        """Foundry's, which house rules do not change."""
        return builtin_rules()["dcc"].modifier(self._score(key, effects))

    def _referenced(self, reference: str, key: str, effects: Effects) -> int | None:
        if match := re.fullmatch(r"system\.abilities\.(\w+)\.mod", reference):
            amount = self._modifier(match[1], effects)
        elif self.actor.text(reference):
            amount = number_at(self.actor, reference)
        else:
            return None
        return 0 if reference == _AUGUR_SIZE and self._class_bonus_holds(key, amount) else amount

    def _class_bonus_holds(self, key: str, augur: int) -> bool:
        """An actor from before the augur became an effect has it in classBonus too. It counts once."""
        short_name = key.split(".")[2]
        save = next((field.upper() for field, (name, _) in _DCC_SAVES.items() if name == short_name), "")
        rules = builtin_rules()["dcc"]
        character = Character(rules, class_name=self.actor.text(_DCC_CLASS).lower())
        by_table = rules.level_bonus(character, save, max(0, number_at(self.actor, _DCC_LEVEL))) if save else None
        return (
            by_table is not None and number_at(self.actor, f"system.saves.{short_name}.classBonus") == by_table + augur
        )
