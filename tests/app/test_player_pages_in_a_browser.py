import io
import zipfile

import pytest
from app_support import BRAN, PARTIES, WREN, Tab, table
from playwright.sync_api import expect
from support import FIGHTER, ROOT, WARRIOR, party, write

import savecards

LADEN = {"bonus": ["+2 vs fire", "poison +3 when fasting"], "immunities": ["disease"], "hp": 9}
# Each draw is the next of `draws`, so a test chooses the faces.
LOADED_DICE = "window.draws = []; crypto.getRandomValues = (into) => into.fill(draws.shift())"
ROLL_EACH = """(button, rolls) => rolls.map((given) => {
    window.draws = given;
    button.click();
    return [Number(document.getElementById("face").textContent), document.querySelector("#result b").textContent];
})"""


@pytest.fixture
def opened(browser):
    """Opens a character's page on a small phone. It may raise no error, break no policy and load nothing."""
    faults, contexts = [], []

    def open_page(character, rules="", lang="en", **settings):
        loaded = savecards.load(party(character), rules=write("house.toml", rules) if rules else None, lang=lang)
        (content,) = savecards.render(loaded, "cards", format="html").files.values()
        address = write("page.html", content).absolute().as_uri()
        contexts.append(browser.new_context(viewport={"width": 320, "height": 568}, **settings))
        page = contexts[-1].new_page()
        page.add_init_script(LOADED_DICE)
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", lambda message: faults.append(message.text))
        page.on("request", lambda sent: sent.url.startswith(("data:", address)) or faults.append(sent.url))
        page.goto(address)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []


def test_the_dice_are_fair(opened):
    page = opened(WARRIOR)
    will = page.get_by_role("button", name="Will 10", exact=True)
    for sides in (20, 24, 30, 100):
        page.get_by_role("combobox").select_option(f"d{sides}")
        past_the_last_whole_run = 2**32 // sides * sides
        rolls = [[draw] for draw in range(past_the_last_whole_run - sides, past_the_last_whole_run)]
        rolls += [[past_the_last_whole_run, 2**32 - 1, 6]]
        assert [face for face, _ in will.evaluate(ROLL_EACH, rolls)] == [*range(1, sides + 1), 7]


@pytest.mark.parametrize("fixed", ["true", "false"])
def test_each_face_is_judged_as_the_rules_judge_it(opened, fixed):
    rules = f"[granular]\nhighest_roll_fails = {fixed}\nlowest_roll_succeeds = {fixed}\npenalty_step = 5\n"
    page = opened(FIGHTER | {"level": 4}, rules)
    granular = savecards.load(rules="house.toml").ruleset["granular"]
    falling = page.get_by_role("button", name="Falling 21 STR half")
    for target in (21, 16, 11, 6, 1, -4):
        wins = granular.winning_faces(target, 20)
        verdicts = [verdict for _, verdict in falling.evaluate(ROLL_EACH, [[draw] for draw in range(20)])]
        assert verdicts == ["Saved: half"] * wins + ["Failed"] * (20 - wins), target
        page.get_by_role("button", name="Penalty").dispatch_event("click")


def test_it_is_used_by_keyboard_alone_and_says_each_result(opened):
    page = opened(FIGHTER | LADEN)
    page.evaluate("draws.push(14, 14)")
    for key in ["Tab", "Enter", "Tab", "Tab", "Space", "Tab", "Space", "Tab", "Enter"]:
        page.keyboard.press(key)
    expect(page.locator("#result[role=status]")).to_have_text("Saved: half Acid: 15 on a d20, target 15 (14+2−1).")
    poison = page.get_by_role("button", name="Poison 17 CON negates")
    poison.press("Enter")
    expect(page.locator("#result")).to_contain_text("target 21 (17+2+3−1)")
    page.get_by_text("How each").focus()
    is_hidden = "document.activeElement.getBoundingClientRect().top < dice.getBoundingClientRect().bottom"
    for _ in range(19):
        page.keyboard.press("Shift+Tab")
        assert not page.evaluate(is_hidden)


@pytest.mark.parametrize(("character", "lang"), [(FIGHTER | LADEN, "de"), (WARRIOR | {"luck": 9}, "es")])
def test_it_is_accessible_on_a_small_phone_in_light_and_dark(opened, character, lang):
    page = opened(character | {"name": "W" * 60}, lang=lang, reduced_motion="reduce")
    page.evaluate((ROOT / "node_modules/axe-core/axe.min.js").read_text("utf-8"))
    page.locator("summary").click()
    for colours, draw in (("light", 19), ("dark", 0)):
        page.emulate_media(color_scheme=colours)
        page.locator("button.roll").first.evaluate(ROLL_EACH, [[draw]])
        page.evaluate("scrollTo(0, 0)")
        violations = page.evaluate("axe.run({preload: false})")["violations"]
        assert [(one["id"], one["nodes"][0]["html"]) for one in violations] == []
    assert page.evaluate("document.documentElement.scrollWidth") == 320
    assert page.evaluate("[...document.fonts].map((font) => font.status)") == ["loaded"] * 3


def test_without_scripts_it_is_the_card_and_has_no_dead_control(opened):
    page = opened(FIGHTER | LADEN, java_script_enabled=False)
    heard = page.locator("main").aria_snapshot()
    assert "listitem: Poison 17 CON negates" in heard and "listitem: +2 vs fire" in heard
    assert "button" not in heard and "checkbox" not in heard


def test_the_app_shows_a_page_whose_dice_work(page):
    page.get_by_text("More options").click()
    page.get_by_role("radio", name="Pages for players").check()
    shown = page.frame_locator("#frame")
    shown.get_by_role("button", name="Poison").click()
    expect(shown.locator("#result")).to_contain_text("on a d20")
    first = shown.get_by_role("heading", level=1).inner_text()
    page.get_by_role("button", name="Next page").click()
    expect(shown.get_by_role("heading", level=1)).not_to_have_text(first)
    page.get_by_role("radio", name="Party sheet", exact=True).check()
    expect(page.locator("#frame")).to_have_count(0)
    expect(page.locator("#page")).to_be_visible()


def test_the_app_gives_the_commands_files_and_counts_no_page_as_printed():
    tab = Tab()
    tab.drop({"party.csv": table(f"{BRAN},Red", f"{WREN},Blue", more="party")})
    tab.set("format", "html")
    tab.set("split", "true")
    assert tab.view["options"]["split"] == ["true"]
    folder = savecards.load(PARTIES / "Tuesday")
    for piece in ("cards", "kit"):
        packed = zipfile.ZipFile(io.BytesIO(tab.download(piece)))
        files = {name: packed.read(name) for name in packed.namelist() if name != "how-to-print.txt"}
        assert files == savecards.render(folder, piece).files
    assert {"red/bran.html", "blue/wren.html", "blue/screen.pdf"} <= files.keys()
    assert not (PARTIES / "Tuesday/printed.json").exists()
    assert tab.download(asPdf="true").startswith(b"%PDF") and (PARTIES / "Tuesday/printed.json").exists()
