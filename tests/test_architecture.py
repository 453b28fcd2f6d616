import ast

import pytest
from support import ROOT

STAGES = ["rules", "party", "pieces", "press", "cli"]


def imports(folder):
    trees = [ast.parse(path.read_text("utf-8")) for path in (ROOT / "generator/savecards" / folder).rglob("*.py")]
    nodes = [node for tree in trees for node in ast.walk(tree)]
    modules = {node.module for node in nodes if isinstance(node, ast.ImportFrom)}
    return modules | {name.name for node in nodes if isinstance(node, ast.Import) for name in node.names}


@pytest.mark.parametrize("stage", STAGES[:-1])
def test_imports_point_only_back(stage):
    later = tuple(f"savecards.{other}" for other in STAGES[STAGES.index(stage) + 1 :])
    assert [module for module in imports(stage) if module.startswith(later)] == []


def test_the_press_knows_nothing_of_saving_throws():
    earlier = {
        module for module in imports("press") if module.startswith(tuple(f"savecards.{one}" for one in STAGES[:3]))
    }
    assert earlier == {"savecards.pieces.page", "savecards.press.sizes"}
