"""YAML text to a tree.

The tree is built from libyaml's events, so every scalar stays the text that was typed (a character may be called
No), depth has a bound, and an alias shares its anchor's node and is never expanded.
"""

from collections.abc import Iterator
from typing import Any

import yaml

from savecards.common.errors import refusal
from savecards.common.text import quote
from savecards.reading.formats.tree import MAX_DEPTH, MAX_VALUES, Mapping, Node, too_deep, too_many_values


def parse_yaml(text: str, source: str) -> Node:
    try:
        documents = _Builder(text.replace("\u00a0", " "), source).documents()
    except yaml.MarkedYAMLError as error:
        if "nesting depth" in str(error.problem):  # libyaml looks ahead, and may meet its own limit first
            raise too_deep(source) from None
        place = f"{source}, line {error.problem_mark.line + 1}" if error.problem_mark else source
        hint = " Check the indent, and put quotes around text that holds a colon or starts with a symbol."
        hint = " Indent with spaces, not tabs." if "\n\t" in text else hint
        raise refusal(place, f"is not valid YAML: {error.problem}.{hint}") from None
    except yaml.YAMLError:
        raise refusal(source, "is not valid YAML: it holds a control character.") from None
    return documents[0] if len(documents) == 1 else documents


class _Builder:
    def __init__(self, text: str, source: str) -> None:
        self.text, self.source = text, source
        self.events: Iterator[Any] = yaml.parse(text, yaml.CBaseLoader)
        self.anchors: dict[str, Node] = {}
        self.values = 0

    def documents(self) -> list[Node]:
        nodes = (self._node(event, 0) for event in self.events if isinstance(event, yaml.NodeEvent))
        return [node for node in nodes if node != ""]

    def _count(self, values: int) -> None:
        self.values += values
        if self.values > MAX_VALUES:
            raise too_many_values(self.source)

    def _node(self, event: Any, depth: int) -> Node:
        self._count(1)
        if depth > MAX_DEPTH:
            raise too_deep(self.source)
        line = event.start_mark.line + 1
        node: Node
        if isinstance(event, yaml.ScalarEvent):
            node = "" if event.value in ("~", "null", "Null", "NULL") and not event.style else event.value
        elif isinstance(event, yaml.SequenceStartEvent):
            node = [self._node(item, depth + 1) for item in self._children()]
        elif isinstance(event, yaml.MappingStartEvent):
            node = self._mapping(line, depth + 1)
        elif event.anchor in self.anchors:
            return self.anchors[event.anchor]
        else:
            place = f"{self.source}, line {line}"
            raise refusal(place, f"the alias {quote(event.anchor)} has no finished anchor before it.")
        if event.anchor:
            self.anchors[event.anchor] = node
        return node

    def _children(self) -> Iterator[Any]:
        while not isinstance(event := next(self.events), yaml.CollectionEndEvent):
            yield event

    def _mapping(self, line: int, depth: int) -> Mapping:
        mapping = Mapping(line)
        merged: list[Node] = []
        for event in self._children():
            key = self._node(event, depth)
            value_event = next(self.events)
            value = self._node(value_event, depth)
            line = event.start_mark.line + 1
            if not isinstance(key, str):
                raise refusal(
                    f"{self.source}, line {line}", "expected a field's name. Put quotes around text in {braces}."
                )
            has_colon = value != "" or ":" in self.text[event.end_mark.index : value_event.start_mark.index + 1]
            last = next(reversed(mapping), None)
            if not has_colon and last and isinstance(mapping[last], str):
                # In {braces}, the comma of "bonus: all +1, con +2" makes a key of the second half.
                mapping[last] = f"{mapping[last]}, {key}"
                self._count(len(mapping[last]) // 40)
            elif key == "<<":
                merged += value if isinstance(value, list) else [value]
                self._count(len(merged))
            else:
                mapping.add(key, value, line)
        for base in merged:
            if isinstance(base, Mapping):
                self._count(len(base))
                base.is_merged = True
                for key in base:
                    if key not in mapping:
                        mapping.add(key, base[key], base.lines[key])
        return mapping
