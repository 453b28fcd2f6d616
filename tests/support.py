import io
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pdfplumber
import pytest
from click.testing import CliRunner
from PIL import Image
from reportlab.pdfgen.canvas import Canvas

import savecards
from savecards.cli import main

ROOT = Path(__file__).parent.parent
EXAMPLES = ROOT / "examples"
MM = 72 / 25.4
GRANULAR = "name,class,level,str,int,wis,dex,con,cha,bonus\n"
MERTRAND = "Mertrand,Fighter,3,13,9,8,11,14,10,all +1; poison +4\n"
MERTRAND_TARGETS = {"STR": 20, "INT": 13, "WIS": 12, "DEX": 15, "CON": 18, "CHA": 14}
DCC = "name,class,level,agi,sta,per,luck,augur\n"
ODDA = "Odda,Halfling,2,16,8,5,13,Lucky sign (+1)\n"
FIGHTER = {
    "name": "Bran",
    "class": "fighter",
    "level": 3,
    "str": 13,
    "int": 9,
    "wis": 8,
    "dex": 11,
    "con": 14,
    "cha": 10,
}
WARRIOR = {"name": "Hrolf", "class": "warrior", "level": 3, "agi": 10, "sta": 14, "per": 7}


def write(name, content):
    path = Path(name)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return path


def party(*characters, name="party.json"):
    return write(name, json.dumps(characters, indent=1))


def form(fields):
    canvas = Canvas(content := io.BytesIO())
    for name, value in fields.items():
        canvas.acroForm.textfield(name=name, value=value)
    canvas.showPage()
    canvas.save()
    return content.getvalue()


def crowd(count, base=FIGHTER, **fields):
    return party(*(base | {"name": f"Hero{number:02}"} | fields for number in range(count)))


def run(*arguments, status=0, input=None):
    result = CliRunner().invoke(main, list(map(str, arguments)), input=input, catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result


def process(*arguments, before="", **options):
    code = f"{before}\nfrom savecards.__main__ import run\nrun()"
    return subprocess.run([sys.executable, "-c", code, *map(str, arguments)], capture_output=True, text=True, **options)


def cached_plates():
    return {entry for entry in Path("cache").iterdir() if b"%PDF" in entry.read_bytes()}


def copy_of_the_package():
    """Laid out as in a wheel, to be edited. Gives the environment in which `process` runs it."""
    shutil.copytree(ROOT / "generator/savecards", "copy/savecards")
    for folder in ("templates", "fonts"):
        shutil.copytree(ROOT / folder, f"copy/savecards/{folder}")
    return os.environ | {"PYTHONPATH": str(Path("copy").absolute())}


def shown(*arguments):
    return json.loads(run("show", *arguments, "--format", "json").stdout)["characters"]


def saves(*arguments):
    return [list(character["targets"].values()) for character in shown(*arguments)]


def refused(*arguments):
    """What `show` says to bad input."""
    return run("show", *arguments, status=1).stderr


def pages(path):
    with pdfplumber.open(path) as pdf:
        for page in pdf.pages:
            assert page.objects
        return pdf.pages


def printed(command, *arguments):
    run(command, *arguments, "-o", "out.pdf")
    return pages("out.pdf")


def text(*some_pages):
    """In the order drawn, without spaces, so that a wrapped or turned phrase is still found."""
    return squeezed("".join(char["text"] for page in some_pages for char in page.chars))


def squeezed(phrase):
    return "".join(phrase.split())


def lines(page):
    return page.extract_text(y_tolerance=4).splitlines()


def find(page, phrase):
    """The characters of a phrase's first appearance."""
    chars = [char for char in page.chars if char["text"].strip()]
    start = "".join(char["text"][0] for char in chars).index(squeezed(phrase))
    return chars[start : start + len(squeezed(phrase))]


def type_size(char):
    return char["width"] if abs(char["matrix"][1]) > abs(char["matrix"][0]) else char["height"]


def assert_printable(some_pages, least=7, margin=6):
    for page in some_pages:
        chars = [char for char in page.chars if char["text"].strip()]
        assert chars
        assert min(map(type_size, chars)) > least - 0.05
        edges = [(c["x0"], c["top"], page.width - c["x1"], page.height - c["bottom"]) for c in chars]
        assert min(map(min, edges)) > margin * MM - 0.5
        assert all("+" in char["fontname"] for char in chars)
        assert overlapping(chars) == []


def overlapping(chars):
    """Pairs of letters of which the larger part of one lies on the other."""
    pairs, near = [], []
    for char in sorted(chars, key=lambda char: char["top"]):
        near = [other for other in near if other["bottom"] > char["top"]]
        for other in near:
            wide = min(char["x1"], other["x1"]) - max(char["x0"], other["x0"])
            high = min(char["bottom"], other["bottom"]) - char["top"]
            if wide > 0 and wide * high > 0.5 * min(one["width"] * one["height"] for one in (char, other)) > 0:
                pairs.append(other["text"] + char["text"])
        near.append(char)
    return pairs


def loaded(name, content, **options):
    return savecards.load(savecards.Source(name, content.encode() if isinstance(content, str) else content), **options)


def said(party):
    return "\n".join([*party.account.lines(), *map(str, party.account.notes)])


def problems(name, content, **options):
    with pytest.raises(savecards.UserError) as caught:
        loaded(name, content, **options)
    return str(caught.value)


def complaints(result):
    """Standard error, without the line that says what each file held."""
    return "".join(
        line for line in result.stderr.splitlines(keepends=True) if line.startswith(("note", "warning", "error"))
    )


def picture(colour):
    Image.new("RGB", (12, 16), colour).save(content := io.BytesIO(), "PNG")
    return content.getvalue()
