"""What a run read: for each file, what was used, what was left out, and what is wrong."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from savecards.common.errors import Problem, UserError
from savecards.common.text import counted, first_few, listing
from savecards.reading.characters.faults import QUESTIONS, Code, Fault

MAX_PROBLEMS = 200
_FILES_LISTED = 10
_LINE_RUNS_LISTED = 30


@dataclass
class FileAccount:
    name: str
    characters: int = 0
    left_out: list[str] = field(default_factory=list)  # "Hob (dead)"
    counted: list[str] = field(default_factory=list)  # bonuses found outside `bonus`
    situational: list[str] = field(default_factory=list)
    counted_once: list[str] = field(default_factory=list)
    not_counted: list[str] = field(default_factory=list)
    average: list[str] = field(default_factory=list)
    by_the_book: list[str] = field(default_factory=list)
    unused: dict[str, None] = field(default_factory=dict)
    unused_lines: set[int] = field(default_factory=set)
    code_page: str = ""  # where the text was not Unicode, and the user named none
    accented: list[str] = field(default_factory=list)

    def all_unused(self) -> list[str]:
        return [*self.unused, *([numbered("line", self.unused_lines, _LINE_RUNS_LISTED)] if self.unused_lines else [])]

    def line(self, names_options: bool) -> str:
        sentences = [f"{self.name}: {counted(self.characters, 'character')}."]
        if self.left_out:
            sentences.append(f"Left out: {', '.join(self.left_out)}.")  # never cut short
        for label, names in (
            ("Counted in", self.counted),
            ("Printed to add when it applies", self.situational),
            ("Counted once, as already given", self.counted_once),
            ("Not counted", self.not_counted),
            ("Given average scores", self.average),
            ("Without scores, so saving by the book", self.by_the_book),
            ("Not used", self.all_unused()),
        ):
            if names:
                sentences.append(f"{label}: {first_few(names)}.")
        if self.code_page:
            examples = f": {first_few(self.accented)}" if self.accented else ""
            way = "use --encoding" if names_options else "name its encoding"
            sentences.append(f"Read as {self.code_page}{examples}. If the letters look wrong, {way} or save as UTF-8.")
        return " ".join(sentences)


class Account:
    def __init__(self, names_options: bool = True) -> None:
        self.names_options = names_options  # an editor has buttons instead
        self.files: list[FileAccount] = []
        self.other_files: list[str] = []  # in a folder, but not party files
        self._notes: dict[Problem, None] = {}
        self._faults: dict[tuple[str, str, str], dict[Fault, None]] = {}

    @property
    def notes(self) -> list[Problem]:
        return list(self._notes)

    def lines(self) -> list[str]:
        """A line a file, or a total when there are many."""
        files = self.files if len(self.files) <= _FILES_LISTED else [_total(self.files)]
        lines = [file.line(self.names_options) for file in files]
        if self.other_files:
            lines.append(f"Not read: {', '.join(self.other_files)}.")
        return lines

    def note(self, place: str, message: str) -> None:
        self._notes[Problem(place, message)] = None

    def fault(self, fault: Fault) -> None:
        self._faults.setdefault((fault.source, fault.before, fault.after), {})[fault] = None
        if len(self._faults) >= MAX_PROBLEMS:
            raise TooManyProblemsError(*self.problems(), Problem("", f"Stopped after {MAX_PROBLEMS} problems."))

    def problem(self, problem: Problem) -> None:
        self.fault(Fault(Code.BAD_LAYOUT, problem.place, "", problem.message))

    def raise_faults(self) -> None:
        if self._faults:
            raise UserError(*self.problems())

    def problems(self) -> list[Problem]:
        groups = [list(faults) for faults in self._faults.values()]
        problems = [_as_one(faults, self.names_options) for faults in groups]
        if self.names_options and any(faults[0].code in QUESTIONS for faults in groups):
            problems.append(Problem("", "To answer no to every question, and print the rest, add --skip-unsure."))
        return problems


class TooManyProblemsError(UserError):
    pass


def numbered(noun: str, numbers: Iterable[int], most: int | None = None) -> str:
    """Such as "rows 2–9, 12"."""
    runs: list[list[int]] = []
    for number in sorted(set(numbers)):
        if runs and runs[-1][1] == number - 1:
            runs[-1][1] = number
        else:
            runs.append([number, number])
    spans = [str(first) if first == last else f"{first}–{last}" for first, last in runs]
    plural = "" if spans == [str(runs[0][0])] else "s"
    return f"{noun}{plural} {first_few(spans, most or len(spans))}"


def _total(files: Sequence[FileAccount]) -> FileAccount:
    total = FileAccount(f"{len(files):,} files", sum(file.characters for file in files))
    for file in files:
        total.left_out += [f"{who} in {file.name}" for who in file.left_out]
        total.counted += file.counted
        total.situational += file.situational
        total.counted_once += file.counted_once
        total.not_counted += file.not_counted
        total.average += file.average
        total.by_the_book += file.by_the_book
        total.unused |= file.unused
        if file.unused_lines:
            total.unused[f"some lines of {file.name}"] = None
        total.code_page = total.code_page or file.code_page
        total.accented += file.accented
    return total


def _as_one(faults: Sequence[Fault], with_advice: bool) -> Problem:
    first = faults[0]
    examples = list(dict.fromkeys(fault.example for fault in faults if fault.example))
    said = listing(examples) if 0 < len(examples) <= 5 else first_few(examples, 5)
    place = ", ".join(filter(None, [first.source, _places([fault.place for fault in faults])]))
    return Problem(place, f"{first.before}{said}{first.after} {first.advice if with_advice else ''}".rstrip())


def _places(places: Sequence[str]) -> str:
    places = list(dict.fromkeys(places))
    matches = [match for place in places if (match := re.fullmatch(r"(row|line) (\d+)(?:, cell ([A-Z]+)\d+)?", place))]
    if len(places) == 1 or len(matches) < len(places) or len({match.group(1, 3) for match in matches}) > 1:
        return "; ".join(places)
    rows = numbered(matches[0][1], (int(match[2]) for match in matches))
    return f"{rows}, column {matches[0][3]}" if matches[0][3] else rows
