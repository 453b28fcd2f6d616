"""Purple Sorcerer's DCC generators: level-0 text, upper-level text and JSON. Their saves are totals."""

import re
from collections.abc import Iterator
from itertools import islice, pairwise

from savecards.errors import refusal
from savecards.party.fields import MAX_CHARACTERS, field_for, misspelt_field
from savecards.party.readers.tree import Mapping
from savecards.party.records import Cell, Record, Report, size_augur
from savecards.text import listing, quote

Line = tuple[int, str]

GAME = "Dungeon Crawl Classics"
_START = re.compile(
    r"^[^\S\n]*+(?:0-level\s++Occupation\s*+:(?P<occupation>.*)"
    r"|(?:Lawful|Neutral|Chaotic)\s++(?P<class>[^(:\n]{1,40})\((?P<level>\d{1,2})\w\w\s++level\))",
    re.IGNORECASE | re.MULTILINE,
)
MAX_BLOCK_LETTERS = 50_000
_BANNER = "Generator Settings"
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
    for block in _blocks(text, source):
        start_number, start = next((number, match) for number, line in block if (match := _START.match(line)))
        place = f"line {start_number}"
        given = {"level": "0"} | {field: value for field, value in start.groupdict().items() if value}
        record = Record(source, place, {field: Cell(value, place) for field, value in given.items()}, game=GAME)
        for number, line in block:
            label, colon, _ = line.partition(":")
            if colon and not field_for(label) and misspelt_field(label[:60]) in _ADDED_BY_USERS:
                report.unknown_heading(f"{source}, line {number}", label.strip(), "", ())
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


def _blocks(text: str, source: str) -> Iterator[list[Line]]:
    """Each character's lines, with those that a user typed just above its first."""
    starts = [0, *(match.start() for match in islice(_START.finditer(text), MAX_CHARACTERS + 2)), len(text)]
    number = 1
    above: list[Line] = []
    typed_above = False
    for index, (start, end) in enumerate(pairwise(starts)):
        if end - start > MAX_BLOCK_LETTERS:
            raise refusal(
                f"{source}, line {number}", f"is over the limit of {MAX_BLOCK_LETTERS:,} letters a character."
            )
        lines = [(at, line) for at, line in enumerate(text[start:end].split("\n"), number) if line.strip()]
        number += text.count("\n", start, end)
        if index == 0:
            above = [line for line in lines if _is_added(line[1])]
            typed_above = bool(above)
            continue
        cut = len(lines) if end == len(text) else _end_of_block(lines, number, typed_above, source)
        yield above + lines[:cut]
        above = [line for line in lines[cut:] if _is_added(line[1])]


def _end_of_block(lines: list[Line], next_start: int, typed_above: bool, source: str) -> int:
    """Added lines between two blocks go with the nearer. On a tie, they do as the first character's did."""
    banner = next((index for index, (_, line) in enumerate(lines) if line.strip() == _BANNER), len(lines))
    numbers = [*(number for number, _ in lines), next_start][: banner + 1]
    gaps = [after - before for before, after in pairwise(numbers)]  # after each line
    first = banner
    for index in reversed(range(banner)):
        if _is_added(lines[index][1]):
            first = index
        elif gaps[index] > 1 or any(_fields(lines[index][1])) or ":" not in lines[index][1]:
            break
    if first == banner:
        return banner
    widest = max(gaps[first - 1 :])
    cuts = [index + 1 for index in range(first - 1, banner) if gaps[index] == widest]
    if len(cuts) > 1 and not typed_above:
        message = "could belong to the character above or below. Leave a blank line on just one side of it."
        raise refusal(f"{source}, line {lines[first][0]}", f"{quote(lines[first][1])} {message}")
    return cuts[0]


def _is_added(line: str) -> bool:
    return ":" in line and field_for(line.partition(":")[0].strip()) in _ADDED_BY_USERS


def _finished(record: Record, luck_modifier: str, report: Report) -> Record:
    if missing := [field for field in _NEEDED if field not in record.cells]:
        report.problem(record.locate(), f"this character has no {listing(missing)}. Is the file cut short?")
    augur = record.cells.get("augur")
    if augur and augur.text.count("(") != augur.text.count(")"):
        report.problem(record.locate("augur"), "the augur has a bracket that is not closed. Is the file cut short?")
    # A generated character has spent no Luck, so its modifier is the augur's size.
    elif augur and luck_modifier:
        size_augur(record, lambda: luck_modifier)
    return record
