"""A party as rows that a person edits: each is a character's fields, as text."""

import json
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from savecards.party import export
from savecards.party.account import Fault
from savecards.party.fields import FIELDS, Kind, field_for
from savecards.party.load import Person
from savecards.party.records import Setting
from savecards.party.values import classes, status
from savecards.party.vocabulary import Vocabulary

Row = Mapping[str, str]


def is_filled(row: Row) -> bool:
    return any(map(str.strip, row.values()))


class Cell(NamedTuple):
    row: int
    heading: str  # empty for the row as a whole


class RowsFile:
    """The rows as a JSON party file with a line for each cell, so that a fault's line tells its cell."""

    def __init__(self, rows: Sequence[Row]) -> None:
        self._cells: dict[str, Cell] = {}
        self._lines = ['{"characters": [']
        filled = [(index, {key: text for key, text in row.items() if text.strip()}) for index, row in enumerate(rows)]
        for index, row in filled:
            if not row:
                continue
            self._add("{" if len(self._lines) == 1 else ",{", Cell(index, ""))
            for number, (heading, text) in enumerate(row.items()):
                comma = "," if number else ""
                self._add(f"{comma}{json.dumps(heading)}: {json.dumps(text.strip())}", Cell(index, heading))
            self._lines.append("}")
        self.is_empty = not self._cells
        self.data = "\n".join([*self._lines, "]}"]).encode()

    def cell_at(self, place: str) -> Cell | None:
        return self._cells.get(place.rpartition(", ")[2])

    def cell_of(self, fault: Fault) -> Cell | None:
        """A field that is missing has no line of its own."""
        cell = self.cell_at(fault.place)
        field, is_missing, _ = fault.before.partition(" is missing")
        return cell._replace(heading=field) if cell and is_missing and field in FIELDS else cell

    def _add(self, line: str, cell: Cell) -> None:
        self._lines.append(line)
        self._cells[f"line {len(self._lines)}"] = cell


def rows_of(person: Person, words: Vocabulary) -> list[dict[str, str]]:
    """One for each of a person's characters. With faults, one row as it was typed, or none if none can hold it."""
    entry = person.entry
    if entry.absent not in ("", status.DEAD, status.RETIRED):
        return []
    characters = map(export.without_needless_totals, person.characters)
    rows = [export.row_of(character, words) for character in characters] or _as_typed(person, words)
    return [row | {"status": entry.absent} if entry.absent else row for row in rows]


def _as_typed(person: Person, words: Vocabulary) -> list[dict[str, str]]:
    entry, record = person.entry, person.entry.record
    # These doubts are about the shape of the file, and a row would hide them.
    if record.faults or record.stops_before or any(one.setting is Setting.PAST_THE_END for one in record.values):
        return []
    texts = {field: [value.text for value in values] for field, values in entry.fields.items()}
    if "level" not in texts and len(texts.get("class", ())) == 1:
        class_name, level = classes.calling(texts["class"][0], words)
        if level is not None and class_name not in words.classes.values():  # a misspelt class, with its level
            texts |= {"class": [class_name], "level": [str(level)]}
    if entry.found:
        texts.setdefault("bonus", []).extend(export.bonus_text(bonus, words) for bonus in entry.found)
    for value in record.values:
        field = field_for(value.heading)
        if field in entry.spoilt and field not in entry.fields:
            texts.setdefault(field, []).append(value.text)
    places = {fault.place for fault in entry.faults}
    for value in entry.unclaimed:
        if value.place in places or record.place in places:
            is_own_heading = value.heading and not field_for(value.heading)
            texts.setdefault(value.heading if is_own_heading else "other", []).append(value.text)
    if person.sheet:
        texts.setdefault("party", [person.sheet])
    return [{heading: _joined(heading, own) for heading, own in texts.items()}]


def _joined(heading: str, texts: list[str]) -> str:
    """Two different numbers stay together, to be refused again."""
    is_a_list = heading not in FIELDS or FIELDS[heading].kind is Kind.LIST
    return ("; " if is_a_list else " or ").join(dict.fromkeys(texts)).replace("\n", "; ")
