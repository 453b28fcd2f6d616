import pytest
from support import (
    DCC,
    FIGHTER,
    GRANULAR,
    MERTRAND,
    MERTRAND_TARGETS,
    ODDA,
    WARRIOR,
    party,
    refused,
    run,
    saves,
    shown,
    write,
)


def test_the_documented_json():
    mertrand, odda = shown(write("a.csv", GRANULAR + MERTRAND), write("b.csv", DCC + ODDA))
    hazards = mertrand.pop("hazards")
    assert mertrand == {
        "name": "Mertrand",
        "variant": "granular",
        "class": "fighter",
        "level": 3,
        "targets": MERTRAND_TARGETS,
    }
    assert (hazards["Force"], hazards["Poison"], len(hazards)) == ({"STR": 20, "DEX": 15}, {"CON": 22}, 13)
    assert (odda["targets"], odda["hazards"]["Force"]) == ({"REF": 14, "FORT": 11, "WILL": 10}, {"REF": 14, "FORT": 11})


@pytest.mark.parametrize(
    "fields",
    [
        {"str": "13 (+1)", "wis": "8 (−1)"},
        {"str": "13.0", "dex": "11,0", "con": "1.4E+01"},
        {"level": "3rd"},
        {"level": "Lvl 3"},
        {"class": "Fighter 3", "level": None},
        {"class": "3rd-level Fighter"},
        {"class": " FIGHTER "},
        {"class": "Gladiator", "primary": "Strength"},
        {"bonus": "-"},
        {"bonus": "0"},
    ],
)
def test_values_as_typed(fields):
    assert saves(party(FIGHTER | fields)) == [[19, 12, 11, 14, 17, 13]]


@pytest.mark.parametrize("typed", ["MU", "Magic User", "M-U", "magicuser 3"])
def test_magic_users(typed):
    assert shown(party(FIGHTER | {"class": typed}))[0]["class"] == "magic-user"


@pytest.mark.parametrize(
    "bonus",
    [
        "poison +4",
        "+4 poison",
        "+4 vs. poison",
        "Poison: 4",
        "poison +5\npoison -1",
        "poison +4 (periapt)",
        ["poison +5", "poison −1"],
        {"poison": 4},
    ],
)
def test_bonuses_as_typed(bonus):
    hazards = shown(party(FIGHTER | {"bonus": bonus}))[0]["hazards"]
    assert (hazards["Poison"], hazards["Disease"]) == ({"CON": 21}, {"CON": 17})


@pytest.mark.parametrize(
    ("character", "message"),
    [
        (FIGHTER | {"str": "+2"}, "looks like a modifier"),
        (FIGHTER | {"str": "18/76"}, "two numbers"),
        (FIGHTER | {"str": "13.5"}, "whole number from 1 to 30"),
        (FIGHTER | {"str": "1,000"}, "whole number from 1 to 30"),
        (FIGHTER | {"str": 31}, "expected 1 to 30"),
        (FIGHTER | {"con": None}, "con is missing"),
        (FIGHTER | {"level": None}, "level is missing"),
        (FIGHTER | {"level": 37}, "expected 0 to 36"),
        (FIGHTER | {"class": None}, "class is missing"),
        (FIGHTER | {"class": "Fihgter"}, 'Did you mean "fighter"'),
        (FIGHTER | {"class": "Fighter 4"}, "says level 4"),
        (FIGHTER | {"class": "paladin"}, "needs `primary`"),
        (FIGHTER | {"primary": "LUCK"}, "is not an ability"),
        (FIGHTER | {"bonus": "+1"}, "bare number"),
        (FIGHTER | {"bonus": "posion +1"}, 'Did you mean "Poison"'),
        (FIGHTER | {"bonus": "poison 14"}, "may be a target"),
        (FIGHTER | {"bonus": "poison - 4"}, "may be a minus"),
        (FIGHTER | {"bonus": "all +1 poison +4"}, "has two sizes"),
        (WARRIOR | {"augur": "Lucky sign (Attack rolls) (+2)"}, "may be another augur"),
        (FIGHTER | {"bonsu": "all +1"}, 'Did you mean "bonus"'),
        (FIGHTER | {"variant": "dnd"}, "expected granular or dcc"),
        (FIGHTER | {"name": "x" * 201}, "limit of 200"),
        (FIGHTER | {"notes": "x" * 501}, "limit of 500"),
        (FIGHTER | {"Strength": 14}, "given twice"),
        (WARRIOR | {"class": "fighter"}, 'Did you mean "warrior"'),
        (WARRIOR | {"level": 11}, "past the tables"),
        (WARRIOR | {"agi": 0, "sta": 1, "per": 2}, "not modifiers"),
        (WARRIOR | {"augur": "Lucky sign", "luck": 16}, "needs its size"),
        (WARRIOR | {"augur": "Lucky sing (+1)"}, 'Did you mean "Lucky sign"'),
        ({"ref": 0, "fort": 0, "will": 0, "augur": "Survived a spider bite"}, "needs its size"),
        ({"ref": 12, "fort": 11, "will": 9}, "look like targets"),
        ({"ref": 1, "fort": 1}, "will is missing"),
        ({"name": "Bob", "class": "thief"}, "level is missing"),
    ],
)
def test_refusals_name_the_cause(character, message):
    assert message in refused(party(character))


def test_all_errors_come_at_once_with_their_places():
    errors = refused(
        write("p.csv", GRANULAR + "A,Fighter,x,13,9,8,11,14,10\n\nB,Theif,1,99,9,8,11,14,10\n")
    ).splitlines()
    assert [error.split(": ")[1] for error in errors] == [
        "p.csv, row 2, cell C2",
        "p.csv, row 4, cell D4",
        "p.csv, row 4, cell B4",
    ]


def test_what_may_be_left_out():
    peasant = FIGHTER | {"class": None, "level": 0, "int": None}
    assert saves(party(peasant, {"ref": "+2", "fort": "−1", "will": 0})) == [[13, None, 8, 11, 14, 10], [12, 9, 10]]


@pytest.mark.parametrize(
    ("augur", "expected"),
    [
        ("Lucky sign (Saving throws) (+1)", [12, 14, 11]),
        ("Lucky sign: Saving throws (-1)", [10, 12, 9]),
        ("Lucky sign: Fox’s cunning (Find/disable traps) (+2)", [11, 13, 10]),
        ("Wild child (Speed, each +1/-1 = +5'/-5' speed)", [11, 13, 10]),
        ("struck by lightning +2", [13, 13, 10]),
    ],
)
def test_augurs_as_typed(augur, expected):
    assert saves(party(WARRIOR | {"augur": augur})) == [expected]


def test_totals_win_and_a_difference_is_said_once():
    path = party(WARRIOR | {"ref": 3, "fort": 3, "will": 0})
    assert saves(path) == [[13, 13, 10]]
    assert run("show", path).stderr.count("ref +3 (tables: +1)") == 1


def test_high_totals_that_the_tables_confirm():
    halfling = {"class": "halfling", "level": 10, "agi": 18, "sta": 10, "per": 16, "ref": 9, "fort": 4, "will": 8}
    assert saves(party(halfling)) == [[19, 14, 18]]


def test_a_character_that_fits_both():
    both = FIGHTER | WARRIOR | {"class": "thief", "bonus": "dex +1; will +1"}
    assert saves(party(both)) == [[16, 12, 11, 18, 17, 13], [12, 12, 11]]
    assert [one["variant"] for one in shown(party(both | {"variant": "DCC", "bonus": "will +1"}))] == ["dcc"]
    assert [one["variant"] for one in shown(party(both), "--variant", "granular")] == ["granular"]
    assert [one["variant"] for one in shown(party(both | {"class": "warrior", "bonus": ""}))] == ["dcc"]
    assert "Did you mean" in refused(party(FIGHTER | {"class": "fihgter", "ref": 0, "fort": 0, "will": 0}))


def test_a_misspelt_text_field_is_only_a_note():
    assert 'Did you mean "notes"' in run("show", party(FIGHTER | {"ntoes": "x", "alignment": "Lawful"})).stderr
