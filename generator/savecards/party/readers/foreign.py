"""The headings of tables, trees and forms, put into English before a reader looks for its fields."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice

from savecards.party.fields import FIELDS, Kind, field_for
from savecards.party.foreign import terms
from savecards.party.foreign.interpreter import Interpreter
from savecards.party.readers.grid import MAX_HEADINGS, SEARCHED_ROWS, Row, heading_count, is_heading_line
from savecards.party.readers.tree import Mapping, Node
from savecards.party.values import status

_KEYS_SAMPLED = 2000
_COLUMNS_SAMPLED = 26


def rows_in_english(rows: Iterable[Row], interpreter: Interpreter) -> Iterator[Row]:
    rows = iter(rows)
    head = list(islice(rows, SEARCHED_ROWS))
    for index, (number, cells) in enumerate(head):
        if _may_be_headings(cells) and is_heading_line(english := interpreter.headings(cells)):
            if english is not cells and _has_more_down(head, english, interpreter):
                break
            above = [_row(row, interpreter) for row in head[:index]]
            below = chain(head[index + 1 :], rows)
            return chain(above, [(number, english)], (_row(row, interpreter) for row in below))
    return chain(_with_labels_down(head, interpreter), rows)


def _has_more_down(rows: list[Row], across: Sequence[str], interpreter: Interpreter) -> bool:
    return heading_count(interpreter.headings([cells[0] for _, cells in rows])) > heading_count(across)


def _with_labels_down(rows: list[Row], interpreter: Interpreter) -> list[Row]:
    """Each character has a column, or the sheet is a form. A value may spell a label too: "Chance", "Fortuna"."""
    grid = [list(cells) for _, cells in rows]
    width = min(_COLUMNS_SAMPLED, max(map(len, grid), default=0))
    columns = [[cells for cells in grid if index < len(cells)] for index in range(width)]
    for index, column in enumerate(columns):
        if is_heading_line(english := interpreter.headings([cells[index] for cells in column])):
            for cells, label in zip(column, english, strict=True):
                cells[index] = label
            break
    else:
        interpreter.headings([cell for cells in grid for cell in cells[:width]])
    for index, column in enumerate(columns if interpreter.own else ()):
        typed = [cells[index] for cells in column]
        english = interpreter.own_headings(typed)
        are_mostly_labels = 2 * sum(map(str.__ne__, typed, english)) > sum(cell[:1].isalpha() for cell in typed)
        for cells, label in zip(column, english, strict=True):
            is_a_value = index > 0 and field_for(cells[index - 1]) is not None
            if not is_a_value and any(cells[index + 1 :]) and (are_mostly_labels or cells[index].endswith(":")):
                cells[index] = label
    return [(number, cells) for (number, _), cells in zip(rows, grid, strict=True)]


def _may_be_headings(cells: Sequence[str]) -> bool:
    return not any(map(str.isdecimal, cells)) and 1 < len(cells) - cells.count("") <= MAX_HEADINGS


def _row(row: Row, interpreter: Interpreter) -> Row:
    """Beside characters, a table may have more headings, or the caption of its graveyard."""
    number, cells = row
    if not interpreter.own:
        return row
    if _may_be_headings(cells) and is_heading_line(english := interpreter.headings(cells)):
        return number, english
    if interpreter.as_status(cells[0][:20]) == "total":
        return number, ["Total", *cells[1:]]
    if len(cells) - cells.count("") == 1:
        captions = [interpreter.as_status(cell[:60]) for cell in cells]
        return (number, captions) if any(map(status.from_section, captions)) else row
    return row


def tree_in_english(tree: Node, interpreter: Interpreter) -> Node:
    sample = list(islice(_mappings(tree), _KEYS_SAMPLED))
    if any("system" in mapping for mapping in sample):
        return tree  # Foundry's keys are English in every language
    # A key above a mapping may be a character's name.
    labels = {key: None for mapping in sample for key, child in mapping.items() if not isinstance(child, Mapping)}
    typed = list(islice(labels, _KEYS_SAMPLED))
    english_for = {
        key: heading for key, heading in zip(typed, interpreter.headings(typed), strict=True) if key != heading
    }
    for mapping in _mappings(tree) if english_for else ():
        keys = list(mapping)
        _rename_keys(
            mapping, interpreter.own_headings(keys) if interpreter.own else [english_for.get(key, key) for key in keys]
        )
    return tree


def _mappings(tree: Node) -> Iterator[Mapping]:
    """Each once, though aliases may share it."""
    waiting, seen = [tree], set()
    while waiting:
        node = waiting.pop()
        if isinstance(node, str) or id(node) in seen:
            continue
        seen.add(id(node))
        if isinstance(node, Mapping):
            yield node
        waiting += node.values() if isinstance(node, Mapping) else node


def _rename_keys(mapping: Mapping, headings: Sequence[str]) -> None:
    entries = [(key, child, mapping.lines[key]) for key, child in mapping.items()]
    mapping.clear()
    for (key, child, line), heading in zip(entries, headings, strict=True):
        is_a_name = isinstance(child, Mapping) and not _holds_mappings(heading)
        mapping.add(key if is_a_name else heading, child, line)


def _holds_mappings(heading: str) -> bool:
    field = field_for(heading)
    return heading in (terms.CHARACTERS, terms.SCORES, terms.SAVES) or (
        field is not None and FIELDS[field].kind is Kind.LIST
    )
