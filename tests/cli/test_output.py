import errno
import os
import subprocess
import sys
from pathlib import Path

import pytest
from PIL import Image
from support import FIGHTER, complaints, crowd, pages, party, process, refused, run, saves, write

from savecards.cli.output import Staging


def contents():
    return {path.name: path.read_bytes() for path in Path("output").iterdir()}


@pytest.fixture
def earlier_kit():
    run("kit", party(FIGHTER))
    party(FIGHTER | {"level": 4})
    return contents()


def test_a_kit_says_each_file_and_how_to_print_it():
    said = run("kit", party(FIGHTER), "--backs", "short-edge").stdout
    assert sorted(contents()) == ["cards.pdf", "party.pdf", "reference.pdf", "screen.pdf"]
    assert "cards.pdf: 2 pages, Letter, two-sided, flip on the short edge" in said and "actual size" in said
    assert len(pages("output/reference.pdf")) == 1


def test_bad_input_touches_no_file(earlier_kit):
    run("kit", party(FIGHTER | {"level": "x"}), status=1)
    assert contents() == earlier_kit


def test_a_full_disk_leaves_the_earlier_files(earlier_kit):
    result = process("kit", "party.json", before="import resource as r; r.setrlimit(r.RLIMIT_FSIZE, (9000, 9000))")
    assert (result.returncode, len(complaints(result).splitlines())) == (1, 1)
    assert "can't be written" in result.stderr and contents() == earlier_kit


def test_a_locked_file_leaves_the_earlier_files(earlier_kit, monkeypatch):
    def locked(path, mode="r", *arguments, opener=Path.open, **options):
        if path.name == "screen.pdf" and "+" in mode:
            raise PermissionError(errno.EACCES, "in use")
        return opener(path, mode, *arguments, **options)

    monkeypatch.setattr(Path, "open", locked)
    assert "open in a viewer" in run("kit", "party.json", status=1).stderr
    assert contents() == earlier_kit


def test_ctrl_c_leaves_the_earlier_files(earlier_kit, monkeypatch):
    def interrupted(staging, path, content, add=Staging.add):
        if path.name == "screen.pdf":
            raise KeyboardInterrupt
        add(staging, path, content)

    monkeypatch.setattr(Staging, "add", interrupted)
    assert "Stopped." in run("kit", "party.json", status=130).stderr
    assert contents() == earlier_kit


def test_an_input_is_never_written_over():
    before = party(FIGHTER).read_bytes()
    Path("link.pdf").symlink_to("party.json")
    assert "one of the inputs" in run("cards", "party.json", "-o", "link.pdf", status=1).stderr
    assert "is a file, not a folder" in run("cards", "party.json", "-o", "party.json", status=1).stderr
    assert Path("party.json").read_bytes() == before


def test_images_have_true_sizes_and_safe_unique_names():
    names = ["../../x", "Bob", "BOB", "bob 2", "CON", "?", "信" * 100]
    run(
        "cards",
        party(*(FIGHTER | {"name": name, "level": level} for level, name in enumerate(names))),
        "--format",
        "png",
    )
    assert sorted(contents()) == [
        "bob-2-2.png",
        "bob-2.png",
        "bob.png",
        "card.png",
        "con-card.png",
        "x.png",
        "信" * 50 + ".png",
    ]
    with Image.open("output/x.png") as image:
        assert (image.size, round(image.info["dpi"][0])) == ((750, 1050), 300)


def test_backs_and_pages_as_images():
    run("cards", party(FIGHTER), "--format", "png", "--backs", "fold")
    run("party", "party.json", "--format", "png")
    assert {name: Image.open(f"output/{name}").size for name in contents()} == {
        "bran.png": (750, 1050),
        "bran-back.png": (750, 1050),
        "party-page-1.png": (3300, 2550),
    }


@pytest.mark.parametrize("name", ["party.csv", "party.yaml"])
@pytest.mark.parametrize("variant", ["granular", "dcc"])
def test_a_starter_prints_as_it_is(name, variant):
    run("new", name, "--variant", variant)
    assert complaints(run("cards", name, "--variant", variant)) == ""


def test_new_suits_excel_and_never_overwrites():
    run("new", "a.csv")
    assert Path("a.csv").read_bytes().startswith(b"\xef\xbb\xbfname,")
    for name, kept in (("b.csv", "b.csv"), ("mine", "mine/card.html")):
        write(kept, "kept")
        assert "already exists" in run("new", name, status=1).stderr
        assert Path(kept).read_text() == "kept"


def test_images_from_an_earlier_run_are_named():
    run("cards", party(FIGHTER, FIGHTER | {"name": "Gone"}), "--format", "png")
    assert "gone.png" in complaints(run("cards", party(FIGHTER), "--format", "png"))


def test_a_killed_runs_drafts_are_swept_up():
    before = "import os, pathlib; pathlib.Path.replace = lambda *_: os._exit(9)"
    run("cards", party(FIGHTER))
    assert process("cards", "party.json", before=before).returncode == 9 and len(contents()) == 2
    run("cards", "party.json")
    assert list(contents()) == ["cards.pdf"]


def test_show_writes_a_file_but_never_over_its_input():
    run("show", party(FIGHTER), "-o", "copy.csv")
    assert saves("copy.csv") == saves("party.json")
    before = Path("copy.csv").read_bytes()
    assert "one of the inputs" in refused("copy.csv", "-o", "copy.csv") and Path("copy.csv").read_bytes() == before


@pytest.mark.parametrize("redirection", ["> /dev/full", ">&-"])
@pytest.mark.parametrize("form", ["table", "csv"])
def test_standard_output_that_is_full_or_closed(redirection, form):
    command = f'"$0" -m savecards show {crowd(200)} --format {form} {redirection}'
    result = subprocess.run(["sh", "-c", command, sys.executable], capture_output=True, text=True)
    assert result.returncode == 1 and "standard output" in result.stderr and "Error" not in result.stderr


def test_an_export_that_is_cut_short_fails():
    limit = "import resource as r; r.setrlimit(r.RLIMIT_FSIZE, (500, 500))"
    with Path("out.csv").open("w") as out:
        code = f"{limit}\nfrom savecards.__main__ import run\nrun()"
        result = subprocess.run(
            [sys.executable, "-c", code, "show", crowd(50), "--format", "csv"], stdout=out, stderr=subprocess.PIPE
        )
    assert result.returncode == 1 and b"Traceback" not in result.stderr


def test_a_full_temporary_folder(monkeypatch):
    monkeypatch.setenv("SAVECARDS_CACHE_DIR", "empty")
    full = "import tempfile\ndef full(*_, **__): raise OSError(28, 'No space left on device')\ntempfile.mkdtemp = full"
    result = process("cards", party(FIGHTER), before=full)
    (line,) = complaints(result).splitlines()
    assert result.returncode == 1 and "temporary" in line and "OSError" not in result.stderr


def test_a_loop_of_links():
    Path("loop").symlink_to("loop")
    path = party(FIGHTER)
    for arguments in (
        ["loop"],
        [path, "-o", "loop"],
        [path, "-o", "loop/x.pdf"],
        *([path, option, "loop"] for option in ("--rules", "--logo", "--css", "--templates")),
    ):
        error = complaints(run("cards", *arguments, status=1))
        assert error.startswith("error: loop") and "Error" not in error


def test_an_unreadable_folder(monkeypatch):
    def denied(path):
        raise PermissionError(errno.EACCES, "Permission denied")

    party(FIGHTER, name="folder/p.json")
    monkeypatch.setattr(os, "listdir", denied)
    monkeypatch.setattr(os, "scandir", denied)
    assert refused("folder").startswith("error: folder: can't be read")
