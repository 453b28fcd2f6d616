import pytest
from cast import DCC, GRANULAR, hero, hireling, house, monster

from savecards import UserError
from savecards.rules.book import BOOKS, TABLES, in_any_book, in_the_book
from savecards.rules.character import Bonus, Immunity
from savecards.rules.targets import target_at_level

B_X = house('book = "B/X"')


def five(character):
    return list(character.rules.book_targets(character).values())


def rolled_low(*saves):
    return [21 - save for save in saves]


def test_each_hazard_takes_its_save_from_the_book():
    ogre = monster("Ogre", "fighter", 4)
    by_target = {}
    for hazard, saves in ogre.hazards.items():
        for save, target in saves.items():
            by_target.setdefault(target, set()).add(f"{hazard} {save}" if len(saves) > 1 else hazard)
    assert five(ogre) == [11, 10, 9, 8, 7]
    assert by_target == {
        11: {"Poison", "Disease", "Energy Drain"},
        9: {"Paralysis", "Petrifaction", "Gaze Weapon", "Falling", "Force STR"},
        8: {"Breath Weapon", "Acid", "Force DEX"},
        7: {"Spell", "Charm", "Fear"},
    }
    assert ogre.targets == {"STR": 9, "INT": 7, "WIS": 7, "DEX": 8, "CON": 11, "CHA": 7}


@pytest.mark.parametrize(("class_name", "level"), [("fighter", 4), ("", None)])
def test_a_stat_lines_own_saves_win(class_name, level):
    assert five(monster("Gargoyle", class_name, level, book_saves=(8, 9, 10, 10, 12))) == [13, 12, 11, 11, 9]


@pytest.mark.parametrize(
    ("character", "saves"),
    [
        (monster("", "", 0), (14, 15, 16, 17, 17)),
        (monster("", "", 0, B_X), (14, 15, 16, 17, 18)),
        (monster("", "cleric", 0), (14, 15, 16, 17, 17)),
        (monster("", "elf", 4), (8, 10, 10, 11, 11)),
        (monster("", "elf", 4, B_X), (10, 11, 11, 13, 12)),
        (monster("", "halfling", 20), (2, 3, 4, 5, 4)),
        (monster("", "fighter", 16, B_X), (4, 5, 6, 5, 8)),
        (monster("", "fighter", 16, B_X, saves_by_hit_dice=True), (2, 3, 4, 3, 6)),
        (monster("", "fighter", 15, B_X, saves_by_hit_dice=True), (4, 5, 6, 5, 8)),
        (monster("", "fighter", 16, saves_by_hit_dice=True), (5, 6, 6, 7, 8)),
    ],
)
def test_the_tables(character, saves):
    assert five(character) == rolled_low(*saves)


@pytest.mark.parametrize(
    ("table", "classes"),
    {
        "cleric": "druid",
        "fighter": "mystic paladin knight avenger ranger barbarian",
        "magic-user": "illusionist necromancer",
        "thief": "acrobat assassin bard half-orc",
        "elf": "half-elf drow",
        "dwarf": "duergar gnome svirfneblin",
    }.items(),
)
def test_other_classes_use_the_nearest_table(table, classes):
    assert all(five(hireling(name, 5)) == five(hireling(table, 5)) for name in classes.split())


def test_a_house_class_names_a_table_or_has_the_fighters():
    rules = house('classes = { warlock = ["CHA"], witch = ["WIS"] }\nsaves_as.Warlock = "magic-user"')
    assert five(hireling("warlock", 6, rules)) == five(hireling("magic-user", 6))
    assert five(hireling("witch", 6, rules)) == five(hireling("fighter", 6))


@pytest.mark.parametrize("book", BOOKS)
@pytest.mark.parametrize("table", TABLES)
def test_no_level_makes_a_save_worse(book, table):
    rows = [in_the_book(book, table, level) for level in range(37)]
    assert all(list(column) == sorted(column, reverse=True) for column in zip(*rows, strict=True))
    assert all(row in in_any_book(table, level) for level, row in enumerate(rows) if level)


def test_bonuses_count():
    wil = hireling(bonuses=(Bonus("all", 1), Bonus("Spell", 2), Bonus("CON", 4), Bonus("all", 9, situation="vs fire")))
    assert five(wil) == [10, 9, 8, 7, 6]
    assert [wil.hazards[name] for name in ("Spell", "Petrifaction", "Poison")] == [{"DEX": 8}, {"CON": 12}, {"CON": 14}]


def test_a_house_hazard_takes_its_abilitys_save_unless_it_names_one():
    rules = house(
        'hazards = { Drowning.save = ["CON"], Poison.save = ["STR"], Ray = { save = ["DEX"], book = "wands" } }'
    )
    hazards = monster(rules=rules).hazards
    assert (hazards["Drowning"], hazards["Poison"], hazards["Ray"]) == ({"CON": 11}, {"STR": 11}, {"DEX": 10})


def test_average_scores_take_the_books_place_where_there_is_a_level():
    rules = house("average_score = 12")
    assert rules.uses_average_scores and not GRANULAR.uses_average_scores and not house("average_score = false").house
    assert list(monster(rules=rules, book_saves=(8, 9, 10, 10, 12)).targets.values()) == [20, 16, 16, 16, 16, 16]
    assert monster("", "", None, rules, book_saves=(8, 9, 10, 10, 12)).targets["CON"] == 13


def test_a_dcc_hireling_still_has_average_scores():
    assert list(hireling("warrior", 3, DCC).targets.values()) == [11, 12, 11]


def test_a_hirelings_next_levels_follow_the_book():
    assert [target_at_level(hireling(level=3), "CON", level) for level in (0, 3, 4, 7)] == [7, 9, 11, 13]
    assert target_at_level(monster(book_saves=(8, 9, 10, 10, 12)), "CON", 5) is None


@pytest.mark.parametrize(("class_name", "top"), [("dwarf", 12), ("elf", 10), ("halfling", 8)])
def test_a_level_past_the_top_has_a_note(class_name, top):
    assert GRANULAR.level_note(hero(class_name, top)) == GRANULAR.level_note(monster("", class_name, 20)) == ""
    assert f"top level of {top}" in GRANULAR.level_note(hero(class_name, top + 1))
    assert house(f"top_levels.{class_name} = 20").level_note(hero(class_name, top + 1)) == ""


def test_a_secret_immunity_is_only_the_gms():
    known = Immunity("Fear")
    assert hero(immunities=(Immunity("Poison", secret=True), known)).without_secrets().immunities == (known,)


@pytest.mark.parametrize(
    ("variant", "rule", "message"),
    [
        ("granular", 'book = "AD&D"', 'not one of "Rules Cyclopedia", "B/X"'),
        ("granular", 'saves_as.druid = "bard"', 'not one of "fighter"'),
        ("granular", 'saves_as.drud = "cleric"', 'Did you mean "druid"'),
        ("granular", "top_levels.elf = 0", "from 1 to 36"),
        ("granular", 'hazards.Fear.book = "spell"', 'Did you mean "spells"'),
        ("granular", "average_score = true", "from 3 to 18"),
        ("dcc", "average_score = false", "from 3 to 18"),
        ("dcc", 'hazards.Fear.book = "spells"', "unknown key"),
    ],
)
def test_mistakes_in_house_rules(variant, rule, message):
    with pytest.raises(UserError, match=message):
        house(rule, variant)
