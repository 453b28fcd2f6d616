"""The rows of the party's table."""

from collections.abc import Iterator, Sequence
from functools import cached_property, partial

from savecards.pieces import describing, remarks
from savecards.pieces.remarks import Remark
from savecards.pieces.roster.values import RosterValues, Row, exception_wordings
from savecards.pieces.stacking import Entry, Stack
from savecards.press.press import ReadyPage
from savecards.rules.character import Character


class Rows:
    """A row plate, and the plate for a line under a row."""

    def __init__(self, stack: Stack, values: RosterValues, is_roomy: bool) -> None:
        self.stack, self.values = stack, values
        self.row = stack.strip("roster-row.html", values.of_row | {"is_roomy": is_roomy})
        self.blank = self.row.proofs(Row())[0]

    @cached_property
    def _line(self) -> ReadyPage:
        return self.stack.strip("roster-line.html", self.values.of_row)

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
        notes = remarks.notes_of(character, say, only_secret=values.is_panel)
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
    """For each save that a hazard uses, and on which a few are weaker than the rest."""
    rules, weakest = members[0].rules, {}
    for save in (save for save in rules.saves if save not in rules.unused_saves):
        targets = [one.working.saves[save].value for one in members if save in one.working.saves]
        if targets and 2 * targets.count(min(targets)) <= len(targets):
            weakest[save] = min(targets)
    return weakest
