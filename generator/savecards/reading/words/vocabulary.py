"""Which language a file, or one value in it, is written in."""

from collections.abc import Iterable, Iterator
from functools import cache

from savecards.common.languages import ENGLISH, locales
from savecards.reading.words.lexicon import Lexicon, key_of, lexicon_file, listed
from savecards.reading.words.tokens import Tag
from savecards.rules.ruleset import Ruleset, builtin_rules

_LABEL_TABLES = ("field", "score", "total", "class")
_SHORTEST_TELLING_WORD = 3
_ENOUGH_EVIDENCE = 2
_LONGEST_LABEL = 40
_built_in: dict[tuple[tuple[str, ...], str], Lexicon] = {}  # kept between runs, as the app makes one for each edit


def lexicon_for(ruleset: Ruleset, lang: str, languages: tuple[str, ...] = ()) -> Lexicon:
    if ruleset is not builtin_rules():
        return Lexicon(ruleset, languages, lang)
    if (languages, lang) not in _built_in:
        _built_in[languages, lang] = Lexicon(ruleset, languages, lang)
    for lexicon in list(_built_in.values()) if not languages else ():  # each run starts with English alone
        lexicon.forget_if_full()
    return _built_in[languages, lang]


def fitted(english: Lexicon, labels: Iterable[str]) -> Lexicon:
    """With the language that explains most of these labels. An English file's open no other lexicon."""
    worded = (label.strip(" :.") for label in labels if 1 < len(label) <= _LONGEST_LABEL and label[0].isalpha())
    unknown = {label for label in worded if not english.knows(label)}
    if not unknown:
        return english
    evidence = {language: _evidence(unknown, language) for language in locales() if language != ENGLISH}
    best = [language for language, weight in evidence.items() if weight == max(evidence.values())]
    if not best or evidence[best[0]] < _ENOUGH_EVIDENCE:
        return english
    return english.remember(_with_languages, english.lang if english.lang in best else " ".join(best))


def other_lexicons(text: str, lexicon: Lexicon, trusts_lang: bool = True) -> Iterator[Lexicon]:
    """For a value that the file's own words don't explain: a class or a bonus may be in another language."""
    if trusts_lang and lexicon.lang not in (ENGLISH, *lexicon.languages):
        yield lexicon.remember(_with_languages, lexicon.lang)
    unknown = [token.text for token in lexicon.tokens(text) if token.has(Tag.UNKNOWN)]
    for language in locales() if unknown else ():
        is_new = language not in (ENGLISH, *lexicon.languages)
        if is_new and any(
            key_of(word) in _all_words(language) and (word.isupper() or _tells(word, language)) for word in unknown
        ):
            yield lexicon.remember(_with_languages, language)


def is_a_topic(word: str) -> bool:
    """In any language. Such a word labels a part of a note, and means nothing anywhere else."""
    return any(key_of(word) in _topics(language) for language in locales())


@cache
def _topics(language: str) -> set[str]:
    return set(map(key_of, listed(lexicon_file(language).get("topics", ""))))


def _with_languages(languages: str, lexicon: Lexicon) -> Lexicon:
    return lexicon_for(lexicon.ruleset, lexicon.lang, (*languages.split(), *lexicon.languages))


def _evidence(labels: set[str], language: str) -> int:
    """An abbreviation may be anyone's, so it weighs less than a word."""
    known = [label for label in labels if key_of(label) in _labels(language)]
    return sum(2 if _tells(label, language) else label.isupper() for label in known)


def _tells(word: str, language: str) -> bool:
    is_also_english = word.lower() in listed(lexicon_file(language).get("also_english", ""))
    return not word.isascii() or (len(word) >= _SHORTEST_TELLING_WORD and not is_also_english)


@cache
def _labels(language: str) -> set[str]:
    tables = (lexicon_file(language).get(table, {}) for table in _LABEL_TABLES)
    return {key_of(spelling) for table in tables for spellings in table.values() for spelling in listed(spellings)}


@cache
def _all_words(language: str) -> set[str]:
    tables = (table for table in lexicon_file(language).values() if isinstance(table, dict))
    return set(key_of(" ".join(spellings for table in tables for spellings in table.values())).split())
