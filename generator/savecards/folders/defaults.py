"""What a run takes from its party folders. One party's options and pictures never pass to another."""

from collections.abc import Collection, Sequence
from pathlib import Path

from savecards.common.errors import refusal
from savecards.common.files import File, Source, read
from savecards.common.text import listing
from savecards.folders.folder import open_folder, packed_name
from savecards.folders.layout import READING_OPTIONS, is_party_folder, key_of
from savecards.folders.settings import Options


class FoldersOfARun:
    def __init__(self, named: Sequence[File], given: Collection[str]) -> None:
        """`given` are the options that the caller has chosen, on which the folders may therefore differ."""
        opened = {index: open_folder(file) for index, file in enumerate(named) if is_party_folder(file)}
        self.folders = list(opened.values())
        self.files = [opened[index].party if index in opened else file for index, file in enumerate(named)]
        self.options: Options = {}  # those that all agree on
        self.differing: list[str] = []
        for name in dict.fromkeys(name for folder in self.folders for name in folder.options if name not in given):
            self._settle(name)

    def _settle(self, name: str) -> None:
        first, *others = (folder.options.get(name) for folder in self.folders)
        if all(_content(name, other) == _content(name, first) for other in others):
            self.options[name] = first
        elif name in READING_OPTIONS:
            raise refusal(
                listing(folder.name for folder in self.folders),
                f"differ in their {key_of(name)}. Print each by itself, or give --{key_of(name)} for all.",
            )
        else:
            self.differing.append(key_of(name))

    def packed_portraits(self, names: Collection[str]) -> list[Source]:
        """Portraits in memory go by name, and another party's could have the same."""
        for folder in self.folders:
            found = [
                Source(name, folder.files[packed_name(name)]) for name in names if packed_name(name) in folder.files
            ]
            if found and len(self.files) > 1:
                raise refusal(
                    folder.name, "has portraits, so it is read by itself. Unzip it to read it with other files."
                )
            if found:
                return found
        return []


def _content(name: str, value: object) -> object:
    return read(value).data if name in ("rules", "logo") and isinstance(value, Path | Source) else value
