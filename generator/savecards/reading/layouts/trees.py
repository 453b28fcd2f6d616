"""The records in a YAML or JSON tree. A character may be anywhere in it."""

from collections.abc import Iterator
from itertools import groupby, islice
from typing import NamedTuple

from savecards.common.errors import Problem
from savecards.common.text import quote
from savecards.reading.formats.kinds import Kind
from savecards.reading.formats.located import Mark, Value
from savecards.reading.formats.tree import MAX_DEPTH, MAX_VALUES, Commented, Mapping, Node, too_deep, too_many_values
from savecards.reading.grammar.headers import name_in
from savecards.reading.grammar.headings import Standing, fields_of, heading_of
from savecards.reading.grammar.matching import first
from savecards.reading.grammar.remarks import as_a_remark
from savecards.reading.layouts import foundry
from savecards.reading.layouts.records import Record, is_about_followers, with_settled_fields
from savecards.reading.words.fields import (
    IDENTITY_FIELDS,
    LIST_FIELDS,
    MONSTER_FIELDS,
    NUMBER_FIELDS,
    SAVES,
    SCORES,
    TOTAL_FIELDS,
)
from savecards.reading.words.lexicon import Lexicon
from savecards.reading.words.tokens import Tag, has_any, is_just
from savecards.reading.words.vocabulary import fitted
lazy from savecards.reading.formats.json_tree import parse_json
lazy from savecards.reading.formats.yaml_tree import parse_yaml

MAX_KEYS = 100
_SHARED_FIELDS = ("party", "variant", "level", "player")  # given once, above, for all
_OWN_FIELDS = {*NUMBER_FIELDS, "class", "primary", "augur", "bonus"}
_VALUE_KEYS = ("value", "score", "current", "name")
_KEYS_SAMPLED = 2000
_LETTERS_A_VALUE = 40


class _Context(NamedTuple):
    keys: tuple[str, ...] = ()
    shared: tuple[Value, ...] = ()
    is_declared: bool = False  # a list whose every entry is meant as a character
    is_listed: bool = False
    line: int = 1

    @property
    def key(self) -> str:
        return self.keys[-1] if self.keys else ""


class _Nested(NamedTuple):
    """A character within another, such as a henchman."""

    node: Mapping
    keys: tuple[str, ...]
    is_listed: bool


def tree_records(text: str, kind: Kind, source: str, english: Lexicon) -> Iterator[Record]:
    tree = parse_yaml(text, source) if kind is Kind.YAML else parse_json(text, source)
    # Foundry's keys are English in every language. Its actors are walked in depth, so never through YAML's aliases.
    has_actors = kind is Kind.JSON and '"system"' in text and '"type"' in text
    labels = () if has_actors else islice(_labels(tree, 0), _KEYS_SAMPLED)
    return _Walk(source, fitted(english, labels), has_actors).records(tree, _Context(is_declared=True))


def _labels(node: Node, depth: int) -> Iterator[str]:
    """A key above a mapping may be a character's name, and tells no language."""
    if isinstance(node, str) or depth > MAX_DEPTH:
        yield ""
        return
    if isinstance(node, Mapping):
        yield from (key for key, child in node.items() if not isinstance(child, Mapping))
    yield ""
    for child in node.values() if isinstance(node, Mapping) else node:
        yield from _labels(child, depth + 1)


class _Walk:
    def __init__(self, source: str, lexicon: Lexicon, has_actors: bool) -> None:
        self.source, self.lexicon, self.has_actors = source, lexicon, has_actors
        self.seen: set[int] = set()  # an alias shares its anchor's node
        self.work = 0
        self._sizes: dict[int, int] = {}
        self._fields_by_keys: dict[tuple[str, ...], set[str]] = {}

    def records(self, node: Node, context: _Context) -> Iterator[Record]:
        self._spend(node, len(context.keys))
        if isinstance(node, str):
            if node:
                yield self._aside(Value(context.key, node, context.line, above=context.keys[:-1]), context)
        elif isinstance(node, list) and not context.is_declared and all(isinstance(one, str) for one in node):
            yield from self.records("; ".join(map(str, node)), context)
        elif isinstance(node, Mapping) and self._is_character(node, context):
            # An alias is the same person again, unless it is one more nameless peasant in a list.
            if id(node) not in self.seen or (context.is_listed and "name" not in self._fields(node)):
                self.seen.add(id(node))
                yield from self._character(node, context)
        elif id(node) not in self.seen:
            self.seen.add(id(node))
            if isinstance(node, Mapping):
                yield from self._container(node, context)
            else:
                is_declared = context.is_declared or any(self._is_complete(item, "") for item in node[:MAX_KEYS])
                for item in node:
                    yield from self.records(item, context._replace(is_listed=True, is_declared=is_declared))

    def _spend(self, node: Node, depth: int) -> None:
        self.work += 1 + (len(node) // _LETTERS_A_VALUE if isinstance(node, str) else 0)
        if self.work > 2 * MAX_VALUES:
            raise too_many_values(self.source)
        if depth > MAX_DEPTH:
            raise too_deep(self.source)

    def _size(self, node: Node, depth: int) -> int:
        """With its aliases written out, which can make a few lines hold billions of values."""
        if isinstance(node, str) or depth > MAX_DEPTH:
            return 1
        if id(node) not in self._sizes:
            children = node.values() if isinstance(node, Mapping) else node
            self._sizes[id(node)] = 1 + sum(self._size(child, depth + 1) for child in children)
        return self._sizes[id(node)]

    def _field(self, key: str) -> str:
        return heading_of(key, self.lexicon).field

    def _lists_characters(self, key: str) -> bool:
        tokens = heading_of(key, self.lexicon).tokens
        return is_just(tokens, Tag.GROUP) and not tokens[0].has(Tag.FIELD)

    def _is_a_name(self, key: str) -> bool:
        heading = heading_of(key, self.lexicon)
        return not heading.is_known or name_in(key, self.lexicon.tokens(key)) is not None

    def _is_a_part(self, key: str) -> bool:
        """Of a character, such as "abilities" or "details"."""
        heading = heading_of(key, self.lexicon)
        if heading.fields:
            return heading.field in (SAVES, SCORES)
        return has_any(heading.tokens, Tag.SECTION) and heading.standing is Standing.UNDERSTOOD

    def _container(self, node: Mapping, context: _Context) -> Iterator[Record]:
        if node.repeated:
            yield self._fault(node.repeated[1], f"{quote(node.repeated[0])} is given twice.")
        texts = {key: text for key, text in node.items() if isinstance(text, str) and text}
        shared = [
            Value(key, text, node.lines[key]) for key, text in texts.items() if self._field(key) in _SHARED_FIELDS
        ]
        own = {self._field(value.heading) for value in shared}
        shared += [value for value in context.shared if self._field(value.heading) not in own]
        for key, child in node.items():
            field, line = self._field(key), node.lines[key]
            if key in texts and field in _SHARED_FIELDS:
                continue
            if child and field in _OWN_FIELDS and "characters" in node:
                yield self._fault(line, f"{key} belongs to a character: indent it under one.")
            elif key in texts and not context.keys and field in ("title", "name"):
                yield self._aside(Value(key, texts[key], line), _Context((key,)))._replace(is_title=True)
            else:
                inner = _Context((*context.keys, key), tuple(shared), self._lists_characters(key), False, line)
                yield from self.records(child, inner)

    def _is_character(self, node: Mapping, context: _Context) -> bool:
        if isinstance(node.get("characters"), list | Mapping):
            return False
        fields = self._fields(node)
        # A nameless mapping that others merge in is their template, unless it stands in the list itself.
        if node.is_merged and not context.is_listed and "name" not in fields and not context.is_declared:
            return False
        if self._is_complete(node, context.key):
            return True
        if context.is_declared and (context.is_listed or len(fields) >= 2):
            holds_others = any(self._is_complete(one, key) for key, child in node.items() for one in _members(child))
            return bool(fields & (IDENTITY_FIELDS | NUMBER_FIELDS)) and not (holds_others and not fields & _OWN_FIELDS)
        return {"class", "level"} <= fields and any(is_about_followers(key, self.lexicon) for key in context.keys)

    def _is_complete(self, node: Node, key: str) -> bool:
        """Whether this holds enough to be someone, and is not just someone's block of scores."""
        if not isinstance(node, Mapping):
            return False
        if self.has_actors and foundry.is_actor(node):
            return True
        self._spend(node, 0)
        fields = self._fields(node)
        if fields & MONSTER_FIELDS and fields & {"name", "title", "saves as", "ac"}:
            return True
        if fields & IDENTITY_FIELDS:
            return len(fields & NUMBER_FIELDS) >= 2
        return fields >= TOTAL_FIELDS and not (key and heading_of(key, self.lexicon).is_known)

    def _fields(self, node: Mapping, depth: int = 0) -> set[str]:
        """Those that a mapping gives, itself or in its parts."""
        keys, fields = [], set()
        for key, child in islice(node.items(), MAX_KEYS):
            if isinstance(child, str) or (isinstance(child, Mapping) and not child.keys().isdisjoint(_VALUE_KEYS)):
                keys.append(key)
            if isinstance(child, Mapping) and self._is_a_part(key) and depth < 2:
                fields |= self._fields(child, depth + 1)
            elif isinstance(child, list) and self._is_a_part(key):
                keys += [self._labelled(one)[0] for one in child[:MAX_KEYS]]
        if tuple(keys) not in self._fields_by_keys:
            self._fields_by_keys[tuple(keys)] = set(fields_of(keys, self.lexicon)) - {""}
        return fields | self._fields_by_keys[tuple(keys)]

    def _character(self, node: Mapping, context: _Context) -> Iterator[Record]:
        place = f"line {node.line}"
        if self.has_actors and foundry.is_actor(node):
            yield foundry.read_actor(node, self.source, self.lexicon)._replace(sections=context.keys)
            return
        if self._size(node, 0) > MAX_VALUES:
            raise too_many_values(self.source)
        faults = []
        if len(node) > MAX_KEYS:
            faults.append(Problem(place, f"is over the limit of {MAX_KEYS} fields a character."))
        elif node.repeated:
            key, line = node.repeated
            faults.append(Problem(f"line {line}", f"{quote(key)} is given twice. Does a new character start here?"))
        others: list[_Nested] = []
        values = [
            value
            for key in islice(node, MAX_KEYS)
            for value in self._values(node[key], (key,), node.lines[key], others)
        ]
        given = {self._field(value.context): value for value in values}
        if "name" not in given and not context.is_listed and self._is_a_name(context.key):
            values.insert(0, Value("name", context.key, context.line))
        if "class" in given and any(map(str.isdigit, given["class"].text)):
            given["level"] = given["class"]
        values += [one for one in context.shared if self._field(one.heading) not in given]
        values = with_settled_fields(values, self.lexicon)
        yield Record(self.source, place, values, self.lexicon, sections=context.keys, faults=tuple(faults))
        shared = [one for one in context.shared if self._field(one.heading) != "party"]
        shared += [one for one in values if self._field(one.context) == "party"]
        for other, keys, is_listed in others:
            yield from self.records(other, _Context((*context.keys, *keys), tuple(shared), True, is_listed, other.line))

    def _values(self, node: Node, keys: tuple[str, ...], line: int, others: list[_Nested]) -> Iterator[Value]:
        """Each text under a character's key, with the keys above it. Characters within it go to `others`."""
        self._spend(node, len(keys))
        fields = [self._field(key) for key in keys]
        is_in_a_list = not LIST_FIELDS.isdisjoint(fields)
        if isinstance(node, str):
            if node:
                yield Value(keys[-1], str(node), line, above=self._above(keys, node))
                if isinstance(node, Commented) and fields == ["name"]:  # "# dead"
                    yield Value("", node.comment, line)
            elif fields[-2:-1] == ["notes"] and "+" not in keys[-1]:
                yield Value("", f"{keys[-1]}:", line, above=keys[:-1]).marked(Mark.CAPTION)
            elif not fields[-1] and (is_in_a_list or "+" in keys[-1]):
                yield Value("", keys[-1], line, above=keys[:-1])  # a key that is itself the text: "all +1:"
        elif isinstance(node, list) and all(isinstance(item, str) for item in node):
            for item in node:
                self._spend(item, 0)
            for above, items in groupby(filter(None, node), key=lambda item: self._above(keys, item)):
                yield Value(keys[-1], ("; " if is_in_a_list else ", ").join(map(str, items)), line, above=above)
        elif isinstance(node, list):
            for item in node:
                label, item = self._labelled(item)
                if isinstance(item, Mapping) and self._is_someone(item, keys[-1]):
                    others.append(_Nested(item, keys, is_listed=True))
                elif label:
                    yield from self._values(item, (*keys, label), line, others)
                else:  # a list within a list counts towards the depth
                    deeper = (*keys[:-1], "", keys[-1]) if isinstance(item, list) else keys
                    yield from self._values(item, deeper, line, others)
        elif self._is_someone(node, keys[-1]):
            others.append(_Nested(node, keys, is_listed=False))
        elif is_in_a_list and (name := self._key_of_the_name(node)):
            yield from self._item(node, name, keys)
        else:
            for key, child in node.items():
                if is_in_a_list and isinstance(child, str) and child.lstrip("+-−").isdecimal():  # {poison: 4}
                    yield Value(keys[-1], f"{key} {child}", node.lines[key], above=self._above(keys, child))
                else:
                    yield from self._values(child, (*keys, key), node.lines[key], others)

    def _key_of_the_name(self, item: Mapping) -> str:
        named = [key for key in item if item.text(key) and (self._field(key) in ("name", "items") or key == "text")]
        return named[0] if named else ""

    def _item(self, node: Mapping, name: str, keys: tuple[str, ...]) -> Iterator[Value]:
        """Its other keys are remarks on it: "ring of protection (bonus 1) (equipped false)"."""
        remarks = []
        for key, child in islice(node.items(), MAX_KEYS):
            if isinstance(child, list) and all(isinstance(one, str) for one in child[:MAX_KEYS]):
                child = ", ".join(map(str, child[:MAX_KEYS]))
            if isinstance(child, str) and child and key != name:
                self._spend(child, 0)
                remarks.append(as_a_remark(key, child, self.lexicon))
        above = self._above(keys, *node.values())
        if self._field(keys[-1]) == "notes":  # they would be printed, and may say whose the note is
            yield Value(keys[-1], node.text(name), node.line, above=(*above, *map(str.strip, filter(None, remarks))))
        else:
            yield Value(keys[-1], node.text(name) + "".join(remarks), node.line, above=above)

    def _above(self, keys: tuple[str, ...], *texts: Node) -> tuple[str, ...]:
        """A value's context. In a list, the comments on its keys and its text are part of that: "# sold"."""
        comments = [one.comment for one in (*keys, *texts) if isinstance(one, Commented)]
        if not comments or LIST_FIELDS.isdisjoint(map(self._field, keys)):
            return keys[:-1]
        # The starters say what a bonus may be to.
        kept = (one for one in comments if not first("starters_hint", self.lexicon.tokens(one[:200])))
        return *keys[:-1], *dict.fromkeys(kept)

    def _is_someone(self, node: Mapping, key: str) -> bool:
        fields = self._fields(node)
        if self._is_a_part(key) or (self._field(key) and "name" not in fields):
            return False
        return self._is_complete(node, key) or (is_about_followers(key, self.lexicon) and {"class", "level"} <= fields)

    def _labelled(self, item: Node) -> tuple[str, Node]:
        """Generators write ["STR", 8] and {name: STR, value: 8}."""
        if isinstance(item, list) and len(item) == 2 and isinstance(item[0], str) and self._field(item[0]):
            return item[0], item[1]
        if isinstance(item, Mapping):
            label, value = item.text("name") or item.text("label"), item.text("value") or item.text("score")
            if value and self._field(label):
                return label, value
            if len(item) == 1 and self._field(key := next(iter(item))) in NUMBER_FIELDS:
                return key, item[key]
        return "", item

    def _fault(self, line: int, message: str) -> Record:
        return Record(self.source, f"line {line}", [], self.lexicon, faults=(Problem(f"line {line}", message),))

    def _aside(self, value: Value, context: _Context) -> Record:
        name = quote(context.keys[0]) if context.keys else "an entry that is only text"
        if context.is_declared and context.is_listed:
            name = f"the entry {quote(value.text)}"
        return Record(self.source, value.place, [value], self.lexicon, name)


def _members(node: Node) -> list[Node]:
    return node[:MAX_KEYS] if isinstance(node, list) else [node]
