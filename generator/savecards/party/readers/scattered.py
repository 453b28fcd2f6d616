"""A sheet laid out as one character's form, with labels anywhere and each value beside its label."""

import re
from collections.abc import Iterator, Sequence

from savecards.common.patterns import pattern
from savecards.party.fields import SCORE_FIELDS, field_for
from savecards.party.records import Value

Rows = Sequence[tuple[int, Sequence[str]]]

_LABEL_AND_VALUE = pattern(r"([^\W\d][\w ]{0,24}?)(?:: *(.+)| ?([+−-]?\d.*))", re.DOTALL)


def is_a_form(rows: Rows) -> bool:
    """Labels stand in more than one column, and no row gives a score for two characters."""
    label_columns = set()
    for _, cells in rows:
        filled = [cell for cell in cells if cell]
        if (
            field_for(filled[0]) in SCORE_FIELDS
            and sum(cell.isdecimal() and int(cell[:3]) > 3 for cell in filled[1:3]) > 1
        ):
            return False
        pairs = zip(enumerate(cells), cells[1:], strict=False)
        label_columns |= {index for (index, cell), value in pairs if value and _is_label(cell, value, index, cells)}
    return len(label_columns) > 1


def _is_label(cell: str, value: str, index: int, cells: Sequence[str]) -> bool:
    """ "Will" after "Name" is a name, though it is also a heading."""
    follows_a_label = index > 0 and field_for(cells[index - 1]) is not None
    return cell.endswith(":") or (field_for(cell) is not None and not follows_a_label and field_for(value) is None)


def scattered_values(rows: Rows) -> Iterator[Value]:
    for number, cells in rows:
        filled = [(column, cell) for column, cell in enumerate(cells, 1) if cell][::-1]
        is_first = True
        while filled:
            column, cell = filled.pop()
            is_label = cell.endswith(":") or field_for(cell) is not None
            if filled and _is_value_of(cell, filled[-1][1], is_label, is_first):
                column, text = filled.pop()
                yield Value(cell.removesuffix(":"), text, number, column)
            elif (match := _LABEL_AND_VALUE.fullmatch(cell)) and field_for(match[1]):
                yield Value(match[1], match[2] or match[3], number, column)
            elif not is_label:
                yield Value("", cell, number, column)
            is_first = False


def _is_value_of(label: str, text: str, is_label: bool, is_first: bool) -> bool:
    if text.endswith(":"):
        return False
    if field_for(text) is None:
        return is_label or is_first
    return field_for(label) in ("name", "player") and field_for(text) not in ("class", "level", "player", "occupation")
