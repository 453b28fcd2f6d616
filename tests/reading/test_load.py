import pytest
from support import FIGHTER, GRANULAR, MERTRAND, WARRIOR, party, refused, run, shown, write


def test_a_folder_is_read_in_natural_order():
    for name in ("10", "2"):
        party(FIGHTER | {"name": name}, name=f"con/table {name}.json")
    write("con/~$table.xlsx", "lock")
    write("con/readme.txt", "Bring dice.")
    assert [(one["name"], one.get("party")) for one in shown("con")] == [("2", None), ("10", None)]
    assert [one["party"] for one in shown("con", "--each")] == ["table 2", "table 10"]
    assert "readme.txt" in run("show", "con").stderr


def test_files_of_one_name_stay_separate_parties():
    paths = [party(FIGHTER, name=f"{day}/party.json") for day in ("friday", "monday")]
    assert [one["party"] for one in shown(*paths, "--each")] == ["party", "party (2)"]


def test_only_keeps_an_unnamed_characters_number():
    path = party(FIGHTER, *(WARRIOR | {"name": "", "occupation": job} for job in ("Baker", "Miller")))
    assert [one.get("number") for one in shown(path, "--only", "miller", "--only", "BRAN")] == [None, 2]
    assert [one["occupation"] for one in shown(path, "--only", "#1")] == ["Baker"]
    assert 'Did you mean "Bran"' in refused(path, "--only", "Brann")
    assert 'Did you mean "Old Zoë of Ash"' in refused(party(FIGHTER | {"name": "Old Zoë of Ash"}), "--only", "Zoe")


def test_variant_leaves_out_the_others_and_says_so():
    assert "Left out: Bran (granular)" in run("show", party(FIGHTER, WARRIOR), "--variant", "dcc").stderr
    assert "every character has the fields of granular" in refused(party(FIGHTER), "--variant", "dcc")


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("p.csv", b"", "is empty"),
        ("p.csv", GRANULAR, "holds no characters"),
        ("p.csv", bytes(range(256)) * 3, "is not text"),
        ("p.csv", b"%PDF-1.7", "damaged or cut short"),
        ("p.csv", "item,gold\nsword,10\n", "has no party in it"),
        ("p.xlsx", b"PK\x03\x04abc", "cut short"),
        ("p.xlsx", GRANULAR + MERTRAND, "is not a workbook"),
    ],
)
def test_a_wrong_file_gets_one_line(name, content, message):
    (line,) = refused(write(name, content)).splitlines()
    assert line.startswith(f"error: {name}: ") and message in line


def test_a_missing_file():
    assert "nope.csv: can't be read" in refused("nope.csv")
