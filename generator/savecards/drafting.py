"""A party that is being edited. Unlike `load`, nothing here stops at a character's fault: it is told at its cell."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from savecards.common.errors import Problem, UserError, suggestion_in
from savecards.common.files import File, Source
from savecards.common.languages import ENGLISH
from savecards.common.text import quote
from savecards.loading import Party, loader_for
from savecards.party import export, roll
from savecards.party.account import Fault
from savecards.party.fields import NUMBER_FIELDS
from savecards.party.load import Person
from savecards.party.rows import Row, RowsFile, is_filled, rows_of
from savecards.party.values import status
from savecards.rules.character import Character

_TABLE = "the table.json"
_UNFINISHED = "Give a class, a level and scores. A monster needs only what it saves as, such as F4, for its class."


class Imported(NamedTuple):
    rows: list[dict[str, str]]
    account: list[str]
    notes: list[Problem]
    problems: list[Problem]  # what could not be brought in


class CellProblem(NamedTuple):
    heading: str  # empty for the row as a whole
    message: str
    fix: str | None = None  # what the cell probably should hold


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
    loader = loader_for(rules, level=level, encoding=encoding, lang=lang)
    people = loader.people(files)
    roll.call(people, each)
    titles = roll.titles([person for person in people if person.characters])
    found = [rows_of(person, loader.words) for person in people]
    doubtful = [(person, own) for person, own in zip(people, found, strict=True) if own and not person.characters]
    for (person, own), again in zip(
        doubtful, Draft([own[0] for _, own in doubtful], rules, lang=lang).rows, strict=True
    ):
        if not again.problems and not person.entry.absent:
            own.clear()  # the row would pass, where the file did not

    for person, own in zip(people, found, strict=True):
        if person.entry.absent:
            roll.leave_out(person)
        elif own:
            roll.tell(person, loader.account)
            person.file.characters += 1
        else:
            for fault in person.entry.faults:
                loader.account.fault(fault)
    rows = [row for own in found for row in own]
    for row in rows:
        if "party" not in row and "" in titles:
            row["party"] = titles[""]
    return Imported(rows, loader.account.lines(), loader.account.notes, loader.account.problems())


def as_csv(rows: Sequence[Row]) -> str:
    """The rows as they were typed, faults and all."""
    return export.rows_to_csv(list(filter(is_filled, rows)))


class Draft:
    """Rows, each read as it would be in a party file."""

    def __init__(
        self, rows: Sequence[Row], rules: File | None = None, variant: str | None = None, lang: str = ENGLISH
    ) -> None:
        self._given, self._variant = rows, variant
        self._file = RowsFile(rows)
        self._loader = loader_for(rules, variant, lang=lang)
        self.rows = [RowReview() for _ in rows]
        people = self._people()
        roll.call(people, each=False)
        for person in people:
            if cell := self._file.cell_at(person.entry.record.place):
                self._review(person, self.rows[cell.row])
        for row, review in zip(rows, self.rows, strict=True):
            if is_filled(row) and not (review.characters or review.problems or review.absent):
                review.problems.append(CellProblem("", _UNFINISHED))

    def party(self, chosen: Collection[int] | None = None) -> Party:
        """Everyone who can be printed, or those of them in the chosen rows."""
        rows = [row for index, row in enumerate(self.rows) if chosen is None or index in chosen]
        characters = [character for row in rows for character in row.characters]
        return Party(
            characters, self._loader.words.ruleset, self._loader.account, self._variant, lang=self._loader.lang
        )

    def to_csv(self) -> str:
        return as_csv(self._given)

    def _people(self) -> list[Person]:
        if self._file.is_empty:
            return []
        try:
            return self._loader.people([Source(_TABLE, self._file.data)])
        except UserError as error:
            if any("limit" in problem.message for problem in error.problems):
                raise
            return []  # no row is a character yet

    def _review(self, person: Person, review: RowReview) -> None:
        entry = person.entry
        if entry.absent in (status.DEAD, status.RETIRED) or (entry.absent and not entry.faults):
            review.absent = entry.absent
            return
        review.problems = [self._problem(fault) for fault in dict.fromkeys(entry.faults)]
        # So that an editor offers the cell that mends it.
        review.problems += [
            one._replace(heading="primary") for one in review.problems if "needs `primary`" in one.message
        ]
        if other := self._other_variant(person):
            review.problems = [CellProblem("variant", f"{quote(entry.text('class'))} is a {other} class.", other)]
        review.notes = [remark.message for remark in entry.remarks]
        review.characters = [one for one in person.characters if self._variant in (None, one.variant)]
        if person.characters and not review.characters:
            review.absent = person.characters[0].variant

    def _other_variant(self, person: Person) -> str:
        """With no scores yet, a row takes its neighbours' variant, though its class may be another's."""
        entry = person.entry
        if "variant" in entry.fields or entry.fields.keys() & NUMBER_FIELDS:
            return ""
        if not any(fault.before == "class " for fault in entry.faults):
            return ""
        ruleset = self._loader.words.ruleset
        knowing = [name for name, rules in ruleset.items() if entry.text("class").lower() in rules.class_names]
        return knowing[0] if len(knowing) == 1 else ""

    def _problem(self, fault: Fault) -> CellProblem:
        message = f"{fault.before}{fault.example}{fault.after}"
        cell = self._file.cell_of(fault)
        if cell is None or not cell.heading:
            return CellProblem("", message)
        return CellProblem(
            cell.heading, message, _fix(cell.heading, self._given[cell.row].get(cell.heading, ""), message)
        )


def _fix(heading: str, text: str, message: str) -> str | None:
    """The cell with the message's suggestion in place of the slip. A level or a size beside the slip stays."""
    if f'--ignore "{heading}"' in message:
        return ""
    suggestion = suggestion_in(message)
    named = re.search(r'names "([^"]+)"', message)
    if suggestion and named and named[1] in text:
        return text.replace(named[1], suggestion, 1)
    slip = re.fullmatch(r"\s*([^\d()+−]+?)(\s*(?:[(\d+−].*)?)", text)
    if suggestion and slip and heading in ("class", "saves as", "augur", "variant"):
        return suggestion + slip[2]
    return None
