import shutil
from pathlib import Path

import pytest
from PIL import Image, ImageChops
from support import FIGHTER, ROOT, cached_plates, complaints, crowd, find, pages, party, printed, run, text, write

OWN = ("--templates", "mine", "--paper", "card")


def template(body):
    write("mine/card-granular.html", body)


def failure(*options):
    return complaints(run("cards", party(FIGHTER), *OWN, *options, status=1))


def test_the_copied_templates_print_the_same_bytes():
    run("new", "mine")
    run("cards", party(FIGHTER), *OWN, "-o", "mine.pdf")
    run("cards", "party.json", "--paper", "card", "-o", "ours.pdf")
    assert Path("mine.pdf").read_bytes() == Path("ours.pdf").read_bytes()


def test_a_slot_prints_where_weasyprint_would_put_the_text():
    body = """<h1>{{ name%s }}</h1><p style="margin: 9pt; text-align: right; font-size: 20pt">{{ saves[0].target%s }}</p>
    <p style="text-align: center; line-height: 3; font-weight: 600; color: teal">{{ saves[1].target%s }}</p>"""
    cards = []
    for slot in ("", " | slot"):
        template(body % ((slot,) * 3))
        cards += printed("cards", party(FIGHTER | {"name": "III"}), *OWN)
        cards[-1].picture = cards[-1].to_image(72, antialias=True).original.convert("L")
    for phrase in ("III", "19", "12"):
        inline, slotted = (find(card, phrase)[0]["matrix"][4:] for card in cards)
        assert slotted == pytest.approx(inline, abs=0.15)
    difference = ImageChops.difference(*(card.picture for card in cards))
    assert sum(difference.histogram()[128:]) < 30


def test_a_template_without_slots_escapes_and_prints_each_card():
    template("<p>{{ name }}</p>")
    path = party(FIGHTER | {"name": "<b>A</b>"}, FIGHTER | {"name": "B & C"})
    assert [text(card) for card in printed("cards", path, *OWN)] == ["<b>A</b>", "B&C"]


def test_a_template_that_runs_for_each_character_still_draws_its_slots():
    template(
        """<p>{{ name }}</p><style>x-slot { height: 30pt }</style>
        {{ emblem | slot }}{{ logo | slot }}{{ description | slot }}"""
    )
    Image.new("RGB", (9, 9), "blue").save("crest.png")
    (card,) = printed("cards", party(FIGHTER), *OWN, "--logo", "crest.png")
    assert text(card) == "BranLevel3fighter" and len(card.images) == 1 and card.curves


def test_own_font_image_and_colour():
    shutil.copy(ROOT / "fonts/SourceSans3_400Regular.ttf", write("club/My Font.ttf", ""))
    Image.new("RGB", (9, 9), "blue").save("club/crest.png")
    css = '@font-face { font-family: Club; src: url("My Font.ttf") } h1 { font-family: Club; color: lime; background: url(crest.png) no-repeat right }'
    (card,) = printed("cards", party(FIGHTER), "--css", write("club/club.css", css), "--paper", "card")
    letter = find(card, "Bran")[0]
    assert (letter["fontname"][7:], letter["non_stroking_color"], len(card.images)) == (
        "SourceSans3-Regular",
        (0, 1, 0),
        1,
    )


def test_the_logo_is_on_every_piece():
    Image.new("RGB", (30, 20), "blue").save("logo.png")
    run("kit", party(FIGHTER), "--logo", "logo.png", "--size", "business", "--backs", "fold")
    assert all(page.images for path in Path("output").iterdir() for page in pages(path))


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("\n{% if %}", "line 2: Expected an expression"),
        ("\n\n{{ nmae }}", "line 3: 'nmae' is undefined"),
        ("{{ 1 / 0 }}", "line 1: can't be worked out: division by zero"),
        ("{{ name.__class__.__mro__ }}", "line 1: access to attribute '__class__'"),
        ('{% include "../secret.txt" %}', "line 1: ../secret.txt is not a file"),
        ('{% include "link.txt" %}', "line 1: link.txt is not a file"),
        ('\n<img src="../secret.txt">', "line 2: secret.txt is not a file"),
        ('<img src="%2e%2e/secret.txt">', "is not a file"),
        ('<img src="SECRET_URL">', "is not a file"),
        ('<link rel="attachment" href="SECRET_URL">x', "is not a file"),
        ('\n\n<p style="colr: red">x</p>', "line 3: can't use `colr: red`"),
        ("<style>\np { colr: red }</style>x", "line 2: can't use `colr: red`"),
        ("<p>line</p>" * 60, "overflows"),
        ('<p style="white-space: nowrap">' + "wide " * 30, "overflows"),
        ('<div style="height: 9pt; overflow: hidden">one<br>clipped</div>', 'overflows at "clipped"'),
    ],
)
def test_mistakes_give_the_file_and_line(body, message):
    secret = write("secret.txt", "hidden").absolute()
    template(body.replace("SECRET_URL", secret.as_uri()))
    Path("mine/link.txt").symlink_to(secret)
    error = failure()
    assert error.startswith("error: mine/card-granular.html") and message in error
    assert not Path("output").exists()


def test_a_stylesheets_mistake_gives_its_line():
    Path("mine").mkdir()
    assert "my.css, line 2: can't use `colr: red`" in failure("--css", write("my.css", "\nh1 { colr: red }"))
    assert "nope.css" in failure("--css", "nope.css")


def test_ordinary_fields_share_one_plate(monkeypatch):
    monkeypatch.setenv("SAVECARDS_CACHE_DIR", "cache")
    Image.new("RGB", (9, 9), "blue").save("art.png")
    run("cards", crowd(5), "--backs", "fold")
    entries = cached_plates()
    unusual = [
        {"name": ""},
        {"name": "Дарья"},
        {"class": "elf", "level": 36, "bonus": "+2 vs fire"},
        {"int": None, "portrait": "art.png"},
        {"notes": "x", "bonus": "force +1", "player": "P", "hp": 3},
    ]
    run("cards", party(*(FIGHTER | fields for fields in unusual)), "--backs", "fold")
    assert cached_plates() == entries


def test_slips_that_would_otherwise_pass_unseen():
    template('{% extends "card.html" %}\n{% block bdy %}x{% endblock %}')
    assert 'line 2: no template above has a block "bdy"' in failure()
    Path("mine/card-granular.html").rename("mine/card_granular.html")
    assert 'Did you mean "card-granular.html"' in run("cards", "party.json", *OWN).stderr
    assert "my.css, line 2: this { is never closed" in failure("--css", write("my.css", "\nh1 { color: red\nh2 {}"))
    assert "my.css, line 2" in failure("--css", write("my.css", "\nhtml { --accent: #12345 }"))
    warning = run("cards", "party.json", "--css", write("my.css", "h1 { font-family: Nosuch }")).stderr
    assert 'my.css, line 1: the font "Nosuch" is not installed' in warning


def test_a_slot_follows_text_transform():
    template('<p style="text-transform: uppercase">{{ name | slot }}</p><p>{{ description | slot }}</p>')
    assert text(*printed("cards", party(FIGHTER), *OWN)) == "BRANLevel3fighter"
