"""The JSON Schema of a YAML or JSON party file, made from the field definitions."""

import json

from savecards.reading.words.fields import FIELDS, MAX_CHARACTERS, MAX_LEVEL, TOTALS, Field, Kind
from savecards.rules.ruleset import Ruleset

Schema = dict[str, object]

_TYPES = {
    "bonus": ["string", "array", "object"],
    "primary": ["string", "array"],
    "augur": ["string", "integer"],
    "saves as": ["string", "number"],
    "hd": ["string", "number"],
    "dead": ["string", "boolean"],
}


def party_schema(ruleset: Ruleset) -> str:
    characters = {"type": "array", "maxItems": MAX_CHARACTERS, "items": {"$ref": "#/definitions/character"}}
    properties = {
        name: {"description": field.meaning} | _rule(field, ruleset) for name, field in FIELDS.items() if field.meaning
    }
    shared = {name: properties[name] for name in ("party", "variant", "level", "player")}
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


def _rule(field: Field, ruleset: Ruleset) -> Schema:
    variants = ruleset.values()
    if field.name == "level":
        return _number(0, MAX_LEVEL)
    if field.kind is Kind.TOTAL:
        return _number(TOTALS[0], TOTALS[-1])
    if field.kind is Kind.SCORE:
        ranges = [rules.score_range for rules in variants if field.name.upper() in rules.abilities]
        return _number(min(allowed[0] for allowed in ranges), max(allowed[-1] for allowed in ranges))
    if field.name == "variant":
        return {"enum": list(ruleset)}
    examples = {
        "class": sorted({name for rules in variants for name in rules.class_names}),
        "primary": [*(save for rules in variants if rules.takes_primary for save in rules.saves), "STR+DEX", "none"],
        "augur": [f"{name} (+1)" for rules in variants for name in rules.augurs],
        "bonus": ["all +1; poison +4"],
        "status": ["dead", "retired"],
    }
    usual = {Kind.TEXT: ["string", "number"], Kind.LIST: ["string", "array"]}.get(field.kind, ["string"])
    rule: Schema = {"type": [*_TYPES.get(field.name, usual), "null"], "maxLength": field.max_letters}
    if field.name in examples:
        rule["examples"] = examples[field.name]
    return rule


def _number(low: int, high: int) -> Schema:
    # Text such as "13 (+1)" or "3rd" is left for savecards to judge.
    return {"type": ["integer", "string", "null"], "minimum": low, "maximum": high, "pattern": r"\d|^\W*$"}
