"""PDF forms as viewers and merging tools leave them, PDFs of text, and files that are not read at all."""

import io
import zipfile

import pikepdf
import pytest
from pikepdf import Array, Dictionary, Name
from reportlab.pdfgen.canvas import Canvas
from support import FIGHTER, form, loaded, party, problems, refused, run, write

SHEET = {heading: str(value) for heading, value in FIGHTER.items()}


def saved(pdf):
    pdf.save(content := io.BytesIO())
    return content.getvalue()


def with_class_field(change):
    pdf = pikepdf.open(io.BytesIO(form(SHEET)))
    change(pdf, next(field for field in pdf.Root.AcroForm.Fields if field.T == "class"))
    return saved(pdf)


def as_a_drop_down(pdf, field):
    field.FT, field.V, field.Opt = Name.Ch, "2", Array([Array(["1", "Fighter"]), Array(["2", "Cleric"])])


def as_a_stream(pdf, field):
    field.V = pdf.make_stream(b"Cleric")


def as_rich_text(pdf, field):
    del field.V
    field.RV = "<body><p><b>Cleric</b></p></body>"


def on_its_parent(pdf, field):
    parent = pdf.make_indirect(Dictionary(T="class", V="Cleric", Kids=Array([field])))
    del field.T, field.V
    field.Parent = parent


def on_its_unnamed_kid(pdf, field):
    on_its_parent(pdf, field)
    del field.Parent.V
    field.V = "Cleric"


@pytest.mark.parametrize("change", [as_a_drop_down, as_a_stream, as_rich_text, on_its_parent, on_its_unnamed_kid])
def test_a_fields_value_is_what_a_viewer_shows(change):
    (bran,) = loaded("p.pdf", with_class_field(change)).characters
    assert bran.class_name == "cleric"


@pytest.mark.filterwarnings("ignore:.*Adobe Acrobat")  # a careless merge is the point
@pytest.mark.parametrize("lists_its_fields", [True, False])
def test_merged_sheets_keep_everyone(lists_its_fields):
    merged, second = (pikepdf.open(io.BytesIO(form(one))) for one in (SHEET, SHEET | {"name": "Mira", "con": "5"}))
    merged.pages.extend(second.pages)
    if lists_its_fields:
        merged.Root.AcroForm.Fields.extend(merged.pages[1].Annots)
    found = loaded("p.pdf", saved(merged)).characters
    assert [(one.name, one.scores["CON"]) for one in found] == [("Bran", 14), ("Mira", 5)]


def printed_pages(*pages):
    canvas = Canvas(content := io.BytesIO())
    for lines in pages:
        for number, line in enumerate(lines):
            canvas.drawString(50, 750 - 14 * number, line)
        canvas.showPage()
    canvas.save()
    return content.getvalue()


ADVENTURE = printed_pages(
    ["1. The Gate", "", "A cold wind blows. Save vs poison or sleep.", "", "4 Kobolds: AC 7, HD 1/2, hp 3, 2, 2, 1,", "Save NM, ML 6"],
    ["2. The Hall", "", "Gargoyle: AC 5, HD 4*, Att 2 x claw (1d3), SV D8 W9 P10 B10 S12 (8), ML 11"],
)  # fmt: skip


def test_a_pdf_of_text_is_read_as_typed_text():
    kobolds, gargoyle = loaded("p.pdf", ADVENTURE).characters
    assert (kobolds.name, kobolds.stat_line.count, kobolds.level) == ("Kobolds", 4, 0)
    assert gargoyle.hazards["Spell"] == {"DEX": 9}


def test_a_fault_in_a_pdf_of_text_has_its_page():
    assert "p.pdf, page 2" in problems("p.pdf", printed_pages(["Welcome"], ["Hydra: AC 5, HD 5 to 12, ML 9"]))


def test_a_book_beside_the_party_is_named_and_not_read():
    write("game/adventure.pdf", ADVENTURE)
    party(FIGHTER, name="game/party.json")
    assert "Not read: game/adventure.pdf" in run("show", "game").stderr


def test_our_own_cards_are_not_read_back():
    run("cards", party(FIGHTER), "-o", "cards.pdf")
    assert "was printed by savecards" in refused("cards.pdf")


def zipped(part):
    with zipfile.ZipFile(content := io.BytesIO(), "w") as archive:
        archive.writestr(part, "<document/>")
    return content.getvalue()


@pytest.mark.parametrize(
    ("name", "content", "what", "remedy"),
    [
        ("sheet.jpg", b"\xff\xd8\xff\xe0" + bytes(40), "a picture", "Type the characters in"),
        ("IMG_0042.HEIC", b"\0\0\0\x18ftypheic" + bytes(40), "a picture", "Type the characters in"),
        ("party.csv", b"\x89PNG\r\n" + bytes(40), "a picture", "Type the characters in"),
        ("party.docx", zipped("word/document.xml"), "word processor", "Copy its text"),
        ("party.rtf", b"{\\rtf1 Bran}", "word processor", "Copy its text"),
        ("scan.pdf", printed_pages([]), "a scan", "type the scores in"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_is_not_read_is_called_what_it_is(name, content, what, remedy):
    message = problems(name, content)
    assert what in message and remedy in message and "encoding" not in message and "workbook" not in message
