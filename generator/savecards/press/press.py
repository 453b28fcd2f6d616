"""From a piece's pages to proofs. A `Press` belongs to one run, and holds all of that run's state."""

import json
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any

from savecards.common.errors import Problem, UserError
from savecards.common.progress import Track, untracked
from savecards.common.text import quote
from savecards.press.assets import Assets
from savecards.press.cache import Cache, code_version
from savecards.press.page import Frame, Page, Theme, with_varyings_replaced
from savecards.press.plates.plate import Plate, Slot, plate_from
from savecards.press.proof import Face, Proof
from savecards.press.sizes import Size
from savecards.press.skeletons.skeleton import Skeleton
from savecards.press.text.fitting import Fitter
from savecards.press.text.fonts import FontShelf
from savecards.press.text.shaping import MissingGlyphError
from savecards.press.values import NeedsItsSubjectError, Text, Varying, reader_of
lazy from savecards.press.workshop import Workshop

Reader = Callable[[Any], Any]


class DoesNotFitError(UserError):
    pass


class Press:
    def __init__(self, assets: Assets, cache: Cache, theme: Theme = Theme.CLASSIC, track: Track = untracked) -> None:
        self.assets, self.cache, self.theme, self.track = assets, cache, theme, track
        self.warnings: dict[Problem, None] = {}
        self.fonts = FontShelf(assets)
        self.fitter = Fitter(self.fonts, theme.least_type)
        self._plates: dict[tuple[str, Frame, float], Plate] = {}

    @cached_property
    def workshop(self) -> Workshop:
        """The lazy border: importing Jinja, WeasyPrint and ReportLab takes longer than a whole run on cached plates."""
        return Workshop(self.assets, self.theme)

    def warn(self, place: str, message: str) -> None:
        self.warnings[Problem(place, message)] = None

    def ready(self, page: Page, bleed: float = 0) -> ReadyPage:
        """Raises `DoesNotFitError` if the page's content overflows its frame."""
        return ReadyPage(self, page, bleed)

    def cached(self, key: str, make: Callable[[], bytes]) -> bytes:
        key = f"{code_version()} {key}"
        content = self.cache.get(key)
        if content is None:
            content = make()
            self.cache.put(key, content)
        return content

    def skeleton(self, page: Page, varyings: Sequence[Varying]) -> Skeleton:
        """Raises `NeedsItsSubjectError` if one skeleton can't serve every subject."""
        key = f"skeleton {code_version()} {page.template} {page.values!r}"
        if content := self.cache.get(key):
            skeleton = Skeleton.from_json(json.loads(content))
            if self.assets.are_unchanged(skeleton.sources):
                return skeleton
        skeleton = self.workshop.templates.skeleton(page, varyings)
        if stored := skeleton.to_json():
            self.cache.put(key, json.dumps(stored).encode())
        return skeleton

    def plate(self, html: str, frame: Frame, bleed: float, place: str) -> Plate:
        if (html, frame, bleed) not in self._plates:
            plate = self._plates[html, frame, bleed] = self._stored_or_new_plate(html, frame, bleed, place)
            for family in plate.absent_fonts:
                message = f"the font {quote(family)} is not installed and has no @font-face, so another stands in."
                self.warn(self.assets.place_of(family), message)
        plate = self._plates[html, frame, bleed]
        if plate.overflow:
            message = (
                f"the content doesn't fit {frame.size.name} size in type of {frame.least_rem:g} pt or more: "
                f"it overflows at {quote(plate.overflow)}."
            )
            raise DoesNotFitError(Problem(place, message))
        return plate

    def _stored_or_new_plate(self, html: str, frame: Frame, bleed: float, place: str) -> Plate:
        styles = [(name, self.assets.digest(name)) for name in self.assets.stylesheets(self.theme)]
        key = f"plate {code_version()} {frame} {bleed:f} {styles} {html}"
        if content := self.cache.get(key):
            plate = plate_from(content)
            # Images and fonts are known only after a layout, so the plate lists them.
            if self.assets.are_unchanged(plate.sources):
                return plate
        plate, is_lasting = self.workshop.plate(html, frame, bleed, place)
        content = plate.to_bytes()
        if is_lasting:
            self.cache.put(key, content)
        return plate_from(content)  # so that a first run is the same as a cached one


class ReadyPage:
    """A page whose template has been run and laid out, and which now gives proofs for any subject."""

    def __init__(self, press: Press, page: Page, bleed: float) -> None:
        self._press, self._page, self._bleed = press, page, bleed
        self._place = press.assets.shown(f"templates/{page.template}")
        self._slots: dict[Varying, Slot] = {}
        self._faces: list[tuple[Face, list[Reader]]] | None = None
        self._own_faces: dict[tuple[Plate, int], Face] = {}
        varyings: list[Varying] = []
        with_varyings_replaced(page.values, varyings.append)
        try:
            skeleton = press.skeleton(page, varyings)
        except NeedsItsSubjectError:
            return
        plate = press.plate(skeleton.html, page.frame, bleed, self._place)
        self._faces = []
        for number, slots in enumerate(plate.pages):
            fills = [(slot, skeleton.fills[slot.number]) for slot in slots]
            fixed = [(slot, fill) for slot, fill in fills if not isinstance(fill, int)]
            own = [(slot, varyings[fill]) for slot, fill in fills if isinstance(fill, int)]
            self._slots |= {varying: slot for slot, varying in own}
            face = Face(plate, number, self._size(plate), fixed, [slot for slot, _ in own])
            self._faces.append((face, [reader_of(varying) for _, varying in own]))

    def proofs(self, subject: object = None, about: str = "", bookmark: str = "") -> list[Proof]:
        """One for each page that the template fills."""
        if self._faces is None:
            return self._own_proofs(subject, about, bookmark)
        return [Proof(face, [read(subject) for read in readers], about, bookmark) for face, readers in self._faces]

    def slot(self, varying: Varying) -> Slot | None:
        return self._slots.get(varying)

    def fits(self, varying: Varying, text: Text, whole_words: bool = False) -> bool:
        """Whether all of the text goes into this value's slot. It does if the template gives it none."""
        slot = self.slot(varying)
        try:
            return slot is None or self._press.fitter.fits(text, slot.box, slot.style, whole_words)
        except MissingGlyphError:
            return True  # it is reported when the text is set, where it is known whose it is

    def _own_proofs(self, subject: object, about: str, bookmark: str) -> list[Proof]:
        """For a template that does more with its values than put them in slots, and so runs for each subject."""
        page = self._page
        values = {
            name: with_varyings_replaced(one, lambda varying: reader_of(varying)(subject))
            for name, one in page.values.items()
        }
        skeleton = self._press.workshop.templates.skeleton(page._replace(values=values), [])
        plate = self._press.plate(skeleton.html, page.frame, self._bleed, self._place)
        proofs = []
        for number, slots in enumerate(plate.pages):
            face = self._own_faces.setdefault((plate, number), Face(plate, number, self._size(plate), [], slots))
            fills = [fill for slot in slots if not isinstance(fill := skeleton.fills[slot.number], int)]
            proofs.append(Proof(face, fills, about, bookmark))
        return proofs

    def _size(self, plate: Plate) -> Size:
        return self._page.frame.size._replace(height=plate.height)
