"""YAML text to a tree.

The tree is built from libyaml's events, so every scalar stays the text that was typed (a character may be called
No), depth has a bound, and an alias shares its anchor's node and is never expanded.
"""

import re
from collections.abc import Iterator
from typing import Any

import yaml

from savecards.common.errors import refusal
from savecards.common.text import quote
from savecards.reading.formats.tree import MAX_DEPTH, MAX_VALUES, Commented, Mapping, Node, too_deep, too_many_values

# libyaml drops comments, so they are found in the text.
_COMMENT_ON_THE_LINE = re.compile(r"""(?:(?<!\w)(["']).*?\1|(?![ \t]#).)*+[ \t]#+(?P<comment>.*)""")
_COMMENT_OVER_ITEMS = re.compile(r"\n[ \t]*+#++[ \t]*+(?!- )(.*)")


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
        self.has_comments = "#" in text
        self.end_of_text = 0  # of the last scalar
        self.line_comment = 0, ""  # the last line that was looked at, and its comment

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
            node = _commented(node, self._comment_beside(event)) if self.has_comments else node
        elif isinstance(event, yaml.SequenceStartEvent):
            node = list(self._items(depth + 1))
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

    def _comment_beside(self, scalar: Any) -> str:
        if (line := scalar.start_mark.line + 1) != self.line_comment[0]:
            found = _COMMENT_ON_THE_LINE.match(self.text, scalar.start_mark.index)
            self.line_comment = line, found["comment"] if found else ""
        self.end_of_text = scalar.end_mark.index
        return self.line_comment[1]

    def _items(self, depth: int) -> Iterator[Node]:
        """A comment on a line of its own heads the texts below it."""
        heading = ""
        for event in self._children():
            start, item = self.end_of_text, self._node(event, depth)
            if self.has_comments and isinstance(item, str):
                heading = [heading, *_COMMENT_OVER_ITEMS.findall(self.text, start, event.start_mark.index)][-1]
                item = item if isinstance(item, Commented) else _commented(item, heading)
            yield item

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


def _commented(text: str, comment: str) -> str:
    if not comment.strip():
        return text
    commented = Commented(text)
    commented.comment = comment[:200].strip()
    return commented
