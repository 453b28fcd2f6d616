"""Finding what does not fit a laid-out page, which WeasyPrint never reports."""

from savecards.press.plates.weasy_private import Kind, Laid
from savecards.press.sizes import Size

TOLERANCE = 0.45


def overflow(page: Laid, paper: Size) -> str | None:
    """The text of the first box that leaves its parent or the page, or None if all fit."""

    def spilt(box: Laid, right: float, bottom: float) -> Laid | None:
        edges = box.edges
        if not box.children and edges.height == 0:
            return None  # such as an empty paragraph, whose margin may hang below its parent
        if box.is_placed:
            # Art may be placed anywhere, even into the bleed. Text must stay on the paper.
            if not box.text():
                return None
            right, bottom = paper.width, paper.height
            if not box.is_transformed and min(edges.left, edges.top) < -TOLERANCE:
                return box
        is_inline = box.kind in (Kind.INLINE, Kind.TEXT) or (box.kind is Kind.INLINE_BLOCK and box.tag == "x-slot")
        if edges.right > right + TOLERANCE or (not is_inline and edges.bottom > bottom + TOLERANCE):
            return box
        if box.tag == "x-slot":
            return None  # its text shrinks to fit
        if box.kind in (Kind.BLOCK, Kind.INLINE_BLOCK):
            right, bottom = edges.right, edges.bottom
        return next(filter(None, (spilt(child, right, bottom) for child in box.children)), None)

    room = page.content
    content = [child for child in page.children if child.kind is not Kind.MARGIN]
    culprit = next(filter(None, (spilt(child, room.right, room.bottom) for child in content)), None)
    return None if culprit is None else described(culprit)


def described(box: Laid) -> str:
    """Its text or, where it holds only slots, the last of its classes."""
    classes = [name for inner in box.descendants() if inner.tag != "x-slot" and (name := inner.element.get("class"))]
    return box.text() or (classes[-1] if classes else "its content")
