"""A text with some of its words in English, and the way back to what was typed."""

import re
from collections.abc import Callable, Iterable
from operator import itemgetter
from typing import NamedTuple

from savecards.party.foreign.glossary import Table, phrases_in


class Swap(NamedTuple):
    start: int
    end: int
    english: str


class Translation:
    def __init__(self, typed: str, swaps: Iterable[Swap]) -> None:
        self.typed = typed
        self.swaps = list(swaps)
        self._spans: list[tuple[int, int]] = []  # of each swap, in the English
        parts: list[str] = []
        position = length = 0
        for start, end, english in self.swaps:
            parts += [typed[position:start], english]
            length += start - position + len(english)
            self._spans.append((length - len(english), length))
            position = end
        self.english = "".join(parts) + typed[position:]

    def as_typed(self, fragment: str) -> str | None:
        """What was typed for a stretch of the English, if it is one."""
        match = re.search(rf"(?<!\w){re.escape(fragment)}(?!\w)", self.english) if fragment else None
        if match is None:
            return None
        return self.typed[self._position(match.start(), is_end=False) : self._position(match.end(), is_end=True)]

    def restored(self, text: str) -> str:
        """For text that was put together from parts of the English."""
        return self.as_typed(text) or " ".join(self.as_typed(word) or word for word in text.split(" "))

    def _position(self, in_english: int, is_end: bool) -> int:
        shift = 0
        for swap, (start, end) in zip(self.swaps, self._spans, strict=True):
            if in_english <= start:
                break
            if in_english < end:
                return swap.end if is_end else swap.start
            shift = swap.end - end
        return in_english + shift


def swapped(text: str, table: Table, choose: Callable[[list[str]], str] = itemgetter(0)) -> str:
    """With each of the table's phrases in English. `choose` picks among its meanings."""
    return Translation(text, (Swap(start, end, choose(own)) for start, end, own in phrases_in(text, table))).english
