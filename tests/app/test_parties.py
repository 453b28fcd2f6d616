"""A party as one document: editing it, going back, and keeping it apart from the others."""

import io
import shutil
import zipfile
from pathlib import Path

import pytest
from app_support import BRAN, PARTIES, WREN, Tab, on_disk, started, table
from support import EXAMPLES, ROOT, pages, picture, run, saves, text, write

SVG = (EXAMPLES / "club/logo.svg").read_bytes()
TRIPLED = b"# Ours\n[granular]\nprimary_multiplier = 3  # agreed in May\nclasses.warlock = ['CHA']\n"


@pytest.fixture
def tab():
    one = Tab()
    one.drop({"p.csv": table(BRAN, WREN)})
    return one


@pytest.fixture
def full(tab):
    """With one of everything."""
    tab.type("Bran", items="rope, ring of protection +1", secret="all -2", XP="=1+1", notes=' a, "b"')
    tab.add(name="Unfinished")
    tab.do("add-column", heading="hp")
    tab.upload("portrait", "face.png", picture("red"), "Bran")
    tab.upload("logo", "crest.svg", SVG)
    tab.upload("rules", "mine.toml", TRIPLED)
    for option, *texts in (("lang", "de"), ("paper", "a4"), ("backs", "long-edge"), ("back_offset", "1,5", "")):
        assert tab.set(option, *texts)["refusals"] == []
    return tab


def names(tab):
    return [row.get("name") for row in tab.rows.values()]


def test_the_commands_print_the_folder_and_its_zip_as_the_app_does(full):
    assert 'back-offset = "1.5,0"' in (PARTIES / "Tuesday/savecards.toml").read_text()
    kit = zipfile.ZipFile(io.BytesIO(full.download("kit")))
    for given in (PARTIES / "Tuesday", write("Tuesday.zip", full.get("export").data)):
        run("kit", given)
        assert all(kit.read(path.name) == path.read_bytes() for path in Path("output").iterdir())
        for piece in ("tents", "odds", "reference"):
            run(piece, given, "-o", "one.pdf")
            assert full.download(piece) == Path("one.pdf").read_bytes()
    assert len(pages("output/cards.pdf")[0].images) == 1


def test_a_zip_comes_back_whole_as_a_party_of_its_own(full):
    other = Tab(full.client, name="Friday")
    other.drop({"Tuesday.zip": full.get("export").data})
    assert list(other.rows.values()) == list(full.rows.values()) and on_disk("Friday") == []
    assert [other.view[part] for part in ("columns", "options", "files")] == [
        full.view[part] for part in ("columns", "options", "files")
    ]
    assert other.download() == full.download() and on_disk("Tuesday 2")[0]["XP"] == "'=1+1"


def test_nothing_passes_to_another_party(full):
    cards = full.download()
    other = Tab(full.client, name="Friday")
    other.drop({"p.csv": table(f"{BRAN},portraits/face.png", more="portrait")})
    assert other.targets("Bran")["str"] == 19 and "isn’t here yet" in other.review("Bran")["notes"][0]
    other.drop({"face.png": picture("blue"), "house.toml": "[granular]\nname_level = 1"})
    assert other.targets("Bran")["str"] == 15 and not other.review("Bran")["notes"] and full.download() == cards


def test_every_change_is_undone_and_redone_by_name(full):
    def state():
        return [(PARTIES / "Tuesday" / name).read_bytes() for name in ("party.csv", "savecards.toml")], full.download()

    changes = {
        "Set Level of Bran to “4”": lambda: full.type("Bran", level="4"),
        "Raised Wren to level 4": lambda: full.do("level-up", "Wren"),
        "Moved Wren up": lambda: full.do("move", "Wren", isUp=True),
        "Sorted by Name": lambda: full.do("sort", heading="name"),
        "Marked Wren as dead": lambda: full.do("status", "Wren", status="dead"),
        "Removed the column Items, with its 1 cell": lambda: full.do("remove-column", heading="items"),
        "Set the house rule “Spell”: INT": lambda: full.do(
            "house-rule", path=["granular", "hazards", "Spell", "save"], text="INT"
        ),
        "Now using the house rules of new.toml": lambda: full.drop({"new.toml": "[granular]\nname_level = 1"}),
        "Went back to the built-in rules": lambda: full.do("remove-file", name="rules"),
        "Now using logo.png as the logo": lambda: full.drop({"logo.png": picture("green")}),
        "Gave Bran a portrait": lambda: full.upload("portrait", "face.png", picture("blue"), "Bran"),
        "Set Size to Tarot": lambda: full.set("size", "tarot"),
        "Deleted Unfinished": lambda: full.do("delete", "Unfinished"),
    }
    states = [state()]
    for change in changes.values():
        change()
        states.append(state())
        assert states[-1] != states[-2]
    for said, before in zip(reversed(changes), reversed(states[:-1]), strict=True):
        assert full.do("undo")["said"] == f"Undone: {said}" and state() == before
    for said, after in zip(changes, states[1:], strict=True):
        assert full.do("redo")["said"] == f"Redone: {said}" and state() == after


def test_a_run_of_keystrokes_is_one_step(tab):
    for typed in ("1", "14"):
        tab.send(tab.typing("Bran", level=typed) | {"typing": "a"})
    tab.do("undo")
    assert tab.row("Bran")["level"] == "3" and names(tab) == ["Bran", "Wren"]


def test_two_tabs_share_one_history_and_overwrite_nothing(tab):
    other = Tab(tab.client, tab.party)
    tab.type("Bran", level="4")
    (clash,) = other.type("Bran", level="5", hp="9")["clashes"]
    assert "changed elsewhere to “4”" in clash["message"] and on_disk("Tuesday")[0].items() >= {
        ("level", "4"),
        ("hp", "9"),
    }
    tab.do("delete", "Wren")
    assert "Deleted Wren" in other.do("undo", said=other.view["undo"])["refusals"][0]
    assert other.do("undo", said=other.view["undo"])["said"] == "Undone: Deleted Wren" and names(other) == [
        "Bran",
        "Wren",
    ]


def test_an_edit_that_is_sent_twice_is_made_once_even_after_a_restart(tab):
    edit = {"id": "once", "kind": "level-up", "row": tab.id_of("Bran")}
    tab.send(edit)
    again = Tab(started(), tab.party)
    again.send(edit)
    assert again.row("Bran")["level"] == "4"


def test_a_spreadsheet_programs_change_is_taken_in(tab):
    held = tab.typing("Wren", hp="7")
    sheet = table(WREN.replace(",3,", ",5,"), BRAN.replace("Bran", "Brân")).replace(",", ";").replace("name", "Name")
    write(PARTIES / "Tuesday/party.csv", sheet.encode("cp1252"))
    tab.send(held)
    assert names(tab) == ["Wren", "Brân"] and tab.row("Wren").items() >= {("level", "5"), ("hp", "7")}
    assert (PARTIES / "Tuesday/party.csv").read_text("utf-8-sig").startswith("Name;class;")
    tab.do("undo")
    assert "outside the app" in tab.do("undo")["said"] and names(tab) == ["Bran", "Wren"]


def test_a_sheet_that_is_more_than_a_table_is_read_as_the_commands_do_and_kept(tab):
    sheet = table(BRAN, "Graveyard", WREN)
    write(PARTIES / "Tuesday/party.csv", sheet)
    tab.send()
    assert tab.review("Wren")["isGone"]
    tab.type("Bran", hp="9")
    assert (PARTIES / "Tuesday/party (as it was).csv").read_text() == sheet and len(saves(PARTIES / "Tuesday")) == 1


@pytest.mark.parametrize(("lang", "variant"), [("de", "granular"), ("es", "dcc"), ("fr", "granular"), ("pt", "dcc")])
def test_a_folder_started_in_any_language_is_edited_as_it_is(lang, variant):
    run("new", PARTIES / "Mine", "--party", "--lang", lang, "--variant", variant)
    first_line = (PARTIES / "Mine/party.csv").read_text().splitlines()[0]
    client = started()
    tab = Tab(client, client.get("/api/parties").json["parties"][0][0])
    tab.type(names(tab)[0], secret="all -1", level="2")
    run("party", PARTIES / "Mine", "-o", "out.pdf")
    assert (PARTIES / "Mine/party.csv").read_text().startswith(first_line) and tab.download("party") == Path(
        "out.pdf"
    ).read_bytes()


def test_parties_are_renamed_copied_deleted_and_restored(full):
    cards = full.download()
    copy = Tab(full.client, full.post("copy").json["party"])
    assert "already a party" in copy.post("rename", name="tuesday").json["problems"][0]
    held = full.typing("Wren", hp="7")
    full.post("rename", name="Wednesday")
    newcomer = Tab(full.client, name="Tuesday")
    full.post("delete")
    assert "deleted" in full.send(held)["problems"][0] and newcomer.send()["shelf"]["deleted"] == [
        [full.party, "Wednesday"]
    ]
    full.post("restore")
    assert full.download() == copy.download() == cards
    full.send(held)
    assert on_disk("Wednesday")[1]["hp"] == "7" and on_disk("Tuesday") == [] and "hp" not in on_disk("Tuesday copy")[1]


def test_a_folder_copied_by_hand_is_another_party(tab):
    shutil.copytree(PARTIES / "Tuesday", PARTIES / "A copy")
    shelf = tab.type("Bran", hp="9")["shelf"]
    assert len(dict(shelf["parties"])) == 2 and "hp" in on_disk("Tuesday")[0] and "hp" not in on_disk("A copy")[0]


def test_a_peasants_number_lasts():
    tab = Tab(game="dcc")
    for occupation in ("Baker", "Cooper", "Miller", "Smith"):
        tab.add(occupation=occupation, ref="0", fort="1", will="0")
    tab.type("Baker", name="Odo")
    tab.do("delete", "Cooper")
    tab.do("move", "Smith", isUp=True)
    assert [tab.review(one)["label"] for one in ("Odo", "Miller", "Smith")] == ["Odo", "#3 Miller", "#4 Smith"]


def test_a_peasant_with_only_totals_gains_what_the_class_gives():
    tab = Tab(game="dcc")
    tab.add(name="Odo", ref="-1", fort="2", will="0")
    assert (
        tab.do("level-up", "Odo", className="warrior")["said"] == "Promoted Odo to warrior 1, with REF +1 and FORT +1"
    )
    assert tab.targets("Odo") == {"ref": 10, "fort": 13, "will": 10} and "totals" in tab.review("Odo")["notes"][0]
    for _ in range(2):
        tab.do("level-up", "Odo")
    assert saves(PARTIES / "Tuesday") == [[10, 14, 11]]


def test_the_house_rules_form_keeps_what_it_does_not_show(full):
    for path, value in ((["name_level"], "2"), (["hazards", "Spell", "save"], "INT"), (["highest_roll_fails"], "true")):
        assert full.do("house-rule", path=["granular", *path], text=value)["refusals"] == []
    rules = (PARTIES / "Tuesday/house.toml").read_bytes()
    assert all(line in rules for line in TRIPLED.splitlines()) and full.targets("Wren")["dex"] == 22
    assert full.do("house-rule", path=["granular", "name_level"], text="99")["refusals"]


@pytest.mark.parametrize(
    "rules", [None, EXAMPLES / "house.toml", ROOT / "tests/released/format-2/starter-in-full.toml"]
)
def test_every_setting_of_the_form_can_be_changed_and_put_back(tab, rules):
    if rules:
        tab.upload("rules", rules.name, rules.read_bytes())
    usual = tab.view["houseRules"]
    for setting in (one for form in usual for one in form["settings"]):
        other = next(one for one in setting["choices"] or ["true", "false"] if one != setting["value"])
        for value in (other, setting["value"]):
            assert tab.do("house-rule", path=setting["path"], text=value)["refusals"] == []
            shown = [
                one["value"]
                for form in tab.view["houseRules"]
                for one in form["settings"]
                if one["path"] == setting["path"]
            ]
            assert shown == [value]
    assert tab.view["houseRules"] == usual


def test_only_cards_that_are_out_of_date_are_marked_and_printed(tab):
    tab.download()
    tab.type("Bran", level="2")
    tab.type("Wren", secret="all -2")
    assert [tab.review(name)["outdated"] for name in ("Bran", "Wren")] == ["level 3 → 2", ""]
    said = text(*pages(write("out.pdf", tab.download(outdated="yes"))))
    assert "Bran" in said and "Wren" not in said and tab.review("Bran")["outdated"] == ""


def test_pictures_are_previewed_as_pictures_and_named_in_any_script(tab):
    tab.do("delete", "Wren")
    tab.type("Bran", name="Иван")
    tab.set("format", "png")
    preview = tab.get("preview?piece=cards").json
    assert preview["noun"] == "Picture" and tab.download().startswith(b"\x89PNG") and tab.about["name"] == "иван.png"


def test_a_crowds_quick_preview_is_the_same_picture():
    tab = Tab()
    tab.drop({"p.csv": table(*(BRAN.replace("Bran", f"Hero{number}") for number in range(40)))})
    for page in (0, 2, 9):
        quick, whole = (
            tab.get(f"preview?piece=cards&page={page}&mayBePartial={one}").json for one in ("true", "false")
        )
        assert quick == {"image": whole["image"], "isPartial": True} and whole["pages"] == 5


def test_a_kit_tells_its_warnings(tab):
    tab.type("Wren", status="dead")
    tab.set("size", "50x70mm")
    tab.download("kit")
    assert tab.about["warnings"][0] == "Left out: Wren (dead)." and "short cards" in tab.about["warnings"][1]


def test_a_duplicate_stays_marked(tab):
    tab.add(**tab.row("Bran"))
    tab.add(**tab.row("Wren") | {"level": "9"})
    notes = [row["notes"] for row in Tab(started(), tab.party).get("review").json["rows"].values()]
    assert "duplicate" in notes[2][0] and "twice" in notes[3][0]
