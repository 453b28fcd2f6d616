"""Bonuses, items and notes in any language: they are searched in English, and printed as they were typed."""

import re
from collections.abc import Callable
from contextlib import suppress

from savecards.common.errors import closest
from savecards.common.languages import ENGLISH
from savecards.common.patterns import pattern
from savecards.common.text import fold, quote
from savecards.party.doubts import Mention
from savecards.party.entry import Entry
from savecards.party.foreign.glossary import key_of
from savecards.party.foreign.interpreter import SIGNED, Interpreter
from savecards.party.foreign.translation import Translation
from savecards.party.records import Value
from savecards.party.searching import Searcher, doubt_message
from savecards.party.values import BadValueError, bonuses
from savecards.party.values.bonus_words import ARMS, OTHER_ROLL, SITUATION, SOURCE, USED_UP
from savecards.rules.character import Bonus

_SEARCHED_FIELDS = {"bonus", "secret", "items", "traits", "notes", "hp", "ac", "player", "party", "occupation"}
_QUOTED = pattern(r'(?<=")[^"…]+(?=…?")')


def search_in_english(entry: Entry, interpreter: Interpreter, searcher: Searcher) -> None:
    translations = _translations(entry, interpreter, searcher.sorter.is_ignored)
    if not translations:
        searcher.search(entry)
        return
    english = {
        value: value._replace(heading=_heading(value, entry, interpreter), text=translation.english)
        for value, translation in translations.items()
    }
    first_fault, first_remark = len(entry.faults), len(entry.remarks)
    _swap_values(entry, english)
    searcher.search(entry)
    _swap_values(entry, {new: old for old, new in english.items()})

    for value, translation in translations.items():
        heading = english[value].heading
        as_headed = value._replace(heading=interpreter.typed_headings.get(value.heading, value.heading))
        for found in (entry.bonuses, entry.found, entry.counted_once):
            for index, bonus in enumerate(found):
                if bonus.origin == english[value].origin:
                    try:
                        typed = as_typed(bonus, translation, interpreter)
                        source = value.heading if typed.source == heading else typed.source
                        found[index] = typed._replace(source=source, origin=as_headed.origin)
                    except BadValueError as error:
                        entry.wrong(heading or "bonus", str(error), value)
        if interpreter.own and value in entry.fields.get("items", ()):
            _tell_of_unknown_items(entry, value, translation, interpreter)
        if value in entry.fields.get("notes", ()):
            entry.notes = entry.notes.replace(translation.english.replace("\n", " "), value.text.replace("\n", " "))
        if value in entry.fields.get("secret", ()):
            entry.secret_notes = "; ".join(map(translation.restored, entry.secret_notes.split("; ")))
        _restore_quotes(entry, first_fault, first_remark, translation, {heading: as_headed.heading})


def read_bonuses(text: str, interpreter: Interpreter) -> list[Bonus]:
    """As they are read under `bonus`."""
    translation = interpreter.translation(text)
    entries = bonuses.entries(translation.english if translation else text, interpreter.words)
    found = [bonus for entry in entries for bonus in bonuses.bonuses(entry, interpreter.words)]
    return [as_typed(bonus, translation, interpreter) for bonus in found] if translation else found


def as_typed(bonus: Bonus, translation: Translation, interpreter: Interpreter) -> Bonus:
    """Raises `BadValueError` where the words that no glossary has leave a doubt."""
    for remark in re.findall(r"\(([^()]+)\)", translation.english):
        # In English, a remark that is no condition is a source. Here it may be a condition in words that we lack.
        if remark.strip() in bonus.source and not _is_only_a_source(remark.strip()):
            raise bonuses.may_grant_or_limit(translation.restored(remark))
    _refuse_a_false_friend(bonus, translation, interpreter)
    against = "vs " if bonus.situation.startswith("vs ") else ""
    parts = bonus.situation.removeprefix(against).split(", ")
    if against:
        _refuse_a_slip(parts, interpreter)
    typed = [(against and translation.as_typed(f"the {part}")) or translation.restored(part) for part in parts]
    source = ", ".join(map(translation.restored, bonus.source.split(", ")))
    return bonus._replace(source=source, situation=against + ", ".join(typed))


def _is_only_a_source(remark: str) -> bool:
    """An item, with at most one more word and whose it is: "anillo mágico de la abuela"."""
    item = remark.partition(" of ")[0]
    return (
        bool(SOURCE.search(item) or ARMS.search(item)) and len(item.split()) <= 2 and not re.search(r"[,;\d]", remark)
    )


def _tell_of_unknown_items(entry: Entry, value: Value, translation: Translation, interpreter: Interpreter) -> None:
    """No glossary has every item, so one with a plus is never passed over in silence."""
    if any(fault.place == value.place for fault in entry.faults):
        return
    protection = [key for key, own in interpreter.own[0].words.items() if own[0] == "protection"]
    for item in bonuses.entries(translation.english, interpreter.words):
        if not SIGNED.search(item) or any(words.search(item) for words in (ARMS, OTHER_ROLL, USED_UP)):
            continue
        with suppress(BadValueError):
            bonuses.bonuses(item, interpreter.words)
            continue
        typed = translation.restored(item)
        names_a_scope = any(fold(word) in interpreter.words.scopes for word in item.split())
        if names_a_scope or any(word in key_of(typed) for word in protection):
            entry.refuse(doubt_message("items", value._replace(text=typed), Mention(typed, frozenset())), value)
        else:
            entry.remark(f"{quote(typed)} is in no target. If it should be, put it under `bonus`.", value)


def _refuse_a_false_friend(bonus: Bonus, translation: Translation, interpreter: Interpreter) -> None:
    """French "Force +2" is to Strength, and English "Force +2" against a hazard."""
    for swap in translation.swaps:
        typed = translation.typed[swap.start : swap.end]
        other = interpreter.words.scopes.get(fold(typed))
        is_settled = any(glossary.language == interpreter.lang for glossary in interpreter.own)
        if swap.english == bonus.to and other not in (None, bonus.to) and not is_settled:
            own_name = interpreter.own[0].names(other)[0] if interpreter.own else other
            raise BadValueError(
                f"names {quote(typed)}, which may be the ability or the hazard. Write {bonus.to} for the one and "
                f'"{own_name}" for the other, or settle it with --lang.'
            )


def _refuse_a_slip(threats: list[str], interpreter: Interpreter) -> None:
    for glossary in interpreter.own[:1]:
        hazards = [key for key, meanings in glossary.words.items() if meanings[0] in interpreter.words.hazards]
        for threat in threats:
            alike = [key for key in hazards if key[0] == key_of(threat)[:1] and abs(len(key) - len(threat)) <= 1]
            if (
                not SITUATION.fullmatch(threat)
                and threat.title() not in interpreter.words.hazards
                and (near := closest(key_of(threat), alike, 0.82))
            ):
                name = glossary.names(glossary.words[near][0])[0]
                raise BadValueError(f'names {quote(threat)}. Did you mean "{name}"?')


def _translations(
    entry: Entry, interpreter: Interpreter, is_ignored: Callable[[str], bool]
) -> dict[Value, Translation]:
    """In an English file, only what has a signed number is worth the look."""
    translations = {}
    listed = [(field, value) for field, values in entry.fields.items() if field in _SEARCHED_FIELDS for value in values]
    for field, value in [*listed, *(("", value) for value in entry.unclaimed if not is_ignored(value.heading))]:
        if value.text.isdecimal() and field:
            continue
        if interpreter.own:
            translations[value] = interpreter.translation(value.text) or Translation(value.text, [])
        elif SIGNED.search(value.text):
            trusts_lang = field in ("bonus", "secret") and _is_refused_in_english(value.text, interpreter)
            if translation := interpreter.translation(value.text, trusts_lang):
                translations[value] = translation
    return translations


def _is_refused_in_english(text: str, interpreter: Interpreter) -> bool:
    """Only then may --lang decide, since it must not change what an English file means."""
    if interpreter.lang == ENGLISH:
        return False
    try:
        for entry in bonuses.entries(text, interpreter.words):
            if SIGNED.search(entry):
                bonuses.bonuses(entry, interpreter.words)
    except BadValueError:
        return True
    return False


def _heading(value: Value, entry: Entry, interpreter: Interpreter) -> str:
    """A column that no field claims may still be about saves: "Anillo"."""
    return interpreter.in_english(value.heading) if value in entry.unclaimed else value.heading


def _swap_values(entry: Entry, swaps: dict[Value, Value]) -> None:
    for values in (*(entry.fields.get(field, []) for field in _SEARCHED_FIELDS), entry.unclaimed):
        values[:] = [swaps.get(value, value) for value in values]


def _restore_quotes(
    entry: Entry, first_fault: int, first_remark: int, translation: Translation, headings: dict[str, str]
) -> None:
    """A message quotes the user's own words."""

    def typed(match: re.Match[str]) -> str:
        return headings.get(match[0]) or translation.as_typed(match[0]) or match[0]

    def restored(message: str) -> str:
        return _QUOTED.sub(typed, message)

    entry.faults[first_fault:] = [
        one._replace(before=restored(one.before), example=restored(one.example), after=restored(one.after))
        for one in entry.faults[first_fault:]
    ]
    entry.remarks[first_remark:] = [one._replace(message=restored(one.message)) for one in entry.remarks[first_remark:]]
