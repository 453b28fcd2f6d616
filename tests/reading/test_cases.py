"""Small files as people save and type them. Their right results, in each `expected.json`, are model-labelled."""

import json
from pathlib import Path

import pytest
from support import said

import savecards

CASES = {
    listing.parent / name: case
    for listing in sorted(Path(__file__).with_name("cases").glob("*/expected.json"))
    for name, case in json.loads(listing.read_text("utf-8")).items()
}
PLACE_IN_THE_BOOK = {"Poison": 0, "Paralysis": 2, "Breath Weapon": 3, "Spell": 4}


def load(path, case):
    arguments = case.get("args", [])
    options = {name.removeprefix("--"): value for name, value in zip(arguments[::2], arguments[1::2], strict=True)}
    if "rules" in options:
        options["rules"] = path.with_name(options["rules"])
    if "level" in options:
        options["level"] = int(options["level"])
    return savecards.load(savecards.Source(path.name, case["text"].encode()) if "text" in case else path, **options)


def assert_named(character, expected, is_loose):
    names = expected.get("name", character.name)
    fair = [name.casefold() for name in ([names] if isinstance(names, str) else names)]
    own = character.name.casefold()
    assert own in fair or (is_loose and own and any(name in own or own in name for name in fair))


def assert_targets(character, expected):
    if "book" in expected:
        for hazard, place in PLACE_IN_THE_BOOK.items():
            assert max(character.hazards[hazard].values()) == 21 - expected["book"][place]
        return
    assert character.targets.items() >= expected["targets"].items()
    for hazard, saves in character.hazards.items():
        extra = expected.get("hazard_bonus", {}).get(hazard, 0)
        assert saves == {save: expected["targets"][save] + extra for save in saves}


@pytest.mark.parametrize("path", CASES, ids=lambda path: f"{path.parent.name}/{path.name}")
def test_a_case_is_read_right_or_asked_of(path):
    case = CASES[path]
    try:
        party = load(path, case)
    except savecards.UserError as error:
        message = str(error).replace(str(path), "").replace(path.name, "")
        assert "error" in case and case["error"].casefold() in message.casefold(), message
        return
    for character, expected in zip(party.characters, case["characters"], strict=True):
        assert_named(character, expected, case.get("loose", False))
        assert_targets(character, expected)
    on_cards = repr([party.titles, *(one.without_secrets() for one in party.characters)])
    assert "secret" not in case or case["secret"].casefold() not in on_cards.casefold()
    if case.get("is_all_shown"):
        assert [one.without_secrets() for one in party.characters] == list(party.characters)
    assert [word for word in case.get("says", []) if word.casefold() not in said(party).casefold()] == []
