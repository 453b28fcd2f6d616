import queue
import subprocess
import sys
import threading
from pathlib import Path

import click
import pytest
from support import FIGHTER, GRANULAR, MERTRAND, MM, complaints, pages, party, printed, process, run, text, write

from savecards.cli import messages

LIST_IMPORTS = "import atexit, sys; atexit.register(lambda: print(*sys.modules))"
NO_PANGO = """
import cffi
def missing(self, name, *flags): raise OSError(f"cannot load library {name}")
cffi.FFI.dlopen = missing
"""


def test_show():
    path = write("p.csv", GRANULAR + MERTRAND)
    assert "Mertrand Level 3 fighter 20* 13 12 15 18 14 Poison 22" in " ".join(run("show", path).stdout.split())
    assert "Poison (CON)  22 = 14 score + 3 level + 1 bonus + 4 bonus" in run("show", path, "--explain").stdout


def test_show_lines_up_names_in_wide_letters():
    rows = run("show", party(FIGHTER | {"name": "信長"}, FIGHTER)).stdout.splitlines()
    wide, plain = (row.index("Level") for row in rows if "Level" in row)
    assert wide == plain - 2


def test_no_control_code_reaches_the_terminal():
    hostile = "A\x1b]0;x\x07\x9b2J\u202eB"
    good, bad = party(FIGHTER | {"name": hostile}), party(FIGHTER | {"class": hostile}, name="\x1b[2J.json")
    results = [process("show", good, "--format", form) for form in ("table", "json", "csv")] + [process("show", bad)]
    assert all((result.stdout + result.stderr).replace("\n", "").isprintable() for result in results)
    assert all("B" in result.stdout + result.stderr for result in results)


def test_options_come_from_variables(monkeypatch):
    for name, value in {"PAPER": "A4", "ONLY": "Bran the Bold", "FORMAT": "json"}.items():
        monkeypatch.setenv(f"SAVECARDS_{name}", value)
    (sheet,) = printed("cards", party(FIGHTER | {"name": "Bran the Bold"}, FIGHTER | {"name": "Other"}))
    assert sheet.width == pytest.approx(210 * MM, abs=0.01) and "Other" not in text(sheet)
    assert run("show", "party.json").stdout.startswith("{")


@pytest.mark.parametrize(
    "options",
    [
        "--paper a9",
        "--size 1x1mm",
        "--size 3x5",
        "--bleed nan",
        "--back-offset 1",
        "--blank -1",
        "--format png -o x.pdf",
    ],
)
def test_bad_usage(options):
    assert "Error: " in run("cards", party(FIGHTER), *options.split(), status=2).stderr


def test_only_what_is_needed_is_imported():
    run("kit", party(FIGHTER))
    for arguments in (["--help"], ["show", "party.json"]):
        imported = set(process(*arguments, before=LIST_IMPORTS).stdout.split())
        assert "click" in imported and not imported & {"weasyprint", "reportlab", "pikepdf", "jinja2", "pypdfium2"}
    imported = process("kit", "party.json", before=LIST_IMPORTS).stdout.split()
    assert "pydyf" in imported and not {"weasyprint", "jinja2", "pikepdf"} & set(imported)


def test_without_pango(monkeypatch):
    monkeypatch.setenv("SAVECARDS_CACHE_DIR", "empty")
    assert process("show", party(FIGHTER), before=NO_PANGO).returncode == 0
    result = process("cards", "party.json", before=NO_PANGO)
    (line,) = complaints(result).splitlines()
    assert (result.returncode, result.stdout) == (1, "") and "Install it with: " in line


def test_open_shows_the_result(monkeypatch):
    opened = []
    monkeypatch.setattr(click, "launch", opened.append)
    run("cards", party(FIGHTER), "--open")
    assert opened == [str(Path("output/cards.pdf").absolute())]


def test_long_work_shows_a_bar_only_on_a_terminal(capsys, monkeypatch):
    monkeypatch.setattr(messages, "_QUIET_SECONDS", 0)
    assert list(messages.Progress()("ab", "Setting")) == ["a", "b"] and capsys.readouterr().err == ""
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    assert list(messages.Progress()("ab", "Setting")) == ["a", "b"] and "Setting [" in capsys.readouterr().err


def test_watch_remakes_on_each_save_and_outlives_a_bad_one():
    Path("mine").mkdir()
    options = [party(FIGHTER), "--rules", write("house.toml", "[granular]"), "--templates", "mine", "--watch"]
    watcher = subprocess.Popen(
        [sys.executable, "-m", "savecards", "cards", *options],
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    )
    said = queue.Queue()
    threading.Thread(target=lambda: [said.put(line) for line in watcher.stdout], daemon=True).start()

    def next_run():
        lines = []
        while not (line := said.get(timeout=30)).startswith("Watching"):
            lines.append(line)
        return "".join(lines) + text(*pages("output/cards.pdf"))

    try:
        assert "Bran" in next_run()
        write("party.json", "[{")
        assert "error: party.json" in next_run()
        party(FIGHTER | {"name": "Cormac"})
        assert "Cormac" in next_run()
        write("house.toml", "[granular]\nname_level = 1")
        assert "Houserules" in next_run()
        write("mine/card-granular.html", "<p>Mine</p>")
        assert "Mine" in next_run()
    finally:
        watcher.kill()
        watcher.wait()


def test_a_run_leaves_no_temporary_files(monkeypatch):
    Path("temp").mkdir()
    monkeypatch.setenv("TMPDIR", str(Path("temp").absolute()))
    assert process("cards", party(FIGHTER | {"name": "信"})).returncode == 0
    assert list(Path("temp").iterdir()) == []
