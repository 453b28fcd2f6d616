"""From parties to party sheets, and to the party's panels of a screen."""

from collections.abc import Sequence
from contextlib import suppress
from functools import cache, partial

from savecards.pieces import describing
from savecards.pieces.order import Job, Order, parties
from savecards.pieces.phrases import Phrase
from savecards.pieces.roster.foes import FoeTables, are_monsters, stands_apart
from savecards.pieces.roster.rows import Rows, RowSize
from savecards.pieces.roster.ruled import RuledLines
from savecards.pieces.roster.values import COLUMN_CHOICES, RosterValues, may_have_legend
from savecards.pieces.stacking import Entry, Section, Stack, paper_frame
from savecards.press.page import Frame, Page
from savecards.press.press import DoesNotFitError
from savecards.press.proof import Proof
from savecards.press.sheets.imposition import whole_pages
from savecards.rules.character import Character
from savecards.rules.variant import Variant

_SHEET_REM = 8
_MOST_SAVES_UPRIGHT = 3
_MOST_BLANK_ROWS = 2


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
        *full, last = tables.stack.paginated(tables.sections(others))
        ruled = RuledLines(tables.stack, self.order.shared_values(others[0].rules))
        return tables.stack.proofs([*full, ruled.under(last)], title)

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
        of_page = values.of_heading | {"may_have_legend": may_have_legend(frame, values.is_panel)}
        self.stack = Stack(order, values.rules, Page("roster.html", of_page, frame))
        self._tables = FoeTables(order, values.rules, self.stack, values.is_panel, is_alone=False)
        self._ruled = RuledLines(self.stack, order.shared_values(values.rules))
        self._rows = cache(partial(Rows, self.stack, values))
        # Tall rows are for pencilling in, which no one does on a screen.
        self._sizes = [size for size in RowSize if not (values.is_panel and size is RowSize.TALL)]
        self._drop_sizes_that_overflow()

    def _drop_sizes_that_overflow(self) -> None:
        while self._sizes[0] is not RowSize.CLOSE:
            with suppress(DoesNotFitError):
                self._rows(self._sizes[0])
                return
            del self._sizes[0]
        self._rows(RowSize.CLOSE)

    def alone(self, party: Sequence[Character]) -> list[list[Entry]]:
        if page := self._on_one_page(party, []):
            return [page]
        rows = self._rows(RowSize.CLOSE)
        *full, last = self.stack.paginated([Section(list(rows.entries(party)))])
        return [*full, self._filled(last, [], rows)]

    def with_others_under(self, party: Sequence[Character], others: Sequence[Character]) -> list[Entry] | None:
        """None unless all fit one page."""
        with suppress(DoesNotFitError):
            if self._may_fit(len(party) + len(others), self._rows(RowSize.CLOSE)):
                return self._on_one_page(party, self._tables.sections(others))
        return None

    def _on_one_page(self, party: Sequence[Character], under: Sequence[Section]) -> list[Entry] | None:
        """In the largest rows that allow it."""
        for rows in map(self._rows, self._sizes):
            if self._may_fit(len(party), rows):
                page, *more = self.stack.paginated([Section(list(rows.entries(party))), *under])
                if not more:
                    return self._filled(page[: len(party)], page[len(party) :], rows)
        return None

    def _may_fit(self, count: int, rows: Rows) -> bool:
        """It spares filling the rows of a crowd twice."""
        return count * rows.blank.size.height <= self.stack.room.height

    def _filled(self, party: Sequence[Entry], others: Sequence[Entry], rows: Rows) -> list[Entry]:
        """A blank row or two serve a newcomer. Any more room is better ruled for notes."""
        count = self.stack.room_for(rows.blank, under=[*party, *others])
        if count <= _MOST_BLANK_ROWS:
            return [*party, *[[rows.blank]] * count, *others]
        return self._ruled.under([*party, [rows.blank], *others])
