from fractions import Fraction

import pytest
from cast import GRANULAR, hero, house
from hypothesis import given
from hypothesis import strategies as st
from support import EXAMPLES

import savecards
from savecards.rules.character import Bonus
from savecards.rules.odds import COMPARED_HAZARDS, against_dc, against_hazard, mean, per_cent


def chances(character, hazard):
    return list(map(per_cent, against_hazard(character.rules, character, hazard)))


def test_the_sample_party():
    party = savecards.load(EXAMPLES / "rules-cyclopedia.csv").characters
    every = [against_hazard(GRANULAR, one, hazard) for one in party for hazard in COMPARED_HAZARDS]
    assert list(map(per_cent, mean(every))) == [39, 73]
    assert (sum(one.here == 1 for one in every), len(every)) == (5, 36)


def test_wisdom_counts_by_the_book_only_against_spells():
    modifiers = [-3, -2, -2, -1, -1, -1, 0, 0, 0, 0, 1, 1, 1, 2, 2, 3]
    for hazard in ("Spell", "Charm"):
        assert [chances(hero(score=score), hazard)[0] for score in range(3, 19)] == [25 + 5 * one for one in modifiers]
    assert {chances(hero(score=score), "Poison")[0] for score in range(3, 19)} == {45}


def test_bonuses_and_house_rules_count_on_both_sides():
    assert chances(hero(bonuses=(Bonus("all", 1), Bonus("Poison", 2))), "Poison") == [60, 70]
    assert chances(hero(rules=house("highest_roll_fails = true"), bonuses=(Bonus("all", 20),)), "Poison") == [95, 95]
    assert chances(hero("elf", 4, rules=house('book = "B/X"\ndice = [24]')), "Poison") == [55, 58]


@given(st.integers(-12, 15), st.integers(1, 45))
def test_a_dc_agrees_with_counting_faces(modifier, dc):
    die = 20 if dc <= 15 else 24 if dc <= 20 else 30 if dc <= 29 else 100
    standard = Fraction(sum(roll + modifier >= dc for roll in range(1, 21)), 20)
    low = Fraction(sum(roll <= 10 + modifier for roll in range(1, die + 1)), die)
    assert against_dc(house("", "dcc"), modifier, dc) == (standard, low)


@pytest.mark.parametrize(("chance", "shown"), [(Fraction(3, 24), 13), (Fraction(1, 3), 33)])
def test_a_half_rounds_up(chance, shown):
    assert per_cent(chance) == shown
