"""Characters that are built without reading a file, and their pages."""

from dataclasses import replace

from support import pages, write

import savecards
from savecards.rules.character import Character, StatLine
from savecards.rules.ruleset import load_rules

GRANULAR, DCC = load_rules().values()


def house(rule, variant="granular"):
    return load_rules(f"[{variant}]\n{rule}")[variant]


def hero(class_name="fighter", level=1, score=10, rules=GRANULAR, name="Bran", **fields):
    return Character(rules, name, class_name, level, dict.fromkeys(rules.abilities, score), **fields)


def hireling(class_name="fighter", level=1, rules=GRANULAR, name="Wil", **fields):
    return Character(rules, name, class_name, level, average=True, **fields)


def monster(name="Ogre", class_name="fighter", level=4, rules=GRANULAR, **fields):
    line = {key: fields.pop(key) for key in StatLine._fields if key in fields}
    return hireling(class_name, level, rules, name, stat_line=StatLine(**line), **fields)


def dcc_monster(name="Beastman", **fields):
    return replace(monster(name, "", None, DCC, **fields), average=False, totals={"REF": 2, "FORT": 1, "WILL": -1})


def party_of(*characters):
    ruleset = load_rules() | {one.variant: one.rules for one in characters}
    return replace(savecards.load(), characters=list(characters), ruleset=ruleset)


def pages_of(piece, *characters, **options):
    """Nothing on them may have been cut."""
    result = savecards.render(party_of(*characters), piece, **options)
    assert result.warnings == []
    return pages(write("out.pdf", result.files[f"{piece}.pdf"]))
