"""`make bench`: savecards beside the same poker card through Chromium, Typst and plain WeasyPrint."""

import json
import os
import shutil
import sys
import tempfile
import tomllib
from pathlib import Path

import jinja2

import savecards
from benchmarks.parties import party, save
from benchmarks.timing import SAVECARDS, Command, medians
from savecards.files import BUNDLED

HERE = Path(__file__).parent
FONTS = (BUNDLED / "fonts").resolve()
ICONS = tomllib.loads((FONTS / "rpgawesome-icons.toml").read_text("utf-8"))
_TYPST = """
import sys, typst
typst.compile(sys.argv[1], output=sys.argv[2], font_paths=[sys.argv[3]], ignore_system_fonts=True, pdf_tags=False)
"""


def _card(character: savecards.Character) -> dict[str, object]:
    rules, targets = character.rules, character.hazards
    hazards = [
        {
            "icon": chr(ICONS[hazard.icon]),
            "name": name,
            "target": "/".join(map(str, targets[name].values())),
            "saves": "/".join(hazard.saves),
            "success": hazard.success.partition(",")[0],
        }
        for name, hazard in rules.hazards.items()
    ]
    return {
        "name": character.name,
        "description": f"Level {character.level} {character.class_name}",
        "emblem": chr(ICONS[rules.class_icons[character.class_name]]),
        "hazards": hazards,
        "saves": [
            {"key": save, "target": f"≤{target}", "primary": save in rules.primaries(character)}
            for save, target in character.targets.items()
        ],
    }


class Documents:
    """One party for every engine. The rivals get their targets worked out beforehand, outside the timing."""

    def __init__(self, count: int, folder: Path) -> None:
        self.folder = folder / str(count)
        self.folder.mkdir()
        self.csv = save(party(count), self.folder / "party.csv")

    def for_rivals(self) -> "Documents":
        values = [_card(character) for character in savecards.load(self.csv).characters]
        template = jinja2.Template((HERE / "card.html").read_text("utf-8"), autoescape=True)
        (self.folder / "cards.html").write_text(template.render(cards=values, fonts=FONTS.as_uri()), "utf-8")
        (self.folder / "cards.json").write_text(json.dumps(values), "utf-8")
        shutil.copy(HERE / "card.typ", self.folder)
        return self

    def ours(self, command: str = "cards", *options: str) -> Command:
        return [SAVECARDS, command, self.csv, "-o", self.folder / "-".join(["ours", *options]), *options]

    def first_run(self) -> Command:
        return ["env", f"SAVECARDS_CACHE_DIR={tempfile.mkdtemp(dir=self.folder)}", *self.ours()]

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

    def weasyprint(self) -> Command:
        return [sys.executable, "-m", "weasyprint", self.folder / "cards.html", self.folder / "weasyprint.pdf"]


def main(folder: Path) -> None:
    os.environ["SAVECARDS_CACHE_DIR"] = str(folder / "cache")
    six, thousand = Documents(6, folder).for_rivals(), Documents(1000, folder).for_rivals()
    many = Documents(10_000, folder)
    timings = medians(
        {
            "cards, 6": six.ours,
            "cards, 6, first run": six.first_run,
            "kit, 6": lambda: six.ours("kit"),
            "show, 6": lambda: [SAVECARDS, "show", six.csv],
            "--help": lambda: [SAVECARDS, "--help"],
            "Chromium, 6": six.chromium,
            "Typst, 6": six.typst,
            "WeasyPrint, 6": six.weasyprint,
        },
        rounds=11,
    ) | medians(
        {
            "cards, 1,000": thousand.ours,
            "cards, 1,000, one a page": lambda: thousand.ours("cards", "--paper", "card"),
            "cards, 10,000": many.ours,
            "Chromium, 1,000": thousand.chromium,
            "Typst, 1,000": thousand.typst,
        },
        rounds=5,
    )
    print("| Case | Seconds | Peak MB |\n| --- | ---: | ---: |")
    for name, timing in timings.items():
        print(f"| {name} | {timing.seconds:.3f} | {timing.megabytes:.0f} |")
    print("\n| Time of | Over time of | Ratio |\n| --- | --- | ---: |")
    for one, other in (
        ("Chromium, 6", "cards, 6"),
        ("cards, 6, first run", "WeasyPrint, 6"),
        ("Typst, 1,000", "cards, 1,000"),
        ("Typst, 1,000", "cards, 1,000, one a page"),
        ("cards, 10,000", "cards, 1,000"),
        ("kit, 6", "Chromium, 6"),
        ("--help", "cards, 6"),
        ("show, 6", "cards, 6"),
        ("Typst, 6", "cards, 6"),
    ):
        print(f"| {one} | {other} | {timings[one].seconds / timings[other].seconds:.2f} |")
    print(f"\n10,000 cards take {(many.folder / 'ours/cards.pdf').stat().st_size / 10_000:.0f} bytes of PDF each.")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
