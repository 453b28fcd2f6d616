import pytest
from cast import dcc_monster, hero, hireling, house, monster, pages_of, party_of
from support import assert_printable, find, lines, squeezed, text

from savecards.pieces.roster.hit_points import MOST_BOXES, hit_points
from savecards.rules.character import Bonus, Immunity

OGRE = monster("Ogre", hit_dice="4+1", morale="10", attacks="1 club, 1-10", hp="21", ac="5")
HAG = monster(
    "Hag",
    hit_dice="9+3***",
    morale="12, or 8 in daylight",
    attacks="2 claws and a bite, or a gaze, or spells, or a long wail that ages all who hear it by ten years",
    count=12,
    hp="40 each",
    ac="2 [17]",
    bonuses=(Bonus("Poison", 4), Bonus("Disease", -22), Bonus("Energy Drain", 7), Bonus("all", 2, situation="vs fire")),
    immunities=(Immunity("Charm"), Immunity("Fear", secret=True), Immunity("", "sleep")),
    secret_notes="is the miller’s wife",
)


def hp_boxes(page):
    """Each box's label, in reading order."""
    outlines = [curve for curve in page.curves if curve["stroke"] and not curve["fill"]]
    return [page.crop((box["x0"], box["top"], box["x1"], box["bottom"])).extract_text() for box in outlines]


def column_of(page, phrase):
    """Which of the book's saves a phrase stands over or under."""

    def middle(chars):
        return (chars[0]["x0"] + chars[-1]["x1"]) / 2

    headings = next(line for line in page.extract_text_lines() if "Wands" in line["text"])
    strip = page.crop((0, headings["top"] + 3, page.width, headings["bottom"]))
    names = ("Death", "Wands", "Paralysis", "Breath", "Spells")
    return min(names, key=lambda name: abs(middle(find(strip, name)) - middle(find(page, phrase))))


def test_a_sheet_of_foes():
    (sheet,) = pages_of("party", OGRE)
    assert lines(sheet)[0] == "Foes" and sheet.height > sheet.width
    assert "OgreHD4+1·AC5·ML101110987" in text(sheet) and "1 club, 1-10" in lines(sheet)
    hazards = ("Poison", "Petrifaction", "Gaze", "Acid", "Charm")
    assert [column_of(sheet, name) for name in hazards] == ["Death", "Paralysis", "Paralysis", "Breath", "Spells"]
    assert_printable([sheet])


def test_a_sheet_of_dcc_foes():
    (sheet,) = pages_of("party", dcc_monster(party="The Mire", count=2, hp="5", attacks="spear +2", hit_dice="1d8"))
    assert lines(sheet)[0] == "The Mire: foes"
    assert "Beastman×2HD1d812119" in text(sheet) and "spear+2" in text(sheet) and hp_boxes(sheet) == ["5", "5"]


@pytest.mark.parametrize("count", [1, 6, 40])
def test_each_of_a_band_has_a_box(count):
    numbers = [str(number) for number in range(1, count + 1)]
    (sheet,) = pages_of("party", monster(count=count, hp=", ".join(numbers)))
    assert hp_boxes(sheet) == numbers
    assert_printable([sheet])


@pytest.mark.parametrize(
    ("typed", "count", "boxes", "unread"),
    [
        ("", 0, [""], ""),
        ("3 each", 2, ["3", "3"], ""),
        ("9, 9 and 7", 0, ["9", "9", "7"], ""),
        ("9,7", 3, ["9", "7", ""], ""),
        ("12 / 17", 0, ["12/17"], ""),
        ("112 / 117", 2, ["", ""], "112 / 117"),
        ("1d8", 2, ["", ""], "1d8"),
        ("3 to 5", 0, [""], "3 to 5"),
        ("8 per head", 0, [""], "8 per head"),
        ("2", 5000, ["2"] * MOST_BOXES, ""),
    ],
)
def test_hit_points_as_typed(typed, count, boxes, unread):
    assert hit_points(typed, count) == (tuple(boxes), unread)


def test_a_hazards_own_target_and_an_immunity_stand_in_its_column():
    (sheet,) = pages_of("party", monster(bonuses=(Bonus("Acid", 4),), immunities=(Immunity("Fear"),)))
    assert (column_of(sheet, "Acid 12"), column_of(sheet, "Fear immune")) == ("Breath", "Spells")


@pytest.mark.parametrize(
    ("piece", "options", "least"),
    [
        ("party", {}, 7),
        ("party", {"paper": "a5", "theme": "large-print"}, 12),
        ("screen", {"panel": "portrait"}, 11),
        ("screen", {"panel": "mini"}, 7),
    ],
)
def test_nothing_of_a_foe_is_cut_for_room(piece, options, least):
    sheets = pages_of(piece, HAG, **options)
    wanted = ["Poison 15", "Disease −11", "Drain 18", "+2 vs fire", "Immune: Charm, sleep", "Secret, immune: Fear"]
    wanted += [HAG.stat_line.attacks, HAG.stat_line.morale, HAG.secret_notes]
    said = text(*sheets).replace("40", "")  # the boxes are drawn between a row's lines
    assert [one for one in wanted if squeezed(one) not in said] == []
    assert_printable(sheets, least)


@pytest.mark.parametrize("language", ["de", "es", "fr", "it", "pt"])
def test_foes_in_each_language(language):
    sheets = pages_of("party", HAG, dcc_monster(), lang=language, paper="a4")
    assert len(sheets) == 2 and not any(word in text(*sheets) for word in ("Foes", "Wands", "Death", "HD"))
    assert_printable(sheets)


@pytest.mark.parametrize("piece", ["party", "screen"])
def test_a_hireling_has_a_table_under_the_party(piece):
    (sheet,) = [page for page in pages_of(piece, hireling(), hero()) if "Wil" in text(page)]
    tops = [find(sheet, phrase)[0]["top"] for phrase in ("party", "Bran", "Without scores", "Saves as fighter 1")]
    assert tops == sorted(tops) and "Savesasfighter198765" in text(sheet)
    assert_printable([sheet])


def test_a_long_list_runs_on_under_repeated_headings():
    party, *sheets = pages_of("party", hero(), *(monster(f"Foe{number:02}") for number in range(40)))
    assert "Foe" not in text(party) and len(sheets) == 4 and all("Wands" in text(sheet) for sheet in sheets)
    assert all(text(*sheets).count(f"Foe{number:02}") == 1 for number in range(40))


def test_with_average_scores_foes_have_the_variants_saves():
    (sheet,) = pages_of("party", monster(rules=house("average_score = 10"), hit_dice="4"))
    assert "STRINTWISDEXCONCHA" in text(sheet) and "181414141414" in text(sheet)


def test_show_gives_them_the_books_five_saves():
    shown = [line.split() for line in party_of(hero(), monster(bonuses=(Bonus("Poison", 4),))).to_text().splitlines()]
    assert shown[-2] == ["Name", "Class", "Death", "Wands", "Paralysis", "Breath", "Spells", "Exceptions"]
    assert shown[-1][-7:] == ["11", "10", "9", "8", "7", "Poison", "15"]
