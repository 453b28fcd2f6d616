import json
import shutil
from pathlib import Path

import pytest
from support import GRANULAR, MERTRAND, ROOT, pages, picture, refused, run, saves, shown, text, write

import savecards
from savecards.folders.zips import zipped

RELEASED = ROOT / "tests/released"
ALDITH = "Aldith,Cleric,4,10,11,15,9,12,13,\n"


def folder(name="Tuesday", options="", rules="[granular]\nprimary_multiplier = 3"):
    write(f"{name}/party.csv", GRANULAR + MERTRAND + ALDITH)
    write(f"{name}/house.toml", rules)
    return write(f"{name}/savecards.toml", f'version = 1\nrules = "house.toml"\n{options}').parent


def cards(*arguments):
    run("cards", *arguments, "-o", "out.pdf")
    return Path("out.pdf").read_bytes()


def test_a_folders_options_are_defaults_for_the_commands_and_the_library(monkeypatch):
    given = folder(options='paper = "a4"\nlang = "de"\nbacks = "long-edge"\nback-offset = "1.5,-2"\nlogo = "l.png"')
    write("Tuesday/l.png", picture("red"))
    spelt = ["Tuesday/party.csv", "--rules", "Tuesday/house.toml", "--logo", "Tuesday/l.png"]
    spelt += ["--backs", "long-edge", "--back-offset", "1.5,-2"]
    packed = write("t.zip", zipped({str(path): path.read_bytes() for path in given.iterdir()}))
    expected = cards(*spelt, "--paper", "a4", "--lang", "de")
    assert (
        cards(given) == cards(packed) == expected == savecards.render(savecards.load(given), "cards").files["cards.pdf"]
    )
    usual = cards(*spelt)
    assert savecards.render(savecards.load(packed, lang="en"), "cards", paper="letter").files["cards.pdf"] == usual
    monkeypatch.setenv("SAVECARDS_LANG", "en")
    assert cards(given, "--paper", "letter") == usual != expected


def test_new_starts_one_and_never_overwrites():
    run("new", "Week 1.5/", "--party", "--variant", "dcc")
    assert shown("Week 1.5")[0]["variant"] == "dcc"
    assert "already exists" in run("new", "Week 1.5", "--party", status=1).stderr


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ('papr = "a4"', 'savecards.toml, line 3: papr: is not an option that a party keeps. Did you mean "paper"?'),
        ('paper = "a9"', 'savecards.toml: paper "a9": expected'),
        ("blank = true", "line 3: blank: expected a whole number"),
        ('lang = "xx"', "line 3: lang:"),
        ("ignore = [1]", "line 3: ignore: expected headings"),
        ("back-offset = [1, {}]", "savecards.toml: back-offset"),
        ('output = "/tmp"', "is not an option that a party keeps"),
        ('paper = "a4', "is not valid TOML"),
        ('logo = "../art.png"', "lies outside the party's folder"),
        ('logo = "link.png"', "lies outside the party's folder"),
        ('templates = ".."', "lies outside the party's folder"),
    ],
)
def test_a_slip_in_the_options_is_told_with_its_place(options, message):
    (folder(options=options) / "link.png").symlink_to(write("art.png", picture("red")).absolute())
    assert message in run("cards", "Tuesday", status=1).stderr and not Path("output").exists()


@pytest.mark.parametrize(("settings", "message"), [("version = 2", "needs a later savecards"), ("", "version = 1")])
def test_a_folder_has_a_version(settings, message):
    write(folder() / "savecards.toml", settings)
    assert message in refused("Tuesday")


def test_one_partys_rules_never_pass_to_another():
    folder(options='paper = "a4"')
    assert "differ in their rules" in refused("Tuesday", folder("Friday", rules=""))
    assert "differ in their paper" in run("show", "Tuesday", folder("Friday")).stderr


def test_only_party_csv_is_read_and_the_rest_are_named():
    write(folder() / "old.csv", GRANULAR + MERTRAND.replace("Mertrand", "Bob"))
    assert len(shown("Tuesday")) == 2 and "Not read: Tuesday/old.csv" in run("show", "Tuesday").stderr


def test_nothing_of_a_folder_is_written_over():
    assert "one of the inputs" in run("show", folder(), "-o", "Tuesday/house.toml", status=1).stderr


def test_a_folder_of_version_1_still_prints():
    shutil.copytree(RELEASED / "party-folder-1", "kept")
    assert saves("kept") == [[21, 11, 10, 13, 16, 12], [11, 15, 13, 25, 12, 16]]
    assert run("cards", "kept", "--changed", "-o", "kept").stdout.startswith(
        "Bran: level 2 → 3\nkept/cards.pdf: 1 page, A4"
    )


def test_a_zip_that_2_0_0_saved_gives_its_targets_and_pictures():
    then = json.loads((RELEASED / "app-1/shown.json").read_bytes())["characters"]
    assert [one["hazards"] for one in shown(RELEASED / "app-1/party.zip")] == [one["hazards"] for one in then]
    assert len(pages(write("z.pdf", cards(RELEASED / "app-1/party.zip")))[0].images) == 1


def changed(*arguments):
    return [
        line
        for line in run("cards", *arguments, "--changed").stdout.splitlines()
        if "output" not in line and ": " in line
    ]


def test_only_changed_cards_are_printed_and_each_says_why():
    party = write("p.csv", GRANULAR + MERTRAND + ALDITH)
    assert changed(party) == ["Mertrand: new", "Aldith: new"]
    Path("output/cards.pdf").unlink()
    assert "No card has changed" in run("cards", party, "--changed").stdout and not Path("output/cards.pdf").exists()
    write("p.csv", GRANULAR + ALDITH.replace(",4,", ",3,") + MERTRAND)
    assert changed(party) == ["Aldith: level 4 → 3"] and "Mertrand" not in text(*pages("output/cards.pdf"))
    assert changed(party, "--paper", "a4") == [] and changed(party, "--size", "tarot")[0] == "Aldith: size none → tarot"


def test_a_secret_changes_no_card_and_is_not_recorded():
    changed(write("p.csv", GRANULAR + ALDITH))
    write("p.csv", f"{GRANULAR.strip()},secret\n{ALDITH.strip()},all -2; a spy\n")
    assert changed("p.csv") == []
    run("cards", "p.csv")
    assert "spy" not in Path("output/printed.json").read_text()


def test_rules_and_portraits_are_reasons():
    write(folder() / "party.csv", f"{GRANULAR.strip()},portrait\n{ALDITH.strip()},a.png\n")
    write("Tuesday/a.png", picture("red"))
    changed("Tuesday")
    write("Tuesday/a.png", picture("blue"))
    write("Tuesday/house.toml", "[granular]\nhighest_roll_fails = true")
    assert changed("Tuesday") == ["Aldith: portrait changed, house rules changed"]


def test_any_run_of_cards_keeps_a_record_true():
    changed(write("p.csv", GRANULAR + MERTRAND + ALDITH))
    run("kit", write("q.csv", GRANULAR + ALDITH.replace(",4,", ",5,")))
    assert changed("p.csv") == ["Aldith: level 5 → 4"]


def test_a_record_is_no_party_file_and_a_damaged_one_is_left_alone():
    write("club/p.csv", GRANULAR + ALDITH)
    run("cards", "club", "--changed", "-o", "club")
    assert len(shown("club")) == 1
    write("club/printed.json", "[1]")
    assert "not a record" in run("cards", "club", "--changed", "-o", "club", status=1).stderr
    assert Path("club/printed.json").read_text() == "[1]"
