import errno
import os
import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from PIL import Image
from support import FIGHTER, ROOT, WARRIOR, cached_plates, copy_of_the_package, party, process, run, write

from savecards.press import cache


@pytest.fixture(autouse=True)
def own_cache(scratch, monkeypatch):
    monkeypatch.setenv("SAVECARDS_CACHE_DIR", "cache")


def cards(*options):
    run("cards", party(FIGHTER), *options)
    return Path("output/cards.pdf").read_bytes()


def test_cached_and_uncached_kits_are_the_same_bytes():
    path = party(FIGHTER, WARRIOR | {"name": "信"})
    assert process("screen", "--variant", "dcc").returncode == 0  # plates made in another order and process
    for folder in ("first", "second"):
        assert process("kit", path, "-o", folder).returncode == 0
    shutil.rmtree("cache")
    run("kit", path, "-o", "third")
    for file in Path("first").iterdir():
        assert file.read_bytes() == Path("second", file.name).read_bytes() == Path("third", file.name).read_bytes()


EDITS = {
    "template": lambda: write("mine/part.html", "two"),
    "new override": lambda: write("mine/cards.css", "p { color: red }"),
    "stylesheet": lambda: write("my.css", "p { color: blue }"),
    "imported stylesheet": lambda: write("mine/inner.css", "p { color: blue }"),
    "image": lambda: Image.new("RGB", (5, 5), "blue").save("mine/art.png"),
    "font": lambda: shutil.copy(ROOT / "fonts/Alegreya_700Bold.ttf", "mine/font.ttf"),
    "rules": lambda: write("house.toml", "[granular]\nhighest_roll_fails = true"),
}


@pytest.mark.parametrize("edit", EDITS)
def test_an_edit_shows_in_the_next_run(edit):
    style = "@import 'inner.css'; @font-face { font-family: Mine; src: url(font.ttf) } p { font-family: Mine }"
    write(
        "mine/card-granular.html",
        f'<style>{style}</style><img src="art.png"><p>{{% include "part.html" %}} {{{{ roll_notes }}}}',
    )
    for name, content in (("mine/part.html", "one"), ("mine/inner.css", ""), ("my.css", ""), ("house.toml", "[dcc]")):
        write(name, content)
    Image.new("RGB", (5, 5), "red").save("mine/art.png")
    shutil.copy(ROOT / "fonts/SourceSans3_400Regular.ttf", "mine/font.ttf")
    options = ("--templates", "mine", "--css", "my.css", "--rules", "house.toml")
    before = cards(*options)
    EDITS[edit]()
    after = cards(*options)
    shutil.rmtree("cache")
    assert before != after == cards(*options)


@pytest.mark.parametrize(
    "damage", [lambda data: data[:-9], lambda data: data.replace(b"card", b"dram"), lambda data: b""]
)
def test_a_damaged_entry_changes_nothing(damage):
    expected = cards()
    for entry in Path("cache").iterdir():
        entry.write_bytes(damage(entry.read_bytes()))
    assert cards() == expected


def test_a_cache_that_cannot_be_written_changes_nothing(monkeypatch):
    expected = cards()
    monkeypatch.setenv("SAVECARDS_CACHE_DIR", "party.json/not-a-folder")
    assert cards() == expected

    # Permissions don't stop root, so the refusal is staged.
    def read_only(*arguments, **options):
        raise OSError(errno.EROFS, "Read-only file system")

    monkeypatch.setenv("SAVECARDS_CACHE_DIR", "locked")
    monkeypatch.setattr("tempfile.mkstemp", read_only)
    assert cards() == expected and list(Path("locked").iterdir()) == []


def test_another_users_entry_is_not_trusted(monkeypatch):
    store = cache.Cache(Path("cache"))
    store.put("key", b"plate")
    assert store.get("key") == b"plate"
    monkeypatch.setattr(os, "getuid", lambda: os.geteuid() + 1)
    assert store.get("key") is None


def test_a_change_to_the_code_makes_new_plates():
    environment = copy_of_the_package()
    assert process("cards", party(FIGHTER), env=environment).returncode == 0
    entries = len(list(Path("cache").iterdir()))
    with Path("copy/savecards/press/plates/layout.py").open("a") as source:
        source.write("# changed\n")
    assert process("cards", "party.json", env=environment).returncode == 0
    assert len(list(Path("cache").iterdir())) == 2 * entries


@pytest.mark.parametrize(("words", "is_kept"), [("Trust", True), ("信", False)])
def test_a_plate_that_draws_on_the_systems_fonts_is_not_kept(words, is_kept):
    write("mine/card-granular.html", f"<p>{words}</p>")
    cards("--templates", "mine", "--paper", "card")
    assert bool(cached_plates()) == is_kept


def test_two_runs_at_once():
    path = party(FIGHTER)
    with ThreadPoolExecutor() as pool:
        results = list(pool.map(lambda name: process("cards", path, "-o", name), ["a.pdf", "b.pdf"]))
    assert [result.returncode for result in results] == [0, 0]
    assert Path("a.pdf").read_bytes() == Path("b.pdf").read_bytes() == cards()


def test_the_cache_is_bounded_and_private(monkeypatch):
    monkeypatch.setattr(cache, "MAX_BYTES", 3500)
    store = cache.Cache(Path("cache"))
    for key in "abcdef":
        store.put(key, bytes(1000))
    assert sum(store.get(key) is not None for key in "abcdef") == 3
    assert all(path.stat().st_mode & 0o077 == 0 for path in (Path("cache"), *Path("cache").iterdir()))


def test_a_run_that_stores_many_entries_lists_the_cache_once(monkeypatch):
    listings = []
    glob = Path.glob
    monkeypatch.setattr(Path, "glob", lambda *arguments: listings.append(arguments) or glob(*arguments))
    store = cache.Cache(Path("cache"))
    for number in range(50):
        store.put(str(number), bytes(1000))
    assert len(listings) == 1 and all(store.get(str(number)) for number in range(50))
