"""A character's block as values, each under its whole context."""

from collections.abc import Iterator, Sequence

from savecards.common.text import capitalised
from savecards.reading.formats.located import Mark, Value
from savecards.reading.grammar.headers import Header, Name
from savecards.reading.grammar.headings import Standing, heading_of
from savecards.reading.grammar.matching import whole
from savecards.reading.layouts.text.blocks import Block
from savecards.reading.layouts.text.pieces import Piece, Role
from savecards.reading.words.fields import (
    LIST_FIELDS,
    NUMBER_FIELDS,
    SAVES,
    SCORE_FIELDS,
    SCORES,
    STATUS_FIELDS,
    TOTAL_FIELDS,
)
from savecards.reading.words.lexicon import Lexicon
from savecards.reading.words.tokens import Tag, as_typed, has_any

_HOLD_WORDS = ("", *LIST_FIELDS, SAVES, SCORES)
_LONGEST_NOTE = 500
_LONGEST_FACT = 30


def value_of(piece: Piece, parents: Sequence[Piece]) -> Value:
    line = piece.line
    above = tuple([parent.caption for parent in parents]) + ((line.callout,) if line.callout else ())
    field = piece.field if piece.field in NUMBER_FIELDS else ""
    return Value(piece.label, piece.text, line.number, 0, field, line.marks, above, line.page)


class BlockValues:
    def __init__(self, block: Block, pieces: Sequence[Piece], is_next_named: bool, lexicon: Lexicon) -> None:
        """`pieces` are the block's own."""
        self.block, self.pieces, self.is_next_named, self.lexicon = block, pieces, is_next_named, lexicon
        self.is_monster = block.is_monster
        named_at = block.title.index if block.title else block.start
        # What names the character is no value's context.
        self.contexts = set(pieces) - {
            block.title,
            *block.headers,
            *[one for one in pieces[: block.first - block.start] if one.depth and one.name and one.index <= named_at],
        }
        self.paragraphs_of_facts = {one.paragraph for one in pieces if one.field or one in block.headers}

    def values(self) -> Iterator[Value]:
        first = self.pieces[0]
        # After a companion's line, a list may be the companion's or the owner's.
        is_shared = first.is_companion and first.index > 0 and not first.gap
        for piece in self.pieces:
            value = value_of(piece, [parent for parent in piece.parents if parent in self.contexts])
            is_shared = is_shared or (piece.is_companion and piece is not first)
            if piece is self.block.title and piece.name:
                yield from self._of_a_title(piece, piece.name, value._replace(above=()))
            elif piece.header and piece in self.block.headers:
                yield from self._of_a_header(piece.header, value._replace(above=()))
            elif piece.field in STATUS_FIELDS and not piece.text and not piece.gap and ":" not in piece.line.text:
                # "Dead", on a line under the rest
                yield value._replace(heading="", text=piece.label, above=())
            elif self._is_a_caption_in_notes(piece, value):
                yield value._replace(heading="", text=f"{piece.label}:").marked(Mark.CAPTION)
            elif piece.role is Role.BANNER or not piece.text or (piece.depth and not piece.label):
                continue
            elif piece.field in TOTAL_FIELDS and (lead := self._strange_lead(piece)):
                yield value._replace(heading=lead, text=f"{piece.label} {piece.text}", field="")
            elif piece.field not in _HOLD_WORDS:
                yield self._of_a_fact(piece, value)
            else:
                value = self._of_words(value)
                yield value.marked(Mark.STRAY) if self._is_stray(piece, value, is_shared) else value

    def _is_a_caption_in_notes(self, piece: Piece, value: Value) -> bool:
        """A label with nothing after it. A heading's own reach is plain without this."""
        if piece.text or piece.depth or piece.field in ("notes", "bonus", "items") or self.is_monster:
            return False
        return bool(piece.label) and heading_of(" / ".join(value.above), self.lexicon).field == "notes"

    def _strange_lead(self, total: Piece) -> str:
        """After a word that isn't understood, a save or two may be a passing bonus: "Berserk: Fort +2"."""
        if self.is_monster:
            return ""
        place = total.index - self.pieces[0].index
        line = [piece for piece in self.pieces[max(0, place - 12) : place + 12] if piece.line is total.line]
        if line[0] not in self.contexts or line[0].field or {piece.field for piece in line} >= TOTAL_FIELDS:
            return ""
        lead = heading_of(line[0].caption, self.lexicon)
        return "" if lead.standing is Standing.UNDERSTOOD or has_any(lead.tokens, Tag.LABEL) else line[0].caption

    def _is_stray(self, piece: Piece, value: Value, is_shared: bool) -> bool:
        if not value.context:
            return piece.paragraph not in self.paragraphs_of_facts or is_shared
        # Between two blocks with no names, a line of its own may have been added to either.
        is_last = bool(piece.gap) and piece.paragraph == self.pieces[-1].paragraph
        may_be_the_nexts = is_last and not self.is_next_named and piece.field in ("bonus", "secret")
        return may_be_the_nexts or (is_shared and piece.field != "notes")

    def _of_words(self, value: Value) -> Value:
        field = heading_of(value.context, self.lexicon).field
        if not value.heading and len(value.text) > _LONGEST_FACT and field not in (*_HOLD_WORDS, "augur"):
            return value._replace(heading="its prose")  # a section may tell of a field, and not give it
        return value.marked(Mark.PROSE) if len(value.text) > _LONGEST_NOTE else value

    def _of_a_fact(self, piece: Piece, value: Value) -> Value:
        """A section's name says nothing of a fact, unless it is the GM's, or the level is a spell's."""
        if self.is_monster and piece.field in SCORE_FIELDS:
            return value._replace(heading=f"a monster's {piece.label}", field="")
        if value.above and heading_of(piece.label, self.lexicon).is_secret:
            return value  # it may reach the lines after it
        above = []
        for caption in value.above if piece.role is not Role.STAT else ():
            said = heading_of(caption, self.lexicon)
            if said.is_secret or (piece.field == "level" and said.standing is Standing.NOT_IN_USE):
                above.append(caption)
        return value._replace(above=tuple(above)) if value.above else value

    def _of_a_title(self, piece: Piece, name: Name, value: Value) -> Iterator[Value]:
        block, text = self.block, name.text
        tokens = self.lexicon.tokens(text)
        if (
            "agi" in block.stats
            and not block.identity & {"class", "occupation"}
            and (peasant := whole("name_and_trade", tokens))
        ):
            yield value._replace(heading="occupation", text=as_typed(text, peasant.part("trade")))
            text = as_typed(text, peasant.part("name"))
        elif not block.is_monster and "class" not in block.identity and (byname := whole("name_the_class", tokens)):
            yield value._replace(heading="class", text=as_typed(text, byname.part("class")))
        yield value._replace(heading="name", text=capitalised(text))
        if name.how_many and block.is_monster:
            yield value._replace(heading="count", text=name.how_many)
        if piece.label and piece.text and not piece.is_companion:  # "Ogre chief: as above, but HD 6"
            yield value._replace(heading="")

    def _of_a_header(self, header: Header, value: Value) -> Iterator[Value]:
        name = header.name or ("" if "name" in self.block.identity else header.late_name)
        # A class with no level may be a race, so it gives way to any other.
        has_another_class = any(
            "class" in one.identity and (one.field or "level" in one.identity)
            for one in self.pieces
            if one.field or one in self.block.headers
        )
        texts = {
            "name": name,
            "occupation": header.occupation,
            "class" if header.has_class else "level": header.calling
            if header.has_level or not has_another_class
            else "",
            "": header.rest if header.rest != name else "",
        }
        yield from (value._replace(heading=heading, text=text) for heading, text in texts.items() if text)
