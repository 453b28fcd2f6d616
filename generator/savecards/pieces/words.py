"""Phrases and names in the language of a run."""

import hashlib
from collections.abc import Iterable, Mapping
from functools import cache

from savecards.common.languages import ENGLISH, catalogue, compiled_file, locales
from savecards.common.text import without_accents
from savecards.pieces.phrases import Phrase
from savecards.press.values import Rich, Span
from savecards.rules.terms import NAME, SHORT_NAME
from savecards.rules.variant import Hazard, Variant

DASH = "–"
NO_BREAK = "\u00a0"
_BETWEEN = " · "


class Words:
    """Templates get one as `say`."""

    def __init__(self, language: str = ENGLISH, house_names: Mapping[str, str] | None = None) -> None:
        self._code, self._house_names = language, house_names or {}
        self._catalogue = catalogue(language)
        self.language = locales()[language].replace("_", "-")  # as HTML and PDF name it

    def __repr__(self) -> str:
        """A template is run again when this changes."""
        return f"Words({_digest(self._code)}, {self._house_names})"

    def of(self, rules: Variant) -> Words:
        """With the names that house rules give."""
        return Words(self._code, rules.printed_names)

    def __call__(self, phrase: Phrase | str, **blanks: object) -> Rich:
        """The stars are read before the blanks are filled, so that a user's own stay text."""
        if isinstance(phrase, str):
            phrase = Phrase[phrase.upper()]
        spans = _spans(self._wording(phrase, blanks))
        return Rich([Span(span.text.format_map(blanks), span.strong) if "{" in span.text else span for span in spans])

    def text(self, phrase: Phrase, **blanks: object) -> str:
        return self._wording(phrase, blanks).replace("*", "").format_map(blanks)

    def name(self, name: str) -> str:
        """Of a hazard, ability, class or anything else that the rules name."""
        return self._house_names.get(name) or self._catalogue.pgettext(NAME, name)

    def short_name(self, hazard: Hazard) -> str:
        """Where its icon stands beside it, one word is enough: "Breath", "Drain"."""
        return self._house_names.get(hazard.name) or self._catalogue.pgettext(SHORT_NAME, hazard.short_name)

    def in_order(self, hazards: Iterable[Hazard]) -> list[Hazard]:
        """Alphabetically, as they are printed."""
        return sorted(hazards, key=lambda hazard: without_accents(self.name(hazard.name)))

    def listing(self, names: Iterable[str], joint: Phrase = Phrase.THIS_AND_THAT) -> str:
        *others, last = names
        return self.text(joint, first=", ".join(others), last=last) if others else last

    def _wording(self, phrase: Phrase, blanks: Mapping[str, object]) -> str:
        wording = phrase._value_  # `value` takes five times as long to get
        if isinstance(wording, str):
            return self._catalogue.gettext(wording)
        singular, plural = wording
        return self._catalogue.ngettext(singular, plural, int(str(blanks["count"])))


@cache
def _spans(wording: str) -> list[Span]:
    return [Span(part, index % 2 == 1) for index, part in enumerate(wording.split("*")) if part]


@cache
def _digest(language: str) -> str:
    if language == ENGLISH:
        return language
    return hashlib.sha256(compiled_file(locales()[language]).read_bytes()).hexdigest()


def unbroken(text: str) -> str:
    return text.replace(" ", NO_BREAK)


def joined(*parts: str) -> str:
    return _BETWEEN.join(filter(None, parts))


def rich_joined(parts: Iterable[Rich], between: str = _BETWEEN) -> Rich:
    spans: list[Span] = []
    joint = Span(between)
    for part in parts:
        if spans and part:
            spans.append(joint)
        spans += part
    return Rich(spans)


def spans_joined(spans: Iterable[Span], between: str) -> Rich:
    return rich_joined((Rich([span]) for span in spans), between)


def plain(text: str) -> Rich:
    return Rich([Span(text)] if text else [])
