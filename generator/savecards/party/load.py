"""From the paths on the command line to the characters of a run."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import islice
from pathlib import Path

from savecards.errors import Problem, UserError, closest, did_you_mean, refusal
from savecards.party.fields import MAX_CHARACTERS
from savecards.party.readers import SUFFIXES, read_records
from savecards.party.records import NoPartyError, Record, Report
from savecards.party.validate import characters_from
from savecards.progress import Track, untracked
from savecards.rules.character import Character
from savecards.rules.ruleset import Ruleset
from savecards.text import clean, counted, fold, quote


def load_characters(
    paths: Sequence[Path],
    ruleset: Ruleset,
    report: Report,
    variant: str | None = None,
    each: bool = False,
    track: Track = untracked,
) -> list[Character]:
    """Every character in the files, in order. Raises `UserError` with every problem found."""
    people: list[list[Character]] = []  # one who fits both variants is a character of each
    party_names = _PartyNames(each)
    for path, record in track(_records(paths, report), "Checking characters"):
        if found := characters_from(record, ruleset, variant, report):
            party = party_names.of(path, record.sheet, found[0].party)
            people.append([one._replace(party=party) for one in found] if party else found)
    if paths and not people and not report.problems:
        report.problem(str(paths[0]), "holds no characters.")
    if report.problems:
        raise UserError(*report.problems)
    characters = list(_numbered(people))
    return _of_variant(characters, variant, report) if variant and characters else characters


def _numbered(people: list[list[Character]]) -> Iterator[Character]:
    """Each unnamed character keeps its own number if no earlier one in its party has it, or gets the next free one."""
    owners: dict[tuple[str, int], int] = {}
    for index, (first, *_) in enumerate(people):
        if first.number:
            owners.setdefault((first.party, first.number), index)
    latest: Counter[str] = Counter()
    for index, person in enumerate(people):
        party, number = person[0].party, person[0].number
        if person[0].name:
            yield from person
            continue
        while owners.get((party, number)) != index:
            number = latest[party] = latest[party] + 1
            owners.setdefault((party, number), index)
        yield from (one._replace(number=number) for one in person)


def is_party_file(path: Path) -> bool:
    """Whether a folder's entry is read. Office programs keep lock files beside an open sheet."""
    return path.suffix.lower() in SUFFIXES and not path.name.startswith((".", "~$"))


def select(characters: list[Character], names: Iterable[str]) -> list[Character]:
    """The characters that `--only` names. An unnamed one answers to its number or occupation."""
    keys = {_key(name): name for name in names}
    handles = [
        [one.name] if one.name else [one.label, f"#{one.number}", str(one.number), one.occupation] for one in characters
    ]
    known = {_key(handle): handle for own in handles for handle in own}
    problems = [
        Problem("--only", f"no character is called {quote(name)}.{_suggestion(name, known.values())}")
        for key, name in keys.items()
        if key not in known
    ]
    if problems:
        raise UserError(*problems)
    return [one for one, own in zip(characters, handles, strict=True) if any(_key(handle) in keys for handle in own)]


def _suggestion(name: str, handles: Collection[str]) -> str:
    """Also finds a name from one of its words."""
    word = closest(name, {word for handle in handles for word in handle.split()}, 0.6)
    holder = next((handle for handle in handles if word in handle.split()), None)
    return did_you_mean(name, handles) or (f' Did you mean "{holder}"?' if holder else "")


def _key(name: str) -> str:
    return clean(name).casefold().replace("’", "'")


def _records(paths: Sequence[Path], report: Report) -> list[tuple[Path, Record]]:
    records: list[tuple[Path, Record]] = []
    seen = set()
    for given in paths:
        earlier_problems = len(report.problems)
        for path in _files_in(given, report) if given.is_dir() else [given]:
            if path.resolve() in seen:
                continue
            seen.add(path.resolve())
            try:
                room = MAX_CHARACTERS + 1 - len(records)
                records += [(path, record) for record in islice(read_records(path, report), room)]
            except UserError as error:
                if len(report.problems) >= report.MAX_PROBLEMS:
                    raise
                tell = report.note if isinstance(error, NoPartyError) and path != given else report.problem
                for problem in error.problems:
                    tell(*problem)
            if len(records) > MAX_CHARACTERS:
                raise refusal(path, f"takes the run over the limit of {MAX_CHARACTERS:,} characters.")
        if given.is_dir() and not records and len(report.problems) == earlier_problems:
            report.problem(str(given), f"holds no party file: expected {', '.join(SUFFIXES)}.")
    return records


def _files_in(folder: Path, report: Report) -> list[Path]:
    def natural(path: Path) -> list[str]:
        return [part.zfill(12) if part.isdigit() else part for part in re.split(r"(\d+)", path.name.casefold())]

    try:
        entries = sorted(folder.iterdir(), key=lambda path: (natural(path), path.name))
    except OSError as error:
        raise refusal(folder, f"can't be read: {error.strerror}.") from None
    for entry in entries:
        if entry.is_dir() and not entry.name.startswith(".") and any(map(is_party_file, entry.glob("*"))):
            report.note(str(entry), "passed over: name a folder within a folder to read it.")
    return [entry for entry in entries if is_party_file(entry) and entry.is_file()]


class _PartyNames:
    """Names each party, and keeps apart those of different files or sheets that share a name."""

    def __init__(self, each: bool) -> None:
        self.each = each
        self.names: dict[tuple[Path | None, str], str] = {}
        self.taken: Counter[str] = Counter()

    def of(self, path: Path, sheet: str, typed: str) -> str:
        name = typed or clean(sheet) or (clean(path.stem) if self.each else "")
        if not name:
            return ""
        key = (path if self.each or not typed else None, fold(name) or name)
        if key not in self.names:
            self.taken[key[1]] += 1
            count = self.taken[key[1]]
            self.names[key] = name if count == 1 else f"{name} ({count})"
        return self.names[key]


def _of_variant(characters: list[Character], variant: str, report: Report) -> list[Character]:
    kept = [one for one in characters if one.variant == variant]
    if not kept:
        raise refusal(f"--variant {variant}", f"every character has the fields of {characters[0].variant}.")
    if len(kept) < len(characters):
        report.note(f"--variant {variant}", f"left out {counted(len(characters) - len(kept), 'other character')}.")
    return kept
