"""Files that are dropped on the page or named to the command: whole parties, characters, rules and pictures."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath
from typing import Any

from savecards import Problem, Source, UserError
from savecards.app import new_parties, pictures, stored
from savecards.app.attachments import kept_portrait, set_logo, set_portrait, set_rules
from savecards.app.document import Document, check_row_count
from savecards.app.open_party import OpenParty
from savecards.app.saving import DiskError
from savecards.app.shelf import Shelf
from savecards.app.spreadsheet import as_typed
from savecards.app.updating import RowUpdate, updates
from savecards.app.wording import in_plain_words
from savecards.common.errors import refusal
from savecards.common.files import File, read
from savecards.common.text import first_few
from savecards.drafting import columns_of, import_rows
from savecards.folders.folder import in_memory, open_folder
from savecards.folders.layout import PARTY, SETTINGS, is_party_folder
from savecards.folders.zips import unzipped, without_wrapping
from savecards.reading.export.rows import Row
from savecards.reading.sources import is_party_file


@dataclass
class Arrival:
    party: str = ""  # the id of the party to show now
    said: list[str] = field(default_factory=list)  # what has been done
    account: list[str] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)
    source: str = ""
    updates: list[RowUpdate] = field(default_factory=list)  # offered, and not yet made

    @contextmanager
    def telling_failure(self) -> Iterator[None]:
        """One file that fails holds up no other."""
        try:
            yield
        except DiskError:
            raise
        except UserError as error:
            self.problems += map(in_plain_words, error.problems)


def bring_in(
    shelf: Shelf, party_id: str, files: Sequence[Source], reading: Mapping[str, Any], is_for_a_new_party: bool = False
) -> Arrival:
    """A file's name may be a path within a folder that was dropped. `reading` are options of `import_rows`."""
    arrival = Arrival(party_id)
    loose = _after_whole_parties(shelf, files, arrival)
    if not loose:
        return arrival
    rules = [file for file in loose if file.name.lower().endswith(".toml")]
    images = [file for file in loose if pictures.ending_of(file.name)]
    sheets = [file for file in loose if file not in rules and file not in images]
    arrival.source = first_few([pictures.file_name(file.name) for file in sheets], 2)

    party = shelf.open(arrival.party)
    if sheets and (is_for_a_new_party or new_parties.is_a_sample(party.document)):
        party = _new_party_for(shelf, party, sheets, rules, reading, arrival)
    with party.changing():
        for file in rules:
            with arrival.telling_failure():
                arrival.said.append(set_rules(party, file))
        rows = _rows_in(sheets, party.document.house_rules(), reading, arrival) if sheets else []
        for file in images:
            with arrival.telling_failure():
                rows = _place_picture(party, file, rows, arrival)
    arrival.updates = updates(party.document, rows, columns_of(sheets))
    return arrival


def _after_whole_parties(shelf: Shelf, files: Sequence[Source], arrival: Arrival) -> list[Source]:
    """Each party folder or zip of one becomes a party of its own. Gives the files that are left."""
    bundles: dict[str, dict[str, bytes]] = {}
    loose = []
    for file in files:
        with arrival.telling_failure():
            folder, _, within = file.name.partition("/")
            if within:
                bundles.setdefault(folder, {})[within] = file.data
            elif is_party_folder(file):
                bundles[file.name] = unzipped(read(file))
            else:
                loose.append(file)
    if any(file.name == SETTINGS for file in loose):
        bundles["Party"], loose = dict(loose), []
    for name, packed in bundles.items():
        bundle = without_wrapping(packed)
        if SETTINGS in bundle or (PARTY in bundle and name.lower().endswith(".zip")):
            with arrival.telling_failure():
                arrival.party = shelf.make_of_files(name.removesuffix(".zip"), in_memory(name, bundle).files)
                arrival.said.append(f"Opened {name} as a new party")
            continue
        usable = {path: data for path, data in bundle.items() if _can_be_used(path)}
        loose += [Source(f"{name}/{path}", data) for path, data in usable.items()]
        if others := [path for path in bundle if path not in usable]:
            arrival.account.append(f"Not read in {name}: {first_few(others)}.")
        if not usable:
            arrival.problems.append(f"{name}: holds no party file.")
    return loose


def _can_be_used(path: str) -> bool:
    return is_party_file(Path(path)) or path.lower().endswith((".toml", *pictures.ENDINGS))


def _party_name(file_name: str) -> str:
    """After its folder or its file. Pasted text has neither."""
    first, _, within = file_name.partition("/")
    if within:
        return first.removesuffix(".zip")
    return PurePosixPath(first).stem if PurePosixPath(first).suffix else "New party"


def _new_party_for(
    shelf: Shelf,
    party: OpenParty,
    sheets: Sequence[Source],
    rules: Sequence[Source],
    reading: Mapping[str, Any],
    arrival: Arrival,
) -> OpenParty:
    """Made only if the files hold someone. It has the paper and the language, which are the GM's and not a party's."""
    rows = _rows_in(sheets, next(iter(rules), None), reading, Arrival())
    if not rows:
        return party
    own = {name: value for name, value in party.document.options().items() if name in ("paper", "lang")}
    document = new_parties.holding([], [heading for row in rows for heading in row])
    arrival.party = shelf.make(_party_name(sheets[0].name), document.with_options(own))
    return shelf.open(arrival.party)


def _rows_in(files: Sequence[File], rules: Source | None, reading: Mapping[str, Any], arrival: Arrival) -> list[Row]:
    with arrival.telling_failure():
        found = import_rows(files, rules, **reading)
        arrival.account += [*map(in_plain_words, found.account), *map(in_plain_words, found.notes)]
        arrival.problems += map(in_plain_words, found.problems)
        rows = _saved_rows(files, reading) or list(found.rows)
        check_row_count(len(rows))
        return rows
    return []


def _saved_rows(files: Sequence[File], reading: Mapping[str, Any]) -> list[Row]:
    """The app's own party.csv comes back cell for cell, with its items and its unfinished rows."""
    file = files[0]
    if len(files) > 1 or any(reading.values()) or not isinstance(file, Source):
        return []
    typed = as_typed(file, Document(), None) if pictures.file_name(file.name) == PARTY else None
    return list(typed.rows.values()) if typed else []


def _place_picture(party: OpenParty, file: Source, coming: list[Row], arrival: Arrival) -> list[Row]:
    """It is the portrait of whoever names it, here or in the rows that are coming, or the logo if it is called so."""
    name = pictures.file_name(file.name)

    def names_it(row: Row) -> bool:
        return pictures.file_name(row.get("portrait", "")) == name

    if any(map(names_it, coming)):
        kept = kept_portrait(party, file)
        return [{**row, "portrait": kept} if names_it(row) else row for row in coming]
    rows = party.document.rows.items()
    if waiting := [key for key, row in rows if names_it(row) and not pictures.has_file(party.folder, row["portrait"])]:
        arrival.said.append(set_portrait(party, file, waiting))
    elif name.lower().startswith("logo."):
        arrival.said.append(set_logo(party, file._replace(name=name)))
    else:
        raise refusal(
            file.name, "is a picture. Choose a portrait in its character’s menu, or a logo under More options."
        )
    return coming


def party_of_paths(shelf: Shelf, paths: Sequence[Path]) -> Arrival:
    """For the command. The same files, given again, open the party that they made."""
    arrival, name = Arrival(), paths[0].resolve().stem
    if len(paths) == 1 and is_party_folder(paths[0]):
        known = {folder.resolve(): party_id for party_id, folder in shelf.parties().items()}
        if party_id := known.get(paths[0].resolve()):
            return Arrival(party_id)
        files = dict(open_folder(paths[0]).files) or stored.files_in(paths[0])
    elif any(map(is_party_folder, paths)):
        raise refusal(next(filter(is_party_folder, paths)), "is a party by itself, so give it alone.")
    else:
        rows = _rows_in([read(paths[0])] if paths[0].name == PARTY and len(paths) == 1 else paths, None, {}, arrival)
        if not rows:
            raise UserError(*(Problem("", problem) for problem in arrival.problems))
        files = _with_portraits_beside(paths, rows)
    arrival.party = shelf.holding(name, files) or shelf.make_of_files(name, files)
    return arrival


def _with_portraits_beside(paths: Sequence[Path], rows: Sequence[Row]) -> dict[str, bytes]:
    """A portrait is copied only where it is plain whose it is: from the one folder that the files are in."""
    folders = {path if path.is_dir() else path.parent for path in paths}
    files: dict[str, bytes] = {}
    names = {}
    for portrait in pictures.portraits_in(folders.pop(), rows) if len(folders) == 1 else ():
        names[portrait.name] = pictures.portrait_name(None, portrait.name, files)
        files[names[portrait.name]] = portrait.data
    renamed = [{**row, "portrait": names[row["portrait"]]} if row.get("portrait") in names else row for row in rows]
    return files | stored.files_of(new_parties.as_imported(renamed))
