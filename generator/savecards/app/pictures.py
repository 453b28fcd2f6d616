"""A party's portraits and logo. A picture's file is never replaced or removed, so going back always finds it."""

from collections.abc import Collection, Iterable
from contextlib import suppress
from pathlib import Path, PurePosixPath

import savecards
from savecards import Source, UserError
from savecards.app.saving import free_name
from savecards.app.shelf import safe_name
from savecards.common.files import read_bytes
from savecards.drafting import Draft
from savecards.folders.folder import inside, packed_name
from savecards.folders.layout import PORTRAITS
from savecards.reading.export.rows import Row

ENDINGS = (".png", ".jpg", ".jpeg", ".svg")
_ANYONE = {"ref": "0", "fort": "0", "will": "0"}


def check_logo(logo: Source) -> None:
    """A bad picture is refused as it is chosen, and so never holds up printing."""
    savecards.render(Draft([_ANYONE]).party(), "cards", logo=logo)


def check_portrait(portrait: Source) -> None:
    party = Draft([_ANYONE | {"portrait": "picture"}]).party()
    try:
        savecards.render(party, "cards", portraits=[portrait._replace(name="picture")])
    except UserError as error:
        raise UserError(error.problems[0]._replace(place=portrait.name)) from None


def file_name(given: str) -> str:
    return PurePosixPath(packed_name(given)).name


def ending_of(name: str) -> str:
    ending = PurePosixPath(name).suffix.lower()
    return ending if ending in ENDINGS else ""


def portrait_name(folder: Path | None, given: str, taken: Collection[str]) -> str:
    """One that neither the folder nor `taken` has."""
    stem = safe_name(PurePosixPath(file_name(given)).stem) or "portrait"
    others = [file_name(name) for name in taken]
    return f"{PORTRAITS}/{free_name(folder and folder / PORTRAITS, stem + ending_of(given), others)}"


def has_file(folder: Path, name: str) -> bool:
    with suppress(UserError):
        return inside(folder, name, "").is_file()
    return False


def portraits_in(folder: Path, rows: Iterable[Row]) -> list[Source]:
    """Those that the rows name and the folder has."""
    names = dict.fromkeys(row["portrait"].strip() for row in rows if "portrait" in row)
    return [Source(name, read_bytes(inside(folder, name, ""))) for name in names if has_file(folder, name)]
