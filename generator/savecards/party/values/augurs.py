"""Birth augurs: by name, by effect or by their number on the d30."""

import re

from savecards.common.patterns import pattern
from savecards.common.text import fold
from savecards.party.values import BadValueError, plain_signs, within
from savecards.party.values.numbers import integer
from savecards.party.vocabulary import Vocabulary
from savecards.rules.character import Augur

SIZES = range(-6, 7)
_SIZE = pattern(r"(?:\( ?([+-] ?\d{1,2}|\d) ?\)|(?:^|(?<=[ ):]))([+-]\d{1,2}))\.?$")
_SIZE_FIRST = pattern(r"([+-]\d) (?:to |on )?(?=\D)")
_ROLL = pattern(r"(?:#|no\.? ?)?(\d{1,2})(?:\.0)?(?:$|[.):]? ?-? ?(?=[^\W\d]))", re.I)
_LABELS = ("luckysign", "birthaugur")
# Between them, the effects of the 24 augurs that change no save.
_OTHER_EFFECT = pattern(
    r"attack|damage|skill|find|spell check|turn unholy|healing|armou?r class|\bAC\b|initiative|hit points|critical|"
    r"corruption|fumble|languages|speed",
    re.I,
)
_SAVE_WORDS = pattern(r"\b(?:sav(?:es?|ings?)|throws?|rolls?|to|against|vs|versus|escape|all)\b|\W", re.I)


def augur(text: str, words: Vocabulary) -> Augur | None:
    """The augur that the text starts with. One that the rules don't know keeps the name as typed."""
    if fold(text) == "none":
        return None
    text, size = _without_size(plain_signs(text))
    label, colon, rest = text.partition(":")
    # "Lucky sign:" labels every augur on some sheets, and is also the name of one.
    if colon and fold(label) in _LABELS and fold(rest):
        text = rest.strip()
    rolled = None
    if match := _ROLL.match(text):
        rolled = words.rolled_augurs[within(int(match[1]), range(1, len(words.rolled_augurs) + 1)) - 1]
        text = text[match.end() :]
    name = _name(text, words) if text else rolled
    if rolled and name != rolled and name in words.augurs:
        raise BadValueError(f'has the number of "{rolled}" and the name of another: give only the right one.')
    return Augur(rolled or name or "", size)


def changes_no_save(name: str) -> bool:
    """Whether this is the effect of one of the other augurs, such as "Melee damage rolls"."""
    return _OTHER_EFFECT.search(name) is not None and "sav" not in name.lower()


def _without_size(text: str) -> tuple[str, int | None]:
    text = re.sub(r"\(([+-]\d) to [^()]*\)$", r"(\1)", text)
    if match := _SIZE.search(text):
        return text[: match.start()].strip(), within(integer(match[1] or match[2]), SIZES)
    if match := _SIZE_FIRST.match(text):
        return text[match.end() :], within(int(match[1]), SIZES)
    return text, None


def _name(text: str, words: Vocabulary) -> str:
    typed = re.split(r"[(:,]| - ", text)[0].strip()
    described = text[len(typed) :]
    name = words.augur_keys.get(fold(typed).removeprefix("the"))
    if name is None:
        return _by_effect(text, words) or typed or text
    if fold(name) not in _LABELS or not fold(described):
        return name
    meant = _by_effect(described, words) or next((one for one in words.augurs if fold(one) in fold(described)), None)
    if meant is None:
        raise BadValueError('may be another augur under the label "Lucky sign": expected its own name, then (+N).')
    return meant


def _by_effect(text: str, words: Vocabulary) -> str | None:
    """Reads "Saving throws", "Reflex saves" or "Saves vs poison"."""
    if not re.search(r"\bsav", text, re.I):
        return None
    subject = _SAVE_WORDS.sub("", text).casefold()
    scope = words.scopes.get(subject.removesuffix("power"))
    for name, effect in words.augurs.items():
        if not subject:
            matches = len(effect.saves) == len(words.total_saves)
        elif scope:
            matches = effect.saves == (scope,) or effect.hazard == scope
        else:
            matches = subject in fold(effect.footnote)
        if matches:
            return name
    return None
