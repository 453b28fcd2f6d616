"""The options that a run takes from its party folders."""

from collections.abc import Collection, Sequence
from pathlib import Path

from savecards.common.errors import refusal
from savecards.common.files import Source, read
from savecards.common.text import listing
from savecards.folders.folder import PartyFolder
from savecards.folders.settings import READING_OPTIONS, Options, key_of


def shared_options(folders: Sequence[PartyFolder], given: Collection[str]) -> tuple[Options, list[str]]:
    """Those that all the folders agree on, and the names of the others. One party's never pass to another."""
    shared: Options = {}
    differing = []
    for name in dict.fromkeys(name for folder in folders for name in folder.options if name not in given):
        first, *others = (folder.options.get(name) for folder in folders)
        if all(_content(name, other) == _content(name, first) for other in others):
            shared[name] = first
        elif name in READING_OPTIONS:
            raise refusal(
                listing(folder.name for folder in folders),
                f"differ in their {key_of(name)}. Print each by itself, or give --{key_of(name)} for all.",
            )
        else:
            differing.append(key_of(name))
    return shared, differing


def _content(name: str, value: object) -> object:
    return read(value).data if name in ("rules", "logo") and isinstance(value, Path | Source) else value
