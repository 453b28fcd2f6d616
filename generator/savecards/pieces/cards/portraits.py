"""Finding a character's portrait, which must lie in or under its party file's folder."""

import os
from collections.abc import Mapping
from pathlib import Path, PureWindowsPath

from savecards.common.errors import UserError, refusal
from savecards.common.files import lies_in, read_bytes
from savecards.common.text import quote
from savecards.press.assets import Assets
from savecards.press.values import Picture
from savecards.rules.character import Portrait


class Portraits:
    """Each file is one picture, however many characters name it."""

    def __init__(self, assets: Assets, in_memory: Mapping[str, bytes]) -> None:
        self._assets = assets
        self._in_memory = {
            name: Picture(f"portrait {quote(name)}", data, is_cropped=True) for name, data in in_memory.items()
        }
        self._pictures: dict[Path, Picture] = {}

    def picture(self, portrait: Portrait) -> Picture:
        if portrait.name in self._in_memory:
            return self._in_memory[portrait.name]
        path = _path_of(portrait)
        if path not in self._pictures:
            self._assets.on_file(path)
            place = f"{portrait.place}: portrait {quote(portrait.name)}"
            if not path.is_file():
                raise refusal(place, f"is not a file in {portrait.folder or Path()}{os.sep}.")
            try:
                self._pictures[path] = Picture(place, read_bytes(path), is_cropped=True)
            except UserError as error:
                raise refusal(place, error.problems[0].message) from None
        return self._pictures[path]


def _path_of(portrait: Portrait) -> Path:
    name = quote(portrait.name)
    if portrait.folder is None:
        raise refusal(portrait.place, f"portrait {name} can't be found, since this party is in no folder.")
    path = portrait.folder / PureWindowsPath(portrait.name).as_posix()
    if not lies_in(portrait.folder, path):
        raise refusal(portrait.place, f"portrait {name} lies outside the party file's folder. Copy it in.")
    return path.resolve()
