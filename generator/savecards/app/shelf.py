"""The folder of parties: making, finding, renaming, copying, deleting and restoring them."""

import json
import os
import re
import shutil
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path
from threading import RLock

from savecards import Problem, UserError
from savecards.app import stored
from savecards.app.document import Document, new_id
from savecards.app.open_party import OpenParty
from savecards.app.saving import free_name, on_disk, save, write_whole
from savecards.common.errors import refusal
from savecards.common.files import WINDOWS_DEVICES, read_bytes
from savecards.common.text import clean, quote
from savecards.folders.folder import inside
from savecards.folders.layout import is_party_folder

DELETED = ".deleted"
MAX_NAME_LETTERS = 60
# A page knows a party by an id, so that its edits follow a renaming, and never reach another of the same name.
_IDENTITY = ".savecards/id.json"
_NOT_IN_A_NAME = re.compile(rf'[<>:"/\\|?*]|^[. ]+|[. ]+$|^(?:{WINDOWS_DEVICES})(?=\.|$)', re.IGNORECASE)


class NoSuchPartyError(UserError):
    pass


class Shelf:
    def __init__(self, folder: Path) -> None:
        self.folder = folder.absolute()
        self.lock = RLock()  # held by whoever uses the shelf or one of its parties
        self._open: dict[str, OpenParty] = {}

    def parties(self) -> dict[str, Path]:
        return _parties_in(self.folder)

    def deleted(self) -> dict[str, Path]:
        return _parties_in(self.folder / DELETED)

    def open(self, party_id: str) -> OpenParty:
        """As its folder is now."""
        folder = _found(party_id, self.parties())
        if party := self._open.get(party_id):
            party.folder = folder
            party.refresh()
        else:
            party = self._open[party_id] = OpenParty(folder)
        return party

    def make(self, name: str, document: Document) -> str:
        return self.make_of_files(name, stored.files_of(document))

    def make_of_files(self, name: str, files: Mapping[str, bytes]) -> str:
        def fill(draft: Path) -> None:
            for file, content in files.items():
                write_whole(inside(draft, file, name), content)

        return self._made(name, fill)

    def holding(self, name: str, files: Mapping[str, bytes]) -> str | None:
        """A party made under this name that still has just these files' contents."""
        for party_id, folder in self.parties().items():
            if re.fullmatch(rf"{re.escape(safe_name(name))}(?: \d+)?", folder.name):
                with suppress(UserError):
                    shown = (file for file in files if file != stored.NOTES)
                    if all(read_bytes(inside(folder, file, name)) == files[file] for file in shown):
                        return party_id
        return None

    def copy(self, party_id: str) -> str:
        original = self.open(party_id).folder
        return self._made(
            f"{original.name[: MAX_NAME_LETTERS - 5]} copy",
            lambda draft: shutil.copytree(original, draft, symlinks=True),
        )

    def rename(self, party_id: str, typed: str) -> None:
        folder, name = _found(party_id, self.parties()), clean(typed)
        if not name or name != safe_name(name):
            raise refusal(
                "",
                f"A party’s name is its folder’s, so it needs 1 to {MAX_NAME_LETTERS} letters, "
                'none of < > : " / \\ | ? *, and no dot at either end.',
            )
        if name.casefold() != folder.name.casefold() and free_name(self.folder, name, has_an_ending=False) != name:
            raise refusal("", f"There is already a party called {quote(name)}.")
        self._move(party_id, folder, self.folder / name)

    def delete(self, party_id: str) -> None:
        folder, bin_folder = _found(party_id, self.parties()), inside(self.folder, DELETED, DELETED)
        self._move(party_id, folder, bin_folder / free_name(bin_folder, folder.name, has_an_ending=False))

    def restore(self, party_id: str) -> None:
        folder = _found(party_id, self.deleted())
        self._move(party_id, folder, self.folder / free_name(self.folder, folder.name, has_an_ending=False))

    def _made(self, name: str, fill: Callable[[Path], object]) -> str:
        """It appears whole, or not at all."""
        party_id = new_id()
        draft = self.folder / f".making-{party_id}"
        try:
            with on_disk(self.folder):
                name = free_name(self.folder, safe_name(name) or "Party", has_an_ending=False)
                fill(draft)
                save(draft, _identity(party_id, name))
                OpenParty(draft)  # refuses what could never be opened
                draft.rename(self.folder / name)
        except UserError as error:
            told = (Problem(one.place.replace(str(draft), name), one.message) for one in error.problems)
            raise type(error)(*told) from None
        finally:
            shutil.rmtree(draft, ignore_errors=True)
        return party_id

    def _move(self, party_id: str, folder: Path, target: Path) -> None:
        with on_disk(self.folder):
            save(folder, _identity(party_id, target.name))
            target.parent.mkdir(exist_ok=True)
            folder.rename(target)


def safe_name(name: str) -> str:
    """One that a folder or a file can have on any system."""
    return clean(_NOT_IN_A_NAME.sub(" ", clean(name)[:MAX_NAME_LETTERS])).strip(". ")


def _identity(party_id: str, name: str) -> dict[str, bytes]:
    return {_IDENTITY: json.dumps({"id": party_id, "name": name}).encode()}


def _found(party_id: str, parties: Mapping[str, Path]) -> Path:
    if party_id not in parties:
        raise NoSuchPartyError(Problem("", "That party has been deleted or moved."))
    return parties[party_id]


def _parties_in(shelf: Path) -> dict[str, Path]:
    """By id, in the order of their names. A folder that was copied by hand leaves the id to its original."""
    try:
        folders = [path for path in shelf.iterdir() if not path.name.startswith(".") and not path.is_symlink()]
    except FileNotFoundError, NotADirectoryError:
        return {}
    except OSError as error:
        raise refusal(shelf, f"can’t be read: {error.strerror}.") from None
    claims = [(_claim(folder), folder) for folder in folders if folder.is_dir() and is_party_folder(folder)]
    parties: dict[str, Path] = {}
    for (party_id, _), folder in sorted(claims, key=lambda claim: (claim[0][1] != claim[1].name, claim[1])):
        while not party_id or party_id in parties:
            party_id = stored.digest(os.fsencode(party_id + folder.name))[:12]
        parties[party_id] = folder
    return dict(sorted(parties.items(), key=lambda party: party[1].name.casefold()))


def _claim(folder: Path) -> tuple[str, str]:
    with suppress(UserError, ValueError, LookupError, TypeError):
        kept = json.loads(read_bytes(inside(folder, _IDENTITY, folder.name)))
        if re.fullmatch(r"[0-9a-f]{12}", kept["id"]):
            return kept["id"], kept["name"]
    return "", ""
