"""From files to the people in them, with an account of everything else that they hold."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import PurePath

from savecards.common.errors import Problem, UserError, refusal
from savecards.common.files import USUAL_CODE_PAGE, File, code_page, read
from savecards.common.progress import Track
from savecards.common.text import name_key, quote
from savecards.party import asides as aside_checks
from savecards.party.account import Account, FileAccount, TooManyProblemsError
from savecards.party.choosing import Chooser, Defaults, has_numbers
from savecards.party.entry import Entry
from savecards.party.fields import MAX_CHARACTERS, MONSTER_FIELDS, NUMBER_FIELDS
from savecards.party.foreign.bonus_lists import search_in_english
from savecards.party.foreign.interpreter import Interpreter
from savecards.party.readers import read_records
from savecards.party.records import NoPartyError, Record
from savecards.party.searching import Searcher
from savecards.party.sorting import Sorter
from savecards.party.sources import DOCUMENT_SUFFIXES, SUFFIXES, PartyFile, party_files
from savecards.party.values import status
from savecards.party.vocabulary import Vocabulary
from savecards.rules.character import Character
from savecards.rules.ruleset import Ruleset

_EXAMPLE = "Ann, Fighter 3: Str 13, Int 9, Wis 8, Dex 11, Con 14, Cha 10"
_FIELDS_TO_SAVE_WITH = {*NUMBER_FIELDS, "class", "level"}


@dataclass
class Person:
    """One who fits two variants is a character of each. One whose entry has faults is none."""

    entry: Entry
    characters: list[Character]
    file: FileAccount
    sheet: str = ""  # set where a workbook holds several parties
    title: str = ""  # of the file or sheet


@dataclass
class _Sorted:
    entries: list[Entry] = field(default_factory=list)
    asides: list[Record] = field(default_factory=list)


class Loader:
    def __init__(
        self,
        ruleset: Ruleset,
        defaults: Defaults,
        ignored: Iterable[str],
        encoding: str | None,
        lang: str,
        track: Track,
    ) -> None:
        self.account = Account()
        self.words = Vocabulary(ruleset)
        self.sorter = Sorter(ignored)
        self.searcher = Searcher(self.words, self.sorter)
        self.chooser = Chooser(self.words, defaults)
        self.code_page = code_page(encoding) if encoding else USUAL_CODE_PAGE
        self.names_its_encoding = bool(encoding)
        self.lang, self.track = lang, track
        self._room = MAX_CHARACTERS

    def people(self, given: Sequence[File]) -> list[Person]:
        """Everyone in the files, in order, the dead too."""
        people: list[Person] = []
        for party_file in party_files(given, self.account):
            try:
                people += self._people_in(party_file)
            except TooManyProblemsError:
                raise
            except UserError as error:
                self._file_refused(party_file, error)
        if given and not people:
            self.account.raise_faults()
            others = f" Not read: {', '.join(self.account.other_files)}." if self.account.other_files else ""
            raise refusal(given[0], f"holds no party file: expected {', '.join(SUFFIXES)}.{others}")
        for key, heading in self.sorter.ignored.items():
            if key not in self.sorter.ignored_and_met:
                self.account.note("--ignore", f"nothing is headed {quote(heading)}.")
        return people

    def _file_refused(self, party_file: PartyFile, error: UserError) -> None:
        if self._room < 0:
            raise error
        is_document = party_file.name.lower().endswith(DOCUMENT_SUFFIXES)
        if party_file.is_in_a_folder and (isinstance(error, NoPartyError) or is_document):
            reason = error.problems[0].message.partition(".")[0].partition(":")[0]
            self.account.other_files.append(f"{party_file.name} ({reason})")
            return
        for problem in error.problems:
            self.account.problem(problem)

    def _people_in(self, party_file: PartyFile) -> list[Person]:
        file = FileAccount(party_file.name)
        interpreter = Interpreter(self.words, self.lang, party_file.name)
        contents = read_records(read(party_file.file), interpreter, self.code_page)
        if not contents.is_unicode and not self.names_its_encoding:
            file.code_page = "Windows-1252"
        found = self._sorted(contents.records, party_file, interpreter)
        if aside_checks.refuse_unread_characters(found.asides, self.searcher, self.account) and not found.entries:
            return []
        if not any(map(_has_anything_to_save_with, found.entries)):
            raise NoPartyError(Problem(party_file.name, _nobody(found, contents.is_typed)))
        self.account.files.append(file)
        if found.asides:
            names = {name_key(entry.text("name")) for entry in found.entries} - {""}
            aside_checks.account_for(found.asides, names, self.searcher, file, self.account)

        variants = {name for entry in found.entries for name in self.chooser.hinted(entry)}
        sheets = {entry.record.sheet for entry in found.entries if not entry.absent}
        titles = {record.sheet: record.values[0].text for record in reversed(found.asides) if record.is_title}
        people = []
        for entry in self.track(found.entries, "Checking characters"):
            search_in_english(entry, interpreter, self.searcher)
            characters = []
            if _has_anything_to_save_with(entry):
                characters = self.chooser.characters(entry, variants, party_file.folder, interpreter)
            else:
                entry.absent = entry.absent or "no scores"
                entry.refuse("has no scores to save with. Give them, or a class and a level, or `saves as`.")
            sheet = entry.record.sheet
            people.append(Person(entry, characters, file, sheet if len(sheets) > 1 else "", titles.get(sheet, "")))
        return people

    def _sorted(self, records: Iterable[Record], party_file: PartyFile, interpreter: Interpreter) -> _Sorted:
        found = _Sorted()
        is_graveyard = party_file.is_in_a_folder and status.from_section(PurePath(party_file.name).stem)
        for record in records:
            if record.aside:
                found.asides.append(record)
                continue
            entry = self.sorter.sort(record, interpreter)
            if self.sorter.is_ignored(record.sheet):
                entry.absent = "--ignore"
            entry.absent = entry.absent or is_graveyard or ""
            if aside := aside_checks.as_aside(entry):
                found.asides.append(aside)
                continue
            found.entries.append(entry)
            self._room -= 1
            if self._room < 0:
                raise refusal(party_file.name, f"takes the run over the limit of {MAX_CHARACTERS:,} characters.")
        _set_lists_of_names_aside(found)
        return found


def _has_anything_to_save_with(entry: Entry) -> bool:
    return bool(entry.faults) or not _FIELDS_TO_SAVE_WITH.isdisjoint(entry.fields)


def _set_lists_of_names_aside(found: _Sorted) -> None:
    """Beside a sheet of characters, a log of XP or a list of contacts may have names, classes and a score or two."""
    party_sheets = {
        entry.record.sheet
        for entry in found.entries
        if len(entry.fields.keys() & NUMBER_FIELDS) > 2 or entry.fields.keys() & MONSTER_FIELDS
    }
    if not party_sheets:
        return
    kept = []
    for entry in found.entries:
        sheet = entry.record.sheet
        if sheet in party_sheets or (aside_checks.is_about_followers(sheet) and not has_numbers(entry)):
            kept.append(entry)
        else:
            found.asides.append(entry.record._replace(aside=f"sheet {quote(sheet)}"))
    found.entries = kept


def _nobody(found: _Sorted, is_typed: bool) -> str:
    if is_typed:
        return f'holds no character that can be read. A form that works: "{_EXAMPLE}".'
    others = [record.aside for record in found.asides if record.concealed]
    if others:
        return f"holds no characters, only {', '.join(dict.fromkeys(others))}."
    if found.entries or not found.asides:
        return "holds no characters: expected rows with scores, or with a class and a level."
    return "has no party in it: expected headings such as name, class, level and str."
