import zipfile

import openpyxl
import pytest
from support import GRANULAR, MERTRAND, MERTRAND_TARGETS, refused, run, saves, shown, write

ROWS = [line.strip().split(",") for line in (GRANULAR, MERTRAND)]
EXPECTED = [list(MERTRAND_TARGETS.values())]


def delimited(rows, delimiter=",", ending="\n"):
    return "".join(delimiter.join(f'"{cell}"' if delimiter in cell else cell for cell in row) + ending for row in rows)


def workbook(merge="", **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append([float(cell) if cell.isdigit() else cell or None for cell in row])
        for cells in merge.split():
            sheet.merge_cells(cells)
    book.save("party.xlsx")
    return "party.xlsx"


def ods(rows, row_attributes=""):
    def cell(text):
        return (
            text
            if text[:1] == "<"
            else f'<table:table-cell office:value-type="string"><text:p>{text}</text:p></table:table-cell>'
        )

    body = "".join(f"<table:table-row {row_attributes}>{''.join(map(cell, row))}</table:table-row>" for row in rows)
    with zipfile.ZipFile("party.ods", "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        archive.writestr(
            "content.xml",
            f'<office:document-content><table:table table:name="Party">{body}</table:table></office:document-content>',
        )
    return "party.ods"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("delimiter", ",;\t")
def test_encodings_and_delimiters(encoding, delimiter):
    content = delimited(ROWS, delimiter, "\r\n").replace("Mertrand", "Zoë d’Arc")
    (character,) = shown(write("party.csv", content.encode(encoding)))
    assert (character["name"], character["targets"]) == ("Zoë d’Arc", MERTRAND_TARGETS)


@pytest.mark.parametrize(
    "content",
    [
        "sep=;\n" + delimited(ROWS, ";"),
        "Our party,,\n\n" + GRANULAR + ",,,\n" + MERTRAND + "# retired\n" + GRANULAR + "Retainers\nTotal,,3,13\n",
        delimited([[*row, "", "x"] for row in ROWS]),
        delimited(zip(*ROWS, strict=True)),
        delimited(zip(*ROWS, strict=True)).replace("name", ""),
        "Character,Class,Lvl,Strength,INT,Wis,Dex,Con,Cha,Bonus\n" + MERTRAND,
        delimited(ROWS, ", ", "\r"),
    ],
)
def test_sheets_as_saved(content):
    (character,) = shown(write("party.csv", content))
    assert (character["name"], character["targets"]) == ("Mertrand", MERTRAND_TARGETS)


def test_an_unquoted_delimiter_never_drops_a_bonus():
    assert "past the last heading" in refused(write("party.csv", GRANULAR + MERTRAND.replace(";", ",")))


def test_an_open_quote_never_swallows_a_row():
    assert "row 2: has a quote" in refused(write("party.csv", GRANULAR + '"' + MERTRAND + MERTRAND))


@pytest.mark.parametrize(
    "rows",
    [
        'Al,Fighter,3,13,9,8,11,14,10,"6 ft tall\nBo,Thief,2,9,9,9,9,9,9,5 ft 2"\n',
        '"Al,Fighter,3,13,9,8,11,14,10,\n"Bo,Thief,2,9,9,9,9,9,9,\n',
    ],
)
def test_a_quote_that_a_later_row_closes_swallows_no_one(rows):
    assert "row 2: has a quote" in refused(write("party.csv", GRANULAR.replace("bonus", "notes") + rows + MERTRAND))


def test_a_note_of_several_lines_is_no_row():
    row = 'Al,Fighter,3,13,9,8,11,14,10,"Tall, thin\nOwes 3, 4 or 5 gp"\n'
    assert [one["name"] for one in shown(write("party.csv", GRANULAR.replace("bonus", "notes") + row))] == ["Al"]


def test_sheets_are_parties_and_others_are_named():
    path = workbook(
        Monday=[["Title"], [], *ROWS], Loot=[["item", "gold"], ["sword", "10"]], Friday=list(zip(*ROWS, strict=True))
    )
    assert [(one["party"], one["targets"]) for one in shown(path)] == [
        ("Monday", MERTRAND_TARGETS),
        ("Friday", MERTRAND_TARGETS),
    ]
    assert 'Not used: sheet "Loot"' in run("show", path).stderr


def test_an_error_names_sheet_and_cell():
    rows = [[], *([""] + [cell.replace("13", "x") for cell in row] for row in ROWS)]
    assert 'party.xlsx, sheet "Monday", row 3, cell E3: str "x"' in refused(workbook(Monday=rows))


@pytest.mark.parametrize("cell", ["#NAME?", "=4*poison"])
def test_a_broken_formula_never_drops_a_bonus(cell):
    assert "formula with no result" in refused(workbook(Party=[ROWS[0], [*ROWS[1][:-1], cell]]))


OTHER = ["Other", *ROWS[1][1:-1]]


def test_merged_cells_hold_for_each_row():
    assert saves(workbook(merge="J2:J3", Party=[*ROWS, OTHER])) == EXPECTED * 2
    spanning = '<table:table-cell table:number-rows-spanned="2" office:value-type="string"><text:p>all +1</text:p></table:table-cell>'
    assert saves(ods([ROWS[0], [*ROWS[1][:-1], spanning], OTHER])) == EXPECTED * 2


def test_ods():
    assert saves(ods(ROWS)) == EXPECTED
    error = '<table:table-cell office:value-type="string" office:string-value="" calcext:value-type="error"><text:p>#NAME?</text:p></table:table-cell>'
    assert "formula with no result" in refused(ods([ROWS[0], [*ROWS[1][:-1], error]]))
    assert "over the limit" in refused(ods(ROWS, 'table:number-rows-repeated="9000000"'))


@pytest.mark.parametrize("name", ["Иван", "Al − Bo", "Ñ"])
def test_small_utf8_files_are_not_taken_for_windows_1252(name):
    (character,) = shown(write("party.csv", f"name,ref,fort,will\n{name},−1,0,1\n"))
    assert (character["name"], character["targets"]["REF"]) == (name, 9)


def test_cells_merged_across_characters_or_within_one():
    turned = list(map(list, zip(*ROWS, [*OTHER, ""], strict=True)))
    assert saves(workbook(merge="B10:C10", Party=turned)) == EXPECTED * 2
    two_rows = [ROWS[0], [*ROWS[1][:-1], "poison +4"], [""] * 9 + ["all +1"]]
    assert saves(workbook(merge=" ".join(f"{column}2:{column}3" for column in "ABCDEFGHI"), Party=two_rows)) == EXPECTED


def test_headings_on_two_rows():
    (character,) = shown(write("party.csv", "Name,Player,,Saves,,\n,,Occupation,Ref,Fort,Will\nBob,Ana,Baker,1,0,0\n"))
    assert (character["name"], character["player"]) == ("Bob", "Ana")


def test_what_looks_like_a_bonus_under_a_strange_heading_is_refused():
    error = refused(write("party.csv", "ref,fort,will,magic,notes,init\n0,0,0,all +1,poison +4,+2\n"))
    assert 'cell D2: "all +1" under "magic"' in error and '--ignore "magic"' in error and "init" not in error
    assert shown("party.csv", "--ignore", "magic")[0]["hazards"]["Poison"] == {"FORT": 14}
