import json
from pathlib import Path

import jsonschema
import pytest
import yaml
from support import EXAMPLES, FIGHTER, ROOT, party, refused, run, saves, shown, write

from savecards.reading.export.schema import party_schema
from savecards.rules.ruleset import load_rules


def test_yaml_keeps_what_was_typed_and_merges_anchors():
    path = write(
        "p.yaml",
        "party: Guild\ncharacters:\n- &a {name: No, ref: 010, fort: +1, will: -1}\n- {<<: *a, name: 1.10, ref: 0}\n",
    )
    assert [(one["name"], one["party"], *one["targets"].values()) for one in shown(path)] == [
        ("No", "Guild", 20, 11, 9),
        ("1.10", "Guild", 10, 11, 9),
    ]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("p.yaml", "- ref: 0\n  fort: x\n  will: 0\n", 'line 2: fort "x"'),
        ("p.json", '[{"ref": 0, "a": {"b": "}"},\n"will": 0,\n"fort": "x"}]', 'line 3: fort "x"'),
        ("p.yaml", "- ref: 0\n  fort: 0\n  will: 0\n  ref: 1\n", 'line 4: "ref" is given twice'),
        ("p.yaml", "bonus: all +1\ncharacters: [{ref: 0, fort: 0, will: 0}]", "belongs to a character"),
        ("p.yaml", "- {ref: [1, 2], fort: 0, will: 0}", "ref"),
        ("p.yaml", "- &a [*a]", "no finished anchor"),
        ("p.yaml", "- name: a: b", "line 1: is not valid YAML"),
        ("p.json", '{"characters": [{"ref": 0', "cut short"),
        ("p.json", '{"version": 3}', "has no party in it"),
    ],
)
def test_mistakes(name, content, message):
    assert message in refused(write(name, content))


def test_a_bonus_that_a_comma_cut_off_in_yaml_is_counted():
    (character,) = shown(write("p.yaml", "charcters:\n- {ref: 0, fort: 0, will: 0, bonus: all +1, poison +4}"))
    assert character["hazards"]["Poison"] == {"FORT": 15}


def test_content_tells_what_a_txt_file_is():
    assert saves(party(FIGHTER, name="a.txt"), write("b.txt", "ref\tfort\twill\n1\t2\t3")) == [
        [19, 12, 11, 14, 17, 13],
        [11, 12, 13],
    ]


def test_the_published_schema_is_current_and_checks_files():
    assert (ROOT / "docs/savecards.schema.json").read_text() == party_schema(load_rules())
    run("new", "party.yaml")
    validator = jsonschema.Draft7Validator(json.loads(Path("savecards.schema.json").read_text()))
    for path in (Path("party.yaml"), EXAMPLES / "dcc.yaml"):
        validator.validate(yaml.safe_load(path.read_text("utf-8")))
    assert not validator.is_valid([FIGHTER | {"dex": 31}])
    assert not validator.is_valid([FIGHTER | {"variant": "dnd"}])


def test_grouped_fields_and_further_lists_are_read():
    path = write("p.yaml", "characters: [{saves: {ref: 1, fort: 2, will: 3}}]\nretainers: [{ref: 0, fort: 0, will: 0}]")
    assert saves(path) == [[11, 12, 13], [10, 10, 10]]
