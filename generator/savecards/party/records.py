"""What a reader hands to the validator: fields as typed, each with its place."""

import re
from collections.abc import Callable, Iterable
from typing import NamedTuple

from savecards.errors import Problem, UserError
from savecards.party.fields import FIELDS, field_for, misspelt_field
from savecards.rules.ruleset import builtin_dcc
from savecards.text import clean, fold, quote

MAX_HEADINGS = 1000
# Sheets often have two such columns, as in "hp (now)" and "hp (max)".
_JOINERS = {"hp": " / ", "ac": " / ", "notes": " / ", "bonus": "; "}
_ABOUT_SAVES = re.compile(r"augur|\bsav(?:e|es|ing)\b", re.IGNORECASE)
_BONUS_LIKE = re.compile(r"([A-Za-z ]+?) ?[+−-]\d+")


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
        self._headings: set[str] = set()

    def problem(self, place: str, message: str) -> None:
        self.problems.append(Problem(place, message))
        if len(self.problems) >= self.MAX_PROBLEMS:
            raise UserError(*self.problems, Problem("", f"Stopped after {self.MAX_PROBLEMS} problems."))

    def note(self, place: str, message: str) -> None:
        self.notes[Problem(place, message)] = None

    def unknown_heading(self, place: str, heading: str, value: str, present: Iterable[str | None]) -> None:
        """Name a heading with a value that seems meant to be read. It is an error if it is a slip for a field
        that a target depends on."""
        self._headings.add(heading[:60])
        if len(self._headings) > MAX_HEADINGS:
            return
        field = misspelt_field(heading[:60])
        if field and field not in present:
            # A score that a save needs is reported as missing anyway.
            if FIELDS[field].kind in ("text", "score"):
                self.note(place, f'passed over {quote(heading)}. Did you mean "{field}"?')
            else:
                self.problem(place, f'{quote(heading)} is not a field. Did you mean "{field}"? If not, rename it.')
        elif _ABOUT_SAVES.search(heading[:60]) and not value.isdigit():
            self.note(place, f"passed over {quote(heading)}: it is not a field, so it changes no target.")
        elif looks_like_bonus(value) or looks_like_bonus(f"{heading[:60]} {value[:9]}"):
            self.note(place, f"passed over {quote(value)} under {quote(heading)}. If it is a bonus, put it in `bonus`.")


def looks_like_bonus(text: str) -> bool:
    match = _BONUS_LIKE.fullmatch(text[:60].partition(";")[0])
    return bool(match and fold(match[1]) in map(fold, ["all", *builtin_dcc().saves, *builtin_dcc().hazards]))


def size_augur(record: Record, size: Callable[[], str]) -> None:
    """Append the size that an export keeps elsewhere, unless the augur ends in its own."""
    augur = record.cells["augur"]
    if not re.search(r"\(\W?\d+\)$", clean(augur.text)):
        record.cells["augur"] = augur._replace(text=f"{augur.text} ({size()})")


def add_cell(record: Record, heading: str, cell: Cell, report: Report) -> None:
    """Give the record a known heading's value, and report one that clashes with another."""
    field = field_for(heading)
    assert field is not None
    earlier = record.cells.setdefault(field, cell)
    if earlier is cell or (earlier.text == cell.text and field != "bonus"):
        return
    if field in _JOINERS:
        record.cells[field] = earlier._replace(text=earlier.text + _JOINERS[field] + cell.text)
    else:
        report.problem(
            f"{record.source}, {cell.place}",
            f"{field} is given twice: {quote(cell.text)} under {quote(heading)}, and {quote(earlier.text)} at "
            f"{earlier.place}. Remove or rename one.",
        )
