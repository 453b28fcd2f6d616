"""What each piece stands under: headings, labels that head a list, and outer bullets."""

from collections.abc import Sequence

from savecards.reading.grammar.headings import Heading, Standing, heading_of
from savecards.reading.layouts.text.pieces import Piece, Role
from savecards.reading.words.fields import LIST_FIELDS
from savecards.reading.words.lexicon import Lexicon

_LONGEST_CAPTION = 60


def caption_of(piece: Piece) -> str:
    """What it says of the pieces under it."""
    return piece.label or piece.text.strip(" :")


def place_in_scopes(pieces: Sequence[Piece], lexicon: Lexicon) -> None:
    """Sets each piece's `paragraph` and `parents`."""
    headings: list[Piece] = []
    openers: list[Piece] = []
    paragraph = 0
    for index, piece in enumerate(pieces):
        paragraph += bool(piece.gap or piece.depth or (index and pieces[index - 1].depth))
        piece.paragraph = paragraph
        if piece.depth:
            headings = [heading for heading in headings if heading.depth < piece.depth]
            openers = []
        elif piece.starts_line:
            while openers and _ends(openers[-1], piece, pieces[index - 1], lexicon):
                openers.pop()
        piece.parents = (*headings, *openers)
        following = pieces[index + 1] if index + 1 < len(pieces) else None
        if piece.depth:
            headings.append(piece)
        elif (
            following
            and following.starts_line
            and len(openers) < 8
            and _opens(piece, following, bool(openers), lexicon)
        ):
            openers.append(piece)


def _said(piece: Piece, lexicon: Lexicon) -> Heading:
    return heading_of(caption_of(piece), lexicon)


def _level(piece: Piece) -> tuple[int, bool]:
    return piece.line.indent, piece.line.is_bullet


def _opens(piece: Piece, following: Piece, is_in_a_list: bool, lexicon: Lexicon) -> bool:
    if piece.role in (Role.STAT, Role.HEADER, Role.BANNER) or (piece.field and piece.field not in LIST_FIELDS):
        return False
    has_children = _level(following) > _level(piece)
    if piece.label:
        # The lines under "Lost: boots" may go on from it, but those under a note are not printed with it.
        return not piece.text or has_children or (piece.starts_line and piece.field != "notes")
    if not piece.starts_line or len(piece.text) > _LONGEST_CAPTION and not piece.text.endswith(":"):
        return False
    said = _said(piece, lexicon)
    is_a_caption = said.is_known and (
        said.is_secret or said.field in LIST_FIELDS or said.standing is Standing.NOT_IN_USE
    )
    is_alone = piece.role is Role.TITLE and not is_in_a_list and not piece.line.is_bullet
    return has_children or is_alone or piece.text.endswith(":") or (is_a_caption and not piece.line.is_bullet)


def _ends(opener: Piece, piece: Piece, previous: Piece, lexicon: Lexicon) -> bool:
    if _level(piece) > _level(opener):
        return piece.gap > 0 and not piece.line.is_bullet and not piece.line.indent and previous is not opener
    has_its_own_value = bool(opener.label and opener.text)
    if _level(piece) < _level(opener) or opener.line.is_bullet or piece.role is Role.STAT:
        return True
    if piece.role is Role.HEADER and (has_its_own_value or piece.gap):
        return True
    if _said(opener, lexicon).is_secret and not has_its_own_value:
        return False  # what is the GM's goes on until the next character
    if previous is opener and not has_its_own_value:
        return piece.gap > 0 and (opener.role is Role.TITLE or bool(piece.label))
    return piece.gap > 0 or bool(piece.label and (piece.field or has_its_own_value or not piece.text))
