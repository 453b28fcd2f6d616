"""The records in a YAML or JSON tree. A character may be anywhere in it."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from savecards.common.errors import Problem
from savecards.common.patterns import pattern
from savecards.common.text import fold, quote
from savecards.party.asides import is_about_followers
from savecards.party.fields import (
    FIELDS,
    MONSTER_FIELDS,
    NUMBER_FIELDS,
    TOTAL_FIELDS,
    Kind,
    field_for,
    spelt_out,
)
from savecards.party.readers import foundry
from savecards.party.readers.tree import MAX_DEPTH, MAX_VALUES, Mapping, Node, too_deep, too_many_values
from savecards.party.records import STRIKE, Record, Value
from savecards.party.values.bonus_words import NOT_OWNED

MAX_KEYS = 100
_GROUPS = {
    "scores", "abilities", "abilityscores", "stats", "attributes", "attr", "attrs", "saves", "savingthrows",
    "details", "basics", "combat",
}  # fmt: skip
_SHARED_FIELDS = ("party", "variant", "level", "player")
_SAYS_WHO = {"name", "class", "level", "occupation"}
_PLAIN_KEYS = {"character", "characters", "pc", "data", "sheet", "actor"}
_NOT_A_PERSON = pattern(r"sav|bonus|mod|base|roll|default|template|max", re.IGNORECASE)
_CHANGES_TARGETS = (Kind.SCORE, Kind.TOTAL, Kind.RULE)
_LETTERS_A_VALUE = 40


class _Context(NamedTuple):
    keys: tuple[str, ...] = ()
    shared: tuple[Value, ...] = ()  # given once, above, for all
    is_declared: bool = False  # a list whose every entry is meant as a character
    is_listed: bool = False
    line: int = 1

    @property
    def key(self) -> str:
        return self.keys[-1] if self.keys else ""


class _Other(NamedTuple):
    """A character within a character."""

    node: Mapping
    heading: str
    is_listed: bool


def read_tree(tree: Node, source: str, actors: bool = False) -> Iterator[Record]:
    """Foundry `actors` are walked in depth, so they are read only from JSON, which has no aliases."""
    return _Walk(source, actors).records(tree, _Context(is_declared=True))


class _Walk:
    def __init__(self, source: str, actors: bool) -> None:
        self.source, self.actors = source, actors
        self.seen: set[int] = set()  # an alias shares its anchor's node
        self.work = 0

    def _spend(self, node: Node, depth: int) -> None:
        self.work += 1 + (len(node) // _LETTERS_A_VALUE if isinstance(node, str) else 0)
        if self.work > 2 * MAX_VALUES:
            raise too_many_values(self.source)
        if depth > MAX_DEPTH:
            raise too_deep(self.source)

    def records(self, node: Node, context: _Context) -> Iterator[Record]:
        self._spend(node, len(context.keys))
        if isinstance(node, str):
            if node:
                yield self._aside([Value(".".join(context.keys), node, context.line)], context)
        elif isinstance(node, Mapping) and self._is_character(node, context):
            # An alias is the same person again, unless it is one more nameless peasant in a list.
            if id(node) not in self.seen or (context.is_listed and not _fields(node) & {"name"}):
                self.seen.add(id(node))
                yield from self._character(node, context)
        elif id(node) not in self.seen:
            self.seen.add(id(node))
            if isinstance(node, Mapping):
                yield from self._container(node, context)
            elif not context.is_declared and all(isinstance(item, str) for item in node):
                for item in node:
                    self._spend(item, 0)
                yield from self.records(", ".join(map(str, node)), context)
            else:
                is_declared = context.is_declared or any(self._is_complete(item, "") for item in node[:MAX_KEYS])
                for item in node:
                    yield from self.records(item, context._replace(is_listed=True, is_declared=is_declared))

    def _container(self, node: Mapping, context: _Context) -> Iterator[Record]:
        if node.repeated:
            key, line = node.repeated
            yield Record(
                self.source, f"line {line}", [], faults=(Problem(f"line {line}", f"{quote(key)} is given twice."),)
            )
        texts = {key: text for key, text in node.items() if isinstance(text, str) and text}
        holds_a_list = any(fold(key[:20]) == "characters" for key in node)
        shared = [Value(key, text, node.lines[key]) for key, text in texts.items() if field_for(key) in _SHARED_FIELDS]
        own = {field_for(value.heading) for value in shared}
        inherited = [value for value in context.shared if field_for(value.heading) not in own]
        for key, child in node.items():
            field, line = field_for(key), node.lines[key]
            if key in texts and field in _SHARED_FIELDS:
                continue
            if holds_a_list and child and field and (field == "bonus" or FIELDS[field].kind in _CHANGES_TARGETS):
                fault = Problem(f"line {line}", f"{key} belongs to a character: indent it under one.")
                yield Record(self.source, fault.place, [], faults=(fault,))
            elif key in texts and not context.keys and fold(key[:20]) in ("title", "name"):
                yield self._aside([Value(key, texts[key], line)], _Context((key,)))._replace(is_title=True)
            else:
                inner = _Context(
                    (*context.keys, key), (*inherited, *shared), fold(key[:20]) == "characters", False, line
                )
                yield from self.records(child, inner)

    def _is_character(self, node: Mapping, context: _Context) -> bool:
        if any(fold(key[:20]) == "characters" for key in islice(node, MAX_KEYS)):
            return False
        fields = _fields(node)
        # A nameless mapping that others merge in is their template, unless it stands in the list itself.
        if node.is_merged and not context.is_listed and "name" not in fields and not self._is_one_of_a_group(context):
            return False
        if self._is_complete(node, context.key):
            return True
        if context.is_declared and (context.is_listed or len(fields) >= 2):
            holds_others = any(self._is_complete(one, key) for key, child in node.items() for one in _members(child))
            return bool(fields) and not (holds_others and not fields & NUMBER_FIELDS and "class" not in fields)
        return {"class", "level"} <= fields and any(map(is_about_followers, context.keys))

    def _is_one_of_a_group(self, context: _Context) -> bool:
        return len(context.keys) > 1 and not any(map(_NOT_A_PERSON.search, context.keys))

    def _is_complete(self, node: Node, key: str) -> bool:
        """Whether this holds enough to be someone, and is not just someone's block of scores."""
        if not isinstance(node, Mapping):
            return False
        if self.actors and foundry.is_actor(node):
            return True
        self._spend(node, 0)
        fields = _fields(node)
        if fields & MONSTER_FIELDS and ("name" in fields or "saves as" in fields):
            return True
        if fields & _SAYS_WHO:
            return len(fields & NUMBER_FIELDS) >= 2
        is_a_part = field_for(key) or fold(key[:20]) in _GROUPS or _NOT_A_PERSON.search(key)
        return not is_a_part and len(fields & TOTAL_FIELDS) >= 3

    def _character(self, node: Mapping, context: _Context) -> Iterator[Record]:
        place = f"line {node.line}"
        if self.actors and foundry.is_actor(node):
            record = foundry.read_actor(node, self.source)
            yield record._replace(sections=context.keys)
            return
        faults = []
        if len(node) > MAX_KEYS:
            faults.append(Problem(place, f"is over the limit of {MAX_KEYS} fields a character."))
        elif node.repeated:
            key, line = node.repeated
            faults.append(Problem(f"line {line}", f"{quote(key)} is given twice. Does a new character start here?"))
        values: list[Value] = []
        others: list[_Other] = []
        for key, heading in zip(islice(node, MAX_KEYS), spelt_out(list(islice(node, MAX_KEYS))), strict=True):
            self._flatten(node[key], heading, node.lines[key], values, others, 0)
        given = {field_for(value.heading) for value in values}
        if "name" not in given and context.keys and not context.is_listed and fold(context.key) not in _PLAIN_KEYS:
            values.insert(0, Value("name", context.key, context.line))
        has_level = any(field_for(one.heading) == "class" and re.search(r"\d", one.text) for one in values)
        shared = [one for one in context.shared if field_for(one.heading) not in given | {"level" if has_level else ""}]
        yield Record(self.source, place, [*values, *shared], sections=context.keys, faults=tuple(faults))
        party = [value for value in values if field_for(value.heading) == "party"]
        inherited = [one for one in context.shared if not party or field_for(one.heading) != "party"]
        for other in others:
            keys = (*context.keys, *other.heading.split("."))
            yield from self.records(
                other.node, _Context(keys, (*inherited, *party), True, other.is_listed, other.node.line)
            )

    def _flatten(
        self, node: Node, heading: str, line: int, values: list[Value], others: list[_Other], depth: int
    ) -> None:
        """Each text under a character's key, headed by its path. Characters within it go to `others`."""
        self._spend(node, depth)
        field = field_for(heading)
        is_a_list_field = field is not None and (FIELDS[field].kind is Kind.LIST or field == "primary")
        if isinstance(node, str):
            if node:
                values.append(Value(heading, node, line))
            elif field is None and re.search(r"(?:^| )[+−-]\d", heading):
                values.append(Value("", heading, line))  # a key that is itself the text: "all +1:"
        elif is_a_list_field and field != "traits":
            texts = self._texts(node, field in ("bonus", "secret"), others, heading, depth)
            values.append(Value(heading, ("+" if field == "primary" else "; ").join(texts), line))
        elif isinstance(node, Mapping) and self._is_someone(node, heading):
            others.append(_Other(node, heading, is_listed=False))
        elif isinstance(node, Mapping):
            for key, inner in zip(node, spelt_out(list(node)) if len(node) < MAX_KEYS else node, strict=True):
                self._flatten(node[key], _inner_heading(heading, inner), node.lines[key], values, others, depth + 1)
        else:
            for item in node:
                label, item = _labelled(item)
                if isinstance(item, Mapping) and self._is_someone(item, heading):
                    others.append(_Other(item, heading, is_listed=True))
                else:
                    self._flatten(
                        item, _inner_heading(heading, label) if label else heading, line, values, others, depth + 1
                    )

    def _is_someone(self, node: Mapping, heading: str) -> bool:
        is_follower = is_about_followers(heading) and {"class", "level"} <= _fields(node)
        is_a_fields_value = field_for(heading) is not None and "name" not in _fields(node)
        is_own_part = is_a_fields_value or fold(heading[:20]) in _GROUPS
        return not is_own_part and (is_follower or self._is_complete(node, heading.rpartition(".")[2]))

    def _texts(self, node: Node, are_bonuses: bool, others: list[_Other], heading: str, depth: int) -> list[str]:
        """A list's entries. In a mapping, a key goes with its value, as in {poison: 4}."""
        self._spend(node, depth)
        if isinstance(node, str):
            return [node] if node else []
        if isinstance(node, list):
            return [text for item in node for text in self._texts(item, are_bonuses, others, heading, depth + 1)]
        if _fields(node) & _SAYS_WHO and self._is_complete(node, ""):
            others.append(_Other(node, heading, is_listed=True))
            return []
        plus = node.text("bonus") or node.text("plus")
        if node.text("name") and re.fullmatch(r"[+-]?\d", plus) and "false" not in node.values():
            return [f"{node.text('name')} {int(plus):+d}"]
        texts = []
        for key, child in node.items():
            inner = self._texts(child, are_bonuses, others, heading, depth + 1)
            if not inner:
                texts.append(key)
            elif isinstance(child, str) and (are_bonuses or not re.fullmatch(r"name|desc\w*|notes?|effect", key, re.I)):
                texts.append(f"{key} {child}")
            else:
                texts += [f"{key} {text}" for text in inner] if are_bonuses or NOT_OWNED.search(key) else inner
        is_put_away = "false" in (node.get("equipped"), node.get("worn"))
        return [f"{STRIKE}{'; '.join(texts)}{STRIKE}"] if is_put_away else texts

    def _aside(self, values: list[Value], context: _Context) -> Record:
        name = quote(context.keys[0]) if context.keys else "an entry that is only text"
        if context.is_declared and context.is_listed:
            name = f"the entry {quote(values[0].text)}"
        return Record(self.source, values[0].place, values, aside=name)


def _members(node: Node) -> list[Node]:
    return node[:MAX_KEYS] if isinstance(node, list) else [node]


def _fields(node: Mapping) -> set[str]:
    """The fields that a mapping gives, itself or in its groups."""
    fields = set()
    for key, heading in zip(islice(node, MAX_KEYS), spelt_out(list(islice(node, MAX_KEYS))), strict=True):
        child = node[key]
        if isinstance(child, str):
            fields.add(field_for(heading))
        elif fold(key[:20]) in _GROUPS:
            labels = (
                list(islice(child, MAX_KEYS))
                if isinstance(child, Mapping)
                else [_labelled(one)[0] for one in child[:MAX_KEYS]]
            )
            fields.update(map(field_for, spelt_out(labels)))
        elif isinstance(child, Mapping) and not child.keys().isdisjoint(("value", "score", "current", "name")):
            fields.add(field_for(heading))
    return {field for field in fields if field}


def _inner_heading(outer: str, key: str) -> str:
    if fold(outer[:20]) in _GROUPS and field_for(key):
        return key
    if field_for(outer) == "class" and field_for(key) == "level":
        return key
    return f"{outer}.{key}"[:200]


def _labelled(item: Node) -> tuple[str, Node]:
    """Generators write ["STR", 8] and {name: STR, value: 8}."""
    if isinstance(item, list) and len(item) == 2 and isinstance(item[0], str) and field_for(item[0]):
        return item[0], item[1]
    if isinstance(item, Mapping):
        label, value = item.text("name") or item.text("label"), item.text("value") or item.text("score")
        if value and field_for(label):
            return label, value
        if len(item) == 1 and field_for(key := next(iter(item))):
            return key, item[key]
    return "", item
