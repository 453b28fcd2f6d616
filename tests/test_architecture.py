import ast
import json
import re
from pathlib import Path

import pytest
from support import ROOT, assert_printable, copy_of_the_package, lines, pages, process, write

PACKAGE = ROOT / "generator/savecards"
SHARED = {"common"}
MAY_IMPORT = {
    "rules": SHARED,
    "reading": SHARED | {"rules"},
    "folders": SHARED | {"rules"},
    "press": SHARED,
    "pieces": SHARED | {"rules", "press"},
}


def imports(*paths):
    nodes = [node for path in paths for node in ast.walk(ast.parse(path.read_text("utf-8")))]
    named = {f"{node.module}.{name.name}" for node in nodes if isinstance(node, ast.ImportFrom) for name in node.names}
    return named | {name.name for node in nodes if isinstance(node, ast.Import) for name in node.names}


def parts_imported_by(folder):
    modules = imports(*(PACKAGE / folder).rglob("*.py"))
    return {module.split(".")[1] for module in modules if module.startswith("savecards.")} - {folder}


@pytest.mark.parametrize("part", MAY_IMPORT)
def test_imports_point_one_way(part):
    assert parts_imported_by(part) <= MAY_IMPORT[part]


def test_each_stage_of_reading_uses_only_earlier_ones():
    stages = ["formats", "words", "grammar", "layouts", "characters", "export"]
    for index, stage in enumerate(stages):
        modules = imports(*(PACKAGE / "reading" / stage).rglob("*.py"))
        used = {module.split(".")[2] for module in modules if module.startswith("savecards.reading.")}
        assert used.isdisjoint(stages[index + 1 :]), stage


def test_the_commands_print_only_through_the_library():
    assert (parts_imported_by("cli") | parts_imported_by("app")).isdisjoint({"pieces"})
    assert [path.name for path in PACKAGE.rglob("*.py") if "cli" not in path.parts and "click" in imports(path)] == []


def test_weasyprints_private_parts_stay_in_one_file():
    private = re.compile(r"weasyprint\.(?:formatting_structure|text|layout|css|draw|pdf)")
    assert [path.name for path in PACKAGE.rglob("*.py") if any(map(private.match, imports(path)))] == [
        "weasy_private.py"
    ]


def test_the_recipe_for_a_variant_works():
    environment = copy_of_the_package()
    recipe = (ROOT / "docs/architecture.md").read_text("utf-8")
    for name, block in re.findall(r"(?ms)^```\w+ file=(\S+)\n(.*?)^```", recipe):
        write(name.replace("generator/", "copy/"), block)
    declared = Path("copy/savecards/rules/variants/__init__.py")
    source = declared.read_text().replace("    Dcc,\n", "    Dcc,\n    Grit,\n")
    declared.write_text(source.replace("\n_DECLARED", "from savecards.rules.variants.grit import Grit\n_DECLARED"))

    assert process("new", "grit.csv", "--variant", "grit", env=environment).returncode == 0
    shown = process("show", "grit.csv", "--format", "json", env=environment)
    assert json.loads(shown.stdout)["characters"][0]["targets"] == {"BODY": 14, "MIND": 11}
    for command in (["kit", "grit.csv", "--backs", "fold", "--blank", 1], ["tents", "grit.csv"]):
        result = process(*command, env=environment)
        assert result.returncode == 0, result.stderr
    assert any(line.startswith("Poison 16 BODY") for line in lines(pages("output/cards.pdf")[0]))
    for path in Path("output").iterdir():
        assert_printable(pages(path))
