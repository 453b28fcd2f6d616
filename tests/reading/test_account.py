"""Everything is used, or left out and named, or an error."""

import copy
import csv
import io
import json
import random
from datetime import date
from pathlib import Path

import openpyxl
import pytest
import yaml
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.comments import Comment
from openpyxl.styles import Font
from support import (
    FIGHTER,
    GRANULAR,
    MERTRAND,
    WARRIOR,
    form,
    loaded,
    party,
    problems,
    refused,
    run,
    said,
    shown,
    write,
)

import savecards

ANN, BOB = FIGHTER | {"name": "Ann"}, FIGHTER | {"name": "Bob"}
FORMATS = ["csv", "turned.csv", "xlsx", "yaml", "json", "txt", "md", "pdf"]
HEADINGS = [
    "bonus",
    "items",
    "notes",
    "Magic Items",
    "hp",
    "ac",
    "player",
    "Backstory",
    "XP",
    "Misc",
    "Ring",
    "status",
    "",
]
WORDINGS = [
    "poison +4",
    "+4 vs poison",
    "Ring of protection +4",
    "rope, +4 to all saves",
    "She has +4 to saves against poison.",
]


def as_rows(people):
    headings = list(dict.fromkeys(heading for one in people for heading in one))
    return [headings, *([one.get(heading, "") for heading in headings] for one in people)]


def as_xlsx(sheets, finish=lambda book: None):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    finish(book)
    book.save(content := io.BytesIO())
    return content.getvalue()


def as_file(kind, people, loose_rows=(), at=0):
    """`loose_rows` go among the rows or lines, wherever `at` falls."""
    rows = as_rows(people)
    if kind == "turned.csv":
        rows = [list(row) for row in zip(*rows, strict=True)]
    if kind == "txt":
        rows = [[f"{key}: {value}" if key else value] for one in people for key, value in [*one.items(), ("", "")]]
    at %= len(rows) + 1
    rows[at:at] = loose_rows
    if kind in ("yaml", "json"):
        tree = {"characters": people} | ({"extra": loose_rows} if loose_rows else {})
        return json.dumps(tree, indent=1) if kind == "json" else yaml.safe_dump(tree, sort_keys=False)
    if kind == "pdf":
        fields = {f"{key or 'Text'} {n}": str(value) for n, one in enumerate(people, 1) for key, value in one.items()}
        return form(fields | {f"Box{n}": " ".join(map(str, row)) for n, row in enumerate(loose_rows, 7)})
    if kind == "xlsx":
        return as_xlsx({"Party": rows})
    if kind in ("txt", "md"):
        lines = [f"| {' | '.join(map(str, row))} |" if kind == "md" else " ".join(map(str, row)) for row in rows]
        return "\n".join([lines[0], "|---" * 9 + "|", *lines[1:]] if kind == "md" else lines)
    csv.writer(output := io.StringIO()).writerows(rows)
    return output.getvalue()


def outcome(kind, content):
    try:
        return loaded(f"party.{kind}", content)
    except savecards.UserError:
        return None


@pytest.mark.parametrize("kind", FORMATS)
def test_a_bonus_put_anywhere_is_counted_named_or_refused(kind):
    assert len(outcome(kind, as_file(kind, [ANN, BOB])).characters) == 2
    for seed in range(80):
        dice = random.Random(seed)
        people, wording, loose = copy.deepcopy([ANN, BOB]), dice.choice(WORDINGS), []
        if dice.random() < 0.7:
            heading = dice.choice(HEADINGS + list(ANN))
            people[seed % 2][heading] = f"{people[seed % 2].get(heading, '')} {wording}".strip()
        else:
            loose = [[""] * dice.randrange(3) + [wording]]
        content = as_file(kind, people, loose, dice.randrange(99))
        if found := outcome(kind, content):
            is_counted = any(one.hazards["Poison"]["CON"] == 21 for one in found.characters)
            assert is_counted or "+4" in said(found), (content, said(found))


@pytest.mark.parametrize("kind", FORMATS)
def test_a_character_put_anywhere_is_counted_named_or_refused(kind):
    hench = FIGHTER | {"name": "Hench", "con": 5}
    line = "Hench, Fighter 3: Str 13, Int 9, Wis 8, Dex 11, Con 5, Cha 10"
    for seed in range(80):
        dice = random.Random(seed)
        people, loose = copy.deepcopy([ANN, BOB]), []
        place = dice.randrange(5)
        if place == 0:
            people[seed % 2][dice.choice(HEADINGS)] = line
        elif place == 1 and kind in ("yaml", "json"):
            nested = dice.choice([hench, [hench], {"Hench": hench}, {"more": [[hench]]}])
            people[seed % 2][dice.choice(["retainers", "items", "notes", "misc", "stats", "hp"])] = nested
        elif place == 2:
            people.insert(dice.randrange(3), hench | dice.choice([{}, {"status": "dead"}, {"name": "# Hench"}]))
        else:
            loose = [[""] * dice.randrange(3) + dice.choice([[line], list(hench.values())])]
        content = as_file(kind, people, loose, dice.randrange(99))
        if found := outcome(kind, content):
            names = [one.name for one in found.characters]
            is_counted = any(one.targets["CON"] == 8 for one in found.characters)
            assert is_counted or "Left out" in said(found), (content, said(found))
            assert sum(one.targets["CON"] == 17 for one in found.characters) == 2, (content, names)


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"status": "Dead (session 4)"}, "dead"),
        ({"Status": "retired"}, "retired"),
        ({"Dead?": "x"}, "dead"),
        ({"isDead": True}, "dead"),
        ({"alive": "no"}, "dead"),
        ({"notes": "RIP"}, "dead"),
        ({"status": "Killed by a troll", "str": "x"}, "dead"),
    ],
)
def test_the_dead_are_left_out_and_named(fields, reason):
    assert run("show", party(ANN, BOB | fields)).stderr == f"party.json: 1 character. Left out: Bob ({reason}).\n"


@pytest.mark.parametrize(
    "fields", [{"status": "Dead tired"}, {"dead": "no"}, {"name": "Rip Van Winkle"}, {"Father": "dead"}]
)
def test_the_living_stay(fields):
    assert len(shown(party(ANN, BOB | fields))) == 2


def test_only_prints_the_dead_and_takes_a_player():
    path = party(ANN | {"player": "Pat"}, BOB | {"status": "dead", "player": "Pat"}, WARRIOR)
    assert [one["name"] for one in shown(path, "--only", "Bob")] == ["Bob"]
    assert [one["name"] for one in shown(path, "--only", "pat")] == ["Ann"]


def test_no_cap_hides_someone_who_is_left_out():
    for table in range(12):
        dead = [BOB | {"name": f"Bob{table}x{n}", "status": "dead"} for n in range(40)]
        party(ANN | {"name": f"Ann{table}"}, *dead, name=f"con/{table}.json")
    (line,) = run("show", "con").stderr.splitlines()
    assert line.startswith("12 files: 12 characters.") and line.count("(dead)") == 480


def test_one_error_on_many_rows_is_one_message():
    (line,) = refused(write("p.csv", GRANULAR + MERTRAND.replace("Fighter", "Figther") * 300)).splitlines()
    assert "p.csv, rows 2–301, column B: " in line


def test_characters_anywhere_in_a_tree():
    tree = {
        "characters": [ANN | {"retainers": [BOB]}],
        "friends": {"Cy": WARRIOR | {"name": ""}},
        "graveyard": [ANN | {"name": "Di"}],
    }
    found = loaded("p.json", json.dumps(tree))
    assert [one.name for one in found.characters] == ["Ann", "Bob", "Cy"] and "Di (dead)" in said(found)


def test_a_template_or_an_alias_is_no_second_character():
    text = "base: &base {ref: 0, fort: 0, will: NULL}\ncharacters:\n- &a {<<: *base, name: A, will: 1, hp: NULL}\nleader: *a\n"
    assert [(one.name, one.hp) for one in loaded("p.yaml", text).characters] == [("A", "")]


def test_hidden_struck_and_commented_cells():
    def finish(book):
        sheet = book["Party"]
        sheet.row_dimensions[3].hidden = True
        sheet["A4"].font = Font(strike=True)
        sheet["C2"] = CellRichText(TextBlock(InlineFont(strike=True), "1"), "2")
        sheet["A2"].comment = Comment("Likes cats", "GM")
        book["Old"].sheet_state = "hidden"

    rows = as_rows([ANN, BOB, ANN | {"name": "Cy"}])
    found = loaded("p.xlsx", as_xlsx({"Party": rows, "Old": as_rows([ANN | {"name": "Di"}])}, finish))
    assert [(one.name, one.level, one.party) for one in found.characters] == [("Ann", 2, "")]
    assert (
        "Left out: Bob (hidden), Cy (struck out), Di (hidden). Not used: struck-out text in cell C2, a comment"
        in said(found)
    )


def test_hidden_struck_and_commented_cells_of_an_ods():
    found = savecards.load(Path(__file__).with_name("marks.ods"))
    assert [(one.name, one.level) for one in found.characters] == [("Ann", 2)]
    assert "Left out: Bob (hidden), Cy (struck out). Not used: struck-out text in cell C2, a comment" in said(found)


def test_other_sheets():
    rows = as_rows([ANN])
    loot, log = [["Ring of protection +1", 500]], [["name", "class", "level", "XP"], ["Zed", "Thief", 2, 90]]
    assert 'Not used: sheet "Loot", XP, sheet "Log"' in said(
        loaded("p.xlsx", as_xlsx({"Party": rows, "Loot": loot, "Log": log}))
    )
    assert "may change a save" in problems("p.xlsx", as_xlsx({"Party": rows, "Loot": [["Ann", *loot[0]]]}))
    misspelt = as_xlsx(
        {"Party": rows, "Table 2": [["name", "class", "level", "strn", "intl", "wisd", "dext", "con", "cha"], rows[1]]}
    )
    assert 'sheet "Table 2"' in problems("p.xlsx", misspelt)
    assert len(loaded("p.xlsx", misspelt, ignore="Table 2").characters) == 1


@pytest.mark.parametrize(
    ("fields", "message"),
    [({"hp": "4-Mar"}, "is a date"), ({"hp": "#SPILL!"}, "formula with no result"), ({"ac": "#¡REF!"}, "formula")],
)
@pytest.mark.parametrize("kind", ["csv", "xlsx"])
def test_what_a_spreadsheet_made_of_a_value(fields, message, kind):
    assert message in problems(f"p.{kind}", as_file(kind, [ANN | fields]))


def test_a_real_date_and_a_sums_noise():
    assert "is a date" in problems("p.xlsx", as_file("xlsx", [ANN | {"hp": date(2026, 3, 4)}]))
    assert loaded("p.csv", as_file("csv", [ANN | {"str": "12.999999999999998"}])).characters[0].scores["STR"] == 13


def test_a_short_row():
    headings = "name,class,level,str,int,wis,dex,con,cha,hp,ac,notes\n"
    assert (
        len(loaded("p.csv", f"{headings}A,Fighter,3,13,9,8,11,14,10\nB,Fighter,3,13,9,8,11,14,10,19,4").characters) == 2
    )
    assert "row 3: has too few cells" in problems(
        "p.csv", f"{headings}B,Fighter,3,13,9,8,11,14,10,9,4\nA,Fighter,3,13,8,11,14,10,9,4"
    )


def test_encodings():
    content = GRANULAR + MERTRAND.replace("Mertrand", "Дарья")
    assert loaded("p.csv", content.encode("cp1251"), encoding="windows-1251").characters[0].name == "Дарья"
    assert loaded("p.csv", content.encode(), encoding="windows-1251").characters[0].name == "Дарья"
    assert "Read as Windows-1252: Äàðüÿ. If the letters look wrong, use --encoding" in said(
        loaded("p.csv", content.encode("cp1251"))
    )
    assert "is unknown" in run("show", write("p.csv", content), "--encoding", "rot13", status=2).stderr


def test_a_folders_other_files_are_named():
    party(ANN, name="club/party.json")
    write("club/others.numbers", "PK")
    assert "Not read: club/others.numbers" in run("show", "club").stderr


def test_parties_with_like_names_stay_apart():
    names = ["Table 1-12", "Table 11-2", "A+", "A-", "a+"]
    people = [ANN | {"party": name, "level": level} for level, name in enumerate(names)]
    assert [one["party"] for one in shown(party(*people))] == [*names[:4], "A+"]


def test_hirelings_save_by_the_book_unless_half_filled():
    text = "name,class,level,str,con,wis,dex,saves as\nTom,Normal Man,0\nSergeant,Fighter,2\nMule,,,,,,,F1\n"
    found = loaded("p.csv", text)
    assert [one.targets["STR"] for one in found.characters] == [5, 7, 7]
    assert "saving by the book: Tom, Sergeant, Mule" in said(found)
    assert [one.targets for one in loaded("again.csv", found.to_csv()).characters] == [
        one.targets for one in found.characters
    ]
    assert 'wis is missing for "Al"' in problems("p.csv", f"{text}Al,Fighter,1,12,9,,,")
    assert "differs from the class" in problems("p.csv", f"{text}Al,Fighter,1,12,9,9,9,F6")
    house = savecards.Source("house.toml", b"[granular]\naverage_score = 8")
    assert loaded("p.csv", text, rules=house).characters[0].targets["DEX"] == 8


def with_items(bonus, items):
    return loaded(
        "p.csv", f'name,class,level,str,wis,dex,con,bonus,items\nBran,Fighter,3,13,8,11,14,"{bonus}","{items}"'
    )


@pytest.mark.parametrize(("bonus", "target"), [("all +1 (bless)", 21), ("all +1 (ring)", 20), ("all +1", 20)])
def test_a_ring_is_the_given_bonus_unless_that_names_another_source(bonus, target):
    assert with_items(bonus, "Ring of protection +1").characters[0].targets["STR"] == target


def test_an_item_that_helps_a_save_by_no_stated_size_is_named():
    assert '"displacer cloak" is in no target' in said(with_items("", "rope, displacer cloak"))
    assert "no target" not in said(with_items("spell +2 (displacer cloak)", "rope, displacer cloak"))


def test_a_sentence_gives_only_its_item_as_the_source():
    party = with_items("", "She wears a cloak that gives +2 to saves vs. cold")
    assert party.characters[0].bonuses[0][:4] == ("all", 2, "cloak", "vs cold")
    assert "Printed to add when it applies: Bran's cloak +2 vs cold (items)." in said(party)


def test_explain_names_a_guardian_angel():
    party = loaded("p.csv", "name,level,ref,fort,will,augur\nOdda,0,0,0,0,Guardian angel (+2)")
    assert "Add when it applies: +2 to escape traps (Guardian angel)" in party.to_text(explain=True)
