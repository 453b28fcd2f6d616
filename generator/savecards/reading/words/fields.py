"""The fields of a party file: the one definition behind validation, the app's columns and the JSON Schema."""

from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

from savecards.rules.variants import VARIANTS

MAX_CHARACTERS = 20_000
MAX_LEVEL = 99  # for a character past the tables, whose totals are given
TOTALS = range(-10, 21)
SIGNED_TOTALS = range(-99, 100)
# A number this high, typed without its sign, may be a target.
TARGET_LIKE = 7


class Kind(Enum):
    SCORE = auto()
    TOTAL = auto()
    RULE = auto()  # anything else that a target is worked out from
    TEXT = auto()  # printed as given
    LIST = auto()  # searched for bonuses
    STATUS = auto()


class Field(NamedTuple):
    """Its other headings are in the lexicons."""

    name: str
    kind: Kind
    meaning: str = ""  # empty for one that only other programs and odd sheets use
    max_letters: int = 200


def _number_fields() -> Iterator[Field]:
    for variant in VARIANTS.values():
        yield from (Field(key.lower(), Kind.SCORE, f"{title}.") for key, title in variant.abilities.items())
    for variant in VARIANTS.values():
        for key, title in variant.saves.items() if variant.takes_totals else ():
            yield Field(key.lower(), Kind.TOTAL, f"The {title} modifier, not the target.")


BOOK_SAVES = ("death", "wands", "paralysis", "breath", "spells")  # the five, where each has a heading of its own
_ALL = (
    Field("name", Kind.TEXT, "May be empty: the card gets a number and a line."),
    Field("class", Kind.RULE, "Such as fighter or wizard. Level 0 needs none."),
    Field("level", Kind.RULE, "granular: 0 to 36. dcc: 0 to 10, or more with totals."),
    *_number_fields(),
    Field("saves as", Kind.RULE, "For someone without scores: F4, Elf 1, NH, or Hit Dice."),
    Field("hd", Kind.RULE, "Hit Dice, for a monster that gives nothing else to save with."),
    Field("book saves", Kind.RULE, "A monster's own five saves, as in D12 W13 P14 B15 S16."),
    Field("primary", Kind.RULE, "STR, STR+DEX or none. Overrides the class."),
    Field("augur", Kind.RULE, "The birth augur and its size: Lucky sign (+1)."),
    Field("augur size", Kind.RULE),
    Field("bonus", Kind.LIST, "Such as: all +1; poison +4; +2 vs fire.", 500),
    Field("secret", Kind.LIST, "Bonuses and notes for the GM's pieces only.", 500),
    Field("items", Kind.LIST, "Not printed, but searched for what helps a save.", 100_000),
    Field("traits", Kind.LIST, max_letters=100_000),
    Field("immunities", Kind.LIST, "Such as: poison, sleep, ghoul paralysis.", 500),
    Field("variant", Kind.RULE, "granular or dcc, for a character whose fields fit both."),
    Field("status", Kind.STATUS, "dead or retired leaves the character out."),
    Field("dead", Kind.STATUS, "true leaves the character out."),
    Field("retired", Kind.STATUS),
    Field("alive", Kind.STATUS),
    Field("party", Kind.TEXT, "Groups cards, and gets a sheet of its own."),
    Field("player", Kind.TEXT, "Groups a party's characters."),
    Field("number", Kind.TEXT, "An unnamed character's number, so that it lasts when others go."),
    Field("title", Kind.TEXT),
    Field("occupation", Kind.TEXT, "Printed as given."),
    Field("hp", Kind.TEXT, "Printed as given."),
    Field("max hp", Kind.TEXT),
    Field("ac", Kind.TEXT, "Printed as given."),
    Field("count", Kind.TEXT, "How many there are of a monster."),
    Field("morale", Kind.TEXT, "A monster's, printed as given."),
    Field("attacks", Kind.TEXT, "A monster's, printed as given.", 500),
    Field("damage", Kind.TEXT, max_letters=500),
    Field("notes", Kind.LIST, "Printed as given, and searched as items are.", 500),
    Field("portrait", Kind.TEXT, "A PNG or JPEG in or under the party file's folder.", 500),
)
FIELDS = {field.name: field for field in _ALL}
SCORE_FIELDS, TOTAL_FIELDS, LIST_FIELDS, STATUS_FIELDS = (
    {name for name, field in FIELDS.items() if field.kind is kind}
    for kind in (Kind.SCORE, Kind.TOTAL, Kind.LIST, Kind.STATUS)
)
# Each of these is enough, alone, to save with.
MONSTER_FIELDS = {"saves as", "hd", "book saves"}
# A character's sheet may have these too, but only a monster's are printed.
STAT_LINE_FIELDS = {"count", "morale", "attacks", "damage"}
STAT_FIELDS = SCORE_FIELDS | TOTAL_FIELDS
NUMBER_FIELDS = STAT_FIELDS | MONSTER_FIELDS
IDENTITY_FIELDS = {"name", "class", "level", "occupation"}
# These head several values at once: "Saves: Fort +2, Ref +4, Will -1".
SAVES, SCORES = "saves", "scores"
