"""Faults that the user can mend, worded for the user."""

from collections.abc import Iterable
from difflib import get_close_matches
from typing import NamedTuple

from savecards.common.text import fold


class Problem(NamedTuple):
    place: str
    message: str

    def __str__(self) -> str:
        return f"{self.place}: {self.message}" if self.place else self.message


class UserError(Exception):
    """One or more problems. The command lists them and exits with 1."""

    def __init__(self, *problems: Problem) -> None:
        super().__init__(*problems)
        self.problems = problems

    def __str__(self) -> str:
        return "\n".join(map(str, self.problems))


def refusal(place: object, message: str) -> UserError:
    return UserError(Problem(str(place), message))


def closest(word: str, choices: Iterable[str], likeness: float = 0.7) -> str | None:
    by_key = {fold(choice): choice for choice in choices}
    matches = get_close_matches(fold(word[:60]), by_key, n=1, cutoff=likeness)
    return by_key[matches[0]] if matches else None


def did_you_mean(word: str, choices: Iterable[str]) -> str:
    """A sentence to append to a message, or nothing."""
    match = closest(word, choices)
    return f' Did you mean "{match}"?' if match else ""
