"""What could be a label at each token of a paragraph. Whether it is one is for `cutting` to say."""

from enum import Enum, auto
from typing import NamedTuple

from savecards.reading.grammar.headings import Heading, fields_of, heading_of
from savecards.reading.grammar.matching import Match
from savecards.reading.layouts.text.paragraphs import Paragraph
from savecards.reading.words.fields import BOOK_SAVES, LIST_FIELDS, NUMBER_FIELDS, SCORE_FIELDS, STAT_FIELDS
from savecards.reading.words.tokens import Tag, has_any

_LONGEST_LABEL = 12  # tokens, at the start of a clause
_LONGEST_KNOWN_LABEL = 3
_MAY_START_A_STAT = (Tag.SCORE, Tag.TOTAL, Tag.FIELD, Tag.INITIAL, Tag.BOOK_SAVE, Tag.MAXIMUM)
_MAY_START_A_LABEL = frozenset([Tag.WORD, Tag.NUMBER, Tag.SIGNED, Tag.FRACTION, "#"])
_OTHER_LABELS = (Tag.LABEL, Tag.PROSE, Tag.ELSEWHERE)
_RULE_BY_FIELD = {
    "hd": "labelled_hit_dice",
    "hp": "labelled_hp",
    "max hp": "labelled_hp",
    "ac": "labelled_ac",
    "level": "labelled_level",
    "saves": "labelled_saves",
    "saves as": "labelled_saves",
}
_RULE_BY_TAG = {Tag.SCORE: "labelled_score", Tag.TOTAL: "labelled_total", Tag.MAXIMUM: "labelled_hp"}
_TWO_WAYS = 'can be read two ways: a number may go with the label before it or after it. Write each as in "Str 13".'


class Reach(Enum):
    """How far a label's value goes."""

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
    is_sure: bool = False  # it has a colon, or is one of a whole set
    is_known: bool = True
    fault: str = ""

    @property
    def is_a_stat(self) -> bool:
        return self.reach in (Reach.EXACT, Reach.CLAUSE)


class Labels:
    def __init__(self, paragraph: Paragraph) -> None:
        self.paragraph, self.tokens, self.matcher = paragraph, paragraph.tokens, paragraph.matcher
        self._found: dict[int, list[Label]] = {}
        self._stats: dict[int, list[Label]] = {}

    def at(self, index: int) -> list[Label]:
        """Several where they are a whole set, such as six scores."""
        if index not in self._found:
            may_start_one = index < len(self.tokens) and not _MAY_START_A_LABEL.isdisjoint(self.tokens[index].tags)
            self._found[index] = (self._stats_at(index) or self._words_at(index)) if may_start_one else []
        return self._found[index]

    def _stats_at(self, index: int) -> list[Label]:
        if index not in self._stats:
            token = self.tokens[index]
            if token.has(*_MAY_START_A_STAT):
                self._stats[index] = (
                    self._row(index) or self._initials(index) or self._five_saves(index) or self._labelled(index)
                )
            elif token.has(Tag.NUMBER, Tag.SIGNED, Tag.FRACTION) and self.matcher.at("number_before_a_label", index):
                self._stats[index] = (
                    self._numbers_first(index)
                    or self._single("labelled_hit_dice", index)
                    or self._single("labelled_hp", index)
                )
            else:
                self._stats[index] = []
        return self._stats[index]

    def _labelled(self, index: int) -> list[Label]:
        token = self.tokens[index]
        fields = (*token.meanings(Tag.FIELD), *token.meanings(Tag.INITIAL))
        rules = [_RULE_BY_FIELD[field] for field in fields if field in _RULE_BY_FIELD]
        rules += [rule for tag, rule in _RULE_BY_TAG.items() if tag in token.senses]
        for rule in rules:
            if found := self._single(rule, index):
                return found
        return []

    def _single(self, rule: str, index: int) -> list[Label]:
        match = self.matcher.at(rule, index)
        if match is None:
            return []
        text, value = self.paragraph.typed(match.part("label")), match.span("value")
        field = heading_of(text, self.paragraph.lexicon).field
        if rule == "labelled_saves":
            field = "book saves" if match.part("saves") else "saves as"
        is_exact = field in ("hp", "max hp", "ac", "book saves") or value[0] == index
        has_colon = has_any(self.tokens[index : value[0]], ":", "=")
        return [Label(text, field, index, value, match.end, Reach.EXACT if is_exact else Reach.CLAUSE, has_colon)]

    def _five_saves(self, index: int) -> list[Label]:
        """With no label but their own: "D12 W13 P14 B15 S16"."""
        match = "death" in self.tokens[index].meanings(Tag.BOOK_SAVE) and self.matcher.at("bare_five_saves", index)
        if not match:
            return []
        kinds = {kind for token in self.tokens[index : match.end] for kind in token.meanings(Tag.BOOK_SAVE)}
        if len(kinds) != len(BOOK_SAVES):
            return []
        return [Label("saves", "book saves", index, (index, match.end), match.end, Reach.EXACT, True)]

    def _row(self, index: int) -> list[Label]:
        """All the labels, then all the numbers."""
        match = self.matcher.at("labels_then_numbers", index)
        if match is None:
            return []
        labels = [token.text for token in match.part("labels") if token.has(Tag.WORD)]
        numbers, fields = self._numbers_in(match, "numbers"), fields_of(labels, self.paragraph.lexicon)
        if len(numbers) < len(labels) or not all(fields):
            return []
        return [
            Label(text, field, index, (number, number + 1), number + 1, Reach.EXACT, True)
            for text, field, number in zip(labels, fields, numbers, strict=False)
        ]

    def _initials(self, index: int) -> list[Label]:
        """Labels in full are read one by one instead, with whatever follows each."""
        match = self.matcher.at("initials", index)
        labels = [at for at in range(*match.span("pairs")) if self.tokens[at].has(Tag.WORD)] if match else []
        if match is None or all(self.tokens[at].has(Tag.SCORE, Tag.TOTAL) for at in labels):
            return []
        return self._set(labels, self._numbers_in(match, "pairs"))

    def _numbers_first(self, index: int) -> list[Label]:
        match = self.matcher.at("numbers_first", index)
        if match is None:
            return []
        labels = [at for at in range(index + 1, match.end) if self.matcher.at("number_then_label", at - 1)]
        found = self._set(labels, [at - 1 for at in labels])
        # Where a number follows the last label too, it is the first number that may not belong.
        is_parted = all(
            self.paragraph.has(at - 1, Tag.FIRST) or self.paragraph.has(at - 2, ",", ";", "/") for at in labels[1:]
        )
        if not found or is_parted or not self.matcher.at("labelled_score", labels[-1]):
            return found
        starts_a_clause = self.paragraph.starts_a_line(index) or self.paragraph.has(index - 1, ",", ";", ":")
        if starts_a_clause and not self.paragraph.has(index + 1, Tag.FIRST):
            return [found[0]._replace(fault=_TWO_WAYS), *found[1:]]
        return []  # it ends what came before: "Fighter 3 STR 15 INT 9"

    def _set(self, labels: list[int], numbers: list[int]) -> list[Label]:
        texts = [self.tokens[index].text for index in labels]
        fields = fields_of(texts, self.paragraph.lexicon)
        if len(labels) != len(numbers) or not STAT_FIELDS.issuperset(fields):
            return []
        return [
            Label(text, field, min(at, number), (number, number + 1), max(at, number) + 1, Reach.EXACT, True)
            for text, field, at, number in zip(texts, fields, labels, numbers, strict=True)
        ]

    def _numbers_in(self, match: Match, part: str) -> list[int]:
        """Without the modifiers in brackets."""
        has = self.paragraph.has
        return [at for at in range(*match.span(part)) if has(at, Tag.NUMBER, Tag.SIGNED) and not has(at - 1, "(")]

    def _words_at(self, index: int) -> list[Label]:
        token = self.tokens[index]
        if not token.has(Tag.WORD, "#"):
            return []
        is_known_word = token.has(Tag.FIELD, Tag.GM, Tag.SCORE, Tag.TOTAL, *_OTHER_LABELS)
        starts_a_clause = token.has(Tag.FIRST, Tag.WIDE) or self.paragraph.has(index - 1, ";", ",")
        if not starts_a_clause and not is_known_word:
            return []
        if colon := self._colon_after(index, _LONGEST_LABEL if starts_a_clause else _LONGEST_KNOWN_LABEL):
            text = self.paragraph.typed(self.tokens[index:colon])
            heading = heading_of(text, self.paragraph.lexicon)
            is_known = bool(heading.fields) or _is_another_label(heading)
            if is_known or starts_a_clause:
                reach = Reach.LINE if is_known and _heads_a_line(heading) else Reach.NEXT_LABEL
                return [Label(text, heading.field, index, (colon + 1, colon + 1), colon + 1, reach, True, is_known)]
        heading = heading_of(token.text, self.paragraph.lexicon) if is_known_word else Heading()
        if heading.field not in ("", *NUMBER_FIELDS) or token.has(*_OTHER_LABELS):
            reach = Reach.LINE if _heads_a_line(heading) else Reach.NEXT_LABEL
            return [Label(token.text, heading.field, index, (index + 1, index + 1), index + 1, reach)]
        return []

    def _colon_after(self, start: int, longest: int) -> int:
        """Where a label that starts here ends. 0 if none does."""
        depth = 0
        for at in range(start + 1, min(start + longest + 1, len(self.tokens))):
            token = self.tokens[at]
            depth += token.has("(") - token.has(")")
            if depth <= 0 and token.has(":", "="):
                return 0 if self.matcher.at("no_labels_colon", at - 1) else at
            if token.has(Tag.FIRST, Tag.WIDE, ";", Tag.SIGNED):
                return 0
            ends_a_number = token.has(Tag.NUMBER) and self.matcher.at("new_sentence", at + 1)
            if depth <= 0 and (token.has(",") or ends_a_number or self._is_its_own_stat(at)):
                return 0
        return 0

    def _is_its_own_stat(self, index: int) -> bool:
        """In "Ogre AC: 5, HD: 4" it is, but "Temp HP: 3" is one label."""
        stats = self._stats_at(index) if self.tokens[index].has(Tag.WORD) else []
        if len(stats) != 1 or not stats[0].is_sure or self.paragraph.has(index - 1, Tag.NUMBER, "-", ")"):
            return bool(stats)
        for at in range(stats[0].end, min(stats[0].end + 8, len(self.tokens))):
            if self.tokens[at].has(Tag.FIRST):
                return False
            if self.tokens[at].has(Tag.WORD) and self._stats_at(at):
                return True
        return False


def _is_another_label(heading: Heading) -> bool:
    """One that no field claims, and that is no one's name."""
    is_a_label = has_any(heading.tokens, *_OTHER_LABELS, Tag.GM, Tag.UNUSED)
    return heading.is_known and is_a_label and not has_any(heading.tokens, Tag.COMPANION)


def _heads_a_line(heading: Heading) -> bool:
    if heading.field:
        return heading.field in (*LIST_FIELDS, *SCORE_FIELDS, "augur")
    return heading.is_secret or has_any(heading.tokens, Tag.PROSE, Tag.ELSEWHERE, Tag.UNUSED)
