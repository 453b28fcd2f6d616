"""The rows of the party's table."""

from collections.abc import Iterator, Sequence
from enum import Enum, auto
from functools import cached_property, partial

from savecards.pieces import describing, remarks
from savecards.pieces.remarks import Remark
from savecards.pieces.roster.run_on import by_label, split_to_fit
from savecards.pieces.roster.values import RosterValues, Row, exception_wordings
from savecards.pieces.stacking import Entry, Stack
from savecards.pieces.words import plain, rich_joined
from savecards.press.press import ReadyPage
from savecards.press.values import Rich
from savecards.rules.character import Character


class RowSize(Enum):
    TALL = auto()
    ROOMY = auto()
    CLOSE = auto()


class Rows:
    """A row plate, and the plate for a line under a row."""

    def __init__(self, stack: Stack, values: RosterValues, size: RowSize) -> None:
        self.stack, self.values = stack, values
        sizes = {"is_roomy": size is not RowSize.CLOSE, "is_tall": size is RowSize.TALL}
        self.row = stack.strip("roster-row.html", values.of_row | sizes)
        self.blank = self.row.proofs(Row())[0]

    @cached_property
    def _line(self) -> ReadyPage:
        return self.stack.strip("roster-line.html", self.values.of_row)

    def entries(self, members: Sequence[Character]) -> Iterator[Entry]:
        weakest = _weakest(members)
        last_player = None
        for character in members:
            description, more_facts = self._description(character)
            beside, more_remarks = self._remarks(character)
            row = Row(character, description, beside, character.player.casefold() != last_player, weakest)
            last_player = character.player.casefold()
            lines = self._lines(character, rich_joined([*more_facts, *self._exceptions_left(character), *more_remarks]))
            yield [
                self.row.proofs(row, character.label)[0],
                *(self._line.proofs(line, character.label)[0] for line in lines),
            ]

    def _lines(self, character: Character, text: Rich) -> list[Row]:
        lines = remarks.in_lines(text, partial(self._line.fits, self.values.remarks)) if text else []
        return [Row(character, remarks=line) for line in lines]

    def _description(self, character: Character) -> tuple[Rich, Sequence[Rich]]:
        """What goes under the name, and what is left over. "Fighter 3" leaves more room than "Level 3 fighter"."""
        fits = partial(self.row.fits, self.values.description)
        facts = self.values.facts_without_a_column(character)
        for calling in self.values.callings(character):
            description, left_over = split_to_fit([plain(calling), *facts], fits)
            if not left_over:
                break
        return description, left_over

    def _remarks(self, character: Character) -> tuple[Rich, list[Rich]]:
        """What goes in the column for notes, and what is left over."""
        say = self.values.say
        bonuses, notes = remarks.bonus_remarks(character, say), remarks.notes_of(character, say)
        if self.values.columns.notes:
            for beside, left_over in ((notes, []), ([], notes)):
                text = remarks.as_text(bonuses, say, *beside)
                if not text or self.row.fits(self.values.remarks, text):
                    return text, left_over
        return Rich(), [*by_label(bonuses, say), *notes]

    def _exceptions_left(self, character: Character) -> list[Rich]:
        """The hazards' own targets, unless they all stand in their columns."""
        if self._exceptions_fit(character):
            return []
        say = self.values.say
        return by_label([Remark(None, span) for span in describing.exceptions(character, say)], say)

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
