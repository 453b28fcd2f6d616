import re

import pikepdf
import pytest
from support import FIGHTER, MM, ROOT, WARRIOR, assert_printable, crowd, find, party, printed, run, text

from savecards.press.sheets.grid import Layout, card_grid
from savecards.press.sizes import CARDS, PAPERS


def cuts(sheet):
    guides = [line for line in sheet.lines if line["linewidth"] == 0.25]
    return sorted({round(line["x0"], 1) for line in guides if line["height"]}), sorted(
        {round(line["top"], 1) for line in guides if line["width"]}
    )


def test_nine_poker_cards_on_letter():
    first, second = printed("cards", crowd(10))
    assert cuts(first) == ([36, 216, 396, 576], [18, 270, 522, 774])
    assert cuts(second) == ([36, 216], [18, 270])
    assert any(line["x0"] < 36 and line["height"] == pytest.approx(72, abs=0.02) for line in first.lines)
    assert "1in" in text(first)


@pytest.mark.parametrize("size", CARDS)
@pytest.mark.parametrize("paper", ["letter", "a4"])
def test_a_full_sheet_holds_what_the_manual_says(size, paper):
    row = re.search(rf"\| `{size}` \|.*?\| (\d+) \| (\d+) \|", (ROOT / "docs/printing.md").read_text("utf-8"))
    grid = card_grid(CARDS[size], PAPERS[paper], Layout(), 7)
    assert grid.columns * grid.rows == int(row[1 + (paper == "a4")])
    (sheet,) = printed("cards", crowd(grid.columns * grid.rows, WARRIOR, hp=3), "--size", size, "--paper", paper)
    assert_printable([sheet])


@pytest.mark.parametrize("count", [1, 9, 10])
@pytest.mark.parametrize("backs", ["long-edge", "short-edge"])
@pytest.mark.parametrize(("size", "upright"), [("poker", True), ("mini", False)])
def test_each_back_lies_behind_its_front(count, backs, size, upright):
    sheets = printed("cards", crowd(count, WARRIOR), "--backs", backs, "--size", size)
    assert (sheets[0].height > sheets[0].width) == upright
    turns_sideways = (backs == "long-edge") == upright
    for number in range(count):
        name = f"Hero{number:02}"
        index = next(index for index, sheet in enumerate(sheets) if name in text(sheet))
        (*_, x, y), (scale, *_, back_x, back_y) = (
            find(sheet, name)[0]["matrix"] for sheet in sheets[index : index + 2]
        )
        width, height = sheets[0].width, sheets[0].height
        # Seen through the paper, the back's name starts as far from the right trim as the front's does from the left.
        through = (width - back_x, back_y) if turns_sideways else (back_x, height - back_y)
        left = max(cut for cut in cuts(sheets[index])[0] if cut < x)
        assert through == pytest.approx((left + CARDS[size].width - (x - left), y), abs=0.15)
        assert index % 2 == 0 and (scale > 0) == turns_sideways
    with pikepdf.open("out.pdf") as pdf:
        assert pdf.Root.ViewerPreferences.Duplex == f"/DuplexFlip{backs.title().replace('-', '')}"


def test_the_offset_moves_only_the_backs():
    def corners(*options):
        sheets = printed("cards", party(FIGHTER), "--backs", "long-edge", *options)
        return [find(sheet, "Bran")[0][edge] for sheet in sheets for edge in ("x0", "top")]

    moved = [after - before for before, after in zip(corners(), corners("--back-offset", "2,-1.5"), strict=True)]
    assert moved == pytest.approx([0, 0, 2 * MM, -1.5 * MM], abs=0.02)


def test_a_folded_back_adjoins_its_front():
    (sheet,) = printed("cards", party(FIGHTER), "--backs", "fold")
    front, back = (word for word in sheet.extract_words() if word["text"] == "Bran")
    assert (back["x0"] - front["x0"], back["top"]) == pytest.approx((180, front["top"]), abs=0.02)
    assert [line["x0"] for line in sheet.lines if line["dash"] and line["dash"][0]] == [cuts(sheet)[0][0] + 180]


def test_bleed_gives_true_boxes():
    printed("cards", party(FIGHTER), "--paper", "card", "--bleed", 3)
    with pikepdf.open("out.pdf") as pdf:
        bleed, trim = ([float(edge) for edge in box] for box in (pdf.pages[0].BleedBox, pdf.pages[0].TrimBox))
    assert bleed == pytest.approx([0, 0, 180 + 6 * MM, 252 + 6 * MM], abs=0.01)
    assert trim == pytest.approx([3 * MM, 3 * MM, 180 + 3 * MM, 252 + 3 * MM], abs=0.01)


def test_bleed_parts_the_cards_and_keeps_marks_off_them():
    (sheet,) = printed("cards", crowd(2), "--bleed", 3)
    first, second = (find(sheet, name)[0]["x0"] for name in ("Hero00", "Hero01"))
    assert second - first == pytest.approx(180 + 6 * MM, abs=0.02)
    assert cuts(sheet) == ([], []) and len(sheet.lines) > 16


def test_an_impossible_pair():
    assert "doesn't fit a5 paper" in run("cards", party(FIGHTER), "--size", "8x8in", "--paper", "a5", status=1).stderr


def test_calibration_scales_are_centred_on_the_cross():
    front, back = printed("calibrate", "--paper", "a4")
    assert_printable([front, back])
    for page, length, count in ((front, 38 * MM, 1), (back, 4 * MM, 5)):
        middles = sorted(
            {(box["x0"] + box["x1"]) / 2 for box in page.rects if box["height"] == pytest.approx(length, abs=0.05)}
        )
        assert middles == pytest.approx(
            [page.width / 2 + 5 * MM * (step - count // 2) for step in range(count)], abs=0.05
        )
    assert printed("calibrate", "--size", "mini")[0].width == 792


@pytest.mark.parametrize(("size", "edge"), [("poker", "long"), ("business", "short")])
def test_with_a_page_a_card_the_advice_names_the_edge_that_turns_it_sideways(size, edge):
    said = run("cards", party(FIGHTER), "--paper", "card", "--size", size, "--backs", "long-edge").stdout
    assert f"flip on the {edge} edge" in said
    with pikepdf.open("output/cards.pdf") as pdf:
        assert pdf.Root.ViewerPreferences.Duplex == f"/DuplexFlip{edge.title()}Edge"
