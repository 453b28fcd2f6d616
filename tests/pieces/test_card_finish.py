"""What an eye finds on a card from close up, and that nothing leaves one unsaid."""

from itertools import pairwise
from pathlib import Path

import pytest
from cast import DCC, GRANULAR, hero, hireling, house, pages_of, party_of
from support import find, lines, pages, picture, squeezed, text, write

import savecards
from savecards.rules.character import Bonus, Portrait

ONE_A_PAGE = {"paper": "card"}
BOTH_SIDES = {"paper": "card", "backs": "long-edge"}


def with_warnings(*characters, **options):
    result = savecards.render(party_of(*characters), "cards", **options)
    return pages(write("out.pdf", result.files["cards.pdf"])), [warning.message for warning in result.warnings]


def icons_left_of(page, first, last):
    """The top and bottom of each drawing beside a column of names, from the letter `first` to the letter `last`."""
    found = []
    for curve in sorted(page.curves, key=lambda curve: curve["top"]):
        if curve["x1"] < first["x0"] and first["top"] - 5 < curve["top"] < last["bottom"] + 5:
            if found and curve["top"] < found[-1][1] + 0.5:
                found[-1][1] = max(found[-1][1], curve["bottom"])
            else:
                found.append([curve["top"], curve["bottom"]])
    return found


def test_a_large_cards_rows_have_two_lines_with_room_around_them():
    (card,) = pages_of("cards", hero(), size="index-large", **ONE_A_PAGE)
    rows = [(find(card, one.name + one.covers)[0], find(card, one.covers)) for one in GRANULAR.hazards.values()]
    assert all(covers[0]["top"] == covers[-1]["top"] for _, covers in rows)
    assert all(name["top"] - covers[0]["bottom"] > 3 for (_, covers), (name, _) in pairwise(rows))
    middles = [(top + bottom) / 2 for top, bottom in icons_left_of(card, rows[0][0], rows[-1][1][0])]
    assert middles == pytest.approx([(name["top"] + covers[0]["bottom"]) / 2 for name, covers in rows], abs=2.5)


def test_a_tents_icons_stand_apart():
    (tent,) = pages_of("tents", hero(), **ONE_A_PAGE)
    icons = icons_left_of(tent, find(tent, "Falling")[0], find(tent, "Paralysis")[0])
    assert len(icons) == 3 and all(below[0] - above[1] > 1 for above, below in pairwise(icons))


def test_a_short_dcc_card_names_its_hazards():
    (card,) = pages_of("cards", hero("thief", rules=DCC), size="business", **ONE_A_PAGE)
    assert [name for name in DCC.hazards if squeezed(name) not in text(card)] == []


@pytest.mark.parametrize("size", ["poker", "mini"])
def test_lucks_circles_are_one_size(size):
    cards = pages_of("cards", *(hero("thief", score=luck, rules=DCC) for luck in (3, 18)), size=size, **ONE_A_PAGE)
    few, many = (
        [round(one["width"], 1) for one in card.curves if not one["fill"] and one["width"] < 12] for card in cards
    )
    assert (len(few), len(many), len({*few, *many})) == (3, 18, 1)


def test_a_backs_sums_are_all_in_one_form():
    _, back = pages_of("cards", hero(level=9, bonuses=(Bonus("all", 1),)), size="bridge", **BOTH_SIDES)
    assert {"STR 10 score + 18 level + 1 bonus 29", "INT 10 score + 9 level + 1 bonus 20"} <= set(lines(back))
    write("narrow.css", ".sum x-slot { width: 10rem }")
    (_, back), warnings = with_warnings(hero(bonuses=(Bonus("CON", 1),)), css="narrow.css", **BOTH_SIDES)
    assert {"INT 10+1 11", "CON 10+1+1 12"} <= set(lines(back))
    assert warnings == ["left out the words in the sums for want of room."]


def test_a_german_back_has_its_odds_and_scores():
    _, back = pages_of("cards", hero("thief", rules=DCC), lang="de", **BOTH_SIDES)
    assert squeezed("55 % 46 % 37 % 11 %") in text(back) and "10 10 10 10 10 10" in lines(back)


def test_a_back_that_loses_them_says_so_and_leaves_its_front_alone():
    write("tall.css", ".back .scores { height: 20rem }")
    (front, back), warnings = with_warnings(hero("thief", rules=DCC), css="tall.css", **BOTH_SIDES)
    assert "%" not in text(back)
    assert warnings == [f"left out the {one} on the back for want of room." for one in ("odds", "scores")]
    assert front.chars[-1]["top"] == pages_of("cards", hero("thief", rules=DCC), **ONE_A_PAGE)[0].chars[-1]["top"]


def test_a_plainer_design_says_what_it_lacks():
    rules = house("\n".join(f'hazards.Peril{letter} = {{ save = ["CHA"], covers = "doom" }}' for letter in "abcdefgh"))
    (card,), warnings = with_warnings(hero(rules=rules), size="a6", **ONE_A_PAGE)
    assert "infections" not in text(card) and warnings == ["left out what each hazard covers for want of room."]


@pytest.mark.parametrize(
    ("fields", "lost"),
    [
        ({"player": "Christopher", "party": "The Tuesday Night Irregulars"}, "The Tuesday Night Irregulars"),
        ({"player": "Christopher Wolfeschlegel", "hp": "21", "ac": "4 [15]"}, "Christopher Wolfeschlegel"),
        ({"class_name": "illusionist", "occupation": "Apprentice glassblower"}, "illusionist"),
        ({"bonuses": (Bonus("all", 1, "ring " * 30),)}, "ring"),
    ],
)
def test_a_shorter_wording_says_what_it_lacks(fields, lost):
    (card,), (warning,) = with_warnings(hero(**fields), size="mini", **ONE_A_PAGE)
    assert squeezed(lost) not in text(card) and lost in warning


def test_a_usual_player_and_party_fit_beside_usual_vitals_and_long_ones_are_whole():
    usual = hero(player="Christopher", party="The Gongfarmers' Guild", hp="100", ac="19")
    assert lines(*pages_of("cards", usual, **ONE_A_PAGE))[-1] == "Christopher · The Gongfarmers' Guild hp 100 · AC 19"
    assert lines(*pages_of("cards", hero(hp="21/21", ac="4 [15]"), **ONE_A_PAGE))[-1] == "hp 21/21 · AC 4 [15]"


def test_a_minis_logo_says_that_it_hides_a_portrait():
    write("face.png", picture("red"))
    faced = hero(portrait=Portrait("face.png", Path(), "here"))
    (card,), (warning,) = with_warnings(faced, size="mini", logo=write("logo.png", picture("blue")), **ONE_A_PAGE)
    assert len(card.images) == 1 and "portraits" in warning


def test_a_tents_numbers_are_one_size():
    (tent,) = pages_of("tents", hireling(level=4), theme="large-print", **ONE_A_PAGE)
    assert len({find(tent, tile)[-1]["size"] for tile in ("Death11", "Breath8")}) == 1
