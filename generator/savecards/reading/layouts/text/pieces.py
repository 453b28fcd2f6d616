"""Paragraphs cut into pieces: each is a labelled value, a line that says who someone is, or loose text."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from itertools import accumulate

from savecards.reading.formats.outline import Line
from savecards.reading.grammar.headers import Header, Name, header_in, name_in
from savecards.reading.grammar.headings import fields_of, heading_of
from savecards.reading.grammar.matching import Matcher, whole
from savecards.reading.layouts.text.labels import Label, Labels, Reach
from savecards.reading.words.fields import (
    IDENTITY_FIELDS,
    NUMBER_FIELDS,
    SAVES,
    SCORE_FIELDS,
    STAT_FIELDS,
    STAT_LINE_FIELDS,
)
from savecards.reading.words.lexicon import Lexicon
from savecards.reading.words.tokens import Tag, Tokens, as_typed, has_any

_SEPARATORS = (",", ";", ".", "/", "-", ":", ")")
_SMALL_WORDS = (Tag.OF, Tag.AND, Tag.AGAINST, Tag.ARTICLE, Tag.FILLER, Tag.ALL)
_SHORT_LINE = 80
_BARE_LABELS = (*IDENTITY_FIELDS, "player", "items", "notes", "bonus", "augur", "status")


class Role(Enum):
    STAT = auto()  # a number that a save comes from
    LABELLED = auto()
    HEADER = auto()  # a class or a level, perhaps with a name
    TITLE = auto()  # it may be a name
    BANNER = auto()  # it starts a character, but doesn't name it: "Character 2"
    TEXT = auto()


@dataclass(slots=True, eq=False)
class Piece:
    role: Role
    label: str
    text: str
    line: Line
    starts_line: bool
    field: str = ""
    header: Header | None = None
    name: Name | None = None
    is_inline: bool = False  # numbers follow it on its line
    is_companion: bool = False  # "Henchman: Tom"
    fault: str = ""
    paragraph: int = 0
    parents: tuple["Piece", ...] = ()  # the headings, labels and bullets that it stands under

    @property
    def depth(self) -> int:
        return self.line.depth if self.starts_line else 0

    @property
    def gap(self) -> int:
        return self.line.gap if self.starts_line else 0


class Cutter:
    """Of one paragraph. `width` is where its text may have been wrapped."""

    def __init__(self, lines: Sequence[Line], lexicon: Lexicon, width: int) -> None:
        self.lines, self.lexicon, self.width = lines, lexicon, width
        self.text = "\n".join(line.text for line in lines)
        self.tokens = lexicon.tokens(self.text)
        self.labels = Labels(self.text, self.tokens, lexicon)
        self._line_starts = [0, *accumulate(len(line.text) + 1 for line in lines)]
        self._in_a_stat_line = False

    def pieces(self) -> list[Piece]:
        pieces: list[Piece] = []
        start = index = 0
        while index < len(self.tokens):
            if self.tokens[index].has(Tag.FIRST) and not self._goes_on(index):
                pieces += self._loose(start, index, None)
                start, self._in_a_stat_line = index, self._in_a_stat_line and self._follows_a_separator(index)
            labels = self._labels_at(index, start)
            if not labels:
                index += 1
                continue
            pieces += self._loose(start, index, labels[0])
            self._in_a_stat_line = self._in_a_stat_line or labels[0].is_a_stat or not labels[0].has_colon
            for label in labels:
                start = index = self._end_of(label)
                pieces += self._labelled(label, index)
        pieces += self._loose(start, index, None)
        stats = [piece for piece in pieces if piece.field in STAT_FIELDS] if self.lexicon.languages else []
        for piece, field in zip(stats, fields_of([piece.label for piece in stats], self.lexicon), strict=True):
            piece.field = field or piece.field
        return pieces

    def _line(self, index: int) -> Line:
        return self.lines[bisect_right(self._line_starts, self.tokens[index].start) - 1]

    def _follows_a_separator(self, index: int) -> bool:
        return index > 0 and self.tokens[index - 1].has(",", ";")

    def _goes_on(self, index: int) -> bool:
        """Whether the line that starts here is the rest of one that has wrapped."""
        token, line = self.tokens[index], self._line(index)
        if index == 0 or line.is_bullet:
            return False
        last, above = self.tokens[index - 1], self._line(index - 1)
        is_open = above.text.count("(") > above.text.count(")") and ")" in line.text
        is_mid_phrase = last.has("(", "-") or (last.has(*_SMALL_WORDS, Tag.ORDINAL) and not last.has(Tag.CAPITAL))
        is_full = len(above.text) + len(token.text) >= 0.8 * self.width and not last.has(".")
        is_a_level = token.has(Tag.NUMBER) and last.has(Tag.CLASS, "field.level") and self._ends_a_clause(index + 1)
        is_a_tail = not token.has(Tag.CAPITAL) or (token.has(Tag.CLASS) and last.has(Tag.BESIDE, Tag.NUMBER, ","))
        is_a_size = token.has(Tag.SIGNED) and last.has(Tag.PROTECTIVE, Tag.HAZARD, Tag.ALL)
        return is_open or is_mid_phrase or is_a_level or is_a_size or ((is_full or last.has(",")) and is_a_tail)

    def _ends_a_clause(self, index: int) -> bool:
        return index >= len(self.tokens) or self.tokens[index].has(Tag.FIRST, Tag.WIDE, *_SEPARATORS)

    def _labels_at(self, index: int, loose_start: int) -> list[Label]:
        """Those that are labels here, and not a sentence's "1 per 2 levels". Loose text began at `loose_start`."""
        labels = self.labels.at(index)
        if len(labels) != 1:
            return labels
        label, token = labels[0], self.tokens[index]
        is_at_a_break = token.has(Tag.FIRST, Tag.WIDE) or self.tokens[index - 1].has("(", *_SEPARATORS)
        is_first = not has_any(self.tokens[max(loose_start, index - 4) : index], Tag.WORD, Tag.NUMBER)
        if label.is_a_stat:
            return labels if self._is_a_stat(label, is_at_a_break, is_first) else []
        if label.has_colon and not label.is_known:
            is_in_a_phrase = self.tokens[index - 1].has(",") and not token.has(Tag.FIRST, Tag.WIDE)
            return labels if self._in_a_stat_line or not is_in_a_phrase else []
        if label.has_colon:
            return labels if is_first or is_at_a_break or (label.is_known and token.has(Tag.CAPITAL)) else []
        if label.field == "player" and " " in label.text:  # "played by"
            return labels
        return labels if token.has(Tag.CAPITAL, "#") and self._is_bare(label, is_at_a_break) else []

    def _is_a_stat(self, label: Label, is_at_a_break: bool, is_first: bool) -> bool:
        token = self.tokens[label.start]
        is_wrapped_to_here = token.has(Tag.FIRST) and self._goes_on(label.start) and not is_first
        if label.field == "level" and not label.has_colon:
            return is_first and not is_wrapped_to_here  # or it is part of a header
        if token.has(Tag.NUMBER, Tag.FRACTION) or not (
            label.field == "book saves" or token.has(Tag.FIELD, Tag.SCORE, Tag.TOTAL, Tag.MAXIMUM)
        ):
            return is_at_a_break and (self._in_a_stat_line or label.field == "hp") and self._ends_a_clause(label.end)
        if label.has_colon or self._leads_to_a_stat(label) or (self._in_a_stat_line and (is_at_a_break or is_first)):
            return True
        if token.has(Tag.FIRST) and not is_wrapped_to_here:
            return token.has(Tag.CAPITAL) or self._ends_a_clause(label.end) or self.tokens[label.end].has("(")
        is_short = len(self._line(label.start).text) < _SHORT_LINE and not self.tokens[label.start - 1].has("(")
        return is_at_a_break and (is_short or label.field == "saves as") and self._ends_a_clause(label.end)

    def _leads_to_a_stat(self, label: Label) -> bool:
        index = label.end
        if self.tokens[label.start].text.isupper():  # an abbreviation is no word of a sentence, whatever follows it
            breaks = (at + 1 for at in range(index, min(index + 10, len(self.tokens))) if self.tokens[at].has(",", ";"))
            if any(one.is_a_stat and one.field != label.field for at in breaks for one in self.labels.at(at)):
                return True
        for _ in range(4):  # past a modifier and a comma
            following = self.labels.at(index)
            if following and following[0].field != label.field:
                return following[0].is_a_stat or self._is_bare(following[0], is_at_a_break=True, needs_a_number=True)
            bracket = self.labels.matcher.at("bracket", index) if index < len(self.tokens) else None
            if not bracket and not has_any(
                self.tokens[index : index + 1], ",", ";", "/", "*", "+", "-", Tag.SIGNED, Tag.NUMBER
            ):
                break
            index = bracket.end if bracket else index + 1
        return False

    def _is_bare(self, label: Label, is_at_a_break: bool, needs_a_number: bool = False) -> bool:
        """A label with no colon: "ML 8", "Alignment Neutral", "Equipment" above its list."""
        token, line = self.tokens[label.start], self._line(label.start)
        following = self.tokens[label.end : label.end + 1]
        is_short_form = token.has(Tag.LABEL) or label.field in (*STAT_LINE_FIELDS, SAVES) or token.text.isupper()
        if is_short_form and has_any(following, Tag.NUMBER, Tag.SIGNED, Tag.DICE) and not following[0].has(Tag.FIRST):
            return (is_at_a_break or self._in_a_stat_line) and not token.has(Tag.BANNER) and label.field != "level"
        if needs_a_number or not is_at_a_break or label.field == "level":
            return False
        if is_short_form and (self._in_a_stat_line or (token.has(Tag.LABEL) and self.tokens[label.start - 1].has("("))):
            return True
        if not token.has(Tag.FIRST, Tag.WIDE) or line.depth:
            return False
        if not following or following[0].has(Tag.FIRST, Tag.WIDE) or token.text in line.bold:
            return True
        is_a_short_line = len(line.text) < 40 and not heading_of(line.text, self.lexicon).is_known
        is_followed_by_a_stat = any(one.is_a_stat for one in self.labels.at(label.end))
        is_set_off = following[0].has("-") and not following[0].has(Tag.GLUED)
        has_a_value = (is_short_form or label.field in _BARE_LABELS) and following[0].has(Tag.CAPITAL)
        return (
            is_followed_by_a_stat
            or is_set_off
            or (has_a_value and (is_a_short_line or following[0].has(Tag.CLASS, Tag.BESIDE)))
        )

    def _end_of(self, label: Label) -> int:
        index = label.end
        is_in_a_stat_line = self._in_a_stat_line and not self.tokens[label.start].has(Tag.FIRST)
        reach = (
            Reach.NEXT_LABEL
            if label.reach is Reach.LINE and is_in_a_stat_line and label.field != "secret"
            else label.reach
        )
        if label.field in ("name", "class", "occupation", "player") and label.has_colon and index < len(self.tokens):
            index += self.tokens[index].has(Tag.FIRST) and not self.labels.at(index)  # it may stand above its value
        while reach is not Reach.EXACT and index < len(self.tokens) and not self._ends_at(index, label, reach):
            is_open = self.tokens[index].has("(") and label.is_known
            bracket = self.labels.matcher.at("bracket", index) if is_open else None
            index = bracket.end if bracket else index + 1
        return index

    def _ends_at(self, index: int, label: Label, reach: Reach) -> bool:
        token = self.tokens[index]
        if token.has(Tag.FIRST):
            if reach is Reach.CLAUSE:
                return not (self.labels.matcher.at("modifier", index) or (label.field == "hd" and token.has("(")))
            is_the_rest_of_a_name = (
                label.field == "name" and len(self._line(index - 1).text) + len(token.text) >= self.width
            )
            if not (self._goes_on(index) or is_the_rest_of_a_name) or (
                index == label.end and label.reach is Reach.LINE
            ):
                return True
        others = self._labels_at(index, label.end)
        if reach is Reach.LINE and not token.has(Tag.FIRST):
            is_a_set = len(others) > 1 and others[0].field in SCORE_FIELDS
            is_apart = token.has(Tag.WIDE) or self.tokens[index - 1].has(";")
            is_a_field = bool(others) and others[0].has_colon and others[0].field not in ("", label.field)
            takes_it = is_a_field and others[0].field in (NUMBER_FIELDS if label.field else ("augur", "hp"))
            return is_a_set or (is_apart and is_a_field and not takes_it)
        if others and (others[0].is_known or token.has(Tag.FIRST, Tag.WIDE) or self._in_a_stat_line):
            return (
                index > label.end
                or label.field not in ("name", "class", "player")
                or others[0].is_a_stat
                or others[0].has_colon
            )
        if reach is Reach.CLAUSE:
            is_a_dash = token.has("-", "/") and bool(self.labels.at(index + 1))
            return (
                is_a_dash
                or token.has(",", ";", ".", ")")
                or (token.has(Tag.WIDE) and not token.has(Tag.NUMBER, Tag.SIGNED, "("))
            )
        return token.has(";") and (self._in_a_stat_line or label.field in IDENTITY_FIELDS)

    def _labelled(self, label: Label, end: int) -> Iterator[Piece]:
        tokens = self.tokens[label.value[0] : label.value[1] if label.reach is Reach.EXACT else end]
        is_inline = self._has_a_stat_at(end)
        if len(tokens) > 2 and tokens[0].has('"') and tokens[-1].has('"'):
            tokens = tokens[1:-1]
        text = self._value(tokens, label, is_inline)
        piece = Piece(Role.LABELLED, label.text, text, self._line(label.start), self.tokens[label.start].has(Tag.FIRST))
        piece.field, piece.fault, piece.is_inline = label.field, label.fault, is_inline
        if label.is_a_stat:
            piece.role = Role.STAT if label.field in NUMBER_FIELDS else Role.LABELLED
        elif label.field in (*NUMBER_FIELDS, "hp", "ac") and not (label.field == "saves as" and text):
            # "Personality: curt" is no score, but "Con: l2" is a slip for one.
            is_a_slip = len(tokens) <= 3 and has_any(tokens, Tag.NUMBER) and label.field in NUMBER_FIELDS
            is_an_augur = label.field == "luck" and has_any(tokens[:1], Tag.WORD)
            piece.role = Role.STAT if is_a_slip and not is_an_augur else Role.LABELLED
            piece.field = "augur" if is_an_augur else label.field if is_a_slip else ""
        elif label.field == "saves as":
            piece.role = Role.STAT
        elif (
            (label.field == "name" or (label.field == "title" and piece.line.is_front_matter))
            and (header := header_in(self.text, tokens))
            and header.has_level
            and header.name
            and header.is_firm
        ):
            piece.role, piece.header, piece.field = Role.HEADER, header, ""
        elif not label.is_known:
            yield from self._under_an_unknown_label(piece, self.tokens[label.start : label.end - 1], tokens)
            return
        yield piece

    def _has_a_stat_at(self, index: int) -> bool:
        following = self.labels.at(index)
        is_a_stat = bool(following) and (
            following[0].is_a_stat or (following[0].is_known and not following[0].has_colon)
        )
        return is_a_stat and (not self.tokens[index].has(Tag.FIRST) or self._goes_on(index))

    def _value(self, tokens: Tokens, label: Label, is_inline: bool) -> str:
        trailing = (",", ";", "(", "-", "/", '"') if label.reach is Reach.LINE else (",", ";", "(", "-", "/", '"', ".")
        while tokens and tokens[-1].has(*trailing) and (not tokens[-1].has("-", "/") or is_inline):
            tokens = tokens[:-1]
        if tokens and tokens[0].has("-", '"') and not label.is_a_stat:
            tokens = tokens[1:]
        text = as_typed(self.text, tokens).replace("-\n", "-").replace("\n", " ")
        if label.field in SCORE_FIELDS and tokens and tokens[0].has(Tag.MINUS) and tokens[0].number < -3:
            text = text[1:].lstrip()  # a dash, as in "Str-13"
        is_wrapped = (
            len(text) > 1 and text[0] + text[-1] in ("''", "[]") and text.count(text[0]) <= 1 + (text[0] == "'")
        )
        return text[1:-1] if is_wrapped else text

    def _under_an_unknown_label(self, piece: Piece, label: Tokens, tokens: Tokens) -> Iterator[Piece]:
        """The label may be a name, a chat line's sender, or what a companion is to its owner."""
        is_companion = len(label) <= 2 and label[0].has(Tag.COMPANION)
        if whole("banner", label):
            yield Piece(Role.BANNER, "", piece.label, piece.line, piece.starts_line)
            yield from self._unlabelled(tokens, piece.line, True, piece.is_inline)
            return
        own = header_in(self.text, label)
        header = header_in(self.text, tokens) if tokens else None
        name = name_in(self.text, label, is_sure=piece.is_inline)
        if own and own.has_level and not header:
            piece.role, piece.header = Role.HEADER, own._replace(rest=piece.text)
        elif header and header.has_level:
            is_its_own = is_companion or (piece.is_inline and bool(header.name or name))
            is_firm = is_its_own and (header.is_firm or not header.name)
            piece.role, piece.is_companion = Role.HEADER, is_companion
            piece.header = header._replace(name=header.name or (name.text if name else ""), is_firm=is_firm)
        elif is_companion and tokens and (piece.is_inline or piece.line is self._line(self.tokens.index(tokens[-1]))):
            piece.name = name_in(self.text, tokens, is_sure=True) or name
            piece.role = Role.TITLE if piece.name else Role.LABELLED
            piece.is_companion = True
        elif name and (piece.is_inline or not tokens) and piece.starts_line:
            piece.role, piece.name, piece.is_companion = Role.TITLE, name, is_companion
        yield piece

    def _loose(self, start: int, end: int, following: Label | None) -> Iterator[Piece]:
        while start < end and self.tokens[start].has(*_SEPARATORS, '"', "*") and not self.tokens[start].has(Tag.FIRST):
            start += 1
        if not has_any(self.tokens[start:end], Tag.WORD, Tag.NUMBER, Tag.SIGNED, Tag.DEAD):
            return
        is_inline = following is not None and self._has_a_stat_at(end)
        starts_line = self.tokens[start].has(Tag.FIRST)
        if self._in_a_stat_line and not starts_line and self._is_a_bare_calling(self.tokens[start:end]):
            yield Piece(
                Role.STAT,
                "saves as",
                as_typed(self.text, self.tokens[start:end]).strip(" ,;.)"),
                self._line(start),
                False,
                "saves as",
            )
            return
        may_name = starts_line or (is_inline and self.tokens[start - 1].has(";", ".", ")") and not self._in_a_stat_line)
        is_a_second_header = is_inline and self.tokens[start - 1].has(";")
        for piece in self._unlabelled(
            self.tokens[start:end], self._line(start), may_name or is_a_second_header, is_inline
        ):
            if piece.role is Role.TITLE and not may_name:
                piece.role = Role.TEXT
            yield piece

    def _is_a_bare_calling(self, tokens: Tokens) -> bool:
        return whole("bare_calling", tokens) is not None

    def _unlabelled(self, tokens: Tokens, line: Line, may_name: bool, is_inline: bool) -> Iterator[Piece]:
        if not tokens:
            return
        piece = Piece(
            Role.TEXT,
            "",
            as_typed(self.text, tokens).replace("\n", " "),
            line,
            tokens[0].has(Tag.FIRST),
            is_inline=is_inline,
        )
        if sender := Matcher(tokens[:12]).at("chat_line", 0):
            tokens = tokens[sender.end :]
        if is_inline and tokens and tokens[-1].has(".") and not whole("running_name", tokens[-3:]):
            tokens = tokens[:-1]
        if may_name and whole("banner", tokens) and not (len(tokens) == 1 and tokens[0].has(Tag.NUMBER)):
            piece.role = Role.BANNER
        elif (header := header_in(self.text, tokens)) and (may_name or not header.name):
            piece.role, piece.header = Role.HEADER, header
            piece.name = name_in(self.text, tokens)
        elif may_name and (name := self._name(tokens, line, is_inline)):
            piece.role, piece.name = Role.TITLE, name
        yield piece

    def _name(self, tokens: Tokens, line: Line, is_inline: bool) -> Name | None:
        """Before its numbers, a monster may be named in passing: "In the corner are 4 orcs (AC 7"."""
        name = name_in(self.text, tokens, is_sure=is_inline or bool(line.depth))
        if not is_inline or (
            name and not has_any(tokens, Tag.VERB) and tokens[0].has(Tag.CAPITAL, Tag.NUMBER, Tag.DICE)
        ):
            return name
        before = as_typed(self.text, tokens)
        if bold := next((one for one in reversed(line.bold) if one and one in before), ""):
            return name_in(bold, self.lexicon.tokens(bold), is_sure=True)
        running = Matcher(tokens[-8:]).first("running_name")
        if running:
            return Name(as_typed(self.text, running.part("name")), as_typed(self.text, running.part("count")))
        last_sentence = max((index + 1 for index, token in enumerate(tokens[:-1]) if token.has(".", "!")), default=0)
        return (
            name_in(self.text, tokens[last_sentence:])
            if last_sentence
            else None
            if has_any(tokens, Tag.VERB, Tag.IT)
            else name
        )
