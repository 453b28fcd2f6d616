"""`make pictures`: remakes the manual's pictures."""

import io
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Literal

import pypdfium2
from PIL import Image
from playwright.sync_api import Page, sync_playwright

import savecards

HERE = Path(__file__).parent
GAP = 12


def pages(pdf: bytes, height: int, *numbers: int) -> list[Image.Image]:
    document = pypdfium2.PdfDocument(pdf)
    return [document[number].render(scale=height / document[number].get_height()).to_pil() for number in numbers]


def save_row(images: list[Image.Image], name: str) -> None:
    row = Image.new("RGB", (sum(image.width + GAP for image in images) + GAP, images[0].height + 2 * GAP), "#d9d6d0")
    left = GAP
    for image in images:
        row.paste(image, (left, GAP))
        left += image.width + GAP
    row.quantize(96).save(HERE / "pictures" / name, optimize=True)


def walk_through(page: Page) -> None:
    """The steps of first-night.md."""

    def photograph(name: str, area: str = "") -> None:
        page.locator("#paper[aria-busy=false]").wait_for()
        content = (page.locator(area) if area else page).screenshot(animations="disabled")
        Image.open(io.BytesIO(content)).convert("RGB").quantize(128).save(HERE / "pictures" / name, optimize=True)

    page.get_by_role("img").wait_for()
    photograph("app.png")
    post = re.findall(r"(?s)```text file=\S+\n(.*?)```", (HERE / "first-night.md").read_text("utf-8"))[0]
    page.get_by_role("button", name="paste any text").click()
    page.locator("#pasted").fill(post)
    page.get_by_role("button", name="Read it").click()
    fix = page.get_by_role("button", name="Use cleric")
    fix.wait_for()
    page.get_by_role("button", name="Close").click()
    photograph("first-night-check.png", "section[aria-labelledby=party-title]")
    fix.click()
    page.get_by_role("radio", name="Fold over").check()
    page.get_by_text("Set Backs").wait_for()
    page.get_by_role("button", name="Close").click()
    photograph("first-night-print.png")


def photograph_the_app(folder: str) -> None:
    command = [sys.executable, "-m", "savecards", "app", "--port", "0", "--no-open", "--folder", folder]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server, sync_playwright() as playwright:
        try:
            browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
            page = browser.new_page(viewport={"width": 1400, "height": 860}, locale="en-US")
            page.goto(next(server.stdout or iter("")).split()[-1])
            walk_through(page)
        finally:
            server.kill()


def photograph_players_pages(party: savecards.Party) -> None:
    """Each just after a roll. The dice are loaded, so that the picture stays the same."""
    files = savecards.render(party, "cards", format="html").files
    scenes: list[tuple[str, Literal["light", "dark"], str]] = [
        ("sister-ysolde.html", "light", "Breath Weapon"),
        ("sister-ysolde.html", "dark", "Charm"),
        ("hrolf-the-unwashed.html", "light", "Will"),
        ("hrolf-the-unwashed.html", "dark", "Fortitude"),
    ]
    images = []
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        for name, colours, rolled in scenes:
            page = browser.new_page(viewport={"width": 344, "height": 620}, color_scheme=colours)
            page.set_content(files[name].decode())
            page.evaluate("() => { crypto.getRandomValues = (draws) => draws.fill(10) }")
            page.get_by_role("button", name=re.compile(f"^{rolled}")).click()
            page.mouse.move(0, 0)
            images.append(Image.open(io.BytesIO(page.screenshot(animations="disabled"))).convert("RGB"))
    save_row(images, "players-pages.png")


with tempfile.TemporaryDirectory() as scratch:
    photograph_the_app(scratch)
party = savecards.load(HERE.parent / "examples" / name for name in ("rules-cyclopedia.csv", "dcc.yaml"))
photograph_players_pages(party)
kit = savecards.render(party, "kit", paper="card", backs="long-edge").files
save_row(pages(kit["cards.pdf"], 480, 4, 5, 14, 15), "cards.png")
sheets = [("party.pdf", 0), ("reference.pdf", 1), ("screen.pdf", 1)]
save_row([image for name, number in sheets for image in pages(kit[name], 480, number)], "sheets.png")
foes = savecards.render(savecards.load(HERE.parent / "examples/monsters.txt"), "party").files["party.pdf"]
odds = savecards.render(party, "odds").files["odds.pdf"]
save_row([*pages(foes, 620, 0), *pages(odds, 620, 0, 1)], "foes-and-odds.png")
