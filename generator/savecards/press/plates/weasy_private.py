"""Everything that touches WeasyPrint's private parts: its tree of boxes, and its record of fonts.

The rest of the press sees only the plain `Laid` boxes made here. `tests/press/test_private.py` pins what they hold.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property
from typing import Any, NamedTuple
from xml.etree.ElementTree import Element

from weasyprint.formatting_structure import boxes
from weasyprint.layout.background import layout_box_backgrounds
from weasyprint.text.fonts import FontConfiguration

from savecards.common.errors import refusal
from savecards.press.plates.plate import Border, Colour

POINTS_PER_PX = 0.75
WHITE = (1.0, 1.0, 1.0)
_PLAIN_DISPLAYS = {"block", "inline", "flow", "flow-root", "table", "table-row-group", "table-row", "table-cell"}


class Kind(Enum):
    TEXT = auto()
    INLINE = auto()
    LINE = auto()
    ROW = auto()
    INLINE_BLOCK = auto()
    BLOCK = auto()  # holds lines or other blocks, which must stay inside it
    MARGIN = auto()
    OTHER = auto()


_KINDS = (
    (boxes.TextBox, Kind.TEXT),
    (boxes.InlineBox, Kind.INLINE),
    (boxes.LineBox, Kind.LINE),
    (boxes.TableRowBox, Kind.ROW),
    (boxes.MarginBox, Kind.MARGIN),
    (boxes.InlineBlockBox, Kind.INLINE_BLOCK),
    (boxes.BlockContainerBox, Kind.BLOCK),
)


class Edges(NamedTuple):
    """In points, from the top left of the page."""

    left: float
    top: float
    right: float
    bottom: float

    @property
    def height(self) -> float:
        return self.bottom - self.top


class Look(NamedTuple):
    """A box's computed style."""

    families: tuple[str, ...]
    weight: int
    italic: bool
    font_size: float
    colour: Colour
    icon_colour: Colour
    background: Colour | None
    borders: tuple[Border, ...]
    radius: float
    text_align: str
    text_transform: str
    from_top: bool
    is_behind: bool
    keeps_its_size: bool


@dataclass
class Laid:
    """A laid-out box."""

    kind: Kind
    edges: Edges  # of its border
    children: list[Laid]
    is_placed: bool  # absolutely, outside the flow
    _box: Any

    @property
    def element(self) -> Element:
        element: Element = self._box.element
        return element

    @property
    def tag(self) -> str:
        return str(self._box.element_tag)

    @property
    def own_text(self) -> str:
        return str(self._box.text) if self.kind is Kind.TEXT else ""

    @property
    def content(self) -> Edges:
        box = self._box
        return _edges(box.content_box_x(), box.content_box_y(), box.width, box.height)

    @property
    def padded(self) -> Edges:
        box = self._box
        return _edges(box.padding_box_x(), box.padding_box_y(), box.padding_width(), box.padding_height())

    @property
    def margin_bottom(self) -> float:
        return float(self._box.position_y + self._box.margin_height()) * POINTS_PER_PX

    @property
    def baseline(self) -> float:
        """Of a line, below its top."""
        return float(self._box.baseline) * POINTS_PER_PX

    @property
    def is_transformed(self) -> bool:
        return bool(self._box.style["transform"])

    @property
    def flex_grow(self) -> float:
        return float(self._box.style["flex_grow"])

    @property
    def max_height(self) -> float:
        most = self._box.style["max_height"]
        return most.value * POINTS_PER_PX if most.unit == "px" else float("inf")

    @property
    def is_fixed(self) -> bool:
        return bool(self._box.style["position"] == "fixed")

    @property
    def is_pinned(self) -> bool:
        """Placed from the top or bottom of a box around it. A list's marker is placed too, but goes with its line."""
        return self.is_placed and (self.is_fixed or not self._box.style["top"] == self._box.style["bottom"] == "auto")

    @property
    def is_positioned(self) -> bool:
        return bool(self._box.style["position"] != "static")

    @property
    def is_in_plain_flow(self) -> bool:
        """A block or a table's part: not a flex box, a grid, a float, a set of columns or a cell of several rows."""
        box, style = self._box, self._box.style
        return (
            set(style["display"]) <= _PLAIN_DISPLAYS
            and (style["float"], style["border_collapse"]) == ("none", "separate")
            and style["column_count"] == style["column_width"] == "auto"
            and getattr(box, "rowspan", 1) == 1
        )

    @property
    def has_set_height(self) -> bool:
        style = self._box.style
        return bool(style["height"] != "auto" or self._box.min_height or self.max_height != float("inf"))

    @property
    def has_relative_height(self) -> bool:
        heights = (self._box.style[name] for name in ("height", "min_height", "max_height"))
        return any(height != "auto" and getattr(height, "unit", "") != "px" for height in heights)

    @property
    def has_background_image(self) -> bool:
        style = self._box.style
        images = (*style["background_image"], style["border_image_source"], style["mask_border_source"])
        return any(kind != "none" for kind, _ in images)

    @property
    def share_above_content(self) -> float:
        """Of a cell's spare height."""
        return {"middle": 0.5, "bottom": 1.0}.get(self._box.vertical_align, 0.0)

    def move_down(self, distance: float) -> None:
        self._box.translate(dy=distance / POINTS_PER_PX)

    def lengthen(self, extra: float) -> None:
        self._box.height += extra / POINTS_PER_PX

    def fit_backgrounds(self) -> None:
        """Of a page, to its boxes as they now lie. It must have no background images."""
        for box in self.descendants():
            if box._box.background and box is not self:
                layout_box_backgrounds(self._box, box._box, None, layout_children=False)

    @property
    def first_family(self) -> str:
        return str(self._box.style["font_family"][0])

    @cached_property
    def look(self) -> Look:
        box, style = self._box, self._box.style
        radius = style["border_top_left_radius"][0]
        shorter_side = min(box.border_width(), box.border_height())
        radius_px = radius.value * shorter_side / 100 if radius.unit == "%" else radius.value
        return Look(
            families=tuple(style["font_family"]),
            weight=style["font_weight"],
            italic=style["font_style"] != "normal",
            font_size=style["font_size"] * POINTS_PER_PX,
            colour=_colour(box, "color") or WHITE,
            icon_colour=_colour(box, "outline_color") or WHITE,
            background=_colour(box, "background_color"),
            borders=tuple(_border(box, side) for side in ("top", "right", "bottom", "left")),
            radius=round(min(radius_px, shorter_side / 2) * POINTS_PER_PX, 2),
            text_align=style["text_align_all"],
            text_transform=style["text_transform"],
            from_top=style["vertical_align"] == "top",
            is_behind=style["z_index"] != "auto" and style["z_index"] < 0,
            keeps_its_size=style["flex_shrink"] == 0,
        )

    def descendants(self) -> Iterator[Laid]:
        """Itself first."""
        yield self
        for child in self.children:
            yield from child.descendants()

    def text(self) -> str:
        return " ".join(" ".join(box.own_text for box in self.descendants()).split())


def laid_pages(document: Any) -> list[Laid]:
    return [_laid(page._page_box) for page in document.pages]


def _laid(box: Any) -> Laid:
    box = getattr(box, "_box", box)  # an absolutely placed box stands in the tree behind a placeholder
    kind = next((kind for box_type, kind in _KINDS if isinstance(box, box_type)), Kind.OTHER)
    edges = _edges(box.border_box_x(), box.border_box_y(), box.border_width(), box.border_height())
    return Laid(
        kind, edges, [_laid(child) for child in getattr(box, "children", ())], box.is_absolutely_positioned(), box
    )


def _edges(left: float, top: float, width: float, height: float) -> Edges:
    return Edges(
        left * POINTS_PER_PX, top * POINTS_PER_PX, (left + width) * POINTS_PER_PX, (top + height) * POINTS_PER_PX
    )


def _colour(box: Any, name: str) -> Colour | None:
    colour = box.style[name]
    if colour in ("currentcolor", "invert"):
        colour = box.style["color"]
    try:
        parts = colour.to("srgb").coordinates
    except NotImplementedError:
        raise refusal("", f"A slot's {name} can't be in {colour.space}. Give it as #rrggbb, rgb() or hsl().") from None
    # Translucent ink is mixed with the paper's white.
    red, green, blue = (round(1 - colour.alpha * (1 - (part or 0)), 3) for part in parts)
    return (red, green, blue) if colour.alpha else None


def _border(box: Any, side: str) -> Border:
    width = round(getattr(box, f"border_{side}_width") * POINTS_PER_PX, 2)
    return Border(width, _colour(box, f"border_{side}_color") or WHITE)


def embedded_families(document: Any) -> set[str]:
    """Of a document that has been written."""
    return {font.family.casefold() for font in document.fonts.values()}


class FontFace(NamedTuple):
    weight: int
    italic: bool
    asset: str


class RecordedFonts(FontConfiguration):  # type: ignore[misc]
    """Remembers the file behind each @font-face, so that slots can be set in the same font."""

    def __init__(self, asset_at: Callable[[str], str]) -> None:
        super().__init__()
        self._asset_at = asset_at
        self.faces: dict[str, list[FontFace]] = {}  # by family, in lower case

    def add_font_face(self, rule_descriptors: Any, url_fetcher: Any) -> None:
        super().add_font_face(rule_descriptors, url_fetcher)
        weight = rule_descriptors.get("font_weight", 400)
        asset = next((self._asset_at(url) for kind, url in rule_descriptors["src"] if kind == "external"), "")
        face = FontFace(
            {"normal": 400, "bold": 700}.get(weight, weight),
            rule_descriptors.get("font_style", "normal") != "normal",
            asset,
        )
        faces = self.faces.setdefault(rule_descriptors["font_family"].casefold(), [])
        if face not in faces:
            faces.append(face)

    def remove_temporary_files(self) -> None:
        self.__del__()
