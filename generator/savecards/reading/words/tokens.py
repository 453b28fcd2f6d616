"""Tokens, and the tags that say what each can be."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum, auto
from functools import cache
from itertools import chain, count


class Tag(StrEnum):
    """A word may have several. The English lexicon says what each of its own is for."""

    # By shape
    NUMBER = auto()
    SIGNED = auto()  # +1
    MINUS = auto()  # a signed number below 0
    DICE = auto()
    WORD = auto()
    UNKNOWN = auto()  # a word that the lexicon lacks
    CAPITAL = auto()  # or in a script without case
    FIRST = auto()  # on its line
    WIDE = auto()  # after a tab or several spaces
    GLUED = auto()  # with no space before it

    # From the rules, and the lexicons' tables
    FIELD = auto()
    SCORE = auto()
    TOTAL = auto()
    CLASS = auto()
    HAZARD = auto()
    AUGUR = auto()
    INITIAL = auto()
    BOOK_SAVE = auto()
    LETTER = auto()
    NUMERAL = auto()
    PROTECTIVE = auto()
    ITEM = auto()

    # From the lexicons' lists
    ABOUT = auto()
    AGAINST = auto()
    ALIVE = auto()
    ALL = auto()
    AND = auto()
    ARMS = auto()
    ARTICLE = auto()
    BANNER = auto()
    BESIDE = auto()
    BUT = auto()
    CIRCUMSTANCE = auto()
    COMPANION = auto()
    CONDITION = auto()
    CONSUMABLE = auto()
    CONTAINER = auto()
    COUNTED = auto()
    CURE = auto()
    DCC_LABEL = auto()
    DEAD = auto()
    DURATION = auto()
    ELSEWHERE = auto()
    FILLER = auto()
    FRACTION = auto()
    FROM = auto()
    GEAR = auto()
    GM = auto()
    GRAVEYARD = auto()
    GREETING = auto()
    GROUP = auto()
    IMMUNE = auto()
    IT = auto()
    LABEL = auto()
    LEVEL_LETTER = auto()
    MAXIMUM = auto()
    MODIFIER = auto()
    NO = auto()
    NORMAL_HUMAN = auto()
    NOT = auto()
    OF = auto()
    ONLY = auto()
    ORDINAL = auto()
    ORDINARY = auto()
    OTHER_ROLL = auto()
    PARTICLE = auto()
    PERMANENT = auto()
    PLACE = auto()
    PREPOSITION = auto()
    PROSE = auto()
    QUALIFIER = auto()
    QUANTITY = auto()
    RACE = auto()
    RETIRED = auto()
    SECRECY = auto()
    SECTION = auto()
    SHOWN = auto()
    SITUATION = auto()
    SOURCE = auto()
    SUMMARY = auto()
    TODAY = auto()
    UNIT = auto()
    UNSIZED = auto()
    UNTIL = auto()
    UNUSED = auto()
    VERB = auto()
    WARD = auto()
    WORN = auto()
    YES = auto()


SAVES_WORD = f"{Tag.FIELD}.saves"
Senses = Mapping[str, tuple[str, ...]]  # by tag, what a word means. A mark of punctuation is its own tag
_letters: dict[str, str] = {}
_unused_letters = map(chr, chain(range(0x80, 0x100), count(0xE000)))  # patterns of one byte a letter are quicker


@cache
def letter(tag: str) -> str:
    """What stands for a tag in a token's `code`."""
    return tag if len(tag) == 1 else _letters.setdefault(tag, next(_unused_letters))


def tags_of(senses: Senses) -> list[str]:
    """Rules can also ask for one field, as FIELD.level."""
    return [*senses, *(f"{Tag.FIELD}.{field}" for field in senses.get(Tag.FIELD, ()))]


@dataclass(slots=True, repr=False)  # with slots, a repr imports `inspect`
class Token:
    text: str
    start: int
    end: int
    senses: Senses
    tags: frozenset[str]  # of its senses, its shape, and the space before it
    code: str  # a letter for each tag, and then a space

    def has(self, *tags: str) -> bool:
        """Any of them."""
        return not self.tags.isdisjoint(tags)

    def meanings(self, tag: str) -> tuple[str, ...]:
        return self.senses.get(tag, ())

    @property
    def number(self) -> int:
        """Of a whole number, with or without a sign, or a word for one."""
        digits = "".join(self.meanings(Tag.NUMERAL)[:1] or self.text.split()).replace(",", "")
        return int(digits[0] + digits[1:10]) if digits[0] in "+-" or digits[0].isdigit() else -int(digits[1:10])


Tokens = Sequence[Token]


def has_any(tokens: Iterable[Token], *tags: str) -> bool:
    for token in tokens:  # noqa: SIM110 (this is the reader's innermost loop)
        if not token.tags.isdisjoint(tags):
            return True
    return False


def is_just(tokens: Tokens, *tags: str) -> bool:
    """Whether there is one token, and it has one of the tags."""
    return len(tokens) == 1 and tokens[0].has(*tags)


def words_are(tokens: Iterable[Token], *tags: str) -> bool:
    """Whether each word has one of the tags. Numbers and punctuation don't count."""
    return all(token.has(*tags) for token in tokens if token.has(Tag.WORD))


def as_typed(text: str, tokens: Tokens) -> str:
    return text[tokens[0].start : tokens[-1].end] if tokens else ""


def split(tokens: Tokens, *separators: str) -> list[Tokens]:
    """The parts between tokens with any of these tags. None is empty."""
    parts: list[list[Token]] = [[]]
    for token in tokens:
        if token.has(*separators) and not token.has(Tag.HAZARD):
            parts.append([])
        else:
            parts[-1].append(token)
    return [part for part in parts if part]
