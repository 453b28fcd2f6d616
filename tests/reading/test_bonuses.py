import csv
import io
import json
import re

import pytest
from support import FIGHTER, WARRIOR, loaded, problems, run, said, write


def table(character):
    writer = csv.writer(output := io.StringIO())
    writer.writerows([character.keys(), character.values()])
    return output.getvalue()


def bonuses(fields, base=FIGHTER):
    (character,) = loaded("p.csv", table(base | fields)).characters
    return [f"{one.to} {one.amount:+d} {one.situation}".strip().replace("+", "") for one in character.bonuses]


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("+1 to all saves", ["all 1"]),
        ("+1 to AC and saving throws", ["all 1"]),
        ("Ring of protection +2", ["all 2"]),
        ("all +1 (ring); all +1 (lucky charm); all +1 (Grandma); all -1 (prayer beads)", ["all 1"] * 3 + ["all -1"]),
        ("+4 vs poison and spells", ["Poison 4", "Spell 4"]),
        ("+4 vs. poison, spells; +1 fear", ["Poison 4", "Spell 4", "Fear 1"]),
        ("+2 vs dragon breath/turn to stone", ["Breath Weapon 2", "Petrifaction 2"]),
        ("all +2 (poison, disease)", ["Poison 2", "Disease 2"]),
        ("poison +4 (periapt of proof against poison)", ["Poison 4"]),
        ("all +1 and poison +4", ["all 1", "Poison 4"]),
        ("+2 vs fire", ["all 2 vs fire"]),
        ("fire +2", ["all 2 vs fire"]),
        ("+2 vs poison and cold", ["Poison 2", "all 2 vs cold"]),
        ("+2 vs poison gas", ["all 2 vs poison gas"]),
        ("all +2 (undead); all +1 (kobolds)", ["all 2 undead", "all 1 kobolds"]),
        ("all +2 (once per day)", ["all 2 once per day"]),
        ("all +2, only vs undead", ["all 2 vs undead"]),
        ("all +2 (ring of fire resistance)", ["all 2 ring of fire resistance"]),
        ("fear +2 when raging", ["Fear 2 when raging"]),
        ("+2 vs spells (fire only)", ["Spell 2 fire only"]),
    ],
)
def test_counted_and_situational(typed, expected):
    assert bonuses({"bonus": typed}) == expected
    party = loaded("p.csv", table(FIGHTER | {"bonus": typed}))
    assert [one[:4] for one in loaded("again.csv", party.to_csv()).characters[0].bonuses] == [
        one[:4] for one in party.characters[0].bonuses
    ]


def test_a_situational_bonus_is_in_no_number():
    plain, situational = (
        loaded("p.csv", table(FIGHTER | {"bonus": one})).characters[0]
        for one in ("", "poison +2 (when drunk); +2 vs fire")
    )
    assert (plain.targets, plain.hazards) == (situational.targets, situational.hazards)


def test_a_save_and_a_hazard_together():
    assert bonuses({"bonus": "will +2 vs fear; will +1 vs spells"}, WARRIOR) == ["Fear 2", "WILL 1 vs spell"]


@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        ({"Magic Items": "Sword +1, +3 vs undead, +1 cloak of protection, shield +2"}, ["all 1"]),
        ({"Gear": "Ring of protection +1 and Cloak of Protection (+2)"}, ["all 1", "all 2"]),
        ({"items": "Amulet (+2 vs poison); rope"}, ["Poison 2"]),
        ({"notes": "Brave. +4 vs poison"}, ["Poison 4"]),
        ({"bonus": "all +1", "notes": "con +2"}, ["all 1", "CON 2"]),
        ({"bonus": "all +1", "items": "ring of protection +1"}, ["all 1"]),
        ({"notes": "Ring of protection +1", "items": "ring of protection +1"}, ["all 1"]),
        ({"bonus": "all +1", "Backstory": "She won her ring of protection +1 at dice"}, ["all 1"]),
        ({"Poison bonus": "4", "Ring of protection": "+1"}, ["Poison 4", "all 1"]),
        ({"notes": "Str +1, Con +1, Wis -1"}, []),
        ({"notes": "Lost her ring of protection +1 at dice"}, []),
        ({"items": "Potion of heroism (+2 saves), scroll of protection from undead, dagger +2"}, []),
        (
            {"Poison": "12", "Wands": "13", "Init": "+2", "Str mod": "+1", "Magic save mod": "-1", "Spell check": "+3"},
            [],
        ),
    ],
)
def test_bonuses_found_elsewhere(fields, expected):
    assert bonuses(fields) == expected


def test_totals_that_already_hold_an_item_count_it_once():
    def targets(ref, fort, will):
        fields = {"ref": ref, "fort": fort, "will": will, "items": "ring of protection +1"}
        return list(loaded("p.csv", table(WARRIOR | fields)).characters[0].targets.values())

    assert targets(1, 3, 0) == targets(2, 4, 1) == [12, 14, 11]


@pytest.mark.parametrize(
    "fields",
    [
        {"Ring": "+1"},
        {"": "all +1"},
        {"hp": "poison +4"},
        {"items": "Ring of protection"},
        {"con": "14 (+4 vs poison)"},
        {"bonus": "+2 vs poisn"},
        {"bonus": "sword +1"},
        {"bonus": "all +1 (dragon scale)"},
        {"bonus": "grit +2"},
    ],
)
def test_doubt_is_an_error_with_the_cell_and_safe_advice(fields):
    message = problems("p.csv", table(FIGHTER | fields))
    assert re.match(r"p.csv, row 2, cell [A-Z]2: ", message)
    assert not re.search(r'write "all \+[2-9]"', message)


def test_ignore_and_the_account():
    party = loaded(
        "p.csv", table(FIGHTER | {"Wish list": "all +1", "XP": 9, "Gear": "poison +4"}), ignore=["wish list", "Nope"]
    )
    assert said(party).splitlines() == [
        "p.csv: 1 character. Counted in: Bran's Poison +4 (Gear). Not used: Wish list, XP.",
        '--ignore: nothing is headed "Nope".',
    ]


def test_explain_says_where_each_bonus_came_from():
    shown = run(
        "show", write("p.csv", table(FIGHTER | {"Gear": "Ring of protection +1", "bonus": "+2 vs fire"})), "--explain"
    ).stdout
    assert "Counted in: all +1 (Ring of protection), from Gear, row 2, cell J2" in shown
    assert "Add when it applies: all +2 vs fire, from bonus, row 2, cell K2" in shown


@pytest.mark.parametrize(
    ("fields", "targets"),
    [
        ({"augur": "17"}, [12, 12, 12]),
        ({"augur": "#20 Struck by lightning (-1)"}, [9, 10, 10]),
        ({"Lucky roll": "Fortitude saving throws"}, [10, 12, 10]),
        ({"Birth augur": "Resisted temptation", "Lucky roll": "Willpower saves (+1)"}, [10, 10, 11]),
        ({"augur": "Melee damage rolls (+2)"}, [10, 10, 10]),
        ({"Luck score": "Lucky sign", "luck": "5/13"}, [11, 11, 11]),
    ],
)
def test_a_peasants_augur_by_number_effect_or_name(fields, targets):
    peasant = {"occupation": "Cooper", "agi": 10, "sta": 10, "per": 10, "luck": 16}
    assert list(loaded("p.csv", table(peasant | fields)).characters[0].targets.values()) == targets


def test_the_usual_short_form_of_a_ring_of_protection():
    (bran,) = loaded("p.json", json.dumps([FIGHTER | {"items": "rope, RoP +1"}])).characters
    assert bran.targets["STR"] == 20
