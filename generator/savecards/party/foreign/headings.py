"""Which language a line of headings is in, and what each means."""

import re
from collections.abc import Collection, Sequence
from functools import cache, partial

from savecards.party.fields import NUMBER_FIELDS, TOTAL_FIELDS, field_for, is_usual_heading, without_remark
from savecards.party.foreign.glossary import Glossary, glossaries, key_of, phrases_in
from savecards.rules.variants import VARIANTS

_LONGEST_HEADING = 60
_ENOUGH_SHORT_HEADINGS = 3
_STATS_BY_VARIANT = [{key.lower() for key in (*one.abilities, *one.saves)} for one in VARIANTS.values()]


def unknown_in_english(labels: Collection[str]) -> list[str]:
    worded = (label for label in labels if 1 < len(label) <= _LONGEST_HEADING and label[0].isalpha())
    return [label for label in worded if not field_for(label) and not is_usual_heading(label)]


def known_elsewhere(labels: Collection[str]) -> list[str]:
    """Those that English doesn't know, and some other language may."""
    unknown = unknown_in_english(labels)
    return [label for label in unknown if not _first_words().isdisjoint(key_of(label).split()[:1])]


@cache
def _first_words() -> set[str]:
    return {key.partition(" ")[0] for glossary in glossaries().values() for key in glossary.headings}


def meanings_of(label: str, glossary: Glossary) -> list[str]:
    label = without_remark(label[:_LONGEST_HEADING])
    if re.search(r"\d", label):
        return []
    return glossary.headings.get(key_of(label)) or _total_named_by(label, glossary)


def _total_named_by(label: str, glossary: Glossary) -> list[str]:
    """As in "Salvación de Reflejos"."""
    found = list(phrases_in(label, glossary.headings))
    if len(found) != 2 or not any("saves" in one.meanings for one in found):
        return []
    return [name for one in found for name in one.meanings if name in TOTAL_FIELDS]


def gained(labels: Sequence[str], unknown: Sequence[str], glossary: Glossary) -> dict[str, set[str]]:
    """The headings that this language explains. None where they could all be an English file's other columns."""
    given = set(map(field_for, labels))
    found = {label: own for label in unknown if (own := set(meanings_of(label, glossary)) - given)}
    numbers = [label for label, own in found.items() if own & NUMBER_FIELDS]
    is_a_monsters = any("hd" in own for own in found.values()) and len(found) >= 2
    if len(numbers) >= _ENOUGH_SHORT_HEADINGS or is_a_monsters:
        return found
    is_a_stray_number = len(found) == len(numbers) == 1 and _company(given | found[numbers[0]]) < 3
    is_telling = any(glossary.tells_its_language(label.strip(" :.")) for label in found)
    return found if is_telling and not is_a_stray_number else {}


def evidence(labels: Sequence[str], found: dict[str, set[str]]) -> int:
    """Between languages that explain as many, the one whose meanings suit one game is the likelier."""
    return len(found) + _company({*map(field_for, labels)}.union(*found.values())) if found else 0


def _company(fields: set[str | None]) -> int:
    return max(len(stats & fields) for stats in _STATS_BY_VARIANT)


def in_english(labels: Sequence[str], glossary: Glossary) -> list[str]:
    """A word with two meanings takes the one that suits its neighbours: French CHA is Charisma, or DCC's Luck."""
    every = [meanings_of(label, glossary) for label in labels]
    sure = {own[0] for own in every if len(own) == 1}
    in_english_already = {field_for(label) for label, own in zip(labels, every, strict=True) if not own}

    def suitability(index: int, meaning: str) -> tuple[bool, int, int]:
        company = (len(stats & (sure | in_english_already)) for stats in _STATS_BY_VARIANT if meaning in stats)
        beside = [own[0] for own in every[max(0, index - 1) : index + 2] if len(own) == 1 and own[0] in NUMBER_FIELDS]
        alike = sum((other in TOTAL_FIELDS) == (meaning in TOTAL_FIELDS) for other in beside)
        return meaning not in sure, max(company, default=0), alike

    headings = []
    for index, (label, own) in enumerate(zip(labels, every, strict=True)):
        meaning = max(own, key=partial(suitability, index), default=None)
        is_taken = meaning in in_english_already and not glossary.tells_its_language(label)
        headings.append(label if meaning is None or meaning == field_for(label) or is_taken else meaning)
    return headings
