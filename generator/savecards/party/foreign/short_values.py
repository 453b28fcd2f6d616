"""Levels, primaries, augurs and statuses in any language. None is printed as typed, so each can become English."""

import re
from collections.abc import Callable

from savecards.common.patterns import pattern
from savecards.common.text import fold, quote
from savecards.party.entry import Entry
from savecards.party.fields import SCORE_FIELDS, STATUS_FIELDS, TOTAL_FIELDS
from savecards.party.foreign.glossary import WORD, phrases_in
from savecards.party.foreign.interpreter import Interpreter, status_in_english, with_english_level
from savecards.party.foreign.terms import SAVES
from savecards.party.foreign.translation import swapped
from savecards.party.records import Value
from savecards.party.values import BadValueError, augurs, status

_LEAST_SCORE = 3
_WORDS_AND_A_SIZE = pattern(r"[^\d:;]{8,80}\([+−-][1-6]\)")
_CLASS_AND_LEVEL = pattern(r"[^\d+-]{1,30}\d\d?|[A-Z]{2}")
_ORDINAL = pattern(r"(\d\d?)(?:\.?[º°ª]|\.|o|e|er|[eè]me|[eè]re)", re.I)


def field_by_content(field: str | None, value: Value) -> str | None:
    """In another language, some more headings mean two things."""
    if value.heading == SAVES and _CLASS_AND_LEVEL.fullmatch(value.text):
        return "saves as"
    if field == "dead" and value.text.isdecimal() and value.text not in ("0", "1"):
        return None  # "Mort" also heads the classic save against death
    return field


def put_into_english(entry: Entry, interpreter: Interpreter, is_ignored: Callable[[str], bool]) -> None:
    for field in entry.fields.keys() & _READERS.keys():
        read = _READERS[field]
        for index, value in enumerate(entry.fields[field]):
            if value.text.isdecimal():
                continue
            try:
                entry.fields[field][index] = value._replace(text=read(value.text, interpreter))
            except BadValueError as error:
                entry.wrong(field, str(error), value)
    if interpreter.own:
        _refuse_a_score_as_a_total(entry, interpreter)
        _refuse_an_unheaded_augur(entry, is_ignored)


def _refuse_an_unheaded_augur(entry: Entry, is_ignored: Callable[[str], bool]) -> None:
    """Books word the augurs differently, so one under an unknown heading is known only by its size."""
    if "agi" not in entry.fields or not entry.fields.keys().isdisjoint(("augur", *TOTAL_FIELDS)):
        return
    for value in entry.unclaimed:
        if value.heading and _WORDS_AND_A_SIZE.fullmatch(value.text) and not is_ignored(value.heading):
            advice = f"If so, head it `augur`; if not, add --ignore {quote(value.heading)}."
            entry.refuse(f"{quote(value.text)} may be the birth augur. {advice}", value)


def _refuse_a_score_as_a_total(entry: Entry, interpreter: Interpreter) -> None:
    """Italian FORT may be short for Fortuna, and French VIG for a score."""
    totals = entry.fields.keys() & TOTAL_FIELDS
    if len(totals) == 1 and entry.fields.keys() & SCORE_FIELDS:
        (field,) = totals
        value = entry.fields[field][0]
        if value.text.isdecimal() and int(value.text[:3]) >= _LEAST_SCORE:
            heading = interpreter.typed_headings.get(value.heading, value.heading)
            advice = "If it is a score, head it with its ability's full name; if a save's modifier, give its sign."
            entry.refuse(f"the number under {quote(heading)} may be a score or the {field} save. {advice}", value)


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
    for glossary in interpreter.own_then_others():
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
    for glossary in interpreter.own_then_others():
        if _is_a_known_augur(english := swapped(text, glossary.augurs), interpreter):
            return english
    by_effect = interpreter.translation(text)
    if by_effect:
        english = re.sub(r"\b(?:of|the) ", "", by_effect.english)
        names_a_save = english.split()[0] in interpreter.words.total_saves
        if _is_a_known_augur(effect := f"saves {english}" if names_a_save else english, interpreter):
            return effect
    # One that no total holds must not pass as home-made, just because a book words it another way.
    for glossary in interpreter.own:
        meanings = [own[0] for table in (glossary.augurs, glossary.words) for _, _, own in phrases_in(text, table)]
        for name, its in interpreter.words.augurs.items():
            if its.hazard and (name in meanings or its.hazard in meanings):
                raise BadValueError(f'is not a birth augur. Did you mean "{glossary.names(name)[0]}"?')
    return text


def _is_a_known_augur(text: str, interpreter: Interpreter) -> bool:
    try:
        augur = augurs.augur(text, interpreter.words)
    except BadValueError:
        return False
    return augur is None or not augur.name or augur.name in interpreter.words.augurs


def _status(text: str, interpreter: Interpreter) -> str:
    if status.is_plain(text):
        return text
    for glossary in interpreter.own_then_others():
        english = status_in_english(text, glossary)
        if status.is_plain(english):
            return english
    return text


_READERS: dict[str, Callable[[str, Interpreter], str]] = {
    "level": _level,
    "primary": _primary,
    "augur": _augur,
    **dict.fromkeys(STATUS_FIELDS, _status),
}
