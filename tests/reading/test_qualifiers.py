"""What stands beside or after a value, and changes what it means."""

import json

import pytest
from support import FIGHTER, loaded, problems

RING = "ring of protection +1"
BRAN = "Bran, Fighter 3\nStr 13, Int 9, Wis 8, Dex 11, Con 14, Cha 10\n"
AS_YAML = "".join(f"{key}: {value}\n" for key, value in FIGHTER.items())


@pytest.mark.parametrize(
    ("lines", "gms", "players"),
    [
        (f"items:\n- sword  # old\n- {RING}  # sold", 19, 19),
        (f"items: [rope, {RING}]  # at home", 19, 19),
        (f"items:\n# sold\n- cloak of protection +2\n# worn\n- {RING}", 20, 20),
        (f"items:\n- {{name: {RING}}}  # lost", 19, 19),
        (f"items:\n- 'key # 2'\n# - sword\n- {RING}", 20, 20),
        ("bonus: all -1  # GM only", 18, 19),
    ],
)
def test_a_yaml_comment_is_part_of_the_context(lines, gms, players):
    (bran,) = loaded("p.yaml", AS_YAML + lines).characters
    assert (bran.targets["STR"], bran.without_secrets().targets["STR"]) == (gms, players)


def test_a_yaml_comment_that_is_not_understood_is_asked_of():
    assert "Does it count?" in problems("p.yaml", f"{AS_YAML}items:  # on the mule\n- {RING}")


@pytest.mark.parametrize(
    ("label", "text", "target"),
    [("Worn", "-", 19), ("Worn", "yes", 20), ("Qty", "0", 19), ("Sold", "no", 20), ("Sold", "yes", 19),
     ("Lent to", "Mira", 19), ("Location", "backpack", 19), ("Weight", "1", 20)],
)  # fmt: skip
def test_a_column_on_an_item_says_the_same_in_each_layout(label, text, target):
    files = {
        "p.csv": f"{','.join(FIGHTER)},Items,{label}\n{','.join(map(str, FIGHTER.values()))},{RING},{text}",
        "p.json": json.dumps([FIGHTER | {"items": [{"name": RING, label: text}]}]),
        "p.md": f"{BRAN}\n| Item | {label} |\n|---|---|\n| {RING} | {text} |",
    }
    assert [loaded(*file).characters[0].targets["STR"] for file in files.items()] == [target] * 3


@pytest.mark.parametrize("line", ["EDIT: now level 4", "Update: now Fighter 4", "Str is now 14"])
def test_a_later_correction_is_asked_of(line):
    assert "may be a correction" in problems("p.txt", BRAN + line)
    assert loaded("p.txt", f"{BRAN}{line} (not counted)").characters[0].targets["STR"] == 19


@pytest.mark.parametrize("heading", ["Friedhof", "Cimetière", "Die Toten"])
def test_a_graveyard_of_one_may_be_in_another_language(heading):
    party = loaded("p.md", f"{BRAN}\n## {heading}\n\n{BRAN.replace('Bran', 'Hob')}")
    assert [one.name for one in party.characters] == ["Bran"]


def test_a_name_that_is_a_word_for_dead_kills_no_one():
    assert loaded("p.md", f"## Mort\n{BRAN.replace('Bran', 'Mort')}").characters[0].name == "Mort"


def test_the_dice_of_a_morale_roll_are_no_morale():
    (ogre,) = loaded("p.yaml", "name: Ogre\nhd: 4\nac: 5\nroll-morale: 2d6").characters
    assert ogre.stat_line.morale == ""


def test_a_heading_with_another_first_letter_gets_a_suggestion():
    assert 'Did you mean "class"?' in problems("p.csv", "Name,Klass,Level,Wis,Dex,Con\nBran,Fighter,3,8,11,14")
