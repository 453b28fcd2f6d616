"""Which rows of a newer file are the characters already in the party."""

from collections.abc import Callable, Hashable, Mapping
from functools import partial

from savecards.app.document import Document
from savecards.common.text import name_key
from savecards.reading.export.rows import Row
from savecards.reading.words.fields import SCORE_FIELDS

_ENOUGH_SCORES = 3


def _whole(row: Row) -> Hashable:
    return frozenset(row.items())


def _name(row: Row) -> Hashable:
    return name_key(row.get("name", ""))


def _name_and_party(row: Row) -> Hashable:
    return _name(row) and (_name(row), name_key(row.get("party", "")))


def _scores(row: Row, but: str = "") -> Hashable:
    """With the occupation, since two peasants may well roll alike."""
    scores = frozenset((field, row[field]) for field in SCORE_FIELDS - {but} if field in row)
    return len(scores) >= _ENOUGH_SCORES and (scores, name_key(row.get("occupation", "")))


def _number(row: Row) -> Hashable:
    """It is only a peasant's place in the file, so it counts where there are no scores to go by."""
    return not _scores(row) and "occupation" in row and (row.get("number"), name_key(row["occupation"]))


# One score may have changed, as when Luck is burnt.
_WITHOUT_A_NAME: list[Callable[[Row], Hashable]] = [
    _scores,
    *(partial(_scores, but=field) for field in sorted(SCORE_FIELDS)),
    _number,
]


def matches(document: Document, newer: Mapping[str, Row], follows_renames: bool = False) -> dict[str, str]:
    """From the ids of `newer` to the document's. The surest likeness is tried first, and namesakes go in order."""
    found: dict[str, str] = {}

    def pair(key_of: Callable[[Row], Hashable], known: Mapping[str, Row], needs_no_name: bool = False) -> None:
        if len(found) == len(newer):
            return
        taken = set(found.values())
        waiting: dict[Hashable, list[str]] = {}
        for row_id, row in known.items():
            if row_id in document.rows and row_id not in taken and (key := key_of(row)):
                waiting.setdefault(key, []).append(row_id)
        for new_id, row in newer.items():
            candidates = waiting.get(key_of(row)) if new_id not in found else None
            if candidates and not (needs_no_name and _name(row) and _name(known[candidates[0]])):
                found[new_id] = candidates.pop(0)

    for key_of in (_whole, _name_and_party, _name):
        pair(key_of, document.rows)
        pair(key_of, document.imported)  # it may have been renamed here since
    for likeness in _WITHOUT_A_NAME:
        # Two people with names are two people, though they were given the same scores.
        pair(likeness, document.rows, needs_no_name=not follows_renames)
        pair(likeness, document.imported, needs_no_name=True)
    return found
