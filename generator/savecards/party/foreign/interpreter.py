"""One file's language, and its words in English. An English file's go through unchanged."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property, lru_cache, partial
from itertools import pairwise

from savecards.common.errors import refusal
from savecards.common.languages import ENGLISH
from savecards.common.patterns import pattern
from savecards.common.text import fold, listing, quote
from savecards.party.foreign import headings
from savecards.party.foreign.glossary import WORD, Found, Glossary, Table, glossaries, key_of, phrases_in
from savecards.party.foreign.translation import Swap, Translation, swapped
from savecards.party.values import bonus_words
from savecards.party.vocabulary import Vocabulary
from savecards.rules.ruleset import builtin_rules

_PLAIN_ENGLISH = {"to", "on", "of", "a", "an", "the", "and", "or", "from", "save", "saves", "saving", "throws", "bonus"}
_PREPOSITIONS = ("in", "for", "when", "per")
SIGNED = pattern(r"[+−–-] ?\d")
_BEFORE_A_WORD = pattern(r" ?[^\W\d]")
_MOST_REMEMBERED = 5000


class Interpreter:
    def __init__(self, words: Vocabulary, lang: str = ENGLISH, place: str = "") -> None:
        self.words, self.lang, self._place = words, lang, place
        self.own: list[Glossary] = []  # those that the file's headings are in; several may fit equally
        self.typed_headings: dict[str, str] = {}  # by their English
        self.classes_met: dict[object, str] = {}  # a few recur all through a file
        self._is_english = lru_cache(maxsize=_MOST_REMEMBERED)(partial(_is_english, words=words))

    def fresh(self) -> "Interpreter":
        """For the same file, with nothing yet learnt of it."""
        return Interpreter(self.words, self.lang, self._place)

    def headings(self, labels: Sequence[str]) -> Sequence[str]:
        """Labels that belong together, such as a table's first row."""
        unknown = headings.known_elsewhere(labels)
        if not unknown:
            return labels
        gained = {glossary: headings.gained(labels, unknown, glossary) for glossary in glossaries().values()}
        fitting = self._best(gained, lambda glossary: headings.evidence(labels, gained[glossary]))
        if fitting and len(gained[fitting[0]]) > 1:  # one foreign heading makes no foreign file
            self.adopt(fitting.__contains__)
        readings = [headings.in_english(labels, glossary) for glossary in fitting]
        for label, *meanings in zip(labels, *readings, strict=True):
            if len(set(meanings) - {label}) > 1:
                raise refusal(self._place, f"{quote(label)} {two_languages(meanings, fitting)}")
        if not readings:
            return labels
        self.typed_headings |= dict(zip(readings[0], labels, strict=True))
        return readings[0]

    def own_headings(self, labels: Sequence[str]) -> Sequence[str]:
        """In the file's language, once that is known."""
        english = headings.in_english(labels, self.own[0])
        self.typed_headings |= dict(zip(english, labels, strict=True))
        return english

    def adopt(self, evidence: Callable[[Glossary], int]) -> list[Glossary]:
        """The languages with the most evidence become the file's."""
        best = self._best(glossaries().values(), evidence)
        self.own = [*best, *(glossary for glossary in self.own if glossary not in best)]
        return best

    def own_then_others(self) -> list[Glossary]:
        return list(dict.fromkeys([*self.own, *glossaries().values()]))

    def translation(self, text: str, trusts_lang: bool = False) -> Translation | None:
        """None for English. Outside the file's own language, some word must be plainly of another."""
        if not self.own and not trusts_lang and all(map(self._is_english, WORD.findall(text))):
            return None
        trusted = [
            one for one in glossaries().values() if one in self.own or (trusts_lang and one.language == self.lang)
        ]
        # A bonus may be in a third language. Prose need only be understood in the file's own.
        candidates = glossaries().values() if SIGNED.search(text) or not self.own else self.own
        found = {glossary: list(self._swaps(text, glossary)) for glossary in candidates}
        is_an_english_phrase = re.search(r"\b(?:of|the|from) ", text) is not None

        def evidence(glossary: Glossary) -> int:
            typed = [text[swap.start : swap.end] for swap in found[glossary]]
            telling = [one for one in typed if glossary.tells_its_language(one) and not self._is_english(one)]
            # Within an English phrase, a word with a capital is a name: "the Queda tribe".
            is_telling = any(not (is_an_english_phrase and one[0].isupper()) for one in telling)
            return 2 * sum(map(len, typed)) + (glossary in trusted) if is_telling or glossary in trusted else 0

        best = self._best(found, evidence)
        return Translation(text, found[best[0]]) if best else None

    def in_english(self, text: str) -> str:
        """Only in a file that is not in English."""
        translation = self.translation(text) if self.own and text else None
        return translation.english if translation else text

    def as_status(self, text: str) -> str:
        """With any word for dead or retired in English. Only in a file that is not in English."""
        return status_in_english(text, self.own[0]) if self.own and text else text

    def _best(self, candidates: Iterable[Glossary], evidence: Callable[[Glossary], int]) -> list[Glossary]:
        scores = {glossary: evidence(glossary) for glossary in candidates}
        best = [glossary for glossary, score in scores.items() if score and score == max(scores.values())]
        return [glossary for glossary in best if glossary.language == self.lang] or best

    def _swaps(self, text: str, glossary: Glossary) -> Iterator[Swap]:
        found = list(phrases_in(text, self._tables[glossary]))
        is_a_threat = False
        for index, (start, end, meanings) in enumerate(found):
            typed = text[start:end]
            english = self._meaning(typed, meanings, bool(_BEFORE_A_WORD.match(text, end)), is_a_threat)
            if english in _PREPOSITIONS:
                english = self._preposition(english, _object_of(text, found[index : index + 3]))
            is_a_threat = english == "vs" or (is_a_threat and english in ("the", "and", *self.words.hazards))
            if text[end : end + 1] in ("'", "’") and len(typed) <= 4:
                yield Swap(start, end + 1, f"{english} ")  # "l'acide"
            else:
                yield Swap(start, end, english)

    def _preposition(self, english: str, its_object: str) -> str:
        """In English each starts a condition, but "+1 en todas las salvaciones" and "+2 bei Gift" have none."""
        if its_object in ("all", "saves", *self.words.abilities, *self.words.total_saves):
            return "to"
        if its_object in self.words.hazards:
            return "vs"
        return "from" if english in ("for", "per") and bonus_words.SOURCE.match(its_object) else english

    def _meaning(self, typed: str, meanings: list[str], is_before_a_word: bool, is_a_threat: bool) -> str:
        """Spanish "con" is "with" before a word, and Constitution before a number. "Fuerza" may follow "contra"."""
        stats = [one for one in meanings if one in self.words.abilities or one in self.words.total_saves]
        others = [one for one in meanings if one not in stats]
        if not stats:
            return others[0]
        if others and (is_a_threat if others[0] in self.words.hazards else is_before_a_word and not typed.isupper()):
            return others[0]
        # Of two abilities, only one that a save uses can take a bonus.
        return next((one for one in stats if fold(one) in self.words.scopes), stats[0])

    @cached_property
    def _tables(self) -> Mapping[Glossary, Table]:
        """A name that house rules give is never translated."""
        built_in = Vocabulary(builtin_rules()).scope_names
        kept = {key_of(name): [name] for name in self.words.scope_names if name not in built_in}
        return {
            glossary: _saving_augurs(glossary, self.words) | glossary.words | kept for glossary in glossaries().values()
        }


def _is_english(word: str, words: Vocabulary) -> bool:
    """Of those that a bonus is written in."""
    if fold(word) in words.scopes or word.lower() in _PLAIN_ENGLISH:
        return True
    lists = (bonus_words.LIMIT, bonus_words.ARMS, bonus_words.SITUATION, bonus_words.SOURCE)
    return any(known.fullmatch(word) for known in lists)


def _object_of(text: str, phrases: list[Found]) -> str:
    """What directly follows the first phrase, past any article."""
    for phrase, following in pairwise(phrases):
        if text[phrase.end : following.start].strip(" '’"):
            break
        if following.meanings[0] not in ("the", "an"):
            return next((one for one in following.meanings if one.isupper()), following.meanings[0])
    return ""


def status_in_english(text: str, glossary: Glossary) -> str:
    """One word serves for "dead" and "killed", and may follow "characters" where in English it leads."""
    english = (
        swapped(text, glossary.statuses).replace("characters dead", "dead").replace("characters retired", "retired")
    )
    return re.sub(r"^dead in\b", "died in", re.sub(r"^dead by\b", "killed by", english))


def _saving_augurs(glossary: Glossary, words: Vocabulary) -> Table:
    return {key: names for key, names in glossary.augurs.items() if any(words.augurs.get(names[0], ()))}


def two_languages(meanings: Sequence[str], fitting: Sequence[Glossary]) -> str:
    choices = [f"{meaning} in {glossary.language}" for meaning, glossary in zip(meanings, fitting, strict=True)]
    return f"is {listing(choices)}. Write it in full, or settle it with --lang."


def with_english_level(text: str, glossary: Glossary) -> str:
    def english(match: re.Match[str]) -> str:
        return f"level {match[match.lastindex or 0]}"

    return glossary.level.sub(english, text)
