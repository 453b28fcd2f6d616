"""The app in a browser, used as a GM would use it."""

import json
import random
import zipfile
from pathlib import Path

import pytest
from app_support import (
    BRAN,
    PARTIES,
    WREN,
    cell,
    choose,
    downloaded,
    expect_names,
    on_disk,
    press,
    settled,
    start_party,
    switch_to,
    table,
    target,
)
from playwright.sync_api import expect
from support import EXAMPLES, FIGHTER, ROOT, crowd, pages, party, picture, run, shown, text, write

SAMPLE = "BX sample"
RELEASED = ROOT / "tests/released/app-1"
SEND = """([kind, content]) => {
  const data = new DataTransfer();
  if (kind === "paste") data.setData("text", content); else data.items.add(new File([content], "p.csv"));
  const settings = {clipboardData: data, dataTransfer: data, bubbles: true, cancelable: true};
  document.activeElement.dispatchEvent(new (kind === "paste" ? ClipboardEvent : DragEvent)(kind, settings));
}"""


def notice(page):
    return page.locator("#notice")


def row(page, name):
    return page.get_by_role("group", name=name, exact=True)


def second_tab(page, server):
    other = page.context.new_page()
    other.goto(server.address)
    settled(other)
    return other


def the_main_path(page):
    expect(target(page, "STR of Mertrand")).to_have_text("≤19")
    press(page, "paste any text")
    page.locator("#pasted").fill(table(BRAN, WREN.replace("thief", "theif")))
    press(page, "Read it", "Use thief")
    expect(target(page, "DEX of Wren")).to_have_text("≤22")
    press(page, "Rename, copy or delete…")
    page.get_by_role("dialog").get_by_label("Name").fill("Tuesday")
    press(page, "Rename")
    expect(page.locator("#party-title")).to_have_text("Tuesday")
    before = settled(page)
    press(page, "Download kit")
    expect(notice(page)).to_contain_text("Downloaded kit.zip")

    press(page, "Menu of Bran", "Level up")
    expect(row(page, "Bran")).to_contain_text("The card is out of date: level 3 → 4.")
    press(page, "Menu of Wren", "Mark as dead")
    expect(row(page, "Wren")).to_contain_text("Left out: dead.")
    cell(page, "STR of Bran").fill("")
    cell(page, "STR of Bran").press_sequentially("18")
    expect(target(page, "STR of Bran")).to_have_text("≤26")
    assert settled(page) != before
    page.keyboard.press("Control+z")
    expect(notice(page)).to_contain_text("Undone: Set STR of Bran to “18”.")
    expect(target(page, "STR of Bran")).to_have_text("≤21")

    switch_to(page, SAMPLE)
    expect(cell(page, "Name of Mertrand")).to_be_visible()
    switch_to(page, "Tuesday")
    page.reload()
    expect(page.get_by_role("button", name="Print that card")).to_be_visible()
    assert [(one["level"], one["str"], one.get("status")) for one in on_disk("Tuesday")] == [
        ("4", "13", None),
        ("3", "8", "dead"),
    ]


@pytest.mark.parametrize("width", [1280, 375])
def test_the_main_path(page, width):
    page.set_viewport_size({"width": width, "height": 800})
    the_main_path(page)
    assert text(*pages(downloaded(page, "Print that card"))).count("Bran") == 1
    expect(page.locator("#outdated")).to_be_hidden()


def test_the_main_path_in_firefox(firefox, server):
    firefox.goto(server.start())
    the_main_path(firefox)


def test_a_crowds_warnings_follow_its_picture(page):
    crowd = table(*(BRAN.replace("Bran", f"Hero{number}") for number in range(40)))
    choose(page, "choose files", write("Club.csv", crowd))
    expect(page.locator("#page-number")).to_have_text("Page 1 of 5")
    cell(page, "Name of Hero39").fill("Very long " * 18)
    expect(page.locator("#advice")).to_contain_text("ends in an ellipsis")


def test_it_shows_every_piece(page):
    press(page, "Parties…", "Try a DCC sample")
    expect(target(page, "AGI of Odda")).to_have_text("≤14")
    for piece in ("Party sheet", "Reference", "Screen", "Odds", "Tents", "Printer test", "Cards"):
        page.get_by_role("radio", name=piece).check()
        expect(page.get_by_alt_text(f"{piece}, page 1 of")).to_be_visible()
    expect(page.locator("#advice")).to_contain_text("6 cards; cut along the grey lines")
    page.get_by_role("radio", name="Screen").check()
    settled(page)
    press(page, "Next page")
    expect(page.locator("#page-number")).to_have_text("Page 2 of 4")


def test_a_question_is_a_pair_of_buttons_at_its_row_and_is_asked_once(page, server):
    sheet = table(f"{BRAN},ring of protection +1", f"{WREN},ring of protection +1", more="Equipment (mule)")
    choose(page, "choose files", write("Tuesday.csv", sheet))
    for name, answer in (("Bran", "Yes"), ("Wren", "No")):
        expect(row(page, name).locator(".question button")).to_have_text(["Yes", "No"])
        row(page, name).get_by_role("button", name=answer, exact=True).click()
    expect(target(page, "STR of Wren")).to_have_text("≤11")
    expect(target(page, "STR of Bran")).to_have_text("≤20")
    page.reload()
    choose(page, "choose files", write("week 2.csv", sheet.replace(",3,", ",4,")))
    press(page, "Update the party")
    expect(target(page, "STR of Bran")).to_have_text("≤22")
    expect(page.locator(".question")).to_have_count(0)
    assert [one["targets"]["STR"] for one in shown(PARTIES / "Tuesday")] == [22, 12]


def test_a_slow_answer_never_replaces_newer_typing(page):
    page.evaluate("""() => {
      const real = window.fetch, gate = new Promise(resolve => { window.release = resolve });
      window.fetch = (url, settings) => real(url, settings).then(answer => {
        if (!settings?.body?.includes?.('"cells":{"str":"3"}')) return answer;
        window.isHeld = true;
        return gate.then(() => answer);
      });
    }""")
    cell(page, "STR of Mertrand").fill("3")
    while not page.evaluate("window.isHeld"):
        page.wait_for_timeout(20)
    cell(page, "STR of Mertrand").fill("1")
    page.evaluate("release()")
    page.keyboard.type("8")
    expect(target(page, "STR of Mertrand")).to_have_text("≤24")
    assert on_disk(SAMPLE)[0]["str"] == "18"


def test_files_come_in_and_the_kit_is_the_commands(page):
    files = [EXAMPLES / name for name in ("rules-cyclopedia.csv", "dcc.yaml", "peasants.txt", "monsters.txt")]
    choose(page, "choose files", *files)
    expect(page.locator("#account")).to_contain_text("monsters.txt: 4 characters.")
    for label in ("A4", "Fold over"):
        page.get_by_role("radio", name=label, exact=True).check()
    kit = zipfile.ZipFile(downloaded(page, "Download kit"))
    press(page, "Rename, copy or delete…")
    saved = downloaded(page, "Download as a zip")
    assert [one["hazards"] for one in shown(saved)] == [one["hazards"] for one in shown(*files)]
    run("kit", saved)
    assert [kit.read(path.name) == path.read_bytes() for path in Path("output").iterdir()] == [True] * 4


def test_pasting_and_dropping_files_and_a_folder(page):
    page.evaluate(SEND, ["paste", "Ann, Fighter 3: Str 13, Int 9, Wis 8, Dex 11, Con 14, Cha 10"])
    expect(target(page, "STR of Ann")).to_have_text("≤19")
    page.evaluate(SEND, ["drop", table(BRAN)])
    expect_names(page, ["Ann", "Bran"])
    dropped = {"files": [str(ROOT / "tests/released/party-folder-1")], "items": [], "dragOperationsMask": 1}
    tools = page.context.new_cdp_session(page)
    for kind in ("dragEnter", "dragOver", "drop"):
        tools.send("Input.dispatchDragEvent", {"type": kind, "x": 200, "y": 130, "data": dropped})
    expect(notice(page)).to_contain_text("Opened party-folder-1 as a new party")
    expect(cell(page, "face.png, the portrait of Bran")).to_be_visible()


def test_an_update_shows_each_change_and_takes_only_those_ticked(page):
    choose(page, "choose files", write("Tuesday.csv", table(BRAN, WREN)))
    expect_names(page, ["Bran", "Wren"])
    choose(page, "choose files", write("week 2.csv", table(BRAN, WREN).replace(",3,", ",4,")))
    page.get_by_role("dialog").get_by_role("group", name="Wren").get_by_label("Level: 3 → 4").uncheck()
    press(page, "Update the party")
    expect(notice(page)).to_contain_text("Updated 1 character from week 2.csv.")
    choose(page, "choose files", "week 2.csv")
    press(page, "Make a new party of it")
    expect(cell(page, "Level of Wren")).to_have_value("4")
    assert [one["level"] for one in on_disk("Tuesday")] == ["4", "3"] and len(on_disk("week 2")) == 2


def test_a_second_tab_and_a_spreadsheet_are_followed(page, server):
    other = second_tab(page, server)
    press(other, "Menu of Blinky", "Delete")
    expect(cell(page, "Name of Blinky")).to_be_hidden()
    press(page, "Undo")
    expect(cell(other, "Name of Blinky")).to_be_visible()
    write(PARTIES / SAMPLE / "party.csv", table(BRAN))
    expect_names(page, ["Bran"])


def test_edits_are_held_while_the_server_is_away_and_overwrite_nothing(page, server):
    server.kill()
    cell(page, "STR of Mertrand").fill("14")
    cell(page, "STR of Blinky").fill("3")
    expect(page.locator("#unsaved")).to_contain_text("This browser holds 2 changes")
    expect(target(page, "STR of Mertrand")).to_have_text("")
    context, sheet = page.context, PARTIES / SAMPLE / "party.csv"
    page.close()
    sheet.write_bytes(sheet.read_bytes().replace(b"Thief,1,8", b"Thief,1,17"))
    server.start()
    (page := context.new_page()).goto(server.address)
    expect(notice(page)).to_contain_text("STR of Blinky was changed elsewhere to “17”")
    assert [one["str"] for one in on_disk(SAMPLE)[:2]] == ["14", "17"]
    press(page, "Use mine")
    expect(target(page, "STR of Blinky")).to_have_text("≤4")


def test_a_browser_without_the_key_is_told_and_shown_nothing(page, browser, server):
    with browser.new_context() as stranger:
        (other := stranger.new_page()).goto(server.address)
        expect(other.locator("#unsaved")).to_contain_text("doesn’t have the key")
        assert "Mertrand" not in other.content()


def test_what_2_0_0_kept_in_the_browser_becomes_parties_once(tab, server):
    server.start()
    tab.goto(f"{server.address}static/icon.svg")
    tab.evaluate(
        """({localStorage: texts, files}) => new Promise(resolve => {
          Object.assign(localStorage, texts);
          const opening = indexedDB.open("savecards", 1);
          opening.onupgradeneeded = () => {
            const store = opening.result.createObjectStore("files", {keyPath: "key"});
            for (const {key, name, base64} of files)
              store.put({key, name, bytes: Uint8Array.from(atob(base64), letter => letter.charCodeAt(0)).buffer});
          };
          opening.onsuccess = () => resolve(opening.result.close());
        })""",
        json.loads((RELEASED / "browser.json").read_bytes()),
    )
    tab.goto(server.link)
    expect_names(tab, ["Bran", "Иван", "Hob", "Unfinished"])
    expect(cell(tab, "Print Иван")).not_to_be_checked()
    expect(cell(tab, "hp of Bran")).to_be_visible()
    run("cards", PARTIES / "My party")
    run("cards", RELEASED / "party.zip", *("--paper", "a4", "--backs", "fold", "--lang", "de", "-o", "then.pdf"))
    assert Path("output/cards.pdf").read_bytes() == Path("then.pdf").read_bytes()
    assert 'back-offset = "1.5,-2"' in (PARTIES / "My party/savecards.toml").read_text()
    assert (PARTIES / "Previous party" / on_disk("Previous party")[0]["portrait"]).is_file()
    cell(tab, "hp of Bran").fill("9")
    settled(tab)
    tab.reload()
    settled(tab)
    assert sorted(path.name for path in PARTIES.glob("[!.]*")) == ["My party", "Previous party"]
    assert "Odda" in tab.evaluate("localStorage['savecards.earlier']")


def test_a_party_is_deleted_and_restored(page):
    start_party(page, "Friday", "DCC")
    press(page, "+ Add a character")
    page.keyboard.type("Odo")
    expect(cell(page, "AGI of Odo")).to_be_visible()
    press(page, "Rename, copy or delete…", "Delete this party")
    expect(page.locator("#party-title")).to_have_text(SAMPLE)
    press(page, "Parties…", "Restore Friday")
    expect_names(page, ["Odo"])


def test_a_double_click_deletes_one_row_and_an_arrow_key_adds_no_column(page):
    press(page, "Menu of Blinky")
    page.get_by_role("button", name="Delete", exact=True).dblclick()
    expect(notice(page)).to_contain_text("Deleted Blinky")
    page.keyboard.press("Escape")
    press(page, "Add a column…")
    page.keyboard.press("ArrowDown")
    press(page, "Secret")
    cell(page, "Secret of Quillon").fill("a spy")
    press(page, "Remove a column…", "Secret")
    expect(notice(page)).to_contain_text("Removed the column Secret, with its 1 cell.")
    assert len(on_disk(SAMPLE)) == 5 and (PARTIES / SAMPLE / "party.csv").read_text().splitlines()[0].endswith(
        "cha,bonus"
    )


def test_house_rules_are_a_form_beside_the_odds_and_uploads_are_told(page):
    page.get_by_text("House rules", exact=True).click()
    expect(page.get_by_alt_text("Odds, page 1")).to_be_visible()
    before = settled(page)
    page.get_by_label("A primary ability multiplies").select_option("3")
    expect(target(page, "STR of Mertrand")).to_have_text("≤22")
    assert settled(page) != before
    choose(
        page,
        "choose files",
        write("mine.toml", "[granular]\nprimary_multiplier = 1"),
        write("logo.png", picture("red")),
    )
    expect(notice(page)).to_contain_text("Now using the house rules of mine.toml. Now using logo.png as the logo.")
    expect(page.get_by_label("A primary ability multiplies")).to_have_value("1")


def test_an_offset_with_a_decimal_comma_is_one_number(page):
    page.get_by_text("More options").click()
    cell(page, "Move backs right").fill("1,5")
    page.keyboard.press("Tab")
    expect(cell(page, "Move backs right")).to_have_value("1.5")
    assert 'back-offset = "1.5,0"' in (PARTIES / SAMPLE / "savecards.toml").read_text()


def test_an_empty_party_offers_blanks_and_has_no_other_partys_options(page):
    page.get_by_text("More options").click()
    page.get_by_role("group", name="Game").get_by_role("radio", name="DCC").check()
    expect(row(page, "Blinky")).to_contain_text("Left out: B/X, and Game is set to another.")
    start_party(page, "Friday")
    expect(page.get_by_role("radio", name="The party’s")).to_be_checked()
    press(page, "Make blank cards instead")
    expect(page.locator("#advice")).to_contain_text("9 cards")


def test_only_the_ticked_are_printed_and_a_picture_keeps_its_name(page):
    cell(page, "Print everyone").uncheck()
    cell(page, "Print Quillon").check()
    cell(page, "Name of Quillon").fill("Иван")
    page.get_by_text("More options").click()
    page.get_by_role("radio", name="Pictures").check()
    expect(page.locator("#page-number")).to_have_text("Picture 1 of 1")
    assert downloaded(page, "Download").name == "иван.png"


def test_printing_opens_the_pdf_in_a_tab(page):
    page.evaluate("""() => {
      Object.defineProperty(navigator, "pdfViewerEnabled", {value: true});
      window.open = () => (window.opened = {});
    }""")
    press(page, "Print cards")
    expect(notice(page)).to_contain_text("in a new tab")
    assert page.evaluate("opened.location").startswith("blob:")


def test_every_wrong_upload_is_told_and_changes_nothing(page):
    wrong = {
        "huge.csv": bytes(21 * 2**20),
        "essay.txt": "A dark night.",
        "bad.toml": "[granular]\nname_levl = 3",
        "logo.png": "no",
    }
    choose(page, "choose files", *(write(name, content) for name, content in wrong.items()))
    for message in ("over the limit of 20 MB", "holds no character", "bad.toml, line 2", "is not a PNG"):
        expect(page.locator("#problems")).to_contain_text(message)
    expect(page.get_by_role("button", name="Undo")).to_be_disabled()


def test_damaged_options_are_told_and_can_be_started_afresh(page):
    write(PARTIES / SAMPLE / "savecards.toml", 'version = 1\npaper = "a4')
    expect(page.locator("#damage")).to_contain_text("savecards.toml: is not valid TOML")
    expect(target(page, "STR of Mertrand")).to_have_text("")
    press(page, "Start the options afresh")
    expect(target(page, "STR of Mertrand")).to_have_text("≤19")


def test_markup_in_a_name_stays_text(page):
    name = '<img src=x onerror="alert(1)">'
    choose(
        page,
        "choose files",
        party(FIGHTER | {"name": name, "class": "<b>x</b>"}, FIGHTER | {"name": "<i>A</i>", "status": "dead"}),
    )
    expect(page.locator("#advice")).to_contain_text(name)
    expect(page.locator("#account")).to_contain_text("<i>A</i> (dead)")
    press(page, f"Menu of {name}")
    assert page.locator("i, img[src=x], #party b").count() == 0


def test_a_character_by_keyboard_alone(page):
    page.get_by_role("button", name="+ Add a character").press("Enter")
    for typed in ("Zed", "elf", "2", "10", "15", "10", "9", "11", "7"):
        page.keyboard.type(typed)
        page.keyboard.press("Tab")
    expect(target(page, "INT of Zed")).to_have_text("≤19")
    page.keyboard.press("ArrowUp")
    expect(cell(page, "Bonus of Faelith")).to_be_focused()


def test_a_class_of_the_other_game_brings_its_columns(page):
    press(page, "+ Add a character")
    page.evaluate(SEND, ["paste", "Hrolf\twarrior\t3\n"])
    press(page, "Use dcc")
    expect(target(page, "STA of Hrolf")).to_have_text("≤12")


def test_two_hundred_characters(page):
    choose(page, "choose files", crowd(200))
    press(page, "Later characters")
    cell(page, "STR of Hero199").fill("3")
    expect(target(page, "STR of Hero199")).to_have_text("≤9")
    expect(page.locator("#page-number")).to_have_text("Page 1 of 23")


@pytest.mark.parametrize("width", [1280, 320])
def test_it_is_accessible_and_no_cell_is_out_of_sight(page, width):
    def violations():
        return [
            (one["id"], one["nodes"][0]["html"]) for one in page.evaluate("axe.run({preload: false})")["violations"]
        ]

    page.set_viewport_size({"width": width, "height": 800})
    page.evaluate((ROOT / "node_modules/axe-core/axe.min.js").read_text("utf-8"))
    choose(page, "choose files", EXAMPLES / "rules-cyclopedia.csv", EXAMPLES / "dcc.yaml")
    expect(page.locator("#notice")).to_contain_text("Added")
    cell(page, "Class of Blinky").fill("Theif")
    press(page, "Add a column…", "Portrait")
    for summary in page.locator("summary").all():
        summary.click()
    expect(page.locator("#advice")).to_contain_text("Blinky")
    assert violations() == [] and page.evaluate("document.documentElement.scrollWidth") == width
    edge = page.locator("#party").bounding_box()
    boxes = page.locator(".cell input").evaluate_all("all => all.map(one => one.getBoundingClientRect().toJSON())")
    assert len(boxes) > 150 and all(box["width"] > 15 and box["right"] < edge["x"] + edge["width"] for box in boxes)
    press(page, "Parties…")
    assert violations() == []


def test_a_new_party_starts_in_the_browsers_language(browser, server):
    with browser.new_context(locale="pt-BR") as context:
        (page := context.new_page()).goto(server.start())
        expect(page.get_by_role("radio", name="Português")).to_be_checked()
        cell(page, "Class of Mertrand").fill("Ladrão")
        expect(target(page, "STR of Mertrand")).to_have_text("≤16")
        assert "Ladrãodenível3" in text(*pages(downloaded(page, "Download")))
        page.get_by_role("radio", name="Deutsch").check()
        assert "DiebderStufe3" in text(*pages(downloaded(page, "Download")))


def test_two_tabs_typing_by_chance_through_restarts_lose_nothing(page, server):
    for name in ("Tuesday", "Friday"):
        start_party(page, name)
        choose(page, "choose files", write("p.csv", table(f"{BRAN},0,0", f"{WREN},0,0", more="hp,ac")))
        expect_names(page, ["Bran", "Wren"])
    tabs = [page, second_tab(page, server)]
    chance, showing = random.Random(1), ["Friday", "Friday"]
    expected = {
        (name, who, field): "0" for name in ("Tuesday", "Friday") for who in ("Bran", "Wren") for field in ("hp", "AC")
    }

    def type_in(index, value):
        """Each tab has a column of its own, so that no edit clashes."""
        who, field = chance.choice(["Bran", "Wren"]), ("hp", "AC")[index]
        cell(tabs[index], f"{field} of {who}").fill(value)
        expected[showing[index], who, field] = value

    for step in range(1, 37):
        index = chance.randrange(2)
        if step % 12 == 0:
            server.kill()
            type_in(index, f"{step}00")
            type_in(1 - index, f"{step}01")
            server.start()
        elif chance.random() < 0.25:
            showing[index] = chance.choice(["Tuesday", "Friday"])
            switch_to(tabs[index], showing[index])
        else:
            type_in(index, str(step))
    for one in tabs:
        settled(one)
    assert {key: on_disk(key[0])[key[1] == "Wren"][key[2].lower()] for key in expected} == expected
