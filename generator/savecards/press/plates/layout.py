"""Making a plate: the largest type that fits, stretched to fill the page."""

from typing import Any, NamedTuple
from xml.etree.ElementTree import Element

from savecards.press.page import Frame
from savecards.press.plates.engine import Engine
from savecards.press.plates.lengthening import can_lengthen, lengthen
from savecards.press.plates.overflow import described, overflow
from savecards.press.plates.plate import Plate
from savecards.press.plates.slots import find_slots
from savecards.press.plates.stretch import stretched_heights
from savecards.press.plates.weasy_private import Kind, Laid, laid_pages

_SEARCH_STEPS = 3
_FOOT_REMS = 2.5  # a flowing page keeps this much for its running foot


class _Trial(NamedTuple):
    rem: float
    document: Any
    pages: list[Laid]
    overflow: str | None

    def fits(self, page_count: int) -> bool:
        return self.overflow is None and len(self.pages) <= page_count


def make_plate(engine: Engine, skeleton: str, frame: Frame, bleed: float, place: str) -> tuple[Plate, bool]:
    """The plate, and whether it may be cached: one that draws on the system's fonts may not."""
    layout = _Layout(engine, skeleton, frame, bleed, place)
    best = layout.largest_that_fits()
    if best.overflow is not None:
        return Plate(dict(engine.sources), overflow=best.overflow), True
    # A strip hangs from the top of its page, and is as tall as what it holds.
    height = round(best.pages[0].children[0].margin_bottom, 2) if frame.is_strip else frame.size.height
    if not frame.is_strip:
        best = layout.stretched(best)
    slots = [find_slots(page, height, engine.font_file) for page in best.pages]
    pdf = engine.write(best.document, place)
    families = {box.first_family for page in best.pages for box in page.descendants() if box.kind is Kind.TEXT}
    absent = sorted(family for family in families if not engine.has_font(family))
    is_lasting = not absent and not engine.uses_system_fonts(best.document)
    return Plate(dict(engine.sources), "", best.rem, height, absent, slots, pdf), is_lasting


class _Layout:
    def __init__(self, engine: Engine, skeleton: str, frame: Frame, bleed: float, place: str) -> None:
        self.engine, self.frame, self.bleed, self.place = engine, frame, bleed, place
        self.html = engine.parse(skeleton)

    def largest_that_fits(self) -> _Trial:
        """On one page if it can, and otherwise on as few as the least type takes."""
        frame = self.frame
        largest = self._trial(frame.largest_rem)
        if largest.fits(1) or frame.least_rem >= frame.largest_rem:
            return largest
        best = self._trial(frame.least_rem)
        page_count = len(best.pages)
        if largest.fits(page_count):
            return largest
        too_large = frame.largest_rem
        for _ in range(_SEARCH_STEPS if best.overflow is None else 0):
            middle = self._trial(round((best.rem + too_large) / 2, 2))
            if middle.fits(page_count):
                best = middle
            else:
                too_large = middle.rem
        return best

    def stretched(self, trial: _Trial) -> _Trial:
        heights: dict[Element, float] = {}
        for page in trial.pages:
            heights |= stretched_heights(page, is_last=page is trial.pages[-1])
        if not heights:
            return trial
        if len(trial.pages) == 1 and can_lengthen(trial.pages[0], heights):
            lengthen(trial.pages[0], heights)
            return trial._replace(pages=laid_pages(trial.document))
        # WeasyPrint works a style out once for all the elements that share their rules, so each height is one rule.
        classes: dict[str, str] = {}
        for element, height in heights.items():
            name = classes.setdefault(f"{height - 0.005:.2f}pt", f"stretched-{len(classes)}")
            element.set("class", f"{element.get('class', '')} {name}")
        rules = (
            f".{name} {{ height: {one} !important; max-height: none !important }}" for one, name in classes.items()
        )
        stretched = self._trial(trial.rem, "".join(rules))
        return stretched if stretched.fits(len(trial.pages)) else trial

    def _trial(self, rem: float, more_css: str = "") -> _Trial:
        document = self.engine.render(self.html, self._page_css(rem) + more_css, self.place)
        pages = laid_pages(document)
        spills = (overflow(page, self.frame.size) for page in pages)
        spilt = next((text for text in spills if text is not None), None)
        if spilt is None and len(pages) > 1 and not self.frame.flows:
            spilt = described(pages[1].children[0])
        return _Trial(rem, document, pages, spilt)

    def _page_css(self, rem: float) -> str:
        (width, height, _), margin, bleed = self.frame.size, self.frame.margin, self.bleed
        foot = margin + _FOOT_REMS * rem if self.frame.flows else margin
        return (
            f"@page {{ size: {width}pt {height}pt; margin: {margin}pt; margin-bottom: {foot}pt; bleed: {bleed}pt }}"
            f"html {{ font-size: {rem}pt; --margin: {margin}pt; --bleed: {bleed}pt;"
            f" --width: {width - 2 * margin}pt; --height: {height - margin - foot}pt }}"
        )
