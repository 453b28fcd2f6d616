import pytest
from hypothesis import given
from hypothesis import strategies as st

from savecards.rules.character import Bonus, Character
from savecards.rules.ruleset import load_rules

RULES = load_rules()["granular"]


def targets(class_name, level, score=10, **fields):
    scores = dict.fromkeys(RULES.abilities, score)
    return Character(RULES, class_name=class_name, level=level, scores=scores, **fields).working


def test_the_sources_examples():
    assert targets("thief", 1, 9).against("Poison", "CON").value == 10
    assert targets("fighter", 3, 13).against("Force", "STR") == (19, (("score", 13, ""), ("level (primary)", 6, "")))


def test_every_level():
    bonuses = [*range(9), *(bonus for bonus in range(9, 18) for _ in range(3)), 18]
    assert [targets("fighter", level).saves["DEX"].value - 10 for level in range(37)] == bonuses
    assert [targets("fighter", level).saves["STR"].value - 10 for level in range(37)] == [2 * one for one in bonuses]


def test_the_thirteen_hazards():
    assert {name: ("/".join(hazard.saves), hazard.success) for name, hazard in RULES.hazards.items()} == {
        "Acid": ("DEX", "half"),
        "Breath Weapon": ("DEX", "half"),
        "Charm": ("WIS", "negates"),
        "Disease": ("CON", "negates"),
        "Energy Drain": ("CON", "half, round down"),
        "Falling": ("STR", "half"),
        "Fear": ("WIS", "negates"),
        "Force": ("STR/DEX", "half"),
        "Gaze Weapon": ("WIS", "negates"),
        "Paralysis": ("STR", "negates"),
        "Petrifaction": ("CON", "negates"),
        "Poison": ("CON", "negates"),
        "Spell": ("DEX", "negates"),
    }


@pytest.mark.parametrize(
    ("doubled", "classes"),
    [
        ("STR", "fighter dwarf knight avenger ranger duergar svirfneblin"),
        ("INT", "magic-user illusionist necromancer"),
        ("WIS", "cleric druid"),
        ("DEX", "thief acrobat assassin"),
        ("CHA", "bard"),
        ("STR INT", "elf half-elf"),
        ("STR DEX", "halfling mystic half-orc"),
        ("STR CON", "barbarian"),
        ("STR WIS", "drow"),
        ("INT DEX", "gnome"),
    ],
)
def test_primaries(doubled, classes):
    for name in classes.split():
        assert [save for save, target in targets(name, 2).saves.items() if target.value == 14] == doubled.split()


def test_primary_overrides_the_class():
    assert targets("fighter", 2, primary=()).saves["STR"].value == 12
    assert targets("fighter", 2, primary=("CHA",)).saves["CHA"].value == 14


def test_bonuses_stack_and_are_not_doubled():
    found = targets("fighter", 1, bonuses=(Bonus("all", 1), Bonus("STR", 2), Bonus("Force", -4), Bonus("all", 1)))
    assert (found.saves["STR"].value, found.saves["DEX"].value) == (16, 13)
    assert {save: target.value for save, target in found.exceptions["Force"].items()} == {"STR": 12, "DEX": 9}
    assert found.against("Falling", "STR").value == 16


@given(st.sampled_from(list(RULES.class_primaries)), st.integers(0, 35), st.integers(1, 30))
def test_a_level_never_lowers_a_target(class_name, level, score):
    before, after = targets(class_name, level, score).saves, targets(class_name, level + 1, score).saves
    assert all(after[save].value >= before[save].value for save in before)
