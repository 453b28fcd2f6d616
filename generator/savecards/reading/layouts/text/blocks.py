"""Where one character ends and the next begins, and which piece names each."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from savecards.reading.grammar.headings import heading_of
from savecards.reading.layouts.records import is_about_followers
from savecards.reading.layouts.text.pieces import Piece, Role
from savecards.reading.layouts.text.scopes import caption_of
from savecards.reading.words.fields import IDENTITY_FIELDS, MONSTER_FIELDS, SCORE_FIELDS, STAT_FIELDS, TOTAL_FIELDS
from savecards.reading.words.lexicon import Lexicon
from savecards.reading.words.tokens import Tag, has_any

_FURTHEST_BACK = 300  # pieces, from a character's first number to its name
_ENOUGH_SCORES = 4
_FEWEST_SCORES = 3
_ONCE_EACH = ("hp", "ac", "morale")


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
        return (
            len(self.stats & SCORE_FIELDS) >= _ENOUGH_SCORES
            or self.stats >= TOTAL_FIELDS
            or bool(self.stats & MONSTER_FIELDS)
        )

    @property
    def is_monster(self) -> bool:
        scores = self.stats & SCORE_FIELDS
        return bool(self.stats - scores) and len(scores) < (_FEWEST_SCORES if self.stats & {"hd", "saves as"} else 1)


def blocks_of(pieces: Sequence[Piece], lexicon: Lexicon) -> list[Block]:
    blocks = _runs_of_stats(pieces)
    held = Counter(parent for block in blocks for parent in pieces[block.first].parents if parent.depth)
    earlier = None
    for block in blocks:
        _Opening(pieces, block, earlier, held).find()
        earlier = block
    spans = [(0, 0), *((block.start, block.last + 1) for block in blocks), (len(pieces), 0)]
    for (_, low), (high, _), earlier in zip(spans, spans[1:], [None, *blocks], strict=False):
        blocks += _without_numbers(pieces, range(low, high), earlier, lexicon)
    return sorted(blocks, key=lambda block: block.start)


def identity_of(piece: Piece) -> set[str]:
    """What a piece says of who someone is."""
    if header := piece.header:
        said = {
            "name": header.name,
            "class": header.has_class,
            "level": header.has_level,
            "occupation": header.occupation,
        }
        return {kind for kind, is_said in said.items() if is_said}
    return {piece.field} if piece.field in IDENTITY_FIELDS and piece.text else set()


def _runs_of_stats(pieces: Sequence[Piece]) -> list[Block]:
    runs: list[Block] = []
    seen: set[str] = set()  # of the present character: the fields that one has only once
    for index, piece in enumerate(pieces):
        if piece.role is not Role.STAT:
            continue
        between = pieces[max(runs[-1].last + 1 if runs else 0, index - _FURTHEST_BACK) : index]
        singles = {kind for one in between for kind in (*identity_of(one), *({one.field} & set(_ONCE_EACH)))}
        if (
            not runs
            or piece.field in runs[-1].stats
            or _starts_another(pieces, index, between, runs[-1], bool(seen & singles))
        ):
            runs.append(Block(index, index, identity=singles | {"title" for one in between if one.name}))
            seen = set()
        runs[-1].last = index
        runs[-1].stats.add(piece.field)
        seen |= singles
    # A number with nothing to say whose it is belongs to the character above, which then has it twice.
    kept = runs[:1]
    for run in runs[1:]:
        if run.is_complete or run.identity & IDENTITY_FIELDS or len(run.stats) > 1:
            kept.append(run)
        elif not kept[-1].is_monster:
            kept[-1].last = run.last
    return [Block(run.first, run.last, stats=run.stats) for run in kept]


def _starts_another(pieces: Sequence[Piece], index: int, between: Sequence[Piece], run: Block, repeats: bool) -> bool:
    if not run.is_complete:
        return False
    stat = pieces[index].field
    for offset, piece in enumerate(between, index - len(between)):
        is_named = piece.header is not None and piece.header.is_firm and piece.header.has_level
        if piece.role is Role.BANNER or (
            (is_named or piece.field == "name") and (repeats or run.is_monster) and piece.starts_line
        ):
            return True
        if piece.is_companion and piece.text and not piece.is_inline and offset >= index - 4:
            return True
        if (
            piece.role is Role.TITLE
            and piece.is_inline
            and pieces[offset + 1].field not in (*STAT_FIELDS, "saves as", "book saves")
        ):
            return True
    if not any(piece.name and (piece.gap or piece.depth) for piece in between):
        return False
    has_morale = any(piece.field == "morale" for piece in pieces[index - len(between) : index + 12])
    if stat in MONSTER_FIELDS:
        return repeats or (not run.is_monster and has_morale and stat != "book saves")
    return repeats or (run.is_monster and "hd" in run.stats and stat in SCORE_FIELDS and any(map(identity_of, between)))


class _Opening:
    """Goes up from a character's first number, to find where it starts."""

    def __init__(self, pieces: Sequence[Piece], block: Block, earlier: Block | None, held: Counter[Piece]) -> None:
        self.pieces, self.block, self.earlier, self.held = pieces, block, earlier, held
        self.low = max(earlier.last + 1 if earlier else 0, block.first - _FURTHEST_BACK)
        self.above = pieces[self.low : block.first]

    def find(self) -> None:
        block = self.block
        block.start = block.first
        for piece in self.pieces[block.first : block.last]:
            if not piece.header or (piece.header.is_firm and piece.header.has_level and not piece.header.name):
                self._take(piece)
        heading = self._own_heading()
        if heading:
            self.low = self.pieces.index(heading, self.low)
        inline = self._inline_title()
        if not (inline and block.is_monster):
            self._take_identity(is_firm=True)
            if not block.identity & {"class", "level"} or (not block.is_monster and "level" not in block.identity):
                self._take_identity(is_firm=False)
        if "name" not in block.identity:
            block.title = (inline if block.is_monster else None) or self._title(heading) or inline
        for opener in (block.title, None if block.is_monster else heading):
            if opener:
                block.start = min(block.start, self.pieces.index(opener, block.first - len(self.above)))
        block.identity |= {"name"} if block.title else set()
        self._take_labels_above()

    def _take(self, piece: Piece) -> None:
        self.block.identity |= identity_of(piece)
        self.block.headers += [piece] if piece.header else []

    def _own_heading(self) -> Piece | None:
        """The outermost that holds no one else. A numbered one is a room's, if another is within it."""
        own = [one for one in self.pieces[self.block.first].parents if one.depth and self.held[one] == 1]
        named = [one for one in own if (one.name or one.header) and one in self.above]
        return next((one for one in named if not (one.name and one.name.is_numbered)), named[0] if named else None)

    def _inline_title(self) -> Piece | None:
        for index in range(self.block.first - 1, self.low - 1, -1):
            piece = self.pieces[index]
            if piece.role is Role.TITLE and piece.is_inline:
                return piece
            if (
                piece.role is not Role.LABELLED
                or piece.paragraph != self.pieces[self.block.first].paragraph
                or identity_of(piece)
            ):
                if piece.starts_line and not piece.text[:1].isdigit() and not piece.text.startswith("("):
                    break
        return None

    def _take_identity(self, is_firm: bool) -> None:
        block, pieces = self.block, self.pieces
        for index in range(block.first - 1, self.low - 1, -1):
            piece, kinds = pieces[index], identity_of(pieces[index])
            is_apart = piece.paragraph != pieces[block.start].paragraph
            if piece.role is Role.BANNER and "name" not in block.identity:
                block.start = min(block.start, index)
                return
            is_another_section = piece.depth and not kinds and piece.name and index > self.low
            if ("name" in block.identity and is_apart and is_firm) or (block.is_monster and is_another_section):
                return
            if not kinds or piece in block.headers or (piece.header and piece.header.is_firm != is_firm):
                continue
            if "name" in kinds & block.identity or self._is_the_earliers(index, kinds):
                return
            if (
                block.is_monster
                and (not piece.header or not piece.header.has_level)
                and "hd" in block.stats
                and piece.field != "name"
            ):
                if piece.field != "class" and not (piece.field == "level" and not is_apart):
                    continue
            if (
                block.is_monster
                and (
                    not is_firm
                    or (is_apart and pieces[block.start].paragraph - piece.paragraph > 1 and not piece.depth)
                )
                and piece.header
            ):
                continue
            if kinds - block.identity:
                self._take(piece)
                block.start = min(block.start, index)

    def _is_the_earliers(self, index: int, kinds: set[str]) -> bool:
        """A class or an occupation may follow the scores, where the earlier character has none yet."""
        earlier, piece = self.earlier, self.pieces[index]
        if earlier is None or earlier.is_monster or kinds <= earlier.identity or piece.depth:
            return False
        if piece.paragraph == self.pieces[self.block.start].paragraph:
            return piece.paragraph == self.pieces[earlier.last].paragraph and "name" not in kinds and not piece.header
        starts_its_paragraph = piece.gap > 0 or bool(identity_of(self.pieces[index - 1]))
        return not (starts_its_paragraph and ("name" in kinds or piece.header))

    def _title(self, heading: Piece | None) -> Piece | None:
        """A bold line just above the numbers, the block's own heading, its first line, or else the nearest heading."""
        top = self.pieces[self.block.start]
        above = self.pieces[self.low : self.block.start + (top.header is not None)]
        titles = [
            one
            for one in above
            if one.name and one.starts_line and not one.is_inline and (one is not top or self.block.is_monster)
        ]
        titles = [one for one in titles if not one.label or not one.text or one.is_companion]
        if self.earlier and self.pieces[self.earlier.last].paragraph == top.paragraph:
            titles = [one for one in titles if one in above[-2:]]
        beside = [
            one for one in titles if top.paragraph - one.paragraph <= 1 and not one.depth and not one.line.is_bullet
        ]
        if self.block.is_monster and beside and beside[-1].line.bold:
            return beside[-1]
        if heading and heading.name:
            return heading
        nearest = next((one for one in reversed(titles) if one.depth), None)
        own = [one for one in beside if one.paragraph == top.paragraph]
        if own or nearest:
            return own[0] if own else nearest
        for one in reversed(titles):
            following = self.pieces[self.pieces.index(one, self.low) + 1]
            stands_alone = following.gap > 0 or following.role is Role.LABELLED or following.text.endswith(".")
            if one.gap and stands_alone and top.paragraph - one.paragraph <= 4:
                return one
        return None

    def _take_labels_above(self) -> None:
        """Lines that were added by hand above a generator's block, and the first of a stat line."""
        block, pieces = self.block, self.pieces
        index = block.start
        while index > block.first - len(self.above) and not pieces[index].gap and not pieces[index].depth:
            if pieces[index - 1].role is not Role.LABELLED and pieces[index].starts_line:
                break
            index -= 1
        is_its_own_paragraph = pieces[index].gap > 0 or index == 0
        if is_its_own_paragraph or not block.identity:
            block.start = index


def _without_numbers(pieces: Sequence[Piece], span: range, earlier: Block | None, lexicon: Lexicon) -> Iterator[Block]:
    """Those with no numbers to save with: "Tom, Fighter 1" or "Mule: AC 7". A class in passing is no one."""
    has = earlier.identity if earlier else {"name", "class", "level"}
    for index in span:
        piece, header = pieces[index], pieces[index].header
        near = [
            one
            for one in pieces[index + 1 : min(index + 8, span.stop)]
            if one.paragraph <= piece.paragraph + bool(piece.depth)
        ]
        has_a_body = any(one.field in ("ac", "hp") and (one.line is piece.line or not piece.is_inline) for one in near)
        kinds = identity_of(piece)
        is_beside = earlier is not None and piece.paragraph == pieces[earlier.last].paragraph
        if (
            earlier
            and kinds
            and not kinds & has
            and not earlier.is_monster
            and (is_beside or not header or not header.name)
        ):
            if not header or header.is_firm:
                earlier.headers += [piece] if header else []
                has |= kinds
                continue
        captions = [caption_of(parent) for parent in piece.parents if not parent.header]
        are_followers = bool(captions) and is_about_followers(captions[-1], lexicon)
        is_elsewhere = any(
            has_any(heading_of(one, lexicon).tokens, Tag.ELSEWHERE, Tag.UNUSED, Tag.PROSE) for one in captions
        )
        if header and header.name and header.has_level and header.has_class and not is_elsewhere:
            is_listed = earlier is None or not piece.parents or piece.depth or are_followers or piece.label
            if (
                (header.is_firm and is_listed)
                or (are_followers and not piece.label)
                or (has_a_body and piece.is_inline)
            ):
                yield Block(index, index, index, identity=kinds, headers=[piece])
                earlier, has = None, set(kinds)
        elif (piece.field == "name" and kinds & has) or (piece.role is Role.TITLE and piece.is_inline and has_a_body):
            yield Block(index, index, index, identity={"name"}, title=piece if piece.name else None)
            earlier, has = None, {"name"}
        elif (
            earlier is None
            and "class" in has
            and "class" in kinds
            and (not header or header.has_level and header.is_firm)
        ):
            title = pieces[index - 1] if index > span.start and pieces[index - 1].role is Role.TITLE else None
            if not header or (title and (title.depth or has_a_body)):
                yield Block(
                    index, index, index - bool(title), identity=kinds, title=title, headers=[piece] if header else []
                )
