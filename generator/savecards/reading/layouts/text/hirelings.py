"""Those with no numbers to save with: "Tom, Fighter 1" or "Mule: AC 7". A class in passing is no one."""

from collections.abc import Iterator, Sequence

from savecards.reading.grammar.headings import heading_of
from savecards.reading.layouts.records import is_about_followers
from savecards.reading.layouts.text.blocks import Block
from savecards.reading.layouts.text.pieces import Piece, Role
from savecards.reading.words.lexicon import Lexicon
from savecards.reading.words.tokens import Tag, has_any

_NEAR = 8  # pieces


def with_hirelings(pieces: Sequence[Piece], blocks: Sequence[Block], lexicon: Lexicon) -> list[Block]:
    """They stand between the blocks that have numbers."""
    everyone: list[Block] = []
    for earlier, later in zip([None, *blocks], [*blocks, None], strict=True):
        between = pieces[earlier.last + 1 if earlier else 0 : later.start if later else len(pieces)]
        if later and not earlier:  # front matter is about the page's own character
            between = [piece for piece in between if not piece.line.is_front_matter]
        everyone += [*_hirelings(between, earlier, pieces, lexicon), *filter(None, [later])]
    return everyone


def _hirelings(
    between: Sequence[Piece], owner: Block | None, pieces: Sequence[Piece], lexicon: Lexicon
) -> Iterator[Block]:
    for offset, piece in enumerate(between):
        if owner and _completes(owner, piece, pieces):
            owner.take(piece)
            continue
        near = [
            one for one in between[offset + 1 : offset + _NEAR] if one.paragraph <= piece.paragraph + bool(piece.depth)
        ]
        has_a_body = any(one.field in ("ac", "hp") for one in near)
        title = between[offset - 1] if offset and between[offset - 1].role is Role.TITLE else None
        block = Block(piece.index, piece.index, piece.index)
        if piece.role is Role.TITLE and piece.is_inline and has_a_body:
            block.title, block.identity = piece, {"name"}
        elif (
            (piece.field in ("name", "class") and piece.text and (piece.field == "name" or not (owner and owner.stats)))
            or (piece.header and piece.header.name and _is_listed(piece, has_a_body, owner is None, lexicon))
            or (piece.is_a_firm_header and "class" in piece.identity and title and (title.depth or has_a_body))
        ):
            block.take(piece)
        else:
            continue
        if title and "name" not in block.identity:
            block.title, block.start, block.identity = title, title.index, block.identity | {"name"}
        yield block
        owner = block


def _completes(owner: Block, piece: Piece, pieces: Sequence[Piece]) -> bool:
    """A name, class or level that follows the numbers, where the character above has none."""
    if not piece.identity or piece.identity & owner.identity or (owner.is_monster and piece.field != "name"):
        return False
    if piece.header is None:
        return True
    return piece.header.is_firm and (not piece.header.name or piece.paragraph == pieces[owner.last].paragraph)


def _is_listed(piece: Piece, has_a_body: bool, is_first: bool, lexicon: Lexicon) -> bool:
    """As one of the party. Under "Spells" or "Contacts", a name with a class is something else."""
    if not {"class", "level"} <= piece.identity:
        return False
    captions = [parent.caption for parent in piece.parents if not parent.header]
    if any(has_any(heading_of(one, lexicon).tokens, Tag.ELSEWHERE, Tag.UNUSED, Tag.PROSE) for one in captions):
        return False
    if (has_a_body and piece.is_inline) or (captions and is_about_followers(captions[-1], lexicon) and not piece.label):
        return True
    return piece.is_a_firm_header and (is_first or not captions or bool(piece.depth) or piece.is_companion)
