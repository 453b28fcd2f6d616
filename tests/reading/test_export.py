import csv
import io

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from support import EXAMPLES, FIGHTER, WARRIOR, complaints, party, run, saves, shown, write


def exported(path):
    return write("again.csv", run("show", path, "--format", "csv").stdout_bytes)


def rows(path):
    return list(csv.DictReader(io.StringIO(path.read_text("utf-8-sig"))))


def test_the_examples_read_back_without_a_note():
    assert shown(exported(EXAMPLES)) == shown(EXAMPLES)
    assert complaints(run("show", "again.csv")) == ""


@settings(max_examples=40, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    st.fixed_dictionaries(
        {"ref": st.integers(-10, 20), "fort": st.integers(-10, 6), "will": st.integers(-10, 6)},
        optional={
            "class": st.sampled_from(["elf", "ninja"]),
            "level": st.integers(0, 12),
            "agi": st.integers(4, 24),
            "sta": st.integers(4, 24),
            "augur": st.sampled_from(["Lucky sign", "Lucky sign (-2)", "Survived a spider bite (+1)", "Moonborn (+1)"]),
            "bonus": st.sampled_from(["all +1 (ring)", "gaze weapon -2; will +1"]),
        },
    )
)
def test_any_dcc_character_reads_back(character):
    path = party(character)
    assert shown(exported(path)) == shown(path)


def test_editing_the_level_moves_the_saves_and_keeps_the_difference():
    path = exported(party(WARRIOR | {"ref": 3, "fort": 3, "will": 0}))
    assert (rows(path)[0]["bonus"], rows(path)[0]["REF target"]) == ("ref +2", "13")
    assert saves(write("again.csv", path.read_text().replace("warrior,3", "warrior,6"))) == [[14, 15, 11]]


def test_a_name_never_runs_as_a_formula():
    names = ["=1+1", "+x", "-x", "@x", "'=x", "'Tis", "Þór"]
    path = exported(party(*(FIGHTER | {"name": name} for name in names)))
    assert not any(row["name"].startswith(tuple("=+-@")) for row in rows(path))
    assert [one["name"] for one in shown(path)] == names


def test_peasants_keep_their_numbers_when_others_go():
    path = exported(party(*[WARRIOR | {"name": ""}] * 3))
    heading, _, *survivors = path.read_text().splitlines(keepends=True)
    write("again.csv", heading + "".join(survivors))
    assert [one["number"] for one in shown(party(*[WARRIOR | {"name": ""}] * 2), path)] == [1, 4, 2, 3]


def test_a_name_that_looks_like_a_comment_reads_back():
    run("show", party(FIGHTER | {"name": "# 1 fan"}), "-o", "out.csv")
    assert [one["name"] for one in shown("out.csv")] == ["# 1 fan"]


def test_an_export_under_house_rules_invents_no_bonus():
    house = write("h.toml", '[dcc]\nbase = 8\nclasses.warrior = { REF = "good", FORT = "good", WILL = "good" }')
    run("show", party(WARRIOR), "--rules", house, "-o", "out.csv")
    assert saves("out.csv") == saves("party.json") and saves("out.csv", "--rules", house) == saves(
        "party.json", "--rules", house
    )
