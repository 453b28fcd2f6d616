"""Cutting a paragraph at its labels: which of them are labels here, and where each one's value ends."""

from collections.abc import Iterator
from typing import NamedTuple

from savecards.reading.grammar.headings import heading_of
from savecards.reading.grammar.matching import first
from savecards.reading.layouts.text.labels import Label, Labels, Reach
from savecards.reading.layouts.text.paragraphs import Paragraph
from savecards.reading.words.fields import (
    IDENTITY_FIELDS,
    NUMBER_FIELDS,
    SAVES,
    SCORE_FIELDS,
    STAT_LINE_FIELDS,
    TOTAL_FIELDS,
)
from savecards.reading.words.tokens import Tag, has_any

SEPARATORS = (",", ";", ".", "/", "-", ":", ")")
_NEED_NO_COLON = (*IDENTITY_FIELDS, "player", "items", "notes", "bonus", "augur", "status")
_ONE_LINE_FIELDS = ("name", "class", "occupation", "player")
_SHORT_LINE = 40
_FURTHEST_STAT = 10  # tokens, from one stat of a line to the next


class Cut(NamedTuple):
    """A label with its value, or loose text. Places are indexes of tokens."""

    label: Label | None
    start: int
    end: int
    starts_a_line: bool
    is_in_a_stat_line: bool  # numbers stand before it on its line
    is_inline: bool  # numbers follow it on its line


class Cutter:
    def __init__(self, paragraph: Paragraph) -> None:
        self.paragraph, self.has, self.tokens = paragraph, paragraph.has, paragraph.tokens
        self.labels = Labels(paragraph)
        self._in_a_stat_line = False
        self._line_start = 0

    def cuts(self) -> Iterator[Cut]:
        start = index = 0
        while index < len(self.tokens):
            if self._starts_a_line(index):
                yield from self._loose(start, index)
                start = self._line_start = index
                self._in_a_stat_line = False
            labels = self._labels_at(index, start)
            if not labels:
                index += 1
                continue
            yield from self._loose(start, index)
            was_in_a_stat_line = self._in_a_stat_line
            self._in_a_stat_line = was_in_a_stat_line or labels[0].is_a_stat or self._is_a_short_form(labels[0])
            for label in labels:
                start = index = self._end_of(label)
                starts_a_line = label is labels[0] and label.start == self._line_start
                yield Cut(label, label.start, index, starts_a_line, was_in_a_stat_line, self._has_a_stat_at(index))
        yield from self._loose(start, index)

    def _loose(self, start: int, end: int) -> Iterator[Cut]:
        while start < end and start != self._line_start and self.has(start, *SEPARATORS, '"', "*"):
            start += 1
        if has_any(self.tokens[start:end], Tag.WORD, Tag.NUMBER, Tag.SIGNED, Tag.DEAD):
            yield Cut(None, start, end, start == self._line_start, self._in_a_stat_line, self._has_a_stat_at(end))

    def _starts_a_line(self, index: int) -> bool:
        """A stat line goes on past a comma or a semicolon."""
        goes_on = self._in_a_stat_line and self.has(index - 1, ",", ";")
        return self.paragraph.starts_a_line(index) and (not goes_on or self.paragraph.line_at(index).is_bullet)

    def _has_a_stat_at(self, index: int) -> bool:
        labels = [] if self.paragraph.starts_a_line(index) else self.labels.at(index)
        return bool(labels) and (labels[0].is_a_stat or self._is_a_short_form(labels[0]))

    def _is_a_short_form(self, label: Label) -> bool:
        """Such as the "ML" of a stat line."""
        token = self.tokens[label.start]
        is_short = token.has(Tag.LABEL) or label.field in (*STAT_LINE_FIELDS, SAVES) or label.text == "SP"
        return is_short and label.is_known

    def _ends_a_clause(self, index: int) -> bool:
        return index >= len(self.tokens) or self.has(index, Tag.FIRST, Tag.WIDE, *SEPARATORS)

    def _is_at_a_break(self, index: int) -> bool:
        return self.has(index, Tag.FIRST, Tag.WIDE) or self.has(index - 1, "(", *SEPARATORS)

    def _labels_at(self, index: int, loose_start: int) -> list[Label]:
        """Those that are labels here, and not a sentence's "1 per 2 levels". Loose text began at `loose_start`."""
        labels = self.labels.at(index)
        if not labels:
            return labels
        if labels[0].field in TOTAL_FIELDS and self._is_in_a_sentence(index, loose_start):
            return []  # "going berserk changes his saves by +2 Fort, +2 Ref and -2 Will"
        if len(labels) != 1:
            return labels
        label = labels[0]
        follows_a_value = not has_any(self.tokens[max(loose_start, index - 4) : index], Tag.WORD, Tag.NUMBER)
        if label.is_a_stat:
            is_one = self._is_a_stat(label, follows_a_value)
        elif not label.is_known:
            is_one = self._in_a_stat_line or self.has(index, Tag.FIRST, Tag.WIDE) or self.has(index - 1, ";")
        elif label.is_sure:
            is_one = follows_a_value or self._is_at_a_break(index) or self.has(index, Tag.CAPITAL)
        else:
            is_one = self._needs_no_colon(label)
        return labels if is_one else []

    def _is_in_a_sentence(self, index: int, loose_start: int) -> bool:
        before = self.tokens[max(loose_start, index - 20) : index]
        return not self._in_a_stat_line and first("open_sentence", before) is not None

    def _is_a_stat(self, label: Label, follows_a_value: bool) -> bool:
        start = label.start
        if label.field == "level" and not label.is_sure:
            return follows_a_value  # or it is part of a header
        if label.is_sure or (self._in_a_stat_line and (follows_a_value or self._is_at_a_break(start))):
            return True
        if self.has(start, Tag.NUMBER, Tag.FRACTION):  # "3 hp"
            is_a_clause = self._is_at_a_break(start) and self._ends_a_clause(label.end)
            return is_a_clause and (label.field == "hp" or self._leads_to_a_stat(label))
        if self._leads_to_a_stat(label):
            return True
        if self.paragraph.starts_a_line(start):
            return self.has(start, Tag.CAPITAL) or self._ends_a_clause(label.end) or self.has(label.end, "(")
        # Alone within a line, it must be a clause of its own, and not a sentence's bracket.
        is_short = len(self.paragraph.line_at(start).text) < 2 * _SHORT_LINE and not self.has(start - 1, "(")
        return self._is_at_a_break(start) and self._ends_a_clause(label.end) and (is_short or label.field == "saves as")

    def _leads_to_a_stat(self, label: Label) -> bool:
        tail = self.paragraph.matcher.at("after_a_stat", label.end)
        places = list(range(label.end, tail.end + 1 if tail else label.end))
        if label.text.isupper():  # an abbreviation is no word of a sentence, whatever follows it
            places += [at + 1 for at in range(label.end, label.end + _FURTHEST_STAT) if self.has(at, ",", ";")]
        following = (one for at in places for one in self.labels.at(at)[:1] if one.field != label.field)
        return any(one.is_a_stat or self._is_before_a_number(one) for one in following)

    def _is_before_a_number(self, label: Label) -> bool:
        has_a_number = self.has(label.end, Tag.NUMBER, Tag.SIGNED, Tag.DICE) and not self.has(label.end, Tag.FIRST)
        return has_a_number and self._is_a_short_form(label)

    def _needs_no_colon(self, label: Label) -> bool:
        """As in "ML 8", "Alignment Neutral", "played by Dave", or "Equipment" above its list."""
        start, line = label.start, self.paragraph.line_at(label.start)
        if label.field == "player" and " " in label.text:
            return True
        if not self.has(start, Tag.CAPITAL, "#") or label.field == "level" or line.depth:
            return False
        is_within_stats = self._in_a_stat_line or self.has(start - 1, "(")
        if self._is_before_a_number(label):
            return self._in_a_stat_line or self._is_at_a_break(start) or self.has(label.end + 1, ";")
        if self._is_a_short_form(label) and is_within_stats and self._is_at_a_break(start):
            return True
        return (self.paragraph.starts_a_line(start) or self.has(start, Tag.WIDE)) and self._is_set_off(label)

    def _is_set_off(self, label: Label) -> bool:
        line, end = self.paragraph.line_at(label.start), label.end
        if end == len(self.tokens) or self.has(end, Tag.FIRST, Tag.WIDE) or label.text in line.bold:
            return True
        if self.has(end, "-"):
            return not self.has(end, Tag.GLUED)
        if any(one.is_a_stat for one in self.labels.at(end)):
            return True
        # "Class Fighter" has a value, but "Class Abilities" is a section.
        is_a_value = len(line.text) < _SHORT_LINE and not heading_of(line.text, self.paragraph.lexicon).is_known
        takes_a_word = self._is_a_short_form(label) or label.field in _NEED_NO_COLON
        return takes_a_word and self.has(end, Tag.CAPITAL) and (is_a_value or self.has(end, Tag.CLASS, Tag.BESIDE))

    def _end_of(self, label: Label) -> int:
        index, reach = label.end, label.reach
        if reach is Reach.LINE and self._in_a_stat_line and label.start != self._line_start and label.field != "secret":
            reach = Reach.NEXT_LABEL
        if (
            label.field in _ONE_LINE_FIELDS
            and label.is_sure
            and self.has(index, Tag.FIRST)
            and not self.labels.at(index)
        ):
            index += 1  # it stands above its value
        while reach is not Reach.EXACT and index < len(self.tokens) and not self._ends_at(index, label, reach):
            matcher = self.paragraph.matcher
            bracket = matcher.at("bracket", index) if self.has(index, "(") else None
            is_its_own = bracket and (
                reach is Reach.LINE or (label.is_known and not matcher.at("bracket_of_stats", index))
            )
            index = bracket.end if bracket and is_its_own else index + 1
        return index

    def _ends_at(self, index: int, label: Label, reach: Reach) -> bool:
        if self.has(index, Tag.FIRST) and self._ends_with_its_line(index, label, reach):
            return True
        if reach is Reach.LINE and not self.has(index, Tag.FIRST):
            return self._ends_a_list(label, index)
        others = self._labels_at(index, label.end)
        if others and (others[0].is_known or self._in_a_stat_line or self.has(index, Tag.FIRST, Tag.WIDE)):
            # A name or a class may spell a label: "Name: Gold".
            return index > label.end or label.field not in _ONE_LINE_FIELDS or others[0].is_a_stat or others[0].is_sure
        if reach is Reach.CLAUSE:
            if self.has(index, ",") and label.field in SCORE_FIELDS and self._is_a_loose_number(index + 1):
                return False  # "Str 4, 6, 3" are dice
            is_far_off = self.has(index, Tag.WIDE) and not self.has(index, Tag.NUMBER, Tag.SIGNED, "(")
            leads_to_a_label = self.has(index, "-", "/") and bool(self.labels.at(index + 1))
            return is_far_off or leads_to_a_label or self.has(index, ",", ";", ".", ")")
        if self._in_a_stat_line and label.is_known and self.has(index, ")"):
            return True
        if self._in_a_stat_line and reach is label.reach and self.paragraph.matcher.at("new_sentence", index):
            return label.field not in STAT_LINE_FIELDS
        return self.has(index, ";") and (self._in_a_stat_line or label.field in IDENTITY_FIELDS)

    def _is_a_loose_number(self, index: int) -> bool:
        is_a_number = self.has(index, Tag.NUMBER) and not self.has(index, Tag.FIRST) and not self.labels.at(index)
        return is_a_number and (self._ends_a_clause(index + 1) or self.has(index + 1, "=", "("))

    def _ends_with_its_line(self, index: int, label: Label, reach: Reach) -> bool:
        if reach is Reach.CLAUSE:
            return not self.paragraph.matcher.at("bracket" if label.field == "hd" else "modifier", index)
        if label.field == "name" and self.paragraph.follows_a_full_line(index):
            return not self.paragraph.matcher.at("rest_of_a_name", index)
        return self.paragraph.starts_a_line(index) or (index == label.end and reach is Reach.LINE)

    def _ends_a_list(self, label: Label, index: int) -> bool:
        """A set of scores does, or another field's label after a semicolon. A bonus may name a save: "will: +1"."""
        may_start_a_set = self.has(index, Tag.SCORE, Tag.TOTAL, Tag.INITIAL, Tag.FIELD, Tag.NUMBER)
        is_apart = self.has(index, Tag.WIDE) or self.has(index - 1, ";")
        if not (may_start_a_set or is_apart) or not (others := self._labels_at(index, label.end)):
            return False
        other = others[0]
        if len(others) > 1:
            return other.field in SCORE_FIELDS
        are_its_own = NUMBER_FIELDS if label.field else ("augur", "hp")  # a generator's settings name these two
        return is_apart and other.is_sure and other.field not in ("", label.field, *are_its_own)
