"""A word that no lexicon has costs a question or a note. It never changes a target in silence, or shows more."""

import csv
import io
import json
import random

import pytest
from support import FIGHTER, WARRIOR, loaded, said

import savecards

# A word may go at each ~. Each has an outer context, a heading and a text.
VALUES = [
    ("", "~Items~", "rope, ~ring of protection +1~"),
    ("~Inventory~", "~Item 2~", "ring of protection +1 (~worn~)"),
    ("", "~Items (~sold~)", "ring of protection +1"),
    ("~Wish list~", "~Items~", "ring of protection +2"),
    ("", "Items", "~Lost~: ~sword, ring of protection +1"),
    ("", "Items", "ring of protection +1 (~lost~)"),
    ("", "Items", "ring of protection +1 (~not ~worn~)"),
    ("~", "~Bonus~", "~all +2~ (~cloak~)"),
    ("~", "~Bonus~", "~poison +4~"),
    ("", "~Poison ~bonus~", "+4"),
    ("~", "~Notes~", "~ring of protection +1~"),
    ("~", "~Notes~", "~+4 vs poison~"),
    ("~", "~Notes (~GM ~only~)", "a werewolf"),
    ("~GM ~only~", "~Notes~", "a werewolf"),
    ("", "~Secret~", "all -2 (werewolf's curse)"),
    ("", "~Private ~notes~", "a werewolf; all -1"),
    ("", "Notes", "Brave. ~Secret~: a werewolf"),
    ("", "Notes", "Brave (~GM~: a werewolf)"),
    ("", "~Status~", "~dead~"),
    ("", "~Status~", "~alive~"),
    ("", "Notes", "~killed by a troll"),
]
NONSENSE = ["vorp", "Zugwal", "quillick", "BRANTH", "nöfel", "skrae drub"]


def as_csv(person, outer, heading, text):
    rows = [[*person, heading], [*person.values(), text]]
    csv.writer(output := io.StringIO()).writerows([[*[""] * len(person), outer], *rows] if outer else rows)
    return "p.csv", output.getvalue()


def as_json(person, outer, heading, text):
    return "p.json", json.dumps([person | ({outer: {heading: text}} if outer else {heading: text})])


def as_typed(person, outer, heading, text):
    lines = [f"{label.title()}: {value}" for label, value in person.items()]
    return "p.txt", "\n".join([*lines, *([f"{outer}:", f"  {heading}: {text}"] if outer else [f"{heading}: {text}"])])


def as_markdown(person, outer, heading, text):
    scores = ", ".join(f"{label.upper()} {value}" for label, value in list(person.items())[3:])
    sections = f"## {outer}\n\n### {heading}" if outer else f"## {heading}"
    return (
        "p.md",
        f"# {person['name']}\n\nLevel {person['level']} {person['class']}\n\n{scores}\n\n{sections}\n\n- {text}\n",
    )


def with_a_word(parts, word, place):
    """At the `place`th ~ of all the parts, or nowhere."""
    pieces = "\0".join(parts).split("~")
    joined = "".join(f"{piece} {word} " if index == place else piece for index, piece in enumerate(pieces))
    return [
        " ".join(part.split()).replace("( ", "(").replace(" )", ")").replace(" :", ":") for part in joined.split("\0")
    ]


def outcome(layout, person, parts, **options):
    """With a companion, so that a death leaves someone. Nothing if it stops."""
    other = savecards.Source("other.json", json.dumps([FIGHTER | {"name": "Other"}]).encode())
    name, content = layout(person, *parts)
    try:
        return savecards.load(savecards.Source(name, content.encode()), other, **options)
    except savecards.UserError:
        return None


def targets(party):
    return [one.hazards for one in party.characters[:-1]]


@pytest.mark.parametrize("layout", [as_csv, as_json, as_typed, as_markdown])
@pytest.mark.parametrize("value", VALUES, ids=lambda value: " ".join(value).replace("~", ""))
def test_an_unknown_word_in_a_values_context(layout, value):
    dice = random.Random(" ".join(value) + layout.__name__)
    for place in range("".join(value).count("~")):
        person, word = dice.choice([FIGHTER, WARRIOR]), dice.choice(NONSENSE)
        without_the_value = outcome(layout, person, ["", "Alignment", "Lawful"])
        plain = outcome(layout, person, with_a_word(value, word, None))
        parts = with_a_word(value, word, place)
        found = outcome(layout, person, parts)
        if found and targets(found) != targets(plain):
            assert word in said(found) or "is in no target" in said(found), (parts, said(found))
        # Where every question is answered no, the value may fall away, but nothing new may count or show.
        for party in filter(None, [found, outcome(layout, person, parts, skip_unsure=True)]):
            assert targets(party) in (targets(plain), targets(without_the_value), []), parts
            if word not in parts[-1]:  # it is in the heading or above it, so the value is not understood
                assert targets(party) == targets(without_the_value), parts
            assert "werewolf" not in repr([party.titles, *(one.without_secrets() for one in party.characters)]), parts


def test_the_values_of_that_test_do_count():
    counted = [
        value for value in VALUES if "Counted in" in said(outcome(as_csv, FIGHTER, with_a_word(value, "", None)))
    ]
    assert len(counted) >= 5
    assert (
        loaded(*as_markdown(FIGHTER, "Inventory", "Item 2", "ring of protection +1")).characters[0].targets["STR"] == 20
    )
