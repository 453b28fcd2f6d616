import io
import json
import sys
import zipfile
from contextlib import suppress

import openpyxl
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from support import EXAMPLES, FIGHTER, GRANULAR, MERTRAND, WARRIOR, loaded, party, process, write

import savecards
from savecards.reading.grammar.headings import read_heading
from savecards.reading.words.vocabulary import lexicon_for
from savecards.rules.ruleset import builtin_rules

CAPS = "import resource as r; r.setrlimit(r.RLIMIT_AS, (2**29,) * 2); r.setrlimit(r.RLIMIT_CPU, (20, 20))"


def xlsx(stray_cell=None):
    book = openpyxl.Workbook()
    for line in (GRANULAR, MERTRAND):
        book.active.append(line.strip().split(","))
    if stray_cell:
        book.active[stray_cell] = 1
    book.save(content := io.BytesIO())
    return content.getvalue()


def swollen_xlsx():
    with zipfile.ZipFile(content := io.BytesIO(xlsx()), "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/padding.xml", bytes(101 * 2**20))
    return content.getvalue()


def laughs():
    levels = "".join(f"a{n + 1}: &a{n + 1} [{f'*a{n}, ' * 9}]\n" for n in range(30))
    return f"a0: &a0 [ha]\n{levels}characters: [{{ref: 0, fort: 0, will: 0, notes: *a30}}]"


@pytest.mark.skipif(sys.platform != "linux", reason="the caps are Linux's")
@pytest.mark.parametrize(
    ("name", "make", "message"),
    [
        ("big.csv", lambda: b"x" * (20 * 2**20 + 1), "20 MB"),
        ("many.csv", lambda: GRANULAR + MERTRAND * 300_000, "20,000 characters"),
        ("many.yaml", lambda: "- &a {ref: 0, fort: 0, will: 0}\n" + "- *a\n" * 20_000, "20,000 characters"),
        ("wide.csv", lambda: GRANULAR + "," * 15_000_000, "5,000,000 cells"),
        ("nested.json", lambda: "[" + ("[" * 30 + "]" * 30 + ",") * 300_000, "1,000,000 values"),
        ("deep.json", lambda: "[" * 100_000, "40 levels"),
        ("deep.yaml", lambda: "[" * 100_000, "40 levels"),
        ("full.json", lambda: "[" + "[]," * 5_000_000, "1,000,000 values"),
        ("laughs.yaml", laughs, "1,000,000 values"),
        ("swollen.xlsx", swollen_xlsx, "100 MB unpacked"),
        ("far.xlsx", lambda: xlsx("CA1000000"), "5,000,000 cells"),
    ],
)
def test_input_past_a_limit_is_refused_within_caps(name, make, message):
    result = process("show", write(name, make()), before=CAPS)
    assert (result.returncode, len(result.stderr.splitlines())) == (1, 1)
    assert message in result.stderr


@pytest.mark.skipif(sys.platform != "linux", reason="the caps are Linux's")
def test_a_wide_sheet_is_read_in_memory_that_does_not_grow_with_its_cells():
    extra = 200
    headings = GRANULAR.strip() + "".join(f",week {number}" for number in range(extra))
    rows = [f"Hero{number},Fighter,3,13,9,8,11,14,10," + ",x" * extra for number in range(2500)]
    caps = "import resource as r; r.setrlimit(r.RLIMIT_DATA, (2**26,) * 2)"
    result = process("show", write("wide.csv", "\n".join([headings, *rows])), "--only", "Hero2499", before=caps)
    assert result.returncode == 0 and "Hero2499" in result.stdout


PIECES = st.sampled_from([b"", *(bytes([byte]) for byte in b'\n,;"{}[]:-+*&(9\0\xff '), b"1e999", b"null"])


@pytest.mark.parametrize("name", ["rules-cyclopedia.csv", "dcc.yaml", "peasants.txt", "party.json", "party.xlsx"])
@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    edits=st.lists(
        st.tuples(st.floats(0, 1), st.integers(0, 12), PIECES | st.binary(max_size=4)), min_size=1, max_size=4
    )
)
def test_mangled_input_gives_characters_or_a_clean_error(name, edits):
    made = {"party.json": lambda: party(FIGHTER, WARRIOR).read_bytes(), "party.xlsx": xlsx}
    content = made.get(name, (EXAMPLES / name).read_bytes)()
    for where, cut, piece in edits:
        start = int(where * len(content))
        content = content[:start] + piece + content[start + cut :]
    with suppress(savecards.UserError):
        found = savecards.load(write(name, content))
        assert found.characters and found.to_json().encode() and found.to_csv().encode()


def test_what_is_remembered_from_run_to_run_is_bounded():
    def remembered():
        return sum(map(len, lexicon_for(builtin_rules(), "en").memo(read_heading)))

    for run in range(30):
        headings = {f"{run} {column} {'x' * 400}": "y" for column in range(50)}
        loaded("p.json", json.dumps([FIGHTER | headings]))
        assert remembered() <= 200_000
