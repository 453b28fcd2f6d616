"""Matching a rule against tokens. A token is spelt with a letter for each tag, so a rule is a regular expression."""

import re
from bisect import bisect_left
from functools import cache
from itertools import accumulate, count
from typing import NamedTuple

from savecards.reading.words.tokens import Tag, Tokens, letter
lazy from savecards.reading.grammar.rules import RULES

_ATOM = r"!?(?:'.'|[A-Z_]+(?:\.\w+)?)"
_RULE_PART = rf"<(?P<rule>\w+)>|(?P<name>\w+):\(|(?P<open>\((?:\?[=!])?)|(?P<token>{_ATOM}(?:&{_ATOM})*)|\s+"


class BadValueError(Exception):
    """Its message follows the field and the value. Each of `instead` is a text that might have been meant."""

    def __init__(self, message: str, *instead: str) -> None:
        super().__init__(message)
        self.instead = instead


class Match(NamedTuple):
    matcher: Matcher
    found: re.Match[str]

    @property
    def start(self) -> int:
        return self.matcher.index_at(self.found.start())

    @property
    def end(self) -> int:
        return self.matcher.index_at(self.found.end())

    def span(self, name: str) -> tuple[int, int]:
        """Empty where that part took no part."""
        for group in _groups(self.found.re, name):
            start, end = self.found.span(group)
            if start >= 0:
                return self.matcher.index_at(start), self.matcher.index_at(end)
        return 0, 0

    def part(self, name: str) -> Tokens:
        return self.matcher.tokens[slice(*self.span(name))]


class Matcher:
    def __init__(self, tokens: Tokens) -> None:
        self.tokens = tokens
        codes = [token.code for token in tokens]
        self._code = "".join(codes)
        self._offsets = [0, *accumulate(map(len, codes))]

    def index_at(self, offset: int) -> int:
        return bisect_left(self._offsets, offset)

    def at(self, rule: str, index: int) -> Match | None:
        found = _compiled(rule).match(self._code, self._offsets[index])
        return Match(self, found) if found else None

    def whole(self, rule: str) -> Match | None:
        found = _compiled(rule).fullmatch(self._code)
        return Match(self, found) if found else None

    def first(self, rule: str, index: int = 0) -> Match | None:
        found = _compiled(rule).search(self._code, self._offsets[index])
        return Match(self, found) if found else None


def whole(rule: str, tokens: Tokens) -> Match | None:
    return Matcher(tokens).whole(rule)


def first(rule: str, tokens: Tokens) -> Match | None:
    return Matcher(tokens).first(rule)


@cache
def _compiled(rule: str) -> re.Pattern[str]:
    numbers = count()  # a part's name may stand in several branches

    def translated(part: re.Match[str]) -> str:
        if part["rule"]:
            return f"(?:{re.sub(_RULE_PART, translated, RULES[part['rule']])})"
        if part["name"]:
            return f"(?P<{part['name']}_{next(numbers)}>"
        if part["open"]:
            return "(?:" if part["open"] == "(" else part["open"]
        return _token_pattern(part["token"]) if part["token"] else ""

    return re.compile("(?<![^ ])" + re.sub(_RULE_PART, translated, f"<{rule}>"))


def _token_pattern(atoms: str) -> str:
    if atoms == "END":
        return r"\Z"
    tests = []
    for atom in re.findall(_ATOM, atoms):
        name = atom.removeprefix("!")
        if name != "ANY":
            tag, _, field = name.lower().partition(".")
            code = name[1] if name[0] == "'" else letter(f"{Tag(tag)}.{field.replace('_', ' ')}" if field else Tag(tag))
            tests.append(f"(?{'!' if atom[0] == '!' else '='}[^ ]*?{re.escape(code)})")
    return f"(?:{''.join(tests)}[^ ]*+ )"


@cache
def _groups(pattern: re.Pattern[str], name: str) -> list[str]:
    return [group for group in pattern.groupindex if group.rpartition("_")[0] == name]
