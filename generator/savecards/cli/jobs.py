"""Each piece's way through the press: its pages, its sheets and how to print them."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from typing import NamedTuple, TypeVar

from savecards.cli.request import Request
from savecards.errors import Problem, UserError
from savecards.pieces import cards
from savecards.pieces.calibration import calibration
from savecards.pieces.card_design import CardDesign, designs
from savecards.pieces.page import Page
from savecards.pieces.reference import reference
from savecards.pieces.roster import party_sheets
from savecards.pieces.screen import screen
from savecards.pieces.sizes import CARDS, MM, PANELS, PAPERS, SHORT_CARDS, Size, custom_size
from savecards.pieces.wording import by_party_and_player
from savecards.press.grid import Layout, card_grid, panel_grid
from savecards.press.press import DoesNotFitError, Press, Proof
from savecards.press.sheets import Placement, Sheet, impose, whole_pages
from savecards.rules.character import Character
from savecards.rules.ruleset import Ruleset
from savecards.rules.variant import Variant
from savecards.text import counted

T = TypeVar("T")
Face = Callable[[Character, Variant, CardDesign], Page]
_LARGE_TENT = custom_size("5x3.5in")


class Job(NamedTuple):
    title: str
    sheets: list[Sheet]
    advice: str = ""
    backs: str = "none"
    image_names: list[str] | None = None  # by default, the piece and its page number


class Jobs:
    def __init__(self, request: Request, ruleset: Ruleset, characters: list[Character], press: Press) -> None:
        self.request, self.press, self.least = request, press, press.least_size
        self.characters = [one for party in by_party_and_player(characters).values() for one in party]
        used = {one.variant for one in characters} or ({request.variant} if request.variant else set(ruleset))
        self.ruleset = {name: rules for name, rules in ruleset.items() if name in used}
        self.as_images = request.file_format == "png"
        self.large_print = request.theme == "large-print"
        # With --paper card, a kit's other pieces still need a paper.
        self.paper = request.paper if isinstance(request.paper, Size) else PAPERS["letter"]

    def cards(self) -> Job:
        request = self.request
        blanks = [Character(rules.name) for rules in self.ruleset.values() for _ in range(request.blank)]
        faces: list[Face] = [cards.front] if request.backs == "none" else [cards.front, cards.back]
        layout = self._layout(request.backs)
        if self.as_images and request.backs != "none":
            layout = layout._replace(backs="long-edge", back_offset=(0, 0))
        return self._cut_out("Save cards", "card", self.characters + blanks, faces, self._card_size(), layout)

    def tents(self) -> Job:
        size = self.request.size or (_LARGE_TENT if self.large_print else None) or SHORT_CARDS["business"]
        faces: list[Face] = [cards.front, cards.tent_face]
        return self._cut_out("Screen tents", "tent", self.characters, faces, size, self._layout("tent"))

    def party(self) -> Job:
        return self._on_paper(
            "Party sheets", lambda paper: party_sheets(self.characters, self.ruleset, paper, self.least)
        )

    def reference(self) -> Job:
        return self._on_paper(
            "GM quick reference", lambda paper: (reference(rules, paper, self.least) for rules in self.ruleset.values())
        )

    def screen(self) -> Job:
        whole = {"landscape": self.paper.landscape(), "portrait": self.paper.portrait()}
        panel = self.request.panel if isinstance(self.request.panel, Size) else whole[self.request.panel]
        grid = None if self.as_images else panel_grid(panel, self.paper)
        proofs = _fitted(
            lambda size: self._proofs(screen(self.characters, self.ruleset, size, self.least)),
            panel,
            "--panel",
            PANELS | whole,
        )
        sheets = whole_pages(proofs) if grid is None else list(impose([[proof] for proof in proofs], grid, Layout()))
        return Job(
            "GM screen", sheets, counted(len(proofs), "panel") + "; cut along the grey lines" * bool(sheets[0].lines)
        )

    def calibrate(self) -> Job:
        layout = self._layout(self.request.backs)
        page = card_grid(self._card_size(), self.paper, layout, self.least).page
        front, back = self._proofs(calibration(page, layout.backs, self.request.back_offset, self.least))
        right, down = layout.back_offset
        sheets = [Sheet(page, [Placement(front, 0, 0)]), Sheet(page, [Placement(back, right, -down)])]
        return Job("Printer calibration", sheets, "hold it to the light, with the back towards you", layout.backs)

    def _card_size(self) -> Size:
        return self.request.size or CARDS["index-large" if self.large_print else "poker"]

    def _layout(self, backs: str) -> Layout:
        right, down = self.request.back_offset
        return Layout(backs, self.request.bleed * MM, (right * MM, down * MM))

    def _proofs(self, pages: Iterable[Page]) -> list[Proof]:
        return [
            proof for page in self.press.track(list(pages), "Laying out pages") for proof in self.press.proofs(page)
        ]

    def _on_paper(self, title: str, pages: Callable[[Size], Iterable[Page]]) -> Job:
        return Job(title, whole_pages(_fitted(lambda paper: self._proofs(pages(paper)), self.paper, "--paper", PAPERS)))

    def _cut_out(
        self, title: str, noun: str, who: list[Character], faces: list[Face], size: Size, layout: Layout
    ) -> Job:
        one_a_page = self.as_images or self.request.paper == "card"
        grid = card_grid(size, None if one_a_page else self.paper, layout, self.least)

        def proofs(design: CardDesign) -> tuple[CardDesign, list[list[Proof]]]:
            return design, [
                [self.press.proofs(face(one, self.ruleset[one.variant], design), layout.bleed)[0] for face in faces]
                for one in self.press.track(who, f"Filling {noun}s")
            ]

        def richest_that_fits(size: Size) -> tuple[CardDesign, list[list[Proof]]]:
            *richer, plainest = designs(size, self.least)
            for design in richer:
                with suppress(DoesNotFitError):
                    return proofs(design)
            return proofs(plainest)

        larger = {name: card for name, card in CARDS.items() if name not in SHORT_CARDS}
        design, items = _fitted(richest_that_fits, size, "--size", larger)
        if design.short and size.name not in SHORT_CARDS and noun == "card":
            self.press.warn(f"--size {size.name}", "too small for every hazard, so these are short cards.")
        sheets = list(impose(items, grid, layout))
        steps = ["cut at the marks" if layout.bleed else "cut along the grey lines"] * (not one_a_page)
        steps += ["fold on the dashes"] * (layout.backs in ("fold", "tent"))
        advice = "; ".join(filter(None, [counted(len(who), noun), ", then ".join(steps)]))
        sides = ["", " back"] if layout.duplex else [" tent" * (noun == "tent")]
        return Job(title, sheets, advice, layout.backs, [item[0].about + side for item in items for side in sides])


def _fitted(make: Callable[[Size], T], size: Size, option: str, others: dict[str, Size]) -> T:
    """What `make` gives at this size. If it doesn't fit, the error names a size that does."""
    try:
        return make(size)
    except DoesNotFitError as error:
        place, message = error.problems[0]
        for name, other in _larger(size, others):
            with suppress(DoesNotFitError):
                make(other)
                raise UserError(Problem(place, f"{message} It fits {option} {name}.")) from None
        raise


def _larger(size: Size, others: dict[str, Size]) -> Iterator[tuple[str, Size]]:
    for name, other in sorted(others.items(), key=lambda entry: entry[1].width * entry[1].height):
        if other.width * other.height > size.width * size.height:
            yield name, other
    for growth in (1.5, 2.5):
        name = f"{size.width * growth / MM:.0f}x{size.height * growth / MM:.0f}mm"
        if enlarged := custom_size(name):
            yield name, enlarged
