"""A party's targets as plain text, for a terminal."""

import unicodedata
from collections.abc import Iterator, Sequence

from savecards.common.text import figure
from savecards.pieces import describing, remarks
from savecards.pieces.phrases import Phrase
from savecards.pieces.save_columns import columns_of, own_numbers
from savecards.pieces.words import NO_BREAK, Words, joined
from savecards.press.values import Span
from savecards.rules.character import Bonus, Character

_NAME_COLUMNS = 2
_SAY = Words()


def to_text(characters: Sequence[Character], explain: bool) -> str:
    """A table for each party and variant, and one for those who save by the book; or, with `explain`, the sums."""
    groups: dict[tuple[str, str, bool], list[Character]] = {}
    for character in characters:
        groups.setdefault((character.party, character.variant, character.saves_by_the_book), []).append(character)
    blocks = [[_title(members[0]), *(_sums(members) if explain else _table(members))] for members in groups.values()]
    return "\n\n".join(map("\n".join, blocks)).replace(NO_BREAK, " ") + "\n"


def _title(character: Character) -> str:
    rules = character.rules
    kind = "Without scores, by the book" if character.saves_by_the_book else rules.title
    title = joined(character.party, kind, "house rules" if rules.house else "")
    return f"{title}. {_SAY.text(Phrase.ROLL_BRIEFLY, die=rules.die)}. {describing.roll_notes(rules, _SAY)}".strip()


def _table(members: Sequence[Character]) -> Iterator[str]:
    rules = members[0].rules
    by_the_book = members[0].saves_by_the_book
    columns = columns_of(rules, _SAY, by_the_book)
    keys = [column.name for column in columns] if by_the_book else list(rules.saves)
    rows = [["Name", "Class", *(f"{key} " for key in keys), "Exceptions"]]
    for one in members:
        marks = ["*" if key in rules.primaries(one) else " " for key in keys]
        numbers = [column.target(one) + mark for column, mark in zip(columns, marks, strict=True)]
        own_targets = own_numbers(one, columns, _SAY) if by_the_book else describing.exceptions(one, _SAY)
        who = describing.shown_name(one), describing.description(one, _SAY)
        rows.append([*who, *numbers, _exceptions(one, own_targets)])
    widths = [max(map(_width, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        cells = []
        for index, (cell, width) in enumerate(zip(row, widths, strict=True)):
            padding = " " * (width - _width(cell))
            cells.append(padding + cell if _NAME_COLUMNS <= index < len(row) - 1 else cell + padding)
        yield "  ".join(cells).rstrip()
    if any(map(rules.primaries, members)):
        yield "* primary ability"


def _exceptions(character: Character, own_targets: Sequence[Span]) -> str:
    uncounted = remarks.bonus_remarks(character, _SAY, with_counted=False)
    secret = [_SAY(Phrase.SECRET_NOTE, note=character.secret_notes)] if character.secret_notes else []
    return joined(
        ", ".join(span.text for span in own_targets), *str(remarks.as_text(uncounted, _SAY, *secret)).splitlines()
    )


def _width(text: str) -> int:
    """In a terminal's columns."""
    if text.isascii():
        return len(text)
    letters = (letter for letter in text if not unicodedata.combining(letter))
    return sum(2 if unicodedata.east_asian_width(letter) in "WF" else 1 for letter in letters)


def _sums(members: Sequence[Character]) -> Iterator[str]:
    for one in members:
        named = one.working.labelled()
        width = max(map(len, named))
        yield f"\n{joined(describing.shown_name(one), describing.description(one, _SAY))}"
        for label, target in named.items():
            yield f"  {label:<{width}} {figure(target.value):>3} = {describing.working(target, _SAY)}"
        yield from (f"  {_where_from(bonus)}" for bonus in one.bonuses)
        if one.rules.augur_effect(one).footnote and (augur := remarks.augur_remark(one, _SAY)):
            yield f"  {remarks.as_text([augur], _SAY)}"
        if one.secret_notes:
            yield f"  {_SAY.text(Phrase.SECRET_NOTE, note=one.secret_notes)}"


def _where_from(bonus: Bonus) -> str:
    return f"{'Add when it applies' if bonus.situation else 'Counted in'}: {bonus.in_words()}, from {bonus.origin}"
