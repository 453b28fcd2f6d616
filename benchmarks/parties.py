"""Seeded parties of any size, in each input format."""

import csv
import io
import json
import random
import re
from pathlib import Path

import openpyxl
import yaml
from PIL import Image
from reportlab.pdfgen.canvas import Canvas

Row = dict[str, str | int]

_SYLLABLES = ["al", "bor", "cy", "dra", "el", "fen", "gor", "hild", "is", "jor", "kel", "mir", "nor", "ost", "wyn"]
_WORDS = ["ring", "cloak", "owes", "the", "guild", "cursed", "map", "silver", "oath", "fears", "water", "of", "a"]
_GRANULAR = (["fighter", "thief", "cleric", "magic-user", "elf", "dwarf", "halfling"], "str int wis dex con cha")
_DCC = (["warrior", "thief", "cleric", "wizard", "elf", "dwarf", "halfling"], "str agi sta per int luck")
_HAZARDS = ["all", "poison", "fear", "spell", "acid", "charm", "falling"]
_SPANISH = {
    "name": "Nombre", "class": "Clase", "level": "Nivel", "str": "FUE", "wis": "SAB", "dex": "DES", "cha": "CAR",
    "sta": "VIG", "luck": "Suerte", "bonus": "Bono", "notes": "Notas", "player": "Jugador", "hp": "PG", "ac": "CA",
    "fighter": "guerrero", "warrior": "guerrero", "thief": "ladrón", "cleric": "clérigo", "magic-user": "mago",
    "wizard": "mago", "elf": "elfo", "dwarf": "enano", "halfling": "mediano", "all": "todas", "poison": "veneno",
    "fear": "miedo", "spell": "conjuros", "acid": "ácido", "charm": "encanto", "falling": "caídas",
}  # fmt: skip


def party(count: int, mixed: bool = False, notes: bool = False, cjk: bool = False, parties: int = 0) -> list[Row]:
    dice = random.Random(count)
    rows = []
    for number in range(count):
        classes, scores = _DCC if mixed and number % 2 else _GRANULAR
        name = " ".join("".join(dice.choices(_SYLLABLES, k=dice.randint(2, 3))).title() for _ in range(2))
        if cjk:
            name = "".join(chr(dice.randint(0x4E00, 0x62FF)) for _ in range(dice.randint(2, 5)))
        row: Row = {"name": name, "class": dice.choice(classes), "level": dice.randint(1, 10)}
        row |= {score: sum(dice.randint(1, 6) for _ in range(3)) for score in scores.split()}
        if notes:
            row["bonus"] = "; ".join(f"{hazard} {dice.randint(-2, 4):+d}" for hazard in dice.sample(_HAZARDS, 2))
            row["notes"] = f"{' '.join(dice.choices(_WORDS, k=dice.randint(3, 10)))} {number}"
            row |= {"player": f"Player {dice.randint(1, 5)}", "hp": dice.randint(1, 60), "ac": dice.randint(0, 18)}
        if parties:
            row["party"] = f"Table {number % parties + 1}"
        rows.append(row)
    return rows


def busy(count: int) -> list[Row]:
    """Of both variants, each with a note and bonuses of its own."""
    return party(count, mixed=True, notes=True)


def foes(count: int) -> list[Row]:
    dice = random.Random(count)
    rows = []
    for one in party(count):
        row: Row = {"name": one["name"], "AC": dice.randint(0, 9), "HD": one["level"], "hp": dice.randint(1, 40)}
        row |= {"#AT": dice.randint(1, 3), "D": f"1d{dice.choice([4, 6, 8])}", "Save": f"F{one['level']}"}
        rows.append(row | {"ML": dice.randint(5, 12)})
    return rows


def save(rows: list[Row], path: Path) -> Path:
    headings = list(dict.fromkeys(heading for row in rows for heading in row))
    if path.suffix == ".csv":
        with path.open("w", encoding="utf-8", newline="") as file:
            writer = csv.DictWriter(file, headings)
            writer.writeheader()
            writer.writerows(rows)
    elif path.suffix == ".xlsx":
        book = openpyxl.Workbook()
        for cells in [headings, *([row.get(heading) for heading in headings] for row in rows)]:
            book.active.append(cells)
        book.save(path)
    elif path.suffix == ".sheets":
        path.mkdir(exist_ok=True)
        for number, row in enumerate(rows):
            _fillable_sheet(row, path / f"{number}.pdf")
    elif path.suffix == ".txt":
        path.write_text("\n\n".join(map(_purple_sorcerer, rows)), "utf-8")
    elif path.suffix == ".text":
        path.write_text("\n\n".join(map(_stat_line, rows)), "utf-8")
    elif path.suffix == ".md":
        path.write_text("\n\n".join(map(_stat_block, rows)), "utf-8")
    else:
        path.write_text(json.dumps(rows, indent=1) if path.suffix == ".json" else yaml.safe_dump(rows), "utf-8")
    return path


def in_spanish(rows: list[Row]) -> list[Row]:
    def translated(text: str) -> str:
        return re.sub(r"[a-z-]{2,}", lambda word: _SPANISH.get(word[0], word[0]), text)

    return [
        {
            translated(key): translated(value) if key in ("class", "bonus") and isinstance(value, str) else value
            for key, value in row.items()
        }
        for row in rows
    ]


def with_portraits(rows: list[Row], folder: Path) -> list[Row]:
    """Each has a file of its own, a noisy JPEG of 900 by 1,200 pixels."""
    noise = Image.merge("RGB", [Image.effect_noise((225, 300), 60) for _ in "RGB"]).resize((900, 1200))
    noise.save(photograph := io.BytesIO(), "JPEG")
    for number in range(len(rows)):
        (folder / f"{number}.jpg").write_bytes(photograph.getvalue())
    return [row | {"portrait": f"{number}.jpg"} for number, row in enumerate(rows)]


def _fillable_sheet(row: Row, path: Path) -> None:
    canvas = Canvas(str(path))
    for heading, value in row.items():
        canvas.acroForm.textfield(name=heading, value=str(value))
    canvas.showPage()
    canvas.save()


def _stat_block(row: Row) -> str:
    (_, name), (_, calling), (_, level), *rest = row.items()
    numbers = ", ".join(f"{key.upper()} {value}" for key, value in rest if isinstance(value, int))
    labelled = [f"{key.title()}: {value}" for key, value in rest if isinstance(value, str)]
    return "\n".join([f"**{name}** ({calling} {level})", numbers, *labelled])


def _stat_line(row: Row) -> str:
    (_, name), *rest = row.items()
    return f"{name}: {'; '.join(f'{label} {value}' for label, value in rest)}"


def _purple_sorcerer(row: Row) -> str:
    scores = "\n".join(f"{name}: 10 (0)" for name in ("Agility", "Stamina", "Personality", "Intelligence", "Luck"))
    return (
        f"0-level Occupation: {row['name']}\nStrength: {row['str']}\n{scores}\n\nAC: 10; HP: 3\n"
        "Speed: 30; Init: 0; Ref: 0; Fort: 0; Will: 0\nLucky sign: Birdsong (Number of languages) (+0)"
    )
