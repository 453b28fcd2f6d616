"""Files that users stored for earlier releases. `shown/` holds what the release gave, so neither is ever edited."""

import json
from pathlib import Path

import pytest
from support import complaints, run, shown

FOLDER = Path(__file__).with_name("format-1")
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
