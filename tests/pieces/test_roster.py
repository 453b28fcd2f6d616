import pikepdf
import pytest
from support import FIGHTER, WARRIOR, assert_printable, crowd, lines, party, printed, run, text


def row_of(page, name):
    """The numbers level with a character's name."""
    words = page.extract_words()
    top = next(word["top"] for word in words if word["text"] == name)
    level = [word for word in words if abs(word["top"] - top) < 20 and word["x0"] > 180]
    return [int(word["text"]) for word in sorted(level, key=lambda word: word["x0"]) if word["text"].isdigit()]


def test_characters_by_hazards_with_the_weakest_boxed():
    (sheet,) = printed("party", party(FIGHTER | {"bonus": "poison +4"}, FIGHTER | {"name": "Weak", "con": 5}))
    assert row_of(sheet, "Bran") == [14, 14, 11, 17, 17, 19, 11, 19, 14, 11, 19, 17, 21, 14]
    boxed = [
        char["text"] for char in sheet.chars if char["fontname"].endswith("SourceSans3-Bold") and char["text"].isdigit()
    ]
    assert boxed == ["4", *"8888"]  # the bonus is bold too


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
    assert text(sheet).count("173101112") == 24 and "Luck" in text(sheet) and "Dead" in text(sheet)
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


def test_a_sheet_with_no_room_for_notes_says_so():
    assert "only on the cards" in run("party", party(WARRIOR | {"notes": "x"}), "--theme", "large-print").stderr
