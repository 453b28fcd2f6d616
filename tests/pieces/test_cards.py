import pytest

from support import (
    DCC,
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
    run,
    squeezed,
    text,
    type_size,
    write,
)

from savecards.press.sizes import CARDS

ONE_A_PAGE = ("--paper", "card")
BOTH_SIDES = (*ONE_A_PAGE, "--backs", "long-edge")


def test_a_granular_card():
    front, back = printed("cards", write("p.csv", GRANULAR + MERTRAND), *BOTH_SIDES)
    assert lines(front) == [
        "Mertrand",
        "Level 3 fighter",
        "STR INT WIS DEX CON CHA",
        "20 13 12 15 18 14",
        "Acid half DEX 15",
        "Breath Weapon half DEX 15",
        "Charm negates WIS 12",
        "Disease negates CON 18",
        "Energy Drain half CON 18",
        "Falling half STR 20",
        "Fear negates WIS 12",
        "Force half STR/DEX 20/15",
        "Gaze Weapon negates WIS 12",
        "Paralysis negates STR 20",
        "Petrifaction negates CON 18",
        "Poison negates CON 22",
        "Spell negates DEX 15",
        "All saves +1, Poison +4",
        "Roll d20 at or under. 20 or more cannot fail.",
    ]
    assert [char["text"] for char in front.chars if char["non_stroking_color"] == (1, 1, 1)] == list("STR20")
    assert {
        "Mertrand",
        "STR 13 + 6 level (primary) + 1 bonus 20",
        "Poison 22 = CON + 4",
        "Level 1 2 3 4 5",
        "STR 16 18 20 22 24",
    } <= set(lines(back))


def test_a_dcc_card():
    front, back = printed("cards", write("p.csv", DCC + ODDA), *BOTH_SIDES)
    for phrase in (
        "10 + 4 Breath Weapon, Falling, Force (dodge), Spell (blast) 14",
        "d20 70% d24 58% d30 47% d100 14%",
        "Lucky sign (+1)",
    ):
        assert squeezed(phrase) in text(front)
    assert {"REF 10 + 1 class + 2 AGI + 1 augur 14", "REF 13 14 14 15 15", "16 8 5 13"} <= set(lines(back))


def test_augurs_that_are_not_in_the_saves():
    augurs = ("Survived a spider bite (+2)", "Guardian angel (-1)")
    bitten, guarded = printed("cards", party(*(WARRIOR | {"augur": augur} for augur in augurs)), *ONE_A_PAGE)
    assert "Petrifaction,Poison15,Spell" in text(bitten)
    assert squeezed("−1 to escape traps") in text(guarded)


def test_a_back_leaves_blanks_without_a_class():
    _, back = printed("cards", party(WARRIOR | {"class": None, "level": 0}), *BOTH_SIDES)
    assert {"Level 0 1 2 3 4", "REF 10"} <= set(lines(back))


@pytest.mark.parametrize("size", ["business", "mini"])
def test_a_short_card_shows_the_hazards_that_differ(size):
    (card,) = printed("cards", write("p.csv", GRANULAR + MERTRAND), "--size", size, *ONE_A_PAGE)
    assert "Poison22" in text(card) and "negates" not in text(card)


@pytest.mark.parametrize("size", ["business", "mini"])
def test_a_short_card_lists_the_hazards_unless_a_note_needs_the_room(size):
    note = "Carries the goose, the ladder and the good lantern. " * (3 if size == "business" else 2)
    bare, noted = printed("cards", party(WARRIOR, WARRIOR | {"notes": note}), "--size", size, *ONE_A_PAGE)
    assert "Petrifaction" in text(bare) and squeezed(note) in text(noted)


@pytest.mark.parametrize("size", CARDS)
@pytest.mark.parametrize("theme", ["classic", "ink-saver"])
def test_every_size_keeps_its_text_inside_the_safe_zone(size, theme):
    busy = {
        "name": "Maximiliana Wolfeschlegelstein von Hohenzollern-Sigmaringen II",
        "bonus": "all +1; fear -2",
        "hp": 20,
    }
    result = run(
        "cards", party(FIGHTER | busy | {"level": 36}, WARRIOR | busy), "--size", size, "--theme", theme, *BOTH_SIDES
    )
    cards = pages("output/cards.pdf")
    assert (cards[0].width, cards[0].height) == pytest.approx(CARDS[size][:2], abs=0.01)
    assert_printable(cards, THEMES[theme], margin=3)
    assert complaints(result) == "" and all(squeezed(busy["name"]) in text(card) for card in cards)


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


def test_blank_cards():
    cards = printed("cards", "--blank", 2, "--variant", "granular", *ONE_A_PAGE)
    assert len(cards) == 2 and "Acid half DEX" in lines(cards[0])
    assert run("cards", "--blank", 2, status=2).stderr.endswith("--blank N with --variant.\n")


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
    assert "191211141713" in "".join(char["text"] for char in below)
