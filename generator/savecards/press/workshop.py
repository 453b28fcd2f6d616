"""All that the press does only when the cache can't serve: running templates, laying them out and drawing guides."""

from functools import cached_property

from savecards.press.assets import Assets
from savecards.press.page import Frame, Theme
from savecards.press.plates.engine import ONE_AT_A_TIME, Engine
from savecards.press.plates.layout import make_plate
from savecards.press.plates.plate import Plate
from savecards.press.sheets.guides import Guides
from savecards.press.sheets.marks import RULER_FONT, guides_pdf
from savecards.press.skeletons.templates import Templates
from savecards.press.values import Picture


class Workshop:
    def __init__(self, assets: Assets, theme: Theme) -> None:
        self._assets, self._theme = assets, theme
        self.templates = Templates(assets)

    @cached_property
    def _engine(self) -> Engine:
        return Engine(self._assets, self._theme)

    def plate(self, html: str, frame: Frame, bleed: float, place: str) -> tuple[Plate, bool]:
        """The plate, and whether it may be cached."""
        with ONE_AT_A_TIME:
            return make_plate(self._engine, html, frame, bleed, place)

    def svg_as_pdf(self, picture: Picture) -> bytes:
        with ONE_AT_A_TIME:
            return self._engine.svg_as_pdf(picture)

    def guides(self, guides: Guides) -> bytes:
        with ONE_AT_A_TIME:
            return guides_pdf(guides, self._assets.read(RULER_FONT))
