from itertools import combinations
from pathlib import Path

import pikepdf
import pytest
from cast import DCC, hero, pages_of
from pdfminer.layout import LTComponent, LTFigure
from pdfminer.utils import get_bound
from support import (
    FIGHTER,
    GRANULAR,
    MERTRAND,
    WARRIOR,
    assert_printable,
    crowd,
    find,
    lines,
    party,
    printed,
    run,
    squeezed,
    text,
    write,
)

from savecards.rules.character import Bonus, Immunity


def row_of(page, name):
    """The numbers level with a character's name."""
    words = page.extract_words()
    top = next(word["top"] for word in words if word["text"] == name)
    level = [word for word in words if -20 < word["top"] - top < 35 and word["x0"] > 180]
    return [int(word["text"]) for word in sorted(level, key=lambda word: word["x0"]) if word["text"].isdigit()]


def test_hazards_are_grouped_by_save_with_the_weakest_boxed():
    (sheet,) = printed(
        "party", party(FIGHTER | {"bonus": "poison +4"}, FIGHTER | {"name": "Weak", "con": 5, "int": 4, "cha": 4})
    )
    assert row_of(sheet, "Bran") == [19, 11, 14, 17, 21, 12, 13]
    assert all(char["upright"] for char in sheet.chars)
    assert find(sheet, "Petrifaction")[0]["x0"] == pytest.approx(find(sheet, "CON")[0]["x0"], abs=15)
    words = [word for word in sheet.extract_words() if word["text"].isdigit()]
    boxes = [curve for curve in sheet.curves if 15 < curve["height"] < 40 and 20 < curve["width"] < 40]
    assert [word["text"] for word in words if any(holds(box, word) for box in boxes)] == ["8"]


def holds(box, word):
    return box["x0"] < word["x0"] < box["x1"] and box["top"] < (word["top"] + word["bottom"]) / 2 < box["bottom"]


@pytest.mark.parametrize("command", ["party", "screen"])
@pytest.mark.parametrize("base", [FIGHTER, WARRIOR])
def test_hp_and_ac_stay_apart(command, base):
    sheets = printed(command, party(base | {"hp": "12/15", "ac": "4 [15]"}), "--paper", "a4")
    (sheet,) = [sheet for sheet in sheets if "12/15" in text(sheet)]
    assert find(sheet, "4 [15]")[0]["x0"] - find(sheet, "12/15")[-1]["x1"] > 4


def test_a_funnels_row_keeps_every_bonus():
    peasants = [{"ref": 0, "fort": 1, "will": 2} for _ in range(24)]
    peasants[3]["bonus"] = "poison +4; acid +2; disease -1; fear +3; +2 vs fire"
    sheets = printed("party", party(*peasants))
    assert [one for one in ("Poison+4", "Acid+2", "Disease−1", "Fear+3", "+2vsfire") if one not in text(*sheets)] == []
    assert_printable(sheets)


def test_the_title_comes_from_the_file():
    (sheet,) = printed("party", write("p.csv", "The Tuesday Table\n" + GRANULAR + MERTRAND))
    assert lines(sheet)[0] == "The Tuesday Table"


def test_a_new_party_size_needs_no_new_layout(monkeypatch):
    monkeypatch.setenv("SAVECARDS_CACHE_DIR", "cache")
    for count in (3, 20):  # the larger tries every size of row
        run("party", crowd(count))
    entries = set(Path("cache").iterdir())
    for count in (1, 7, 12, 40):
        run("party", crowd(count))
    assert set(Path("cache").iterdir()) == entries


@pytest.mark.parametrize("paper", ["letter", "a4"])
def test_twelve_granular_characters_fit_a_page(paper):
    (sheet,) = printed("party", crowd(12, player="Ana"), "--paper", paper)
    assert "Hero11" in text(sheet)
    assert_printable([sheet])


@pytest.mark.parametrize("paper", ["letter", "a4"])
def test_a_funnel_of_24_fits_a_page_grouped_by_player(paper):
    peasants = [
        {"player": "PQRS"[number % 4], "ref": 0, "fort": 1, "will": 2, "luck": 17, "hp": 3} for number in range(24)
    ]
    (sheet,) = printed("party", party(*peasants), "--paper", paper)
    numbers = [int(word["text"][1:]) for word in sheet.extract_words() if word["text"].startswith("#")]
    assert numbers == [number for first in range(1, 5) for number in range(first, 25, 4)]
    assert text(sheet).count("317101112") == 24 and "Luck" in text(sheet) and "Dead" in text(sheet)
    assert [lines(card)[0] for card in printed("cards", "party.json", "--paper", "card")[:3]] == ["#1", "#5", "#9"]


def test_a_big_party_runs_on_under_repeated_headings():
    sheets = printed("party", crowd(40))
    assert len(sheets) > 1 and all("Petrifaction" in text(sheet) for sheet in sheets)
    assert all(text(*sheets).count(f"Hero{number:02}") == 1 for number in range(40))


def test_each_party_has_a_sheet_and_a_bookmark():
    assert len(printed("party", party(FIGHTER, name="Monday.json"), party(WARRIOR, name="Friday.json"), "--each")) == 2
    with pikepdf.open("out.pdf") as pdf, pdf.open_outline() as outline:
        assert [(item.title, pikepdf.Page(item.destination[0]).index) for item in outline.root] == [
            ("Monday: Granular saves", 0),
            ("Friday: DCC roll-low saves", 1),
        ]


@pytest.mark.parametrize(("options", "least"), [(("--paper", "a5"), 7), (("--theme", "large-print"), 12)])
def test_tight_pages_keep_a_hazards_own_target(options, least):
    sheets = printed("party", party(FIGHTER | {"bonus": "poison +6"}, WARRIOR | {"bonus": "poison +14"}), *options)
    assert "23" in text(sheets[0]) and "Poison27" in text(sheets[1])
    assert_printable(sheets, least)


def test_notes_take_a_line_of_their_own_where_there_is_no_column():
    (sheet,) = printed("party", party(WARRIOR | {"notes": "Owes the guild"}), "--theme", "large-print")
    assert "Owes the guild" in lines(sheet)


def test_a_secret_note_is_never_cut():
    busy = {
        "bonus": "all +1",
        "secret": "is a doppelganger, and has been since the second night, who means to sell them all to the duke",
    }
    assert "sellthemalltotheduke" in text(*printed("party", crowd(12, **busy)))


def test_the_longest_usual_occupation_fits():
    peasant = {"occupation": "Halfling chicken butcher", "player": "Kim", "ref": 0, "fort": 0, "will": 0, "luck": 9}
    (sheet,) = printed("party", party(*[peasant] * 24), "--paper", "a4")
    assert "chickenbutcher" in text(sheet)


def test_an_immunity_stands_beside_its_saves_target():
    (sheet,) = pages_of("party", hero(immunities=(Immunity("Poison"), Immunity("Fear", secret=True))))
    assert 0 < find(sheet, "Poison immune")[0]["x0"] - find(sheet, "CON")[0]["x0"] < 60
    assert "Immune:PoisonSecret,immune:Fear" in text(sheet)


@pytest.mark.parametrize("options", [{}, {"paper": "a5", "theme": "large-print"}])
def test_no_immunity_is_cut_for_room(options):
    names = ["Acid", "Charm", "Disease", "Energy Drain", "Fear", "Gaze Weapon", "Petrifaction", "Poison"]
    sheets = pages_of("party", *[hero(immunities=tuple(map(Immunity, names)))] * 12, **options)
    assert text(*sheets).replace("Immune:", ",").count(",".join(names).replace(" ", "")) == 12


@pytest.mark.parametrize("count", [2, 9, 12])
def test_a_hazards_own_target_stays_on_the_line_of_its_name(count):
    (sheet,) = pages_of("party", *[hero(bonuses=(Bonus("Poison", 4),))] * count)
    assert len({round(char["bottom"]) for char in find(sheet, "Poison 15")}) == 1


@pytest.mark.parametrize("rules", [hero().rules, DCC])
def test_the_icons_in_the_headings_keep_apart(rules):
    (sheet,) = pages_of("party", hero("cleric", rules=rules))
    lowest = find(sheet, "Character")[0]["y1"]
    icons = [box for box in icons_in(sheet.layout) if box.y0 > lowest]
    assert len(icons) >= 14
    assert min(max(one.hdistance(other), one.vdistance(other)) for one, other in combinations(icons, 2)) > 1.5


def icons_in(figure):
    """The box round each one's ink."""
    for inner in (one for one in figure if isinstance(one, LTFigure)):
        if inner.name.startswith("I"):
            yield LTComponent(get_bound(point for curve in inner for point in curve.pts))
        else:
            yield from icons_in(inner)


@pytest.mark.parametrize("rules", [hero().rules, DCC])
def test_a_small_party_has_one_blank_row_and_then_lines_for_notes(rules):
    (sheet,) = pages_of("party", *[hero("cleric", rules=rules)] * 2)
    tiles = {round(one["top"]) for one in sheet.rects if one["fill"] and 60 < one["width"] < 90 and one["height"] > 15}
    assert len(tiles) == 3
    assert [word["top"] > max(tiles) for word in sheet.extract_words() if word["text"] == "Notes"] == [False, True]


@pytest.mark.parametrize(
    ("piece", "options"), [("party", {}), ("screen", {}), ("screen", {"panel": "mini", "theme": "large-print"})]
)
def test_nothing_of_a_character_is_dropped_for_room(piece, options):
    notes = "Carries the map, the lantern and the key to the crypt, which must never get wet. " * 3
    own = {"hp": "27", "ac": "6", "player": "Ana", "notes": notes, "bonuses": (Bonus("all", 1, source="a lucky coin"),)}
    said = text(*pages_of(piece, hero("cleric", 3, 17, DCC, **own), **options))
    entry = said[said.index("Bran") :]
    assert [one for one in (notes, "all +1 (a lucky coin)", "27", "17") if squeezed(one) not in entry] == []
    assert "Ana" in said and "cleric" in entry.lower()


def test_a_heading_keeps_the_way_to_save_in_a_long_language():
    assert "Wucht(ausweichen)" in text(*pages_of("party", hero(), lang="de", paper="a4"))


def test_on_a_screen_a_peasants_trade_is_set_like_a_name():
    panels = pages_of(
        "screen", hero("cleric", rules=DCC), hero("", 0, rules=DCC, name="", number=1, occupation="Baker")
    )
    assert find(panels[2], "Baker")[0]["fontname"] == find(panels[2], "Bran")[0]["fontname"]


def test_a_stylesheet_can_hide_the_ruled_lines():
    (sheet,) = printed("party", party(FIGHTER), "--css", write("plain.css", ".ruled div { display: none }"))
    assert "Bran" in text(sheet) and text(sheet).count("Notes") < text(*printed("party", "party.json")).count("Notes")
