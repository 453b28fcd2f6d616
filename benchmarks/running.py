"""Timing an edit in a process that is already running: the library, Typst, and the app in Chromium."""

import json
import shutil
import statistics
import subprocess
import time
from collections.abc import Callable
from pathlib import Path

import typst
from playwright.sync_api import sync_playwright

import savecards
from benchmarks.documents import FONTS, HERE, card_values
from benchmarks.parties import Row, save
from benchmarks.timing import SAVECARDS

_EDITS = 60
# From the keystroke's event to the new picture, decoded.
_TIME_AN_EDIT = """async (input, text) => {
    const picture = document.getElementById("page");
    const loaded = new Promise((resolve) => picture.addEventListener("load", resolve, { once: true }));
    const start = performance.now();
    input.value = text;
    input.dispatchEvent(new Event("input"));
    await loaded;
    await picture.decode();
    return (performance.now() - start) / 1000;
}"""


def _edited(rows: list[Row], edit: int, count: int) -> list[Row]:
    """The first `count` cards are new each time. Typst remembers the others."""
    changed: list[Row] = [
        row | {"name": f"{row['name']} {edit}", "str": 4 + (edit + len(str(row))) % 15} for row in rows[:count]
    ]
    return changed + rows[count:]


def _seconds(act: Callable[..., object], *arguments: object, **options: object) -> float:
    start = time.perf_counter()
    act(*arguments, **options)
    return time.perf_counter() - start


def library_and_typst(rows: list[Row], edited: int, folder: Path) -> tuple[float, float]:
    """Median seconds for each. Typst gets its targets worked out beforehand."""
    compiler = typst.Compiler(
        Path(shutil.copy(HERE / "card.typ", folder)), font_paths=[FONTS], ignore_system_fonts=True
    )
    ours, theirs = [], []
    for edit in range(_EDITS):
        source = savecards.Source("party.csv", save(_edited(rows, edit, edited), folder / "edited.csv").read_bytes())
        ours.append(_seconds(lambda file: savecards.render(savecards.load(file), "cards"), source))
        cards = json.dumps([card_values(one) for one in savecards.load(source).characters])
        (folder / "cards.json").write_text(cards, "utf-8")  # through `sys_inputs`, Typst would forget its earlier work
        theirs.append(_seconds(compiler.compile, pdf_tags=False))
    return statistics.median(ours[1:]), statistics.median(theirs[1:])


def app_preview(party_file: Path, edits: int = 21) -> float:
    """Median seconds from typing a score to its new page."""
    command: list[str | Path] = [SAVECARDS, "app", party_file, "--port", "0", "--no-open"]
    command += ["--folder", party_file.with_name("parties")]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server, sync_playwright() as playwright:
        try:
            browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
            page = browser.new_page(viewport={"width": 1400, "height": 850})
            page.goto(next(server.stdout or iter("")).split()[-1], timeout=120_000)
            page.locator("#page").wait_for(timeout=120_000)
            score = page.locator("[data-column=str] input").first
            seconds = []
            for edit in range(edits):
                page.locator("#paper[aria-busy=false]").wait_for(timeout=120_000)
                page.wait_for_timeout(100)
                seconds.append(score.evaluate(_TIME_AN_EDIT, str(19 + edit % 10)))
            return float(statistics.median(seconds[1:]))
        finally:
            server.kill()
