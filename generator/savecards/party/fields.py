"""The fields of a party file: the one definition behind headings, validation and the JSON Schema."""

import re
from functools import lru_cache
from typing import NamedTuple

from savecards.errors import closest
from savecards.text import fold

MAX_CHARACTERS = 20_000
MAX_LEVEL = 99  # for a dcc character past the tables, whose totals are given
TOTALS = range(-10, 21)
# Two totals this high are more likely targets typed by mistake.
TARGET_LIKE = 7


class Field(NamedTuple):
    name: str
    kind: str  # text, level, score, total or rule; all but text can change a target
    meaning: str
    aliases: str = ""
    variant: str = ""  # the only variant that has this field
    max_letters: int = 200


FIELDS = {
    field.name: field
    for field in (
        Field(
            "name",
            "text",
            "May be empty: the card gets a number and a line.",
            "character,charactername,charname,char,pc,pcname,hero,adventurer",
        ),
        Field(
            "class",
            "rule",
            "Such as fighter or wizard. Level 0 needs none.",
            "cls,characterclass,classlevel,classlvl,raceclass,classrace,classandlevel",
        ),
        Field("level", "level", "granular: 0 to 36. dcc: 0 to 10, or more with totals.", "lvl,lv,lev,characterlevel"),
        Field("str", "score", "Strength.", "strength"),
        Field("int", "score", "Intelligence.", "intelligence,intel"),
        Field("wis", "score", "Wisdom.", "wisdom", "granular"),
        Field("dex", "score", "Dexterity.", "dexterity", "granular"),
        Field("con", "score", "Constitution.", "constitution,const", "granular"),
        Field("cha", "score", "Charisma.", "charisma,chr", "granular"),
        Field("agi", "score", "Agility.", "agility,agl,agil", "dcc"),
        Field("sta", "score", "Stamina.", "stamina,stam,stm", "dcc"),
        Field("per", "score", "Personality.", "personality,pers,prs", "dcc"),
        Field("luck", "score", "Luck today.", "lck,luc,luk", "dcc"),
        Field("ref", "total", "The Reflex modifier, not the target.", "reflex,reflexes", "dcc"),
        Field("fort", "total", "The Fortitude modifier, not the target.", "fortitude,frt", "dcc"),
        Field("will", "total", "The Will modifier, not the target.", "willpower,wil", "dcc"),
        Field(
            "primary",
            "rule",
            "STR, STR+DEX or none. Overrides the class.",
            "primaries,primaryability,primaryattribute,prime,primerequisite,primereq",
            "granular",
        ),
        Field(
            "augur",
            "rule",
            "The birth augur and its size: Lucky sign (+1).",
            "birthaugur,luckysign,luckyroll,birthsign",
            "dcc",
        ),
        Field(
            "bonus",
            "rule",
            "Such as: all +1; poison +4; will -2.",
            "bonuses,savebonus,savebonuses,itembonus,itembonuses,savingthrowbonus,savemods",
            max_letters=500,
        ),
        Field("variant", "rule", "granular or dcc, for a character whose fields fit both."),
        Field("party", "text", "Groups cards, and gets a sheet of its own.", "partyname"),
        Field("player", "text", "Groups a party's characters.", "playername,playedby"),
        Field("number", "text", "An unnamed character's number, so that it lasts when others go."),
        Field("occupation", "text", "Printed as given.", "occ,profession"),
        Field("hp", "text", "Printed as given.", "hitpoints"),
        Field("ac", "text", "Printed as given.", "armorclass,armourclass"),
        Field("notes", "text", "Printed as given.", "note", max_letters=500),
    )
}

TEXT_FIELDS = {name for name, field in FIELDS.items() if field.kind == "text"}

_SUFFIXES = {
    "score": ("", "score"),
    "total": ("", "save", "mod", "modifier", "savemod", "bonus", "savebonus", "total", "savingthrow"),
}
_BY_HEADING = {
    alias + suffix: field.name
    for field in FIELDS.values()
    for alias in filter(None, (field.name, *field.aliases.split(",")))
    for suffix in _SUFFIXES.get(field.kind, ("",))
}
# "Str (3-18)" is the score, but "Str (mod)" is not.
_REMARK = re.compile(r"\((?![^()]*(?:mod|bonus|adj|target|save))[^()]*\)\s*$", re.IGNORECASE)
_REAL_WORDS = ("init", "stat", "stats", "perc", "effort", "bonds", "lock", "port", "rep")
_DERIVED = re.compile(r"(mod|modifier|bonus|adj|target|save|max)$")


def field_for(heading: str) -> str | None:
    return _field_for(heading) if len(heading) <= 60 else None


@lru_cache(maxsize=4096)
def _field_for(heading: str) -> str | None:
    return _BY_HEADING.get(fold(heading)) or _BY_HEADING.get(fold(_REMARK.sub("", heading)))


@lru_cache(maxsize=4096)
def misspelt_field(heading: str) -> str | None:
    """The field that an unknown heading seems meant for."""
    key = fold(heading)
    if len(key) < 3 or key in _REAL_WORDS or _DERIVED.search(key):
        return None
    swapped = [name for name in FIELDS if sorted(name) == sorted(key) and name[0] == key[0]]
    match = swapped[0] if swapped else closest(key, _BY_HEADING, 0.8)
    return _BY_HEADING[match] if match and abs(len(match) - len(key)) <= 1 else None
