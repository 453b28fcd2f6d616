"""Typed text as records: a character's block, with each value under its whole context."""

import re
from collections.abc import Iterator, Sequence
from heapq import merge
from itertools import groupby

from savecards.common.errors import Problem, refusal
from savecards.common.text import capitalised, quote
from savecards.reading.formats.located import Mark, Value
from savecards.reading.formats.outline import Line, outline
from savecards.reading.formats.sheet import Sheet
from savecards.reading.grammar.headings import Standing, heading_of
from savecards.reading.layouts.records import Origin, Record, with_settled_fields
from savecards.reading.layouts.tables import table_records
from savecards.reading.layouts.text.blocks import Block, blocks_of, identity_of
from savecards.reading.layouts.text.pieces import Cutter, Piece, Role
from savecards.reading.layouts.text.scopes import caption_of, place_in_scopes
from savecards.reading.layouts.text.tables import without_tables
from savecards.reading.words.fields import LIST_FIELDS, NUMBER_FIELDS, SAVES, SCORE_FIELDS, SCORES, STATUS_FIELDS
from savecards.reading.words.lexicon import Lexicon
from savecards.reading.words.tokens import Tag, has_any
from savecards.reading.words.vocabulary import fitted

MAX_PIECES = 1_000_000
_SAMPLE_LETTERS = 60_000
_LONGEST_PARAGRAPH = 50_000  # letters that are cut up at once
_WRAPPED_WIDTHS = (28, 100)
# Words before a value or a colon, and cells.
_MAY_BE_A_LABEL = re.compile(r"\b([^\W\d_]{2,20}+)(?=\.? ?([:=|\t])|\.?[ \t]*[+-]?\d|  |(?<=[A-Z]{3}) [A-Z]{3}\b)")


def has_stats(text: str, english: Lexicon) -> bool:
    """Whether a file that is named as a table has labelled scores in it."""
    pieces = _pieces(outline(text[:5000], ""), "", english)
    return len({piece.field for piece in pieces if piece.role is Role.STAT and piece.label.isalpha()}) >= 3


def text_records(text: str, source: str, english: Lexicon, has_pages: bool = False) -> Iterator[Record]:
    lines = outline(text, source, has_pages)
    sample = "\n".join(line.text for line in lines[:2000])[:_SAMPLE_LETTERS]
    lexicon = fitted(
        english,
        {word for word, colon in _MAY_BE_A_LABEL.findall(sample) if colon or not word.islower() or len(word) > 4},
    )
    parts = list(without_tables(lines, source, lexicon))
    pieces = _pieces([part for part in parts if isinstance(part, Line) and part.text], source, lexicon)
    place_in_scopes(pieces, lexicon)
    companions = _companions(pieces)
    streams = [_Page(own, source, lexicon).records() for own in (pieces, *companions)]
    streams += [_tabled(part, lines, lexicon) for part in parts if isinstance(part, Sheet)]
    return merge(*streams, key=lambda record: record.values[0].line if record.values else 0)


def _pieces(lines: Sequence[Line], source: str, lexicon: Lexicon) -> list[Piece]:
    width = min(
        max(_WRAPPED_WIDTHS[0], *(len(line.text) for line in lines if "|" not in line.text), 0), _WRAPPED_WIDTHS[1]
    )
    pieces: list[Piece] = []
    for paragraph in _paragraphs(lines):
        pieces += Cutter(paragraph, lexicon, width).pieces()
        if len(pieces) > MAX_PIECES:
            raise refusal(source, f"is over the limit of {MAX_PIECES:,} values.")
    return pieces


def _paragraphs(lines: Sequence[Line]) -> Iterator[list[Line]]:
    paragraph: list[Line] = []
    letters = 0
    for line in lines:
        if paragraph:
            above = paragraph[-1]
            # A label may stand a blank line above its number.
            is_its_value = (
                line.gap == 1 and len(above.text) < 16 and line.text.lstrip("+-")[:1].isdigit() and len(line.text) < 12
            )
            is_apart = (line.gap and not is_its_value) or line.depth or above.depth or line.marks != above.marks
            if is_apart or letters > _LONGEST_PARAGRAPH:
                yield paragraph
                paragraph, letters = [], 0
        paragraph.append(line)
        letters += len(line.text)
    if paragraph:
        yield paragraph


def _companions(pieces: list[Piece]) -> list[list[Piece]]:
    """Takes out each line such as "Henchman: Tom (AC 7, HD 1)", which stands within someone else's block."""
    lifted: list[list[Piece]] = []
    kept: list[Piece] = []
    for _, group in groupby(enumerate(pieces), key=lambda pair: pair[1].paragraph):
        is_lifting = False
        for _, piece in group:
            if piece.starts_line:
                is_wrapped = is_lifting and lifted[-1][-1].line.text.rstrip().endswith((",", ";"))
                if not is_wrapped and (is_lifting := piece.is_inline and piece.is_companion and not piece.gap):
                    lifted.append([])
                    kept.append(
                        Piece(
                            Role.LABELLED,
                            piece.label,
                            "",
                            piece.line,
                            False,
                            is_companion=True,
                            paragraph=piece.paragraph,
                        )
                    )
            (lifted[-1] if is_lifting else kept).append(piece)
    pieces[:] = kept
    return lifted


def _tabled(sheet: Sheet, lines: Sequence[Line], lexicon: Lexicon) -> Iterator[Record]:
    first = next(iter(sheet.rows))[0]
    above = [line for line in lines if line.number < first]
    captions = (*[line.text for line in above if line.depth][-1:], *[line.text for line in above[-1:]])
    return (
        record._replace(sections=(*record.sections, *captions), is_typed=True)
        for record in table_records(sheet, lexicon)
    )


class _Page:
    def __init__(self, pieces: list[Piece], source: str, lexicon: Lexicon) -> None:
        self.pieces, self.source, self.lexicon = pieces, source, lexicon
        self.blocks = [block for block in blocks_of(pieces, lexicon) if self._is_someone(block)]

    def records(self) -> Iterator[Record]:
        pieces, blocks = self.pieces, self.blocks
        self._settle_titles()
        if preamble := pieces[: blocks[0].start] if blocks else pieces:
            if blocks and preamble[0].role is Role.TITLE and preamble[0].name and not preamble[0].label:
                yield self._aside(preamble[:1])._replace(is_title=True)
            yield self._aside(preamble)
        caption = ""
        for index, block in enumerate(blocks):
            end = blocks[index + 1].start if index + 1 < len(blocks) else len(pieces)
            caption = self._caption(block, blocks[index - 1].last + 1 if index else 0, caption)
            own_end = self._end_of_section(block, end)
            yield self._character(
                block, own_end, caption, is_next_named=index + 1 == len(blocks) or "name" in blocks[index + 1].identity
            )
            if own_end < end:
                yield self._aside(pieces[own_end:end])

    def _is_someone(self, block: Block) -> bool:
        """A lone number in a page of prose is no one."""
        facts = [
            one
            for one in self.pieces[block.start : block.last + 6]
            if one.role is Role.STAT or one.field in ("ac", "hp", "morale")
        ]
        is_titled = block.title is not None and block.title.is_inline
        return (
            not block.stats
            or len(facts) > 1
            or is_titled
            or bool(block.identity & {"class", "level"})
            or any(one.field == "name" for one in self.pieces[block.start : block.first])
            or "saves as" in block.stats
        )

    def _settle_titles(self) -> None:
        """A lone character may be named by the page's title. A line above several nameless ones names none of them."""
        blocks, pieces = self.blocks, self.pieces
        if len(blocks) > 1 and blocks[0].title and not any("name" in block.identity for block in blocks[1:9]):
            index = pieces.index(blocks[0].title)
            if pieces[index + 1].gap and not blocks[0].is_monster:
                blocks[0].title, blocks[0].start = None, index + 1
        if (
            len(blocks) == 1
            and pieces[0].line.is_front_matter
            and any(identity_of(one) for one in pieces[: blocks[0].start] if one.line.is_front_matter)
        ):
            blocks[0].start = 0
        if (
            len(blocks) != 1
            or any(one.field == "name" and one.text for one in pieces)
            or any(one.header and one.header.name for one in blocks[0].headers)
        ):
            return
        block = blocks[0]
        titled = next((one for one in pieces if one.field == "title" and one.line.is_front_matter and one.text), None)
        if titled and not (block.title and block.title.is_inline):
            titled.field, titled.label, block.title = "name", "name", None
            block.start = min(block.start, pieces.index(titled))
        elif block.title is None and pieces[block.first].line.is_front_matter:
            block.title = next((one for one in pieces if one.depth and one.name), None)

    def _caption(self, block: Block, low: int, earlier: str) -> str:
        """A line of its own may head several characters, as a heading does."""
        for piece in reversed(self.pieces[max(low, block.start - 3) : block.start]):
            if piece.depth:
                return ""
            if (
                piece.gap
                and not piece.field
                and len(caption := caption_of(piece)) < 40
                and not (piece.label and piece.text)
            ):
                return caption
            if piece.gap and not piece.text:
                return piece.label
        return "" if self.pieces[block.start].depth else earlier

    def _end_of_section(self, block: Block, end: int) -> int:
        """After a character's last number, a heading as high as its own starts something else."""
        top = self.pieces[block.start]
        own_depth = top.depth or max((parent.depth for parent in top.parents), default=0)
        for index in range(block.last + 1, end):
            piece = self.pieces[index]
            if 0 < piece.depth <= own_depth and piece is not block.title:
                is_its_only_sections = (
                    piece.depth == own_depth
                    and not piece.name
                    and (len(self.blocks) == 1 or self._has_flat_sections(block, own_depth))
                )
                if not is_its_only_sections:
                    return index
            if (
                (piece.gap or piece.depth)
                and not (piece.label and piece.text)
                and has_any(heading_of(caption_of(piece), self.lexicon).tokens[:2], Tag.GRAVEYARD)
            ):
                return index
        return end

    def _has_flat_sections(self, block: Block, depth: int) -> bool:
        return any(piece.depth == depth for piece in self.pieces[block.start + 1 : block.last])

    def _aside(self, pieces: Sequence[Piece]) -> Record:
        values = [self._value(piece, piece.parents) for piece in pieces]
        return Record(self.source, values[0].place, values, self.lexicon, values[0].place, is_typed=True)

    def _value(self, piece: Piece, parents: Sequence[Piece]) -> Value:
        line = piece.line
        above = (*map(caption_of, parents), *filter(None, [line.callout]))
        field = piece.field if piece.field in NUMBER_FIELDS else ""
        return Value(piece.label, piece.text, line.number, 0, field, line.marks, above, line.page)

    def _character(self, block: Block, end: int, caption: str, is_next_named: bool) -> Record:
        own = self.pieces[block.start : end]
        values = (
            with_settled_fields(list(self._values(block, own, is_next_named)), self.lexicon)
            if block.is_monster
            else list(self._values(block, own, is_next_named))
        )
        is_covered = all(Mark.COVERED in one.line.marks for one in own if one.role is Role.STAT) and bool(block.stats)
        if is_covered:  # a forum folds a whole sheet away, to keep the thread short
            values = [
                one
                if heading_of(one.context, self.lexicon).field == "notes"
                else one._replace(marks=one.marks - {Mark.COVERED})
                for one in values
            ]
        faults = [
            Problem(f"line {one.line.number}", f"{one.label} {quote(one.text)} {one.fault}") for one in own if one.fault
        ]
        sections = (*(caption_of(parent) for parent in own[0].parents), caption)
        place = self._value(own[0], ()).place
        return Record(
            self.source,
            place,
            values,
            self.lexicon,
            sections=sections,
            origin=_origin(own),
            faults=tuple(faults),
            is_typed=True,
        )

    def _values(self, block: Block, own: Sequence[Piece], is_next_named: bool) -> Iterator[Value]:
        inner = set(own) - {block.title, *block.headers}
        if own[0].depth and own[0].name:
            inner.discard(own[0])
        facts = {piece.paragraph for piece in own if piece.role is Role.STAT or piece.field or piece in block.headers}
        has_class = any(piece.field == "class" and piece.text for piece in own)
        # After a companion's line, or under a monster that has one, a list may be either one's.
        is_shared = block.is_monster and block.start > 0 and not own[0].gap and not own[0].depth and own[0].is_companion
        for piece in own:
            parents = [parent for parent in piece.parents if parent in inner]
            value = self._value(piece, parents)
            is_shared = is_shared or (piece is not own[0] and piece.is_companion)
            if piece is block.title and piece.name:
                yield from self._name_values(piece, block, value._replace(above=()))
            elif piece in block.headers:
                yield from self._header_values(piece, block, value._replace(above=()), has_class)
            elif piece.field in STATUS_FIELDS and not piece.text and not piece.gap:
                yield value._replace(heading="", text=piece.label, above=())
            elif piece.role is Role.BANNER or not piece.text or (piece.depth and not piece.label):
                continue
            elif piece.field and piece.field not in (*LIST_FIELDS, SAVES, SCORES):
                yield self._fact(piece, value, block)
            else:
                is_adrift = not value.context and piece.paragraph not in facts
                may_be_the_nexts = (
                    not is_next_named
                    and piece.gap > 0
                    and piece.paragraph == own[-1].paragraph
                    and piece.field in ("bonus", "secret")
                )
                value = value.marked(Mark.PROSE) if len(value.text) > 500 else value
                if (
                    not value.heading
                    and len(value.text) > 30
                    and heading_of(value.context, self.lexicon).field not in (*LIST_FIELDS, SAVES, SCORES, "augur", "")
                ):
                    value = value._replace(heading="its prose")  # a section may tell of a field, and not give it
                yield (
                    value.marked(Mark.STRAY)
                    if is_adrift or may_be_the_nexts or (is_shared and piece.field != "notes")
                    else value
                )

    def _fact(self, piece: Piece, value: Value, block: Block) -> Value:
        """A section's name says nothing of a number, unless it is the GM's or about something else."""
        said = [(caption, heading_of(caption, self.lexicon)) for caption in value.above]
        is_elsewhere = piece.role is not Role.STAT and piece.field not in ("attacks", "damage")
        above = [
            caption
            for caption, one in said
            if (one.is_secret and piece.role is not Role.STAT)
            or (is_elsewhere and piece.field == "level" and one.standing is Standing.NOT_IN_USE)
        ]
        if block.is_monster and piece.field in SCORE_FIELDS:
            return value._replace(heading=f"a monster's {piece.label}", field="")
        if piece.field == "augur":
            return value._replace(
                heading="augur" if "luck" in heading_of(piece.label, self.lexicon).fields else piece.label,
                above=tuple(above),
            )
        return value._replace(above=tuple(above))

    def _name_values(self, piece: Piece, block: Block, value: Value) -> Iterator[Value]:
        assert piece.name
        name = piece.name.text
        if "agi" in block.stats and not block.identity & {
            "class",
            "occupation",
        }:  # "Zed (Gongfarmer)", "Zed, gongfarmer"
            if match := re.fullmatch(r"(.+?)(?: \(|, (?=[a-z])(?!the ))([^()\d]+)\)?", name):
                name = match[1]
                yield value._replace(heading="occupation", text=match[2])
        yield value._replace(heading="name", text=capitalised(name))
        if piece.name.count and block.is_monster:
            yield value._replace(heading="count", text=piece.name.count)
        if piece.label and piece.text and piece.text != piece.name.text:
            yield value._replace(heading="").marked(Mark.PROSE)
        last = self.lexicon.tokens(name)[-2:]
        if (
            not block.is_monster
            and "class" not in block.identity
            and len(last) == 2
            and last[1].has(Tag.CLASS)
            and last[0].has(Tag.ARTICLE)
        ):
            yield value._replace(heading="class", text=last[1].text)  # "Grim the Dwarf"

    def _header_values(self, piece: Piece, block: Block, value: Value, has_class: bool) -> Iterator[Value]:
        header = piece.header
        assert header
        name = header.name or ("" if "name" in block.identity else header.late_name)
        has_another = any(
            one is not piece and one.header and one.header.has_class and one.header.has_level for one in block.headers
        )
        if name:
            yield value._replace(heading="name", text=name)
        if header.occupation:
            yield value._replace(heading="occupation", text=header.occupation)
        if header.has_level or not (has_class or has_another):
            yield value._replace(heading="class" if header.has_class else "level", text=header.calling)
        if header.rest and header.rest != name:
            yield value._replace(heading="", text=header.rest)


def _origin(pieces: Sequence[Piece]) -> Origin:
    """Purple Sorcerer's blocks start in one of two ways, and label every augur "Lucky sign"."""
    headers = [piece.text for piece in pieces if piece.header]
    is_veteran = any(text.endswith(" level)") for text in headers) and any(one.label == "Lucky sign" for one in pieces)
    is_peasant = "0-level" in headers and any(piece.field == "occupation" for piece in pieces[:4])
    return (
        Origin.GENERATOR if is_peasant or (is_veteran and any(one.field == "ref" for one in pieces)) else Origin.UNKNOWN
    )
