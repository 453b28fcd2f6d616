import base64
import html
import io
import re
from pathlib import Path

import pytest
from PIL import Image, PngImagePlugin
from support import FIGHTER, WARRIOR, party, process, run, write

import savecards

WREN = FIGHTER | {"name": "Wren"}
SVG = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"{}</svg>'


def pages_of(*characters, rules=None, **options):
    files = savecards.render(savecards.load(party(*characters), rules=rules), "cards", format="html", **options).files
    return {name: content.decode() for name, content in files.items()}


def page_of(character, **options):
    (page,) = pages_of(character, **options).values()
    return page


def words(markup):
    main = re.sub(r"(?s).*<main>|</main>.*", "", markup)
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", main)).split())


def images(page):
    return [base64.b64decode(one) for one in re.findall(r'<img alt="" src="data:image/[\w+]+;base64,(.*?)"', page)]


def in_output():
    return sorted(path.name for path in Path("output").iterdir())


def test_each_hazard_stands_with_its_own_number():
    bonuses = ["poison +4", "force +1", "+2 vs fire"]
    said = words(page_of(FIGHTER | {"bonus": bonuses, "immunities": ["disease", "ghoul paralysis"]}))
    rows = ["Acid 14 DEX half", "Poison 21 CON", "Force (brace) 20 STR", "Force (dodge) 15 DEX", "Disease immune"]
    rest = ["Paralysis 19* STR", "ghoul paralysis*", "Add when it applies: +2 vs fire", "Strength 19 Primary"]
    assert [one for one in (*rows, *rest) if one not in said] == []


def test_it_serves_peasants_and_those_who_save_by_the_book():
    peasant = {"occupation": "Baker", "level": 0, "agi": 9, "sta": 13, "per": 7, "luck": 14}
    pages = pages_of(peasant) | pages_of({"name": "Wil", "class": "fighter", "level": 4})
    assert re.search("#1 .* Reflex 10 Fortitude 11 Will 9 .* Luck 14 Burn 1", words(pages["1-baker.html"]))
    assert ["Level 2 3 4 5 6" in words(page) or "Level 0 1" in words(page) for page in pages.values()] == [False, True]
    assert re.search("Poison 11 Death .* Wands 10 .* Spells 7 No scores, so it saves by", words(pages["wil.html"]))


def test_it_follows_house_rules_and_the_language():
    rules = write("house.toml", '[granular]\nhighest_roll_fails = true\n[granular.names]\nPoison = "Toxin"\n')
    page = page_of(FIGHTER, rules=rules, lang="de")
    assert '<html lang="de"' in page and 'data-saved="Gelungen"' in page
    assert all(one in words(page) for one in ("Toxin 17", "Säure 14", "Eine 20 misslingt immer.", "Hausregeln"))


def test_a_page_is_the_same_whatever_the_secrets_and_the_other_characters():
    secretive = FIGHTER | {"secret": "all -2 (cursed); poison +3; immune to charm; he is a spy"}
    (bran,) = savecards.load(party(secretive)).characters
    assert bran.secret_notes and [one.secret for one in (*bran.bonuses, *bran.immunities)] == [True] * 3
    assert pages_of(secretive, FIGHTER | {"name": "Жанна"})["bran.html"] == page_of(FIGHTER)


def test_a_users_text_stays_text():
    hostile = '</title></style><script>alert("{what}")</script>'
    pages = pages_of(
        *[FIGHTER | {"name": hostile, "notes": hostile, "player": hostile, "level": level} for level in (1, 2)]
    )
    assert list(pages) == [f"title-style-script-alert-what-script{end}.html" for end in ("", "-2")]
    assert all(page.count("<script") == page.count("</title>") == 1 for page in pages.values())


@pytest.mark.parametrize("kind", ["JPEG", "PNG"])
def test_pictures_are_shrunk_and_lose_their_metadata(kind):
    exif, notes = Image.Exif(), PngImagePlugin.PngInfo()
    exif[0x10F] = "my address"
    notes.add_text("Comment", "my address")
    details = {"exif": exif, "comment": "my address", "pnginfo": notes, "icc_profile": b"my address"}
    Image.new("RGB", (1200, 900), "red").save("face", kind, **details)
    found = images(page_of(FIGHTER | {"portrait": "face"}, logo="face"))
    opened = [Image.open(io.BytesIO(one)) for one in found]
    assert [one.size for one in opened] == [(240, 180), (240, 240)]
    assert not any(b"my address" in one for one in found) and not any("icc_profile" in one.info for one in opened)


def test_an_svg_logo_keeps_only_its_drawing():
    extras = '<!-- by me --><metadata>by me</metadata><script>go()</script><set attributeName="href" to="go()"/>'
    write("logo.svg", SVG.format(f' onload="go()">{extras}<a href="javascript:go()"><circle r="4" fill="red"/></a>'))
    assert images(page_of(FIGHTER, logo="logo.svg")) == [
        b'<svg viewBox="0 0 9 9" xmlns="http://www.w3.org/2000/svg"><a><circle r="4" fill="red" /></a></svg>'
    ]


@pytest.mark.parametrize("content", ['><image href="other.png"/>', '><style>@import "other.css";</style>', "><g>"])
def test_an_svg_that_is_broken_or_links_elsewhere_is_refused(content):
    with pytest.raises(savecards.UserError, match="links to another file"):
        page_of(FIGHTER, logo=write("logo.svg", SVG.format(content)))


def test_ones_own_template_and_stylesheet_are_used_under_the_same_policy():
    write("mine/player.html", "<main>{{ name }} resists {{ hazards[0].name }} on {{ hazards[0].target }}</main>")
    css = write("club.css", "/* for the club */ html { --accent: teal; background: url(parchment.jpg) }")
    page = page_of(FIGHTER, templates="mine", css=css)
    assert words(page) == "Bran resists Acid on 14" and "default-src 'none'" in page
    assert "--accent: teal" in page and "parchment" not in page


def test_pages_need_no_layout_engine():
    result = process("cards", party(FIGHTER), "--format", "html", before="import sys; sys.modules['weasyprint'] = None")
    assert (result.returncode, in_output()) == (0, ["bran.html"])


def test_only_cards_become_pages(monkeypatch):
    assert "--blank: is for paper" in run("kit", party(FIGHTER), "--format", "html", "--blank", 2).stderr
    assert in_output() == ["bran.html", "party.pdf", "reference.pdf", "screen.pdf"]
    run("party", "party.json", "--format", "html", status=2)
    with pytest.raises(savecards.UserError, match="html is for cards"):
        savecards.render(savecards.load("party.json"), "party", format="html")
    monkeypatch.setenv("SAVECARDS_FORMAT", "html")
    assert "party.pdf" in run("party", "party.json").stdout
    run("cards", "party.json", "-o", "one.pdf")
    assert Path("one.pdf").read_bytes().startswith(b"%PDF")


def test_one_page_may_be_named():
    assert "use --only" in run("cards", party(FIGHTER, WARRIOR), "-o", "one.html", status=1).stderr
    run("cards", "party.json", "-o", "one.pdf", "--format", "html", status=2)
    run("party", "party.json", "-o", "one.html", status=2)
    run("cards", "party.json", "-o", "one.html", "--only", "Hrolf")
    assert words(Path("one.html").read_text("utf-8")).startswith("Hrolf Level 3 warrior")


def test_changed_pages_keep_their_names_and_are_counted_apart_from_cards():
    twin = FIGHTER | {"level": 5}
    run("cards", party(FIGHTER, twin, WREN), "--format", "html", "--changed")
    assert "nothing was written" in run("cards", "party.json", "--format", "html", "--changed").stdout
    result = run("cards", party(FIGHTER, twin | {"level": 6}), "--format", "html", "--changed")
    assert result.stdout.splitlines() == [
        "Bran: level 5 → 6",
        f"{Path('output/bran-2.html')}: a page to send to its player.",
    ]
    assert "1 older page, not from this run: wren.html" in result.stderr
    assert "Level 3 fighter" in Path("output/bran.html").read_text("utf-8")
    assert "2 cards" in run("cards", "party.json", "--changed").stdout
