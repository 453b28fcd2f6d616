"""What can be known of the three builds without making them. `.ci/run` makes and tries the Linux one."""

import ast
from importlib.util import find_spec
from pathlib import Path

import pytest
from licences import faults, is_gpl_only
from packages import Package
from support import write
from systems import LINUX, MACOS, ROOT, WINDOWS

from savecards.press.text import system_fonts


def names_that_weasyprint_tries():
    source = Path(find_spec("weasyprint").origin).with_name("text") / "ffi.py"
    calls = [node for node in ast.walk(ast.parse(source.read_text())) if isinstance(node, ast.Call)]
    return [[name.value for name in call.args[1:]] for call in calls if ast.unparse(call.func) == "_dlopen"]


@pytest.mark.parametrize("system", [LINUX, MACOS, WINDOWS], ids=lambda system: system.archive)
def test_the_folder_answers_for_every_library_that_is_opened_by_name(system):
    answered = [[name for name in names if name in system.libraries] for names in names_that_weasyprint_tries()]
    assert sorted(answered) == [[name] for name in sorted(system.libraries)]
    assert system.libraries["fontconfig"] in system_fonts._LIBRARY_NAMES
    assert f"`{system.archive}`" in (ROOT / "docs/standalone.md").read_text()


def test_our_pages_need_no_hyphenation_dictionary():
    styled = [*(ROOT / "templates").rglob("*.css"), *(ROOT / "templates").rglob("*.html")]
    assert [file.name for file in styled if "hyphens: auto" in file.read_text()] == []


@pytest.mark.parametrize(
    ("licence", "is_refused"),
    [
        ("GPL-3.0-only", True),
        ("AGPL-3.0-or-later", True),
        ("MIT AND GPL-2.0-or-later", True),
        ("GNU General Public License v2 or later (GPLv2+)", True),
        ("GPL-2.0-only OR GPL-3.0-only", True),
        ("GPL-2.0-only OR FTL", False),
        ("GPL-3.0-only WITH GCC-exception-3.1", False),
        ("LGPL-2.1-or-later", False),
    ],
)
def test_which_licences_are_gpl_only(licence, is_refused):
    assert is_gpl_only(licence) == is_refused


def test_the_build_refuses_each_file_that_no_licence_covers():
    fine = Package("fine", "1", "MIT", {"LICENSE": Path("LICENSE")}, [])
    owners = {
        "fine.py": fine,
        "gpl.py": fine._replace(name="gpl", licence="GPL-3.0-only"),
        "new.abi3.so": fine._replace(name="new"),
        "silent.py": fine._replace(name="silent", texts={}),
    }
    for name in (*owners, "stray.dic"):
        write(f"folder/{name}", "")
    assert list(faults(Path("folder"), {Path("folder", name): owner for name, owner in owners.items()})) == [
        "gpl is only under GPL-3.0-only.",
        "new is a compiled wheel that licences.py doesn't list.",
        "silent comes with no licence.",
        f"{Path('folder/stray.dic')} comes from no known package.",
    ]
