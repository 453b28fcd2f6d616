"""The kinds of value in a house-rules file. Each check gives the value or raises `MistakeError`."""

from collections.abc import Collection
from typing import Any

from savecards.common.errors import did_you_mean
from savecards.common.text import clean, fold, quote
from savecards.rules.variant import Table

MAX_ENTRIES = 60


class MistakeError(Exception):
    pass


def shown(value: Any) -> str:
    if isinstance(value, dict):
        return "a table"
    return "a list" if isinstance(value, list) else quote(value)


def as_table(value: Any) -> Table:
    if not isinstance(value, dict):
        raise MistakeError(f"expected a table of key = value, not {shown(value)}.")
    if len(value) > MAX_ENTRIES:
        raise MistakeError(f"is over the limit of {MAX_ENTRIES} entries.")
    return value


def as_list(value: Any, least: int = 0, most: int = MAX_ENTRIES) -> list[Any]:
    if not isinstance(value, list):
        raise MistakeError(f"expected a list in [brackets], not {shown(value)}.")
    if not least <= len(value) <= most:
        raise MistakeError(f"expected a list of {least if least == most else f'{least} to {most}'}, not {len(value)}.")
    return value


def as_number(value: Any, low: int, high: int) -> int:
    if type(value) is not int or not low <= value <= high:
        raise MistakeError(f"expected a whole number from {low} to {high}, not {shown(value)}.")
    return value


def as_switch(value: Any) -> bool:
    if not isinstance(value, bool):
        raise MistakeError(f"expected true or false, not {shown(value)}.")
    return value


def as_words(value: Any, most: int) -> str:
    if not isinstance(value, str) or len(value) > most:
        raise MistakeError(f"expected text of up to {most} letters, not {shown(value)}.")
    return clean(value)


def as_choice(value: Any, choices: Collection[str]) -> str:
    text = value if isinstance(value, str) else shown(value)
    for choice in choices:
        if fold(choice) == fold(text):
            return choice
    raise MistakeError(f"{shown(value)} is not one of {', '.join(map(quote, choices))}.{did_you_mean(text, choices)}")


def check_keys(keys: Collection[str], known: Collection[str]) -> None:
    for key in keys:
        if key not in known:
            raise MistakeError(f"unknown key {quote(key)}.{did_you_mean(key, known) or ' Keys: ' + ', '.join(known)}")
