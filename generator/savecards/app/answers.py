"""What the page is told about its rows, and the files that it downloads."""

import io
import zipfile
import zlib
from collections.abc import Mapping
from pathlib import PurePath
from typing import NamedTuple

from savecards import Character, Rendered, Source
from savecards.app.asked import MAX_REQUEST_BYTES, MAX_ROWS, Asked, upload
from savecards.app.choices import SAMPLES
from savecards.app.wording import as_a_sentence
from savecards.common.errors import refusal
from savecards.common.text import figure, listing, shortened
from savecards.drafting import CellProblem, Draft, RowReview, as_csv

ACTUAL_SIZE = "Print at actual size (100%)."
_MOST_UNTICKED_NAMED = 5


class Download(NamedTuple):
    name: str
    data: bytes


def about_row(row: Mapping[str, str], review: RowReview, asked: Asked) -> dict[str, object]:
    notes = [as_a_sentence(note) for note in review.notes]
    if row.get("portrait") and row["portrait"] not in asked.portrait_names:
        notes.append(
            f"The portrait “{row['portrait']}” isn’t here yet. Drop it on this page, or choose it in its cell."
        )
    if review.absent:
        notes.append(f"Left out: {_why_absent(review)}.")
    return {
        "targets": {cell: text for one in review.characters for cell, text in _targets(one, row).items()},
        "problems": [_problem(one) for one in review.problems],
        "notes": notes,
        "label": review.characters[0].label if review.characters else "",
    }


def _why_absent(review: RowReview) -> str:
    return SAMPLES.get(review.absent, review.absent)  # a variant goes by its game's name


def _problem(problem: CellProblem) -> dict[str, object]:
    answers = [answer._asdict() for answer in problem.answers]
    return {"heading": problem.heading, "message": as_a_sentence(problem.message), "answers": answers}


def _targets(character: Character, row: Mapping[str, str]) -> dict[str, str]:
    """Each stands beside the number that it comes from: the save's total if that is given, or else its score."""
    cells = {}
    for save, target in character.targets.items():
        cell = save.lower() if row.get(save.lower(), "").strip() else character.rules.ability_of(save).lower()
        if target is not None:
            cells[cell] = f"≤{figure(target)}"
    return cells


def left_out(asked: Asked, draft: Draft) -> str:
    """A sentence that names everyone who is not printed, or nothing."""
    named = []
    unticked = []
    for index, (row, review) in enumerate(zip(asked.rows, draft.rows, strict=True)):
        who = shortened(row.get("name", "")) or f"row {index + 1}"
        if review.problems:
            named.append(f"{who} (until the row is fixed)")
        elif review.absent:
            named.append(f"{who} ({_why_absent(review)})")
        elif review.characters and index in asked.unticked:
            unticked.append(who)
    if len(unticked) > _MOST_UNTICKED_NAMED:
        named.append(f"{len(unticked)} who are not ticked")
    else:
        named += [f"{who} (not ticked)" for who in unticked]
    return f"Left out: {listing(named)}." if named else ""


def printed(piece: str, rendered: Rendered) -> Download:
    if len(rendered.files) == 1:
        return Download(*next(iter(rendered.files.items())))
    advice = [*(f"{name}: {text}" for name, text in rendered.advice.items()), ACTUAL_SIZE]
    return Download(f"{piece}.zip", _zipped({**rendered.files, "how-to-print.txt": "\n".join(advice).encode()}))


def saved_party(asked: Asked) -> Download:
    """A spreadsheet. With portraits, house rules or a logo, it is zipped with them."""
    files: dict[str, bytes] = {}
    names = {}
    for number, portrait in enumerate(asked.portraits(), 1):
        names[portrait.name] = f"portrait-{number}{_ending(portrait)}"
        files[names[portrait.name]] = portrait.data
    rows = [row | {"portrait": names[row["portrait"]]} if row.get("portrait") in names else row for row in asked.rows]
    if rules := upload("rules"):
        files["house.toml"] = rules.data
    if logo := upload("logo"):
        files[f"logo{_ending(logo)}"] = logo.data
    # Excel needs the mark to read other letters as UTF-8.
    spreadsheet = as_csv(rows).encode("utf-8-sig")
    return (
        Download("party.zip", _zipped({"party.csv": spreadsheet} | files))
        if files
        else Download("party.csv", spreadsheet)
    )


def _ending(picture: Source) -> str:
    ending = PurePath(picture.name).suffix.lower()
    return ending if ending in (".png", ".jpg", ".jpeg", ".svg") else ""


def unzipped(saved: Source) -> list[Source]:
    """The files of a saved party."""
    try:
        with zipfile.ZipFile(io.BytesIO(saved.data)) as archive:
            members = [one for one in archive.infolist() if not one.is_dir() and "__MACOSX" not in one.filename]
            if len(members) > 2 * MAX_ROWS or sum(one.file_size for one in members) > MAX_REQUEST_BYTES:
                raise refusal(saved.name, f"is over the limit of {MAX_REQUEST_BYTES >> 20} MB unpacked.")
            # No more is read than a file says that it holds.
            return [Source(PurePath(one.filename).name, archive.open(one).read(one.file_size)) for one in members]
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, OSError, ValueError):
        raise refusal(saved.name, "is damaged, or has a password.") from None


def _zipped(files: Mapping[str, bytes]) -> bytes:
    with zipfile.ZipFile(content := io.BytesIO(), "w") as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return content.getvalue()
