"""A party that is being edited. Unlike `load`, nothing here stops at a character's fault: it is told at its cell."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from savecards.common.errors import Problem
from savecards.common.files import File
from savecards.common.languages import ENGLISH
from savecards.loading import Party, reader_for
from savecards.reading.characters.account import Account
from savecards.reading.characters.faults import Answer, Code, Fault
from savecards.reading.characters.parties import settle_parties, titles
from savecards.reading.characters.people import NO_SCORES
from savecards.reading.characters.person import Person
from savecards.reading.export.party_files import rows_to_csv
from savecards.reading.export.rows import Row, is_filled, record_of, rows_of
from savecards.rules.character import Character

_UNFINISHED = "Give a class, a level and scores. A monster needs only what it saves as, such as F4, for its class."


class Imported(NamedTuple):
    rows: list[dict[str, str]]
    account: list[str]
    notes: list[Problem]
    problems: list[Problem]  # what could not be brought in


class CellAnswer(NamedTuple):
    label: str
    cells: dict[str, str]  # the new text of each cell that it changes


class CellProblem(NamedTuple):
    code: Code
    heading: str  # of the cell that mends it. Empty for the row as a whole
    message: str
    answers: tuple[CellAnswer, ...] = ()


@dataclass
class RowReview:
    characters: list[Character] = field(default_factory=list)  # none if it is left out
    problems: list[CellProblem] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    absent: str = ""  # why it is left out, other than for its problems


def import_rows(
    files: Sequence[File],
    rules: File | None = None,
    each: bool = False,
    level: int | None = None,
    encoding: str | None = None,
    lang: str = ENGLISH,
) -> Imported:
    """Rows that give the files' targets. The dead come too, and so does anyone whose fault can be mended in a row."""
    account = Account(names_options=False)
    reader = reader_for(account, rules, level=level, encoding=encoding, lang=lang)
    people = reader.people(files)
    settle_parties(people, each)
    found = [rows_of(person, reader.english) for person in people]
    doubtful = [(person, own) for person, own in zip(people, found, strict=True) if own and _faults(person)]
    reviews = Draft([own[0] for _, own in doubtful], rules, lang=lang).rows
    for (person, own), again in zip(doubtful, reviews, strict=True):
        if not again.problems and not person.entry.absent:
            own.clear()  # the row would pass, where the file did not
    for person, own in zip(people, found, strict=True):
        if person.entry.absent:
            person.leave_out()
        elif own:
            person.tell(account)
            person.file.characters += 1
        else:
            for fault in _faults(person):
                account.fault(fault)
    rows = [row for own in found for row in own]
    if title := titles([person for person in people if person.characters]).get(""):
        rows = [{"party": title} | row for row in rows]
    return Imported(rows, account.lines(), account.notes, account.problems())


def as_csv(rows: Sequence[Row]) -> str:
    """The rows as they were typed, faults and all."""
    return rows_to_csv(list(filter(is_filled, rows)))


class Draft:
    """Rows, each read as it would be in a party file."""

    def __init__(
        self, rows: Sequence[Row], rules: File | None = None, variant: str | None = None, lang: str = ENGLISH
    ) -> None:
        self._given, self._variant = rows, variant
        self._reader = reader_for(Account(names_options=False), rules, variant, lang=lang)
        self.rows = [RowReview() for _ in rows]
        filled = [index for index, row in enumerate(rows) if is_filled(row)]
        people = self._reader.people_of_rows([record_of(rows[one], one + 1, self._reader.english) for one in filled])
        settle_parties(people, each=False)
        for index, person in zip(filled, people, strict=True):
            self.rows[index] = self._review(person, rows[index])

    def party(self, chosen: Collection[int] | None = None) -> Party:
        """Everyone who can be printed, or those of them in the chosen rows."""
        rows = [row for index, row in enumerate(self.rows) if chosen is None or index in chosen]
        characters = [character for row in rows for character in row.characters]
        english = self._reader.english
        return Party(characters, english.ruleset, self._reader.account, self._variant, lang=english.lang)

    def to_csv(self) -> str:
        return as_csv(self._given)

    def _review(self, person: Person, row: Row) -> RowReview:
        entry = person.entry
        if entry.absent == NO_SCORES:
            return RowReview(problems=[CellProblem(Code.MISSING, "", _UNFINISHED)])
        if entry.absent:
            return RowReview(absent=entry.absent)
        notes = [remark.message for remark in entry.remarks]
        if faults := _faults(person):
            return RowReview([], [_problem(fault, row) for fault in dict.fromkeys(faults)], notes)
        characters = [one for one in person.characters if self._variant in (None, one.variant)]
        return RowReview(characters, [], notes, "" if characters else person.characters[0].variant)


def _faults(person: Person) -> list[Fault]:
    return [*person.entry.faults, *person.entry.questions]


def _problem(fault: Fault, row: Row) -> CellProblem:
    return CellProblem(fault.code, fault.field, fault.message, tuple(_answer(one, row) for one in fault.answers))


def _answer(answer: Answer, row: Row) -> CellAnswer:
    cells = {}
    for heading, old, new in answer.edits:
        typed = row.get(heading, "")
        # An entry that is there twice is answered at the first place that has no answer yet.
        start = typed.replace(f"{old} (", " " * (len(old) + 2)).find(old) if old else 0
        start = typed.find(old) if start < 0 else start
        cells[heading] = typed[:start] + new + typed[start + len(old) :] if old else new
    return CellAnswer(answer.label, cells)
