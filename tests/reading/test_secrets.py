"""What is marked as the GM's never reaches a player."""

import io
import json

import openpyxl
import pytest
from support import FIGHTER, loaded, problems, said

BRAN = "Bran, Fighter 3\nStr 13, Int 9, Wis 8, Dex 11, Con 14, Cha 10\n"


def with_hidden_column(fields):
    book = openpyxl.Workbook()
    book.active.append([*FIGHTER, *fields])
    book.active.append([*FIGHTER.values(), *fields.values()])
    book.active.column_dimensions["J"].hidden = True
    book.save(content := io.BytesIO())
    return content.getvalue()


def as_json(fields):
    return json.dumps([FIGHTER | fields])


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("p.json", as_json({"Notes (GM only)": "a werewolf"})),
        ("p.json", as_json({"Private notes": "a werewolf"})),
        ("p.json", as_json({"notes": "Brave. Secret: a werewolf"})),
        ("p.json", as_json({"notes": "Brave (DM: a werewolf)"})),
        ("p.json", as_json({"notes": {"public": "Brave", "gm": "a werewolf"}})),
        ("p.xlsx", with_hidden_column({"Notes": "a werewolf"})),
        ("p.md", f"{BRAN}Notes: brave %%a werewolf%%"),
        ("p.md", f"{BRAN}Notes: brave <!-- a werewolf -->"),
        ("p.txt", f"{BRAN}Notes: brave ||a werewolf||"),
    ],
    ids=lambda value: value[-30:] if isinstance(value, str) else "",
)
def test_a_marked_note_goes_under_secret(name, content):
    (bran,) = loaded(name, content).characters
    assert "werewolf" in bran.secret_notes and "werewolf" not in repr(bran.without_secrets())


def test_a_note_under_words_that_are_not_understood_is_never_printed():
    (bran,) = loaded("p.json", as_json({"Notes (for my eyes)": "a werewolf"})).characters
    assert "werewolf" not in repr(bran.without_secrets())


def test_a_greeting_names_no_party():
    assert loaded("p.txt", f"Hi Dave,\n\n{BRAN}").titles == {}


@pytest.mark.parametrize(
    "fields",
    [
        {"bonus": "all -1 (secretly cursed)"},
        {"bonus": "all -1 (from cursed ring, don't tell)"},
        {"bonus": "all -1", "Hidden?": "yes"},
        {"bonus": "all -1", "Known to player?": "no"},
        {"GM only": {"bonus": "all -1"}},
    ],
)
def test_a_marked_bonus_is_in_the_gms_target_alone(fields):
    (bran,) = loaded("p.json", as_json(fields)).characters
    assert (bran.targets["STR"], bran.without_secrets().targets["STR"]) == (18, 19)


@pytest.mark.parametrize(
    "note", ["Knows a secret way in", "Hidden dagger", "Has a hidden dagger; +4 vs poison", "Son of a judge"]
)
def test_an_ordinary_word_marks_nothing(note):
    assert loaded("p.json", as_json({"notes": note})).characters[0].notes == note


def test_a_secret_in_loose_text_is_cleaned_as_a_note_is():
    (bran,) = loaded("p.txt", f"{BRAN}Tall and thin (GM: a were\x02wolf,\tat night)").characters
    assert bran.secret_notes == "a werewolf, at night"


def test_what_only_the_gms_copy_says_is_secret():
    public = FIGHTER | {"bonus": "all +1"}
    tree = {"characters": [public], "gm only": [public | {"bonus": "all +1; all -3", "notes": "a werewolf"}]}
    (bran,) = loaded("p.json", json.dumps(tree)).characters
    assert (bran.targets["STR"], bran.without_secrets().targets["STR"], bran.notes) == (17, 20, "")


def test_a_title_with_secret_in_it_hides_nothing():
    (bran,) = loaded("p.md", f"# The Secret of Bone Hill\n\n{BRAN}Bonus: all +1\nNotes: brave").characters
    assert (bran.without_secrets().targets["STR"], bran.notes) == (20, "brave")


@pytest.mark.parametrize(
    "secret",
    ["For your ears: a spy", "Ref: a spy", "Not for her: a spy", "True goal: spy", "(psst: a spy)", "[For my eyes] a spy",
     "Unter uns: spy", "Entre nous : spy", "Psst：spy", "Psst: tall. Goal: to spy"],
)  # fmt: skip
def test_what_follows_a_label_that_is_not_understood_is_kept_off_the_card(secret):
    party = loaded("p.json", as_json({"notes": f"Brave. {secret}"}))
    assert (party.characters[0].notes, party.characters[0].secret_notes) == ("Brave.", secret)
    assert "is kept off the card" in said(party)


def test_such_a_label_keeps_back_part_of_a_name_and_asks_of_a_bonus():
    assert loaded("p.json", as_json({"name": "Bran (psst: a spy)"})).characters[0].name == "Bran"
    assert "Does it count?" in problems("p.json", as_json({"notes": "Psst: cursed. All -1"}))


@pytest.mark.parametrize(
    "note",
    ["Languages: Elvish, Spells (1/day): sleep", "Goal: find her brother", "At 10:30, see https://x.example:80/a :)",
     "Ziel: Rache. Sprachen: Elfisch", "Langues : elfe; Sorts : sommeil", "Idiomas: élfico; Conjuros: dormir",
     "Lingue: elfico; Incantesimi: sonno", "Magias: sono; Objetivo: ouro", "Tall (and thin)"],
)  # fmt: skip
def test_an_ordinary_label_is_printed_without_a_word(note):
    party = loaded("p.json", as_json({"notes": note}))
    assert (party.characters[0].notes, party.account.notes) == (note, [])


def test_a_note_of_several_lines_reads_back_with_its_labels():
    party = loaded("p.json", as_json({"notes": "Brave\nSpells: sleep"}))
    assert loaded("p.csv", party.to_csv()).characters[0].notes == "Brave; Spells: sleep"


def as_markdown(name, notes):
    return f"## {name}\nThief 2\nStr 8, Int 16, Wis 11, Dex 12, Con 9, Cha 10\n\n### Notes\n{notes}\n\n"


@pytest.mark.parametrize("label", ["GM only", "Secret", "Psst", "Don't tell the player"])
@pytest.mark.parametrize(
    "shape",
    ["- Brave\n- {}:\n- a spy", "- Brave\n- **{}:** he lies\n- a spy", "Brave\n\n{}: he lies.\n\nHe is a spy.",
     "Brave\n\n**{}:**\n\nHe is a spy.", "Brave\n\n{}:\nHe is a spy."],
)  # fmt: skip
def test_a_label_reaches_later_bullets_and_paragraphs_but_not_the_next_character(label, shape):
    tod, una = loaded("p.md", as_markdown("Tod", shape.format(label)) + as_markdown("Una", "Tall")).characters
    assert (tod.notes, una.notes) == ("Brave", "Tall")


@pytest.mark.parametrize("middle", ["Psst:", "GM only:", "Psst: he lies", "'Secret: he lies'\n  - Age: 30"])
def test_a_label_reaches_later_items_of_a_yaml_list(middle):
    (tod,) = loaded("p.yaml", f"name: Tod\nclass: thief 2\nnotes:\n  - Brave\n  - {middle}\n  - a spy").characters
    assert tod.notes == "Brave" and "a spy" in tod.secret_notes


@pytest.mark.parametrize(
    "notes",
    ["- Brave\n- Secret: cursed\n- Bonus: all -2", "- Brave\n- Don't tell the player:\n  - a spy\n  - all -2",
     "- Brave. Secret: a spy\n- all -2", "- Brave\n- Secret - a spy\n- all -2", "Brave\n\nHe is secretly a spy.\nall -2"],
)  # fmt: skip
def test_a_bonus_after_a_secret_in_the_notes_is_the_gms(notes):
    (tod,) = loaded("p.md", as_markdown("Tod", notes)).characters
    assert (tod.notes.rstrip("."), tod.targets["STR"], tod.without_secrets().targets["STR"]) == ("Brave", 8, 10)


@pytest.mark.parametrize(
    ("notes", "printed"),
    [("- Brave\n- [For later]\n- a spy", "Brave"), ("- Likes ale\n  - mostly stout\n- Brave", "Likes ale / Brave"),
     ("- Tall. Secret: a spy", "Tall."), ("- GM: a spy\n- Public: Brave", "Brave")],
)  # fmt: skip
def test_where_a_secret_in_the_notes_starts_and_ends(notes, printed):
    assert loaded("p.md", as_markdown("Tod", notes)).characters[0].notes == printed


def test_an_ordinary_label_under_the_notes_heading_is_a_note():
    (tod,) = loaded("p.md", as_markdown("Tod", "- **Languages:** Elvish\n- Open locks: 15%\n- Brave")).characters
    assert tod.notes == "Languages: Elvish / Open locks: 15% / Brave"


def test_an_immunity_after_a_strange_label_is_asked_of():
    def bran(answer):
        return "p.json", as_json({"notes": f"Psst: a troll. Immune to poison{answer}"})

    assert "Does it count?" in problems(*bran(""))
    (yes,), (no,) = (loaded(*bran(answer)).characters for answer in (" (counted)", " (not counted)"))
    assert [one.is_immune_to("Poison") for one in (yes, yes.without_secrets(), no)] == [True, False, False]
