"""A party that is being edited. Unlike `load`, nothing here stops at a character's fault: it is told at its cell."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from copy import copy
from dataclasses import dataclass, field, replace
from itertools import islice
from typing import NamedTuple, Self

from savecards.common.errors import Problem, UserError
from savecards.common.files import File, Source, decode, read
from savecards.common.languages import ENGLISH
from savecards.loading import Party, reader_for
from savecards.reading.characters.account import Account
from savecards.reading.characters.faults import Answer, Code, Fault
from savecards.reading.characters.parties import settle_parties, titles
from savecards.reading.characters.people import NO_SCORES
from savecards.reading.characters.person import Person
from savecards.reading.export.party_files import row_of, rows_to_csv
from savecards.reading.export.rows import Row, is_filled, record_of, rows_of
from savecards.reading.formats.delimited import DELIMITERS, first_rows
from savecards.reading.formats.kinds import Kind, binary_kind
from savecards.reading.grammar.headings import fields_of, heading_of
from savecards.reading.layouts.table_headings import SEARCHED_ROWS, is_heading_line, lexicon_of_table
from savecards.reading.words.fields import LIST_FIELDS
from savecards.reading.words.vocabulary import lexicon_for
from savecards.rules.character import Character
from savecards.rules.ruleset import builtin_rules
lazy from savecards.reading.formats.workbook import workbook_sheets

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
    number: int = 0  # of someone unnamed, alive or not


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


def fields_under(headings: Sequence[str]) -> list[str]:
    """For a table's headings, in any language: the field that each is, or else the heading itself.

    "Items (sold)" stays as it is, since its other words bear on what is under it.
    """
    lexicon = lexicon_of_table([(1, headings)], lexicon_for(builtin_rules(), ENGLISH))
    keys: list[str] = []
    for text, name in zip(headings, fields_of(headings, lexicon), strict=True):
        heading = heading_of(text, lexicon)
        says_more = len(heading.tokens) > 1 and (name in LIST_FIELDS or heading.is_secret or not heading.is_known)
        keys.append(name if name and not says_more and name not in (*keys, *headings[len(keys) + 1 :]) else text)
    return keys


def columns_of(files: Iterable[File]) -> set[str]:
    """The headings of the files' tables and their fields, filled or not. What items give comes in as `bonus`."""
    english = lexicon_for(builtin_rules(), ENGLISH)
    found = set()
    for file in files:
        with suppress(UserError):
            for rows in _tops_of_tables(read(file)):
                lexicon = lexicon_of_table(rows, english)
                lines = [cells for _, cells in rows if is_heading_line(cells, lexicon)]
                found |= {name for cells in lines for name in (*cells, *fields_of(cells, lexicon)) if name}
    return found | {"bonus"} if "items" in found else found


def _tops_of_tables(source: Source) -> list[list[tuple[int, Sequence[str]]]]:
    kind = binary_kind(source)
    if kind is Kind.WORKBOOK:
        return [list(islice(sheet.rows, SEARCHED_ROWS)) for sheet in workbook_sheets(source.data, source.name)]
    text = "" if kind else decode(source.data, source.name).text
    return [first_rows(text, delimiter, SEARCHED_ROWS) for delimiter in DELIMITERS if delimiter in text]


def total_cells(character: Character) -> dict[str, str]:
    """Its totals, as a row spells them."""
    row = row_of(character, lexicon_for(builtin_rules(), ENGLISH))
    return {save.lower(): row[save.lower()] for save in character.totals}


class Draft:
    """Rows, each read as it would be in a party file."""

    def __init__(
        self,
        rows: Sequence[Row],
        rules: File | None = None,
        variant: str | None = None,
        lang: str = ENGLISH,
        ignore: str | Iterable[str] = (),
        level: int | None = None,
        skip_unsure: bool = False,
    ) -> None:
        self._variant, self._skips_unsure = variant, skip_unsure
        self._reader = reader_for(Account(names_options=False), rules, variant, ignore, level, lang=lang)
        self._read(rows, known={})

    def edited(self, rows: Sequence[Row]) -> Self:
        """The draft of other rows, with the same options. A row that is as it was is not read again."""
        known: dict[int, Person] = {}
        shown: set[str] = set()
        for index, person in self._each_alone.items():
            is_unchanged = index < len(rows) and [*rows[index].items()] == [*self._given[index].items()]
            # A row that shows no variant takes its neighbours', so it is read again, and so is one row of each variant.
            variants = self._reader.chooser.hinted(person.entry.fields) if is_unchanged else []
            if variants and shown.issuperset(variants):
                known[index] = person
            shown.update(variants)
        self._reader.english.forget_if_full()  # one reader may serve a whole evening of edits
        draft = copy(self)
        draft._read(rows, known)
        return draft

    def _read(self, rows: Sequence[Row], known: dict[int, Person]) -> None:
        self._given = [dict(row) for row in rows]
        new = [index for index, row in enumerate(rows) if index not in known and is_filled(row)]
        read = self._reader.people_of_rows([record_of(rows[one], one + 1, self._reader.english) for one in new])
        self._each_alone = dict(sorted([*known.items(), *zip(new, read, strict=True)]))
        self._people = [_to_settle(person) for person in self._each_alone.values()]
        settle_parties(self._people, each=False)
        self.rows = [RowReview() for _ in rows]
        for index, person in zip(self._each_alone, self._people, strict=True):
            self.rows[index] = self._review(person, rows[index])
            self.rows[index].number = next((one.number for one in person.characters if not one.name), 0)

    def reads_as(self, file: File) -> bool:
        """Whether a file gives just what these rows do. A caption or a comment in it may say more than its cells."""
        try:
            people = self._reader.people([file])
        except UserError:
            people = []
        settle_parties(people, each=False)
        return _gist(people) == _gist(self._people)

    def party(self) -> Party:
        """Everyone who can be printed."""
        characters = [character for row in self.rows for character in row.characters]
        english = self._reader.english
        return Party(characters, english.ruleset, self._reader.account, self._variant, lang=english.lang)

    def to_csv(self) -> str:
        """The rows as they were typed, faults and all."""
        return rows_to_csv(list(filter(is_filled, self._given)))

    def _review(self, person: Person, row: Row) -> RowReview:
        entry = person.entry
        if entry.absent == NO_SCORES:
            return RowReview(problems=[CellProblem(Code.MISSING, "", _UNFINISHED)])
        if entry.absent:
            return RowReview(absent=entry.absent)
        notes = [remark.message for remark in entry.remarks]
        problems = [_problem(fault, row) for fault in dict.fromkeys(_faults(person))]
        if entry.faults or (problems and not self._skips_unsure):
            return RowReview([], problems, notes)
        characters = [one for one in person.characters if self._variant in (None, one.variant)]
        return RowReview(characters, problems, notes, "" if characters else person.characters[0].variant)


def _to_settle(person: Person) -> Person:
    """A copy, since settling a party changes its people."""
    return replace(person, entry=replace(person.entry, remarks=list(person.entry.remarks)))


def _faults(person: Person) -> list[Fault]:
    return [*person.entry.faults, *person.entry.questions]


def _gist(people: Iterable[Person]) -> list[object]:
    """All that is printed of those who are, without where in a file it stood."""
    ready = (person for person in people if not person.entry.absent and not _faults(person))
    return [
        (
            replace(one, bonuses=(), portrait=None),
            [bonus._replace(origin="") for bonus in one.bonuses],
            one.portrait and one.portrait.name,
        )
        for person in ready
        for one in person.characters
    ]


def _problem(fault: Fault, row: Row) -> CellProblem:
    answers = tuple(_answer(one, row) for one in fault.answers)
    edits = (edit for answer in fault.answers for edit in answer.edits if edit.heading == fault.field)
    heading = next((_holder(edit.heading, edit.old, row) for edit in edits if edit.old), fault.field)
    return CellProblem(fault.code, heading, fault.message, answers)


def _holder(heading: str, text: str, row: Row) -> str:
    """Reading says `items` of a cell that the row may head "Item 2"."""
    holders = [key for key in (heading, *row) if text in row.get(key, "")]
    return next((key for key in holders if f"{text} (" not in row.get(key, "")), next(iter(holders), heading))


def _answer(answer: Answer, row: Row) -> CellAnswer:
    cells = {}
    for named, old, new in answer.edits:
        heading = _holder(named, old, row) if old else named
        typed = row.get(heading, "")
        # An entry that is there twice is answered at the first place that has no answer yet.
        start = typed.replace(f"{old} (", " " * (len(old) + 2)).find(old) if old else 0
        start = typed.find(old) if start < 0 else start
        cells[heading] = typed[:start] + new + typed[start + len(old) :] if old else new
    return CellAnswer(answer.label, cells)
