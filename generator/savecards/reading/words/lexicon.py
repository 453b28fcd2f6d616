"""The words of English and of a file's own language, and the cutting of text into tokens."""

import re
import tomllib
from collections.abc import Callable, Iterator, Sequence
from functools import cache, cached_property
from pathlib import Path
from typing import Any

from savecards.common.languages import ENGLISH, catalogue
from savecards.common.text import without_accents
from savecards.reading.words.fields import FIELDS, STAT_FIELDS
from savecards.reading.words.memo import Memo
from savecards.reading.words.tokens import Senses, Tag, Token, letter, tags_of
from savecards.rules.ruleset import Ruleset, builtin_rules
from savecards.rules.terms import NAME, SHORT_NAME

Spelling = tuple[str, str, str]  # a tag, a meaning, and a way to write it
_Part = tuple[str, str, str, Senses, frozenset[str], str]  # a token's space, text, key, senses, tags and code

LEXICONS = Path(__file__).with_name("lexicons")
# A token, with the space before it: a word, dice, a signed number, a whole number, a decimal or a mark.
_TOKEN = re.compile(
    r"\s*+(?:(?!d\d)[^\W\d_½¼ºª]+|\d{1,3}[dDwW]\d+|d\d+|(?<![\d*])(?:\+\s?|[-−–]\n?)\d++(?![dD]\d|[.,]\d{3}|\.\d)"
    r"|\d{1,3}(?:,\d{3})++(?!\d)|\d++(?!\.\d)|\d+\.\d+|\S)"
)
_KEY_PART = re.compile(r"[^\W\d_]+|\d+|[^\w\s'’./-]")
_WITHIN_A_PHRASE = frozenset("'’./-_")
_SAME_MARK = str.maketrans("−–—‐‑‒－＋’[]{}×|：", "-------+'()()*;:")
_UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue"})
_MOST_LETTERS_KEPT = 200_000  # from one run to the next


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
        self._parts, self._spellings = Memo(self._look_up), Memo(self._spellings_of)
        self._memos: dict[object, Memo[Any]] = {None: self._parts}  # by the function that reads a text

    def forget_if_full(self) -> None:
        """The app reads much the same text after each edit, for as long as it runs."""
        memos = list(self._memos.values())
        for memo in memos if sum(memo.letters for memo in memos) > _MOST_LETTERS_KEPT else ():
            memo.clear()
            memo.letters = 0

    def remember[T](self, read: Callable[[str, Lexicon], T], text: str) -> T:
        memo: Memo[T] = self._memos.get(read) or self.memo(read)
        return memo[text]

    def memo[T](self, read: Callable[[str, Lexicon], T]) -> Memo[T]:
        """For a long loop. `read` is its key, so it must not be made anew for each run."""
        if read not in self._memos:
            self._memos[read] = Memo(lambda text: read(text, self))
        return self._memos[read]

    def knows(self, phrase: str) -> bool:
        return key_of(phrase) in self._senses

    def has_word(self, word: str) -> bool:
        """Alone, or in any phrase."""
        return without_accents(word) in self._words

    @cached_property
    def _words(self) -> frozenset[str]:
        return frozenset(" ".join(self._senses).split())

    def spellings(self, tag: str) -> dict[str, str]:
        """Each key with that tag, and its first meaning."""
        return self._spellings[tag]

    def _spellings_of(self, tag: str) -> dict[str, str]:
        return {key: senses[tag][0] for key, senses in self._senses.items() if tag in senses}

    def may_have(self, text: str, *tags: str) -> bool:
        """Whether any word starts a phrase with one of the tags. This is far quicker than cutting it into tokens."""
        if tags not in self._first_words:
            keys = (
                key
                for key, senses in self._senses.items()
                if not set(tags).isdisjoint(tags_of(senses) if Tag.FIELD in senses else senses)
            )
            self._first_words[tags] = frozenset(key.partition(" ")[0] for key in keys)
        return not self._first_words[tags].isdisjoint(self.remember(_keys_in, text))

    def tokens(self, text: str) -> list[Token]:
        """The longest phrase that the lexicon has is one token."""
        parts = [self._parts[part] for part in _TOKEN.findall("\n" + text.lstrip())]
        tokens: list[Token] = []
        end, last = len(text) - len(text.lstrip()) - 1, -1  # the last of the parts that a phrase has taken
        for index, (space, typed, key, senses, tags, code) in enumerate(parts):
            if index <= last:
                continue
            start = end + len(space)
            end = start + len(typed)
            if key in self._openings and (phrase := self._phrase(parts, index)):
                last, senses = phrase
                end += sum(len(part[0]) + len(part[1]) for part in parts[index + 1 : last + 1])
                typed = text[start:end]
                tags, code = _coded(*_word_tags(typed, senses), *_space_tags(space))
            tokens.append(Token(typed, start, end, senses, tags, code))
        return tokens

    def _look_up(self, part: str) -> _Part:
        text = part.lstrip()
        space, key = part[: -len(text)], without_accents(text)
        senses: Senses = {}
        if text[-1].isdecimal():
            tags = _number_tags(text)
        elif text.isalnum() and text not in "½¼ºª":
            senses = self._senses.get(key, {})
            tags = _word_tags(text, senses)
        else:
            mark = text.translate(_SAME_MARK)
            senses = self._senses.get(text) or self._senses.get(key, {})
            tags = [*tags_of(senses), *([mark] if len(mark) == 1 and mark.isascii() else [])]
        return space, text, key, senses, *_coded(*tags, *_space_tags(space))

    def _phrase(self, parts: list[_Part], first: int) -> tuple[int, Senses] | None:
        """The index of its last part, and its senses."""
        key, longest = parts[first][2], None
        for index in range(first + 1, min(first + 16, len(parts))):
            space, text, next_key, _, _, _ = parts[index]
            if "\t" in space or (text in "./-" and space):
                break
            if text not in _WITHIN_A_PHRASE:
                key = f"{key} {next_key}"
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


def _keys_in(text: str, _: Lexicon) -> list[str]:
    return _KEY_PART.findall(without_accents(text))


def _word_tags(text: str, senses: Senses) -> list[str]:
    return [*(tags_of(senses) or [Tag.UNKNOWN]), Tag.WORD, *([] if text[0].islower() else [Tag.CAPITAL])]


def _number_tags(text: str) -> list[str]:
    if not text[0].isalnum():
        return [Tag.SIGNED] if text[0] == "+" else [Tag.SIGNED, Tag.MINUS]
    return [] if "." in text else [Tag.NUMBER if text.replace(",", "").isdecimal() else Tag.DICE]


def _space_tags(space: str) -> list[str]:
    if space == " ":
        return []
    return [Tag.FIRST if "\n" in space else Tag.WIDE if space else Tag.GLUED]


@cache
def _coded(*tags: str) -> tuple[frozenset[str], str]:
    return frozenset(tags), "".join(map(letter, tags)) + " "


def _spellings(language: str) -> Iterator[Spelling]:
    tables = {name: table for name, table in lexicon_file(language).items() if isinstance(table, dict)}
    for tag, spellings in tables.pop("words", {}).items():
        known = Tag(tag)
        for one in (known, Tag.GM) if known is Tag.SECRECY else (known,):
            yield from [(one, "", spelling) for spelling in listed(spellings)]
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
