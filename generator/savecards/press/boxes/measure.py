"""What a laid-out page holds: its lines, its fonts, and anything that does not fit."""

from typing import Any

from weasyprint.formatting_structure import boxes

from savecards.press.boxes.tree import POINTS_PER_PX, TOLERANCE_PX, bottom_of, children, descendants, right_of, text_of


def overflow(page: Any) -> str | None:
    """The text of the first box that leaves its parent or the page, or None if all fit."""
    root = page._page_box
    page_limits = root.content_box_x() + root.width, root.content_box_y() + root.height
    paper_limits = page.width, page.height

    def spilt(box: Any, right: float, bottom: float) -> Any:
        if box.is_absolutely_positioned():
            # Art may be placed anywhere, even into the bleed. Text must stay on the paper.
            if not text_of(box):
                return None
            right, bottom = paper_limits
            if not box.style["transform"] and min(box.border_box_x(), box.border_box_y()) < -TOLERANCE_PX:
                return box
        inline = isinstance(box, boxes.InlineBox | boxes.TextBox)
        if right_of(box) > right + TOLERANCE_PX or (not inline and bottom_of(box) > bottom + TOLERANCE_PX):
            return box
        if box.element_tag == "x-slot":
            return None  # its text shrinks to fit
        if isinstance(box, boxes.BlockContainerBox):
            right, bottom = right_of(box), bottom_of(box)
        return next(filter(None, (spilt(child, right, bottom) for child in children(box))), None)

    content = [child for child in children(root) if not isinstance(child, boxes.MarginBox)]
    culprit = next(filter(None, (spilt(child, *page_limits) for child in content)), None)
    return None if culprit is None else text_of(culprit)


def font_families(page: Any) -> set[str]:
    """Each text's first choice."""
    return {box.style["font_family"][0] for box in descendants(page._page_box) if isinstance(box, boxes.TextBox)}


def page_text(page: Any) -> str:
    return text_of(page._page_box)


def page_for_each_block(page: Any) -> list[Any]:
    """A page for each child of the body. Laying out real pages would take three times as long."""
    root = page._page_box
    (body,) = children(children(root)[0])
    return [type(page)(root.copy_with_children([block])) for block in children(body)]


def first_baseline(page: Any) -> float:
    """In points from the top."""
    texts = (box for box in descendants(page._page_box) if isinstance(box, boxes.TextBox))
    return next((float(box.position_y + box.baseline) * POINTS_PER_PX for box in texts), 0)


def lines(page: Any) -> list[tuple[str, float]]:
    """Each line's text and width in points."""
    return [
        (
            "".join(child.text for child in descendants(box) if isinstance(child, boxes.TextBox)),
            box.width * POINTS_PER_PX,
        )
        for box in descendants(page._page_box)
        if isinstance(box, boxes.LineBox)
    ]
