"""Values as people type them. Each parser gives one sure reading or raises `BadValueError`."""

import re
from collections.abc import Collection, Iterable
from functools import cache

from savecards.errors import closest, did_you_mean
from savecards.party.fields import MAX_LEVEL, TARGET_LIKE, TOTALS
from savecards.rules.character import ALL_SAVES, Augur, Bonus
from savecards.rules.variant import Variant
from savecards.text import fold, listing, quote

MAX_BONUS = 40
_SIGNS = str.maketrans("−–—‐‑‒－＋", "-------+")
_WHOLE = r"(?:\d(?:\.\d{1,9})?[eE]\+0?\d|\d{1,9}(?:[.,]0{1,2})?)"
_SCORE = re.compile(rf"({_WHOLE})(?: ?[(\[] ?[+-]? ?\d ?[)\]]| [+-]\d| ?/ ?[+-]\d)?")
_TOTAL = re.compile(rf"([+-]? ?{_WHOLE})")
_LEVEL_WORD = r"(?:level|lvl|lv|l)\.?"
_LEVEL = rf"(?:{_LEVEL_WORD} ?)?({_WHOLE})(?:st|nd|rd|th)?(?:[ -]?{_LEVEL_WORD})?"
_CLASS_THEN_LEVEL = re.compile(rf"(\D+?)[ ,/(-]*(?:\b{_LEVEL_WORD} ?)?(\d{{1,2}})(?:st|nd|rd|th)?(?: level)?\)?", re.I)
_LEVEL_THEN_CLASS = re.compile(rf"{_LEVEL} (\D+)", re.I)
_AUGUR_SIZE = re.compile(r"(?:\( ?([+-]? ?\d{1,2}) ?\)|(?<=[ )])([+-]\d{1,2}))$")
_BONUS_LAST = re.compile(r"(?P<to>.*?)[ :=]*(?P<amount>[+-]? ?\d{1,9})")
_BONUS_FIRST = re.compile(r"(?P<amount>[+-]? ?\d{1,9}) ?(?P<to>\D+)")
_BONUS_FILLER = re.compile(r"\b(?:to|on|vs|versus|against|saves?|saving throws?)\b\.?", re.I)
_CONDITION = re.compile(r"\b(?:only|vs|versus|against|if|when|while|unless|during|except|in|at)\b", re.I)
_ALL_SAVES_PHRASE = re.compile(r"(?:to)?(?:all)?(?:saves?|savingthrows?)?")
_CLASS_NICKNAMES = {"mu": "magic-user", "ftr": "fighter", "clr": "cleric", "thf": "thief", "wiz": "wizard"}
_CLASS_COUSINS = {"wizard": "magic-user", "mage": "magic-user", "warrior": "fighter", "fighter": "warrior",
                  "magicuser": "wizard", "mu": "wizard", "rogue": "thief", "priest": "cleric"}  # fmt: skip


class BadValueError(Exception):
    """Its message follows the field and the value."""


def is_blank(text: str) -> bool:
    return len(text) <= 4 and text.translate(_SIGNS).lower() in ("", "-", "--", "n/a")


def _integer(digits: str) -> int:
    number = float(digits.replace(" ", "").replace(",", "."))
    if not number.is_integer():
        raise BadValueError("is not a whole number.")
    return int(number)


def _within(number: int, allowed: range) -> int:
    if number not in allowed:
        raise BadValueError(f"is out of range: expected {allowed[0]} to {allowed[-1]}.")
    return number


@cache
def score(text: str, allowed: range) -> int:
    text = text.translate(_SIGNS)
    if match := _SCORE.fullmatch(text):
        return _within(_integer(match[1]), allowed)
    cause = "is not a score"
    if _TOTAL.fullmatch(text):
        cause = "has a sign, so it looks like a modifier"
    elif re.fullmatch(r"\d+\D+\d+\)?", text) and not re.fullmatch(r"\d+[.,]\d+", text):
        cause = "holds two numbers"
    raise BadValueError(f"{cause}: expected one whole number from {allowed[0]} to {allowed[-1]}.")


@cache
def total(text: str) -> int:
    if match := _TOTAL.fullmatch(text.translate(_SIGNS)):
        return _within(_integer(match[1]), TOTALS)
    raise BadValueError(f"is not a save modifier: expected one whole number from {TOTALS[0]} to +{TOTALS[-1]}.")


@cache
def level(text: str, top: int, past_top: bool) -> int:
    if match := re.fullmatch(_LEVEL, text, re.I):
        number = _integer(match[1])
        return number if past_top and number <= MAX_LEVEL else _within(number, range(top + 1))
    raise BadValueError(f"is not a level: expected a whole number from 0 to {top}.")


@cache
def class_and_level(text: str) -> tuple[str, int | None]:
    """Splits "Fighter 3" and "3rd level fighter"."""
    if match := re.fullmatch(_LEVEL, text, re.I):
        return "", _integer(match[1])
    if match := _LEVEL_THEN_CLASS.fullmatch(text):
        return match[2], _integer(match[1])
    if match := _CLASS_THEN_LEVEL.fullmatch(text):
        return match[1], int(match[2])
    return text, None


def known_class(text: str, classes: Collection[str]) -> str | None:
    if text.lower() in classes:
        return text.lower()
    key = fold(text)
    keys = (key, fold(_CLASS_NICKNAMES.get(key, key)))
    return next((name for name in classes if fold(name) in keys), None)


def class_suggestion(text: str, classes: Collection[str]) -> str:
    cousin = _CLASS_COUSINS.get(fold(text), "")
    return did_you_mean(cousin if cousin in classes else text, classes)


def primary(text: str, rules: Variant) -> tuple[str, ...]:
    if fold(text) == "none":
        return ()
    keys = _save_keys(rules)
    words = [word for word in re.findall(r"\w+", text.casefold()) if word != "and"]
    if not words or not all(word in keys for word in words):
        raise BadValueError(f"is not an ability: expected {listing(rules.saves, 'or')}, two as in STR+DEX, or none.")
    return tuple(dict.fromkeys(keys[word] for word in words))


def augur(text: str, names: Collection[str]) -> Augur | None:
    """The augur that the text starts with. One that is not in `names` keeps the name as typed."""
    if fold(text) == "none":
        return None
    size = None
    text = re.sub(r"\(([+−-]\d) to [^()]*\)$", r"(\1)", text)
    if match := _AUGUR_SIZE.search(text.translate(_SIGNS)):
        size = _within(_integer(match[1] or match[2]), range(-6, 7))
        text = text[: match.start()].strip()
    # "Lucky sign:" labels every augur on some sheets, and is also the name of one.
    label, colon, rest = text.partition(":")
    if colon and fold(label) in ("luckysign", "birthaugur") and fold(rest) and "sav" not in fold(rest)[:6]:
        text = rest.strip()
    typed = re.split(r"[(:]| [-–—] ", text)[0].strip()
    name = _augur_keys(tuple(names)).get(fold(typed).removeprefix("the"))
    if name == "Lucky sign" and not _ALL_SAVES_PHRASE.fullmatch(fold(rest := text[len(typed) :])):
        name = _named_within(rest, names)
        if name is None:
            raise BadValueError('may be another augur under the label "Lucky sign": expected its own name, then (+N).')
    return Augur(name or typed or text, size)


@cache
def _augur_keys(names: tuple[str, ...]) -> dict[str, str]:
    return {fold(name).removeprefix("the"): name for name in names}


def _named_within(text: str, names: Iterable[str]) -> str | None:
    key = fold(text)
    return next((name for name in names if fold(name) in key), None) if key else None


def bonus_entries(text: str) -> list[str]:
    if fold(text) in ("0", "00", "none"):
        return []
    return [entry.strip() for entry in re.split(r"[;,|](?![^(]*\))", text.translate(_SIGNS)) if entry.strip()]


def bonus(entry: str, rules: Variant) -> Bonus:
    text, source = entry, ""
    if match := re.fullmatch(r"(.*\d.*?) ?\((\D*)\)", text):
        text, source = match[1], match[2]
    text = re.sub(r"\( ?([+-]\d+) ?\)$", r"\1", text).removesuffix(".")
    match = _BONUS_FIRST.fullmatch(text) or _BONUS_LAST.fullmatch(text)
    if not match or re.search(r"[+-] ?\d", match["to"]):
        raise BadValueError(f'can\'t be read at {quote(entry)}: expected entries such as "all +1; poison +4".')
    amount = _within(_integer(match["amount"]), range(-MAX_BONUS, MAX_BONUS + 1))
    if not fold(match["to"]):
        raise BadValueError(f'is a bare number: say what it applies to, as in "all {amount:+d}".')
    if " - " in text:
        raise BadValueError(f"has a dash that may be a minus: write {-amount:+d} or {amount:+d}.")
    if amount >= TARGET_LIKE and "+" not in match["amount"]:
        raise BadValueError(f"has {amount} with no sign, which may be a target: write +{amount} if it is a bonus.")
    keys = _bonus_keys(rules)
    word = _BONUS_FILLER.sub("", match["to"]).strip()
    to = keys.get(fold(match["to"])) or keys.get(fold(word) or ALL_SAVES)
    if to is None:
        near = closest(word, keys)
        hint = f' Did you mean "{keys[near]}"?' if near else f' To name its source, write "all {amount:+d} ({word})".'
        raise BadValueError(f"names {quote(word)}: expected all, {', '.join(rules.saves)} or a hazard.{hint}")
    # "(ring of protection)" names a source, but "(poison only)" and "(when raging)" are conditions.
    named = {keys[word] for word in map(fold, source.split()) if word in keys}
    if named - {to} or (_CONDITION.search(source) and not named):
        raise BadValueError(f"has {quote(source)} in brackets, which seems to limit it: move it to the notes.")
    return Bonus(to, amount, source)


@cache
def _save_keys(rules: Variant) -> dict[str, str]:
    return {fold(word): key for key, name in rules.saves.items() for word in (key, name)}


@cache
def _bonus_keys(rules: Variant) -> dict[str, str]:
    first_words = [fold(name.split()[0]) for name in rules.hazards]
    short = {word: name for word, name in zip(first_words, rules.hazards, strict=True) if first_words.count(word) == 1}
    plural = {fold(name) + "s": name for name in rules.hazards}
    spelling = {"petrification": "Petrifaction"} if "Petrifaction" in rules.hazards else {}
    exact = {fold(name): name for name in rules.hazards}
    return short | plural | spelling | exact | _save_keys(rules) | {ALL_SAVES: ALL_SAVES}
