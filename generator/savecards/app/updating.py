"""What a newer file would change in a party.

Each row remembers what a file last gave it. So what the file has changed since is told from what was changed here.
"""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import NamedTuple

from savecards.app.choices import column_label
from savecards.app.document import Document, label_of, new_id
from savecards.app.matching import matches
from savecards.common.text import name_key
from savecards.folders.layout import PORTRAITS
from savecards.reading.export.rows import Row
from savecards.reading.words.fields import FIELDS, LIST_FIELDS, SCORE_FIELDS, TOTAL_FIELDS

_ENTRY = re.compile(r"(?:[^;,(]|\([^()]*\)|\()+")
_NEVER_UPDATED = ("number", "variant")  # reading fills these in


class CellChange(NamedTuple):
    heading: str
    label: str
    was: str
    text: str
    is_advised: bool  # if not, the party's own is kept unless the GM says otherwise


class RowUpdate(NamedTuple):
    row: str  # its id
    who: str
    given: Row  # by the file
    is_new: bool
    changes: list[CellChange]


def updates(document: Document, rows: Sequence[Row], file_columns: Collection[str]) -> list[RowUpdate]:
    """One for each of the file's rows. `file_columns` are fields that it has, though it may leave them empty."""
    newer = {new_id(): row for row in rows}
    ids = matches(document, newer)
    present = {heading for row in rows for heading in row} | set(file_columns)
    found = []
    for row_id, row in newer.items():
        if own_id := ids.get(row_id):
            changes = list(_changes(document.rows[own_id], document.imported.get(own_id, {}), row, present))
            found.append(RowUpdate(own_id, document.who(own_id), row, False, changes))
        else:
            found.append(RowUpdate(row_id, label_of(row) or "Someone unnamed", row, True, []))
    return found


def _changes(own: Row, last: Row, new: Row, present: Collection[str]) -> Iterator[CellChange]:
    for heading in dict.fromkeys([*new, *last, *(field for field in own if field in TOTAL_FIELDS)]):
        was, given = own.get(heading, ""), new.get(heading, "")
        if heading in _NEVER_UPDATED or name_key(was) == name_key(given):
            continue
        if heading in LIST_FIELDS or heading not in FIELDS:
            text = _merged(was, last.get(heading, ""), given)
            # A file without secrets may be the players' copy.
            is_advised = bool(given) or (heading in present and heading != "secret")
        elif given:
            lacks_its_picture = heading == "portrait" and bool(was) and not given.startswith(f"{PORTRAITS}/")
            text, is_advised = given, given != last.get(heading) and not lacks_its_picture
        else:
            # An old total would stand in for the level and the scores that have just come.
            is_outdated = heading in TOTAL_FIELDS and not SCORE_FIELDS.isdisjoint(new)
            text, is_advised = "", is_outdated and (heading in last or new.get("level") != own.get("level"))
        if text != was:
            yield CellChange(heading, column_label(heading), was, text, is_advised)


def _merged(own: str, last: str, new: str) -> str:
    """The file's entries, and those that were added here. One that was changed or taken out here stays so."""
    if own == last:
        return new
    before, now = _entries(last), _entries(new)
    dropped = [key for key in before if key not in now]
    coming = {key: entry for key, entry in now.items() if key not in before}
    resized = set(map(_without_size, coming))
    kept = {
        key: entry
        for key, entry in _entries(own).items()
        if not any(_is_or_answers(key, gone) for gone in dropped)
        and (key in now or _without_size(key) not in resized)  # "poison +2" gives way to "poison +4"
    }
    added = [entry for key, entry in coming.items() if not any(_is_or_answers(mine, key) for mine in kept)]
    return own if not added and len(kept) == len(_entries(own)) else _rejoined(own, kept, added)


def _entries(text: str) -> dict[str, str]:
    return {name_key(entry): entry.strip() for entry in _ENTRY.findall(text) if entry.strip()}


def _is_or_answers(own: str, given: str) -> bool:
    """An answer to a question is written in brackets after its entry."""
    return own == given or own.startswith(f"{given} (")


def _without_size(key: str) -> str:
    """The sign stays, since a curse is no bonus of another size."""
    return re.sub(r"[\d ]", "", key)


def _rejoined(own: str, kept: Mapping[str, str], added: Sequence[str]) -> str:
    """What stays keeps its own commas, since the words before one may bear on what follows."""
    pieces = [
        match[0] + own[match.end() : match.end() + 1] for match in _ENTRY.finditer(own) if name_key(match[0]) in kept
    ]
    return "; ".join(filter(None, ["".join(pieces).strip(" ,;"), *added]))
