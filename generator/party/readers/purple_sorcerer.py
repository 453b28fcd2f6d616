"""Purple Sorcerer's DCC generators: level-0 text, upper-level text and JSON. Their saves are totals."""

import re
from collections.abc import Iterator

from generator.party.fields import field_for
from generator.party.readers.tree import Mapping
from generator.party.records import Cell, Record, Report
from generator.text import clean, listing

Line = tuple[int, str]

GAME = "Dungeon Crawl Classics"
_START = re.compile(
    r"^[^\S\n]*+(?:0-level\s++Occupation\s*+:(?P<occupation>.*)"
    r"|(?:Lawful|Neutral|Chaotic)\s++(?P<class>[^(:\n]{1,40})\((?P<level>\d{1,2})\w\w\s++level\))",
    re.IGNORECASE | re.MULTILINE,
)
_NEEDED = ("str", "agi", "sta", "per", "int", "luck", "ref", "fort", "will", "augur")
_ADDED_BY_USERS = ("name", "player", "party", "bonus", "notes")
_JSON_KEYS = {
    "occTitle": "occupation", "strengthScore": "str", "agilityScore": "agi", "staminaScore": "sta",
    "personalityScore": "per", "intelligenceScore": "int", "luckScore": "luck", "saveReflex": "ref",
    "saveFort": "fort", "saveWill": "will", "hitPoints": "hp", "armorClass": "ac", "luckySign": "augur",
}  # fmt: skip


def is_text_export(text: str) -> bool:
    return _START.search(text) is not None


def is_json_export(entry: Mapping) -> bool:
    return "saveReflex" in entry or "occTitle" in entry


def read_json(entry: Mapping, source: str, report: Report) -> Record:
    record = Record(source, f"line {entry.line}", {"level": Cell("0", f"line {entry.line}")}, game=GAME)
    for key in entry:
        field = _JSON_KEYS.get(key) or field_for(key)
        if field and (key in _JSON_KEYS or field in _ADDED_BY_USERS):
            record.cells[field] = Cell(entry.text(key), f"line {entry.lines[key]}")
    return _finished(record, entry.text("luckMod"), report)


def read_text(text: str, source: str, report: Report) -> Iterator[Record]:
    for block in _blocks(text):
        start_number, start = next((number, match) for number, line in block if (match := _START.match(line)))
        place = f"line {start_number}"
        given = {"level": "0"} | {field: value for field, value in start.groupdict().items() if value}
        record = Record(source, place, {field: Cell(value, place) for field, value in given.items()}, game=GAME)
        for number, line in block:
            for field, value in _fields(line):
                earlier = record.cells.setdefault(field, Cell(value, f"line {number}"))
                if earlier.place != f"line {number}":
                    report.problem(
                        f"{source}, line {number}",
                        f"{field} is given twice, first at {earlier.place}. Is a character's first line missing?",
                    )
        luck = re.search(r"\((.{1,4})\)", record.cells["luck"].text) if "luck" in record.cells else None
        yield _finished(record, luck[1] if luck else "", report)


def _fields(line: str) -> Iterator[tuple[str, str]]:
    whole_line = field_for(line.partition(":")[0]) in (*_ADDED_BY_USERS, "augur")
    for part in [line] if whole_line else line.split(";", 10):
        label, colon, value = part.partition(":")
        field = field_for(label.strip())
        if colon and field:
            # Upper levels give "AC: (14) (Studded Leather...)".
            armour = re.match(r"\s*\((\d+)\)", value) if field == "ac" else None
            yield field, armour[1] if armour else value.strip()


def _blocks(text: str) -> Iterator[list[Line]]:
    """Each character's lines, with those that a user typed just above its first."""
    block: list[Line] = []
    started = False
    for number, line in enumerate(text.split("\n"), 1):
        if _START.match(line):
            end = _end_of_block(block, number, started)
            if started:
                yield block[:end]
            block, started = [*block[end:], (number, line)], True
        elif line.strip():
            block.append((number, line))
    yield block


def _end_of_block(block: list[Line], next_start: int, started: bool) -> int:
    """Added lines between two blocks go with the second, unless they touch the first and not the second."""
    end = len(block)
    while end and _is_added(block[end - 1][1]):
        end -= 1
    numbers = [number for number, _ in block] + [next_start]
    first_gap = next(
        (index for index in range(max(end, 1), len(numbers)) if numbers[index] > numbers[index - 1] + 1), end
    )
    return first_gap if started else end


def _is_added(line: str) -> bool:
    return ":" in line and field_for(line.partition(":")[0].strip()) in _ADDED_BY_USERS


def _finished(record: Record, luck_modifier: str, report: Report) -> Record:
    if missing := [field for field in _NEEDED if field not in record.cells]:
        report.problem(record.locate(), f"this character has no {listing(missing)}. Is the file cut short?")
    augur = record.cells.get("augur")
    if augur and augur.text.count("(") != augur.text.count(")"):
        report.problem(record.locate("augur"), "the augur has a bracket that is not closed. Is the file cut short?")
    # A generated character has spent no Luck, so its modifier is the augur's size.
    elif augur and luck_modifier and not re.search(r"\(\W?\d+\)$", clean(augur.text)):
        record.cells["augur"] = augur._replace(text=f"{augur.text} ({luck_modifier})")
    return record
