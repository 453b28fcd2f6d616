from dataclasses import replace

import pytest
from cast import DCC, hero, hireling, house, monster, pages_of, party_of
from support import EXAMPLES, assert_printable, find, lines, printed, run, squeezed, text, write

import savecards
from savecards.rules.character import Bonus, Immunity

SAMPLE = EXAMPLES / "rules-cyclopedia.csv"


def charted(page):
    """The charts' lines, as (solid, dashed), each in the order drawn."""
    curves = [curve for curve in page.curves if curve["stroke"] and not curve["fill"] and len(curve["pts"]) > 2]
    dashed = [curve for curve in curves if curve["dash"] and curve["dash"][0]]
    return [curve for curve in curves if curve not in dashed], dashed


def test_the_sample_partys_page():
    (page,) = printed("odds", SAMPLE)
    assert {"This party makes 73% of its saves, against 39% by the book.", "5 of these 36 cannot fail."} <= set(
        lines(page)
    )
    assert squeezed("Mertrand Level 3 fighter 45 → 85% 35 → 95% 35 → 85% 30 → 70% 20 → 70% 20 → 55%") in text(page)
    assert_printable([page])


def test_the_charts_are_vectors_that_differ_without_colour():
    (page,) = pages_of("odds", hero())
    solid, dashed = charted(page)
    assert not page.images
    assert [len(line["pts"]) for line in solid] == [len(line["pts"]) for line in dashed] == [14, 14, 14, 14, 12, 10, 8]
    # A level 1 fighter makes 55.8% here and 32.5% by the book, and all of them at level 14.
    (_, here), (_, at_the_top), (_, book) = solid[0]["pts"][0], solid[0]["pts"][-1], dashed[0]["pts"][0]
    assert (here - at_the_top) / (book - at_the_top) == pytest.approx((100 - 55.83) / (100 - 32.5), abs=0.01)


def test_the_dots_lie_at_the_chances():
    (page,) = pages_of("odds", hero())
    cell = find(page, "45 → 55%")[0]
    under = page.crop((cell["x0"] - 1, cell["bottom"], cell["x0"] + 65, cell["bottom"] + 16))
    track = max(under.lines, key=lambda line: line["width"])
    dots = {
        round(((dot["x0"] + dot["x1"]) / 2 - track["x0"]) / track["width"], 2): set(dot["non_stroking_color"]) == {1}
        for dot in under.curves
    }
    assert dots == {0.45: True, 0.55: False}


def test_a_dcc_page():
    (page,) = pages_of("odds", hero("warrior", 3, rules=DCC))
    assert "DC 10 (d20) DC 15 (d20) DC 20 (d24) DC 30 (d100)" in lines(page)
    assert squeezed("65 → 60% 40 → 60% 15 → 50% 0 → 12%") in text(page)
    assert list(map(len, charted(page))) == [8, 8]


def test_it_follows_house_rules():
    rules = (
        '[granular]\nhighest_roll_fails = true\nbook = "B/X"\nremove_hazards = ["Charm"]\n[dcc]\ndc_bands = { 1 = 30 }'
    )
    granular, dcc = printed("odds", SAMPLE, EXAMPLES / "dcc.yaml", "--rules", write("house.toml", rules))
    assert not any(gone in text(granular) for gone in ("cannotfail", "100%", "Charm"))
    assert "Thebook:B/X" in text(granular) and "Houserules" in text(granular) and "DC10(d30)" in text(dcc)


def test_it_holds_no_secret_and_nobody_whose_odds_are_the_books():
    cursed = hero(bonuses=(Bonus("all", -3, secret=True),), immunities=(Immunity("Charm", secret=True),))
    assert text(*pages_of("odds", cursed, hireling(), monster())) == text(*pages_of("odds", hero()))


def test_an_immunity_is_no_save():
    (page,) = pages_of("odds", hero(score=18, level=9, immunities=(Immunity("Poison"),)))
    assert "immune" in text(page) and "5 of these 5 cannot fail." in lines(page)


def test_without_a_party_each_class_stands_in():
    granular, dcc = printed("odds")
    assert "Fighter45→55%" in text(granular) and "Wizard" in text(dcc)


def test_a_crowd_runs_on_and_each_party_has_its_own_pages():
    crowd = [hero(name=f"Hero{number:02}", party="Monday") for number in range(30)]
    *monday, friday = pages_of("odds", *crowd, replace(crowd[0], party="Friday"))
    assert all(text(*monday).count(one.name) == 1 for one in crowd) and "Friday" in text(friday)
    assert all("Petrifaction" in text(page) for page in monday if "Hero" in text(page)) and len(monday) > 1


@pytest.mark.parametrize("language", ["de", "es", "fr", "it", "pt"])
def test_a_page_a_variant_in_each_language(language):
    result = run("odds", SAMPLE, EXAMPLES / "dcc.yaml", "--lang", language, "-o", "out.pdf")
    assert "warning" not in result.stderr and "2 pages" in result.stdout
    sheets = printed("odds", "--lang", language, "--paper", "a4")
    assert len(sheets) == 2 and not any(word in text(*sheets) for word in ("book", "level", "together"))
    assert_printable(sheets)


def test_the_tightest_page_cuts_nothing():
    characters = hero(score=18, level=30), hero("thief", 10, 18, DCC, bonuses=(Bonus("all", 9),))
    assert_printable(pages_of("odds", *characters, paper="a5", theme="large-print", lang="de"), least=12)


@pytest.mark.parametrize("variant", ["granular", "dcc"])
def test_it_prints_with_every_class_removed(variant):
    rules = f"[{variant}]\nremove_classes = {list(house('', variant).class_names)}"
    assert "odds.pdf" in run("odds", "--variant", variant, "--rules", write("house.toml", rules)).stdout


def test_it_says_why_it_shows_no_monster():
    (warning,) = savecards.render(party_of(monster()), "odds").warnings
    assert "compares no monsters" in warning.message
