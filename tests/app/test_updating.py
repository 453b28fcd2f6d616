"""Files that come into a party that has characters already."""

import pytest
from app_support import BRAN, PARTIES, WREN, Tab, on_disk, started, table
from support import ROOT, picture

from savecards.folders.zips import zipped


def after(first, typed, second, more):
    tab = Tab()
    tab.drop({"week 1.csv": table(f"{BRAN},{first}", more=more)})
    tab.type("Bran", **typed)
    tab = Tab(started(), tab.party)
    tab.drop({"week 2.csv": table(f"{BRAN},{second}", more=more)})
    return tab


def test_a_newer_file_keeps_what_was_added_here():
    tab = Tab()
    tab.drop({"week 1.csv": table(BRAN, WREN)})
    tab.type("Bran", secret="all -2", bonus="poison +4")
    tab.upload("portrait", "face.png", picture("red"), "Bran")
    tab.do("status", "Wren", status="dead")
    before = on_disk("Tuesday")
    arrival = tab.drop({"week 2.csv": table(WREN, BRAN.replace(",3,", ",4,"), BRAN.replace("Bran", "Cy"))})
    offered = [
        (one["who"], one["is_new"], [change["heading"] for change in one["changes"]]) for one in arrival["updates"]
    ]
    assert offered == [("Wren", False, []), ("Bran", False, ["level"]), ("Cy", True, [])]
    assert on_disk("Tuesday")[:2] == [before[0] | {"level": "4"}, before[1]]
    tab.do("undo")
    assert on_disk("Tuesday") == before


@pytest.mark.parametrize(
    ("first", "typed", "second", "bonus"),
    [
        ("all +1", "all +1; poison +4", "all +2", "poison +4; all +2"),
        ("all +1", "all +1; poison +4", "", "poison +4"),
        ("all +1", "", "all +1", None),
        ("", "all +1", "all +2", "all +2"),
        ("", "all -1", "all +1", "all -1; all +1"),
        ("", "all +1", "all +1; fear +2", "all +1; fear +2"),
    ],
)
def test_bonuses_are_merged_entry_by_entry(first, typed, second, bonus):
    assert after(first, {"bonus": typed}, second, "bonus").row("Bran").get("bonus") == bonus


def test_a_ring_that_leaves_the_file_leaves_the_targets():
    assert after("ring of protection +1", {"hp": "9"}, "rope", "items").targets("Bran")["str"] == 19


def test_a_file_without_a_column_takes_nothing_from_it():
    tab = Tab()
    tab.drop({"week 1.csv": table(f"{BRAN},all +1,a spy", more="bonus,secret")})
    tab.drop({"players.csv": table(BRAN)})
    assert tab.row("Bran").items() >= {("bonus", "all +1"), ("secret", "a spy")}


def test_a_change_made_here_outlasts_a_file_that_has_not_changed():
    tab = after("8", {"hp": "12", "level": "4", "name": "Sir Bran"}, "9", "hp")
    assert [(row["name"], row["level"], row["hp"]) for row in tab.rows.values()] == [("Sir Bran", "4", "9")]


@pytest.mark.parametrize(("answer", "target"), [(0, 20), (1, 19)])
def test_an_answer_outlasts_the_next_file(answer, target):
    tab = Tab()
    for carried in ("ring of protection +1", "ring of protection +1", '"ring of protection +1, rope"'):
        tab.drop({"p.csv": table(f"{BRAN},{carried}", more="Equipment (mule)")})
        if "(" not in tab.row("Bran")["Equipment (mule)"]:
            assert "rope" not in carried
            tab.type("Bran", **tab.review("Bran")["problems"][0]["answers"][answer]["cells"])
        assert tab.targets("Bran")["str"] == target
    tab.drop({"p.csv": table(f"{BRAN},", more="Equipment (mule)")})
    assert tab.targets("Bran")["str"] == 19


def test_a_portraits_name_alone_does_not_replace_a_picture():
    tab = Tab()
    tab.drop({"p.csv": table(BRAN)})
    tab.upload("portrait", "face.png", picture("red"), "Bran")
    newer = {"p.csv": table(f"{BRAN},art/new.png", more="portrait")}
    tab.drop(newer)
    assert tab.row("Bran")["portrait"] == "portraits/face.png"
    tab.drop(newer | {"new.png": picture("blue")})
    assert (PARTIES / "Tuesday" / tab.row("Bran")["portrait"]).read_bytes() == picture("blue")


def test_a_peasant_named_here_is_still_the_files_peasant():
    funnel = "occupation,agi,sta,per,luck\nBaker,9,10,11,12\nCooper,13,8,7,6\n"
    tab = Tab(game="dcc")
    tab.drop({"funnel.csv": funnel})
    tab.type("Cooper", name="Odo")
    tab.drop({"funnel.csv": funnel.replace("Baker,9,10,11,12\n", "").replace(",6", ",5") + "Miller,9,9,9,9\n"})
    assert [(row["occupation"], row["luck"]) for row in tab.rows.values()] == [
        ("Baker", "12"),
        ("Cooper", "5"),
        ("Miller", "9"),
    ]


def test_an_old_total_does_not_hold_back_a_new_level():
    tab, headings = Tab(game="dcc"), "name,class,level,agi,sta,per,ref,fort,will\n"
    tab.drop({"p.csv": headings + "Hrolf,warrior,1,10,10,10,1,3,0\n"})
    tab.drop({"p.csv": headings + "Hrolf,warrior,3,10,10,10,1,2,1\n"})
    assert list(tab.targets("Hrolf").values()) == [11, 12, 11]


def test_every_file_that_fails_is_told_and_the_rest_come_in():
    tab = Tab()
    bad = {
        "a.txt": "A dark night.",
        "b.toml": "[granular]\nname_levl = 3",
        "logo.png": "no",
        "c.zip": "PK",
        "d.csv": "",
    }
    arrival = tab.drop(bad | {"p.csv": table(BRAN)})
    assert all(any(name in problem for problem in arrival["problems"]) for name in bad) and len(tab.rows) == 1


def test_a_dropped_folder_is_a_party_or_else_its_files():
    tab = Tab()
    assert "notes.docx" in tab.drop({"club/a.csv": table(BRAN), "club/notes.docx": "x"})["account"][0]
    tab.drop({"Friday/party.csv": table(WREN), "Friday/savecards.toml": 'version = 1\npaper = "a5"'})
    assert [on_disk(name)[0]["name"] for name in ("Tuesday", "Friday")] == ["Bran", "Wren"] and tab.view["options"][
        "paper"
    ] == ["a5"]


def test_a_zip_that_2_0_0_saved_opens_whole():
    tab = Tab()
    tab.drop({"party.zip": (ROOT / "tests/released/app-1/party.zip").read_bytes()})
    assert [row["name"] for row in tab.rows.values()] == ["Bran", "Иван", "Hob", "Unfinished"]
    assert tab.row("Иван")["items"] == "rope, ring of protection +1" and tab.review("Hob")["isGone"]
    assert tab.targets("Bran")["str"] == 20 and not tab.review("Bran")["notes"]
    assert tab.view["files"] == {"logo": "logo.svg", "rules": "house.toml"}


def test_a_zip_that_could_not_be_opened_leaves_no_party():
    arrival = Tab().drop({"x.zip": zipped({"party.csv": b"", "savecards.toml": b"version = 1"})})
    assert "is empty" in arrival["problems"][0] and [path.name for path in PARTIES.iterdir()] == ["Tuesday"]
