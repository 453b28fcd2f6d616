"""Typed text as records."""

import re
from collections.abc import Iterator, Sequence
from heapq import merge

from savecards.common.errors import Problem, refusal
from savecards.common.text import quote
from savecards.reading.formats.located import Mark, Value
from savecards.reading.formats.outline import Line, outline
from savecards.reading.grammar.headings import heading_of
from savecards.reading.layouts.records import Origin, Record, with_settled_fields
from savecards.reading.layouts.tables import table_records
from savecards.reading.layouts.text.block_values import BlockValues, value_of
from savecards.reading.layouts.text.blocks import Block, runs_of_stats
from savecards.reading.layouts.text.hirelings import with_hirelings
from savecards.reading.layouts.text.openings import find_openings
from savecards.reading.layouts.text.paragraphs import paragraphs
from savecards.reading.layouts.text.pieces import Piece, Role, pieces_of
from savecards.reading.layouts.text.scopes import place_in_scopes
from savecards.reading.layouts.text.tables import PartyTable, without_tables
from savecards.reading.words.fields import STATUS_FIELDS
from savecards.reading.words.lexicon import Lexicon
from savecards.reading.words.tokens import Tag, has_any
from savecards.reading.words.vocabulary import fitted

MAX_PIECES = 1_000_000
_SAMPLE_LETTERS = 60_000
_LONGEST_CAPTION = 40
# A word before a value or a colon, a table's cell, or one of several abbreviations.
_MAY_BE_A_LABEL = re.compile(r"\b([^\W\d_]{2,20}+)(?=\.? ?([:=|\t])|\.?[ \t]*[+-]?\d|  |(?<=[A-Z]{3}) [A-Z]{3}\b)")


def has_stats(text: str, english: Lexicon) -> bool:
    """Whether a file that is named as a table has labelled scores in it."""
    pieces = _pieces(outline(text[:5000], ""), "", english)
    return len({piece.field for piece in pieces if piece.role is Role.STAT}) >= 3


def text_records(text: str, source: str, english: Lexicon, has_pages: bool = False) -> Iterator[Record]:
    lines = outline(text, source, has_pages)
    lexicon = fitted(english, _likely_labels(lines))
    parts = list(without_tables(lines, source, lexicon))
    pieces = _pieces([part for part in parts if isinstance(part, Line) and part.text], source, lexicon)
    streams = [_Page(own, source, lexicon).records() for own in _with_companions_apart(pieces)]
    streams += [_of_a_table(part, lexicon) for part in parts if isinstance(part, PartyTable)]
    return merge(*streams, key=lambda record: record.values[0].line if record.values else 0)


def _likely_labels(lines: Sequence[Line]) -> set[str]:
    """They tell the language. A short word of prose may stand before a number in any."""
    sample = "\n".join(line.text for line in lines[:2000])[:_SAMPLE_LETTERS]
    return {word for word, colon in _MAY_BE_A_LABEL.findall(sample) if colon or not word.islower() or len(word) > 4}


def _pieces(lines: Sequence[Line], source: str, lexicon: Lexicon) -> list[Piece]:
    pieces: list[Piece] = []
    for paragraph in paragraphs(lines):
        pieces += pieces_of(paragraph, lexicon)
        if len(pieces) > MAX_PIECES:
            raise refusal(source, f"is over the limit of {MAX_PIECES:,} values.")
    return pieces


def _with_companions_apart(pieces: list[Piece]) -> list[list[Piece]]:
    """A line such as "Henchman: Tom (AC 7, HD 1)" stands within someone else's block, so it is read on its own."""
    page: list[Piece] = []
    companions: list[list[Piece]] = []
    current = page
    for piece in pieces:
        if piece.starts_line and piece.is_companion and piece.is_inline and not piece.gap:
            page.append(Piece(Role.LABELLED, piece.label, "", piece.line, False, is_companion=True))
            companions.append(current := [])
        elif piece.starts_line:
            current = page
        current.append(piece)
    return [page, *companions]


def _of_a_table(table: PartyTable, lexicon: Lexicon) -> Iterator[Record]:
    for record in table_records(table.sheet, lexicon):
        yield record._replace(sections=(*record.sections, *table.captions), is_typed=True)


class _Page:
    def __init__(self, pieces: list[Piece], source: str, lexicon: Lexicon) -> None:
        self.pieces, self.source, self.lexicon = pieces, source, lexicon
        place_in_scopes(pieces, lexicon)
        runs = runs_of_stats(pieces)
        find_openings(pieces, runs)
        self.blocks = with_hirelings(pieces, list(filter(self._is_someone, runs)), lexicon)
        if len(self.blocks) == 1:
            self._take_the_front_matter(self.blocks[0])
        elif self.blocks:
            self._leave_the_pages_title()

    def records(self) -> Iterator[Record]:
        pieces, blocks = self.pieces, self.blocks
        if preamble := pieces[: blocks[0].start] if blocks else pieces:
            if preamble[0].role is Role.TITLE and not preamble[0].label:
                yield self._aside(preamble[:1])._replace(is_title=True)
            yield self._aside(preamble)
        caption = ""
        for earlier, block, later in zip([None, *blocks], blocks, [*blocks[1:], None], strict=False):
            caption = self._caption(block, earlier.last + 1 if earlier else 0, caption)
            end = later.start if later else len(pieces)
            own_end = self._end_of_section(block, end)
            yield self._character(block, own_end, caption, is_next_named=later is None or "name" in later.identity)
            if own_end < end:
                yield self._aside(pieces[own_end:end])

    def _is_someone(self, block: Block) -> bool:
        """A lone number in a page of prose is no one."""
        near = self.pieces[block.start : block.last + 6]
        facts = sum(
            one.role is Role.STAT or one.field in ("name", "ac", "hp", "morale") or one in block.headers for one in near
        )
        return facts > 1 or (block.title is not None and block.title.is_inline) or "saves as" in block.stats

    def _take_the_front_matter(self, block: Block) -> None:
        """It is about a lone character, and its title or the first heading may be the name."""
        front = [piece for piece in self.pieces[:200] if piece.line.is_front_matter]
        for piece in front[: block.start]:
            if piece.identity - block.identity:
                block.take(piece)
                block.start = 0
        is_named_by_a_heading = block.title is not None and not block.title.is_inline
        if "name" in block.identity and not is_named_by_a_heading:
            return
        if title := next((piece for piece in front if piece.field == "title" and piece.text), None):
            title.field = title.label = "name"
            block.title, block.start = None, 0
        elif front and block.title is None:
            block.title = next((piece for piece in self.pieces if piece.depth and piece.name), None)

    def _leave_the_pages_title(self) -> None:
        """A line above several nameless characters names none of them."""
        first, others = self.blocks[0], self.blocks[1:9]
        are_nameless = not first.is_monster and not any("name" in other.identity for other in others)
        if are_nameless and first.title and self.pieces[first.title.index + 1].gap:
            first.start, first.title = first.title.index + 1, None

    def _caption(self, block: Block, low: int, earlier: str) -> str:
        """A line of its own may head several characters, as a heading does."""
        top = self.pieces[block.start]
        if top.field in STATUS_FIELDS and not top.text:  # "Dead:"
            return top.caption
        for piece in reversed(self.pieces[max(low, block.start - 3) : block.start]):
            if piece.depth:
                return ""
            if piece.line.is_bullet or (piece.index < block.start - 1 and self._is_in_notes(piece)):
                continue  # it labels part of the character above
            if piece.gap and not (piece.label and piece.text) and len(piece.caption) < _LONGEST_CAPTION:
                return piece.caption
        return "" if self.pieces[block.start].depth else earlier

    def _is_in_notes(self, piece: Piece) -> bool:
        return any(heading_of(parent.caption, self.lexicon).field == "notes" for parent in piece.parents)

    def _end_of_section(self, block: Block, end: int) -> int:
        """After a character's last number, a graveyard or a heading as high as its own starts something else."""
        top = self.pieces[block.start]
        own_depth = top.depth or max((parent.depth for parent in top.parents), default=0)
        # Some sheets give their sections the same depth as their name.
        is_flat = len(self.blocks) == 1 or any(
            one.depth == own_depth for one in self.pieces[block.start + 1 : block.last]
        )
        for piece in self.pieces[block.last + 1 : end]:
            is_its_section = piece is block.title or (is_flat and piece.depth == own_depth and not piece.name)
            if 0 < piece.depth <= own_depth and not is_its_section:
                return piece.index
            if (piece.gap or piece.depth) and has_any(
                heading_of(piece.caption, self.lexicon).tokens[:2], Tag.GRAVEYARD
            ):
                return piece.index
        return end

    def _aside(self, pieces: Sequence[Piece]) -> Record:
        values = [value_of(piece, piece.parents) for piece in pieces]
        return Record(self.source, values[0].place, values, self.lexicon, values[0].place, is_typed=True)

    def _character(self, block: Block, end: int, caption: str, is_next_named: bool) -> Record:
        own = self.pieces[block.start : end]
        values = list(BlockValues(block, own, is_next_named, self.lexicon).values())
        if block.is_monster:  # whose five saves may each have a label
            values = with_settled_fields(values, self.lexicon)
        if Mark.COVERED in self.pieces[block.first].line.marks:
            values = list(map(self._uncovered, values))
        faults = tuple(
            Problem(
                f"line {one.line.number}", " ".join([one.label, *([quote(one.text)] if one.text else []), one.fault])
            )
            for one in own
            if one.fault
        )
        # A heading that holds only this character is still a section, unless it gives the name.
        own_headings = [one for one in self.pieces[block.first].parents if one.depth and one.index >= block.start]
        over_it = (*own[0].parents, *(one for one in own_headings if one is not block.title and not one.header))
        sections = (*(parent.caption for parent in over_it), caption)
        place = value_of(own[0], ()).place
        return Record(
            self.source,
            place,
            values,
            self.lexicon,
            sections=sections,
            origin=_origin(own),
            faults=faults,
            is_typed=True,
        )

    def _uncovered(self, value: Value) -> Value:
        """A forum folds a whole sheet into a spoiler, to keep its thread short. Only the notes stay the GM's."""
        is_a_note = heading_of(value.context, self.lexicon).field == "notes"
        return value if is_a_note else value._replace(marks=value.marks - {Mark.COVERED})


def _origin(pieces: Sequence[Piece]) -> Origin:
    """Purple Sorcerer's blocks start in one of two ways, and label every augur "Lucky sign"."""
    headers = [piece.text for piece in pieces if piece.header]
    labels = {piece.label for piece in pieces}
    is_peasant = "0-level" in headers and "Occupation" in labels
    is_veteran = any(text.endswith(" level)") for text in headers) and {"Lucky sign", "Ref"} <= labels
    return Origin.GENERATOR if is_peasant or is_veteran else Origin.UNKNOWN
