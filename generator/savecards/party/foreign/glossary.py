"""One language's words, each with its meanings in English."""

import re
from collections.abc import Iterable, Iterator
from functools import cache, cached_property, lru_cache
from typing import NamedTuple

from savecards.common.languages import ENGLISH, SETTING, catalogue, locales
from savecards.common.patterns import pattern
from savecards.common.text import without_accents
from savecards.party.foreign import terms
from savecards.party.values.classes import CLASS_LETTERS
from savecards.party.vocabulary import any_of
from savecards.rules.ruleset import builtin_rules
from savecards.rules.terms import NAME, SHORT_NAME

Table = dict[str, list[str]]  # a phrase's key -> its meanings

WORD = pattern(r"[^\W\d_]+")
_WITHIN_A_PHRASE = pattern(r"[ '’.-]{1,2}")
_LONGEST_PHRASE = 8  # words
_SHORTEST_TELLING_WORD = 4
_UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue"})


class Found(NamedTuple):
    start: int
    end: int
    meanings: list[str]


def key_of(phrase: str) -> str:
    """Case, accents and punctuation don't count."""
    return " ".join(WORD.findall(without_accents(phrase)))


def phrases_in(text: str, table: Table) -> Iterator[Found]:
    """From left to right, the longest first."""
    position = 0
    for start, phrases in _candidates(text):
        for key, end in phrases if start >= position else ():
            if key in table:
                yield Found(start, end, table[key])
                position = end
                break


@lru_cache(maxsize=8)  # each table in turn looks at the same text
def _candidates(text: str) -> list[tuple[int, list[tuple[str, int]]]]:
    """Where each word starts, with the key and the end of each phrase that it could begin, the longest first."""
    candidates = []
    phrases: list[tuple[str, int]] = []
    following = len(text)
    for word in reversed(list(WORD.finditer(text))):
        key = without_accents(word[0])
        longer = phrases[1 - _LONGEST_PHRASE :] if _WITHIN_A_PHRASE.fullmatch(text, word.end(), following) else []
        phrases = [*((f"{key} {rest}", end) for rest, end in longer), (key, word.end())]
        following = word.start()
        candidates.append((following, phrases))
    return candidates[::-1]


class Glossary:
    """Each table is built when it is first needed."""

    def __init__(self, language: str) -> None:
        self.language = language
        self._catalogue = catalogue(language)
        self._variants = builtin_rules().values()

    def spellings(self, context: str, english: str) -> list[str]:
        """As the catalogue lists them. An entry that it lacks has none."""
        listed = self._catalogue.pgettext(context, english)
        return [spelling.strip() for spelling in listed.split(",")] if listed != english else [english]

    def names(self, english: str) -> list[str]:
        """Of something in the rules, the printed one first."""
        return [self._catalogue.pgettext(NAME, english), *self.spellings(terms.OTHER_NAMES, english)]

    def tells_its_language(self, phrase: str) -> bool:
        """A short word may be anyone's abbreviation."""
        return not phrase.isascii() or (len(phrase) >= _SHORTEST_TELLING_WORD and not self.is_also_english(phrase))

    def is_also_english(self, phrase: str) -> bool:
        return phrase.lower() in self._also_english

    @cached_property
    def headings(self) -> Table:
        table = _table((heading, self.spellings(terms.HEADING, heading)) for heading in terms.HEADINGS)
        return _table(((key.lower(), names) for key, names in self._abilities_and_saves()), table)

    @cached_property
    def classes(self) -> Table:
        return _table((name, self.names(name)) for rules in self._variants for name in rules.class_names)

    @cached_property
    def callings(self) -> Table:
        """The classes, with the words that may stand beside one."""
        beside = (*terms.BESIDE_A_CLASS, "normal human")
        return _table((word, self.spellings(terms.WORD, word)) for word in beside) | self.classes

    @cached_property
    def letters(self) -> Table:
        """The "G" of "G4"."""
        names = dict.fromkeys(CLASS_LETTERS.values())
        return _table((name, self.spellings(terms.LETTER, name)) for name in names)

    @cached_property
    def augurs(self) -> Table:
        return _table((name, self.names(name)) for rules in self._variants for name in rules.augurs)

    @cached_property
    def words(self) -> Table:
        """Whatever may stand in a bonus or a list of items."""
        table = _table((word, self.spellings(terms.WORD, word)) for words in terms.WORDS.values() for word in words)
        for rules in self._variants:
            for name, hazard in rules.hazards.items():
                _table([(name, [*self.names(name), self._catalogue.pgettext(SHORT_NAME, hazard.short_name)])], table)
        return _table(self._abilities_and_saves(), table)

    @cached_property
    def statuses(self) -> Table:
        """As in "muerto en la cripta"."""
        table = _table((word, self.spellings(terms.WORD, word)) for word in (*terms.STATUS_WORDS, "in", "the"))
        return _table([(terms.CHARACTERS, self.spellings(terms.HEADING, terms.CHARACTERS))], table)

    @cached_property
    def level(self) -> re.Pattern[str]:
        """Finds "de nivel 3" and "3. Stufe". The number is the last group that matches."""
        level, of = (self._any_of(*entry) for entry in ((terms.HEADING, "level"), (terms.WORD, "of")))
        ordinal = r"(\d\d?)\.?°?[^\W\d]{0,3}"
        return re.compile(rf"\b(?:{of} )?(?:{level}\.? ?(\d\d?)\b|{ordinal} {level}\b(?!\W{{0,3}}\d))", re.I)

    def _any_of(self, context: str, english: str) -> str:
        spellings = self.spellings(context, english)
        return any_of([*spellings, *map(without_accents, spellings)])

    def _abilities_and_saves(self) -> Iterator[tuple[str, list[str]]]:
        for rules in self._variants:
            for key, name in {**rules.abilities, **rules.saves}.items():
                yield key, [self._catalogue.pgettext(NAME, key), *self.names(name)]

    @cached_property
    def _also_english(self) -> set[str]:
        return {word.lower() for word in self.spellings(SETTING, terms.ALSO_ENGLISH)}


@cache
def glossaries() -> dict[str, Glossary]:
    return {language: Glossary(language) for language in locales() if language != ENGLISH}


def _table(entries: Iterable[tuple[str, list[str]]], table: Table | None = None) -> Table:
    table = {} if table is None else table
    for english, spellings in entries:
        for spelling in spellings:
            # A keyboard without umlauts writes "Staerke".
            for form in [spelling] if spelling.isascii() else [spelling, spelling.lower().translate(_UMLAUTS)]:
                meanings = table.setdefault(key_of(form), [])
                if english not in meanings:
                    meanings.append(english)
    return table
