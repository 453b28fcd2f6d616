"""From files to the people in them, with an account of everything else that they hold."""

from collections.abc import Iterable, Sequence
from pathlib import PurePath

from savecards.common.errors import Problem, UserError, refusal
from savecards.common.files import USUAL_CODE_PAGE, File, code_page, read
from savecards.common.progress import Track
from savecards.common.text import capitalised, quote
from savecards.reading.characters.absence import settle_absence
from savecards.reading.characters.account import Account, FileAccount, TooManyProblemsError
from savecards.reading.characters.asides import Asides, as_aside, name_as_unused, tell_of_a_stranger
from savecards.reading.characters.entry import Entry
from savecards.reading.characters.field_values import Placer
from savecards.reading.characters.lookalikes import without_lookalikes
from savecards.reading.characters.person import Person
from savecards.reading.characters.placed import Placed
from savecards.reading.characters.variants import Chooser, Defaults
from savecards.reading.formats.located import NoPartyError, Value
from savecards.reading.grammar import status
from savecards.reading.grammar.headings import heading_of
from savecards.reading.layouts.files import records_in
from savecards.reading.layouts.records import Record
from savecards.reading.sources import DOCUMENT_SUFFIXES, SUFFIXES, PartyFile, party_files
from savecards.reading.words.fields import MAX_CHARACTERS, STAT_FIELDS
from savecards.reading.words.lexicon import Lexicon
from savecards.reading.words.tokens import Tag, has_any
lazy from savecards.reading.characters import bonus_search
lazy from savecards.reading.characters.birth_augur import find_an_unheaded_augur
lazy from savecards.reading.grammar.headers import name_in
lazy from savecards.reading.grammar.matching import whole

NO_SCORES = "no scores"
_FREE_TEXT = {"status", "player", "hp", "ac", "occupation"}
_EXAMPLE = "Ann, Fighter 3: Str 13, Int 9, Wis 8, Dex 11, Con 14, Cha 10"


class Reader:
    def __init__(
        self,
        english: Lexicon,
        defaults: Defaults,
        ignored: Iterable[str],
        encoding: str | None,
        track: Track,
        account: Account,
    ) -> None:
        self.english, self.account, self.track = english, account, track
        self.placer = Placer(ignored)
        self.chooser = Chooser(english.ruleset, defaults)
        self.code_page = code_page(encoding) if encoding else USUAL_CODE_PAGE
        self.names_its_encoding = bool(encoding)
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
        for key, heading in self.placer.ignored.items():
            if key not in self.placer.ignored_and_met:
                self.account.note("--ignore", f"nothing is headed {quote(heading)}.")
        return people

    def people_of_rows(self, records: Sequence[Record]) -> list[Person]:
        """One for each. A row that is being typed is never an aside."""
        file = FileAccount("")
        entries = [self._finished(self.placer.place(record), file) for record in records]
        return self._as_people(entries, file, PartyFile("", "", None), {})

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
        contents = records_in(read(party_file.file), self.english, self.code_page, party_file.is_in_a_folder)
        if not contents.is_unicode and not self.names_its_encoding:
            file.code_page = "Windows-1252"
        asides = Asides(self.placer, file, self.account)
        entries = without_lookalikes(self._entries(contents.records, party_file, file, asides), file)
        if asides.holds_unread_characters and not entries:
            return []
        if not any(entry.has_anything_to_save_with for entry in entries):
            raise NoPartyError(Problem(party_file.name, _nobody(entries, asides, contents.is_typed)))
        self.account.files.append(file)
        asides.settle([entry for entry in entries if entry.has_anything_to_save_with])
        if len(entries) == 1:
            _name_after_the_file(entries[0], party_file.name)
        return self._as_people(entries, file, party_file, asides.titles)

    def _entries(
        self, records: Iterable[Record], party_file: PartyFile, file: FileAccount, asides: Asides
    ) -> list[Entry]:
        entries: list[Entry] = []
        above = None
        stem = PurePath(party_file.name).stem
        in_a_graveyard = status.of_a_section(stem, self.english) if party_file.is_in_a_folder else ""
        for record in records:
            placed = None if record.aside else self.placer.place(record)
            if placed is None or (name := as_aside(placed.entry)):
                asides.add(record if placed is None else record._replace(aside=name), above)
                continue
            if record.sheet and self.placer.is_ignored(record.sheet):
                placed.entry.absent = "--ignore"
            elif in_a_graveyard in (status.DEAD, status.RETIRED):
                placed.entry.absent = in_a_graveyard
            if placed.entry.has_anything_to_save_with:
                above = placed.entry
            else:  # what stands under its name may be its owner's
                asides.add(record._replace(aside=record.place), above)
            entries.append(self._finished(placed, file))
            self._room -= 1
            if self._room < 0:
                raise refusal(party_file.name, f"takes the run over the limit of {MAX_CHARACTERS:,} characters.")
        return entries

    def _finished(self, placed: Placed, file: FileAccount) -> Entry:
        """Its other values are let go, since a wide sheet has millions."""
        entry, record = placed.entry, placed.entry.record
        settle_absence(placed)
        if placed.lists:
            if ("agi" in entry.fields or "ref" in entry.fields) and not entry.is_monster:
                find_an_unheaded_augur(placed)
            bonus_search.search(entry, placed.lists)
        is_monster = entry.is_monster
        if is_monster and "saves as" not in entry.fields:
            _refuse_an_unread_save(placed)
        if not is_monster:
            for listing in placed.lists:
                tell_of_a_stranger(record, listing.value, file)
            for field in _FREE_TEXT.intersection(entry.fields):
                tell_of_a_stranger(record, entry.fields[field][0], file)
        if placed.unused and not entry.absent:
            counted = {bonus.origin for bonus in (*entry.found, *entry.counted_once)}
            asked = {question.field for question in entry.questions}
            for value in placed.unused:
                if value.heading not in asked and (not counted or value.origin not in counted):
                    name_as_unused(value, file)
        entry.record = record._replace(values=())
        return entry

    def _as_people(
        self, entries: list[Entry], file: FileAccount, party_file: PartyFile, titles: dict[str, str]
    ) -> list[Person]:
        variants = self.chooser.hinted({field for entry in entries for field in entry.fields})
        sheets = {entry.record.sheet for entry in entries if not entry.absent and not entry.record.gms_section}
        people = []
        for entry in self.track(entries, "Checking characters"):
            characters = []
            if entry.has_anything_to_save_with:
                characters = self.chooser.characters(entry, variants, party_file.folder)
            else:
                entry.absent = entry.absent or NO_SCORES
                entry.refuse("has no scores to save with. Give them, or a class and a level, or `saves as`.")
            sheet = entry.record.sheet
            people.append(
                Person(
                    entry, characters, file, sheet if len(sheets) > 1 and sheet in sheets else "", titles.get(sheet, "")
                )
            )
        return people


def _refuse_an_unread_save(placed: Placed) -> None:
    """Hit Dice stand in only where nothing says what the monster saves as."""
    entry, lexicon = placed.entry, placed.entry.record.lexicon
    if not entry.fields.keys().isdisjoint(("book saves", *STAT_FIELDS)):
        return
    for value in placed.unused:
        tokens = lexicon.tokens(value.text[:60].rstrip("."))
        label = heading_of(value.heading, lexicon)
        says_nothing_else = not label.is_known or has_any(label.tokens, Tag.SECTION)
        if says_nothing_else and len(value.text) < 60 and whole("may_be_a_save", tokens):
            entry.wrong("saves as", f"is under {quote(value.heading)}. If that is what it saves as, head it so.", value)
        elif has_any(label.tokens, Tag.DCC_LABEL) and has_any(lexicon.tokens(entry.text("hd"))[:1], Tag.DICE):
            entry.wrong("hd", "gives no saves in DCC. Give its Ref, Fort and Will.")
            return


def _name_after_the_file(entry: Entry, file_name: str) -> None:
    """A lone character with no name. A peasant goes by its occupation, and a table's empty name is meant."""
    stem = PurePath(file_name).stem.replace("_", " ")
    is_a_row = entry.record.place.startswith(("row", "column"))
    is_known_as = entry.fields.keys() & {"name", "occupation", "number"}
    if is_known_as or is_a_row or not PurePath(file_name).suffix or len(stem) < 3:
        return
    tokens = entry.record.lexicon.tokens(stem)
    if not has_any(tokens, Tag.NUMBER, Tag.SIGNED) and (name := name_in(stem, tokens, is_sure=True)):
        entry.fields["name"] = [Value("name", capitalised(name.text))]


def _nobody(entries: list[Entry], asides: Asides, is_typed: bool) -> str:
    if is_typed:
        return f'holds no character that can be read. A form that works: "{_EXAMPLE}".'
    if asides.concealed:
        return f"holds no characters, only {', '.join(asides.concealed)}."
    if entries or not asides.count:
        return "holds no characters: expected rows with scores, or with a class and a level."
    return "has no party in it: expected headings such as name, class, level and str."
