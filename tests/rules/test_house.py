import re

import pytest
from support import FIGHTER, ROOT, WARRIOR, party, refused, run, shown, write

from savecards.rules.ruleset import load_rules


def under(rules, character):
    return shown(party(character), "--rules", write("house.toml", rules))[0]


@pytest.mark.parametrize(
    ("rule", "fields", "save", "target"),
    [
        ("name_level = 2", {"level": 5}, "DEX", 14),
        ("levels_per_step = 1", {"level": 12}, "DEX", 23),
        ("primary_multiplier = 3", {}, "STR", 22),
        ("multiply_past_name_level = false", {"level": 12}, "STR", 32),
        ("multiply_every_primary = false", {"class": "elf"}, "INT", 12),
        ('classes = { Warlock = ["cha"] }', {"class": "warlock"}, "CHA", 16),
        ('classes.paladin = ["STR", "Wisdom"]', {"class": "paladin"}, "WIS", 14),
    ],
)
def test_granular_settings(rule, fields, save, target):
    assert under(f"[granular]\n{rule}", FIGHTER | fields)["targets"][save] == target


@pytest.mark.parametrize(
    ("rule", "fields", "targets"),
    [
        ("base = 8", {}, [9, 11, 8]),
        ('classes.warrior = { WILL = "good" }', {}, [11, 13, 11]),
        ("progressions.poor = [0, 5, 5, 5, 5, 5, 5, 5, 5, 5, 5]", {}, [11, 13, 14]),
        ("modifiers.10 = 3", {}, [14, 13, 10]),
        ('augurs."Born at sea" = { save = ["REF"] }', {"augur": "Born at sea (+2)"}, [13, 13, 10]),
    ],
)
def test_dcc_settings(rule, fields, targets):
    assert list(under(f"[dcc]\n{rule}", WARRIOR | fields)["targets"].values()) == targets


def test_hazards_are_added_changed_and_removed():
    rules = (
        '[granular]\nremove_hazards = ["disease"]\nhazards.spell.save = ["INT"]\nhazards.Drowning = { save = ["CON"] }'
    )
    hazards = under(rules, FIGHTER | {"class": "magic-user", "bonus": "drowning +2"})["hazards"]
    assert (hazards["Spell"], hazards["Drowning"], "Disease" in hazards) == ({"INT": 15}, {"CON": 19}, False)


def test_a_score_that_a_house_hazard_uses_is_needed():
    house = write("house.toml", '[granular]\nhazards.Spell.save = ["INT"]')
    assert "int is missing" in refused(party(FIGHTER | {"int": None}), "--rules", house)


def test_naming_the_usual_dice_keeps_the_usual_dc_bands():
    assert not load_rules("[dcc]\ndice = [100, 30, 24, 20]")["dcc"].house


def test_dc_bands_replace_the_whole_table():
    rules = load_rules("[dcc]\ndc_bands = { 19 = 50, 5 = 16 }\ndice = [16, 20, 50]")["dcc"]
    assert [rules.die_for_dc(dc) for dc in (1, 18, 19, 30)] == [16, 16, 50, 50]


@pytest.mark.parametrize(
    ("rules", "message"),
    [
        ("[granular]\n\nname_levl = 3", r'line 3: .*Did you mean "name_level"'),
        ("[granula]", 'Did you mean "granular"'),
        ('[granular]\nhazards.Posion = { save = ["WIS"] }', 'Did you mean "Poison"'),
        ('[granular]\nhazards.Spell = { sav = ["INT"] }', 'Did you mean "save"'),
        ('[granular]\nremove_hazards = ["Desease"]', 'Did you mean "Disease"'),
        ('[dcc]\nhazards.Fear = { save = ["WIS"] }', '"WIS" is not one of "REF"'),
        ('[dcc]\nclasses.monk = { REF = "good" }', "also needs FORT and WILL"),
        ("[dcc]\ndc_bands = { 1 = 20, 16 = 50 }", "a d50 is not among the dice"),
        ("[dcc]\ndc_bands = { d20 = 15 }", "each band's lowest DC"),
        ("[dcc]\ndc_bands = { 1 = 20 }\ndc_smallest_die = 24", "line 3: .*only one of the two"),
        ("[dcc]\ndc_save_modifier = 99", "from -10 to 20"),
        ("[dcc]\ndice = [0]", "from 2 to 100"),
        ("[dcc]\nbase = true\nhighest_roll_fails = 1", r"(?s)line 2: .*line 3: "),
        ("[dcc\n", "not valid TOML.*line 1"),
        ("a = " + "[" * 5000, "not valid TOML"),
    ],
)
def test_mistakes(rules, message):
    assert re.search(message, refused(party(FIGHTER), "--rules", write("house.toml", rules)))


def test_the_starter_changes_nothing_until_its_lines_are_used():
    run("new", "house.toml")
    starter = (ROOT / "generator/savecards/starters/house.toml").read_text()
    assert not any(rules.house for rules in load_rules(starter).values())
    assert all(rules.house for rules in load_rules(re.sub(r"(?m)^# (?=\S+( at sea\")? = )", "", starter)).values())


@pytest.mark.parametrize("variant", ["granular", "dcc"])
def test_a_kit_prints_with_every_class_removed(variant):
    house = write("h.toml", f"[{variant}]\nremove_classes = {list(load_rules()[variant].class_names)}")
    classless = FIGHTER | {"primary": "STR"}, WARRIOR | {"ref": 1, "fort": 3, "will": 0}
    assert "screen.pdf" in run("kit", party(*classless), "--rules", house, "--backs", "fold").stdout
    assert "Known: none" in refused(party(FIGHTER, WARRIOR), "--rules", house)
