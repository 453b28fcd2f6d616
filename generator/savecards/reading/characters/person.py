"""Someone in a file, and what the account says of them."""

from dataclasses import dataclass

from savecards.common.text import signed
from savecards.reading.characters.account import Account, FileAccount
from savecards.reading.characters.entry import Entry
from savecards.rules.character import Bonus, Character


@dataclass(eq=False, repr=False)
class Person:
    """One who fits two variants is a character of each. One whose entry has faults is none."""

    entry: Entry
    characters: list[Character]
    file: FileAccount
    sheet: str = ""  # set where a workbook holds several parties
    title: str = ""  # of the file or sheet

    @property
    def label(self) -> str:
        return self.characters[0].label if self.characters else self.entry.label

    def leave_out(self, reason: str = "") -> None:
        self.file.left_out.append(f"{self.label} ({reason or self.entry.absent})")

    def tell(self, account: Account) -> None:
        """What was counted in, and what was not."""
        entry, file, who = self.entry, self.file, self.label
        for remark in entry.remarks:
            account.note(*remark)
        for bonus in entry.found:
            (file.situational if bonus.situation else file.counted).append(_found(who, bonus))
        file.counted_once += [_found(who, bonus) for bonus in entry.counted_once]
        file.not_counted += [f"{who}'s {what}" for what in entry.not_counted]
        for character in self.characters[:1]:
            if character.average:
                (file.by_the_book if character.saves_by_the_book else file.average).append(who)
            if note := character.rules.level_note(character):
                account.note(entry.record.locate(None), f"{who}: {note}")
        if file.code_page and not who.isascii():
            file.accented.append(who)


def _found(who: str, bonus: Bonus) -> str:
    what = bonus.source or (bonus.to if not bonus.situation or not bonus.is_general else "")
    said = " ".join(filter(None, [what, signed(bonus.amount), bonus.situation]))
    if bonus.source and not bonus.is_general:
        said += f" vs {bonus.to}"
    return f"{who}'s {said} ({bonus.origin.partition(', ')[0]})"
