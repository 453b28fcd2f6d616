import pytest
from support import (
    EXAMPLES,
    FIGHTER,
    WARRIOR,
    assert_printable,
    lines,
    pages,
    party,
    printed,
    run,
    saves,
    squeezed,
    text,
    write,
)


def assert_says(page, *phrases):
    assert [phrase for phrase in phrases if squeezed(phrase) not in text(page)] == []


@pytest.mark.parametrize("paper", ["letter", "a4"])
def test_the_references(paper):
    granular, dcc = printed("reference", "--paper", paper)
    assert_printable([granular, dcc])
    assert_says(
        granular,
        "Energy Drain CON half, round down loss of levels Death",
        "When two fit, the source decides",
        "No hazard uses INT or CHA",
        "13 score + 6 level (primary) = 19",
    )
    assert {
        "Level 0 1 2 3 4 5 6 7 8 9–11 12–14 15–17 18–20 21–23 24–26 27–29 30–32 33–35 36",
        "Primary +0 +2 +4 +6 +8 +10 +12 +14 +16 +18 +20 +22 +24 +26 +28 +30 +32 +34 +36",
    } <= set(lines(granular))
    assert_says(
        dcc,
        "DC to 15 16–20 21–29 30+ Die d20 d24 d30 d100",
        "good +0 +1 +1 +2 +2 +3 +4 +4 +5 +5 +6",
        "Ability checks (optional)",
        "Poison only",
    )


def test_house_rules_reach_every_table_example_and_sentence():
    house = write(
        "house.toml",
        '[granular]\nhighest_roll_fails = true\nprimary_multiplier = 3\nremove_hazards = ["Force", "Breath Weapon"]\n'
        'hazards.Spell.save = ["INT"]\n[dcc]\nbase = 8\ndice = [20, 40]\nremove_classes = ["halfling"]',
    )
    run("kit", party(FIGHTER, WARRIOR), "--rules", house)
    granular, dcc = pages("output/reference.pdf")
    assert_says(
        granular,
        "A roll of 20 always fails",
        "is ×3 for a primary",
        "No hazard uses CHA",
        "against Acid",
    )
    assert_says(dcc, "Target = 8 +", "target + 13 − DC", "level 2 cleric", "Fort +2 makes 10")
    for piece in ("cards", "party", "reference", "screen"):
        printed_pages = pages(f"output/{piece}.pdf")
        assert all("Houserules" in text(page) for page in printed_pages)
        assert not any(stale in text(*printed_pages) for stale in ("cannotfail", "isdoubled", "d100"))


@pytest.mark.parametrize("panel", ["landscape", "portrait"])
def test_full_size_panels_read_at_arms_length(panel):
    panels = printed("screen", EXAMPLES / "rules-cyclopedia.csv", EXAMPLES / "dcc.yaml", "--panel", panel)
    assert len(panels) == 8 and (panels[0].width > panels[0].height) == (panel == "landscape")
    assert_printable(panels, least=11)
    assert_says(panels[2], "Sister Ysolde", "Poison 21")
    assert "Rolllowtosave" in text(panels[3]) and "Ysolde" not in text(panels[3])


@pytest.mark.parametrize(
    ("panel", "paper"), [("half-letter", "letter"), ("a5", "a4"), ("mini", "a4"), ("6x4in", "letter")]
)
def test_small_panels_lose_no_table(panel, paper):
    sheets = printed("screen", party(FIGHTER, WARRIOR), "--panel", panel, "--paper", paper)
    assert_printable(sheets)
    assert sheets[0].lines
    assert all(
        word in text(*sheets)
        for word in ("Petrifaction", "stings", "medusa", "Deathray", "monster", "Luckdie", "d100", "Bran", "Hrolf")
    )


def test_a_small_panel_is_cut_at_true_size():
    sheet = printed("screen", "--variant", "dcc", "--panel", "mini")[0]
    assert {(round(line["width"]), round(line["height"])) for line in sheet.lines if line["linewidth"] == 0.25} == {
        (288, 0),
        (0, 432),
    }


def test_large_print_flows_to_more_pages():
    for command in (["reference"], ["screen", "--panel", "half-letter"]):
        assert_printable(printed(*command, "--theme", "large-print"), least=12)


def test_a_panel_larger_than_the_paper_is_refused():
    assert "never scaled" in run("screen", "--panel", "12x12in", status=1).stderr


@pytest.mark.parametrize("command", ["reference", "screen"])
def test_each_save_of_a_nights_play_has_an_answer_marked_as_ours(command):
    granular, dcc = (text(*printed(command, "--variant", variant)) for variant in ("granular", "dcc"))
    shared = ["Penalties †", "“Save at −2” lowers the target by 2", "Monsters †", "† Our ruling, not the source’s"]
    for said, phrases in (
        (
            granular,
            ["Death ray † Spell Energy Drain if it takes levels", "or spell † Spell", "Go by what the attack is"],
        ),
        (granular, ["21 − the book’s save", "can’t be halved, a save negates it.†", *shared]),
        (dcc, ["Burning Luck †", "For a halfling, it is 2", "target + 11 − DC", "Fort +2 makes 12", *shared]),
    ):
        assert [phrase for phrase in phrases if squeezed(phrase) not in said] == []


def test_house_rules_change_each_ruling():
    house = write(
        "house.toml",
        '[granular]\naverage_score = 12\npenalty_step = 2\nbook_save_from = 20\nremove_calls = ["A pit"]\n'
        'calls."A curse" = { hazard = "Charm" }\n[dcc]\ndc_from = 20\nluck_per_point = 3\nluck.wizard = "die"',
    )
    granular, dcc = printed("reference", "--rules", house)
    assert_says(granular, "F4 has STR 20, and 16", "lowers the target by 4", "20 − its save", "A curse Charm")
    assert "Apit" not in text(granular)
    assert_says(dcc, "target + 10 − DC", "raises the target by 3", "wizard, it is a roll of the Luck die")
    assert saves(write("p.csv", "name,saves as\nOgre,F4\n"), "--rules", house) == [[20, 16, 16, 16, 16, 16]]


def test_a_dagger_marks_just_what_is_ours():
    granular, dcc = printed("reference", "--rules", write("house.toml", '[granular]\ncalls."A pit".hazard = "Fear"'))
    assert_says(granular, "STR + INT † elf", "halfling 8.†", "cannot fail.†", "still ×2.†")
    assert_says(granular, "calls for It says", "Turn to stone Petrifaction", "Breath Breath", "log Force", "A pit Fear")
    assert_says(dcc, "From a DC For a dire threat", "stays the same. DC", "like any other.†")


def test_the_screen_has_the_books_targets_by_level():
    panel = printed("screen", "--variant", "granular", "--rules", write("house.toml", '[granular]\nbook = "B/X"'))[1]
    assert_says(panel, "Fighter 0 1–3 4–6 7–9 10–12 13–15 16–18 19–21", "Spells 3 5 7 9 11 13 15 17")


def test_the_judges_panels_do_not_repeat_the_players_side():
    dice, numbers, players = printed("screen", "--variant", "dcc")
    assert ["Petrifaction" in text(panel) for panel in (dice, numbers, players)] == [False, False, True]
    assert {"d24 29 33 38 42 46 50 54 58 63 67 71", "Target +6 +3 +1 −1 −2 −3 −4 −5 −7 −9 −14"} <= set(lines(dice))


def test_a_users_own_panel_of_dcc_hazards_is_still_printed():
    write("mine/screen-dcc-hazards.html", '{% extends "panel.html" %}{% block title %}Mine{% endblock %}')
    panels = printed("screen", "--variant", "dcc", "--templates", "mine")
    assert len(panels) == 4 and lines(panels[0])[0] == "Mine"


@pytest.mark.parametrize("language", ["de", "es", "fr", "it", "pt"])
def test_each_reference_fits_a_letter_page(language):
    assert len(printed("reference", "--lang", language)) == 2


def test_in_large_print_the_hazards_are_on_one_page_and_no_column_or_credit_is_lost():
    first, *rest = printed("reference", "--variant", "granular", "--theme", "large-print")
    assert_says(first, "GM quick reference", "any kind DEX half Breath", "magic missiles too DEX negates Spells")
    assert "MakingtheSave" in text(first, *rest)


def test_a_table_taller_than_the_page_keeps_its_heading():
    options = ("--panel", "mini", "--paper", "4x6in", "--theme", "large-print", "--lang", "de")
    panels = printed("screen", "--variant", "granular", *options)
    assert any("UmfasstBezauberung" in text(panel) for panel in panels)
