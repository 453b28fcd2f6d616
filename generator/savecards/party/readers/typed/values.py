"""A block of pieces as a record: its name, and each label with the lines that go on from it."""

import re
from collections.abc import Iterable, Iterator, Sequence

from savecards.common.errors import Problem
from savecards.common.patterns import pattern
from savecards.common.text import quote
from savecards.party.fields import FIELDS, SCORE_FIELDS, Kind
from savecards.party.readers.typed.blocks import Block
from savecards.party.readers.typed.headings import as_title
from savecards.party.readers.typed.people import first_datum, has_name, is_datum, name_of, people_within
from savecards.party.readers.typed.pieces import Piece, Role
from savecards.party.records import STRIKE, Origin, Record, Setting, Value
from savecards.party.values import classes, status
from savecards.party.vocabulary import Vocabulary

_ENDS_MID_PHRASE = pattern(r"(?:[,(]|\b(?:of|vs\.?|versus|against|to|and|or|all|the|a|her|his|on|saving))$", re.I)
_MORE_BONUSES = pattern(r"[a-z]|(?:\w+ )?[+-]\d")
_BARE_LEVEL = pattern(r"level \d+|\d\w\w[ -]level", re.I)
_GREETING = pattern(r"(?:hi|hey|hello|dear)\b", re.I)
_WRAPPED_LINE = 45
_LONGEST_VALUE = 100_000


def records_of(blocks: Iterable[Block], source: str, words: Vocabulary) -> Iterator[Record]:
    all_blocks = list(blocks)
    # A lone line above the first of several nameless characters is the page's title, not a name.
    others_are_named = len(all_blocks) == 1 or any(
        name_of(block.pieces) or has_name(block.pieces) for block in all_blocks[1:9]
    )
    group = Piece(Role.GROUP, "", "")
    for number, block in enumerate(all_blocks):
        for index, pieces in enumerate(people_within(block.pieces)):
            opening = first_datum(pieces)
            for piece in pieces[:opening]:
                if piece.role is Role.GROUP or 0 < piece.depth <= group.depth:
                    group = piece
            title = name_of(pieces)
            if title and number == index == 0 and not others_are_named and pieces[pieces.index(title) + 1].gap > 0:
                title = None
            yield from _records(pieces, title, block.stray if index == 0 else None, group.text, source, words)
            for piece in pieces[opening:]:
                if piece.role is Role.GROUP and (piece.gap > 0 or piece.depth):
                    group = piece


def _records(
    pieces: Sequence[Piece], title: Piece | None, stray: Piece | None, group: str, source: str, words: Vocabulary
) -> Iterator[Record]:
    fields = {piece.field for piece in pieces if piece.role is Role.STAT}
    is_monster = bool(fields) and fields.isdisjoint(SCORE_FIELDS - {"int"})
    has_a_class = any(piece.field == "class" and piece.text for piece in pieces)
    is_someone = (
        fields
        or has_a_class
        or (title is not None and title.is_inline and any(piece.field == "ac" for piece in pieces))
        or any(piece.heading and piece.heading.has_level and piece.heading.name for piece in pieces)
    )
    if not is_someone:
        loose = [Value(one.label, one.text, one.line) for one in pieces]
        if loose:
            yield Record(source, loose[0].place, loose, aside=loose[0].place)
        return

    # What stands before the character's own first line is about the whole page.
    start = pieces.index(title) if title else _start_of_paragraph(pieces, first_datum(pieces))
    if start:
        setting = Setting.REMARK if is_monster else Setting.PLAIN
        loose = [
            Value(one.label, one.text, one.line, 0, setting) for one in pieces[:start] if one.role is not Role.BANNER
        ]
        if loose and pieces[0].line < 4 and pieces[0].role is Role.TITLE and not _GREETING.match(pieces[0].text):
            yield Record(source, loose[0].place, loose[:1], aside=loose[0].place, is_title=True)
            del loose[0]
        if loose:
            yield Record(source, loose[0].place, loose, aside=loose[0].place)
    pieces = pieces[start:]

    values = list(_values(pieces, title, is_monster, has_a_class, words))
    faults = [Problem(f"line {one.line}", f"{one.label} {quote(one.text)} {one.fault}") for one in pieces if one.fault]
    if stray:
        message = "could belong to the character above or below. Leave a blank line on just one side of it."
        faults.append(Problem(f"line {stray.line}", f"{quote(f'{stray.label}: {stray.text}')} {message}"))
    yield Record(
        source, f"line {pieces[0].line}", values, sections=(group,), origin=_origin(pieces), faults=tuple(faults)
    )


def _start_of_paragraph(pieces: Sequence[Piece], index: int) -> int:
    """Or of the class or name that heads it."""
    for earlier in range(index - 1, -1, -1):
        if pieces[earlier].heading:
            return earlier
    while index > 0 and pieces[index].gap <= 0 and pieces[index - 1].role is Role.LABELLED:
        index -= 1
    return index


def _origin(pieces: Sequence[Piece]) -> Origin:
    """Purple Sorcerer's blocks start in one of two ways, and label every augur "Lucky sign"."""
    is_peasant = any(piece.text == "0-level" for piece in pieces)
    is_veteran = any(piece.heading and piece.heading.calling.endswith(" level)") for piece in pieces)
    has_its_label = any(piece.label == "Lucky sign" for piece in pieces)
    has_totals = any(piece.field == "ref" for piece in pieces)
    return Origin.GENERATOR if is_peasant or (is_veteran and has_its_label and has_totals) else Origin.UNKNOWN


def _values(
    pieces: Sequence[Piece], title: Piece | None, is_monster: bool, has_a_class: bool, words: Vocabulary
) -> Iterator[Value]:
    has_heading = has_level = is_among_fields = is_among_spells = False
    companion = ""
    for piece, text in _with_their_lines(pieces, title):
        if piece.gap > 0:
            is_among_fields = False
        is_among_fields = is_among_fields or is_datum(piece)
        is_among_spells = is_among_spells or "spell" in piece.label.lower()
        is_a_level = piece.field == "level" or (piece.heading and _BARE_LEVEL.fullmatch(piece.heading.calling))
        if piece is title:
            yield from _title_values(piece, pieces)
        elif is_a_level and has_level and is_among_spells:
            yield Value("", f"{piece.label} {text}".strip(), piece.line)  # it heads a list of spells
        elif piece.is_companion and piece is not pieces[0]:
            companion = text
            yield Value(piece.label, text, piece.line)
        elif companion and piece.field in ("items", "traits", "bonus"):
            yield Value(f"{piece.label} of {companion}", text, piece.line)  # or of the owner: only the writer knows
        elif piece.field == "hd" and not any(one.label in ("Init", "Act") for one in pieces[:40]):
            yield Value("HD", re.sub(r"(?<=\d)d8", "", text), piece.line)  # outside DCC, a monster's die is always a d8
        elif piece.heading and is_monster and piece is pieces[0] and not _is_a_class_line(piece, pieces):
            yield Value("name", _title_text(piece), piece.line)
        elif piece.heading and (piece.heading.has_level or not has_heading) and not _is_only_listed(piece, pieces):
            has_heading = True
            yield from _heading_values(piece, has_a_class or _has_another_heading(piece, pieces), words)
        elif piece.role is Role.GROUP and piece.gap <= 0 and not piece.depth and status.from_whole_text(text):
            yield Value("status", text, piece.line)
        elif text and piece.role is not Role.BANNER:
            yield Value(piece.label, text, piece.line, 0, _setting(piece, is_monster, is_among_fields))
        has_level = has_level or piece.field == "level" or bool(piece.heading and piece.heading.has_level)


def _title_values(title: Piece, pieces: Sequence[Piece]) -> Iterator[Value]:
    """With DCC's scores and no class, "Zed (Gongfarmer)" and "Zed, gongfarmer" give a peasant's occupation."""
    name = _title_text(title)
    fields = {piece.field for piece in pieces}
    is_peasant = (
        "agi" in fields and fields.isdisjoint(("class", "occupation")) and not any(one.heading for one in pieces)
    )
    if is_peasant and (match := re.fullmatch(r"(.+?)(?: \(|, (?=[a-z])(?!the ))([^()\d]+)\)?", name)):
        name = match[1]
        yield Value("occupation", match[2], title.line)
    yield Value("name", name, title.line)


def _title_text(piece: Piece) -> str:
    name = as_title(piece.text.replace(STRIKE, "")) or piece.text
    return f"{STRIKE}{name}{STRIKE}" if piece.text.startswith(STRIKE) else name


def _is_a_class_line(piece: Piece, pieces: Sequence[Piece]) -> bool:
    """A monster may be called "Dwarf" or "Thief 2". Beside a name, or with nothing to save as, it is a class."""
    assert piece.heading
    return piece.heading.has_level and (
        bool(piece.heading.name) or all(one.field != "saves as" for one in pieces[:200])
    )


def _is_only_listed(piece: Piece, pieces: Sequence[Piece]) -> bool:
    """ "Elf" in a list of languages is no heading."""
    assert piece.heading
    return not piece.heading.has_level and (piece.is_bullet or (piece.gap < 0 and piece is not pieces[0]))


def _has_another_heading(piece: Piece, pieces: Sequence[Piece]) -> bool:
    return any(
        one is not piece
        and one.heading
        and re.search(r"[a-z]{3}.*\d|\d.*[a-z]{3}", re.sub(r"(?i)level|lvl", "", one.heading.calling))
        for one in pieces[:200]
    )


def _heading_values(piece: Piece, has_a_class: bool, words: Vocabulary) -> Iterator[Value]:
    assert piece.heading
    name, calling, has_level, occupation, rest = piece.heading
    if rest:
        yield Value("", rest, piece.line)
    if name.strip("~"):
        yield Value("name", name, piece.line)
    if occupation:
        yield Value("occupation", occupation, piece.line)
    class_name, level = classes.calling(calling, words)
    if has_level and not class_name and level is not None:
        yield Value("level", str(level), piece.line)
    elif has_level or not has_a_class:
        yield Value("class", calling, piece.line)


def _setting(piece: Piece, is_monster: bool, is_among_fields: bool) -> Setting:
    if piece.field == "notes" or (is_monster and piece.field in (None, "traits")):
        return Setting.REMARK
    return Setting.AMONG_FIELDS if is_among_fields and not piece.label else Setting.PLAIN


def _with_their_lines(pieces: Sequence[Piece], title: Piece | None) -> Iterator[tuple[Piece, str]]:
    """Loose lines go on from the label or the loose line above them."""
    open_piece: Piece | None = None
    parts: list[str] = []
    length = 0
    for piece in pieces:
        if open_piece and piece is not title and length < _LONGEST_VALUE and _goes_on(open_piece, parts, piece):
            parts += [_joint(parts[-1], piece), piece.text] if parts[-1] else [piece.text]
            length += len(piece.text)
            continue
        if open_piece:
            yield open_piece, "".join(parts)
        open_piece, parts, length = piece, [piece.text], len(piece.text)
        if piece is title:
            yield piece, piece.text
            open_piece = None
    if open_piece:
        yield open_piece, "".join(parts)


def _goes_on(above: Piece, parts: list[str], piece: Piece) -> bool:
    if piece.depth or above.role not in (Role.LABELLED, Role.TEXT, Role.TITLE):
        return False
    is_empty = parts == [""]
    if piece.role is Role.HEADING and is_empty and above.field in ("class", "name", "occupation", "saves as"):
        return True
    if piece.role is Role.TITLE and above.field == "name" and piece.gap == 0 and len(parts) == 1:
        return True
    if piece.role not in (Role.TEXT, Role.TITLE):
        return False
    if is_empty or (piece.is_bullet and above.role is Role.TITLE and len(parts) == 1):
        return piece.gap <= 1
    holds_a_list = above.field is None or FIELDS[above.field].kind is Kind.LIST
    if piece.gap != 0:
        return False
    if not above.label or (holds_a_list and not above.text):
        return True
    lists_a_bonus = above.field in ("bonus", "secret") and _MORE_BONUSES.match(piece.text) is not None
    is_wrapped = _joint(parts[-1], piece) == " " or (piece.text[:1] in "(+-" and above.field in ("augur", "bonus"))
    return (holds_a_list or above.field == "augur") and (
        is_wrapped or piece.is_bullet != above.is_bullet or lists_a_bonus
    )


def _joint(above: str, piece: Piece) -> str:
    """A space where a sentence has wrapped, and a new line where a list goes on."""
    if piece.is_bullet:
        return "\n"
    is_a_size = re.match(r"\(|[+-]\d\b(?! \w)", piece.text) is not None
    ends_in_a_size = re.search(r"(?:^|[,;] )[+-]\d$", above[-9:]) is not None
    is_long = len(above) >= _WRAPPED_LINE and not above.endswith(".") and piece.text[:1].islower()
    return " " if _ENDS_MID_PHRASE.search(above[-12:]) or is_a_size or ends_in_a_size or is_long else "\n"
