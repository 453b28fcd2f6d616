"""Where a page's slots lie, and how each is styled."""

from collections.abc import Callable
from typing import Any

from weasyprint.formatting_structure import boxes

from savecards.press.boxes.tree import POINTS_PER_PX, descendants
from savecards.press.plate import Box, Colour, Mark, Slot, TextStyle

_ALIGNMENTS = {"center": 0.5, "right": 1.0, "end": 1.0}
FontFinder = Callable[[tuple[str, ...], int, bool], str]


def find_slots(page: Any, font_file: FontFinder) -> list[Slot]:
    root = page._page_box
    found: dict[int, Slot] = {}
    for box in descendants(root):
        if box.element_tag == "x-slot" and isinstance(box, boxes.BlockBox):
            number = int(box.element.get("data-index"))
            if number in found:
                continue  # an anonymous box within the slot
            inside = list(descendants(box))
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
