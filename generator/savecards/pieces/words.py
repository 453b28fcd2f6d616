"""Phrases and names in the language of a run."""

from collections.abc import Iterable
from gettext import NullTranslations

from savecards.pieces.phrases import Phrase
from savecards.press.values import Rich, Span

DASH = "–"
NO_BREAK = "\u00a0"
_BETWEEN = " · "


class Words:
    """Templates get one as `say`. It looks everything up through gettext, whose catalogue is empty for English."""

    language = "en"

    def __init__(self) -> None:
        self._catalogue = NullTranslations()

    def __repr__(self) -> str:
        return f"Words({self.language})"

    def __call__(self, phrase: Phrase | str, **blanks: object) -> Rich:
        """The stars are read before the blanks are filled, so that a user's own stay text."""
        if isinstance(phrase, str):
            phrase = Phrase[phrase.upper()]
        parts = self._catalogue.gettext(phrase.value).split("*")
        return Rich([Span(part.format_map(blanks), index % 2 == 1) for index, part in enumerate(parts) if part])

    def text(self, phrase: Phrase, **blanks: object) -> str:
        return self._catalogue.gettext(phrase.value).replace("*", "").format_map(blanks)

    def name(self, name: str) -> str:
        """Of a hazard, ability, class or anything else that the rules name."""
        return self._catalogue.gettext(name) if name else ""

    def listing(self, names: Iterable[str], joint: Phrase = Phrase.THIS_AND_THAT) -> str:
        *others, last = names
        return self.text(joint, first=", ".join(others), last=last) if others else last


def unbroken(text: str) -> str:
    return text.replace(" ", NO_BREAK)


def joined(*parts: str) -> str:
    return _BETWEEN.join(filter(None, parts))


def rich_joined(parts: Iterable[Rich], between: str = _BETWEEN) -> Rich:
    spans: list[Span] = []
    for part in parts:
        if spans and part:
            spans.append(Span(between))
        spans += part
    return Rich(spans)


def plain(text: str) -> Rich:
    return Rich([Span(text)] if text else [])
