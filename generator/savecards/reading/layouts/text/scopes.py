"""What each piece stands under: headings, labels that head a list, and outer bullets."""

from collections.abc import Sequence

from savecards.reading.grammar.headings import Standing, heading_of
from savecards.reading.grammar.matching import first
from savecards.reading.layouts.text.pieces import Piece, Role
from savecards.reading.words.fields import LIST_FIELDS
from savecards.reading.words.lexicon import Lexicon
from savecards.reading.words.tokens import Tag, has_any

_LONGEST_CAPTION = 60
_DEEPEST = 8
_BLANK_OR_A_HEADING = 'is empty. If the lines under it are secret, indent them. If not, write "-" after it.'


def place_in_scopes(pieces: Sequence[Piece], lexicon: Lexicon) -> None:
    """Sets each piece's `index`, `paragraph` and `parents`."""
    headings: list[Piece] = []
    openers: list[Piece] = []
    paragraph = 0
    for index, piece in enumerate(pieces):
        previous, following = pieces[index - 1], pieces[min(index + 1, len(pieces) - 1)]
        paragraph += bool(piece.gap or piece.depth or (piece.starts_line and previous.line.depth))
        if piece.depth:
            headings, openers = [heading for heading in headings if heading.depth < piece.depth], []
        while piece.starts_line and openers and _ends(openers[-1], piece, previous, lexicon):
            openers.pop()
        piece.index, piece.paragraph, piece.parents = index, paragraph, (*headings, *openers)
        if piece.depth:
            headings.append(piece)
        elif following.starts_line and len(openers) < _DEEPEST and _opens(piece, following, bool(openers), lexicon):
            openers.append(piece)
            piece.fault = piece.fault or (_BLANK_OR_A_HEADING if _may_be_left_blank(piece, following, lexicon) else "")


def _nesting(piece: Piece) -> tuple[int, bool]:
    return piece.line.indent, piece.line.is_bullet


def _opens(piece: Piece, following: Piece, is_in_a_list: bool, lexicon: Lexicon) -> bool:
    if piece.role in (Role.STAT, Role.HEADER, Role.BANNER) or piece.field not in ("", *LIST_FIELDS):
        return False
    has_children = _nesting(following) > _nesting(piece)
    if piece.label:
        # The lines under "Lost: boots" may go on from it, but those under a note are not printed with it.
        return not piece.text or has_children or (piece.starts_line and piece.field != "notes")
    if not piece.starts_line:
        return False
    if piece.text.endswith(":") or (has_children and len(piece.text) <= _LONGEST_CAPTION):
        return True
    said = heading_of(piece.caption, lexicon)
    is_a_caption = said.is_known and (
        said.is_secret or said.field in LIST_FIELDS or said.standing is Standing.NOT_IN_USE
    )
    return not piece.line.is_bullet and (is_a_caption or (piece.role is Role.TITLE and not is_in_a_list))


def _may_be_left_blank(piece: Piece, following: Piece, lexicon: Lexicon) -> bool:
    """On a form, "Secret:" with nothing after it may be an empty field, and no heading of the next."""
    if piece.text or piece.gap or following.gap or following.field not in ("bonus", "items"):
        return False
    said = heading_of(piece.label, lexicon)
    return said.is_secret and has_any(said.tokens, Tag.FIELD) and _nesting(following) == _nesting(piece)


def _ends(opener: Piece, piece: Piece, previous: Piece, lexicon: Lexicon) -> bool:
    if _nesting(piece) > _nesting(opener):
        return False
    if _nesting(piece) < _nesting(opener) or opener.line.is_bullet or piece.role is Role.STAT:
        return True
    if opener.label and opener.text:  # only loose lines go on from a label that has a value
        if piece.gap or piece.label or piece.header:
            return True
        return opener.field == "bonus" and not first("plus_by_a_save", lexicon.tokens(piece.text))
    if piece.gap and (piece.header or piece.field == "name"):
        return True
    if heading_of(opener.caption, lexicon).is_secret:
        return False  # what is the GM's goes on until the next character
    if previous is opener:
        return bool(piece.gap and (opener.role is Role.TITLE or piece.label))
    return bool(piece.gap or piece.field or (piece.label and not piece.text))
