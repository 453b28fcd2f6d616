"""What a reader hands to the validator: fields as typed, each with its place."""

from collections.abc import Iterable
from typing import NamedTuple

from generator.errors import Problem, UserError
from generator.party.fields import FIELDS, field_for, misspelt_field
from generator.text import quote

MAX_HEADINGS = 1000
_ADDITIVE = ("hp", "ac", "notes")  # sheets often have two columns, such as "hp (now)" and "hp (max)"


class Cell(NamedTuple):
    text: str
    place: str  # within the file: "row 4, cell C4" or "line 7"


class Record(NamedTuple):
    source: str  # the file, and the sheet if it has any
    place: str
    cells: dict[str, Cell]
    sheet: str = ""  # set where a workbook holds several parties
    game: str = ""  # set for another program's export, whose totals are surely modifiers

    def locate(self, field: str = "") -> str:
        return f"{self.source}, {self.cells[field].place if field in self.cells else self.place}"


class NoPartyError(UserError):
    """The file is sound, but about something else."""


class Report:
    """Everything to tell the user about the input, gathered so that it is told at once."""

    MAX_PROBLEMS = 200

    def __init__(self) -> None:
        self.problems: list[Problem] = []
        self.notes: dict[Problem, None] = {}

    def problem(self, place: str, message: str) -> None:
        self.problems.append(Problem(place, message))
        if len(self.problems) >= self.MAX_PROBLEMS:
            raise UserError(*self.problems, Problem("", f"Stopped after {self.MAX_PROBLEMS} problems."))

    def note(self, place: str, message: str) -> None:
        self.notes[Problem(place, message)] = None

    def unknown_heading(self, place: str, heading: str, present: Iterable[str | None]) -> None:
        """Name a heading that has values and looks misspelt. It is an error if a target could be wrong without it."""
        field = misspelt_field(heading[:60])
        if field is None or field in present:
            return
        if FIELDS[field].kind == "text":
            self.note(place, f'passed over {quote(heading)}. Did you mean "{field}"?')
        else:
            self.problem(place, f'{quote(heading)} is not a field. Did you mean "{field}"? If not, rename it.')


def add_cell(record: Record, heading: str, cell: Cell, report: Report) -> None:
    """Give the record a known heading's value, and report one that clashes with another."""
    field = field_for(heading)
    assert field is not None
    earlier = record.cells.setdefault(field, cell)
    if earlier.text == cell.text:
        return
    if field in _ADDITIVE:
        record.cells[field] = earlier._replace(text=f"{earlier.text} / {cell.text}")
    else:
        report.problem(
            f"{record.source}, {cell.place}",
            f"{field} is given twice: {quote(cell.text)} under {quote(heading)}, and {quote(earlier.text)} at "
            f"{earlier.place}. Remove or rename one.",
        )
