"""From parties to party sheets, and to the party's panels of a screen."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cached_property, partial

from savecards.common.errors import refusal
from savecards.pieces import describing, remarks
from savecards.pieces.order import Job, Order, by_party_and_player
from savecards.pieces.phrases import Phrase
from savecards.pieces.remarks import Remark
from savecards.pieces.roster.values import COLUMN_CHOICES, Heading, RosterValues, Row, exception_wordings
from savecards.pieces.words import joined
from savecards.press.page import Frame, Page, sheet_frame
from savecards.press.press import DoesNotFitError, ReadyPage
from savecards.press.proof import Insert, Proof
from savecards.press.sheets.imposition import whole_pages
from savecards.press.sizes import PAPERS, Box, Size
from savecards.press.values import Room
from savecards.rules.character import Character
from savecards.rules.variant import Variant

_SHEET_REM = 8
_MOST_SAVES_UPRIGHT = 3

Entry = list[Proof]  # a character's row, and any lines under it


def party_sheets(order: Order) -> Job:
    letter, paper = PAPERS["letter"], order.paper.portrait()
    rem = _SHEET_REM * min(1.4, paper.height / letter.height, max(1, paper.width / letter.width))
    rosters = Rosters(order, is_panel=False)
    proofs = []
    for members in order.press.track(parties(order.characters, order.variants), "Laying out parties"):
        is_upright = len(members[0].rules.saves) <= _MOST_SAVES_UPRIGHT
        proofs += rosters.pages(members, sheet_frame(paper if is_upright else paper.landscape(), rem, order.least_type))
    return Job(Phrase.PARTY_TITLE, whole_pages(proofs))


def parties(characters: Sequence[Character], variants: Sequence[Variant]) -> list[list[Character]]:
    """Each party's members, apart for each variant."""
    return [
        members
        for party in by_party_and_player(characters).values()
        for rules in variants
        if (members := [one for one in party if one.rules is rules])
    ]


class Rosters:
    """The plates of each kind of roster, which serve parties of any size."""

    def __init__(self, order: Order, is_panel: bool) -> None:
        self.order, self.is_panel = order, is_panel
        self._plates: dict[tuple[Variant, Frame, bool], _Plates] = {}

    def pages(self, members: Sequence[Character], frame: Frame) -> list[Proof]:
        say, rules, party = self.order.say, members[0].rules, members[0].party
        key = rules, frame, any(one.player for one in members) and not self.is_panel
        if key not in self._plates:
            self._plates[key] = self._richest(*key)
        plates = self._plates[key]

        rows, pages = plates.filled(members)
        title = self.order.titles.get(party) or party or say.text(Phrase.THE_PARTY)
        bookmark = say.text(Phrase.PART_OF, whole=title, part=say.name(rules.title))
        proofs = []
        for number, entries in enumerate(pages, 1):
            count = say.text(Phrase.PAGE_OF, page=number, pages=len(pages)) if len(pages) > 1 else ""
            heading = plates.heading.proofs(Heading(title, joined(say.name(rules.title), count)), title, bookmark)[0]
            proofs.append(heading._replace(inserts=_inserts(entries, rows.blank, plates.room)))
        return proofs

    def _richest(self, rules: Variant, frame: Frame, has_players: bool) -> "_Plates":
        choices = [columns for columns in COLUMN_CHOICES if not (self.is_panel and columns.notes)]
        *richer, plainest = (RosterValues(self.order, rules, one, self.is_panel, has_players) for one in choices)
        for values in richer:
            with suppress(DoesNotFitError):
                return _Plates(self.order, values, frame)
        return _Plates(self.order, plainest, frame)


class _Plates:
    """Raises `DoesNotFitError` if the heading, or every kind of row, is too large."""

    def __init__(self, order: Order, values: RosterValues, frame: Frame) -> None:
        self._order, self._values = order, values
        self.heading = order.press.ready(Page("roster.html", values.of_heading, frame))
        sample = self.heading.proofs(Heading("", ""))[0]
        rooms = [slot.box for slot, value in zip(sample.face.slots, sample.values, strict=True) if value == Room()]
        if not rooms:
            place = order.press.assets.shown("templates/roster.html")
            raise refusal(place, "needs {{ rows | slot }}, where the rows go.")
        self.room = rooms[0]
        rem = sample.face.plate.rem
        # The room's own height is the limit, so that a row too tall for it is reported.
        self._strip = Frame(Size(self.room.width, self.room.height, frame.size.name), 0, rem, rem, is_strip=True)
        try:
            self._roomiest = _Rows(order, values, self._strip, is_roomy=True)
        except DoesNotFitError:
            self._roomiest = self._close

    @cached_property
    def _close(self) -> "_Rows":
        return _Rows(self._order, self._values, self._strip, is_roomy=False)

    def filled(self, members: Sequence[Character]) -> "tuple[_Rows, list[list[Entry]]]":
        """Roomy rows if the party then fits a page, and otherwise close ones."""
        if len(members) * self._roomiest.blank.size.height <= self.room.height:
            pages = _paginated(list(self._roomiest.entries(members)), self.room.height)
            if len(pages) == 1:
                return self._roomiest, pages
        return self._close, _paginated(list(self._close.entries(members)), self.room.height)


class _Rows:
    """A row plate, and the plate for a line under a row."""

    def __init__(self, order: Order, values: RosterValues, frame: Frame, is_roomy: bool) -> None:
        self.order, self.values, self.frame = order, values, frame
        self.row = order.press.ready(Page("roster-row.html", values.of_row | {"is_roomy": is_roomy}, frame))
        self.blank = self.row.proofs(Row())[0]

    @cached_property
    def _line(self) -> ReadyPage:
        return self.order.press.ready(Page("roster-line.html", self.values.of_row, self.frame))

    def entries(self, members: Sequence[Character]) -> Iterator[Entry]:
        weakest = _weakest(members)
        last_player = None
        for character in members:
            row = Row(character, "", character.player.casefold() != last_player, weakest)
            last_player = character.player.casefold()
            lines = self._fill_remarks(row, character)
            yield [
                self.row.proofs(row, character.label)[0],
                *(self._line.proofs(line, character.label)[0] for line in lines),
            ]

    def _fill_remarks(self, row: Row, character: Character) -> list[Row]:
        """What the row has no room for goes on lines under it, so that no number is ever cut."""
        say, values = self.values.say, self.values
        needed = remarks.bonus_remarks(character, say, with_counted=values.columns.notes)
        notes = remarks.notes_of(character, say)
        if values.is_panel:
            notes = notes[:1] if character.secret_notes else []
        below = (
            []
            if self._exceptions_fit(character)
            else [Remark(None, one) for one in describing.exceptions(character, say)]
        )
        fits = partial(self.row.fits, values.remarks)
        kept = remarks.fitted(needed, say, fits, *notes) if values.columns.notes else None
        if kept is not None and character.secret_notes and not fits(remarks.as_text(kept, say, *notes)):
            kept = None  # a secret is printed nowhere else, so it isn't cut
        if kept is not None:
            row.remarks = remarks.as_text(kept, say, *notes)
            needed, notes = [], []
        if not (below or needed or notes):
            return []
        portions = remarks.in_portions([*below, *needed], notes, say, partial(self._line.fits, values.remarks))
        return [Row(character, portion) for portion in portions]

    def _exceptions_fit(self, character: Character) -> bool:
        if not character.working.exceptions:
            return True
        return self.values.columns.exceptions and all(
            self.row.fits(column.exceptions, exception_wordings(character, save, self.values.say)[-1], whole_words=True)
            for save, column in self.values.saves.items()
        )


def _weakest(members: Sequence[Character]) -> dict[str, int]:
    """For each save on which a few are weaker than the rest."""
    weakest = {}
    for save in members[0].rules.saves:
        targets = [one.working.saves[save].value for one in members if save in one.working.saves]
        if targets and 2 * targets.count(min(targets)) <= len(targets):
            weakest[save] = min(targets)
    return weakest


def _height(proofs: Sequence[Proof]) -> float:
    return sum(proof.size.height for proof in proofs)


def _paginated(entries: Sequence[Entry], room: float) -> list[list[Entry]]:
    pages: list[list[Entry]] = [[]]
    used = 0.0
    for entry in entries:
        # One that is taller than a page runs on, a line at a time.
        for part in [entry] if _height(entry) <= room else [[proof] for proof in entry]:
            if pages[-1] and used + _height(part) > room:
                pages.append([])
                used = 0
            pages[-1].append(part)
            used += _height(part)
    return pages


def _inserts(entries: Sequence[Entry], blank: Proof, room: Box) -> list[Insert]:
    """Blank rows fill the page, and what height is left is shared among the rows."""
    spare = room.height - sum(map(_height, entries))
    blank_count, spare = divmod(max(0, spare), blank.size.height)
    entries = [*entries, *([blank] for _ in range(int(blank_count)))]
    inserts = []
    top = room.y + room.height
    for entry in entries:
        for proof in entry:
            top -= proof.size.height
            inserts.append(Insert(proof, room.x, top))
        top -= spare / len(entries)
    return inserts
