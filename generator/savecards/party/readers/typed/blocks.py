"""Where one character ends and the next begins."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from savecards.party.fields import MONSTER_FIELDS, SCORE_FIELDS, TOTAL_FIELDS
from savecards.party.readers.typed.pieces import Piece, Role

# A character has each of these once.
_SINGLE = {"name", "class", "level", "hp", "ac", "occupation", "augur", "player"}
# People add these to a generator's blocks by hand, above or below.
_ADDED = {"name", "player", "party", "bonus", "secret", "notes", "status", "portrait"}
_MOST_CUTS = 200


@dataclass
class Block:
    pieces: Sequence[Piece]
    stray: Piece | None = None  # a line that may be this character's or the next one's


@dataclass
class _Stats:
    """One character's run of numbers: the indexes of the first and last, and their fields."""

    first: int
    last: int
    fields: set[str] = field(default_factory=set)
    has_opener: bool = False

    @property
    def is_complete(self) -> bool:
        return len(self.fields & SCORE_FIELDS) >= 4 or self.fields >= TOTAL_FIELDS or bool(self.fields & MONSTER_FIELDS)


def blocks_of(pieces: Sequence[Piece]) -> list[Block]:
    """In order. A companion whose stats stand on its own line is lifted out of its owner's block."""
    companions: dict[int, list[Piece]] = {}
    for piece in pieces:
        companions.setdefault(piece.companion_line, []).append(piece)
    blocks = [*_blocks(companions.pop(0, [])), *map(Block, companions.values())]
    return sorted((block for block in blocks if block.pieces), key=lambda block: block.pieces[0].line)


def _blocks(pieces: Sequence[Piece]) -> Iterator[Block]:
    runs = _runs_of_stats(pieces)
    if not runs:
        yield Block(pieces)
        return
    start = 0
    for earlier, later in pairwise(runs):
        cut, stray = _cut(pieces, start, earlier, later)
        yield Block(pieces[start:cut], stray)
        start = cut
    yield Block(pieces[start:])


def _singles(piece: Piece) -> set[str]:
    if piece.heading and piece.heading.has_level:
        return {"heading", "name"} if piece.heading.name else {"heading"}
    return {piece.field} if piece.field in _SINGLE and piece.text else set()


def _names_someone(piece: Piece) -> bool:
    if piece.role is Role.TITLE:
        return piece.gap > 0 or piece.is_inline or piece.depth > 0 or piece.is_companion
    return piece.role in (Role.HEADING, Role.BANNER) or piece.field == "name"


def _runs_of_stats(pieces: Sequence[Piece]) -> list[_Stats]:
    runs: list[_Stats] = []
    singles: set[str] = set()  # of the present character, so far
    is_named = False
    between: list[Piece] = []
    for index, piece in enumerate(pieces):
        if piece.role is not Role.STAT or piece.field is None:
            between.append(piece)
            continue
        openers = [one for one in between if _names_someone(one)]
        new_singles = {single for one in between for single in _singles(one)}
        if not runs or _starts_another(piece.field, runs[-1], openers, bool(singles & new_singles), is_named):
            runs.append(
                _Stats(index, index, has_opener=bool(openers or new_singles & {"class", "level", "occupation"}))
            )
            singles, is_named = set(), False
        runs[-1].last = index
        runs[-1].fields.add(piece.field)
        singles |= new_singles
        # A monster's line is a whole creature, even if it names nobody.
        is_a_monsters_line = piece.field in MONSTER_FIELDS and any(
            one.field == "ac" and one.line == piece.line for one in between
        )
        is_named = is_named or bool(openers) or is_a_monsters_line
        between = []
    return _without_echoes(runs)


def _starts_another(stat: str, run: _Stats, openers: list[Piece], repeats: bool, is_named: bool) -> bool:
    if stat in run.fields:
        return True
    if not run.is_complete or not openers or not is_named:
        return False
    # A monster's Hit Dice come before its saves, and a section's title may stand between a character's numbers.
    if run.fields == {"hd"} and stat not in SCORE_FIELDS and not repeats:
        return False
    is_sure = repeats or any(one.role is not Role.TITLE or one.is_inline or one.is_companion for one in openers)
    return is_sure or stat in MONSTER_FIELDS or run.fields <= MONSTER_FIELDS


def _without_echoes(runs: list[_Stats]) -> list[_Stats]:
    """Numbers with nothing to say whose they are belong to the character above, which then has them twice."""
    kept = runs[:1]
    for run in runs[1:]:
        is_like_the_last = run.is_complete and run.fields == kept[-1].fields and not kept[-1].has_opener
        is_a_monster = run.is_complete and run.fields & MONSTER_FIELDS
        if run.has_opener or is_like_the_last or is_a_monster or len(run.fields & SCORE_FIELDS) >= 4:
            kept.append(run)
        else:
            kept[-1].last = run.last
    return kept


def _cut(pieces: Sequence[Piece], start: int, earlier: _Stats, later: _Stats) -> tuple[int, Piece | None]:
    """The index at which the later character begins, and a line that could go either way."""
    between = _Between(pieces, start, earlier, later)
    cut = between.opener()
    while cut > between.low and pieces[cut].gap < 0 and not _identity(pieces[cut]):
        cut -= 1
    # Lines added by hand, in a paragraph that isn't the earlier character's, go with the nearer.
    first = cut
    while first > between.low and between.may_be_added(pieces[first - 1]):
        first -= 1
    cuts = [index for index in range(first, cut) if pieces[index].gap > 0]
    widest = max(pieces[index].gap for index in (*cuts, cut))
    cuts = [index for index in (*cuts, cut) if pieces[index].gap == widest]
    undecided = pieces[cuts[0] : cuts[-1]]
    if all(piece.field in between.above_the_earlier or piece.role is Role.GROUP for piece in undecided):
        return cuts[0], None
    # A name starts a character, so what stands a blank line above it is someone else's.
    return cuts[-1], None if "name" in between.later_has else undecided[0]


def _identity(piece: Piece) -> set[str]:
    """What a piece says of who someone is."""
    if piece.heading:
        said = {"name": piece.heading.name, "class": True, "level": piece.heading.has_level}
        if re.fullmatch(r"(?i)\W*(?:level|lvl)?[\W\d]*(?:st|nd|rd|th)?\W*(?:level)?", piece.heading.calling):
            del said["class"]
        return {kind for kind, is_said in said.items() if is_said}
    if piece.role in (Role.TITLE, Role.BANNER):
        return {"name" if piece.role is Role.TITLE else "banner"}
    return {piece.field} if piece.field in ("name", "class", "level", "occupation") else set()


class _Between:
    """The pieces between two characters' numbers."""

    def __init__(self, pieces: Sequence[Piece], start: int, earlier: _Stats, later: _Stats) -> None:
        self.pieces, self.low, self.high = pieces, earlier.last + 1, later.first
        self.above_the_earlier = {piece.field for piece in pieces[start : earlier.first] if piece.field}
        self.earlier_has = {kind for piece in pieces[start : self.low] for kind in _identity(piece)}
        self.earlier_is_a_monster = earlier.fields.isdisjoint(SCORE_FIELDS - {"int"})
        within = [piece for piece in pieces[later.first : later.last] if piece.field]
        self.later_has = {kind for piece in within for kind in _identity(piece)}
        self.breaks = [
            index for index in range(self.low, self.high + 1) if pieces[index].gap > 0 or pieces[index].depth
        ]

    def opener(self) -> int:
        """Going up from the later character's numbers: the last piece that says who it is."""
        found = None
        for index in range(self.high - 1, max(self.low, self.high - _MOST_CUTS) - 1, -1):
            piece = self.pieces[index]
            kinds = _identity(piece)
            if not kinds or self._is_loose_text(index, found):
                continue
            if kinds & self.later_has:
                if _is_sure(piece):
                    break
            elif self._is_the_earlier_ones(index, kinds, found):
                break
            else:
                found = index
                self.later_has |= kinds
                if piece.role is Role.BANNER:
                    break
        if found is None:
            return self.breaks[-1] if self.breaks else self.high
        # "Name:" may stand above its value.
        has_label_above = found > self.low and _identity(self.pieces[found - 1]) and not self.pieces[found - 1].text
        return found - 1 if has_label_above else found

    def may_be_added(self, piece: Piece) -> bool:
        return piece.role is Role.GROUP or (piece.field in _ADDED and not _identity(piece) & self.later_has)

    def _is_loose_text(self, index: int, found: int | None) -> bool:
        """A short line with a capital is a name only if it stands out, or stands directly above the rest."""
        piece = self.pieces[index]
        if _is_sure(piece):
            return False
        if piece.gap == 0 and self.pieces[index - 1].field == "name":
            return True  # the rest of a name that has wrapped
        headed = [
            one.depth for one in self.pieces[max(self.low, index - _MOST_CUTS) : index] if one.depth and _identity(one)
        ]
        if headed and (not piece.depth or min(headed) < piece.depth) and not piece.is_inline:
            return "name" in _identity(piece)
        following = self.high if found is None else found
        if piece.gap > 0 or piece.depth or piece.is_inline or piece.is_companion:
            return False
        is_directly_above = (
            all(one.gap < 0 for one in self.pieces[index + 2 : following + 1]) and self.pieces[index + 1].gap <= 0
        )
        return not is_directly_above or "name" not in self.earlier_has

    def _is_the_earlier_ones(self, index: int, kinds: set[str], found: int | None) -> bool:
        """A class or an occupation may follow the scores, where the earlier character has none yet."""
        piece = self.pieces[index]
        if not piece.field or piece.text == "0-level" or kinds <= self.earlier_has:
            return False
        following = self.high if found is None else found
        is_apart_from_earlier = bool(self.breaks) and self.breaks[0] <= index
        is_apart_from_later = any(one.gap > 0 for one in self.pieces[index + 1 : following + 1])
        if self.earlier_is_a_monster and is_apart_from_earlier:
            return False
        return is_apart_from_later or not (is_apart_from_earlier or self.earlier_is_a_monster)


def _is_sure(piece: Piece) -> bool:
    """Whether a piece says who someone is beyond doubt, as a label or a class with its level does."""
    return piece.role is not Role.TITLE and (piece.heading is None or piece.heading.has_level)
