from pathlib import Path

import pikepdf
import pypdfium2 as pdfium
import pytest
from cast import DCC as DCC_RULES
from cast import dcc_monster, hero, hireling, house, pages_of
from support import (
    DCC,
    EXAMPLES,
    FIGHTER,
    GRANULAR,
    MERTRAND,
    MM,
    ODDA,
    WARRIOR,
    assert_printable,
    complaints,
    find,
    lines,
    pages,
    party,
    printed,
    refused,
    run,
    saves,
    squeezed,
    text,
    type_size,
    write,
)

from savecards.press.sizes import CARDS
from savecards.rules.character import Augur, Bonus, Immunity

ONE_A_PAGE = ("--paper", "card")
BOTH_SIDES = (*ONE_A_PAGE, "--backs", "long-edge")


def test_a_granular_card():
    front, back = printed("cards", write("p.csv", GRANULAR + MERTRAND), *BOTH_SIDES)
    assert lines(front) == [
        "Mertrand",
        "Level 3 fighter",
        "To save, roll d20 at or under",
        "Acid 15 DEX half",
        "Breath Weapon 15 DEX half",
        "Charm 12 WIS negates",
        "Disease 18 CON negates",
        "Energy Drain 18 CON half",
        "Falling 20 STR half",
        "Fear 12 WIS negates",
        "Force 20/15 STR/DEX half",
        "Gaze Weapon 12 WIS negates",
        "Paralysis 20 STR negates",
        "Petrifaction 18 CON negates",
        "Poison 22 CON negates",
        "Spell 15 DEX negates",
        "STR INT WIS DEX CON CHA",
        "≤20 ≤13 ≤12 ≤15 ≤18 ≤14",
        "Counted in: all +1, Poison +4",
        "A target of 20 or more, after penalties, cannot fail.",
    ]
    white = [char for char in front.chars if char["non_stroking_color"] == (1, 1, 1) and char["top"] > 100]
    assert "".join(char["text"] for char in white) == "STR≤20"
    assert {
        "Mertrand",
        "STR 13 score + 6 level (primary) + 1 bonus 20",
        "Poison 22 = CON + 4",
        "Level 1 2 3 4 5",
        "STR 16 18 20 22 24",
    } <= set(lines(back))


def test_a_dcc_card():
    front, back = printed("cards", write("p.csv", DCC + ODDA), *BOTH_SIDES)
    assert {
        "Reflex 10 + 4",
        "14 Breath Weapon Falling",
        "Luck 13",
        "Burn 1 for +2 to a target",
        "Counted in: Lucky sign (+1)",
    } <= set(lines(front))
    level_with_luck = find(front, "Luck 13")[0]["top"]
    assert sum(abs(pip["top"] - level_with_luck) < 6 and pip["width"] < 12 for pip in front.curves) == 13
    assert {"REF 10 + 1 class + 2 AGI + 1 augur 14", "REF 13 14 14 15 15", "REF 70% 58% 47% 14%", "16 8 5 13"} <= set(
        lines(back)
    )


def test_augurs_that_are_not_in_the_saves():
    augurs = ("Survived a spider bite (+2)", "Guardian angel (-1)")
    bitten, guarded = printed("cards", party(*(WARRIOR | {"augur": augur} for augur in augurs)), *ONE_A_PAGE)
    assert "1310+3Poison15Acid" in text(bitten)
    assert squeezed("−1 to escape traps") in text(guarded)


def test_a_peasants_back_has_its_first_level_in_each_class():
    _, back = printed("cards", party(WARRIOR | {"class": None, "level": 0}), *BOTH_SIDES)
    table = ["Cleric 10 12 10", "Thief, warrior 11 12 9", "Wizard 11 11 10", "Dwarf, elf, halfling 11 12 10"]
    assert "\n".join(["At level 1 REF FORT WILL", *table]) in "\n".join(lines(back))


def test_a_back_has_no_empty_table():
    _, back = pages_of("cards", dcc_monster(), paper="card", backs="long-edge")
    assert "REF 60% 50% 40% 12%" in lines(back) and "Level" not in text(back) and "checks" not in text(back)


@pytest.mark.parametrize("size", ["business", "mini"])
def test_a_short_card_shows_the_hazards_that_differ(size):
    (card,) = printed("cards", write("p.csv", GRANULAR + MERTRAND), "--size", size, *ONE_A_PAGE)
    assert "Poison22" in text(card) and "negates" not in text(card)


@pytest.mark.parametrize("size", ["business", "mini"])
def test_a_short_card_has_large_numbers_and_room_for_a_note(size):
    note = "Carries the goose, the ladder and the good lantern."
    (card,) = printed("cards", party(WARRIOR | {"notes": note}), "--size", size, *ONE_A_PAGE)
    assert type_size(find(card, "13")[0]) >= 18 and squeezed(note) in text(card)


@pytest.mark.parametrize("size", CARDS)
@pytest.mark.parametrize("theme", ["classic", "ink-saver"])
def test_every_size_keeps_its_text_inside_the_safe_zone(size, theme):
    busy = {
        "name": "Maximiliana Wolfeschlegelstein von Hohenzollern II",
        "bonus": "all +1; fear -2",
        "hp": 20,
    }
    result = run(
        "cards", party(FIGHTER | busy | {"level": 36}, WARRIOR | busy), "--size", size, "--theme", theme, *BOTH_SIDES
    )
    cards = pages("output/cards.pdf")
    assert (cards[0].width, cards[0].height) == pytest.approx(CARDS[size][:2], abs=0.01)
    assert_printable(cards, margin=3)
    assert "warning" not in complaints(result) and all(squeezed(busy["name"]) in text(card) for card in cards)


def test_ink_saver_is_black_with_no_fills():
    (card,) = printed("cards", party(FIGHTER), "--theme", "ink-saver", *ONE_A_PAGE)
    assert {char["non_stroking_color"] for char in card.chars} == {(0, 0, 0)}
    image = card.to_image(150).original.convert("RGB")
    colours = dict(map(reversed, image.getcolors()))
    assert all(red == green == blue for red, green, blue in colours)
    assert colours[255, 255, 255] > 0.8 * image.width * image.height


def test_large_print():
    path = party(FIGHTER, WARRIOR)
    assert_printable(printed("cards", path, "--theme", "large-print", "--backs", "long-edge"), least=12)
    assert printed("cards", path, "--theme", "large-print", *ONE_A_PAGE)[0].height == 6 * 72
    assert "It fits --size" in run("cards", path, "--theme", "large-print", "--size", "poker", status=1).stderr


def test_a_small_custom_size_gets_the_short_design():
    assert "short cards" in run("cards", party(FIGHTER), "--size", "50x70mm", *ONE_A_PAGE).stderr
    assert pages("output/cards.pdf")[0].width == pytest.approx(50 * MM, abs=0.01)


@pytest.mark.parametrize(
    ("variant", "formula"), [("granular", "score + level bonus + items"), ("dcc", "10 + the save modifier")]
)
def test_a_blank_has_the_formula_and_is_a_form(variant, formula):
    cards = printed("cards", "--blank", 2, "--variant", variant, *ONE_A_PAGE)
    assert len(cards) == 2 and squeezed(formula) in text(cards[0])
    with pikepdf.open("out.pdf") as pdf:
        names = [str(field.T) for field in pdf.Root.AcroForm.Fields]
        assert len(names) == len(set(names)) >= 14
        assert all(float(box.Rect[3] - box.Rect[1]) > 7 and box.F & 4 for box in pdf.pages[0].Annots)  # they print
        (notes,) = (box.Rect for box in pdf.pages[0].Annots if str(box.Parent.T).endswith("Notes"))
        assert notes[3] - notes[1] > 3 * 7  # three lines


def typed_into(path, answers):
    """The text of each page, after PDFium has had the keys pressed in the first page's fields."""
    with pikepdf.open(path) as pdf:
        corners = {str(box.Parent.T): [float(side) + 3 for side in box.Rect[:2]] for box in pdf.pages[0].Annots}
    document = pdfium.PdfDocument(path)
    document.init_forms()
    faces = list(document)
    for field, answer in answers.items():
        pdfium.raw.FORM_OnLButtonDown(document.formenv, faces[0], 0, *corners[field])
        pdfium.raw.FORM_OnLButtonUp(document.formenv, faces[0], 0, *corners[field])
        for letter in answer:
            pdfium.raw.FORM_OnChar(document.formenv, faces[0], ord(letter), 0)
        pdfium.raw.FORM_ForceToKillFocus(document.formenv)
    for face in faces:
        face.flatten()
    document.save("typed.pdf")
    return [squeezed(face.get_textpage().get_text_range()) for face in pdfium.PdfDocument("typed.pdf")]


def test_what_is_typed_on_a_blank_keeps_its_letters_and_shows_on_its_own_back():
    run("cards", "--blank", 2, "--variant", "dcc", *BOTH_SIDES)
    name = "Işık-Nguyễn"
    faces = typed_into("output/cards.pdf", {"Blank card 1 Name": name, "Blank card 1 REF target": "17"})
    assert [all(letter in face for letter in "ıễ") and "17" in face for face in faces] == [True, True, False, False]
    with pikepdf.open("output/cards.pdf") as pdf:
        (font,) = pdf.Root.AcroForm.DR.Font.values()
        known = font.ToUnicode.read_bytes().decode().lower()
    assert [letter for letter in "ŁřğıőμЖї" if f"> <{ord(letter):04x}>" not in known] == []


def test_a_blank_needs_a_variant():
    assert run("cards", "--blank", 2, status=2).stderr.endswith("--blank N with --variant.\n")


@pytest.mark.parametrize("size", ["poker", "mini", "business"])
@pytest.mark.parametrize("base", [FIGHTER, WARRIOR])
def test_a_secret_leaves_no_trace_on_a_card(size, base):
    def cards(character):
        run("cards", party(character), "--backs", "fold", "--size", size)
        return Path("output/cards.pdf").read_bytes()

    assert cards(base | {"secret": "all -2 (cursed ring); is a doppelganger"}) == cards(base)


def test_a_secret_is_on_the_gms_pieces():
    path = party(FIGHTER | {"secret": "all -2 (cursed ring)"})
    assert saves(path) == [[17, 10, 9, 12, 15, 11]]
    for piece, page in (("party", 0), ("screen", 2), ("tents", 0)):
        said = text(printed(piece, path)[page])
        assert "cursedring" in said and "17" in said and "19" not in said
    (tent,) = printed("tents", path, *ONE_A_PAGE)
    assert "".join(char["text"] for char in tent.chars if char["bottom"] < tent.height / 2) == "BranLevel 3 fighter"


@pytest.mark.parametrize("size", ["poker", "mini"])
def test_no_bonus_is_cut_for_room(size):
    threats = ["fire", "cold", "lightning", "undead", "dragons", "illusions", "traps", "giants", "sleep", "drowning"]
    bonus = "; ".join(f"+{number % 4 + 1} vs {threat} of the old world" for number, threat in enumerate(threats))
    cards = printed("cards", party(FIGHTER | {"bonus": bonus}), "--size", size, *ONE_A_PAGE)
    assert [one for one in bonus.split("; ") if squeezed(one) not in text(*cards)] == []
    assert_printable(cards, margin=3)


def test_a_card_says_how_someone_without_scores_saves():
    average = hireling(level=4, rules=house("average_score = 10"))
    (card,) = pages_of("cards", average, paper="card")
    assert {"Saves as fighter 4", "Falling 18 STR half", "Average scores: 10 in each ability."} <= set(lines(card))
    front, back = pages_of("cards", hireling(level=4), paper="card", backs="long-edge")
    assert {"Petrifaction 9 negates", "Death Wands Paralysis Breath Spells", "≤11 ≤10 ≤9 ≤8 ≤7"} <= set(lines(front))
    assert {"Death 21 − 10 book 11", "Death 9 9 11 11 11", "Wands 8 8 10 10 10"} <= set(lines(back))
    assert "CON" not in text(front, back)


@pytest.mark.parametrize("size", ["business", "mini"])
def test_a_short_card_keeps_the_books_targets(size):
    guard = hireling(level=4, bonuses=(Bonus("all", 1), Bonus("Petrifaction", 2)))
    said = text(*pages_of("cards", guard, paper="card", size=size))
    assert [one for one in ("Death12", "Paralysis10", "Spells8", "≤11", "Petrifaction12") if one not in said] == []


def test_an_immunity_takes_its_hazards_place_and_a_narrower_one_marks_it():
    immunities = (Immunity("Force"), Immunity("Paralysis", "ghouls"), Immunity("Fear", secret=True))
    characters = hero(immunities=immunities), hero("thief", rules=DCC_RULES, immunities=immunities)
    granular, dcc = pages_of("cards", *characters, paper="card")
    assert {"Force immune STR/DEX half", "Paralysis 12* STR negates", "Fear 11 WIS negates"} <= set(lines(granular))
    assert "Force(dodge)immune" in text(dcc) and "Paralysis11*" in text(dcc)
    assert all("Immune: Force, ghouls*" in lines(card) for card in (granular, dcc))


@pytest.mark.parametrize("size", ["poker", "business", "mini"])
def test_no_immunity_is_cut_for_room(size):
    threats = [f"the poison of the {number}th spider" for number in range(4, 14)]
    spiders = tuple(Immunity("Poison", threat) for threat in threats)
    cards = pages_of("cards", hero(immunities=spiders, notes="Owes the guild"), paper="card", size=size)
    assert [threat for threat in threats if squeezed(threat) not in text(*cards)] == []


@pytest.mark.parametrize(("class_name", "level", "levels"), [("halfling", 8, "4 5 6 7 8"), ("elf", 12, "8 9 10 11 12")])
def test_a_back_offers_no_level_past_the_top(class_name, level, levels):
    assert f"Level {levels}" in lines(pages_of("cards", hero(class_name, level), paper="card", backs="long-edge")[1])


def test_only_a_card_with_a_high_target_says_that_it_cannot_fail():
    characters = hero(score=15), hero(score=16), hero(bonuses=(Bonus("Poison", 9),))
    faces = pages_of("cards", *characters, paper="card", backs="long-edge")
    assert ["cannotfail" in text(face) for face in faces] == [False, False, True, True, True, True]


def test_an_augur_that_changes_no_save_is_left_off():
    (card,) = pages_of("cards", hero("thief", rules=DCC_RULES, augur=Augur("Birdsong", 2)), paper="card")
    assert "Birdsong" not in text(card)


def test_a_house_hazard_and_class_take_the_icon_that_they_name():
    def picture(rules):
        house = write("h.toml", f'[granular]\nclasses.witch = ["CHA"]\nhazards.Drowning.save = ["CON"]\n{rules}')
        (card,) = printed("cards", party(FIGHTER | {"class": "witch"}), "--rules", house, *ONE_A_PAGE)
        return [round(curve["x0"] + curve["top"], 1) for curve in card.curves]

    neutral = picture("")
    assert neutral != picture('hazards.Drowning.icon = "anchor"') != picture('class_icons.witch = "cat"') != neutral
    assert 'Did you mean "anchor"' in refused(
        party(FIGHTER), "--rules", write("h.toml", '[dcc]\nhazards.Acid.icon = "ancor"')
    )


def test_what_a_face_draws_past_its_fold_is_clipped():
    write("mine/cards.css", "@page { background: red }")
    write("mine/card-granular.html", "<p>{{ name | slot }}</p>")
    write("mine/card-short.html", "<p>{{ name | slot }}</p>")
    write("mine/card-back.html", "<style>@page { background: blue }</style><p>{{ name | slot }}</p>")
    write("mine/tent.html", "<style>@page { background: blue }</style><p>{{ name | slot }}</p>")
    options = (party(FIGHTER), "--templates", "mine", "--bleed", 3)
    for command, extra in (("cards", ("--backs", "fold")), ("tents", ())):
        (sheet,) = printed(command, *options, *extra)
        counts = {colour: count for count, colour in sheet.to_image(72).original.convert("RGB").getcolors(10**6)}
        assert counts[255, 0, 0] == pytest.approx(counts[0, 0, 255], rel=0.02)


def test_bonuses_come_before_a_note_that_is_cut():
    result = run("cards", party(FIGHTER | {"bonus": "fear +2", "notes": "word " * 99}), *ONE_A_PAGE)
    (card,) = pages("output/cards.pdf")
    assert "Fear+2" in text(card) and "word…" in text(card)
    assert complaints(result).startswith("warning: Bran: ")
    assert type_size(find(card, "word")[0]) == pytest.approx(7)


def test_cards_are_grouped_by_party_and_player():
    who = [("A", "x", "p"), ("B", "y", "p"), ("C", "x", "q"), ("D", "x", "p")]
    path = party(*(FIGHTER | {"name": name, "party": group, "player": player} for name, group, player in who))
    assert [lines(card)[0] for card in printed("cards", path, *ONE_A_PAGE)] == list("ADCB")


def test_twenty_hazards_fit_the_size_that_the_error_names():
    house = write(
        "h.toml",
        "[granular]\n"
        + "".join(f'hazards.{name} = {{ save = ["CHA"] }}\n' for name in ["Bb", "Jj", "Kk", "Mm", "Qq", "Xx", "Zz"]),
    )
    error = run("cards", party(FIGHTER), "--rules", house, status=1).stderr
    (card,) = printed("cards", "party.json", "--rules", house, "--size", error.split()[-1].rstrip("."), *ONE_A_PAGE)
    assert "Zz" in text(card) and "Houserules" in text(card)


def test_a_tent_reads_upright_from_both_sides():
    (tent,) = printed("tents", party(FIGHTER), *ONE_A_PAGE)
    above = [char for char in tent.chars if char["bottom"] < tent.height / 2]
    below = [char for char in tent.chars if char["top"] > tent.height / 2]
    assert "".join(char["text"] for char in above) == "BranLevel 3 fighter"
    assert all(char["matrix"][0] < 0 for char in above) and all(char["matrix"][0] > 0 for char in below)
    assert "STR19WIS11DEX14CON17" in "".join(char["text"] for char in below)


@pytest.mark.parametrize("size", ["mini", "business", "bridge"])
def test_a_fifth_save_fits_the_smallest_cards(size):
    options = ("--rules", EXAMPLES / "house.toml", "--size", size, "--blank", 1, *BOTH_SIDES)
    cards = printed("cards", party(FIGHTER), *options)
    assert_printable(cards, margin=3)
    assert all(key in text(cards[0]) for key in ("STR", "INT", "WIS", "DEX", "CON", "CHA"))
