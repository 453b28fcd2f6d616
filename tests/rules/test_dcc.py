import pytest
from hypothesis import given
from hypothesis import strategies as st

from savecards.rules.character import Augur, Character
from savecards.rules.ruleset import load_rules
from savecards.rules.targets import target_at_level

RULES = load_rules()["dcc"]
GOOD, MEDIUM, POOR = "01122344556", "01112223334", "00011122233"


def character(class_name="", level=0, score=10, **fields):
    return Character(RULES, class_name=class_name, level=level, scores=dict.fromkeys(RULES.abilities, score), **fields)


def values(*arguments, **fields):
    return list(character(*arguments, **fields).targets.values())


@pytest.mark.parametrize(
    ("class_name", "rows"),
    {
        "cleric": (POOR, MEDIUM, GOOD),
        "thief": (GOOD, MEDIUM, POOR),
        "warrior": (MEDIUM, GOOD, POOR),
        "wizard": (MEDIUM, POOR, GOOD),
        "dwarf": (MEDIUM, GOOD, MEDIUM),
        "elf": (MEDIUM, MEDIUM, GOOD),
        "halfling": (GOOD, MEDIUM, GOOD),
    }.items(),
)
def test_every_class_and_level(class_name, rows):
    for level in range(11):
        assert values(class_name, level) == [10 + int(row[level]) for row in rows]


def test_every_modifier():
    expected = [-4, -4, -3, -3, -2, -2, -1, -1, -1, 0, 0, 0, 0, 1, 1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 6]
    assert [values(score=score)[0] - 10 for score in range(25)] == expected


def test_the_sources_best_save():
    assert values("thief", 10, 18)[0] == 10 + 9


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("Lucky sign", [8, 8, 8]),
        ("Struck by lightning", [8, 10, 10]),
        ("Lived through famine", [10, 8, 10]),
        ("Resisted temptation", [10, 10, 8]),
        ("Guardian angel", [10, 10, 10]),
        ("Birdsong", [10, 10, 10]),
    ],
)
def test_augurs(name, expected):
    assert values(augur=Augur(name, -2)) == expected
    assert len(RULES.augurs) == 30


def test_a_total_holds_the_augur_but_not_the_spider_bite():
    totals = {"REF": 1, "FORT": 2, "WILL": 3}
    assert values(score=18, totals=totals, augur=Augur("Lucky sign", 3)) == [11, 12, 13]
    bitten = character(totals=totals, augur=Augur("Survived a spider bite", 2)).working
    assert (bitten.against("Poison", "FORT").value, bitten.against("Acid", "FORT").value) == (14, 12)


def test_level_steps_need_a_class():
    assert target_at_level(character("thief", 4, totals={"REF": 6}), "REF", 6) == 18
    assert target_at_level(character(), "REF", 1) is None


def test_the_dc_bands():
    assert [RULES.die_for_dc(dc) for dc in (0, 15, 16, 20, 21, 29, 30, 42)] == [20, 20, 24, 24, 30, 30, 100, 100]


@given(st.integers(-10, 120), st.integers(2, 100), st.booleans(), st.booleans())
def test_odds_agree_with_counting_faces(target, sides, top_fails, one_saves):
    house = f"[dcc]\nhighest_roll_fails = {top_fails}\nlowest_roll_succeeds = {one_saves}".lower()
    wins = sum(
        (face <= target or (one_saves and face == 1)) and not (top_fails and face == sides)
        for face in range(1, sides + 1)
    )
    rules = load_rules(house)["dcc"]
    assert rules.winning_faces(target, sides) == wins
    assert abs(rules.percent(target, sides) - 100 * wins / sides) <= 0.5


@given(st.integers(-5, 12), st.integers(5, 25), st.integers(5, 15))
def test_an_exact_dc_keeps_the_standard_odds(modifier, dc, base):
    rules = load_rules(f"[dcc]\nbase = {base}")["dcc"]
    standard = sum(roll + modifier >= dc for roll in range(1, 21))
    assert rules.winning_faces(base + modifier + rules.even_dc - dc, 20) == standard


def test_the_augurs_of_the_d30():
    assert [number for number, name in enumerate(RULES.rolled_augurs, 1) if any(RULES.augurs[name])] == [*range(17, 23)]
    assert RULES.rolled_augurs[18] == "Survived a spider bite"
