"""The rules in force: the built-in tables, with any house rules laid over them."""

import tomllib
from functools import cache
from pathlib import Path

from savecards.rules.variant import USUAL_SCORE, Table, Variant
from savecards.rules.variants import VARIANTS
lazy from savecards.rules.house import overlay

Ruleset = dict[str, Variant]

# What a variant's file need not say.
_DEFAULTS: Table = {
    "dice": [20],
    "highest_roll_fails": False,
    "lowest_roll_succeeds": False,
    "average_score": USUAL_SCORE,
    "penalty_step": 1,
    "classes": {},
    "class_icons": {},
    "calls": {},
    "names": {},
}


def load_rules(house_text: str = "", place: str = "house rules") -> Ruleset:
    if not house_text:
        return builtin_rules()

    builtin = builtin_tables()
    tables = overlay(builtin, house_text, place, VARIANTS)
    # A name of one's own changes no rule.
    changed = {name for name, table in tables.items() if table | {"names": {}} != builtin[name]}
    return {name: variant(tables[name], house=name in changed) for name, variant in VARIANTS.items()}


@cache
def builtin_rules() -> Ruleset:
    return {name: variant(builtin_tables()[name], house=False) for name, variant in VARIANTS.items()}


@cache
def builtin_tables() -> dict[str, Table]:
    folder = Path(__file__).with_name("variants")
    return {name: _DEFAULTS | tomllib.loads((folder / f"{name}.toml").read_text("utf-8"))[name] for name in VARIANTS}
