from pathlib import Path

import pikepdf
import pytest
from support import FIGHTER, crowd, pages, party, printed, run, text

import savecards

WREN = FIGHTER | {"name": "Wren"}


@pytest.mark.parametrize(
    ("command", "options", "faces_by_page"),
    [("cards", ["--backs", "long-edge"], [3, 3]), ("cards", ["--backs", "fold"], [6]), ("tents", [], [6])],
)
def test_each_copy_has_its_other_face(command, options, faces_by_page):
    sheets = printed(command, party(FIGHTER), "--copies", 3, *options)
    assert [text(sheet).count("Bran") for sheet in sheets] == faces_by_page


def test_each_copy_is_followed_by_the_card_that_it_runs_on_to():
    laden = FIGHTER | {"bonus": [f"+1 vs the {number}th dread thing of the deep" for number in range(4, 12)]}
    cards = [text(one) for one in printed("cards", party(laden, WREN), "--copies", 2, "--paper", "card")]
    assert [("Bran" in card, "Continued" in card) for card in cards] == [
        *[(True, False), (True, True)] * 2,
        *[(False, False)] * 2,
    ]


def test_copies_of_a_blank_are_filled_in_apart():
    def fields(*options):
        run("cards", "--blank", 1, "--variant", "dcc", *options)
        with pikepdf.open("output/cards.pdf") as pdf:
            return {str(field.T) for field in pdf.Root.AcroForm.Fields}

    assert len(fields("--copies", 3)) == 3 * len(fields()) > 0


def test_only_changed_cards_are_copied():
    run("cards", party(FIGHTER, WREN), "--changed")
    assert "No card has changed" in run("cards", "party.json", "--changed", "--copies", 2).stdout
    run("cards", party(FIGHTER, WREN | {"level": 4}), "--changed", "--copies", 2)
    assert [text(*pages("output/cards.pdf")).count(name) for name in ("Bran", "Wren")] == [0, 2]


def test_each_copy_is_an_image():
    run("cards", party(FIGHTER, WREN), "--copies", 2, "--format", "png")
    images = {path.stem: path.read_bytes() for path in Path("output").iterdir()}
    assert sorted(images) == ["bran", "bran-2", "wren", "wren-2"]
    assert images["bran"] == images["bran-2"] != images["wren"] == images["wren-2"]


def test_too_many_copies_are_refused():
    assert "1<=x<=100" in run("cards", party(FIGHTER), "--copies", 101, status=2).stderr
    assert "20,100, over the limit" in run("kit", crowd(200), "--blank", 1, "--copies", 100, status=1).stderr
    with pytest.raises(savecards.UserError, match="from 1 to 100"):
        savecards.render(savecards.load("party.json"), "cards", copies=0)
    assert not Path("output").exists()
