"""One party as the same poker cards for savecards, Chromium, Typst and plain WeasyPrint, with the command for each."""

import json
import os
import shutil
import sys
import tempfile
from pathlib import Path

import jinja2

import savecards
from benchmarks.parties import Row, save
from benchmarks.timing import SAVECARDS, Command
from savecards.common.files import BUNDLED
from savecards.common.icons import icon_letters
from savecards.common.text import signed
from savecards.pieces.describing import is_nearly_sure

HERE = Path(__file__).parent
FONTS = (BUNDLED / "fonts").resolve()
_TYPST = """
import sys, typst
typst.compile(sys.argv[1], output=sys.argv[2], font_paths=[sys.argv[3]], ignore_system_fonts=True, pdf_tags=False)
"""
_TYPST_PNG = """
import sys, typst
typst.compile(sys.argv[1], output=sys.argv[2], font_paths=[sys.argv[3]], ignore_system_fonts=True, ppi=300)
"""


def card_values(character: savecards.Character) -> dict[str, object]:
    rules, targets = character.rules, character.hazards
    hazards = [
        {
            "icon": chr(icon_letters()[hazard.icon]),
            "name": name,
            "target": "/".join(map(str, targets[name].values())),
            "saves": "/".join(hazard.saves),
            "success": hazard.success.partition(",")[0],
        }
        for name, hazard in rules.hazards.items()
    ]
    bonuses = [f"{rules.saves.get(one.to, one.to)}\u00a0{signed(one.amount)}" for one in character.bonuses]
    return {
        "name": character.name,
        "bonuses": ", ".join(bonuses),
        "notes": character.notes,
        "is_nearly_sure": is_nearly_sure(character),
        "player": character.player,
        "hp": character.hp,
        "ac": character.ac,
        "description": f"Level {character.level} {character.class_name}",
        "emblem": chr(icon_letters()[rules.class_icons[character.class_name]]),
        "hazards": hazards,
        "saves": [
            {"key": save, "target": f"≤{target}", "primary": save in rules.primaries(character)}
            for save, target in character.targets.items()
        ],
    }


class Documents:
    """One party for every engine. The rivals get their targets worked out beforehand, outside the timing."""

    def __init__(self, rows: list[Row], folder: Path, name: str = "party.csv") -> None:
        self.folder = Path(tempfile.mkdtemp(dir=folder))
        self.file = save(rows, self.folder / name)

    def for_rivals(self) -> Documents:
        values = [card_values(character) for character in savecards.load(self.file).characters]
        template = jinja2.Template((HERE / "card.html").read_text("utf-8"), autoescape=True)
        (self.folder / "cards.html").write_text(template.render(cards=values, fonts=FONTS.as_uri()), "utf-8")
        (self.folder / "cards.json").write_text(json.dumps(values), "utf-8")
        shutil.copy(HERE / "card.typ", self.folder)
        return self

    def ours(self, command: str = "cards", *options: str) -> Command:
        return [SAVECARDS, command, self.file, "-o", self.folder / "-".join(["ours", *options]), *options]

    def first_run(self, command: str = "cards") -> Command:
        return ["env", f"SAVECARDS_CACHE_DIR={tempfile.mkdtemp(dir=self.folder)}", *self.ours(command)]

    def chromium(self) -> Command:
        program = shutil.which("chromium") or sys.exit("The benchmark needs Chromium: sudo apt install chromium")
        quiet = "disable-gpu no-first-run disable-background-networking disable-component-update disable-sync"
        flags = ["headless", *quiet.split(), "no-pdf-header-footer", "disable-pdf-tagging"]
        flags += [f"user-data-dir={self.folder / 'profile'}", f"print-to-pdf={self.folder / 'chromium.pdf'}"]
        if os.geteuid() == 0:
            flags.append("no-sandbox")  # it won't start as root otherwise
        return [program, *(f"--{flag}" for flag in flags), (self.folder / "cards.html").as_uri()]

    def typst(self) -> Command:
        return [sys.executable, "-c", _TYPST, self.folder / "card.typ", self.folder / "typst.pdf", FONTS]

    def typst_png(self) -> Command:
        return [sys.executable, "-c", _TYPST_PNG, self.folder / "card.typ", self.folder / "typst-{p}.png", FONTS]

    def weasyprint(self) -> Command:
        return [sys.executable, "-m", "weasyprint", self.folder / "cards.html", self.folder / "weasyprint.pdf"]
