"""JSON text to a tree."""

import json
import re
from collections.abc import Iterator
from typing import Any

from savecards.common.errors import refusal
from savecards.reading.formats.tree import MAX_DEPTH, MAX_VALUES, Mapping, Node, too_deep, too_many_values

_TOKEN = re.compile(r'"(?:[^"\\]++|\\.)*+"(\s*:)?|([{}])')
_CONSTANTS = {True: "true", False: "false", None: ""}


def parse_json(text: str, source: str) -> Node:
    if sum(map(text.count, ",[{")) > MAX_VALUES:
        raise too_many_values(source)
    lines = _lines(text, source)

    def mapping(pairs: list[tuple[str, Any]]) -> Mapping:
        start, *key_lines = next(lines)
        node = Mapping(start)
        for (key, value), line in zip(pairs, key_lines, strict=True):
            node.add(key, _CONSTANTS[value] if value is None or isinstance(value, bool) else value, line)
        return node

    try:
        tree: Node = json.loads(text, object_pairs_hook=mapping, parse_int=str, parse_float=str, parse_constant=str)
    except json.JSONDecodeError as error:
        cut = error.pos >= len(text.rstrip()) or error.msg.startswith("Unterminated")
        cause = "it is cut short" if cut else f"{error.msg.removesuffix(' at').lower()} at column {error.colno}"
        raise refusal(f"{source}, line {error.lineno}", f"is not valid JSON: {cause}.") from None
    except RecursionError:
        raise too_deep(source) from None
    return tree


def _lines(text: str, source: str) -> Iterator[list[int]]:
    """For each object, in the order that they close, its own line and then its keys' lines."""
    open_objects: list[list[int]] = []
    line, position = 1, 0
    for token in _TOKEN.finditer(text):
        if token.lastindex is None:
            continue
        line += text.count("\n", position, token.start())
        position = token.start()
        if token[1]:
            open_objects[-1].append(line)
        elif token[2] == "}":
            yield open_objects.pop()
        elif len(open_objects) < MAX_DEPTH:
            open_objects.append([line])
        else:
            raise too_deep(source)
