"""Classes, primaries, and what a monster saves as."""

import re
from collections.abc import Collection
from typing import NamedTuple

from savecards.common.errors import did_you_mean
from savecards.common.patterns import pattern
from savecards.common.text import fold, listing
from savecards.party.values import BadValueError, plain_signs
from savecards.party.values.numbers import LEVEL_WORD
from savecards.party.vocabulary import Vocabulary, any_of
from savecards.rules.variant import Variant

# Words that stand beside a class and say nothing about saves.
BESIDE_A_CLASS = any_of(
    "lawful, neutral, chaotic, law, chaos, good, evil, male, female, human, npc, pc, dwarven, dwarvish, elven, elvish"
)
RACES = {"dwarf", "elf", "halfling", "gnome", "halfelf", "halforc", "drow", "duergar", "svirfneblin"}
CLASS_LETTERS = {
    "C": "cleric", "D": "dwarf", "E": "elf", "F": "fighter", "H": "halfling", "M": "magic-user", "MU": "magic-user",
    "T": "thief",
}  # fmt: skip
SHORTHAND = r"(M-?U|[CDEFHMT])[ :-]{0,2}(\d{1,2})"
NORMAL_HUMAN = any_of("NH, NM, normal man, normal men, normal human, normal woman")
_LEVEL_WITHIN = pattern(
    rf"(?:\b{LEVEL_WORD}[ :]*)?(?<![\d.+])(\d{{1,2}})(?!\d)(?:st|nd|rd|th)?(?:[ -]?{LEVEL_WORD}(?!\w))?", re.I
)
_BESIDE = pattern(rf"\b{BESIDE_A_CLASS}\b", re.I)
_HIT_DICE = pattern(r"(?:HD ?)?(?P<dice>\d{1,2}|½|¼|1/[248]|0?\.5) ?(?P<extra>[+-] ?\d{1,2})?\**(?: ?HD)?", re.I)
_COUSINS = {"wizard": "magic-user", "warrior": "fighter", "fighter": "warrior", "magicuser": "wizard", "mu": "wizard",
            "rogue": "thief", "priest": "cleric"}  # fmt: skip


class Calling(NamedTuple):
    """A class, and its level where the same words give it."""

    class_name: str
    level: int | None = None


def calling(text: str, words: Vocabulary) -> Calling:
    """Reads "Fighter", "F3" and "3rd-level lawful human fighter". An unknown class stays as it was typed."""
    if known := words.classes.get(fold(text)):
        return Calling(known)
    if re.fullmatch(NORMAL_HUMAN, text, re.I):
        return Calling(text, 0)
    bare = _trimmed(_BESIDE.sub("", text))
    if match := re.fullmatch(SHORTHAND, bare, re.I):
        return Calling(CLASS_LETTERS[match[1].upper().replace("-", "")], int(match[2]))
    if match := re.fullmatch(rf"(.+?) ?\({SHORTHAND}\)?", bare):
        lettered = CLASS_LETTERS[match[2].replace("-", "")]
        if words.classes.get(fold(match[1])) == lettered:
            return Calling(lettered, int(match[3]))  # "Dwarf (D1)"
    level = None
    if len(levels := list(_LEVEL_WITHIN.finditer(text))) == 1:
        level = int(levels[0][1])
        text = _trimmed(f"{text[: levels[0].start()]} {text[levels[0].end() :]}")
    return Calling(_class_among(text, words) or text, level)


def _trimmed(text: str) -> str:
    return " ".join(re.sub(r"\(\W*\)", "", text).split()).strip(" ,/-:")


def _class_among(text: str, words: Vocabulary) -> str | None:
    """The one class in a description. Beside a race, the class decides. After a dash may come a level's title."""
    described, _, title = plain_signs(_BESIDE.sub("", text)).partition(" - ")
    parts = re.findall(r"[^\W_]+", described)
    named: list[str] = []
    while parts:
        length = next((count for count in (3, 2, 1) if fold("".join(parts[:count])) in words.classes), 0)
        if not length:
            return None
        named.append(words.classes[fold("".join(parts[:length]))])
        del parts[:length]
    if title_class := words.classes.get(fold(title)):
        named.append(title_class)
    if len(named) == 2:
        named = [name for name in named if fold(name) not in RACES]
    return named[0] if len(named) == 1 else None


def class_suggestion(text: str, classes: Collection[str]) -> str:
    """None for a mage or a fighter/thief: games differ on them, and a wrong class is a wrong number."""
    if fold(text) == "mage" or len(re.findall(r"[^\W\d_]{3,}", text)) > 2 or re.search(r"[/&+,]", text):
        return ""
    cousin = _COUSINS.get(fold(text), "")
    if cousin in classes:
        return did_you_mean(cousin, classes)
    if any(fold(word) in map(fold, classes) for word in text.split()):
        return ""
    return did_you_mean(text, classes)


def hit_dice(text: str) -> Calling:
    """A fighter of that level. Less than one die is a normal human."""
    match = _HIT_DICE.fullmatch(re.sub(r" ?\([^()]*\)$", "", plain_signs(text)))
    if match is None:
        raise BadValueError(
            "is not one number of Hit Dice. Give what it saves as, such as F4, or its Ref, Fort and Will for DCC."
        )
    if not match["dice"].isdecimal() or (match["dice"] == "1" and (match["extra"] or "").startswith("-")):
        return Calling("", 0)
    level = int(match["dice"])
    return Calling("fighter" if level else "", level)


def saves_as(text: str, words: Vocabulary) -> Calling:
    if re.fullmatch(NORMAL_HUMAN, text, re.I):
        return Calling("", 0)
    if _HIT_DICE.fullmatch(plain_signs(text)):
        return hit_dice(text)
    found = calling(text, words)
    if found.level == 0 and fold(found.class_name) in ("", "human", "man"):
        return Calling("", 0)
    if found.level is None or found.class_name not in words.classes.values():
        raise BadValueError("is not one class and level: expected such as F4, Elf 1, NH, or a number of Hit Dice.")
    return found


def primary(text: str, rules: Variant) -> tuple[str, ...]:
    if fold(text) == "none":
        return ()
    keys = {fold(word): key for key, name in rules.saves.items() for word in (key, name)}
    named = [word for word in re.findall(r"\w+", text.casefold()) if word != "and"]
    if not named or not all(word in keys for word in named):
        raise BadValueError(f"is not an ability: expected {listing(rules.saves, 'or')}, two as in STR+DEX, or none.")
    return tuple(dict.fromkeys(keys[word] for word in named))
