"""The app in Chromium, used as a GM would use it."""

import json
import zipfile
from pathlib import Path

import pytest
from PIL import Image
from playwright.sync_api import expect
from support import EXAMPLES, FIGHTER, GRANULAR, MERTRAND, ROOT, crowd, pages, party, run, saves, shown, text, write


def cell(page, label):
    return page.get_by_label(label, exact=True)


def target(page, label):
    return cell(page, label).locator("+ .target")


def names(page):
    return page.locator("td[data-column=name] input").evaluate_all("inputs => inputs.map(input => input.value)")


def press(page, label):
    page.get_by_role("button", name=label, exact=True).click()


def choose(page, label, *files):
    with page.expect_file_chooser() as chooser:
        press(page, label)
    chooser.value.set_files(files)


def downloaded(page, label):
    with page.expect_download() as download:
        press(page, label)
    path = Path("downloads", download.value.suggested_filename)
    download.value.save_as(path)
    return path


def settled(page):
    expect(page.locator("#paper")).to_have_attribute("aria-busy", "false")
    return page.locator("#page").get_attribute("src")


def test_it_starts_with_a_sample_and_shows_every_piece(page):
    expect(target(page, "STR of Mertrand")).to_have_text("≤19")
    press(page, "DCC sample")
    expect(target(page, "AGI of Odda")).to_have_text("≤14")
    for piece in ("Party sheet", "Reference", "Screen", "Odds", "Tents", "Printer test", "Cards"):
        page.get_by_role("radio", name=piece).check()
        expect(page.get_by_alt_text(f"{piece}, page 1 of")).to_be_visible()
    expect(page.locator("#advice")).to_contain_text("6 cards; cut along the grey lines")
    page.get_by_role("radio", name="Screen").check()
    settled(page)
    press(page, "Next page")
    expect(page.locator("#page-number")).to_have_text("Page 2 of 4")


def test_targets_and_pages_follow_typing_and_a_slip_has_a_fix(page):
    before = settled(page)
    cell(page, "STR of Mertrand").fill("15")
    expect(target(page, "STR of Mertrand")).to_have_text("≤21")
    assert settled(page) != before
    cell(page, "Class of Blinky").fill("Theif")
    expect(cell(page, "Class of Blinky")).to_have_attribute("aria-invalid", "true")
    expect(page.locator("#advice")).to_contain_text("5 cards")
    assert "Blinky" not in text(*pages(downloaded(page, "Download")))
    expect(page.locator("#notice")).to_contain_text("Left out: Blinky")
    press(page, "Use thief")
    expect(target(page, "DEX of Blinky")).to_have_text("≤18")
    expect(page.locator("#advice")).to_contain_text("6 cards")


def test_a_slow_answer_never_replaces_a_newer_one(page):
    # Holds back each answer about a 3 until `release` is called.
    page.evaluate("""() => {
      const real = window.fetch, gate = new Promise(resolve => { window.release = resolve });
      window.held = [];
      window.fetch = (url, settings) => {
        if (!settings?.body?.get("state").includes('"str":"3"')) return real(url, settings);
        held.push(real(url, settings).then(answer => gate.then(() => answer)));
        return held.at(-1);
      };
    }""")
    cell(page, "STR of Mertrand").fill("3")
    while page.evaluate("held.length") < 2:
        page.wait_for_timeout(20)
    cell(page, "STR of Mertrand").fill("18")
    page.evaluate("""() => {
      window.seen = [];
      const target = document.querySelector("td[data-column=str] .target");
      new MutationObserver(() => seen.push(target.textContent)).observe(target, { childList: true });
      release();
    }""")
    expect(target(page, "STR of Mertrand")).to_have_text("≤24")
    assert page.evaluate("seen") == ["≤24"]


def test_files_come_in_and_the_kit_is_the_commands(page):
    files = [EXAMPLES / name for name in ("rules-cyclopedia.csv", "dcc.yaml", "peasants.txt", "monsters.txt")]
    choose(page, "choose files", *files)
    expect(page.locator("#account")).to_contain_text(
        "monsters.txt: 4 characters. Without scores, so saving by the book"
    )
    for label in ("A4", "Fold over"):
        page.get_by_role("radio", name=label, exact=True).check()
    kit = zipfile.ZipFile(downloaded(page, "Download kit"))
    saved = downloaded(page, "Save party")
    assert [one["hazards"] for one in shown(saved)] == [one["hazards"] for one in shown(*files)]
    run("kit", saved, "--paper", "a4", "--backs", "fold")
    assert {path.name: kit.read(path.name) == path.read_bytes() for path in Path("output").iterdir()} == dict.fromkeys(
        ["cards.pdf", "party.pdf", "reference.pdf", "screen.pdf"], True
    )


def test_pasting_and_dropping(page):
    send = """([kind, content]) => {
      const data = new DataTransfer();
      if (kind === "paste") data.setData("text", content); else data.items.add(new File([content], "p.csv"));
      const settings = {clipboardData: data, dataTransfer: data, bubbles: true, cancelable: true};
      document.body.dispatchEvent(new (kind === "paste" ? ClipboardEvent : DragEvent)(kind, settings));
    }"""
    page.evaluate(send, ["paste", "Ann, Fighter 3: Str 13, Int 9, Wis 8, Dex 11, Con 14, Cha 10"])
    expect(target(page, "STR of Ann")).to_have_text("≤19")
    page.evaluate(send, ["drop", GRANULAR + MERTRAND])
    expect(target(page, "STR of Mertrand")).to_have_text("≤20")
    press(page, "paste any text")
    page.locator("#pasted").fill("Ogre: AC 5, HD 4+1, Save F4")
    press(page, "Read it")
    expect(target(page, "STR of Ogre")).to_have_text("≤9")
    assert names(page) == ["Ann", "Mertrand", "Ogre"]
    press(page, "Keep only these")
    assert names(page) == ["Ogre"]


def test_what_the_browser_keeps_is_a_party_file_and_comes_back(page):
    cell(page, "STR of Mertrand").fill("15")
    page.get_by_role("radio", name="Tarot").check()
    kept = page.evaluate("localStorage['savecards.party']")
    assert json.loads(kept)["version"] == 1 and saves(write("kept.json", kept))[0][0] == 21
    page.reload()
    expect(target(page, "STR of Mertrand")).to_have_text("≤21")
    expect(page.get_by_role("radio", name="Tarot")).to_be_checked()


def test_what_a_later_version_kept_is_not_written_over(page):
    page.evaluate("""localStorage['savecards.party'] = '{"version": 2, "heroes": ["Zed"]}'""")
    page.reload()
    expect(target(page, "STR of Mertrand")).to_have_text("≤19")
    assert any("Zed" in kept for kept in page.evaluate("Object.values(localStorage)"))


def test_deleting_and_replacing_can_be_undone(page):
    everyone = names(page)
    press(page, "Delete Blinky")
    assert "Blinky" not in names(page)
    press(page, "Delete Quillon")
    press(page, "Undo")
    press(page, "Undo last change")
    press(page, "Empty party")
    expect(page.locator("#no-page")).to_contain_text("once there is a character")
    press(page, "Undo")
    assert names(page) == everyone
    press(page, "Empty party")
    for name in ("Bo", "Cy"):
        choose(page, "choose files", party(FIGHTER | {"name": name}))
        expect(cell(page, f"Name of {name}")).to_be_visible()
    page.reload()
    press(page, "Previous party")
    assert names(page) == everyone


def test_a_second_tab_follows_the_first(page, address):
    other = page.context.new_page()
    other.goto(address)
    cell(other, "STR of Mertrand").fill("17")
    expect(target(page, "STR of Mertrand")).to_have_text("≤23")


def test_uploads_are_used_kept_and_saved(page):
    for name in ("face.png", "crest.png"):
        Image.effect_noise((60, 80), 50).save(name)
    page.get_by_text("More options").click()
    choose(page, "Choose logo…", "crest.png")
    choose(page, "Choose house rules…", write("mine.toml", "[granular]\nprimary_multiplier = 3"))
    expect(target(page, "STR of Mertrand")).to_have_text("≤22")
    cell(page, "Add a column").select_option("portrait")
    choose(page, "Choose a portrait for Blinky", "face.png")
    expect(page.get_by_text("face.png ×")).to_be_visible()
    settled(page)
    page.reload()
    expect(target(page, "STR of Mertrand")).to_have_text("≤22")
    cards = downloaded(page, "Download").read_bytes()
    saved = downloaded(page, "Save party")
    zipfile.ZipFile(saved).extractall("saved")
    run("cards", "saved/party.csv", "--rules", "saved/house.toml", "--logo", "saved/logo.png")
    assert cards == Path("output/cards.pdf").read_bytes() and len(pages("output/cards.pdf")[0].images) == 7

    page.get_by_text("More options").click()
    for label in ("Remove logo", "Remove house rules", "Empty party"):
        press(page, label)
    choose(page, "choose files", saved)
    expect(page.get_by_role("button", name="Remove logo")).to_be_visible()
    assert downloaded(page, "Download").read_bytes() == cards


def test_only_the_ticked_are_printed(page):
    press(page, "Print")
    cell(page, "Print Quillon").check()
    page.reload()
    settled(page)
    said = text(*pages(downloaded(page, "Download")))
    assert "Quillon" in said and "Mertrand" not in said


def test_printing_opens_the_pdf_in_a_tab(page):
    page.evaluate("""() => {
      Object.defineProperty(navigator, "pdfViewerEnabled", {value: true});
      window.open = () => (window.opened = {});
    }""")
    press(page, "Print cards")
    expect(page.locator("#notice")).to_contain_text("in a new tab")
    assert page.evaluate("opened.location").startswith("blob:")


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("huge.csv", lambda: bytes(21 * 2**20), "over the limit of 20 MB"),
        ("essay.txt", lambda: "It was a dark night.", "holds no character"),
        ("bad.toml", lambda: "[granular]\nname_levl = 3", "bad.toml, line 2"),
        ("logo.png", lambda: "not a picture", "is not a PNG"),
    ],
)
def test_a_huge_or_wrong_upload_changes_nothing(page, name, content, message):
    before = names(page)
    choose(page, "choose files", write(name, content()))
    expect(page.locator("#problems")).to_contain_text(message)
    assert names(page) == before and "Mertrand" in text(*pages(downloaded(page, "Download")))


def test_markup_in_a_name_stays_text(page):
    name = '<img src=x onerror="alert(1)">'
    choose(
        page,
        "choose files",
        party(FIGHTER | {"name": name, "class": "<b>x</b>"}, FIGHTER | {"name": "<i>A</i>", "status": "dead"}),
    )
    expect(page.locator("#advice")).to_contain_text(name)
    expect(page.locator("#account")).to_contain_text("<i>A</i> (dead)")
    assert page.locator("main i, main img[src=x], table b").count() == 0


def test_an_option_that_fails_says_why_in_plain_words(page):
    page.get_by_role("radio", name="Mini").check()
    page.get_by_role("radio", name="Large print").check()
    expect(page.locator("#no-page")).to_contain_text("Under Size, choose “Large index”")
    page.get_by_role("radio", name="Standard").check()
    expect(page.locator("#page")).to_be_visible()


def test_a_stopped_server_is_told_and_the_party_can_still_be_saved(tab, launch):
    process, address = launch("--port", 0, party(FIGHTER))
    tab.goto(address)
    expect(target(tab, "STR of Bran")).to_have_text("≤19")
    process.kill()
    expect(tab.locator("#stopped")).to_be_visible()
    cell(tab, "STR of Bran").fill("14")
    expect(target(tab, "STR of Bran")).to_have_text("")
    assert saves(downloaded(tab, "Save party"))[0][0] == 20
    launch("--port", address.rstrip("/").rpartition(":")[2])
    expect(target(tab, "STR of Bran")).to_have_text("≤20")
    expect(tab.locator("#stopped")).to_be_hidden()


def test_a_character_by_keyboard_alone(page):
    page.get_by_role("button", name="+ Add a character").press("Enter")
    for typed in ("Zed", "elf", "2", "10", "15", "10", "9", "11", "7"):
        page.keyboard.type(typed)
        page.keyboard.press("Tab")
    expect(target(page, "INT of row 7")).to_have_text("≤19")
    page.keyboard.press("ArrowUp")
    expect(cell(page, "Bonus of Faelith")).to_be_focused()


def test_an_updated_file_can_replace_its_namesakes_and_a_new_row_joins_the_party(page):
    for level in (3, 4):
        choose(page, "choose files", party(FIGHTER | {"level": level, "party": "Guild"}))
        expect(cell(page, "Level of Bran").last).to_have_value(str(level))
    press(page, "Replace the earlier")
    expect(target(page, "STR of Bran")).to_have_text("≤21")
    press(page, "+ Add a character")
    expect(cell(page, "Party of row 2")).to_have_value("Guild")


def test_a_class_of_the_other_game_brings_its_columns(page):
    press(page, "+ Add a character")
    paste = """input => {
      const clipboardData = new DataTransfer();
      clipboardData.setData("text", "Hrolf\\twarrior\\t3\\n");
      input.dispatchEvent(new ClipboardEvent("paste", {clipboardData, bubbles: true, cancelable: true}));
    }"""
    cell(page, "Name of row 7").evaluate(paste)
    press(page, "Use dcc")
    expect(target(page, "STA of Hrolf")).to_have_text("≤12")


def test_two_hundred_characters(page):
    choose(page, "choose files", crowd(200))
    cell(page, "STR of Hero199").fill("3")
    expect(target(page, "STR of Hero199")).to_have_text("≤9")
    expect(page.locator("#page-number")).to_have_text("Page 1 of 23")


@pytest.mark.parametrize("width", [1400, 375, 320])
def test_it_is_accessible_and_fits_the_window(page, width):
    page.set_viewport_size({"width": width, "height": 800})
    page.get_by_text("More options").click()
    press(page, "Delete Quillon")
    cell(page, "Class of Blinky").fill("Theif")
    expect(page.locator("#advice")).to_contain_text("Blinky")
    page.evaluate((ROOT / "node_modules/axe-core/axe.min.js").read_text("utf-8"))
    found = page.evaluate("axe.run({preload: false})")["violations"]
    assert [(one["id"], one["nodes"][0]["html"]) for one in found] == []
    assert page.evaluate("document.documentElement.scrollWidth") == width


def test_the_pages_start_in_the_browsers_language(browser, address):
    with browser.new_context(locale="pt-BR") as context:
        page = context.new_page()
        page.goto(address)
        expect(page.get_by_role("radio", name="Português")).to_be_checked()
        cell(page, "Class of Mertrand").fill("Ladrão")
        expect(target(page, "STR of Mertrand")).to_have_text("≤16")
        assert "Ladrãodenível3" in text(*pages(downloaded(page, "Download")))
        page.get_by_role("radio", name="Deutsch").check()
        assert "DiebderStufe3" in text(*pages(downloaded(page, "Download")))
