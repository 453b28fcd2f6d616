from pathlib import Path

import pikepdf
import pypdfium2
import pytest
from support import FIGHTER, WARRIOR, crowd, pages, party, printed, run, squeezed, text, write

import savecards
from savecards.printing.file_names import safe_names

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


def test_a_changed_image_does_not_take_its_namesakes_file():
    def images(level):
        namesake = FIGHTER | {"name": "bran", "party": "Table 2", "level": level}
        run("cards", party(FIGHTER, WREN, namesake), "--changed", "--format", "png")
        return {path.stem: path.read_bytes() for path in Path("output").glob("*.png")}

    before = images(level=4)
    Path("output/wren.png").unlink()
    after = images(level=5)
    assert after["bran"] == before["bran"] and after["bran-2"] != before["bran-2"] and "wren" not in after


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


def convention():
    tables = [FIGHTER | {"party": "Table 1"}, WARRIOR | {"party": "table/1"}, WREN | {"party": "../CON"}]
    return party(*tables)


def test_each_table_gets_its_own_kit_and_nothing_of_anothers():
    run("kit", convention(), "--split")
    tables = {
        "table-1": ("Bran", "Making the Save"),
        "table-1-2": ("Hrolf", "Claytonian"),
        "con-party": ("Wren", "Making the Save"),
    }
    assert sorted(path.name for path in Path("output").iterdir()) == sorted(tables)
    marks = {squeezed(mark) for own in tables.values() for mark in own}
    for folder, own in tables.items():
        files = {path.name: pdf_text(path) for path in Path("output", folder).iterdir()}
        assert sorted(files) == ["cards.pdf", "party.pdf", "reference.pdf", "screen.pdf"]
        assert {mark for mark in marks if mark in "".join(files.values())} == set(map(squeezed, own))


def pdf_text(path):
    return squeezed("".join(page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(path.read_bytes())))


def test_a_tables_kit_is_the_one_that_it_would_get_alone():
    write("Con/savecards.toml", "version = 1\nsplit = true\ncopies = 2\n")
    write("Con/party.csv", "name,class,level,party\nBran,fighter,1,A\nWren,thief,2,B\n")
    together = savecards.render(savecards.load("Con")).files
    alone = savecards.render(savecards.load("Con", only="Wren"), split=False).files
    assert alone == {name.removeprefix("b/"): content for name, content in together.items() if name.startswith("b/")}
    assert list(savecards.render(savecards.load("Con"), "cards").files) == ["cards.pdf"]


def test_split_says_if_there_are_no_parties_and_can_be_turned_off():
    write("Con/savecards.toml", "version = 1\nsplit = true\n")
    write("Con/party.csv", "name,class,level,table\nBran,fighter,1,A\n")
    assert "found no parties" in run("kit", "Con").stderr
    assert "which hold your secrets" in run("kit", "Con", "--no-split", "--format", "html", "-o", "whole").stdout
    assert Path("whole/bran.html").exists()


def test_a_kit_left_from_a_table_that_is_gone_is_named():
    write("output/table-9/reference.pdf", "")
    write("output/art/map.pdf", "")
    assert "1 older kit, not from this run: table-9." in run("kit", party(FIGHTER), "--split").stderr


def test_a_folder_that_cant_be_written_leaves_no_table_half_done():
    write("output/con-party", "in the way")
    assert "is a file, not a folder" in run("kit", convention(), "--split", status=1).stderr
    assert [path.name for path in Path("output").iterdir()] == ["con-party"]


def test_names_are_safe_and_distinct_on_any_system():
    titles = ["Bran", "BRAN", "Bran 2", "..", "a/b\\c:*", "COM¹", "ﬁn", "fin", "किरण", "É", "E\u0301", "字" * 99]
    assert list(safe_names(titles, "", "party")) == [
        *["bran", "bran-2", "bran-2-2", "party", "a-b-c", "com1-party", "fin", "fin-2", "किरण", "é", "é-2", "字" * 50]
    ]
