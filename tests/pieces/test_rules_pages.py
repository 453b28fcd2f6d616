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
        "Energy Drain CON half, round down loss of levels",
        "Source before effect",
        "No hazard uses INT or CHA",
        "13 score + 6 level (primary) = 19",
    )
    assert {
        "Level 12–14 15–17 18–20 21–23 24–26 27–29 30–32 33–35 36",
        "Primary +20 +22 +24 +26 +28 +30 +32 +34 +36",
    } <= set(lines(granular))
    assert_says(
        dcc,
        "13 65% 54% 43% 13% 8+",
        "DC to 12 13–14 15–17 18+ Die d20 d24 d30 d100",
        "good +0 +1 +1 +2 +2 +3 +4 +4 +5 +5 +6",
        "against DC 11",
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
        "tripled",
        "No hazard uses CHA",
        "Chance 75% 80% 85% 90% 95% 95%",
        "against Acid",
    )
    assert_says(dcc, "Target = 8 +", "against DC 13", "level 2 cleric", "50% on a d20 and 25% on a d40")
    for piece in ("cards", "party", "reference", "screen"):
        printed_pages = pages(f"output/{piece}.pdf")
        assert all("Houserules" in text(page) for page in printed_pages)
        assert not any(
            stale in text(*printed_pages)
            for stale in ("cannotfail", "d24", "doubled")
            if piece != "reference" or stale != "d24"
        )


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
    assert all(word in text(*sheets) for word in ("Petrifaction", "gnome", "+36", "d100", "Bran", "Hrolf"))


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
