"""The headings of tables, trees and forms, put into English before a reader looks for its fields."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice

from savecards.party.fields import FIELDS, Kind, field_for
from savecards.party.foreign import terms
from savecards.party.foreign.interpreter import Interpreter
from savecards.party.readers.grid import MAX_HEADINGS, SEARCHED_ROWS, Row, is_heading_line
from savecards.party.readers.tree import Mapping, Node
from savecards.party.values import status

_KEYS_SAMPLED = 2000
_CELLS_SAMPLED = 3000


def rows_in_english(rows: Iterable[Row], interpreter: Interpreter) -> Iterator[Row]:
    rows = iter(rows)
    head = list(islice(rows, SEARCHED_ROWS))
    for index, (number, cells) in enumerate(head):
        if _may_be_headings(cells) and is_heading_line(english := interpreter.headings(cells)):
            above = [_row(row, interpreter) for row in head[:index]]
            below = chain(head[index + 1 :], rows)
            return chain(above, [(number, english)], (_row(row, interpreter) for row in below))
    # Each character has a column, or the sheet is a form, so a label may stand anywhere.
    labels = list(islice({cell: None for _, cells in head for cell in cells[:30]}, _CELLS_SAMPLED))
    english_for = dict(zip(labels, interpreter.headings(labels), strict=True))
    return chain(((number, [english_for.get(cell, cell) for cell in cells]) for number, cells in head), rows)


def _may_be_headings(cells: Sequence[str]) -> bool:
    return not any(map(str.isdecimal, cells)) and 1 < len(cells) - cells.count("") <= MAX_HEADINGS


def _row(row: Row, interpreter: Interpreter) -> Row:
    """Beside characters, a table may have more headings, or the caption of its graveyard."""
    number, cells = row
    if not interpreter.own:
        return row
    if _may_be_headings(cells) and is_heading_line(english := interpreter.headings(cells)):
        return number, english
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
    interpreter.headings(list(islice(labels, _KEYS_SAMPLED)))
    for mapping in _mappings(tree) if interpreter.own else ():
        _rename_keys(mapping, interpreter)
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


def _rename_keys(mapping: Mapping, interpreter: Interpreter) -> None:
    entries = [(key, child, mapping.lines[key]) for key, child in mapping.items()]
    headings = interpreter.own_headings(list(mapping))
    mapping.clear()
    for (key, child, line), heading in zip(entries, headings, strict=True):
        is_a_name = isinstance(child, Mapping) and not _holds_mappings(heading)
        mapping.add(key if is_a_name else heading, child, line)


def _holds_mappings(heading: str) -> bool:
    field = field_for(heading)
    return heading in (terms.CHARACTERS, terms.SCORES, terms.SAVES) or (
        field is not None and FIELDS[field].kind is Kind.LIST
    )
