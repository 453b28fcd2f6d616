"""Everything that reads WeasyPrint's tree of boxes. That tree is not public API, so tests pin this file."""

from collections.abc import Callable, Iterator
from typing import Any

from weasyprint.formatting_structure import boxes

from generator.press.plate import Box, Colour, Mark, Slot, TextStyle

POINTS_PER_PX = 0.75
_TOLERANCE_PX = 0.6
_ALIGNMENTS = {"center": 0.5, "right": 1.0, "end": 1.0}

FontFinder = Callable[[tuple[str, ...], int, bool], str]


def _children(box: Any) -> list[Any]:
    # An absolutely placed box stands in the tree behind a placeholder.
    return [getattr(child, "_box", child) for child in getattr(box, "children", ())]


def _descendants(box: Any) -> Iterator[Any]:
    yield box
    for child in _children(box):
        yield from _descendants(child)


def _bottom(box: Any) -> float:
    return float(box.border_box_y() + box.border_height())


def _right(box: Any) -> float:
    return float(box.border_box_x() + box.border_width())


def slots(page: Any, font_file: FontFinder) -> list[Slot]:
    root = page._page_box
    found: dict[int, Slot] = {}
    for box in _descendants(root):
        if box.element_tag == "x-slot" and isinstance(box, boxes.BlockBox):
            number = int(box.element.get("data-index"))
            if number in found:
                continue  # an anonymous box within the slot
            inside = list(_descendants(box))
            line = next((child for child in inside if isinstance(child, boxes.LineBox)), None)
            if line is None:
                continue
            area = _area(page, box.content_box_x(), box.content_box_y(), box.width, box.height)
            style = _text_style(box, box, line, font_file)
            marks = [
                _mark(page, child, _text_style(child, box, line, font_file))
                for child in inside
                if child.element_tag == "x-mark"
            ]
            found[number] = Slot(number, area, style, marks[0] if marks else None)
    return list(found.values())


def _area(page: Any, left: float, top: float, width: float, height: float) -> Box:
    return Box(*(round(px * POINTS_PER_PX, 2) for px in (left, page.height - top - height, width, height)))


def _colour(box: Any, name: str) -> Colour | None:
    colour = box.style[name]
    colour = box.style["color"] if colour == "currentcolor" else colour
    # Translucent ink is mixed with the paper's white.
    red, green, blue = (round(1 - colour.alpha * (1 - (part or 0)), 3) for part in colour.to("srgb").coordinates)
    return (red, green, blue) if colour.alpha else None


def _text_style(box: Any, slot: Any, line: Any, font_file: FontFinder) -> TextStyle:
    style, slot_size = box.style, line.style["font_size"] or 1
    families, weight, italic = tuple(style["font_family"]), style["font_weight"], style["font_style"] != "normal"
    return TextStyle(
        families=", ".join('"{}"'.format(family.replace('"', "")) for family in families),
        weight=weight,
        italic=italic,
        font=font_file(families, weight, italic),
        strong_font=font_file(families, 700, italic),
        size=round(style["font_size"] * POINTS_PER_PX, 2),
        leading=round(line.height / slot_size, 3) or 1,
        baseline=round((line.baseline - line.height / 2) / slot_size, 3),
        colour=_colour(box, "color") or (1, 1, 1),
        align=_ALIGNMENTS.get(style["text_align_all"], 0.0),
        from_top=slot.style["vertical_align"] == "top",
        capitals=style["text_transform"] == "uppercase",
    )


def _mark(page: Any, box: Any, style: TextStyle) -> Mark:
    borders = tuple(
        (
            round(getattr(box, f"border_{side}_width") * POINTS_PER_PX, 2),
            _colour(box, f"border_{side}_color") or (1, 1, 1),
        )
        for side in ("top", "right", "bottom", "left")
    )
    area = _area(page, box.border_box_x(), box.border_box_y(), box.border_width(), box.border_height())
    return Mark(area, _colour(box, "background_color"), borders, style)


def overflow(page: Any) -> str | None:
    """The text of the first box that leaves its parent or the page, or None if all fit."""
    root = page._page_box
    page_limits = root.content_box_x() + root.width, root.content_box_y() + root.height
    paper_limits = page.width, page.height

    def spilt(box: Any, right: float, bottom: float) -> Any:
        if box.is_absolutely_positioned():
            # Art may be placed anywhere, even into the bleed. Text must stay on the paper.
            if not _text(box):
                return None
            right, bottom = paper_limits
            if not box.style["transform"] and min(box.border_box_x(), box.border_box_y()) < -_TOLERANCE_PX:
                return box
        inline = isinstance(box, boxes.InlineBox | boxes.TextBox)
        if _right(box) > right + _TOLERANCE_PX or (not inline and _bottom(box) > bottom + _TOLERANCE_PX):
            return box
        if box.element_tag == "x-slot":
            return None  # its text shrinks to fit
        if isinstance(box, boxes.BlockContainerBox):
            right, bottom = _right(box), _bottom(box)
        return next(filter(None, (spilt(child, right, bottom) for child in _children(box))), None)

    content = [child for child in _children(root) if not isinstance(child, boxes.MarginBox)]
    culprit = next(filter(None, (spilt(child, *page_limits) for child in content)), None)
    return None if culprit is None else _text(culprit)


def font_families(page: Any) -> set[str]:
    """Each text's first choice."""
    return {box.style["font_family"][0] for box in _descendants(page._page_box) if isinstance(box, boxes.TextBox)}


def page_text(page: Any) -> str:
    return _text(page._page_box)


def _text(box: Any) -> str:
    return " ".join(" ".join(child.text for child in _descendants(box) if isinstance(child, boxes.TextBox)).split())


def page_for_each_block(page: Any) -> list[Any]:
    """A page for each child of the body. Laying out real pages would take three times as long."""
    root = page._page_box
    (body,) = _children(_children(root)[0])
    return [type(page)(root.copy_with_children([block])) for block in _children(body)]


def first_baseline(page: Any) -> float:
    """In points from the top."""
    texts = (box for box in _descendants(page._page_box) if isinstance(box, boxes.TextBox))
    return next((float(box.position_y + box.baseline) * POINTS_PER_PX for box in texts), 0)


def lines(page: Any) -> list[tuple[str, float]]:
    """Each line's text and width in points."""
    return [
        (
            "".join(child.text for child in _descendants(box) if isinstance(child, boxes.TextBox)),
            box.width * POINTS_PER_PX,
        )
        for box in _descendants(page._page_box)
        if isinstance(box, boxes.LineBox)
    ]


def stretched_heights(page: Any, is_last: bool) -> dict[Any, float]:
    """New heights, by element, that fill the page: boxes with `flex-grow` share the spare room, up to `max-height`.

    Inline blocks side by side are columns, and each is also brought level with the tallest.
    """
    root = page._page_box
    html = _children(root)[0]
    if is_last:
        used = html.position_y + html.margin_height()
    else:
        # A box that runs on to the next page reaches the foot of this one, so measure what it holds.
        leaves = (box for box in _in_flow(html) if isinstance(box, boxes.TableRowBox | boxes.LineBox))
        used = max(map(_bottom, leaves), default=0) + html.style["font_size"]
    heights: dict[Any, float] = {}
    _share(html, root.content_box_y() + root.height - used - _TOLERANCE_PX, heights)
    return heights


def _in_flow(box: Any) -> Iterator[Any]:
    yield box
    for child in _children(box):
        if not child.is_absolutely_positioned():
            yield from _in_flow(child)


def _columns(box: Any) -> list[Any]:
    blocks = [child for child in _children(box) if isinstance(child, boxes.InlineBlockBox)]
    return blocks if len(blocks) > 1 else []


def _growers(box: Any) -> list[tuple[Any, float]]:
    """The outermost boxes that grow, with their weights."""
    found = []
    for child in _children(box):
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
            level = max(map(_bottom, columns))
            for column in columns:
                _share(column, extra + level - _bottom(column), heights)
