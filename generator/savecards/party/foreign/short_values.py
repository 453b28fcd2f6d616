"""Levels, primaries, augurs and statuses in any language. None is printed as typed, so each can become English."""

import re
from collections.abc import Callable

from savecards.party.entry import Entry
from savecards.party.fields import FIELDS, Kind
from savecards.party.foreign.glossary import WORD, glossaries, phrases_in
from savecards.party.foreign.interpreter import Interpreter, with_english_level
from savecards.party.foreign.translation import swapped
from savecards.party.values import BadValueError, augurs, status
from savecards.patterns import pattern
from savecards.text import fold

_ORDINAL = pattern(r"(\d\d?)(?:\.?[º°ª]|\.|o|e|er|[eè]me|[eè]re)", re.I)


def put_into_english(entry: Entry, interpreter: Interpreter) -> None:
    for field in entry.fields.keys() & _READERS.keys():
        read = _READERS[field]
        for index, value in enumerate(entry.fields[field]):
            if not value.text.isdecimal():
                entry.fields[field][index] = value._replace(text=read(value.text, interpreter))


def _level(text: str, interpreter: Interpreter) -> str:
    if ordinal := _ORDINAL.fullmatch(text):
        return ordinal[1]
    return with_english_level(text, interpreter.own[0]) if interpreter.own else text


def _primary(text: str, interpreter: Interpreter) -> str:
    def is_english(words: str) -> bool:
        return all(
            fold(word) in ("and", "none") or fold(word) in interpreter.words.scopes for word in WORD.findall(words)
        )

    if is_english(text) and not interpreter.own:
        return text
    # Nothing but abilities can stand here, so any language may read them.
    for glossary in [*interpreter.own, *glossaries().values()]:
        english = swapped(text, glossary.words, _ability_among)
        if is_english(english) and all(
            word.upper() not in interpreter.words.total_saves for word in WORD.findall(english)
        ):
            return english
    return text


def _ability_among(meanings: list[str]) -> str:
    return next((one for one in meanings if one.isupper()), meanings[0])


def _augur(text: str, interpreter: Interpreter) -> str:
    if _is_a_known_augur(text, interpreter):
        return text
    nearly = text
    for glossary in [*interpreter.own, *glossaries().values()]:
        found = list(phrases_in(text, glossary.augurs))
        english = swapped(text, glossary.augurs)
        if found and _is_a_known_augur(english, interpreter):
            return english
        if nearly == text and any(interpreter.words.augurs[own[0]].hazard for _, _, own in found):
            nearly = english  # another wording of one that no total holds, which must not pass as home-made
    by_effect = interpreter.translation(text)
    if by_effect and nearly == text:
        english = re.sub(r"\b(?:of|the) ", "", by_effect.english)
        is_about_a_hazard = any(swap.english in interpreter.words.hazards for swap in by_effect.swaps)
        if english == "none" or is_about_a_hazard or _is_a_known_augur(english, interpreter):
            return english
    return nearly


def _is_a_known_augur(text: str, interpreter: Interpreter) -> bool:
    try:
        augur = augurs.augur(text, interpreter.words)
    except BadValueError:
        return False
    return augur is None or not augur.name or augur.name in interpreter.words.augurs


def _status(text: str, interpreter: Interpreter) -> str:
    if status.is_plain(text):
        return text
    for glossary in [*interpreter.own, *glossaries().values()]:
        english = swapped(text, glossary.statuses)
        if status.is_plain(english):
            return english
    return text


_READERS: dict[str, Callable[[str, Interpreter], str]] = {
    "level": _level,
    "primary": _primary,
    "augur": _augur,
    **{name: _status for name, field in FIELDS.items() if field.kind is Kind.STATUS},
}
