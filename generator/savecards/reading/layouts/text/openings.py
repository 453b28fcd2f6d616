"""Where a character starts, and what names it. The search goes up from its first number."""

from collections import Counter
from collections.abc import Sequence

from savecards.reading.layouts.text.blocks import FURTHEST_BACK, Block
from savecards.reading.layouts.text.pieces import Piece, Role

_MOST_PARAGRAPHS_OF_DESCRIPTION = 4


def find_openings(pieces: Sequence[Piece], blocks: Sequence[Block]) -> None:
    held = Counter(parent for block in blocks for parent in pieces[block.first].parents if parent.depth)
    for earlier, block in zip([None, *blocks], blocks, strict=False):
        _Opening(pieces, block, earlier, held).find()


class _Opening:
    def __init__(self, pieces: Sequence[Piece], block: Block, earlier: Block | None, held: Counter[Piece]) -> None:
        self.pieces, self.block, self.earlier = pieces, block, earlier
        self.floor = max(earlier.last + 1 if earlier else 0, block.first - FURTHEST_BACK)
        self.heading = self._own_heading(held)
        self.above = pieces[self.heading.index if self.heading else self.floor : block.first]

    def find(self) -> None:
        block = self.block
        for piece in self.pieces[block.first : block.last]:
            if not piece.header or (piece.is_a_firm_header and not piece.header.name):
                block.take(piece)
        inline = self._inline_title()
        if block.is_monster and inline:
            block.title = inline
        else:
            self._take_identity(is_firm=True)
            is_named_inline = any(one.is_inline and one.header for one in self.above[-4:])
            if "level" not in block.identity and (not block.is_monster or is_named_inline):
                self._take_identity(is_firm=False)
        if "name" not in block.identity:
            block.title = block.title or self._title() or inline
        for opener in filter(None, (block.title, None if block.is_monster else self.heading)):
            block.start = min(block.start, opener.index)
        block.identity |= {"name"} if block.title else set()
        self._take_labels_above()

    def _own_heading(self, held: Counter[Piece]) -> Piece | None:
        """The outermost that holds no one else. A numbered one is a room's, if another is within it."""
        parents = self.pieces[self.block.first].parents
        own = [
            one
            for one in parents
            if one.depth and held[one] == 1 and one.index >= self.floor and (one.name or one.header)
        ]
        unnumbered = [one for one in own if not (one.name and one.name.is_numbered)]
        # Under a page's title, the heading straight above the class is the name.
        above_the_class = [one for one in unnumbered if one.name and self.pieces[one.index + 1].is_a_firm_header]
        return next(iter(above_the_class or unnumbered or own), None)

    def _inline_title(self) -> Piece | None:
        """The "Ogre" of "Ogre: AC 5, HD 4", on the line of the first number or one that leads on to it."""
        for piece in reversed(self.above):
            # Before Hit Dice, the 6 of "Sack thief (6)" is how many there are, and no level.
            is_a_band = piece.name is not None and bool(piece.name.how_many) and "hd" in self.block.stats
            if piece.is_inline and (piece.role is Role.TITLE or is_a_band):
                return piece
            is_a_line_of_stats = piece.role is Role.LABELLED and not piece.identity and not piece.gap
            if piece.starts_line and not is_a_line_of_stats:
                break
        return None

    def _take_identity(self, is_firm: bool) -> None:
        block = self.block
        for piece in reversed(self.above):
            is_apart = piece.paragraph != self.pieces[block.start].paragraph
            if "name" in block.identity and is_apart and is_firm:
                return
            if piece.role is Role.BANNER and "name" not in block.identity:
                block.start = piece.index
                return
            if block.is_monster and piece.depth and piece.role is Role.TITLE:
                return
            kinds = piece.identity
            if not kinds or piece in block.headers or (piece.header and piece.header.is_firm != is_firm):
                continue
            if "name" in kinds & block.identity or self._is_the_earliers(piece):
                return
            if kinds - block.identity and (not block.is_monster or self._suits_a_monster(piece)):
                block.take(piece)

    def _suits_a_monster(self, piece: Piece) -> bool:
        """A monster may be called "Dwarf", and "Level 2" above one is the dungeon's."""
        distance = self.pieces[self.block.start].paragraph - piece.paragraph
        if "hd" not in self.block.stats:
            return not piece.header or distance <= 1 or bool(piece.depth)
        if piece.header:
            return piece.header.has_level and piece.header.has_class and distance <= 1
        return piece.field in ("name", "class") or distance == 0

    def _is_the_earliers(self, piece: Piece) -> bool:
        """A class or an occupation may follow the scores, where the earlier character has none yet."""
        earlier = self.earlier
        if earlier is None or earlier.is_monster or piece.identity <= earlier.identity or piece.depth:
            return False
        opens = bool(piece.header) or piece.field == "name"
        if piece.paragraph == self.pieces[self.block.start].paragraph:
            return piece.paragraph == self.pieces[earlier.last].paragraph and not opens
        return not (opens and (piece.gap or self.pieces[piece.index - 1].identity))

    def _title(self) -> Piece | None:
        """A monster's bold line, the block's heading or bullet, its first line, the nearest heading, or one above."""
        top, titles = self.pieces[self.block.start], self._titles()
        beside = [
            one for one in titles if top.paragraph - one.paragraph <= 1 and not one.depth and not one.line.is_bullet
        ]
        choices = (
            [one for one in beside[-1:] if self.block.is_monster and one.line.bold],
            [self.heading] if self.heading and self.heading.name else [],
            [one for one in titles[-1:] if one.line.is_bullet and one in top.parents],
            [one for one in beside if one.paragraph == top.paragraph],
            [one for one in reversed(titles) if one.depth],
            [
                one
                for one in reversed(titles)
                if top.paragraph - one.paragraph <= _MOST_PARAGRAPHS_OF_DESCRIPTION and self._stands_alone(one)
            ],
        )
        return next((one for choice in choices for one in choice), None)

    def _titles(self) -> list[Piece]:
        top = self.pieces[self.block.start]
        lines = [one for one in self.above if one.index < top.index]
        if self.earlier and self.pieces[self.earlier.last].paragraph == top.paragraph:
            lines = lines[-2:]  # with no blank line between, the others are the earlier character's
        return [one for one in lines if one.name and one.starts_line and not one.is_inline]

    def _stands_alone(self, title: Piece) -> bool:
        following = self.pieces[title.index + 1]
        return bool(title.gap) and (
            bool(following.gap) or following.role is Role.LABELLED or following.text.endswith(".")
        )

    def _take_labels_above(self) -> None:
        """The first of a stat line, and lines that were added by hand above a generator's block."""
        block, pieces = self.block, self.pieces
        index = block.start
        while index > self.floor and not pieces[index].gap and not pieces[index].depth:
            if pieces[index].starts_line and pieces[index - 1].role is not Role.LABELLED:
                break
            index -= 1
        if pieces[index].gap or not block.identity:
            block.start = index
