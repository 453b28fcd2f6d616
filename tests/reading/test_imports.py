import json

import pytest
from support import complaints, party, refused, run, saves, shown, write

SCORES = "Strength: 9 (0)\nAgility: 5 (-2)\nStamina: 13 (+1)\nPersonality: 10 (0)\nIntelligence: 9 (0)\nLuck: 16 (+2)\n"
PEASANT = f"0-level Occupation: Ostler\n{SCORES}\nAC: 8; HP: 2\nSpeed: 30; Init: -2; Ref: -2; Fort: 1; Will: 0\n\nLucky sign: Hawkeye (Missile fire damage rolls) (+2)\nLanguages: Common\n"
VETERAN = f"Lawful Warrior (3rd level)\nOccupation: Squire\n{SCORES}\nHP: 20; Speed: 30; Init: 1\nRef: 1; Fort: 5; Will: 3\n\nAC: (11)* (Hide (+3) Speed (-5))\nLucky sign: Lucky sign (Saving throws) (+2)\n"


def test_purple_sorcerer_totals_are_counted_once():
    path = write("p.txt", f"Generator Settings\nSource: Rulebook | HP: normal\n\n{PEASANT}\n{VETERAN}\n{PEASANT}")
    assert saves(path) == [[8, 11, 10], [11, 15, 13], [8, 11, 10]]
    assert [(one["number"], one["occupation"], one["level"]) for one in shown(path)] == [
        (1, "Ostler", 0),
        (2, "Squire", 3),
        (3, "Ostler", 0),
    ]
    assert complaints(run("show", path)) == ""


@pytest.mark.parametrize(
    "content",
    [
        f"Name: A\n{PEASANT}\nName: B\n{PEASANT}\n{PEASANT}",
        f"Name: A\n\n{PEASANT}\nName: B\n\n{PEASANT}\n{PEASANT}",
        f"{PEASANT}Name: A\n\n{PEASANT}Name: B\n\n{PEASANT}",
        f"{PEASANT}Name: A\n\nName: B\n{PEASANT}\n{PEASANT}",
        "".join(PEASANT.replace("Strength", f"Name: {name}\nStrength") for name in "AB") + PEASANT,
    ],
)
def test_added_names_go_to_their_own_block(content):
    assert [one["name"] for one in shown(write("p.txt", content))] == ["A", "B", ""]


def test_a_fresh_characters_luck_sizes_its_augur():
    bitten = PEASANT.replace(
        "Hawkeye (Missile fire damage rolls) (+2)", "Survived a spider bite (Saving throws against poison)"
    )
    assert shown(write("p.txt", bitten))[0]["hazards"]["Poison"] == {"FORT": 13}


def test_a_cut_or_headless_block_is_refused():
    assert "cut short" in refused(write("p.txt", PEASANT[: PEASANT.index("Speed")]))
    assert "line 12: level is missing" in refused(write("p.txt", PEASANT + SCORES))


def test_purple_sorcerer_json():
    scores = {f"{name}Score": "5" for name in ("strength", "agility", "stamina", "personality", "intelligence", "luck")}
    peasant = scores | {
        "occTitle": "Ostler",
        "saveReflex": "-2",
        "saveFort": "-2",
        "saveWill": "-2",
        "luckySign": "Birdsong (x)",
    }
    assert (
        saves(write("a.json", json.dumps(peasant)), write("b.txt", json.dumps({"characters": [peasant]})))
        == [[8, 8, 8]] * 2
    )


def dcc_actor(ref=None, config=None, **fields):
    save = {"classBonus": "1", "otherBonus": "", "override": "", "value": "+6"}
    system = {
        "abilities": {key: {"value": 13} for key in ("str", "agl", "sta", "per", "int", "lck")},
        "saves": {"ref": save | (ref or {}), "frt": save, "wil": save},
        "details": {"level": {"value": 1}, "birthAugur": "Struck by lightning (Reflex)", "birthAugurLuckMod": 2},
        "class": {"className": "Elf"},
        "config": config or {},
    }
    return party({"name": "Ilse", "type": "Player", "system": system} | fields)


def effect(value, mode=2, **fields):
    return {
        "name": "Blessing",
        "changes": [{"key": "system.saves.ref.otherBonus", "mode": mode, "value": value}],
    } | fields


@pytest.mark.parametrize(
    ("actor", "reflex"),
    [
        ({}, 12),
        ({"ref": {"classBonus": 3}}, 14),
        ({"ref": {"otherBonus": "+2"}}, 14),
        ({"ref": {"override": 0}}, 10),
        ({"config": {"computeSavingThrows": False}}, 16),
        ({"effects": [effect("@system.details.birthAugurLuckMod")]}, 14),
        ({"ref": {"classBonus": 3}, "effects": [effect("@system.details.birthAugurLuckMod")]}, 14),
        ({"effects": [effect("1", origin="Item.x")], "items": [{"_id": "x", "effects": [effect("1")]}]}, 13),
        ({"effects": [effect("-1"), effect("5", disabled=True)]}, 11),
        ({"items": [{"effects": [effect("1")]}, {"system": {"equipped": False}, "effects": [effect("5")]}]}, 13),
    ],
)
def test_foundry_dcc_saves_are_worked_out_as_foundry_does(actor, reflex):
    assert saves(dcc_actor(**actor))[0][0] == reflex


@pytest.mark.parametrize("unknown", [effect("1d4"), effect("2", mode=1), effect("@system.nothing")])
def test_an_effect_that_cannot_be_worked_out_is_named(unknown):
    assert '"Blessing"' in refused(dcc_actor(effects=[unknown]))


def ability_effect(value, **change):
    return {"name": "Haste", "changes": [{"key": "system.abilities.agl.otherMod", "mode": 2, "value": value} | change]}


@pytest.mark.parametrize(
    ("an_effect", "reflex"),
    [
        (ability_effect("3"), 13),
        (ability_effect("30"), 17),
        (ability_effect("4", type="subtract", mode=None), 11),
        (effect("@system.abilities.lck.mod"), 13),
        (effect("5", duration={"expired": True}), 12),
    ],
)
def test_foundry_effects_on_scores_and_expired_ones(an_effect, reflex):
    assert saves(dcc_actor(effects=[an_effect]))[0][0] == reflex


def test_a_foundry_npc_adds_its_other_bonus_and_a_party_is_no_character():
    assert saves(dcc_actor({"otherBonus": "2"}, {"computeSavingThrows": False}, type="NPC")) == [[18, 16, 16]]
    assert "holds no characters" in refused(dcc_actor(type="Party"))


def ose_actor(score, kind="character"):
    scores = {key: {"value": score} for key in ("str", "int", "wis", "dex", "con", "cha")}
    system = {"details": {"class": "Paladin", "level": 2}, "saves": {"death": {"value": 10}}}
    return party({"name": "Aldous", "type": kind, "system": system | ({"scores": scores} if score is not None else {})})


def test_foundry_ose():
    assert saves(ose_actor("10")) == [[14, 12, 14, 12, 12, 12]]
    monster = {"name": "Ogre", "type": "monster", "system": {"hp": {"hd": "4d8+1"}, "saves": {"death": {"value": 10}}}}
    assert saves(party(monster)) == [[9, 7, 7, 8, 11, 7]]
    assert '"Aldous" is a blank actor' in refused(ose_actor(0))
    assert '"Aldous" (a Foundry monster, with no saves of its own)' in refused(ose_actor(None, "monster"))


def test_a_line_midway_between_blocks_is_refused():
    assert "Does it count for Ostler" in refused(write("p.txt", f"{PEASANT}\nBonus: all +1\n\n{PEASANT}"))


def test_lines_above_a_banner_go_with_the_block_below_it():
    assert saves(write("p.txt", f"{PEASANT}\nBonus: all +1\nGenerator Settings\nSource: x\n\n{PEASANT}")) == [
        [8, 11, 10],
        [9, 12, 11],
    ]
