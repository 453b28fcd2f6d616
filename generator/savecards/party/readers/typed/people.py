"""Who a block is about: its name, and anyone else who stands in it."""

import re
from collections.abc import Iterator, Sequence

from savecards.party.fields import MONSTER_FIELDS, SCORE_FIELDS
from savecards.party.readers.typed.headings import as_title
from savecards.party.readers.typed.labels import is_known_label
from savecards.party.readers.typed.pieces import Piece, Role


def is_datum(piece: Piece) -> bool:
    return (
        piece.role is Role.STAT
        or (piece.heading is not None and piece.heading.has_level)
        or bool(piece.field and piece.text)
    )


def first_datum(pieces: Sequence[Piece]) -> int:
    return next((index for index, piece in enumerate(pieces) if is_datum(piece)), len(pieces))


def has_name(pieces: Sequence[Piece]) -> bool:
    return any((piece.field == "name" and piece.text) or (piece.heading and piece.heading.name) for piece in pieces)


def people_within(pieces: Sequence[Piece]) -> Iterator[Sequence[Piece]]:
    """A second name is someone else, who has no numbers to save with: "Tom, Fighter 1" or "Mule: AC 7"."""
    start, is_named = 0, False
    section_end = _section_end(pieces)
    for index, piece in enumerate(pieces):
        if index == section_end:
            yield pieces[start:index]
            start, is_named = index, False
        names = (piece.field == "name" and (bool(piece.text) or is_named)) or _opens_a_stat_line(pieces, index)
        names = names or (piece.heading is not None and piece.heading.has_level and bool(piece.heading.name))
        follows_a_stat_line = piece.heading is not None and _has_a_monsters_line(pieces[max(start, index - 60) : index])
        if names and (is_named or follows_a_stat_line) and piece.gap >= 0:
            yield pieces[start:index]
            start = index
        is_named = is_named or names
    yield pieces[start:]


def _section_end(pieces: Sequence[Piece]) -> int | None:
    """After a character's last number, a group's heading or one higher than its own starts something else."""
    stats = [index for index, piece in enumerate(pieces) if piece.role is Role.STAT]
    if not stats:
        return None
    own_depth = next((one.depth for one in reversed(pieces[: first_datum(pieces) + 1]) if one.depth), 0)
    for index in range(stats[-1] + 1, len(pieces)):
        depth = pieces[index].depth
        if depth and (depth < own_depth or pieces[index].role is Role.GROUP):
            return index
    return None


def _has_a_monsters_line(pieces: Sequence[Piece]) -> bool:
    """Such a line is a whole creature, even if it names nobody."""
    lines = {piece.line for piece in pieces if piece.field == "ac"}
    lines |= {piece.line for piece in pieces if piece.role is Role.TITLE and piece.is_inline}
    return any(piece.field in MONSTER_FIELDS and piece.line in lines for piece in pieces)


def _opens_a_stat_line(pieces: Sequence[Piece], index: int) -> bool:
    title = pieces[index]
    if title.role is not Role.TITLE or title.gap < 0:
        return False
    following = [piece.field for piece in pieces[index + 1 : index + 12]]
    if title.is_inline:
        return "ac" in following[:3] and (
            index == 0 or any(piece.field == "ac" for piece in pieces[max(0, index - 30) : index]) or "hd" in following
        )
    return (
        title.gap > 0
        and "hd" in following
        and not any(piece.role is Role.STAT for piece in pieces[max(0, index - 60) : index])
        and SCORE_FIELDS.isdisjoint(following)
    )


def name_of(pieces: Sequence[Piece]) -> Piece | None:
    """The title nearest above the character's first fact, with nothing between but sentences and labels."""
    if has_name(pieces):
        return None
    above = pieces[: first_datum(pieces)]
    if len(above) == len(pieces):
        return None
    if monster := _running_name(above, pieces):
        return monster
    headed = [piece for piece in above if piece.depth and piece.role is Role.TITLE]
    if headed:
        return headed[-1]
    for piece in reversed(above):
        if piece.role is Role.TITLE and (piece.gap != 0 or piece is pieces[0] or piece.is_inline or piece is above[-1]):
            is_second_line = piece.gap == 0 and piece is not pieces[0] and not piece.is_inline
            return None if is_second_line and pieces[len(above)].gap > 0 else piece
        if piece.role is Role.BANNER or (piece.role is Role.TITLE and pieces[len(above)].gap > 0):
            return None
        is_a_short_line = piece.role is Role.TEXT and len(piece.text) < 30 and not piece.text.endswith(".")
        if is_a_short_line and piece.gap == 0 and pieces[len(above)].gap > 0:
            return None
    return None


def _running_name(above: Sequence[Piece], pieces: Sequence[Piece]) -> Piece | None:
    """An adventure may name a monster in passing: "4 orcs (AC 7" or "Skeleton: as a zombie, but AC 7"."""
    if not above or not above[-1].is_inline or any(piece.role is Role.TITLE for piece in above[-8:]):
        return None
    last = above[-1]
    if last.field or any(piece.field in SCORE_FIELDS for piece in pieces[:40]):
        return None
    if last.label:
        name = "" if is_known_label(last.label) else last.label
    else:
        name = re.sub(r"(?i)^(?:.* )?\d+ |^(?:an?|the) ", "", last.text[-80:].rpartition(". ")[2].strip(" (:"))
    if not name or len(name.split()) > 3 or not as_title(name.capitalize()):
        return None
    last.role, last.label, last.text = Role.TITLE, "", name[0].upper() + name[1:]
    return last
