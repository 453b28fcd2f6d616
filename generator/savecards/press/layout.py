"""Making a plate: the largest type that fits, stretched to fill the page."""

from typing import Any, NamedTuple

from savecards.pieces.page import Frame
from savecards.press.boxes import measure
from savecards.press.boxes.slots import find_slots
from savecards.press.boxes.stretch import stretched_heights
from savecards.press.engine import Engine
from savecards.press.plate import Plate

_SEARCH_STEPS = 3
_FOOT_REMS = 2.5  # a flowing page keeps this much for its running foot


class _Trial(NamedTuple):
    rem: float
    document: Any
    overflow: str | None

    def fits(self, pages: int) -> bool:
        return self.overflow is None and len(self.document.pages) <= pages


def page_css(frame: Frame, rem: float, bleed: float) -> str:
    width, height, _ = frame.size
    foot = frame.margin + _FOOT_REMS * rem * frame.flows
    return (
        f"@page {{ size: {width}pt {height}pt; margin: {frame.margin}pt; margin-bottom: {foot}pt; bleed: {bleed}pt }}"
        f"html {{ font-size: {rem}pt; --margin: {frame.margin}pt; --bleed: {bleed}pt;"
        f" --width: {width - 2 * frame.margin}pt; --height: {height - frame.margin - foot}pt }}"
    )


def make_plate(engine: Engine, skeleton: str, frame: Frame, bleed: float, place: str) -> tuple[Plate, bool]:
    """The plate, and whether it may be cached: one that draws on the system's fonts may not."""
    html = engine.parse(skeleton)

    def trial(rem: float) -> _Trial:
        document = engine.render(html, page_css(frame, rem, bleed), place)
        spills = (measure.overflow(page) for page in document.pages)
        overflow = next((text for text in spills if text is not None), None)
        if overflow is None and len(document.pages) > 1 and not frame.flows:
            overflow = measure.page_text(document.pages[1])
        return _Trial(rem, document, overflow)

    best = trial(frame.largest_rem)
    if not best.fits(1) and frame.least_rem < frame.largest_rem:
        largest, best = best, trial(frame.least_rem)
        pages, too_big = len(best.document.pages), frame.largest_rem
        if largest.fits(pages):
            best = largest
        elif best.overflow is None:
            for _ in range(_SEARCH_STEPS):
                middle = trial(round((best.rem + too_big) / 2, 2))
                best, too_big = (middle, too_big) if middle.fits(pages) else (best, middle.rem)
    if best.overflow is not None:
        return Plate(b"", [], best.overflow or "its content", dict(engine.sources), []), True
    if _stretch(best.document) and (stretched := trial(best.rem)).fits(len(best.document.pages)):
        best = stretched
    slots = [find_slots(page, engine.font_file) for page in best.document.pages]
    pdf = engine.write(best.document, place)
    families = {family for page in best.document.pages for family in measure.font_families(page)}
    absent = sorted(family for family in families if not engine.has_font(family))
    lasting = not absent and not engine.uses_system_fonts(best.document)
    return Plate(pdf, slots, "", dict(engine.sources), absent), lasting


def _stretch(document: Any) -> bool:
    heights: dict[Any, float] = {}
    for page in document.pages:
        heights |= stretched_heights(page, is_last=page is document.pages[-1])
    for element, height in heights.items():
        element.set("style", f"{element.get('style', '')}; height: {height - 0.005:.2f}px; max-height: none")
    return bool(heights)
