"""What a party folder's files and options are called. A run that has no such folder imports only this."""

import os
from pathlib import Path

from savecards.common.files import File, Source

PARTY = "party.csv"
SETTINGS = "savecards.toml"
HOUSE_RULES = "house.toml"
PORTRAITS = "portraits"
PRINTED = "printed.json"

VERSION = 1
NO_OPTIONS = f"version = {VERSION}\n"
READING_OPTIONS = ("variant", "rules", "lang", "ignore", "level", "encoding", "skip_unsure")


def key_of(option: str) -> str:
    return option.replace("_", "-")


def is_party_folder(file: File) -> bool:
    name = file.name if isinstance(file, Source) else os.fspath(file)
    if not isinstance(file, Source) and Path(name).is_dir():
        return os.path.lexists(Path(name, SETTINGS))
    return name.lower().endswith(".zip")
