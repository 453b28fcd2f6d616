import re
import unicodedata

import pikepdf
import pytest
from support import (
    FIGHTER,
    MM,
    WARRIOR,
    assert_printable,
    complaints,
    find,
    lines,
    pages,
    party,
    printed,
    run,
    squeezed,
    text,
    write,
)

NAMES = [
    "Maximiliana Wolfeschlegelstein von Hohenzollern-Sigmaringen",
    "Abcdefghijklmnopqrstuvwxyzabcd",
    "Þórunn Łucja Дарья",
    "Ame\u0301lie",
    "織田信長",
    "<b>Bob</b> & {{ x }}",
    "<i>信</i>",
]


@pytest.mark.parametrize("command", ["cards", "party", "screen", "tents"])
def test_any_name_prints_as_typed(command):
    result = run(command, party(*(base | {"name": name} for name in NAMES for base in (FIGHTER, WARRIOR))))
    printed_pages = pages(f"output/{command}.pdf")
    assert all(text(*printed_pages).count(squeezed(unicodedata.normalize("NFC", name))) >= 2 for name in NAMES)
    assert "warning" not in complaints(result)
    assert_printable(printed_pages)


def test_hebrew_runs_from_right_to_left():
    (card,) = printed("cards", party(FIGHTER | {"name": "אבג"}), "--paper", "card")
    assert find(card, "א")[0]["x0"] > find(card, "ב")[0]["x0"] > find(card, "ג")[0]["x0"]


def test_arabic_letters_are_joined():
    def width(name):
        (card,) = printed("cards", party(FIGHTER | {"name": name}), "--paper", "card")
        return sum(char["width"] for char in card.chars if char["top"] < 20)

    assert width("بببب") < 0.7 * 4 * width("ب")


@pytest.mark.parametrize("name", ["Wide " * 40, "W" * 200, "信" * 200, "אבג " * 50])
def test_what_cannot_fit_ends_in_an_ellipsis_inside_its_box(name):
    result = run("cards", party(FIGHTER | {"name": name}), "--paper", "card")
    (card,) = pages("output/cards.pdf")
    assert complaints(result).startswith(f"warning: {name.strip()}: ")
    assert find(card, "…")[0]["bottom"] < find(card, "Level")[0]["top"] + 1.5
    assert_printable([card], margin=3)


def test_shaped_and_plain_names_share_a_baseline():
    plain, shaped = printed("cards", party(FIGHTER | {"name": "Bo"}, FIGHTER | {"name": "Bo 信"}), "--paper", "card")
    assert find(shaped, "Bo")[0]["matrix"][4:] == pytest.approx(find(plain, "Bo")[0]["matrix"][4:], abs=0.1 * MM)


def test_a_missing_glyph_is_an_error():
    error = complaints(run("cards", party(FIGHTER, FIGHTER | {"name": "Bo\U0010fffd"}), status=1))
    assert error.startswith("error: Bo\U0010fffd: no font has") and "U+10FFFD" in error


def test_only_our_fonts_are_embedded_each_under_its_own_name():
    printed("cards", party(FIGHTER, WARRIOR), "--backs", "fold")
    with pikepdf.open("out.pdf") as pdf:
        fonts = [one for one in pdf.objects if isinstance(one, pikepdf.Dictionary) and "/BaseFont" in one]
        names = [str(font.BaseFont) for font in fonts if font.Subtype != "/CIDFontType2"]
        assert pdf.docinfo.Title == "Save cards" and pdf.Root.ViewerPreferences.PrintScaling == "/None"
    assert len(names) == len(set(names))
    assert all(name[8:].startswith(("Savecards", "SourceSans3", "Alegreya")) for name in names)


def test_a_number_is_never_broken_or_cut():
    slots = "".join(
        f'<div style="width: {width}pt; height: 16pt">{{{{ name | slot }}}}</div>' for width in range(20, 70, 4)
    )
    write("mine/card-granular.html", "<style>x-slot { height: 16pt; font-size: 7pt; line-height: 1 }</style>" + slots)
    path = party(FIGHTER | {"name": "Petrify 275, Stun −148 Hold 396"})
    (card,) = printed("cards", path, "--templates", "mine", "--paper", "card")
    assert set(re.findall(r"−?\d+", card.extract_text())) == {"275", "−148", "396"}


def test_names_are_kerned_and_have_lining_digits():
    def letters(name):
        (card,) = printed("cards", party(FIGHTER | {"name": name}), "--paper", "card")
        return card, find(card, name)

    _, (first, second) = letters("AV")
    assert second["x0"] < first["x1"] - 0.3

    def ink_rows(digits):
        card, chars = letters(digits)
        area = card.crop((chars[0]["x0"], chars[0]["top"] - 2, chars[-1]["x1"], chars[0]["bottom"] + 1))
        return area.to_image(300).original.convert("L").point(lambda level: 255 * (level > 200)).getbbox()[1::2]

    # Old-style figures would put the 0 at the height of an x, and the 9 under the line.
    assert ink_rows("999") == pytest.approx(ink_rows("000"), abs=3) and ink_rows("888") == pytest.approx(
        ink_rows("000"), abs=3
    )


def test_every_letter_can_be_copied_from_the_pdf():
    """Over a hundred glyphs, since a font's map of them comes in batches of that size."""
    letters = "".join(chr(code) for code in (*range(0xC0, 0xD7), *range(0x100, 0x130), *range(0x410, 0x450)))
    names = [f"{start}{letters[start : start + 8]}" for start in range(0, len(letters), 8)]
    found = text(*printed("cards", party(*(FIGHTER | {"name": name} for name in names))))
    assert [name for name in names if name not in found] == []


def test_remarks_keep_their_own_lines_where_smaller_type_allows():
    busy = FIGHTER | {"bonus": "all +1 (ring); poison +4; +2 vs fire", "notes": "Owes the abbey 200 gp"}
    (card,) = printed("cards", party(busy), "--paper", "card")
    assert {"Add when it applies: +2 vs fire", "Owes the abbey 200 gp"} <= set(lines(card))


@pytest.mark.parametrize("number", ["1,200", "3.5", "3/4", "10:30", "50%"])
def test_a_number_among_hebrew_keeps_its_order(number):
    (card,) = printed("cards", party(FIGHTER | {"notes": f"דוד {number} זהב"}), "--paper", "card")
    assert number in "".join(
        char["text"] for char in sorted(card.chars, key=lambda c: (round(c["matrix"][5]), c["x0"]))
    )


def test_a_hebrew_bracket_changes_no_other_cards():
    cards = printed(
        "cards", party(FIGHTER | {"notes": "a (gold) ring"}, FIGHTER | {"name": "Dov", "notes": "טבעת (זהב) שלו"})
    )
    assert "a(gold)ring" in text(*cards)


def test_a_colour_that_a_slot_cant_have_is_a_clear_error():
    style = write("my.css", "html { --ink: oklch(.3 .1 30) }")
    assert "can't be in oklch" in run("cards", party(FIGHTER), "--css", style, status=1).stderr
