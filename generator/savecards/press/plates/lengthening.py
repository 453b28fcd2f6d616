"""Giving boxes their stretched heights where they lie, which spares a second layout.

In plain flow, a taller box only moves what follows it. Anything less plain is left to WeasyPrint.
"""

from collections.abc import Iterator, Mapping
from xml.etree.ElementTree import Element

from savecards.press.plates.stretch import grows
from savecards.press.plates.weasy_private import Kind, Laid

Heights = Mapping[Element, float]


def can_lengthen(page: Laid, heights: Heights) -> bool:
    lengthened = list(_lengthened(page.children[0], heights))
    has_pictures = any(box.has_background_image for box in page.descendants())
    return not has_pictures and all(_is_plain(box, heights) for box in lengthened)


def lengthen(page: Laid, heights: Heights) -> None:
    """It changes the page's document, and so leaves `page` itself out of date."""
    _lengthen(page.children[0], heights)
    page.fit_backgrounds()


def _is_stretched(box: Laid, heights: Heights) -> bool:
    return grows(box) and box.element in heights


def _lengthened(box: Laid, heights: Heights) -> Iterator[Laid]:
    """The stretched boxes, the cells of those that are rows, and all that hold them."""
    if _is_stretched(box, heights):
        yield from [box, *box.children] if box.kind is Kind.ROW else [box]
    elif inner := [one for child in box.children for one in _lengthened(child, heights)]:
        yield from [box, *inner]


def _is_plain(box: Laid, heights: Heights) -> bool:
    """Whether its height follows from what it holds, and nothing that it holds depends on its height."""
    if any(child.has_relative_height or _is_pinned_outside(child) for child in _content(box)):
        return False
    if box.kind is Kind.LINE:
        return all(child.kind is Kind.INLINE_BLOCK and child.look.from_top for child in box.children)
    return box.is_in_plain_flow and (_is_stretched(box, heights) or not (box.kind is Kind.ROW or box.has_set_height))


def _is_pinned_outside(box: Laid) -> bool:
    """Whether it, or something in it, should stay behind when the box moves."""
    return box.is_pinned or (not box.is_positioned and any(map(_is_pinned_outside, _content(box))))


def _content(box: Laid) -> list[Laid]:
    """Without a running foot, which is fixed to the page and so is never moved."""
    return [child for child in box.children if not (child.is_fixed and box.tag == "body")]


def _lengthen(box: Laid, heights: Heights) -> float:
    """Gives how much taller the box has become."""
    if not any(_lengthened(box, heights)):
        return 0
    children = _content(box)
    if _is_stretched(box, heights):
        extra = heights[box.element] - box.edges.height
        for cell in children if box.kind is Kind.ROW else ():
            cell.lengthen(extra)
            for child in cell.children:
                child.move_down(extra * cell.share_above_content)
    elif box.kind is Kind.LINE:
        # Columns stand side by side, so only the longest counts.
        bottom = max(column.margin_bottom for column in children)
        for column in children:
            _lengthen(column, heights)
        extra = max(column.margin_bottom for column in children) - bottom
    else:
        extra = 0
        for child in children:
            child.move_down(extra)
            extra += _lengthen(child, heights)
    box.lengthen(extra)
    return extra
