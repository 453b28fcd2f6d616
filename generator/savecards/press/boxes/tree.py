"""Walking and measuring the tree."""

from collections.abc import Iterator
from typing import Any

from weasyprint.formatting_structure import boxes

POINTS_PER_PX = 0.75
TOLERANCE_PX = 0.6


def children(box: Any) -> list[Any]:
    # An absolutely placed box stands in the tree behind a placeholder.
    return [getattr(child, "_box", child) for child in getattr(box, "children", ())]


def descendants(box: Any) -> Iterator[Any]:
    yield box
    for child in children(box):
        yield from descendants(child)


def bottom_of(box: Any) -> float:
    return float(box.border_box_y() + box.border_height())


def right_of(box: Any) -> float:
    return float(box.border_box_x() + box.border_width())


def text_of(box: Any) -> str:
    return " ".join(" ".join(child.text for child in descendants(box) if isinstance(child, boxes.TextBox)).split())
