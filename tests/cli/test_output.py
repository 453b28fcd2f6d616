import errno
from pathlib import Path

import pytest
from PIL import Image
from support import FIGHTER, complaints, pages, party, process, run, write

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
    run("cards", party(*(FIGHTER | {"name": name} for name in names)), "--format", "png")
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
