"""A template's HTML with an empty box for each slot, and what goes in each."""

from typing import Any, NamedTuple

from savecards.press.values import Icon, Value

# The value itself, or its place among the page's varyings.
Fill = Value | int


class Skeleton(NamedTuple):
    html: str
    fills: list[Fill]  # by slot number
    sources: dict[str, str]  # asset name -> digest

    def to_json(self) -> list[object] | None:
        """None if a fill is of a kind that isn't worth storing."""
        if not all(isinstance(fill, int | str | Icon) for fill in self.fills):
            return None
        return [self.html, [[fill.name] if isinstance(fill, Icon) else fill for fill in self.fills], self.sources]

    @classmethod
    def from_json(cls, stored: Any) -> Skeleton:
        html, fills, sources = stored
        return cls(html, [Icon(*fill) if isinstance(fill, list) else fill for fill in fills], sources)
