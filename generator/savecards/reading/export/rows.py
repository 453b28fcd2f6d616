"""A party as rows that a person edits: each is a character's fields, as text."""

from collections.abc import Mapping

from savecards.reading.characters.faults import Code
from savecards.reading.characters.person import Person
from savecards.reading.export import party_files
from savecards.reading.formats.located import Value
from savecards.reading.grammar import callings, status
from savecards.reading.grammar.matching import BadValueError
from savecards.reading.layouts.records import Record
from savecards.reading.words.fields import FIELDS, LIST_FIELDS
from savecards.reading.words.lexicon import Lexicon

Row = Mapping[str, str]


def is_filled(row: Row) -> bool:
    return any(map(str.strip, row.values()))


def record_of(row: Row, number: int, lexicon: Lexicon) -> Record:
    values = [
        Value(heading, text.strip(), number, column)
        for column, (heading, text) in enumerate(row.items(), 1)
        if text.strip()
    ]
    return Record("", f"row {number}", values, lexicon)


def rows_of(person: Person, english: Lexicon) -> list[dict[str, str]]:
    """One for each of a person's characters. With faults, one row as it was typed, if a row can hold it."""
    entry = person.entry
    if entry.absent not in ("", status.DEAD, status.RETIRED):
        return []
    if entry.faults or entry.questions:
        rows = [] if any(fault.code is Code.BAD_LAYOUT for fault in entry.faults) else [_as_typed(person)]
    else:
        rows = [party_files.row_of(party_files.without_needless_totals(one), english) for one in person.characters]
    return [row | {"status": entry.absent} if entry.absent else row for row in rows]


def _as_typed(person: Person) -> dict[str, str]:
    entry = person.entry
    texts = {field: [value.text for value in values] for field, values in entry.fields.items()}
    if len(texts.get("class", ())) == 1:
        texts |= _class_and_level(texts["class"][0], entry.record.lexicon, "level" in texts)
    for heading, text in entry.cells:
        texts.setdefault(heading, []).append(text)
    for field, text in entry.spoilt.items():
        texts.setdefault(field, [text])
    if person.sheet:
        texts.setdefault("party", [person.sheet])
    return {heading: _joined(heading, own) for heading, own in texts.items()}


def _class_and_level(text: str, lexicon: Lexicon, has_a_level: bool) -> dict[str, list[str]]:
    """Each in its own cell. A row has no headings to tell its language, so a class that is known is in English."""
    try:
        calling = callings.calling(text, lexicon)
    except BadValueError:
        return {}
    name = calling.unknown or (calling.classes[0] if len(calling.classes) == 1 else "")
    if not name or (has_a_level and calling.level is not None):
        return {}
    return {"class": [name]} | ({} if calling.level is None else {"level": [str(calling.level)]})


def _joined(heading: str, texts: list[str]) -> str:
    """Two different numbers stay together, to be refused again."""
    is_a_list = heading not in FIELDS or heading in LIST_FIELDS
    return ("; " if is_a_list else " or ").join(dict.fromkeys(texts)).replace("\n", ", ")
