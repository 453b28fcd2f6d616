"""The JSON Schema of a YAML or JSON party file, made from the field definitions."""

import json
from typing import Any

from savecards.party.fields import FIELDS, MAX_CHARACTERS, MAX_LEVEL, TOTALS, Field
from savecards.rules.dcc import Dcc
from savecards.rules.granular import Granular
from savecards.rules.ruleset import Ruleset


def party_schema(ruleset: Ruleset) -> str:
    characters = {"type": "array", "maxItems": MAX_CHARACTERS, "items": {"$ref": "#/definitions/character"}}
    properties = {name: {"description": field.meaning} | _rule(field, ruleset) for name, field in FIELDS.items()}
    shared = {name: properties[name] for name in ("party", "variant")}
    schema = {
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": "savecards party file",
        "anyOf": [
            characters,
            {"type": "object", "required": ["characters"], "properties": {"characters": characters, **shared}},
        ],
        "definitions": {"character": {"type": "object", "properties": properties}},
    }
    return json.dumps(schema, indent=2) + "\n"


def _rule(field: Field, ruleset: Ruleset) -> dict[str, Any]:
    if field.kind == "level":
        return _number(0, MAX_LEVEL)
    if field.kind == "total":
        return _number(TOTALS[0], TOTALS[-1])
    if field.kind == "score":
        ranges = [rules.score_range for rules in ruleset.values() if field.name.upper() in rules.abilities]
        return _number(min(allowed[0] for allowed in ranges), max(allowed[-1] for allowed in ranges))
    if field.name == "variant":
        return {"enum": list(ruleset)}
    dcc = ruleset[Dcc.name]
    assert isinstance(dcc, Dcc)
    examples = {
        "class": sorted({name for rules in ruleset.values() for name in rules.classes}),
        "primary": [*Granular.abilities, "STR+DEX", "none"],
        "augur": [f"{name} (+1)" for name in dcc.augurs],
        "bonus": ["all +1; poison +4"],
    }
    types = {"bonus": ["string", "array", "object"], "primary": ["string", "array"], "notes": ["string", "array"]}
    plain = ["string", "number"] if field.kind == "text" else ["string"]
    rule: dict[str, Any] = {"type": [*types.get(field.name, plain), "null"], "maxLength": field.max_letters}
    return rule | ({"examples": examples[field.name]} if field.name in examples else {})


def _number(low: int, high: int) -> dict[str, Any]:
    # Text such as "13 (+1)" or "3rd" is left for savecards to judge.
    return {"type": ["integer", "string", "null"], "minimum": low, "maximum": high, "pattern": r"\d|^\W*$"}
