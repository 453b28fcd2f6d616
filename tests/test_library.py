import gc
import subprocess
import sys
import tracemalloc
import weakref
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from support import GRANULAR, MERTRAND, loaded, run, write

import savecards


def test_load_and_render_give_what_the_command_writes(capfd):
    party = savecards.load(
        write("party.csv", GRANULAR + MERTRAND), rules=write("house.toml", "[granular]\nname_level = 2")
    )
    kit = savecards.render(party, "kit", paper="a4", backs="fold")
    assert party.characters[0].targets["STR"] == 18 and not kit.warnings
    assert capfd.readouterr() == ("", "") and {path.name for path in Path().iterdir()} == {"party.csv", "house.toml"}
    run("kit", "party.csv", "--rules", "house.toml", "--paper", "a4", "--backs", "fold")
    assert kit.files == {path.name: path.read_bytes() for path in Path("output").iterdir()}


def test_problems_have_a_place_and_a_message():
    with pytest.raises(savecards.UserError) as caught:
        loaded("p.csv", GRANULAR + MERTRAND.replace("13", "x"))
    ((place, message),) = caught.value.problems
    assert place == "p.csv, row 2, cell D2" and '"x"' in message


@pytest.mark.parametrize(
    "option", [{"piece": "hat"}, {"paper": "a9"}, {"size": 3}, {"blank": -1}, {"bleed": 99}, {"theme": 3}]
)
def test_a_bad_option_is_a_user_error(option):
    with pytest.raises(savecards.UserError, match=next(iter(option))):
        savecards.render(loaded("p.csv", GRANULAR + MERTRAND), **option)


def test_click_is_never_imported():
    code = "import savecards, sys; savecards.render(savecards.load('p.csv'), 'cards'); print('click' in sys.modules)"
    write("p.csv", GRANULAR + MERTRAND)
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout == "False\n"


def cards_of(number, count=9, **options):
    rows = "".join(MERTRAND.replace("Mertrand", f"Hero {number} of {row}") for row in range(count))
    return savecards.render(loaded("p.csv", GRANULAR + rows), "cards", **options).files


@pytest.mark.parametrize("options", [{}, {"format": "png", "size": "mini"}])
def test_threads_keep_their_own_names(options, monkeypatch):
    monkeypatch.setenv("SAVECARDS_CACHE_DIR", "cache")  # so that they lay out at once too
    with ThreadPoolExecutor(4) as pool:
        together = list(pool.map(lambda number: cards_of(number, **options), range(8)))
    assert together == [cards_of(number, **options) for number in range(8)]


def test_nothing_grows_in_a_long_lived_process():
    party = loaded("p.csv", GRANULAR + MERTRAND, rules=write("h.toml", "[granular]\nname_level = 2"))
    savecards.render(party, "cards")
    rules = weakref.ref(party.characters[0].rules)
    del party
    cards_of(0)
    tracemalloc.start()
    try:
        cards_of(99, count=600)  # fills the bounded store of shaped words
        gc.collect()
        held = tracemalloc.get_traced_memory()[0]
        for number in range(20):
            cards_of(number)
        gc.collect()
        assert rules() is None and tracemalloc.get_traced_memory()[0] - held < 100_000
    finally:
        tracemalloc.stop()
