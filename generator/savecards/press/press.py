"""From a piece's pages to proofs: plates, each with the values for its slots."""

from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from savecards.errors import Problem, UserError
from savecards.pieces.page import THEMES, Frame, Page
from savecards.pieces.sizes import Size
from savecards.press.assets import Assets
from savecards.press.cache import Cache, code_version
from savecards.press.plate import Plate
from savecards.press.skeleton import Templates, Value
from savecards.progress import Track, untracked
from savecards.text import quote

if TYPE_CHECKING:
    from savecards.press.engine import Engine


class Proof(NamedTuple):
    plate: Plate
    page_number: int
    size: Size
    values: list[Value]
    about: str
    subjects: dict[int, str]
    bookmark: str


class DoesNotFitError(UserError):
    pass


class Press:
    def __init__(self, assets: Assets, cache: Cache, theme: str = "classic", track: Track = untracked) -> None:
        self.assets, self.cache, self.theme, self.track = assets, cache, theme, track
        self.least_size = THEMES[theme]
        self.warnings: dict[Problem, None] = {}
        self._templates = Templates(assets, cache)
        self._plates: dict[tuple[str, Frame, float], Plate] = {}

    @cached_property
    def engine(self) -> "Engine":
        """Importing WeasyPrint takes longer than a whole run on cached plates."""
        from savecards.press.engine import Engine

        return Engine(self.assets, self.theme)

    def warn(self, place: str, message: str) -> None:
        self.warnings[Problem(place, message)] = None

    def proofs(self, page: Page, bleed: float = 0) -> list[Proof]:
        skeleton, values, subjects = self._templates.fill(page)
        key = skeleton, page.frame, bleed
        plate = self._plates.get(key)
        if plate is None:
            plate = self._plates[key] = self._plate(skeleton, page, bleed)
            for family in plate.absent_fonts:
                message = f"the font {quote(family)} is not installed and has no @font-face, so another stands in."
                self.warn(self.assets.place_of(family), message)
        if page.warning:
            self.warn(page.about, page.warning)
        if plate.overflow:
            message = (
                f"the content doesn't fit {page.frame.size.name} size in type of {page.frame.least_rem:g} pt or more: "
                f"it overflows at {quote(plate.overflow)}."
            )
            raise DoesNotFitError(Problem(self.assets.shown(f"templates/{page.template}"), message))
        return [
            Proof(plate, number, page.frame.size, values, page.about, subjects, page.bookmark)
            for number in range(len(plate.pages))
        ]

    def _plate(self, skeleton: str, page: Page, bleed: float) -> Plate:
        styles = [(name, self.assets.digest(name)) for name in self.assets.stylesheets(self.theme)]
        key = f"plate {code_version()} {page.frame} {bleed} {styles} {skeleton}"
        content = self.cache.get(key)
        if content:
            plate = Plate.from_bytes(content)
            # Images and fonts are known only after a layout, so the plate lists them.
            if all(self.assets.digest(name) == digest for name, digest in plate.sources.items()):
                return plate
        engine = self.engine  # before the import, since it is what explains a missing Pango
        from savecards.press.layout import make_plate

        plate, lasting = make_plate(
            engine, skeleton, page.frame, bleed, self.assets.shown(f"templates/{page.template}")
        )
        content = plate.to_bytes()
        if lasting:
            self.cache.put(key, content)
        return Plate.from_bytes(content)  # so that a first run is the same as a cached one
