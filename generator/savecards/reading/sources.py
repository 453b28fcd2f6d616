"""From the paths and sources that a user names to the files of a run."""

import os
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from savecards.common.errors import Problem
from savecards.common.files import File, Source
from savecards.reading.characters.account import Account

SUFFIXES = (".csv", ".tsv", ".xlsx", ".xlsm", ".ods", ".yaml", ".yml", ".json", ".txt", ".md", ".markdown", ".pdf")
# A folder may hold any number of these for other reasons, so one that can't be read is only named.
DOCUMENT_SUFFIXES = (".pdf",)
_PRINTED_CARDS = "printed.json"  # it has names and levels, but is only the record of `cards --changed`


class PartyFile(NamedTuple):
    file: File
    name: str
    folder: Path | None  # where its portraits are
    is_in_a_folder: bool = False  # rather than named by the user


def party_files(given: Iterable[File], account: Account) -> Iterator[PartyFile]:
    """Each file once, with a folder's in their natural order."""
    seen: set[str] = set()
    for one in given:
        if isinstance(one, Source):
            yield PartyFile(one, one.name, None)
            continue
        is_folder = os.path.isdir(one)  # noqa: PTH112 (a Path takes "" for the current folder)
        for path in _files_in(Path(one), account) if is_folder else [Path(one)]:
            identity = os.path.realpath(path) if "\0" not in str(path) else ""
            if identity not in seen:
                seen.add(identity)
                yield PartyFile(path, str(path), path.parent, is_folder)


def is_party_file(path: Path) -> bool:
    """Whether a folder's entry is read."""
    return path.suffix.lower() in SUFFIXES and not _is_hidden(path) and path.name != _PRINTED_CARDS


def unread_beside(party: Path) -> list[str]:
    """A party folder's other party files, which the app doesn't show and so the commands don't print."""
    return sorted(str(path) for path in party.parent.iterdir() if is_party_file(path) and path.name != party.name)


def _is_hidden(path: Path) -> bool:
    """Office programs keep lock files beside an open sheet."""
    return path.name.startswith((".", "~$"))


def _files_in(folder: Path, account: Account) -> list[Path]:
    def natural(path: Path) -> list[str]:
        return [part.zfill(12) if part.isdigit() else part for part in re.split(r"(\d+)", path.name.casefold())]

    try:
        entries = sorted(folder.iterdir(), key=lambda path: (natural(path), path.name))
    except OSError as error:
        account.problem(Problem(str(folder), f"can't be read: {error.strerror}."))
        return []
    files = []
    for entry in entries:
        # A broken link is neither a file nor a folder, and is tried so that its error is told.
        is_special = entry.exists() and not entry.is_file()
        if is_party_file(entry) and not is_special:
            files.append(entry)
        elif not _is_hidden(entry):
            account.other_files.append(f"{entry}{os.sep}" if is_special else str(entry))
    return files
