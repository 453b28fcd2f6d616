"""The rules in force: the built-in tables, with any house rules laid over them."""

import tomllib
from functools import cache
from pathlib import Path

from savecards.rules.dcc import Dcc
from savecards.rules.granular import Granular
from savecards.rules.variant import Variant

VARIANTS: dict[str, type[Variant]] = {"granular": Granular, "dcc": Dcc}

Ruleset = dict[str, Variant]


def load_rules(house_text: str = "", place: str = "house rules") -> Ruleset:
    builtin = tomllib.loads(Path(__file__).with_name("builtin.toml").read_text("utf-8"))
    tables = builtin
    if house_text:
        from savecards.rules.house import overlay

        tables = overlay(builtin, house_text, place, VARIANTS)
    return {name: variant(tables[name], house=tables[name] != builtin[name]) for name, variant in VARIANTS.items()}


@cache
def builtin_dcc() -> Dcc:
    rules = load_rules()[Dcc.name]
    assert isinstance(rules, Dcc)
    return rules
