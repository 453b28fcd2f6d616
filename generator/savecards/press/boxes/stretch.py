"""Sharing a page's spare height among its rows and blocks."""

from collections.abc import Iterator
from typing import Any

from weasyprint.formatting_structure import boxes

from savecards.press.boxes.tree import TOLERANCE_PX, bottom_of, children


def stretched_heights(page: Any, is_last: bool) -> dict[Any, float]:
    """New heights, by element, that fill the page: boxes with `flex-grow` share the spare room, up to `max-height`.

    Inline blocks side by side are columns, and each is also brought level with the tallest.
    """
    root = page._page_box
    html = children(root)[0]
    if is_last:
        used = html.position_y + html.margin_height()
    else:
        # A box that runs on to the next page reaches the foot of this one, so measure what it holds.
        leaves = (box for box in _in_flow(html) if isinstance(box, boxes.TableRowBox | boxes.LineBox))
        used = max(map(bottom_of, leaves), default=0) + html.style["font_size"]
    heights: dict[Any, float] = {}
    _share(html, root.content_box_y() + root.height - used - TOLERANCE_PX, heights)
    return heights


def _in_flow(box: Any) -> Iterator[Any]:
    yield box
    for child in children(box):
        if not child.is_absolutely_positioned():
            yield from _in_flow(child)


def _columns(box: Any) -> list[Any]:
    blocks = [child for child in children(box) if isinstance(child, boxes.InlineBlockBox)]
    return blocks if len(blocks) > 1 else []


def _growers(box: Any) -> list[tuple[Any, float]]:
    """The outermost boxes that grow, with their weights."""
    found = []
    for child in children(box):
        if child.is_absolutely_positioned():
            continue
        if child.style["flex_grow"] and not isinstance(child, boxes.LineBox | boxes.TextBox):
            found.append((child, child.style["flex_grow"]))
        elif columns := _columns(child):
            found.append((child, max(sum(weight for _, weight in _growers(column)) for column in columns)))
        else:
            found += _growers(child)
    return found


def _share(box: Any, spare: float, heights: dict[Any, float]) -> None:
    growers = _growers(box)
    total = sum(weight for _, weight in growers)
    for child, weight in growers:
        extra = max(0, spare) * weight / (total or 1)
        if child.style["flex_grow"]:
            most = child.style["max_height"]
            limit = most.value if most.unit == "px" else float("inf")
            heights[child.element] = max(child.border_height(), min(child.border_height() + extra, limit))
        else:
            columns = _columns(child)
            level = max(map(bottom_of, columns))
            for column in columns:
                _share(column, extra + level - bottom_of(column), heights)
