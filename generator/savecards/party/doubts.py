"""Whether text that no field claims may still bear on a save, or hold a character."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import islice
from typing import NamedTuple

from savecards.common.patterns import pattern
from savecards.common.text import fold
from savecards.party.fields import FIELDS, SCORE_FIELDS, field_for
from savecards.party.values import bonus_words, plain_signs
from savecards.party.values.bonus_words import AGAINST, OTHER_ROLL, PROTECTION, SAVE_WORD, WORN
from savecards.party.vocabulary import Vocabulary, any_of
from savecards.rules.targets import ALL_SAVES

_MOST_MENTIONS = 200
_PLUS = r"(?:(?<![\d])\+ ?|(?<![\w/])-)[1-9]\d?(?![\dd%'’])"
_NEAR = r"[^;,.\n\d]{0,40}?"
_WORTH_A_LOOK = pattern(r"[+-] ?\d|prot|bonus|penalty", re.I)
_NUMBER_OR_PROTECTION = pattern(r"\d|prot", re.I)
_NAMES_A_THREAT = pattern(rf"\b(?:from|{AGAINST})", re.I)
_CLAUSE_END = pattern(r"[;\n]|\. |, (?=[^,]{0,30}\d)")
_SCORE_LABEL = any_of([heading for name in sorted(SCORE_FIELDS) for heading in FIELDS[name].headings])
_LABELLED_SCORE = rf"\b(?:{_SCORE_LABEL}|(?-i:[SIWDC]|Ch))[ :=]{{0,3}}\d\d?\b[^\d\n]{{0,12}}?(?:[+-]?\d\)[ ,;]*)?"
_STAT_LINE = pattern(rf"(?:{_LABELLED_SCORE}){{5}}", re.I)
_THREE_TOTALS = pattern(r"(?:\b(?:ref|fort|will)\w{0,5}[ :=]{0,3}[+-]?\d\d?[ ,;/]*){3}", re.I)
_SCORE_LIKE = pattern(r"(?:[3-9]|1[0-8])(?:\.0)?(?: ?\([+−-]?\d\))?")
_NUMBER_IN_TEXT = pattern(r"(?<![\d+−×x/.-])(?<!\dd)(?:[3-9]|1[0-8])(?![\dd'’%]| ?[gsc]p)")
_NOT_SCORES = pattern(r"^(?:att|atk|#at|sp|act|dmg|d)$", re.I)
_SIX_NUMBERS = pattern(r"(?<![\d.])(?:(?:[3-9]|1[0-8])\b[ ,;/|\t]{0,3}){6}")
_ABOUT_SAVES = pattern(rf"{SAVE_WORD}|\b{WORN}s?\b|protect|resist|\b(?:magic|items?|misc|curse|bless\w*)\b", re.I)
_SAYS_BONUS = pattern(rf"\b(?:bonus(?:es)?|mods?|modifiers?|adj\w*|penalty|plus|{WORN})\b", re.I)
_NOT_A_SAVE = pattern(r"\b(?:target|handle|cast|casting|dc)\b", re.I)
CLASSIC_SAVES = pattern(r"death|poison|wand|paraly|petrif|stone|breath|spell|rod|stave|sav", re.I)


class Mention(NamedTuple):
    text: str
    scopes: frozenset[str]  # empty for a situation, which would change no number


class Doubts:
    def __init__(self, words: Vocabulary) -> None:
        self.words = words

    @cached_property
    def _scope(self) -> re.Pattern[str]:
        """Not abilities: beside a number, those are nearly always modifiers."""
        names = self.words.scope_names
        plain = [word for word, scope in names.items() if scope not in (*self.words.abilities, ALL_SAVES)]
        return re.compile(rf"\b{any_of(plain)}\b", re.I)

    @cached_property
    def _mention(self) -> re.Pattern[str]:
        scope = self._scope.pattern
        forms = (
            PROTECTION,
            rf"{_PLUS}{_NEAR}{SAVE_WORD}",
            rf"{SAVE_WORD}[^;.\n\d]{{0,40}}?{_PLUS}",
            rf"\b(?:bonus|penalty) of \d{_NEAR}{SAVE_WORD}",
            rf"{_PLUS}\)? (?:bonus |penalty )?{AGAINST} \w+",
            rf"{_PLUS} (?:to |on )?(?!spell)(?:{scope}|all(?! \w))(?! damage| dmg)",
            rf"(?<!handle )(?<!cast )(?:{scope}|\ball)[ :(]*(?:{_PLUS}|-[1-9]\b)",
            rf"\b{WORN}\b(?! ?mail)[^;,.\n\d]{{0,30}}?{_PLUS}",
            rf"{_PLUS} {WORN}\b(?! ?mail)",
        )
        return re.compile("|".join(forms), re.I)

    @cached_property
    def _augur(self) -> re.Pattern[str]:
        names = [name for name, effect in self.words.augurs.items() if effect.saves or effect.hazard]
        return re.compile(rf"\b{any_of(names)}\b" if names else "(?!)", re.I)

    def mentions(self, text: str) -> Iterator[Mention]:
        """Each place where the text speaks of a bonus to a save."""
        text = plain_signs(text)
        if not _WORTH_A_LOOK.search(text):
            return
        text = re.sub(r"(?i)(?<=\bvs)\.", "", text.replace("\n", " "))
        for match in islice(self._mention.finditer(text), _MOST_MENTIONS):
            before = _CLAUSE_END.split(text[max(0, match.start() - 30) : match.start()])[-1]
            said = match[0] + _CLAUSE_END.split(text[match.end() : match.end() + 50])[0]
            if not re.search(f"{SAVE_WORD}|{WORN}", said, re.I) and self._is_about_arms(before, said):
                continue
            scopes = frozenset(self.words.scopes[fold(name)] for name in self._scope.findall(said))
            is_protection = re.match(PROTECTION, said, re.I) and not _NAMES_A_THREAT.search(said[:30])
            if is_protection or not (scopes or _NAMES_A_THREAT.search(said)):
                scopes = frozenset([ALL_SAVES])
            yield Mention(said.strip(), scopes)

    def _is_about_arms(self, before: str, said: str) -> bool:
        """ "Sword +1 (+3 vs dragons)" and "+4 AC vs giants" are not, unless they name a hazard."""
        if self._scope.search(re.sub(r"(?i)spell[ -]?(?:users?|casters?|checks?)", "", said)):
            return False
        return bool(bonus_words.ARMS.search(before) or OTHER_ROLL.search(before + said) or re.search(r"\d", before))

    def augur_in(self, text: str) -> str | None:
        """The name of an augur that changes a save."""
        match = self._augur.search(text) if len(text) > 8 else None
        return match[0] if match else None

    def is_about_saves(self, heading: str) -> bool:
        words = _spaced(heading)
        if OTHER_ROLL.search(words) or _NOT_A_SAVE.search(words):
            return False
        return bool(_ABOUT_SAVES.search(words) or self._scope.search(words) or fold(words) == ALL_SAVES)


def _spaced(heading: str) -> str:
    """ "saveBonus" and "save_bonus" as "save Bonus" and "save bonus"."""
    return re.sub(r"(?<=[a-z])(?=[A-Z])|[_.]", " ", heading[:200])


def may_matter(text: str) -> bool:
    """Without a number or an item of protection, text holds neither a bonus nor a character."""
    return _NUMBER_OR_PROTECTION.search(text) is not None


def says_bonus(heading: str) -> bool:
    return _SAYS_BONUS.search(_spaced(heading)) is not None


def holds_scores(text: str) -> bool:
    return len(text) > 14 and bool(_STAT_LINE.search(plain_signs(text)) or _SIX_NUMBERS.search(text))


def holds_a_character(text: str) -> bool:
    return holds_scores(text) or _THREE_TOTALS.search(plain_signs(text)) is not None


def score_like_count(headed_texts: Sequence[tuple[str, str]]) -> int:
    """How many of these (heading, text) pairs could be ability scores under a heading that isn't known."""
    count = 0
    for heading, text in headed_texts:
        if (
            CLASSIC_SAVES.search(heading)
            or _NOT_A_SAVE.search(heading)
            or OTHER_ROLL.search(heading)
            or fold(heading) in ("ml", "age", "mv", "na")
        ):
            continue
        if _SCORE_LIKE.fullmatch(text) and field_for(heading) in (None, *SCORE_FIELDS):
            count += 1
        elif holds_a_character(text):
            count += 6
        elif not _NOT_SCORES.search(heading):
            count += len(_NUMBER_IN_TEXT.findall(text[:2000]))
    return count
