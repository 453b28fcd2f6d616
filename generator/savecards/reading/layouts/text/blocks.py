"""Where one character's numbers end and the next one's begin. `openings` then finds where each starts."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from savecards.reading.layouts.text.pieces import Piece, Role
from savecards.reading.words.fields import IDENTITY_FIELDS, MONSTER_FIELDS, SCORE_FIELDS, STAT_FIELDS, TOTAL_FIELDS

FURTHEST_BACK = 300  # pieces, from a character's first number to its name
_ENOUGH_SCORES = 4
_FEWEST_SCORES = 3
_ONCE_EACH = {"hp", "ac", "morale"}


@dataclass
class Block:
    """Places are indexes of pieces."""

    first: int  # of its numbers
    last: int
    start: int = 0
    stats: set[str] = field(default_factory=set)
    identity: set[str] = field(default_factory=set)  # which of a name, class, level and occupation it has
    title: Piece | None = None  # what names it, where no label or header does
    headers: list[Piece] = field(default_factory=list)

    @property
    def is_complete(self) -> bool:
        has_scores = len(self.stats & SCORE_FIELDS) >= _ENOUGH_SCORES
        return has_scores or self.stats >= TOTAL_FIELDS or not self.stats.isdisjoint(MONSTER_FIELDS)

    @property
    def is_monster(self) -> bool:
        """One with Hit Dice may have a score or two, such as its Intelligence."""
        scores = self.stats & SCORE_FIELDS
        return len(scores) < _FEWEST_SCORES if self.stats & {"hd", "saves as"} else bool(self.stats) and not scores

    def take(self, piece: Piece) -> None:
        self.identity |= piece.identity
        self.headers += [piece] if piece.header else []
        self.start = min(self.start, piece.index)


def runs_of_stats(pieces: Sequence[Piece]) -> list[Block]:
    runs: list[Block] = []
    introduced: list[bool] = []  # for each run, whether anything before it says who it is
    seen: set[str] = set()  # of the present run: what a character has only once
    for piece in pieces:
        if piece.role is not Role.STAT:
            continue
        between = pieces[max(runs[-1].last + 1 if runs else 0, piece.index - FURTHEST_BACK) : piece.index]
        said = {kind for one in between for kind in (*one.identity, *_ONCE_EACH & {one.field})}
        if not runs or piece.field in runs[-1].stats or _starts_another(pieces, piece, between, runs[-1], seen & said):
            runs.append(Block(piece.index, piece.index, piece.index))
            introduced.append(not said.isdisjoint(IDENTITY_FIELDS))
            seen = {"name" for one in between if one.role is Role.TITLE}
        runs[-1].last = piece.index
        runs[-1].stats.add(piece.field)
        seen |= said
    kept = runs[:1]
    for run, is_introduced in zip(runs[1:], introduced[1:], strict=True):
        if run.is_complete or is_introduced or len(run.stats) > 1:
            kept.append(run)
        elif not kept[-1].is_monster:  # a lone number is the character's above, which then has it twice
            kept[-1].last = run.last
    return kept


def _starts_another(
    pieces: Sequence[Piece], stat: Piece, between: Sequence[Piece], run: Block, repeated: set[str]
) -> bool:
    """Whether someone new stands between a run and a stat that it doesn't yet have."""
    if not run.is_complete:
        return False
    for piece in between:
        introduces = piece.is_a_firm_header or piece.field in ("name", "class")
        if piece.role is Role.BANNER or (introduces and (run.is_monster or piece.identity & repeated)):
            return True
        # "Ogre: AC 5" is someone, but "Defences: Fort +1" is more of the same one.
        if (
            piece.role is Role.TITLE
            and piece.is_inline
            and pieces[piece.index + 1].field not in (*STAT_FIELDS, "saves as", "book saves")
        ):
            return True
        if run.is_monster and piece.name and piece.line.is_bullet and piece in stat.parents:
            return True
        if piece.is_companion and piece.text and stat.index - piece.index <= 4:
            return True
    # A title may be a name or a section of the same sheet, so it takes more.
    if not any(piece.name and (piece.gap or piece.depth) for piece in between):
        return False
    has_morale = any(piece.field == "morale" for piece in pieces[stat.index - len(between) : stat.index + 12])
    return bool(repeated) or (stat.field in ("hd", "saves as") and has_morale and not run.is_monster)
