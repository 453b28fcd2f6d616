"""From parties to party sheets, and to the party's panels of a screen."""

from collections.abc import Sequence
from contextlib import suppress
from functools import cache, cached_property

from savecards.pieces import describing
from savecards.pieces.order import Job, Order, parties
from savecards.pieces.phrases import Phrase
from savecards.pieces.roster.foes import FoeTables, are_monsters, stands_apart
from savecards.pieces.roster.rows import Rows
from savecards.pieces.roster.values import COLUMN_CHOICES, RosterValues
from savecards.pieces.stacking import Entry, Section, Stack, paper_frame
from savecards.press.page import Frame, Page
from savecards.press.press import DoesNotFitError
from savecards.press.proof import Proof
from savecards.press.sheets.imposition import whole_pages
from savecards.rules.character import Character
from savecards.rules.variant import Variant

_SHEET_REM = 8
_MOST_SAVES_UPRIGHT = 3


def party_sheets(order: Order) -> Job:
    rosters = Rosters(order, is_panel=False)
    proofs = []
    for members in order.press.track(parties(order.characters, order.variants), "Laying out parties"):
        is_upright = len(members[0].rules.saves) <= _MOST_SAVES_UPRIGHT
        proofs += rosters.pages(members, paper_frame(order, _SHEET_REM, is_upright), paper_frame(order, _SHEET_REM))
    return Job(Phrase.FOES if are_monsters(order.characters) else Phrase.PARTY_TITLE, whole_pages(proofs))


class Rosters:
    """The plates of each kind of roster, which serve parties of any size."""

    def __init__(self, order: Order, is_panel: bool) -> None:
        self.order, self.is_panel = order, is_panel
        self._party_plates, self._foes_sheet = cache(self._richest), cache(self._new_foes_sheet)

    def pages(self, members: Sequence[Character], frame: Frame, foes_frame: Frame) -> list[Proof]:
        """Monsters, and those who save by the book, go under the party if they fit, or else on their own pages."""
        party = [one for one in members if not stands_apart(one)]
        others = [one for one in members if stands_apart(one)]
        if not party:
            return self._on_their_own(others, foes_frame)
        has_players = any(one.player for one in party) and not self.is_panel
        plates = self._party_plates(party[0].rules, frame, has_players)
        title = self.order.title_of(party[0].party) or self.order.say.text(Phrase.THE_PARTY)
        if others and (page := plates.with_others_under(party, others)):
            return plates.stack.proofs([page], title, spread=True)
        return plates.stack.proofs(plates.alone(party), title, spread=True) + self._on_their_own(others, foes_frame)

    def _on_their_own(self, others: Sequence[Character], frame: Frame) -> list[Proof]:
        if not others:
            return []
        say, title = self.order.say, self.order.title_of(others[0].party)
        if are_monsters(others):
            title = say.text(Phrase.FOES_OF, title=title) if title else say.text(Phrase.FOES)
        else:
            part = say.text(Phrase.WITHOUT_SCORES)
            title = say.text(Phrase.PART_OF, whole=title, part=part) if title else part
        tables = self._foes_sheet(others[0].rules, frame)
        return tables.stack.proofs(tables.stack.paginated(tables.sections(others)), title)

    def _richest(self, rules: Variant, frame: Frame, has_players: bool) -> _PartyPlates:
        choices = [columns for columns in COLUMN_CHOICES if not (self.is_panel and columns.notes)]
        *richer, plainest = (RosterValues(self.order, rules, one, self.is_panel, has_players) for one in choices)
        for values in richer:
            with suppress(DoesNotFitError):
                return _PartyPlates(self.order, values, frame)
        return _PartyPlates(self.order, plainest, frame)

    def _new_foes_sheet(self, rules: Variant, frame: Frame) -> FoeTables:
        roll_notes = describing.roll_notes(rules, self.order.say.of(rules))
        page = Page("foes.html", self.order.shared_values(rules) | {"roll_notes": roll_notes}, frame)
        return FoeTables(self.order, rules, Stack(self.order, rules, page), self.is_panel, is_alone=True)


class _PartyPlates:
    """Raises `DoesNotFitError` if the heading, or every kind of row, is too large."""

    def __init__(self, order: Order, values: RosterValues, frame: Frame) -> None:
        self._values = values
        self.stack = Stack(order, values.rules, Page("roster.html", values.of_heading, frame))
        self._tables = FoeTables(order, values.rules, self.stack, values.is_panel, is_alone=False)
        try:
            self._roomiest = Rows(self.stack, values, is_roomy=True)
        except DoesNotFitError:
            self._roomiest = self._close

    @cached_property
    def _close(self) -> Rows:
        return Rows(self.stack, self._values, is_roomy=False)

    def alone(self, party: Sequence[Character]) -> list[list[Entry]]:
        if page := self._on_one_page(party, []):
            return [page]
        pages = self.stack.paginated([Section(list(self._close.entries(party)))])
        return [[*page, *self._blanks(page, self._close)] for page in pages]

    def with_others_under(self, party: Sequence[Character], others: Sequence[Character]) -> list[Entry] | None:
        """None unless all fit one page."""
        with suppress(DoesNotFitError):
            if self._may_fit(len(party) + len(others), self._close):
                return self._on_one_page(party, self._tables.sections(others))
        return None

    def _on_one_page(self, party: Sequence[Character], under: Sequence[Section]) -> list[Entry] | None:
        return self._page_of(self._roomiest, party, under) or self._page_of(self._close, party, under)

    def _page_of(self, rows: Rows, party: Sequence[Character], under: Sequence[Section]) -> list[Entry] | None:
        if not self._may_fit(len(party), rows):
            return None
        page, *more = self.stack.paginated([Section(list(rows.entries(party))), *under])
        return None if more else [*page[: len(party)], *self._blanks(page, rows), *page[len(party) :]]

    def _may_fit(self, count: int, rows: Rows) -> bool:
        """It spares filling the rows of a crowd twice."""
        return count * rows.blank.size.height <= self.stack.room.height

    def _blanks(self, page: Sequence[Entry], rows: Rows) -> list[Entry]:
        return [[rows.blank]] * int(self.stack.spare_height(page) // rows.blank.size.height)
