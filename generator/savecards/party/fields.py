"""The fields of a party file: the one definition behind headings, validation and the JSON Schema."""

import re
from collections.abc import Iterator, Sequence
from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

from savecards.common.errors import closest
from savecards.common.patterns import pattern
from savecards.common.text import fold
from savecards.rules.variants import VARIANTS

MAX_CHARACTERS = 20_000
MAX_LEVEL = 99  # for a character past the tables, whose totals are given
TOTALS = range(-10, 21)
SIGNED_TOTALS = range(-99, 100)
# A number this high, typed without its sign, may be a target.
TARGET_LIKE = 7
_MAX_HEADING_LETTERS = 60


class Kind(Enum):
    SCORE = auto()
    TOTAL = auto()
    RULE = auto()  # anything else that a target is worked out from
    TEXT = auto()  # printed as given
    LIST = auto()  # searched for bonuses
    STATUS = auto()


class Field(NamedTuple):
    name: str
    kind: Kind
    meaning: str  # empty for one that only other programs and odd sheets use
    aliases: str = ""
    max_letters: int = 200

    @property
    def headings(self) -> list[str]:
        return [self.name, *filter(None, self.aliases.split(", "))]


_SHORT_FORMS = {
    "int": "intel",
    "con": "const",
    "cha": "chr",
    "agi": "agl, agil",
    "sta": "stam, stm",
    "per": "pers, prs",
    "luck": "lck, luc, luk",
    "ref": "reflexes",
    "fort": "frt",
    "will": "willpower, wil",
}


def _number_fields() -> Iterator[Field]:
    def field(key: str, title: str, kind: Kind, meaning: str) -> Field:
        aliases = [title.lower(), _SHORT_FORMS.get(key.lower(), "")]
        return Field(key.lower(), kind, meaning, ", ".join(filter(None, aliases)))

    for variant in VARIANTS.values():
        for key, title in variant.abilities.items():
            yield field(key, title, Kind.SCORE, f"{title}.")
    for variant in VARIANTS.values():
        if variant.takes_totals:
            for key, title in variant.saves.items():
                yield field(key, title, Kind.TOTAL, f"The {title} modifier, not the target.")


_ALL = (
    Field(
        "name",
        Kind.TEXT,
        "May be empty: the card gets a number and a line.",
        "character, character name, char name, char, pc, pc name, hero, adventurer, monster, creature",
    ),
    Field(
        "class",
        Kind.RULE,
        "Such as fighter or wizard. Level 0 needs none.",
        "cls, character class, class level, class lvl, race class, class race, class and level, race and class, "
        "class gender, class name",
    ),
    Field("level", Kind.RULE, "granular: 0 to 36. dcc: 0 to 10, or more with totals.", "lvl, lv, lev, character level"),
    *_number_fields(),
    Field("saves as", Kind.RULE, "For someone without scores: F4, Elf 1, NH, or Hit Dice.", "save as"),
    Field("hd", Kind.RULE, "Hit Dice, for a monster that gives nothing else to save with.", "hit dice"),
    Field(
        "primary",
        Kind.RULE,
        "STR, STR+DEX or none. Overrides the class.",
        "primaries, primary ability, primary attribute, prime, prime requisite, prime req",
    ),
    Field(
        "augur",
        Kind.RULE,
        "The birth augur and its size: Lucky sign (+1).",
        "birth augur, lucky sign, lucky roll, birth sign, augur name, birth augur name",
    ),
    Field(
        "augur size",
        Kind.RULE,
        "",
        "augur mod, augur modifier, augur bonus, birth augur mod, birth augur modifier, lucky roll mod",
    ),
    Field(
        "bonus",
        Kind.LIST,
        "Such as: all +1; poison +4; +2 vs fire.",
        "bonuses, save bonus, save bonuses, item bonus, item bonuses, saving throw bonus, save mods",
        500,
    ),
    Field("secret", Kind.LIST, "Bonuses and notes for the GM's pieces only.", "secrets", 500),
    Field(
        "items",
        Kind.LIST,
        "Not printed, but searched for what helps a save.",
        "item, equipment, gear, inventory, magic items, magic item, magical items, possessions",
        100_000,
    ),
    Field("traits", Kind.LIST, "", "special, special abilities, racial traits, features", 100_000),
    Field("variant", Kind.RULE, "granular or dcc, for a character whose fields fit both."),
    Field("status", Kind.STATUS, "dead or retired leaves the character out."),
    Field("dead", Kind.STATUS, "true leaves the character out.", "is dead, deceased"),
    Field("retired", Kind.STATUS, "", "is retired"),
    Field("alive", Kind.STATUS, "", "is alive"),
    Field("party", Kind.TEXT, "Groups cards, and gets a sheet of its own.", "party name"),
    Field("player", Kind.TEXT, "Groups a party's characters.", "player name, played by"),
    Field("number", Kind.TEXT, "An unnamed character's number, so that it lasts when others go."),
    Field("occupation", Kind.TEXT, "Printed as given.", "occ, profession, occ title"),
    Field("hp", Kind.TEXT, "Printed as given.", "hit points, current hp, hp current, hp value"),
    Field("max hp", Kind.TEXT, "", "hp max, max hit points, hit points max"),
    Field("ac", Kind.TEXT, "Printed as given.", "armor class, armour class, ac value"),
    Field("notes", Kind.LIST, "Printed as given, and searched as items are.", "note", 500),
    Field("portrait", Kind.TEXT, "A PNG or JPEG in or under the party file's folder.", max_letters=500),
)
FIELDS = {field.name: field for field in _ALL}
SCORE_FIELDS = {name for name, field in FIELDS.items() if field.kind is Kind.SCORE}
TOTAL_FIELDS = {name for name, field in FIELDS.items() if field.kind is Kind.TOTAL}
STATUS_FIELDS = {name for name, field in FIELDS.items() if field.kind is Kind.STATUS}
# Each of these is enough, alone, to save with.
MONSTER_FIELDS = {"saves as", "hd"}
STAT_FIELDS = SCORE_FIELDS | TOTAL_FIELDS
NUMBER_FIELDS = STAT_FIELDS | MONSTER_FIELDS


# Labels that no field claims. The short ones stand in stat lines, with or without a colon.
SHORT_LABELS = (
    "init, initiative, atk, att, #at, at, attack, attacks, dmg, damage, mv, move, movement, movement rate, speed, act, "
    "sp, al, alignment, ml, morale, thac0, xp, na, tt, sv, save, saves, saving throw, saving throws, race, sex, "
    "gender, age, title, gold, gp, languages, number appearing, no. appearing, treasure type, crit"
)
PROSE_LABELS = (
    "spells, spells known, spellbook, description, background, backstory, history, appearance, weapon, weapons, armor, "
    "armour, treasure, loot, wish list, wishlist, wants, goals, skills, thief skills, class abilities, "
    "modifiers, mods, ability modifiers"
)
SECTIONS = "attributes, abilities, ability scores, scores, stats, statistics, combat, details, basics, magic, money"
_USUAL_HEADINGS = {*f"{SHORT_LABELS}, {PROSE_LABELS}, {SECTIONS}".split(", "), "characters", "version"}


def _forms(field: Field, heading: str) -> list[str]:
    if field.kind is Kind.SCORE:
        return [heading + ending for ending in ("", "score", "value", "current")]
    if field.kind is Kind.TOTAL:
        endings = ("", "save", "mod", "modifier", "savemod", "bonus", "savebonus", "total", "savingthrow", "value")
        return [f"save{heading}", *(heading + ending for ending in endings)]
    return [heading]


_BY_HEADING = {
    form: field.name
    for field in FIELDS.values()
    for heading in field.headings
    for form in _forms(field, heading.replace(" ", ""))
}
# "Str (3-18)" is the score, but "Str (mod)" is not.
_REMARK = pattern(r"\((?![^()]*(?:mod|bon[iu]|adj|target|save))[^()]*\)\s*$", re.IGNORECASE)
_REAL_WORDS = {"init", "stat", "stats", "state", "perc", "effort", "bonds", "lock", "port", "rep", "saves", "save"}
_DERIVED = pattern(r"(mod|modifier|bonus|adj|target|save|max)$")
_INITIALS = {
    "s": "str", "st": "str", "i": "int", "in": "int", "w": "wis", "wi": "wis", "ws": "wis", "d": "dex", "de": "dex",
    "dx": "dex", "c": "con", "co": "con", "cn": "con", "ch": "cha",
}  # fmt: skip
_INITIALS_IN_ORDER = {
    ("s", "i", "w", "d", "c", "c"): ["str", "int", "wis", "dex", "con", "cha"],
    ("s", "a", "s", "p", "i", "l"): ["str", "agi", "sta", "per", "int", "luck"],
}
SCORES_IN_A_SET = 6


def field_for(heading: str) -> str | None:
    return _field_for(heading) if len(heading) <= _MAX_HEADING_LETTERS else None


@lru_cache(maxsize=4096)
def _field_for(heading: str) -> str | None:
    return _BY_HEADING.get(fold(heading)) or _BY_HEADING.get(fold(without_remark(heading)))


def without_remark(heading: str) -> str:
    return _REMARK.sub("", heading)


def is_usual_heading(heading: str) -> bool:
    """Whether English sheets often have it, though no field claims it."""
    return heading.lower().strip(" :") in _USUAL_HEADINGS


def misspelt_field(heading: str) -> str | None:
    """The field that an unknown heading seems meant for."""
    return _misspelt_field(fold(heading[:_MAX_HEADING_LETTERS]))


@lru_cache(maxsize=4096)
def _misspelt_field(key: str) -> str | None:
    if len(key) < 3 or key[-1].isdigit() or key in _REAL_WORDS or _DERIVED.search(key):
        return None
    swapped = [name for name in FIELDS if sorted(name) == sorted(key) and name[0] == key[0] and name in _BY_HEADING]
    near = [form for form in _BY_HEADING if abs(len(form) - len(key)) <= 1]
    match = swapped[0] if swapped else closest(key, near, 0.8)
    return _BY_HEADING[match] if match else None


def scores_named_by(initials: Sequence[str]) -> list[str] | None:
    """The fields of "S I W D C Ch", in any order. A letter alone could be anything, so only a whole set is read."""
    keys = tuple(initial.lower().rstrip(".:") for initial in initials)
    if keys in _INITIALS_IN_ORDER:
        return _INITIALS_IN_ORDER[keys]
    names = [_INITIALS.get(key) or field_for(key) or "" for key in keys]
    return names if sorted(names) == sorted(set(_INITIALS.values())) else None


def spelt_out(headings: Sequence[str]) -> list[str]:
    """The headings, with a run of initials in full."""
    result = list(headings)
    filled = [index for index, heading in enumerate(headings) if heading]
    for start, index in enumerate(filled):
        run = filled[start : start + SCORES_IN_A_SET]
        if len(headings[index]) <= 3 and all(len(headings[other]) <= 3 for other in run):
            for other, name in zip(run, scores_named_by([headings[other] for other in run]) or (), strict=False):
                result[other] = name
    return result
