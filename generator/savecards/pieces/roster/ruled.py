"""Ruled lines for the GM's pencil, in the room that a short table leaves on its page."""

from collections.abc import Mapping, Sequence
from functools import cache

from savecards.pieces.stacking import Entry, Stack
from savecards.press.proof import Proof

_FEWEST_LINES = 2


class RuledLines:
    def __init__(self, stack: Stack, values: Mapping[str, object]) -> None:
        self._stack, self._values = stack, values
        self._strip = cache(self._new_strip)

    def under(self, page: Sequence[Entry]) -> list[Entry]:
        """The page's entries, and then as many lines as fit."""
        heading, line = self._strip(is_heading=True), self._strip(is_heading=False)
        count = self._stack.room_for(line, under=[*page, [heading]])
        return [*page, [heading, *[line] * count]] if count >= _FEWEST_LINES else list(page)

    def _new_strip(self, is_heading: bool) -> Proof:
        return self._stack.strip("ruled.html", {**self._values, "is_heading": is_heading}).proofs()[0]
