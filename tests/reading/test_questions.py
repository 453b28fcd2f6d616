"""What is counted, what is asked, and how a question is answered."""

import json

import pytest
from support import FIGHTER, WARRIOR, copy_of_the_package, loaded, party, problems, process, refused, run, said, write

BRAN = "Bran, Fighter 3\nStr 13, Int 9, Wis 8, Dex 11, Con 14, Cha 10\n"
MULE = FIGHTER | {"Equipment (mule)": "ring of protection +1"}


def one(fields, base=FIGHTER, **options):
    (character,) = loaded("p.json", json.dumps([base | fields]), **options).characters
    return character


@pytest.mark.parametrize(
    ("fields", "strength"),
    [
        ({"items": "ring of protection +1 (gift from Mira)"}, 20),
        ({"items": "Ring of Protection (+2 AC, +1 saves)"}, 20),
        ({"items": "ring of protection +1", "bonus": "all +2 (cloak)"}, 22),
        ({"items": "ring of protection +1", "bonus": "all +1"}, 20),
        ({"bonus": "all -1 until remove curse"}, 18),
        ({"Save mod": "1"}, 20),
        ({"GM notes": "all -1 (cursed ring)"}, 18),
        ({"items": [{"name": "ring of protection +1", "sold": False}]}, 20),
    ],
)
def test_what_is_understood_is_counted(fields, strength):
    assert one(fields).targets["STR"] == strength


@pytest.mark.parametrize(
    "fields",
    [
        {"items": "ring of protection +1 (lost)"},
        {"items": "Lost: sword, ring of protection +1"},
        {"items": "ring of protection +1 (lent to Bob)"},
        {"items": "Ring of protection +1. Sold it."},
        {"Items (sold)": "ring of protection +1"},
        {"Wish list": "ring of protection +1"},
        {"items": [{"name": "ring of protection +1", "quantity": 0}]},
    ],
)
def test_what_is_plainly_not_in_use_is_named(fields):
    found = loaded("p.json", json.dumps([FIGHTER | fields]))
    assert found.characters[0].targets["STR"] == 19 and "Not counted: Bran's" in said(found)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("p.json", json.dumps([MULE])),
        ("p.json", json.dumps([FIGHTER | {"items": [{"name": "ring of protection +1", "bonded": False}]}])),
        ("p.json", json.dumps([FIGHTER | {"items": "ring of protection +1", "bonus": "all +2"}])),
        ("p.txt", "Hrolf, Warrior 3\nAgi 10, Sta 14, Per 7\nBerserk: Fort +2"),
    ],
)
def test_anything_else_is_asked_and_never_to_be_deleted(name, content):
    message = problems(name, content)
    assert "(counted)" in message and "--skip-unsure" in message
    assert not any(word in message.lower() for word in ("delete", "remove"))


def test_a_bonus_in_a_sentence_is_in_no_target():
    found = loaded("p.txt", f"{BRAN}\nHe once wore a ring of protection +1.")
    assert found.characters[0].targets["STR"] == 19 and "is in no target" in said(found)


@pytest.mark.parametrize(("answer", "strength"), [("(counted)", 20), ("(not counted)", 19)])
def test_an_answer_stands_after_its_entry(answer, strength):
    assert one({"Equipment (mule)": f"ring of protection +1 {answer}"}).targets["STR"] == strength


def test_skip_unsure_answers_no_and_leaves_out_whoever_has_a_fault():
    path = party(MULE, {"name": "Hydra", "hd": "5 to 12"}, WARRIOR)
    assert "Equipment (mule)" in refused(path)
    result = run("show", path, "--skip-unsure", "--format", "json")
    shown = json.loads(result.stdout)["characters"]
    assert [character["name"] for character in shown] == ["Bran", "Hrolf"] and shown[0]["targets"]["STR"] == 19
    assert "Left out: Hydra (hd" in result.stderr and "Taken as no" in result.stderr
    assert "Not used: Equipment" not in result.stderr


@pytest.mark.parametrize("typed", ["Fort -1", "Fort −1", "Fort: -1", "Fort –1", "Fort - -1"])
def test_a_minus_is_kept_however_it_is_typed(typed):
    (ghoul,) = loaded("p.txt", f"Ghoul: AC 12; HD 2d6; SV {typed}, Ref +0, Will +2; AL C").characters
    assert ghoul.targets["FORT"] == 9


@pytest.mark.parametrize("typed", ["Fort - 1", "Fort: - 1", "Fort – 1"])
def test_a_dash_apart_from_its_number_is_asked_of(typed):
    assert "may be a minus" in problems("p.txt", f"Ghoul: AC 12; HD 2d6; SV {typed}, Ref +0, Will +2; AL C")


@pytest.mark.parametrize(
    ("wisdom", "modifier"),
    [(3, -3), (4, -2), (5, -2), (6, -1), (8, -1), (13, 1), (15, 1), (16, 2), (17, 2), (18, 3)],
)
def test_a_sheets_own_modifier_for_wisdom_is_no_bonus(wisdom, modifier):
    found = loaded("p.json", json.dumps([FIGHTER | {"wis": wisdom, "Magic saves": f"{modifier:+}"}]))
    assert found.characters[0].bonuses == () and found.account.notes == []


@pytest.mark.parametrize(("wisdom", "modifier"), [(9, -1), (12, 1)])
def test_any_other_size_gets_a_note(wisdom, modifier):
    assert "in no target" in said(
        loaded("p.json", json.dumps([FIGHTER | {"wis": wisdom, "Magic saves": f"{modifier:+}"}]))
    )


@pytest.mark.parametrize("field", ["status", "notes"])
@pytest.mark.parametrize("text", ["killed but raised", "Killed by a troll, raised at the temple"])
def test_the_raised_are_printed(field, text):
    assert one({field: text}).name == "Bran"


@pytest.mark.parametrize(("dice", "poison"), [("1-1", 7), ("½", 7), ("1", 9), ("1+1", 9)])
def test_less_than_one_hit_die_saves_as_a_normal_human(dice, poison):
    assert one({"hd": dice}, base={"name": "Goblin"}).hazards["Poison"] == {"CON": poison}


def test_a_graveyard_ends_at_the_next_heading():
    people = [BRAN.replace("Bran", name) for name in ("Ann", "Bob", "Cy")]
    found = loaded("p.md", "# Party\n\n{}\n# Graveyard\n\n{}\n# Newcomers\n\n{}".format(*people))
    assert [character.name for character in found.characters] == ["Ann", "Cy"] and "Bob (dead)" in said(found)


def test_a_class_or_a_code_in_passing_is_no_one():
    table = "| Level | Ref | Fort | Will |\n|-|-|-|-|\n" + "".join(f"| {n} | +1 | +{n} | +0 |\n" for n in range(1, 6))
    found = loaded("p.md", f"Room C4\n\nLooking for: Cleric 3\n\n{BRAN}")
    assert [character.name for character in found.characters] == ["Bran"]
    assert [character.name for character in loaded("p.md", f"{BRAN}\n# Warriors\n\n{table}").characters] == ["Bran"]


@pytest.mark.parametrize(
    ("line", "name", "count", "attacks"),
    [
        ("Sack thief (6): AC 7, HD 1, #AT 1 club, Save T1", "Sack thief", 6, "1 club"),
        ("At night: 3 Kobolds. AC 7, HD 1 (4hp each), Att 1 × club (1d4), ML 6", "Kobolds", 3, "1 × club (1d4)"),
        ("**Worm** Init +2; Atk bite +4; AC 14; HD 1; SV Fort +5, Ref +0, Will +3", "Worm", 0, "bite +4"),
    ],
)
def test_a_stat_line_as_adventures_print_it(line, name, count, attacks):
    (foe,) = loaded("p.md", f"{line}, AL C. Immune to poison.").characters
    assert (foe.name, foe.stat_line.count, foe.stat_line.attacks, foe.stat_line.hit_dice) == (name, count, attacks, "1")
    assert foe.is_immune_to("Poison")


def test_a_level_past_the_classs_top_is_printed_with_a_note():
    found = loaded("p.json", json.dumps([FIGHTER | {"class": "halfling", "level": 9}]))
    assert found.characters[0].level == 9 and "top level of 8" in said(found)


def test_a_way_to_type_a_level_and_a_word_for_sold_each_go_in_one_place():
    environment = copy_of_the_package()
    path = write(
        "p.csv", "Name;Klasse;Stufe;ST;IN;WE;GE;KO;CH;Ausrüstung\nBo;Dieb;#3;9;9;9;9;9;9;Schutzring +1 (verhökert)"
    )
    assert process("show", path, env=environment).stderr.count("error: p.csv") == 2

    for file, old, new in [
        (
            "grammar/rules.py",
            "| LEVEL_LETTER level:(NUMBER&GLUED)",
            "| LEVEL_LETTER level:(NUMBER&GLUED) | '#' level:(NUMBER)",
        ),
        ("words/lexicons/de.toml", "verkauft", "verkauft, verhökert"),
    ]:
        source = path.with_name("copy") / "savecards/reading" / file
        source.write_text(source.read_text("utf-8").replace(old, new, 1), "utf-8")
    result = process("show", path, env=environment)
    assert "Level 3 thief" in result.stdout and "Not counted" in result.stderr


@pytest.mark.parametrize(
    ("headings", "cells"),
    [("Roll | Score | Modifier", "4, 6, 4 | 14 | +1 to hit"), ("Mod | Score", "+1 | 14"), ("Max | Current", "15 | 14")],
)
def test_a_table_of_scores_is_read_by_its_headings(headings, cells):
    rows = [f"| {score} | {cells} |" for score in ("Str", "Int", "Wis", "Dex", "Con", "Cha")]
    (bo,) = loaded("p.md", "\n".join(["# Bo, Elf 3", f"| Stat | {headings} |", "|-|-|-|", *rows])).characters
    assert set(bo.scores.values()) == {14}


def test_the_dice_of_a_score_are_not_the_score():
    assert "holds two numbers" in problems("p.txt", BRAN.replace("Str 13,", "Str 4, 6, 3 = 13\n"))


def test_a_foundry_monster_that_says_what_it_saves_as():
    system = {"hp": {"hd": "5"}, "details": {"saveAs": "magic_user 2"}}
    bear = one({"type": "monster", "system": system}, base={"name": "Bear"})
    assert (bear.class_name, bear.level) == ("magic-user", 2)


def test_a_bonus_beside_what_a_monster_saves_as_is_counted():
    (berserker,) = loaded("p.txt", "Berserker: AC 7, HD 1+1, Save F1 (+2 to all saves), ML 12").characters
    assert berserker.hazards["Poison"] == {"CON": 11}


def test_two_columns_of_a_page_run_together_give_no_traceback():
    text = "Hydra\nArmor Class: 5\nHit Dice: 9 (L)\nDamage: See below Damage: See below"
    assert loaded("p.txt", text).characters[0].stat_line.attacks == "See below"


def test_a_condition_beside_a_bonus_keeps_it_out_of_the_targets():
    bran = one({"bonus": "all +2", "Condition": "only while raging"})
    assert bran.targets["STR"] == 19 and bran.bonuses[0].situation == "only while raging"
