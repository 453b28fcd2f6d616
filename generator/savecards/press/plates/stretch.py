"""Sharing a page's spare height among its rows and blocks."""

from collections.abc import Iterator
from xml.etree.ElementTree import Element

from savecards.press.plates.overflow import TOLERANCE
from savecards.press.plates.weasy_private import Kind, Laid


def stretched_heights(page: Laid, is_last: bool) -> dict[Element, float]:
    """New heights that fill the page: boxes with `flex-grow` share the spare room, up to `max-height`.

    Inline blocks side by side are columns, as a row's cells are, and each is also brought level with the tallest.
    """
    html = page.children[0]
    if is_last:
        used = html.margin_bottom
    else:
        # A box that runs on to the next page reaches the foot of this one, so measure what it holds.
        leaves = (box for box in _in_flow(html) if box.kind in (Kind.ROW, Kind.LINE))
        used = max((leaf.edges.bottom for leaf in leaves), default=0) + html.look.font_size
    heights: dict[Element, float] = {}
    _share(html, page.content.bottom - used - TOLERANCE, heights)
    return heights


def _in_flow(box: Laid) -> Iterator[Laid]:
    yield box
    for child in box.children:
        if not child.is_placed:
            yield from _in_flow(child)


def _columns(box: Laid) -> list[Laid]:
    if box.kind is Kind.ROW:
        return box.children
    blocks = [child for child in box.children if child.kind is Kind.INLINE_BLOCK and child.tag != "x-slot"]
    return blocks if len(blocks) > 1 else []


def grows(box: Laid) -> bool:
    return box.flex_grow > 0 and box.kind not in (Kind.LINE, Kind.TEXT)


def _growers(box: Laid) -> list[tuple[Laid, float]]:
    """The outermost boxes that grow, with their weights."""
    found = []
    for child in box.children:
        if child.is_placed:
            continue
        if grows(child):
            found.append((child, child.flex_grow))
        elif columns := _columns(child):
            found.append((child, max(sum(weight for _, weight in _growers(column)) for column in columns)))
        else:
            found += _growers(child)
    return found


def _share(box: Laid, spare: float, heights: dict[Element, float]) -> None:
    growers = _growers(box)
    total = sum(weight for _, weight in growers)
    for child, weight in growers:
        extra = max(0, spare) * weight / (total or 1)
        if grows(child):
            heights[child.element] = max(child.edges.height, min(child.edges.height + extra, child.max_height))
        else:
            columns = _columns(child)
            level = max(column.edges.bottom for column in columns)
            for column in columns:
                _share(column, extra + level - column.edges.bottom, heights)
