"""The labels in a paragraph, with or without a colon, and how far each one's value reaches."""

from enum import Enum, auto
from itertools import takewhile
from typing import NamedTuple

from savecards.reading.grammar.headings import fields_of, heading_of
from savecards.reading.grammar.matching import Match, Matcher
from savecards.reading.words.fields import (
    LIST_FIELDS,
    NUMBER_FIELDS,
    SCORE_FIELDS,
    STAT_FIELDS,
    STAT_LINE_FIELDS,
    TOTAL_FIELDS,
)
from savecards.reading.words.lexicon import Lexicon
from savecards.reading.words.tokens import Tag, Tokens, as_typed, has_any

_LONGEST_LABEL = 12  # tokens
_RULE_BY_FIELD = {
    "hd": "labelled_hit_dice",
    "hp": "labelled_hp",
    "max hp": "labelled_hp",
    "ac": "labelled_ac",
    "level": "labelled_level",
    "saves": "labelled_saves",
    "saves as": "labelled_saves",
}
_TWO_WAYS = 'can be read two ways: each number may go with the label before it or after it. Write each as in "Str 13".'


class Reach(Enum):
    EXACT = auto()  # its rule has found all of it
    CLAUSE = auto()  # a number, with whatever is said of it
    NEXT_LABEL = auto()
    LINE = auto()  # a list or prose, with numbers and all


class Label(NamedTuple):
    """Places are indexes of tokens."""

    text: str
    field: str
    start: int
    value: tuple[int, int]  # as far as its rule goes
    end: int
    reach: Reach
    has_colon: bool = False
    is_known: bool = True
    fault: str = ""

    @property
    def is_a_stat(self) -> bool:
        return self.reach in (Reach.EXACT, Reach.CLAUSE)


class Labels:
    """What could be a label at each token. Whether it is one depends on what stands around it, which `pieces` knows."""

    def __init__(self, text: str, tokens: Tokens, lexicon: Lexicon) -> None:
        self.text, self.tokens, self.lexicon = text, tokens, lexicon
        self.matcher = Matcher(tokens)
        self._found: dict[int, list[Label]] = {}

    def at(self, index: int) -> list[Label]:
        """Several where they are a whole set, such as six scores."""
        if index >= len(self.tokens):
            return []
        if index not in self._found:
            self._found[index] = self._numbers_at(index) or self._words_at(index)
        return self._found[index]

    def _numbers_at(self, index: int) -> list[Label]:
        token, matcher = self.tokens[index], self.matcher
        if token.has(Tag.NUMBER, Tag.SIGNED, Tag.FRACTION):
            if not has_any(self.tokens[index + 1 : index + 5], Tag.SCORE, Tag.TOTAL, Tag.FIELD):
                return []
            return (
                self._numbers_first(index)
                or self._single("labelled_hit_dice", index)
                or self._single("labelled_hp", index)
            )
        if not token.has(Tag.SCORE, Tag.TOTAL, Tag.FIELD, Tag.INITIAL, Tag.BOOK_SAVE, Tag.MAXIMUM):
            return []
        if has_any(self.tokens[index + 1 : index + 3], Tag.SCORE, Tag.TOTAL, Tag.INITIAL) and (row := self._row(index)):
            return row
        if has_any(self.tokens[index : index + 9], Tag.INITIAL) and token.has(Tag.INITIAL, Tag.SCORE, Tag.TOTAL):
            match = matcher.at("six_initials", index) or matcher.at("three_initials", index)
            if match and (pairs := self._pairs(match)):
                return pairs
        if token.has(Tag.BOOK_SAVE) and (match := matcher.at("bare_five_saves", index)):
            kinds = [{name for name in one.meanings(Tag.BOOK_SAVE)} for one in self.tokens[index : match.end]]
            if "death" in kinds[0] and len(set().union(*kinds)) == 5:
                return [Label("saves", "book saves", index, (index, match.end), match.end, Reach.EXACT, True)]
        rules = [_RULE_BY_FIELD.get(field) for field in (*token.meanings(Tag.FIELD), *token.meanings(Tag.INITIAL))]
        rules += ["labelled_score"] * token.has(Tag.SCORE) + ["labelled_total"] * token.has(Tag.TOTAL)
        rules += ["labelled_hp"] * token.has(Tag.MAXIMUM)
        return next(filter(None, (self._single(rule, index) for rule in rules if rule)), [])

    def _single(self, rule: str, index: int) -> list[Label]:
        match = self.matcher.at(rule, index)
        if match is None:
            return []
        text = as_typed(self.text, match.part("label"))
        field = heading_of(text, self.lexicon).field
        is_label_first = match.span("label")[0] == index
        reach = Reach.CLAUSE if is_label_first and rule not in ("labelled_hp", "labelled_ac") else Reach.EXACT
        if rule == "labelled_saves":
            field = "book saves" if match.part("saves") else "saves as"
            reach = Reach.EXACT if match.part("saves") else reach
        has_colon = has_any(self.tokens[index : match.span("value")[0]], ":", "=")
        return [Label(text, field, index, match.span("value"), match.end, reach, has_colon)]

    def _row(self, index: int) -> list[Label]:
        """All the labels, then all the numbers."""
        match = self.matcher.at("labels_then_numbers", index)
        labels = [token.text for token in match.part("labels") if token.has(Tag.WORD)] if match else []
        numbers = self._numbers_between(*match.span("numbers")) if match else []
        fields = fields_of(labels, self.lexicon)
        if len(numbers) < len(labels) or not all(fields):
            return []
        return [
            Label(text, field, index, (number, number + 1), number + 1, Reach.EXACT, True)
            for text, field, number in zip(labels, fields, numbers, strict=False)
        ]

    def _pairs(self, match: Match) -> list[Label]:
        """Labels in full are read one by one, with whatever follows each."""
        labels = [index for index in range(match.start, match.end) if self.tokens[index].has(Tag.WORD)]
        if all(self.tokens[index].has(Tag.SCORE, Tag.TOTAL) for index in labels):
            return []
        return self._set(labels, self._numbers_between(match.start, match.end))

    def _numbers_first(self, index: int) -> list[Label]:
        match = self.matcher.at("numbers_first", index)
        if match is None:
            return []
        labels = [at for at in range(index + 1, match.end) if self.tokens[at].has(Tag.SCORE, Tag.TOTAL)]
        labels = [at for at in labels if self.tokens[at - 1].has(Tag.NUMBER, Tag.SIGNED)]
        found = self._set(labels, [at - 1 for at in labels])
        is_parted = all(
            self.tokens[at - 1].has(Tag.FIRST) or self.tokens[at - 2].has(",", ";", "/") for at in labels[1:]
        )
        if not found or is_parted or not self.matcher.at("labelled_score", labels[-1]):
            return (
                [] if self.tokens[index + 1].has(Tag.FIRST) and self.matcher.at("labelled_score", labels[-1]) else found
            )
        if self.tokens[index + 1].has(Tag.FIRST) or not (
            self.tokens[index].has(Tag.FIRST) or self.tokens[index - 1].has(",", ";", ":")
        ):
            return []  # the first number ends what came before: "Fighter 3 STR 15 INT 9"
        return [found[0]._replace(fault=_TWO_WAYS), *found[1:]]

    def _set(self, labels: list[int], numbers: list[int]) -> list[Label]:
        texts = [self.tokens[index].text for index in labels]
        fields = fields_of(texts, self.lexicon)
        if len(labels) != len(numbers) or not STAT_FIELDS.issuperset(fields):
            return []
        return [
            Label(text, field, min(at, number), (number, number + 1), max(at, number) + 1, Reach.EXACT, True)
            for text, field, at, number in zip(texts, fields, labels, numbers, strict=True)
        ]

    def _numbers_between(self, start: int, end: int) -> list[int]:
        """Without the modifiers in brackets."""
        is_a_number = (self.tokens[index].has(Tag.NUMBER, Tag.SIGNED) for index in range(start, end))
        return [
            index for index, is_one in enumerate(is_a_number, start) if is_one and not self.tokens[index - 1].has("(")
        ]

    def _words_at(self, index: int) -> list[Label]:
        token = self.tokens[index]
        if not token.has(Tag.WORD, "#"):
            return []
        is_a_label_word = token.has(Tag.FIELD, Tag.LABEL, Tag.PROSE, Tag.ELSEWHERE, Tag.GM, Tag.SCORE, Tag.TOTAL)
        may_be_long = token.has(Tag.FIRST, Tag.WIDE) or self.tokens[index - 1].has(";", ",")
        colon = self._colon_after(index, _LONGEST_LABEL if may_be_long else 3 if is_a_label_word else 0)
        if colon:
            text = as_typed(self.text, self.tokens[index:colon])
            heading = heading_of(text, self.lexicon)
            is_known = bool(heading.fields) or (
                heading.is_known
                and has_any(heading.tokens, Tag.LABEL, Tag.PROSE, Tag.ELSEWHERE, Tag.GM, Tag.UNUSED)
                and not has_any(heading.tokens, Tag.COMPANION)
            )
            is_long = heading.field in (*LIST_FIELDS, "augur", *SCORE_FIELDS) or heading.is_secret
            is_long = is_long or (not heading.fields and has_any(heading.tokens, Tag.PROSE, Tag.ELSEWHERE, Tag.UNUSED))
            if is_known or (may_be_long and not is_a_label_word) or (may_be_long and not self._numbers_at(index)):
                reach = Reach.LINE if is_known and is_long else Reach.NEXT_LABEL
                field = "" if heading.field in TOTAL_FIELDS and not is_known else heading.field
                return [Label(text, field, index, (colon + 1, colon + 1), colon + 1, reach, True, is_known)]
        field = heading_of(token.text, self.lexicon).field if is_a_label_word else ""
        if (field and field not in NUMBER_FIELDS) or token.has(Tag.LABEL, Tag.PROSE, Tag.ELSEWHERE):
            is_long = field in (*LIST_FIELDS, "augur") or (
                token.has(Tag.PROSE, Tag.ELSEWHERE) and field not in STAT_LINE_FIELDS
            )
            return [
                Label(
                    token.text,
                    field,
                    index,
                    (index + 1, index + 1),
                    index + 1,
                    Reach.LINE if is_long else Reach.NEXT_LABEL,
                )
            ]
        return []

    def _is_a_stat_of_its_own(self, index: int, start: int) -> bool:
        """In "Ogre AC: 5, HD: 4" it is, but "Temp HP: 3" is one label."""
        stats = self._numbers_at(index)
        if not stats or not stats[0].has_colon or len(stats) > 1:
            return bool(stats)
        if has_any(self.tokens[start:index], Tag.NUMBER, "-", ")"):
            return True
        rest_of_line = takewhile(
            lambda at: not self.tokens[at].has(Tag.FIRST), range(stats[0].end, min(stats[0].end + 8, len(self.tokens)))
        )
        return any(self.tokens[at].has(Tag.WORD) and self._numbers_at(at) for at in rest_of_line)

    def _colon_after(self, index: int, longest: int) -> int:
        """Where a label that starts here ends. 0 if none does."""
        depth = 0
        for at in range(index + 1, min(index + longest + 1, len(self.tokens))):
            token = self.tokens[at]
            depth += token.has("(") - token.has(")")
            if token.has(":", "=") and depth <= 0:
                is_a_time = self.tokens[at - 1].has(Tag.NUMBER) and has_any(self.tokens[at + 1 : at + 2], Tag.GLUED)
                return 0 if is_a_time or has_any(self.tokens[at + 1 : at + 2], "/") else at
            is_a_stat = (
                not depth and token.has(Tag.SCORE, Tag.TOTAL, Tag.FIELD) and self._is_a_stat_of_its_own(at, index)
            )
            if token.has(Tag.FIRST, Tag.WIDE, ";", Tag.SIGNED) or (token.has(",") and not depth) or is_a_stat:
                return 0
        return 0
