"""`make bench`: savecards beside Chromium, Typst and plain WeasyPrint, and beside itself."""

import os
import tempfile
from collections.abc import Callable
from pathlib import Path

from benchmarks.documents import Documents
from benchmarks.parties import busy, party
from benchmarks.running import app_preview, library_and_typst
from benchmarks.timing import SAVECARDS, Command, Timing, medians

# The time of one case, over that of another, what it is held to, and the aim.
RATIOS = [
    ("Chromium, 6", "cards, 6", "4 or more", "6"),
    ("Chromium, 6, with notes", "cards, 6, with notes", "4 or more", "6"),
    ("Typst, 1,000", "cards, 1,000", "3 or more", "5"),
    ("Typst, 1,000, with notes", "cards, 1,000, with notes", "2 or more", "4"),
    ("Typst, 1,000", "cards, 1,000, one a page", "", ""),
    ("Typst PNG, 300", "cards PNG, 300", "2.5 or more", "4"),
    ("running library, 6 of 6 edited", "running Typst, 6 of 6 edited", "1.5 or less", "1"),
    ("running library, 1 of 6 edited", "running Typst, 1 of 6 edited", "", ""),
    ("cards, 2,000 typed", "cards, 2,000 from CSV", "2 or less", "1.3"),
    ("first kit, both variants", "first cards, both variants", "3 or less", "2"),
    ("app, edit to preview, 200", "cards, 200", "0.5 or less", ""),
    ("app, edit to preview, 200", "app, edit to preview, 6", "", "1"),
    ("cards, 6, CJK names", "cards, 6", "1.5 or less", ""),
    ("cards, 10,000", "cards, 1,000", "10 or less", ""),
    ("first cards, 6", "WeasyPrint, 6", "", ""),
    ("Typst, 6", "cards, 6", "", ""),
]


def main(folder: Path) -> None:
    os.environ["SAVECARDS_CACHE_DIR"] = str(folder / "cache")
    six, few_hundred, thousand = (Documents(party(count), folder).for_rivals() for count in (6, 300, 1000))
    six_noted, thousand_noted = (Documents(party(count, notes=True), folder).for_rivals() for count in (6, 1000))
    cjk, many = Documents(party(6, cjk=True), folder), Documents(party(10_000), folder)
    mixed, club, crowd = (Documents(busy(count), folder) for count in (6, 200, 2000))
    typed = Documents(busy(2000), folder, "party.md")
    quick: dict[str, Callable[[], Command]] = {
        "cards, 6": six.ours,
        "cards, 6, with notes": six_noted.ours,
        "cards, 6, CJK names": cjk.ours,
        "kit, 6": lambda: six.ours("kit"),
        "--help": lambda: [SAVECARDS, "--help"],
        "Chromium, 6": six.chromium,
        "Chromium, 6, with notes": six_noted.chromium,
        "Typst, 6": six.typst,
        "cards, 200": club.ours,
        "cards, 1,000": thousand.ours,
        "cards, 1,000, one a page": lambda: thousand.ours("cards", "--paper", "card"),
        "cards, 1,000, with notes": thousand_noted.ours,
        "Typst, 1,000": thousand.typst,
        "Typst, 1,000, with notes": thousand_noted.typst,
    }
    slow = {
        "first cards, 6": six.first_run,
        "WeasyPrint, 6": six.weasyprint,
        "first cards, both variants": mixed.first_run,
        "first kit, both variants": lambda: mixed.first_run("kit"),
        "cards PNG, 300": lambda: few_hundred.ours("cards", "--format", "png"),
        "Typst PNG, 300": few_hundred.typst_png,
        "cards, 2,000 from CSV": crowd.ours,
        "cards, 2,000 typed": typed.ours,
        "cards, 10,000": many.ours,
    }
    timings = medians(quick, rounds=15) | medians(slow, rounds=5)
    running = {"app, edit to preview, 6": app_preview(mixed.file), "app, edit to preview, 200": app_preview(club.file)}
    for edited in (6, 1):
        names = (f"running {engine}, {edited} of 6 edited" for engine in ("library", "Typst"))
        running.update(zip(names, library_and_typst(party(6), edited, folder), strict=True))
    _report(timings | {name: Timing(seconds, 0) for name, seconds in running.items()})


def _report(timings: dict[str, Timing]) -> None:
    print("| Case | Milliseconds | Peak MB |\n| --- | ---: | ---: |")
    for name, timing in timings.items():
        print(f"| {name} | {1000 * timing.seconds:,.1f} | {round(timing.megabytes) or ''} |")
    print("\n| Time of | Over time of | Ratio | Held to | Aim |\n| --- | --- | ---: | --- | ---: |")
    for one, other, limit, aim in RATIOS:
        print(f"| {one} | {other} | {timings[one].seconds / timings[other].seconds:.2f} | {limit} | {aim} |")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
