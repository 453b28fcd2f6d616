"""House rules as a form. Its fields come from the variants' tables, and it rewrites only the key that was changed."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import tomlkit

from savecards import UserError
from savecards.app.choices import GAMES
from savecards.common.errors import refusal
from savecards.common.text import capitalised, quote
from savecards.rules.book import BOOKS
from savecards.rules.house import overlay
from savecards.rules.ruleset import builtin_tables
from savecards.rules.variant import SHARED_RANGES, Table
from savecards.rules.variants import VARIANTS

_LABELS = {
    "highest_roll_fails": "The highest roll always fails",
    "lowest_roll_succeeds": "A roll of 1 always saves",
    "name_level": "The bonus rises each level, up to level",
    "levels_per_step": "After that, levels for each +1",
    "primary_multiplier": "A primary ability multiplies the bonus by",
    "multiply_past_name_level": "It multiplies the later steps too",
    "multiply_every_primary": "Every primary multiplies, not only the first",
    "book": "The book, for monsters and hirelings",
    "average_score": "The score of someone who has none",
    "penalty_step": "Each point of “save at −2” moves a target by",
    "book_save_from": "A book save is taken from",
    "base": "A target is the save’s modifier plus",
    "dc_from": "An exact DC is taken from",
    "luck_per_point": "A burnt point of Luck adds",
}
_BY_THE_BOOK = "by the book"
_OR = " or "


class Setting(NamedTuple):
    path: tuple[str, ...]  # its keys in the file
    label: str
    value: str
    usual: str
    choices: list[str]  # with none, it is a switch of "true" and "false"


def form(rules: str, place: str) -> list[dict[str, object]]:
    return [
        {"variant": name, "title": GAMES.get(name, name), "settings": [one._asdict() for one in _settings(name, table)]}
        for name, table in _tables(rules, place).items()
    ]


def with_setting(rules: str, place: str, path: tuple[str, ...], text: str) -> tuple[str, str]:
    """The new text of the rules, and what to say of it. A usual value is taken out, not written."""
    settings = (one for name, table in _tables(rules, place).items() for one in _settings(name, table))
    setting = next((one for one in settings if one.path == path), None)
    if setting is None or text not in (setting.choices or ["true", "false"]):
        raise refusal("", f"The house rules have no such choice as {quote(text)}.")
    document = tomlkit.parse(rules)
    tables: list[Any] = [document]
    for depth, key in enumerate(path[:-1]):
        spelt = next((one for one in tables[-1] if one.casefold() == key.casefold()), key)
        if spelt not in tables[-1]:
            tables[-1][spelt] = tomlkit.inline_table() if depth else tomlkit.table()
        tables.append(tables[-1][spelt])
    if text == setting.usual:
        tables[-1].pop(path[-1], None)
    else:
        tables[-1][path[-1]] = _as_toml(path, text)
    changed = document.as_string()
    try:
        _tables(changed, place)
    except UserError as error:
        raise refusal("", f"That doesn’t go with your other house rules: {error.problems[0].message}") from None
    shown = {"true": "yes", "false": "no"}.get(text, text)
    return changed, f"Set the house rule “{setting.label}”: {shown}"


def _tables(rules: str, place: str) -> dict[str, Table]:
    return overlay(builtin_tables(), rules, place, VARIANTS)


def _settings(name: str, table: Table) -> Iterator[Setting]:
    usual = builtin_tables()[name]
    ranges = {**SHARED_RANGES, **VARIANTS[name].setting_ranges}
    for key in sorted(table, key=lambda key: (key in SHARED_RANGES, "roll" in key)):
        label = _LABELS.get(key, capitalised(key.replace("_", " ")))
        if key in ranges:
            choices = [*([_BY_THE_BOOK] if usual[key] is False else []), *map(str, ranges[key])]
            value, usual_value = (_BY_THE_BOOK if one[key] is False else str(one[key]) for one in (table, usual))
            yield Setting((name, key), label, value, usual_value, choices)
        elif key == "book":
            yield Setting((name, key), label, table[key], usual[key], list(BOOKS))
        elif isinstance(table[key], bool):
            yield Setting((name, key), label, str(table[key]).lower(), str(usual[key]).lower(), [])
    for hazard, entry in table["hazards"].items():
        value, usual_value = (_OR.join(one.get("save", ())) for one in (entry, usual["hazards"].get(hazard, {})))
        choices = list(dict.fromkeys(filter(None, [*VARIANTS[name].saves, usual_value, value])))
        yield Setting((name, "hazards", hazard, "save"), hazard, value, usual_value, choices)


def _as_toml(path: tuple[str, ...], text: str) -> object:
    if path[-1] == "save":
        return text.split(_OR)
    return int(text) if text.isdecimal() else {"true": True, "false": False}.get(text, text)
