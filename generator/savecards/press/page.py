"""What a piece hands to the press."""

from collections.abc import Callable, Mapping
from enum import StrEnum
from typing import NamedTuple

from savecards.press.sizes import MM, Size
from savecards.press.values import Rich, Varying


class Theme(StrEnum):
    CLASSIC = "classic"
    INK_SAVER = "ink-saver"
    LARGE_PRINT = "large-print"

    @property
    def least_type(self) -> float:
        """In points."""
        return 12.0 if self is Theme.LARGE_PRINT else 7.0


class Frame(NamedTuple):
    """The room that a template has. Its smallest type is 1rem, and the press picks the largest rem that fits."""

    size: Size
    margin: float
    largest_rem: float
    least_rem: float
    flows: bool = False  # may run on to more pages
    is_strip: bool = False  # is only as tall as its content, as a roster's row is

    def in_rems(self) -> Size:
        """The room inside the margins, in the largest rems."""
        width, height, _ = self.size
        return Size((width - 2 * self.margin) / self.largest_rem, (height - 2 * self.margin) / self.largest_rem)


class Page(NamedTuple):
    template: str
    values: Mapping[str, object]  # named tuples, lists and text, with a `Varying` for whatever goes in a slot
    frame: Frame


def sheet_frame(size: Size, largest_rem: float, least_rem: float, flows: bool = False) -> Frame:
    margin = 11 * MM if min(size.width, size.height) > 200 * MM else 7 * MM
    return Frame(size, margin, round(max(largest_rem, least_rem), 1), least_rem, flows)


def with_varyings_replaced(value: object, replace: Callable[[Varying], object]) -> object:
    """A copy of a page's values. The same values always give their varyings in the same order."""
    if isinstance(value, Varying):
        return replace(value)
    if isinstance(value, dict):
        return {key: with_varyings_replaced(item, replace) for key, item in value.items()}
    if isinstance(value, list):
        return [with_varyings_replaced(item, replace) for item in value]
    if isinstance(value, tuple) and not isinstance(value, Rich) and hasattr(value, "_fields"):
        named_tuple: Callable[..., object] = type(value)
        return named_tuple(*(with_varyings_replaced(item, replace) for item in value))
    return value
