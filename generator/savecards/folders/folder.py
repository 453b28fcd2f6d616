"""Opening a party folder, on disk or in a zip. Nothing that it names may lie outside it."""

from collections.abc import Collection, Mapping
from pathlib import Path, PurePosixPath, PureWindowsPath
from typing import NamedTuple

from savecards.common.errors import refusal
from savecards.common.files import File, Source, decode, lies_in, read, read_bytes
from savecards.common.text import quote
from savecards.folders.layout import HOUSE_RULES, NO_OPTIONS, PARTY, SETTINGS
from savecards.folders.settings import FILE_OPTIONS, Options, options_in
from savecards.folders.zips import unzipped, without_wrapping

_LOGOS = ("logo.svg", "logo.png", "logo.jpg", "logo.jpeg", "logo")


class PartyFolder(NamedTuple):
    name: str
    party: Path | Source
    options: Options  # each file is a path, or a `Source` from the zip
    files: Mapping[str, bytes]  # those of a zip


def open_folder(file: File) -> PartyFolder:
    if not isinstance(file, Source) and Path(file).is_dir():
        return _on_disk(Path(file))
    packed = read(file)
    return in_memory(packed.name, without_wrapping(unzipped(packed)))


def inside(folder: Path, name: str, place: str) -> Path:
    path = folder / PureWindowsPath(name).as_posix()
    if "\0" in name or not lies_in(folder, path):
        raise refusal(place, f"{quote(name)} lies outside the party's folder. Copy it in.")
    return path


def packed_name(name: str) -> str:
    """What a zip calls a file that a party names."""
    return str(PurePosixPath(PureWindowsPath(name).as_posix()))


def usual_settings(names: Collection[str]) -> str:
    """For files that have no settings, such as a zip of 2.0.0: its rules and logo go by their names."""
    rules = f'rules = "{HOUSE_RULES}"\n' if HOUSE_RULES in names else ""
    logo = next((f'logo = "{name}"\n' for name in _LOGOS if name in names), "")
    return NO_OPTIONS + rules + logo


def with_paths(options: Options, folder: Path, place: str) -> Options:
    return options | {name: inside(folder, options[name], place) for name in FILE_OPTIONS if name in options}


def _on_disk(folder: Path) -> PartyFolder:
    place = str(folder / SETTINGS)
    text = decode(read_bytes(inside(folder, SETTINGS, place)), place).text
    options = with_paths(options_in(text, place), folder, place)
    return PartyFolder(str(folder), inside(folder, PARTY, str(folder)), options, {})


def in_memory(name: str, given: Mapping[str, bytes]) -> PartyFolder:
    if PARTY not in given:
        raise refusal(name, f"holds no {PARTY}, so it is no party folder. Unzip it, and give the files in it.")
    files = {SETTINGS: usual_settings(given).encode(), **given}
    place = f"{name}/{SETTINGS}"
    options = options_in(decode(files[SETTINGS], place).text, place)
    for option in options.keys() & FILE_OPTIONS:
        if option in ("css", "templates"):
            raise refusal(place, f"names {option}, which are read only from a folder on disk. Unzip it first.")
        member = packed_name(options[option])
        if member not in files:
            raise refusal(place, f"{option} names {quote(options[option])}, which is not in the party's folder.")
        options[option] = Source(f"{name}/{member}", files[member])
    return PartyFolder(name, Source(f"{name}/{PARTY}", files[PARTY]), options, files)
