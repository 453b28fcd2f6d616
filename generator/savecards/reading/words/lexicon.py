"""The words of English and of a file's own language, and the cutting of text into tokens."""

import re
import tomllib
from collections.abc import Callable, Iterator, Sequence
from copy import copy
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from savecards.common.languages import ENGLISH, catalogue
from savecards.common.text import without_accents
from savecards.reading.words.fields import FIELDS, STAT_FIELDS
from savecards.reading.words.tokens import Senses, Tag, Token, letter, tags_of
from savecards.rules.ruleset import Ruleset, builtin_rules
from savecards.rules.terms import NAME, SHORT_NAME

Spelling = tuple[str, str, str]  # a tag, a meaning, and a way to write it

LEXICONS = Path(__file__).with_name("lexicons")
_TOKEN = re.compile(
    r"(?P<space>\s*+)(?:(?P<word>(?!d\d)[^\W\d_½¼ºª]+)|(?P<dice>\d{1,3}[dDwW]\d+|d\d+)"
    r"|(?P<signed>(?<![\d*])(?:\+\s?|[-−–]\n?)\d++(?![dD]\d|[.,]\d{3}|\.\d))"
    r"|(?P<number>\d{1,3}(?:,\d{3})++(?!\d)|\d++(?!\.\d))|\d+\.\d+|\S)"
)
_KEY_PART = re.compile(r"[^\W\d_]+|\d+|[^\w\s'’./-]")
_WITHIN_A_PHRASE = frozenset("'’./-_")
_SAME_MARK = str.maketrans("−–—‐‑‒－＋’[]{}×|", "-------+'()()*;")
_UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue"})
_MOST_REMEMBERED = 20_000


def key_of(phrase: str) -> str:
    """Case, accents and the punctuation within a phrase don't count."""
    plain = without_accents(phrase)
    return plain if plain.replace(" ", "").isalpha() else " ".join(_KEY_PART.findall(plain))


@cache
def lexicon_file(language: str) -> dict[str, Any]:
    """A language without one has only the names that it prints."""
    path = LEXICONS / f"{language}.toml"
    return tomllib.loads(path.read_text("utf-8")) if path.is_file() else {}


def listed(spellings: str) -> list[str]:
    return [spelling.strip() for spelling in spellings.split(",")]


class Lexicon:
    def __init__(self, ruleset: Ruleset, languages: Sequence[str], lang: str) -> None:
        self.ruleset = ruleset
        self.languages = tuple(languages)  # other than English. Several may fit a file equally
        self.lang = lang  # the one that the user named, which settles a word with two meanings
        self.is_settled = self.languages == (lang,)
        self._senses: dict[str, dict[str, tuple[str, ...]]] = {}
        self._openings: set[str] = set()  # the first words of phrases
        self._first_words: dict[tuple[str, ...], frozenset[str]] = {}  # by tags
        for language in (*languages, ENGLISH):
            for spelling in _spellings(language):
                self._add(*spelling)
        for tag, meaning, name in _house_names(ruleset):
            self._senses.pop(key_of(name), None)  # a name of the user's own is never another language's word
            self._add(tag, meaning, name)
        self._forget()

    def for_another_run(self) -> Lexicon:
        """With the same words, and nothing of the text that this one has read."""
        other = copy(self)
        other._forget()
        return other

    def _forget(self) -> None:
        self._known = lru_cache(maxsize=_MOST_REMEMBERED)(self._look_up)
        self._readers: dict[object, Callable[[str], Any]] = {}

    def remember[T](self, read: Callable[[str, Lexicon], T], text: str) -> T:
        return self.remembering(read)(text)

    def remembering[T](self, read: Callable[[str, Lexicon], T]) -> Callable[[str], T]:
        """A few headings and values recur all through a file."""
        if read not in self._readers:
            self._readers[read] = lru_cache(maxsize=_MOST_REMEMBERED)(lambda text: read(text, self))
        return self._readers[read]

    def knows(self, phrase: str) -> bool:
        return key_of(phrase) in self._senses

    def spellings(self, tag: str) -> dict[str, str]:
        """Each key with that tag, and its first meaning."""
        return {key: senses[tag][0] for key, senses in self._senses.items() if tag in senses}

    def may_have(self, text: str, *tags: str) -> bool:
        """Whether any word starts a phrase with one of the tags. This is far quicker than cutting it into tokens."""
        if tags not in self._first_words:
            keys = (key for key, senses in self._senses.items() if not senses.keys().isdisjoint(tags))
            self._first_words[tags] = frozenset(key.partition(" ")[0] for key in keys)
        return not self._first_words[tags].isdisjoint(_KEY_PART.findall(without_accents(text)))

    def tokens(self, text: str) -> list[Token]:
        """The longest phrase that the lexicon has is one token."""
        parts = list(_TOKEN.finditer(text))
        tokens: list[Token] = []
        last = -1  # of the parts that are taken
        for index, part in enumerate(parts):
            if index <= last:
                continue
            start, end = part.end(1), part.end()
            space = part[1] if index else "\n"
            key, senses, tags, code = self._known(text[start:end], part.lastgroup, space)
            if key in self._openings and (phrase := self._phrase(key, parts, index)):
                last, senses = phrase
                end = parts[last].end()
                tags, code = _coded([*_word_tags(text[start], senses), *_space_tags(space)])
            tokens.append(Token(text[start:end], start, end, senses, tags, code))
        return tokens

    def _look_up(self, text: str, shape: str | None, space: str) -> tuple[str, Senses, frozenset[str], str]:
        """A token's key, senses, tags and code."""
        key = without_accents(text)
        senses: Senses = self._senses.get(key, {})
        if shape == "word":
            tags = _word_tags(text, senses)
        elif shape == "space":  # no other group took part, so it is a mark
            mark = text.translate(_SAME_MARK)
            senses = self._senses.get(text, senses)
            tags = [*tags_of(senses), *([mark] if len(mark) == 1 and mark.isascii() else [])]
        else:
            senses = {}
            tags = [Tag(shape or ""), *([Tag.MINUS] if shape == "signed" and text[0] != "+" else [])]
        return key, senses, *_coded([*tags, *_space_tags(space)])

    def _phrase(self, key: str, parts: list[re.Match[str]], first: int) -> tuple[int, Senses] | None:
        """The index of its last part, and its senses."""
        longest = None
        for index in range(first + 1, min(first + 16, len(parts))):
            space, text = parts[index][1], parts[index][0].lstrip()
            if "\t" in space or (text in "./-" and space):
                break
            if text not in _WITHIN_A_PHRASE:
                key = f"{key} {without_accents(text)}"
                if key in self._senses:
                    longest = index, self._senses[key]
                if key not in self._openings:
                    break
        return longest

    def _add(self, tag: str, meaning: str, spelling: str) -> None:
        key = key_of(spelling) if len(spelling) > 1 or spelling.isalpha() else spelling
        keys = [key]
        if not spelling.isascii():
            keys.append(key_of(spelling.lower().translate(_UMLAUTS)))  # a keyboard without them writes "Staerke"
        if " " in key:
            words = key.split(" ")
            self._openings.update(" ".join(words[:count]) for count in range(1, len(words)))
            if tag in (Tag.FIELD, Tag.CLASS, Tag.LABEL):
                keys.append("".join(words))  # "hitdice"
        for one in keys:
            senses = self._senses.setdefault(one, {})
            if tag not in senses:
                senses[tag] = (meaning or key,)
            elif meaning and meaning not in senses[tag]:
                senses[tag] += (meaning,)


def _word_tags(text: str, senses: Senses) -> list[str]:
    return [*(tags_of(senses) or [Tag.UNKNOWN]), Tag.WORD, *([] if text[0].islower() else [Tag.CAPITAL])]


def _space_tags(space: str) -> list[str]:
    if space == " ":
        return []
    return [Tag.FIRST if "\n" in space else Tag.WIDE if space else Tag.GLUED]


def _coded(tags: list[str]) -> tuple[frozenset[str], str]:
    return frozenset(tags), "".join(map(letter, tags)) + " "


def _spellings(language: str) -> Iterator[Spelling]:
    tables = {name: table for name, table in lexicon_file(language).items() if isinstance(table, dict)}
    for tag, spellings in tables.pop("words", {}).items():
        known = Tag(tag)
        for one in (known, Tag.GM) if known is Tag.SECRECY else (known,):
            yield from ((one, "", spelling) for spelling in listed(spellings))
    for tag, table in tables.items():
        known = Tag(tag)
        yield from ((known, meaning, one) for meaning, spellings in table.items() for one in listed(spellings))
    if language == ENGLISH:
        yield from ((Tag.FIELD, name, name) for name in FIELDS if name not in STAT_FIELDS)
    say = catalogue(language).pgettext
    for tag, meaning, name in _names(builtin_rules()):
        yield tag, meaning, say(NAME, name)
    for rules in builtin_rules().values():
        yield from ((Tag.HAZARD, name, say(SHORT_NAME, one.short_name)) for name, one in rules.hazards.items())


def _names(ruleset: Ruleset) -> Iterator[Spelling]:
    for rules in ruleset.values():
        for tag, keys in ((Tag.SCORE, rules.abilities), (Tag.TOTAL, rules.saves if rules.takes_totals else {})):
            yield from ((tag, key.lower(), name) for key, title in keys.items() for name in (key, title))
        yield from ((Tag.CLASS, name, name) for name in rules.class_names)
        yield from ((Tag.HAZARD, name, name) for name in rules.hazards)
        yield from ((Tag.AUGUR, name, name) for name in rules.augurs)


def _house_names(ruleset: Ruleset) -> Iterator[Spelling]:
    if ruleset is builtin_rules():
        return
    built_in = set(_names(builtin_rules()))
    for tag, meaning, name in _names(ruleset):
        if (tag, meaning, name) not in built_in:
            yield tag, meaning, name
            if tag == Tag.HAZARD:
                yield tag, meaning, f"{name}s"
    for rules in ruleset.values():
        for name, printed in rules.printed_names.items():
            yield Tag.HAZARD if name in rules.hazards else Tag.CLASS, name, printed
