"""Where a page's slots lie, and how each is styled."""

from collections.abc import Callable

from savecards.press.plates.plate import BOLD, Family, Mark, Slot, TextStyle
from savecards.press.plates.weasy_private import Edges, Kind, Laid
from savecards.press.sizes import Box

_ALIGNMENTS = {"center": 0.5, "right": 1.0, "end": 1.0}
# Given a family, a weight and whether italic: the asset that an @font-face rule names, or nothing.
FontFinder = Callable[[str, int, bool], str]


def find_slots(page: Laid, page_height: float, font_file: FontFinder) -> list[Slot]:
    def area(edges: Edges) -> Box:
        sides = (edges.left, page_height - edges.bottom, edges.right - edges.left, edges.height)
        return Box(*(round(side, 2) for side in sides))

    found: dict[int, Slot] = {}
    for box in page.descendants():
        if box.tag != "x-slot" or box.kind not in (Kind.BLOCK, Kind.INLINE_BLOCK):
            continue
        number = int(box.element.get("data-index", 0))
        line = next((child for child in box.descendants() if child.kind is Kind.LINE), None)
        if number in found or line is None:
            continue  # an anonymous box within the slot
        mark = None
        if marker := next((child for child in box.descendants() if child.tag == "x-mark"), None):
            look = marker.look
            mark = Mark(
                area(marker.edges), look.radius, look.background, look.borders, _style(marker, box, line, font_file)
            )
        style = _style(box, box, line, font_file)
        found[number] = Slot(
            number, area(box.content), style, box.look.radius, area(box.padded), box.look.is_behind, mark
        )
    return list(found.values())


def _style(box: Laid, slot: Laid, line: Laid, font_file: FontFinder) -> TextStyle:
    look, line_size = box.look, line.look.font_size or 1
    families = (
        Family(name, font_file(name, look.weight, look.italic), font_file(name, BOLD, look.italic))
        for name in look.families
    )
    return TextStyle(
        families=tuple(families),
        weight=look.weight,
        italic=look.italic,
        size=round(look.font_size, 2),
        least=round(look.font_size, 2) if slot.look.keeps_its_size else 0,
        leading=round(line.edges.height / line_size, 3) or 1,
        baseline=round((line.baseline - line.edges.height / 2) / line_size, 3),
        colour=look.colour,
        icon_colour=look.icon_colour,
        align=_ALIGNMENTS.get(look.text_align, 0.0),
        from_top=slot.look.from_top,
        transform=look.text_transform,
    )
