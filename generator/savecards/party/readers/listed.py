"""A list of characters in YAML or JSON: ours, or another program's export."""

from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import TypeGuard

from savecards.errors import Problem, did_you_mean
from savecards.party.fields import FIELDS, field_for
from savecards.party.readers import foundry, purple_sorcerer
from savecards.party.readers.grid import heading_count
from savecards.party.readers.tree import Mapping, Node
from savecards.party.records import Cell, NoPartyError, Record, Report, add_cell, looks_like_bonus
from savecards.text import fold, quote

MAX_KEYS = 100
_JOINERS = {"bonus": "; ", "primary": "+", "notes": "; "}
_GROUPS = ("scores", "abilities", "stats", "attributes", "saves")
_SHARED_FIELDS = ("party", "variant")


def read_listed(tree: Node, source: str, report: Report, actors: bool = False) -> Iterator[Record]:
    """Foundry `actors` are walked in depth, so they are read only from JSON, which has no aliases."""
    entries, shared = _entries(tree, source, report)
    for number, entry in enumerate(entries, 1):
        if not isinstance(entry, Mapping):
            if entry:
                report.problem(f"{source}, entry {number}", "expected a character's fields, such as name and class.")
        elif len(entry) > MAX_KEYS:
            report.problem(f"{source}, line {entry.line}", f"is over the limit of {MAX_KEYS} fields a character.")
        elif entry.repeated:
            key, line = entry.repeated
            report.problem(f"{source}, line {line}", f"{quote(key)} is given twice. Does a new character start here?")
        elif actors and foundry.is_actor(entry):
            yield from foundry.read_actor(entry, source, report)
        elif purple_sorcerer.is_json_export(entry):
            yield purple_sorcerer.read_json(entry, source, report)
        elif entry:
            record = _record(entry, source, report)
            yield record._replace(cells=shared | record.cells)


def _is_character(node: Node) -> bool:
    return isinstance(node, Mapping) and (
        foundry.is_actor(node) or purple_sorcerer.is_json_export(node) or heading_count(islice(node, MAX_KEYS)) >= 2
    )


def _holds_characters(node: Node) -> TypeGuard[list[Node]]:
    return isinstance(node, list) and any(map(_is_character, node[:MAX_KEYS]))


def _entries(tree: Node, source: str, report: Report) -> tuple[Iterable[Node], dict[str, Cell]]:
    """The characters, and the fields given once for all of them."""
    hint = ""
    if _holds_characters(tree):
        return tree, {}
    if isinstance(tree, Mapping):
        keys = [key for key in tree if fold(key[:20]) == "characters"]
        if keys and (tree.repeated or len(keys) > 1):
            key, line = tree.repeated or (keys[1], tree.lines[keys[1]])
            report.problem(f"{source}, line {line}", f"{quote(key)} is given twice.")
        if keys and isinstance(entries := tree[keys[0]], list):
            others = [one for key, one in islice(tree.items(), MAX_KEYS) if key != keys[0] and _holds_characters(one)]
            return chain(entries, *others), _shared(tree, source, report)
        if not keys and _is_character(tree):
            return [tree], {}
        for key in list(tree)[:MAX_KEYS]:
            if not keys and did_you_mean(key, ["characters"]):
                hint = f' Did you mean "characters" for {quote(key)}?'
    raise NoPartyError(Problem(source, f"has no party in it: expected a list, bare or under `characters`.{hint}"))


def _shared(tree: Mapping, source: str, report: Report) -> dict[str, Cell]:
    shared = {}
    for key, value in tree.items():
        field = field_for(key)
        if field in _SHARED_FIELDS and isinstance(value, str):
            shared[field] = Cell(value, f"line {tree.lines[key]}")
        elif field and FIELDS[field].kind != "text":
            report.problem(f"{source}, line {tree.lines[key]}", f"{key} belongs to a character: indent it under one.")
    return shared


def _record(entry: Mapping, source: str, report: Report) -> Record:
    record = Record(source, f"line {entry.line}", {})
    for key, value, line in _flattened(entry):
        field, place = field_for(key), f"line {line}"
        if not value:
            if field is None and looks_like_bonus(key):
                report.problem(f"{source}, {place}", f"a comma cut {quote(key)} off its field: part bonuses with ;")
        elif field is None:
            report.unknown_heading(
                f"{source}, {place}", key, value if isinstance(value, str) else "", map(field_for, entry)
            )
        elif (text := _text(field, value)) is None:
            report.problem(f"{source}, {place}", f"{key} holds a list or mapping: expected one value.")
        else:
            add_cell(record, key, Cell(text, place), report)
    return record


def _flattened(entry: Mapping) -> Iterator[tuple[str, Node, int]]:
    """Scores and totals may be gathered under a key of their own."""
    for key, value in entry.items():
        if isinstance(value, Mapping) and key.casefold() in _GROUPS and len(value) <= len(FIELDS):
            yield from ((inner, value[inner], value.lines[inner]) for inner in value)
        else:
            yield key, value, entry.lines[key]


def _text(field: str, value: Node) -> str | None:
    """A value as one line. Only flat, short collections are read, so an alias can't multiply the work."""
    if isinstance(value, str):
        return value
    if field not in _JOINERS or len(value) > MAX_KEYS:
        return None
    limit = 5 * FIELDS[field].max_letters
    parts = []
    for item in value if isinstance(value, list) else [value]:
        if isinstance(item, str):
            parts.append(item[:limit])
        elif field == "bonus" and isinstance(item, Mapping) and len(parts) + len(item) <= MAX_KEYS:
            for to, amount in item.items():
                if not isinstance(amount, str):
                    return None
                parts.append(f"{to[:limit]} {'+' * amount[:1].isdigit()}{amount[:limit]}")
        else:
            return None
    return _JOINERS[field].join(parts)[:limit]
