"""What a heading, or any other context, says: its field, whose it is, and whether it is understood."""

import re
from collections.abc import Sequence
from enum import Enum, auto
from itertools import takewhile
from typing import NamedTuple

from savecards.common.errors import closest
from savecards.reading.grammar.matching import first
from savecards.reading.words.fields import BOOK_SAVES, FIELDS, LIST_FIELDS, SAVES, SCORES, STAT_FIELDS, TOTAL_FIELDS
from savecards.reading.words.lexicon import Lexicon
from savecards.reading.words.tokens import Tag, Token, Tokens, has_any, words_are
from savecards.rules.variants import VARIANTS

_LONGEST = 120
_INNER_CAPITAL = r"(?<=[^\W\dA-Z])(?=[A-Z])|(?<=[A-Z]{3})(?=[A-Z][a-z]{3})|(?<=\w)[_.](?=\w\w)"
_SAYS_NOTHING = (Tag.QUALIFIER, Tag.SECTION, Tag.FILLER, Tag.OF, Tag.AND, Tag.WORN, Tag.UNIT, Tag.CLASS, Tag.BESIDE)
_MAXIMUM, _MODIFIER = "maximum", "modifier"
_BY_ENDING = {name[1:]: name for name in FIELDS if len(name) > 4}  # for "Klass"
# Two meanings in one heading.
_TOGETHER = {
    frozenset(meanings): field
    for field, *meanings in [
        ("class", "class", "level"),
        ("max hp", "hp", _MAXIMUM),
        ("augur size", "augur", _MODIFIER),
        ("augur size", "augur", "bonus"),
        ("bonus", SAVES, "bonus"),
        ("bonus", SAVES, _MODIFIER),
        ("bonus", "items", "bonus"),
        ("attacks", "attacks", "number"),
        ("traits", "class", "traits"),
        ("notes", "player", "notes"),
        (SCORES, SCORES, SAVES),
    ]
}
_WHOLE_SETS = [
    *(tuple(map(str.lower, variant.abilities)) for variant in VARIANTS.values()),
    *(tuple(map(str.lower, variant.saves)) for variant in VARIANTS.values() if variant.takes_totals),
    BOOK_SAVES,
]


class Standing(Enum):
    UNDERSTOOD = auto()
    UNKNOWN = auto()
    NOT_IN_USE = auto()  # sold, wished for, or about some other roll


class Heading(NamedTuple):
    fields: tuple[str, ...] = ()  # a word of another language may mean two
    standing: Standing = Standing.UNDERSTOOD
    is_secret: bool = False
    near: str = ""  # the field that it would be, but for its other words or a slip
    in_a_set: tuple[str, ...] = ()  # what it means in a whole set, such as "S I W D C Ch"
    is_known: bool = True  # each word of it, though no field may claim it
    tokens: Tokens = ()

    @property
    def field(self) -> str:
        return self.fields[0] if self.fields else ""


def heading_of(text: str, lexicon: Lexicon) -> Heading:
    return lexicon.remember(read_heading, text)


def fields_of(headings: Sequence[str], lexicon: Lexicon) -> list[str]:
    """Of headings that stand side by side. Its neighbours settle an initial, or a word with two meanings."""
    read = [heading_of(text, lexicon) for text in headings]
    fields = [heading.field for heading in read]
    unsure = {index for index, heading in enumerate(read) if len(heading.fields) > 1 or heading.in_a_set}
    if not unsure:
        return fields
    # A modifier, or a column with no heading, may follow each score.
    places = [index for index, one in enumerate(read) if one.fields or one.in_a_set or one.near or not one.is_known]
    for members in _WHOLE_SETS:
        for start in range(len(places) - len(members) + 1):
            run = places[start : start + len(members)]
            if not unsure.isdisjoint(run) and (named := _as_the_set(members, [read[index] for index in run])):
                unsure -= set(run)
                for index, field in zip(run, named, strict=True):
                    fields[index] = field
    sure = {field for index, field in enumerate(fields) if index not in unsure or len(read[index].fields) == 1}
    for index in sorted(unsure):
        fields[index] = max(read[index].fields, key=lambda field: _suitability(field, sure), default="")
        sure.add(fields[index])
    return fields


def _as_the_set(members: Sequence[str], headings: list[Heading]) -> list[str] | None:
    choices = [[one for one in members if one in (*heading.fields, *heading.in_a_set)] for heading in headings]
    taken = {own[0] for own in choices if len(own) == 1}
    named = []
    for own in choices:
        named.append(own[0] if len(own) == 1 else next((one for one in own if one not in taken), ""))
        taken.add(named[-1])
    return named if sorted(named) == sorted(members) else None


def _suitability(field: str, others: set[str]) -> tuple[bool, int]:
    games = ({key.lower() for key in (*variant.abilities, *variant.saves)} for variant in VARIANTS.values())
    return field not in others, max((len(stats & others) for stats in games if field in stats), default=0)


def read_heading(text: str, lexicon: Lexicon) -> Heading:
    if len(text) > _LONGEST:
        return Heading((), Standing.UNKNOWN, is_known=False)
    tokens = lexicon.tokens(text.replace("_", " ").replace("(s)", ""))
    if has_any(tokens, Tag.UNKNOWN):
        parted = lexicon.tokens(re.sub(_INNER_CAPITAL, " ", _apart(text, lexicon)))  # "saveReflex"
        tokens = parted if _unknown(parted) <= _unknown(tokens) else tokens
    is_secret = has_any(tokens, Tag.GM)
    words = [token for token in tokens if token.has(Tag.WORD) and not (is_secret and token.has(Tag.GM, Tag.ONLY))]
    telling = [token for token in words if not token.has(*_SAYS_NOTHING) or _is_named_by(token)]
    # "Name" and "character" say nothing beside a field, but alone they are one.
    telling = telling or [token for token in words if token.has(Tag.FIELD)][-1:]
    # "Weapons & Equipment" holds both, where "Weapon bonus" is about weapons alone.
    is_joined = has_any(tokens, Tag.AND, ",", "&") or "/" in text.replace(" / ", " ")  # which parts a context
    is_a_mixture = is_joined and has_any(telling, Tag.FIELD) and len(telling) > 1
    if is_a_mixture and has_any(telling, "field.items"):
        telling = [token for token in telling if not token.has(Tag.ELSEWHERE, Tag.ARMS) or token.has("field.items")]
    fields = _fields([token for token in telling if _meanings(token)])
    others = [token for token in telling if not _meanings(token)]
    is_numbered = has_any(takewhile(lambda token: not token.has("("), tokens), Tag.NUMBER, Tag.SIGNED)
    in_a_set = _in_a_set(words)
    if fields and not others and (fields[0] in LIST_FIELDS or not is_numbered):
        is_elsewhere = fields[0] not in LIST_FIELDS and has_any(words, Tag.ELSEWHERE)
        standing = Standing.NOT_IN_USE if is_elsewhere else Standing.UNDERSTOOD
        return Heading(fields, standing, is_secret, "", in_a_set, tokens=tokens)
    is_known = not has_any(words, Tag.UNKNOWN)
    is_elsewhere = has_any(words, Tag.ELSEWHERE) and not is_a_mixture
    if is_elsewhere or (not words_are(words, Tag.UNKNOWN, Tag.CLASS) and first("not_in_use", tokens)):
        standing = Standing.NOT_IN_USE
    else:
        standing = Standing.UNDERSTOOD if words_are(words, Tag.SECTION, Tag.WORN, Tag.FILLER) else Standing.UNKNOWN
    near = fields[0] if fields else "" if is_known else _misspelt(words, lexicon)
    return Heading((), standing, is_secret, near, in_a_set, is_known, tokens)


def _unknown(tokens: Tokens) -> int:
    return sum(len(token.text) for token in tokens if token.has(Tag.UNKNOWN))


def _apart(text: str, lexicon: Lexicon) -> str:
    """Programs run two words together: "refsave", "maxhp"."""
    for cut in (
        range(2, len(text) - 1)
        if text.isalpha() and (text[3:].islower() or text.isupper()) and not text.istitle()
        else ()
    ):
        tokens = lexicon.tokens(f"{text[:cut]} {text[cut:]}")
        are_words = min(cut, len(text) - cut) > 2 or has_any(tokens, Tag.MAXIMUM)
        are_known = all(_meanings(one) or one.has(Tag.QUALIFIER) for one in tokens)
        if are_words and are_known and any(map(_meanings, tokens)):
            return f"{text[:cut]} {text[cut:]}"
    return text


def _is_named_by(token: Token) -> bool:
    """Whether a word that may say nothing is here a field or a modifier."""
    is_a_field = any(field not in ("name", "number") for field in token.meanings(Tag.FIELD))
    return token.has(Tag.SCORE, Tag.TOTAL, Tag.MODIFIER) or (is_a_field and not token.has(Tag.UNIT))


def _meanings(token: Token) -> tuple[str, ...]:
    own = (*token.meanings(Tag.SCORE), *token.meanings(Tag.TOTAL), *token.meanings(Tag.FIELD))
    return own or ((_MAXIMUM,) if token.has(Tag.MAXIMUM) else (_MODIFIER,) if token.has(Tag.MODIFIER) else ())


def _fields(tokens: Tokens) -> tuple[str, ...]:
    every = list(dict.fromkeys(map(_meanings, tokens)))
    if len(every) > 1:
        every = [own for own in every if own != (SCORES,)]  # "Stats: Str"
    if len(every) == 1:
        return () if every[0][0] in (_MAXIMUM, _MODIFIER) else every[0]
    meanings = [own[0] for own in every]
    totals = [one for own in every for one in own if one in TOTAL_FIELDS]
    if len(totals) == 1 and all(totals[0] in own or own[0] in (SAVES, _MODIFIER, "bonus") for own in every):
        return (totals[0],)
    if pair := _TOGETHER.get(frozenset(meanings)):
        return (pair,)
    # Of one list within another, the inner one says what its entries are.
    return (meanings[-1],) if meanings and LIST_FIELDS.issuperset(meanings) else ()


def _in_a_set(words: Tokens) -> tuple[str, ...]:
    named = [word for word in words if SAVES not in word.meanings(Tag.FIELD) and not word.has(Tag.AGAINST)]
    if not named or not named[0].has(Tag.INITIAL, Tag.BOOK_SAVE) or has_any(named, Tag.MODIFIER):
        return ()
    return (*(named[0].meanings(Tag.INITIAL) if len(named) == 1 else ()), *named[0].meanings(Tag.BOOK_SAVE))


def _misspelt(words: Tokens, lexicon: Lexicon) -> str:
    if len(words) != 1 or len(key := words[0].text.lower()) < 4:
        return ""
    spellings = lexicon.remember(_fields_by_spelling, key[0])
    alike = [one for one in spellings if abs(len(one) - len(key)) <= 1]
    swapped = next((one for one in alike if sorted(one) == sorted(key)), None)
    # A short word is too like too many, unless it only runs on from a score's name.
    near = swapped or closest(key, [one for one in alike if len(one) > 4 or one in STAT_FIELDS], 0.8)
    return spellings[near] if near else _BY_ENDING.get(key[1:], "")


def _fields_by_spelling(first_letter: str, lexicon: Lexicon) -> dict[str, str]:
    spellings = lexicon.spellings(Tag.FIELD) | lexicon.spellings(Tag.SCORE) | lexicon.spellings(Tag.TOTAL)
    return {one: field for one, field in spellings.items() if one[0] == first_letter and field in FIELDS}
