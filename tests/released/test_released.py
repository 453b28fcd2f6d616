"""Files that users stored for earlier releases. `shown/` holds what the release gave, so neither is ever edited."""

import json
from pathlib import Path

import pytest
from support import complaints, printed, run, shown, text

from savecards.rules.ruleset import load_rules

FOLDER = Path(__file__).with_name("format-1")
FORMAT_2 = FOLDER.with_name("format-2")
DIE_FOR_DC = json.loads((FORMAT_2 / "shown/die-for-dc.json").read_text("utf-8"))
PARTIES = [
    FOLDER / name
    for name in [
        "dcc.yaml",
        "peasants.txt",
        "rules-cyclopedia.csv",
        "starter.csv",
        "starter.yaml",
        "export.csv",
        "guild.yaml",
    ]
]


@pytest.mark.parametrize("rules", ["built-in", "house", "every-key"])
def test_format_1_gives_the_same_characters_and_prints(rules):
    options = ["--each"] if rules == "built-in" else ["--each", "--rules", FOLDER / f"{rules}.toml"]
    expected = [json.loads(line) for line in (FOLDER / f"shown/{rules}.jsonl").read_text("utf-8").splitlines()]
    assert shown(*PARTIES, *options) == expected
    assert "warning" not in complaints(run("kit", *PARTIES, *options, "--backs", "fold"))


@pytest.mark.parametrize("name", DIE_FOR_DC)
def test_old_house_rules_keep_their_dc_table(name):
    rules = load_rules((FOLDER.parent / name).read_text("utf-8"))["dcc"]
    assert [rules.die_for_dc(dc) for dc in range(1, 41)] == DIE_FOR_DC[name]


@pytest.mark.parametrize(("name", "table"), [("starter-in-full", "to1213–1415–1718+"), ("house", "to1516–2021–2930+")])
def test_format_2_house_rules_print_with_the_old_table_only_if_they_set_it(name, table):
    assert table in text(*printed("reference", "--rules", FORMAT_2 / f"{name}.toml"))


def test_average_score_brings_back_format_2s_monsters():
    expected = [json.loads(line) for line in (FORMAT_2 / "shown/monsters.jsonl").read_text("utf-8").splitlines()]
    monsters = shown(FORMAT_2 / "monsters.txt", "--rules", FORMAT_2 / "starter-in-full.toml")
    assert [{key: one[key] for key in expected[0]} for one in monsters] == expected
