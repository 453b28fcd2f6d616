import re
import shlex
import shutil
import tomllib

import pytest
from support import EXAMPLES, ROOT, run, write

from savecards.cli import main
from savecards.reading.words.fields import FIELDS

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
PIECES = ["kit", "cards", "party", "reference", "screen", "odds", "tents"]


def manual(name):
    return (ROOT / "docs" / name).read_text("utf-8")


@pytest.mark.parametrize(
    "page",
    [page for page in PAGES if re.search("```(sh|python)\n", page.read_text("utf-8"))],
    ids=lambda page: page.name,
)
def test_the_manuals_commands_run(page):
    shutil.copytree(EXAMPLES, "examples")
    for kind, name, block in re.findall(r"(?ms)^```(\w+)(?: file=(\S+))?\n(.*?)^```", page.read_text("utf-8")):
        if name:
            write(name, block)
        for line in block.splitlines() if kind == "sh" else ():
            assert "warning" not in run(*shlex.split(line, comments=True)[1:]).stderr
        if kind == "python" and not name:
            exec(block, {})


@pytest.mark.parametrize("name", main.commands)
def test_each_commands_help_has_an_example_that_runs(name, monkeypatch):
    monkeypatch.setattr("savecards.app.launching.Server.run", lambda server: server._socket.close())
    monkeypatch.setenv("SAVECARDS_PORT", "0")
    monkeypatch.setenv("SAVECARDS_NO_OPEN", "1")
    run("new", "party.csv")
    example = run(name, "--help").stdout.split("Example:")[1].split()
    assert example[:2] == ["savecards", name] and run(*example[1:]).stdout


def test_the_documented_options_are_the_real_ones():
    rows = re.findall(r"(?m)^\| `(--[\w-]+)`.*? \| (.*?) \| (.*) \|$", manual("commands.md"))
    documented = {
        (flag, name) for flag, names, _ in rows for name in names.replace("pieces", ", ".join(PIECES)).split(", ")
    }
    options = [
        (name, one) for name, command in main.commands.items() for one in command.params if one.opts[0][0] == "-"
    ]
    assert documented == {(option.opts[0], name) for name, option in options}
    values = {flag: said for flag, _, said in rows}
    assert all(
        f"`{choice}`" in values[option.opts[0]]
        for _, option in options
        for choice in getattr(option.type, "choices", ())
    )


def test_every_field_and_house_rule_is_documented():
    assert [
        name for name, field in FIELDS.items() if field.meaning and f"`{name}`" not in manual("party-files.md")
    ] == []
    files = (ROOT / "generator/savecards/rules/variants").glob("*.toml")
    settings = [key for file in files for key in tomllib.loads(file.read_text("utf-8"))[file.stem]]
    assert [key for key in settings if f"`{key}" not in manual("customising.md")] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\((?!https:)([^)#]+)", page.read_text("utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []


@pytest.mark.parametrize(
    ("piece", "template"),
    [
        ("cards", "card-dcc"),
        ("cards --format html", "player"),
        ("tents", "tent"),
        ("party", "roster"),
        ("party", "roster-row"),
        ("reference", "reference-dcc"),
        ("odds", "odds"),
        ("odds", "odds-row"),
        ("odds", "odds-verdict"),
        ("odds", "odds-charts"),
        ("odds", "odds-charts-heading"),
    ],
)
def test_every_value_that_a_template_gets_is_documented(piece, template):
    write(f"mine/{template}.html", "{{ nothing }}")
    error = run(
        *piece.split(), *([] if piece == "reference" else [EXAMPLES / "dcc.yaml"]), "--templates", "mine", status=1
    ).stderr
    names = error.split("This template gets: ")[1].rstrip(".\n").split(", ")
    assert [name for name in names if f"`{name}`" not in manual("templates.md")] == []
