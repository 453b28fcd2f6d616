"""Seeded parties of any size, in each input format."""

import csv
import json
import random
from pathlib import Path

import openpyxl
import yaml

Row = dict[str, str | int]

_SYLLABLES = ["al", "bor", "cy", "dra", "el", "fen", "gor", "hild", "is", "jor", "kel", "mir", "nor", "ost", "wyn"]
_WORDS = ["ring", "cloak", "owes", "the", "guild", "cursed", "map", "silver", "oath", "fears", "water", "of", "a"]
_GRANULAR = (["fighter", "thief", "cleric", "magic-user", "elf", "dwarf", "halfling"], "str int wis dex con cha")
_DCC = (["warrior", "thief", "cleric", "wizard", "elf", "dwarf", "halfling"], "str agi sta per int luck")
_HAZARDS = ["all", "poison", "fear", "spell", "acid", "charm", "falling"]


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
    elif path.suffix == ".txt":
        path.write_text("\n\n".join(map(_purple_sorcerer, rows)), "utf-8")
    elif path.suffix == ".md":
        path.write_text("\n\n".join(map(_stat_block, rows)), "utf-8")
    else:
        path.write_text(json.dumps(rows, indent=1) if path.suffix == ".json" else yaml.safe_dump(rows), "utf-8")
    return path


def _stat_block(row: Row) -> str:
    numbers = ", ".join(f"{key.upper()} {value}" for key, value in row.items() if type(value) is int and key != "level")
    labelled = [f"{key.title()}: {row[key]}" for key in ("player", "bonus", "notes") if key in row]
    return "\n".join([f"**{row['name']}** ({row['class']} {row['level']})", numbers, *labelled])


def _purple_sorcerer(row: Row) -> str:
    scores = "\n".join(f"{name}: 10 (0)" for name in ("Agility", "Stamina", "Personality", "Intelligence", "Luck"))
    return (
        f"0-level Occupation: {row['name']}\nStrength: {row['str']}\n{scores}\n\nAC: 10; HP: 3\n"
        "Speed: 30; Init: 0; Ref: 0; Fort: 0; Will: 0\nLucky sign: Birdsong (Number of languages) (+0)"
    )
