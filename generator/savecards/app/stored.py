"""A document as the files of its folder."""

import hashlib
import json
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from savecards import Source, UserError
from savecards.app.document import Document, check_row_count, new_id
from savecards.app.matching import matches
from savecards.app.spreadsheet import as_csv, as_typed
from savecards.common.files import decode, read_bytes
from savecards.drafting import import_rows
from savecards.folders.folder import inside
from savecards.folders.layout import PARTY, SETTINGS
from savecards.folders.settings import LaterVersionError, options_in

# What only the app needs: the rows' ids, their ticks, and what each file last gave. Without it a party is still whole.
NOTES = ".savecards/rows.json"
_NOTES_VERSION = 1


class Files(NamedTuple):
    """What the folder holds now."""

    party: bytes
    settings: str
    rules: str


class Notes(NamedTuple):
    document: Document
    party_digest: str  # of the party.csv that the document's rows are
    done: list[str]  # the latest edits, so that one which is sent twice is made once


def read_files(folder: Path) -> Files:
    settings = text_of(folder, SETTINGS)
    try:
        rules_name = options_in(settings, SETTINGS).get("rules")
    except LaterVersionError:
        raise
    except UserError:  # the rows can still be edited, and the page says what is wrong
        rules_name = None
    rules = text_of(folder, rules_name) if rules_name else ""
    return Files(read_bytes(inside(folder, PARTY, folder.name)), settings, rules)


def text_of(folder: Path, name: str) -> str:
    path = inside(folder, name, SETTINGS)
    content = read_bytes(path)
    return decode(content, path).text if content else ""


def digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def read_notes(folder: Path) -> Notes:
    with suppress(UserError, ValueError, LookupError, TypeError, AttributeError, RecursionError):
        kept = json.loads(read_bytes(inside(folder, NOTES, folder.name)))
        if kept["version"] == _NOTES_VERSION:
            document = Document(
                _texts(kept["columns"]),
                {row_id: _texts(row) for row_id, row in kept["rows"].items()},
                str(kept["delimiter"]),
                unticked=frozenset(kept["unticked"]),
                revealed=frozenset(kept["revealed"]),
                imported={row_id: _texts(row) for row_id, row in kept["imported"].items()},
            )
            return Notes(document, kept["party"], list(kept["done"]))
    return Notes(Document(), "", [])


def _texts(mapping: Mapping[str, object]) -> dict[str, str]:
    return {key: str(text) for key, text in mapping.items()}


def with_rows_of(party: bytes, known: Document) -> tuple[Document, bool]:
    """The document once another program has saved party.csv, and whether every cell came in as it was typed."""
    file = Source(PARTY, party)
    options = {}
    with suppress(UserError):
        options = options_in(known.settings, SETTINGS)
    typed = as_typed(file, known, options.get("encoding"))
    read = typed or _as_read(file, known)
    ids = matches(known, read.rows, follows_renames=True)
    return replace(read, rows={ids.get(row_id, row_id): row for row_id, row in read.rows.items()}), typed is not None


def _as_read(file: Source, known: Document) -> Document:
    options = known.options()
    found = import_rows([file], known.house_rules(), level=options.get("level"), encoding=options.get("encoding"))
    if found.problems:
        raise UserError(*found.problems)
    check_row_count(len(found.rows))
    return replace(known, columns={}, rows={}).with_cells({new_id(): row for row in found.rows})


def notes_file(document: Document, party: bytes, done: Sequence[str]) -> bytes:
    notes = {
        "version": _NOTES_VERSION,
        "party": digest(party),
        "columns": document.columns,
        "delimiter": document.delimiter,
        "rows": document.rows,
        "unticked": sorted(document.unticked),
        "revealed": sorted(document.revealed),
        "imported": {row_id: row for row_id, row in document.imported.items() if row_id in document.rows},
        "done": done,
    }
    return json.dumps(notes).encode()


def files_of(document: Document) -> dict[str, bytes]:
    """Those of a new folder, but for its pictures."""
    party = as_csv(document)
    files = {PARTY: party, SETTINGS: document.settings.encode(), NOTES: notes_file(document, party, [])}
    rules = document.house_rules()
    return files | ({rules.name: rules.data} if rules else {})


def files_in(folder: Path) -> dict[str, bytes]:
    """All but the hidden ones, and links, which may lead anywhere."""
    files = {}
    for path in sorted(folder.rglob("*")):
        name = path.relative_to(folder)
        if path.is_file() and not path.is_symlink() and not any(part.startswith((".", "~$")) for part in name.parts):
            files[name.as_posix()] = read_bytes(inside(folder, name.as_posix(), folder.name))
    return files
