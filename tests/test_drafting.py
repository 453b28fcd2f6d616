import json
import random

import pytest
from support import EXAMPLES, FIGHTER, GRANULAR, MERTRAND, ROOT, WARRIOR, loaded

import savecards
from savecards.drafting import Draft, import_rows

ROW = {key: str(value) for key, value in FIGHTER.items()}


def brought_in(name, content):
    return import_rows([savecards.Source(name, content.encode())])


def facts(party):
    return [
        (one.label, one.hazards, one.without_secrets().hazards, one.hp, one.notes, one.secret_notes, one.player)
        for one in party.characters
    ]


@pytest.mark.parametrize(
    "path",
    [*EXAMPLES.glob("*.txt"), *EXAMPLES.glob("*.csv"), *(ROOT / "tests/released/format-1").glob("*.yaml")],
    ids=str,
)
def test_a_party_goes_in_and_out_whole(path):
    draft = Draft(import_rows([path]).rows)
    assert facts(draft.party()) == facts(savecards.load(path)) == facts(loaded("saved.csv", draft.to_csv()))


def test_secrets_items_titles_and_the_dead_come_in():
    content = f"The Table\n{GRANULAR.strip()},items,secret,status\nA,thief,1,9,9,9,9,9,9,+2 vs fire,ring of protection +1,all -2; a spy,\nB,thief,1,9,9,9,9,9,9,,,,dead\n"
    found = brought_in("p.csv", content)
    draft = Draft(found.rows)
    assert facts(draft.party()) == facts(loaded("p.csv", content)) and draft.party().characters[0].party == "The Table"
    assert [row.absent for row in draft.rows] == ["", "dead"] and "B (dead)" in found.account[0]


@pytest.mark.parametrize(
    ("cells", "heading", "answers"),
    [
        ({"class": "Figther"}, "class", ["fighter"]),
        ({"class": "Figther 3"}, "class", ["fighter 3"]),
        ({"bonus": "all +1; posion +4"}, "bonus", ["all +1; Poison +4"]),
        ({"mule": "all +1"}, "mule", ["all +1 (counted)", "all +1 (not counted)"]),
        ({"dex": "x"}, "dex", []),
        ({"con": " "}, "con", []),
        ({"class": "Mage"}, "class", []),
    ],
)
def test_a_fault_is_at_its_cell_and_holds_up_no_other_row(cells, heading, answers):
    draft = Draft([ROW, {}, ROW | cells, ROW | {"name": "Other"}])
    (problem,) = draft.rows[2].problems
    assert (problem.heading, [answer.cells[heading] for answer in problem.answers]) == (heading, answers)
    assert [len(row.characters) for row in draft.rows] == [1, 0, 0, 1]
    for answer in problem.answers:
        assert Draft([ROW | cells | answer.cells]).rows[0].characters


@pytest.mark.parametrize("rows", [[{"name": "Bob"}], [ROW, {"hp": "3"}], [ROW, {"name": "Bob"}]])
def test_an_unfinished_row_is_never_passed_over(rows):
    assert Draft(rows).rows[-1].problems


def test_a_mended_row_has_all_that_its_file_gave():
    fields = {"Magic Items": "ring of protection +1", "Poison bonus": "+4", "XP": 9}
    (row,) = brought_in("p.json", json.dumps([FIGHTER | fields | {"class": "Figther"}])).rows
    assert facts(Draft([row | {"class": "fighter"}]).party()) == facts(loaded("p.json", json.dumps([FIGHTER | fields])))


def test_a_total_stays_a_total_unless_the_tables_give_it():
    agrees, differs = brought_in(
        "p.json", json.dumps([WARRIOR | {"ref": ref, "fort": 3, "will": 0} for ref in (1, 2)])
    ).rows
    assert "ref" not in agrees and differs["ref"] == "2" and "bonus" not in differs


def test_a_doubt_comes_in_with_its_row():
    (row,) = brought_in("p.json", json.dumps([WARRIOR | {"mule": "ring of protection +1"}])).rows
    assert Draft([row]).rows[0].problems[0].heading == "mule"


def test_a_fault_that_no_row_can_hold_is_told_and_the_rest_come_in():
    found = brought_in("p.csv", GRANULAR + MERTRAND + "Bob,Figther,3,13,9,8,11,14,10,all +1,poison +4\n")
    assert [row["name"] for row in found.rows] == ["Mertrand"] and any("row 3" in one.place for one in found.problems)


def test_a_saved_row_is_never_a_formula_and_reads_back():
    draft = Draft(
        [ROW | {"name": "=1+1", "bonus": "+2 vs fire", "notes": 'a, "b"'}, {"ref": "+9", "fort": "+8", "will": "-1"}]
    )
    assert "\n'=1+1," in draft.to_csv() and facts(loaded("p.csv", draft.to_csv())) == facts(draft.party())


def test_a_misspelt_class_comes_in_apart_from_its_level():
    post = b"Aldith, Clerik 2: Str 10, Int 11, Wis 15, Dex 9, Con 12, Cha 13"
    (row,) = import_rows([savecards.Source("post.txt", post)]).rows
    assert (row["class"], row["level"]) == ("Clerik", "2")
    assert Draft([row]).rows[0].problems[0].answers[0].cells == {"class": "cleric"}


def test_a_paladins_fault_is_at_the_cell_that_mends_it():
    (problem,) = Draft([ROW | {"class": "paladin"}]).rows[0].problems
    assert problem.heading == "primary" and len(problem.answers) == 2
    assert all(Draft([ROW | {"class": "paladin"} | answer.cells]).rows[0].characters for answer in problem.answers)


KINDS_OF_ROW = [
    ROW,
    ROW | {"notes": "the same again", "party": "north"},
    ROW | {"level": "4", "party": "North"},
    ROW | {"name": "", "items": "ring of protection +1"},
    ROW | {"status": "dead"},
    ROW | {"str": "x"},
    {key: str(value) for key, value in WARRIOR.items()},
    {"name": "Pip", "class": "thief", "level": "2"},  # takes its neighbours' variant
    {},
]


def test_an_edited_draft_is_the_same_as_a_new_one():
    dice, rows, draft = random.Random(1), [], Draft([])
    for _ in range(300):
        start = dice.randrange(len(rows) + 1)
        rows[start : start + dice.randint(0, len(rows) // 3)] = dice.choices(KINDS_OF_ROW, k=dice.randint(0, 1))
        draft, new = draft.edited(rows), Draft(rows)
        assert draft.rows == new.rows
        assert [one.variant for one in draft.party().characters] == [one.variant for one in new.party().characters]


def test_a_long_run_of_edits_forgets_old_text(monkeypatch):
    monkeypatch.setattr("savecards.reading.words.lexicon._MOST_LETTERS_KEPT", 5000)
    draft = Draft([], savecards.Source("house.toml", b"[granular]\nname_level = 8"))
    for number in range(300):
        draft = draft.edited([ROW | {"notes": f"Owes the guild {number} gp; poison +2"}])
    assert sum(memo.letters for memo in draft._reader.english._memos.values()) < 6000
