"""The smoke test's files: one for each library that only some runs load."""

import shutil
from pathlib import Path

import openpyxl
from fontTools.ttLib import woff2
from PIL import Image
from reportlab.pdfgen.canvas import Canvas
from systems import ROOT

HEADINGS = "name,class,level,str,int,wis,dex,con,cha"
FIGHTER = "Fighter,3,13,9,8,11,14,10"


def write_inputs() -> None:
    shutil.copytree(ROOT / "examples", ".", dirs_exist_ok=True)
    Path("old.csv").write_text(f"{HEADINGS}\nRenée,{FIGHTER}\n", "windows-1252")
    Path("party.md").write_text("# Bram\n\nFighter 2. STR 12, INT 9, WIS 10, DEX 11, CON 13, CHA 8\n")
    Path("party.json").write_text('[{"name": "Rat", "class": "Fighter", "level": 1}]')
    Image.radial_gradient("L").save("photo.jpg")

    workbook = openpyxl.Workbook()
    for row in (HEADINGS, f"Zoë,{FIGHTER}"):
        workbook.active.append(row.split(","))
    workbook.save("Zoë.xlsx")

    adventure = Canvas("adventure.pdf")
    adventure.drawString(50, 700, "Mill ogre: AC 5, HD 4+1, hp 21, Att 1 club (1d10), Save F4, ML 10")
    adventure.save()

    woff2.compress(ROOT / "fonts/rpgawesome-webfont.ttf", "web.woff2")
    Path("web-font.css").write_text("@font-face { font-family: Web; src: url(web.woff2) }")
