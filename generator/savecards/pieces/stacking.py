"""Pages that are filled from the top with strips, such as the rows of a table. Each kind of strip is laid out once."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from savecards.common.errors import refusal
from savecards.pieces.order import Order
from savecards.pieces.phrases import Phrase
from savecards.pieces.words import joined
from savecards.press.page import Frame, Page, sheet_frame
from savecards.press.press import ReadyPage
from savecards.press.proof import Insert, Proof
from savecards.press.sizes import PAPERS, Size
from savecards.press.values import Room, Varying
from savecards.rules.variant import Variant

Entry = list[Proof]  # strips that stay together, as a row and any lines under it do


class Section(NamedTuple):
    entries: Sequence[Entry]
    heading: Proof | None = None  # it is repeated on each page


class _Heading(NamedTuple):
    title: str
    subtitle: str


_PAGE_VALUES = {
    "title": Varying(lambda heading: heading.title),
    "subtitle": Varying(lambda heading: heading.subtitle),
    "rows": Varying(lambda _: Room()),
}


class Stack:
    """A page with room for strips. Raises `DoesNotFitError` if the page, or a strip, is too large."""

    def __init__(self, order: Order, rules: Variant, page: Page) -> None:
        self._order, self._rules, self.page_frame = order, rules, page.frame
        self._page = order.press.ready(page._replace(values={**page.values, **_PAGE_VALUES}))
        sample = self._page.proofs(_Heading("", ""))[0]
        rooms = [slot.box for slot, value in zip(sample.face.slots, sample.values, strict=True) if value == Room()]
        if not rooms:
            place = order.press.assets.shown(f"templates/{page.template}")
            raise refusal(place, "needs {{ rows | slot }}, where the rows go.")
        self.room = rooms[0]
        rem = sample.face.plate.rem
        # The room's own height is the limit, so that a strip too tall for it is reported.
        self._frame = Frame(Size(self.room.width, self.room.height, page.frame.size.name), 0, rem, rem, is_strip=True)
        self.width_in_rems = round(self.room.width / rem, 1)

    def strip(self, template: str, values: Mapping[str, object]) -> ReadyPage:
        return self._order.press.ready(Page(template, values, self._frame))

    def paginated(self, sections: Iterable[Section]) -> list[list[Entry]]:
        pages: list[list[Entry]] = [[]]
        used = 0.0
        for entries, heading in sections:
            above = [heading] if heading else []
            is_first = True
            for entry in entries:
                # One that is taller than a page runs on, a line at a time.
                for part in [entry] if _height([*above, *entry]) <= self.room.height else [[one] for one in entry]:
                    if pages[-1] and used + _height([*above, *part] if is_first else part) > self.room.height:
                        pages.append([])
                        used, is_first = 0, True
                    pages[-1].append([*above, *part] if is_first else part)
                    used += _height(pages[-1][-1])
                    is_first = False
        return pages

    def spare_height(self, entries: Sequence[Entry]) -> float:
        return max(0, self.room.height - sum(map(_height, entries)))

    def room_for(self, strip: Proof, under: Sequence[Entry]) -> int:
        """How many of it. None, if a stylesheet hides it."""
        return int(self.spare_height(under) // strip.size.height) if strip.size.height else 0

    def proofs(
        self, pages: Sequence[Sequence[Entry]], title: str, whose: str = "", spread: bool = False
    ) -> list[Proof]:
        """With `spread`, a page's spare height is shared among its entries."""
        say = self._order.say
        variant = say.name(self._rules.title)
        bookmark = say.text(Phrase.PART_OF, whole=whose or title, part=variant)
        proofs = []
        for number, entries in enumerate(pages, 1):
            count = say.text(Phrase.PAGE_OF, page=number, pages=len(pages)) if len(pages) > 1 else ""
            page = self._page.proofs(_Heading(title, joined(whose, variant, count)), title, bookmark)[0]
            proofs.append(page._replace(inserts=self._inserts(entries, spread)))
        return proofs

    def _inserts(self, entries: Sequence[Entry], spread: bool) -> list[Insert]:
        gap = self.spare_height(entries) / len(entries) if spread else 0
        inserts = []
        top = self.room.y + self.room.height
        for entry in entries:
            for proof in entry:
                top -= proof.size.height
                inserts.append(Insert(proof, self.room.x, top))
            top -= gap
        return inserts


def paper_frame(order: Order, rem_on_letter: float, is_upright: bool = True) -> Frame:
    """The type grows with the paper."""
    letter, paper = PAPERS["letter"], order.paper.portrait()
    rem = rem_on_letter * min(1.4, paper.height / letter.height, max(1, paper.width / letter.width))
    return sheet_frame(paper if is_upright else paper.landscape(), rem, order.least_type)


def _height(proofs: Sequence[Proof]) -> float:
    return sum(proof.size.height for proof in proofs)
