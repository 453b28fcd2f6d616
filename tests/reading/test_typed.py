import io

import pikepdf
import pytest
from support import form, loaded, problems, process, refused, run, said, saves, shown, write

import savecards

SCORES = "Str 10, Int 15, Wis 10, Dex 9, Con 11, Cha 7"
ANA = f"Ana, Elf 2\n{SCORES}\n"
ANAS_TARGETS = [14, 19, 12, 11, 13, 9]
ULA = "Ula, Wizard 3\nStr 8, Agi 14, Sta 11, Per 9, Int 17, Luck 14\n"


# With average scores each level has its own targets, where the book gives three levels the same.
AVERAGE = savecards.Source("house.toml", b"[granular]\naverage_score = 10")


def read(text, **options):
    party = loaded("post.txt", text, rules=AVERAGE, **options)
    return {one.label: list(one.targets.values()) for one in party.characters}


def fighter(level):
    return [10 + 2 * level, *[10 + level] * 5]


@pytest.mark.parametrize(
    "text",
    [
        ANA,
        "Ana, E2: S 10 I 15 W 10 D 9 C 11 Ch 7",
        "Ana (2nd-level chaotic elf)\nSaves D12 W13 P13 B15 S15\nS10 I15 W10 D9 C11 Ch7\nPersonality: Curt",
        "---\nname: Ana\nclass: Elf\nlevel: 2\nstats:\n  str: 10\n  int: 15\n  wis: 10\n  dex: 9\n  con: 11\n  cha: 7\n---\n",
        "# Party\n\n| Name | Class | Lvl | S | I | W | D | C | Ch |\n|-|-|-|-|-|-|-|-|-|\n| [[Ana]] | Elf | 2 | **10** | 15 | 10 | 9 | 11 | 7 |",
        "## Ana\n*Elf 2*\n\n| Ability | Score | Mod |\n|---|---|---|\n| STR | 10 | 0 |\n| INT | 15 | +1 |\n| WIS | 10 | 0 |\n| DEX | 9 | 0 |\n| CON | 11 | 0 |\n| CHA | 7 | -1 |",
        "Name  Class  Level  STR  INT  WIS  DEX  CON  CHA\nAna   Elf    2      10   15   10   9    11   7",
        "Ana, Elf 2\n10 Strength\n15 Intelligence +1\n10 Wisdom\n9 Dexterity\n11 Constitution\n7 Charisma -1",
        "Ana, Elf 2\nSTR [3d6] = 10\nINT: 3d6 = 15\nWIS 10\nDEX ~~12~~ 9\nCON 11\nCHA 7",
        f"Ana, Elf\nLevel/XP: 2 / 4,500\n{SCORES}",
        f"## {ANA}## Spells\n### Level 1\n- Sleep",
        f"{ANA}Spells:\nLevel 1: Sleep, Shield\nLevel 3: Fly",
        f"{ANA}Modifiers: Int +1, Cha -1",
        f"{ANA}Equipment: mule (AC 7, HD 2, Save F1), ring mail +1, sword +1, +3 vs undead",
        f"{ANA}\n~~Bo, Thief 1~~\n~~{SCORES}~~",
        f"## {ANA}# Graveyard\n## Bo, Thief 1\n{SCORES}",
        f"{ANA}\n† Bo, Thief 1\n{SCORES}",
    ],
)
def test_forms_of_one_character(text):
    assert read(text) == {"Ana": ANAS_TARGETS}


@pytest.mark.parametrize(
    ("line", "level"),
    [
        ("Ogre: AC 5 [14], HD 4+1 (19hp), SV D10 W11 P12 B13 S14 (8), ML 10", 8),
        ("Ogre: AC 5, HD 4, SV 8/9/10/10/12 (F8)", 8),
        ("Ogre\nArmor Class: 5\nHit Dice: 4+1*\nSave As: Fighter: 8\nIntelligence: 6", 8),
        ("Ogre: AC 5, HD 4, Save: 8th level fighter, ML 11", 8),
        ("Ogre: AC 5, HD 4, Saving Throws: as Ftr 8", 8),
        ("Ogre (2) [AL C, AC 5, HD 4, ST F8]", 8),
        ("Ogre: AC 5, HD 4d8+1, ML 10", 4),
        ("Ogre: AC 9, HD 1, Save: 0 level human", 0),
        ("Ogre: AC 9, HD ½, ML 5", 0),
        ("2 ogre (AC 5, HD 4, Save F3) sleep here.", 3),
        ("Ogre: AC 7, HD 2, Save F1\nSpecial: Poison (+2 save)", 1),
    ],
)
def test_what_a_monster_saves_as(line, level):
    (ogre,) = loaded("foes.txt", line, rules=AVERAGE).characters
    assert (ogre.name, list(ogre.targets.values()), ogre.bonuses) == ("Ogre", fighter(level), ())


@pytest.mark.parametrize(
    "saves",
    [
        "SV Fort\n+2, Ref +12, Will -\n1",
        "SV F +2, R +12, W -1",
        "Saves: +12 Ref, +2 Fort, -1 Will",
        "Fort/Ref/Will: +2/+12/-1",
    ],
)
def test_a_dcc_monster(saves):
    text = f"Bog strider (4): Init +2; Atk bite +3 melee (1d6); AC 14; HD 2d8\n(hp 9); SP venom (DC 12 Fort save); {saves}; AL N."
    assert read(text) == {"Bog strider": [22, 12, 9]}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (f"{ANA}Henchman: Tom (AC 7, HD 1,\nhp 4, Save NM)\nHP 9", {"Ana": ANAS_TARGETS, "Tom": fighter(0)}),
        (f"{ANA}Mount: war horse (AC 7, HD 3, Save F2)", {"Ana": ANAS_TARGETS, "War horse": fighter(2)}),
        (f"{ANA}Retainer: Tom\nAC 7, HD 1, Save F1", {"Ana": ANAS_TARGETS, "Tom": fighter(1)}),
        (f"{ANA}Henchman: Pip, Elf 2, {SCORES}", {"Ana": ANAS_TARGETS, "Pip": ANAS_TARGETS}),
        (f"{ANA}Tom, Fighter 1", {"Ana": ANAS_TARGETS, "Tom": fighter(1)}),
        (f"{ULA}Familiar: cat (AC 14, Fort +0, Ref +4, Will +1)", {"Ula": [12, 11, 12], "Cat": [14, 10, 11]}),
        ("Zed (Gongfarmer) Str 9 Agi 13 Sta 7 Per 10 Int 12 Luck 16", {"Zed": [11, 9, 10]}),
    ],
)
def test_each_keeps_its_own_numbers(text, expected):
    assert read(text) == expected


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (f"{ANA}Str 17 with the gauntlets", "line 3: str is given twice"),
        ("Ana, Elf 2\n10 STR 15 INT 10 WIS 9 DEX 11 CON 7 CHA 9 HP", 'line 2: STR "10" can be read two ways'),
        ("Ana, Elf 2: 10, 15, 10, 9, 11, 7", "may be scores"),
        (ANA.replace("Con 11", "Con 11 (now 9)"), "two numbers"),
        (f"Name: Ana\nClass: Elf\nLevel: 3 -> 4\n{SCORES}", "line 3: level"),
        (f"Ana, Elf\n{SCORES}", "--level"),
        (f"Lia, Halfling Burglar 3\n{SCORES}", "is not one of this game's classes"),
        (f"{ANA}Retainer: Tom\nEquipment: ring of protection +1", "may change a save"),
        (ULA.replace("Luck 14", "Luck 14 (Lived through famine +1)"), "birth augur"),
        (f"{ULA}Saves: +2/+1/+2", "put Ref, Fort or Will before each"),
        ("Elwyn: AC 2; HD 7; Save C7 +1; ML 10", "saves as"),
        ("Gargoyle: AC 5, HD 4, Save: like a strong fighter", "can't be read"),
        ("Rat: Init +1; AC 12; HD 2d8; Act 1d20", "Ref, Fort and Will"),
    ],
)
def test_what_could_be_misread_is_refused(text, message):
    assert message in problems("post.txt", text)


def test_someone_with_nothing_to_save_with_is_named():
    assert "Left out: Mule (no scores)" in said(loaded("foes.txt", "Ogre: AC 5, HD 4, Save F4\nMule: AC 7, hp 9, ML 8"))


def test_prose_gets_one_line_with_a_form_that_works():
    (line,) = refused(write("post.txt", "The fighter has 3 torches, and the con starts at 10.")).splitlines()
    assert read(line.split('"')[1]) == {"Ann": [19, 12, 11, 14, 17, 13]}


def test_level_and_standard_input():
    result = run("show", "-", "--level", 2, "--format", "csv", input=f"Ana, Elf\n{SCORES}")
    assert result.stderr == "standard input: 1 character.\n" and "Ana,elf,2," in result.stdout


SHEET = {
    "Name": "Ana",
    "Character Class": " Elf - Veteran",
    "Level": "2",
    "STR": "10",
    "INT": "15",
    "WIS": "10",
    "DEX": "9",
    "CON": "11",
    "CHA": "7",
}


@pytest.mark.parametrize(
    "fields",
    [
        SHEET | {"Max HP": "9", "Death Save": "12", "Level 1": "2"},
        {f"{name} 2": value for name, value in SHEET.items()} | {"STR Melee Mod": "0", "Magic Save Mod 2": "0"},
        SHEET | {"INT": "+1", "INT Score": "15"},
    ],
)
def test_a_fillable_sheet(fields):
    assert saves(write("ana.pdf", form(fields))) == [ANAS_TARGETS]


def test_a_sheet_for_several_characters():
    fields = {
        f"{name}_{number}": value for number in (1, 2) for name, value in (SHEET | {"Name": f"No {number}"}).items()
    }
    assert [one["name"] for one in shown(write("two.pdf", form(fields)))] == ["No 1", "No 2"]


def test_pdfs_that_cannot_be_read():
    with pikepdf.open(io.BytesIO(form(SHEET))) as pdf:
        pdf.save(locked := io.BytesIO(), encryption=pikepdf.Encryption(user="x", owner="x"))
    assert "is encrypted" in problems("a.pdf", locked.getvalue())
    assert "if it is a scan" in problems("a.pdf", form({}))
    assert "damaged" in problems("a.pdf", b"%PDF-1.7\n1 0 obj")
    write("club/ana.pdf", form(SHEET))
    write("club/adventure.pdf", locked.getvalue())
    assert "adventure.pdf (is encrypted)" in said(savecards.load("club"))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "Hydra (5 heads): AC 5, HD 5, Save F5\nSergeant (F2): AC 4, hp 11",
            {"Hydra (5 heads)": fighter(5), "Sergeant": fighter(2)},
        ),
        ("it has AC 5, HD 5, Save F5\nSergeant (F2): AC 4, hp 11", {"#1": fighter(5), "Sergeant": fighter(2)}),
        (f"Dragon, young red: AC -1, HD 7, Save F7\n{ANA}", {"Dragon, young red": fighter(7), "Ana": ANAS_TARGETS}),
        (
            "- Nob, torchbearer, NH, 3 hp\n- Hilda, F1, 6 hp, AC 4",
            {"Nob, torchbearer": fighter(0), "Hilda": fighter(1)},
        ),
        (f"- Ana - Elf 2 - {SCORES}\n## Dead\n- Cal - Cleric 1 - {SCORES}", {"Ana": ANAS_TARGETS}),
        (f"Ana\nElf 2 (Swordmaster)\n{SCORES}", {"Ana": ANAS_TARGETS}),
        (f"## Ana\n*Elf 2* — played by Dave\n{SCORES}", {"Ana": ANAS_TARGETS}),
        (f"Ana the Elf (E2): AC 4; Save E2; {SCORES}", {"Ana": ANAS_TARGETS}),
        (f"{ANA}Her mentor was a level 9 fighter.", {"Ana": ANAS_TARGETS}),
        (f"{ANA}\nHugo\nFighter, level 2, lawful\nStatus: dead\n{SCORES}", {"Ana": ANAS_TARGETS}),
        (f"{ANA}\nHugo, Fighter 2\n{SCORES}\nKilled by a troll in May.", {"Ana": ANAS_TARGETS}),
        ("Bo, gongfarmer. Str 10, Agi 13, Sta 8, Per 10, Int 10, Luck 16", {"Bo": [11, 9, 10]}),
    ],
)
def test_neighbours_ranks_and_prose_take_nothing_from_a_character(text, expected):
    assert read(text) == expected


def test_a_higher_heading_ends_a_character():
    assert "line 5" in problems("p.md", f"### {ANA}\n# Party inventory\nItems: rope, ring of protection +1")


def test_a_save_that_a_monster_never_makes():
    assert "give +0" in problems("p.txt", "Clay warrior: Init +0; AC 12; HD 2d8; SV Fort +2, Ref +0, Will N/A; AL N.")


@pytest.mark.parametrize(
    "unit", ["Str ", "Str 1 ", "(", "|", "a: ", "+1 ", "~~a", "<a ", "9", "# x\n", "HD 1 ", "prose and prose. "]
)
def test_hostile_text_is_read_within_caps(unit):
    """At this size, work that grew with the square of the text would take hours."""
    caps = "import resource as r; r.setrlimit(r.RLIMIT_AS, (2**29,) * 2); r.setrlimit(r.RLIMIT_CPU, (30, 30))"
    result = process("show", write("p.txt", ANA + unit * (300_000 // len(unit))), before=caps)
    assert result.returncode in (0, 1) and "Traceback" not in result.stderr


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("p.txt", "Wisp: AC 5, HD 3, Saves D12 R13 H14 B15 S16 (6), ML 8"),
        ("p.txt", "\x1b[1mWisp\x1b[0m: AC 5, HD 3, Save F6"),
        ("p.csv", "name,hd,saves\nWisp,3,D10 W11 P12 B13 S14 (6)"),
        ("p.json", '{"name": "Wisp", "hd": "3*", "saves": "D10 W11 P12 B13 S14 (F6)"}'),
    ],
)
def test_the_bracket_after_the_classic_saves_wins_over_hit_dice(name, content):
    assert [(one.name, list(one.targets.values())) for one in loaded(name, content, rules=AVERAGE).characters] == [
        ("Wisp", fighter(6))
    ]


def test_a_sheets_own_arithmetic_is_no_bonus():
    sheet = "Name: Ana\\\\\nClass: Elf\nLevel: 2\nXP: 4100 [Bonus: +5%]\nSTR 10\nINT 15\nWIS 13  +1 Saves vs Magic\nDEX 9\nCON 11\nCHA 7\nArmor Class 4\nAC 9 8 7 6"
    (ana,) = loaded("p.txt", sheet).characters
    assert (ana.name, ana.targets["WIS"], ana.bonuses, ana.ac) == ("Ana", 15, (), "4")


def test_a_monsters_own_name_wins_over_its_rooms_heading():
    assert read("## Room 5\n> **Old Meg**, hedge witch - AC 9, HD 4, hp 9; Save F4") == {
        "Old Meg, hedge witch": fighter(4)
    }


def test_lines_of_one_form_keep_their_own_names_and_numbers():
    block = "{} (Fighter {})\nStr {} ({}), Int 9, Wis 8, Dex 11, Con 14, Cha 10, HP {}\nNotes: owes {} {{1,200}} gp\n"
    people = [("Kazul", 3, 13, "+1", 7, "Odo Brask"), ("Mirren", 3, 9, "+0", 112, "Wat Tyler")]
    party = loaded("p.txt", "\n".join(block.format(*one) for one in people))
    assert [(one.name, one.scores["STR"], one.hp, one.notes) for one in party.characters] == [
        (name, score, str(hp), f"owes {lender} {{1,200}} gp") for name, _, score, _, hp, lender in people
    ]


def test_numbers_before_their_labels_may_wrap_after_the_first():
    (hob,) = loaded("p.txt", "Name: Hob\nClass: Dwarf\nLevel: 2\n4\nAgi 5 Sta 12 Per 15 Int 6 Luck 14 Str").characters
    assert (hob.scores["AGI"], hob.scores["STR"]) == (4, 14)
