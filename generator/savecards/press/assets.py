"""The only files that a template can reach: ours, and those in the folders that the user names."""

import hashlib
import os
from collections.abc import Callable, Iterator, Mapping
from functools import cache
from pathlib import Path, PurePosixPath

from savecards.common.errors import Problem, UserError, closest, refusal
from savecards.common.files import BUNDLED, lies_in, read_bytes

# Relative URLs need a base. This one names no real host, and the fetcher never opens a connection.
BASE_URL = "http://assets.invalid/"
_OUR_FOLDERS = (BUNDLED / "templates", BUNDLED / "fonts")
STYLESHEETS = ("base.css", "cards.css", "sheets.css", "foes.css", "odds.css")


class Assets:
    """Files by name: "templates/…", "fonts/…", and "css/…" for the folder of `--css`."""

    def __init__(
        self, templates: Path | None = None, css: Path | None = None, on_file: Callable[[Path], object] = str
    ) -> None:
        """`on_file` is told of each path where a change, or a new file, would change the output."""
        self._folders = {
            "templates": [*filter(None, [templates]), BUNDLED / "templates"],
            "fonts": [BUNDLED / "fonts"],
            "css": [css.parent] if css else [],
        }
        self.css = f"css/{css.name}" if css else ""
        self._found: dict[str, Path | None] = {self.css: css}
        self.on_file = on_file
        self._contents: dict[str, bytes] = {}
        self._digests: dict[str, str] = {}
        self._paths_read: set[Path] = set()

    def check(self) -> None:
        """That what the user names is there, even if the cache would serve without it."""
        *own, _ = self._folders["templates"]
        for folder in own:
            if not folder.is_dir():
                raise refusal(folder, "is not a folder. `savecards new DIR` makes one to start from.")
            if not os.access(folder, os.R_OK | os.X_OK):
                raise refusal(folder, "can't be read: Permission denied.")
        if self.css:
            self.read(self.css)

    def stylesheets(self, theme: str) -> list[str]:
        names = [f"templates/{name}" for name in (*STYLESHEETS, f"themes/{theme}.css")]
        return [*names, self.css] if self.css else names

    def find(self, name: str) -> Path | None:
        if name not in self._found:
            self._found[name] = self._look_for(name)
        return self._found[name]

    def _look_for(self, name: str) -> Path | None:
        root, *parts = PurePosixPath(name).parts or ("",)
        for folder in self._folders.get(root, ()):
            path = folder.joinpath(*parts)
            self.on_file(path)
            if ((folder in _OUR_FOLDERS and ".." not in parts) or lies_in(folder, path)) and path.is_file():
                return path
        return None

    def shown(self, name: str) -> str:
        """The file as a message names it."""
        return name if self.is_ours(name) else str(self.find(name))

    def is_ours(self, name: str) -> bool:
        return self.find(name) in (None, BUNDLED / name)

    def read(self, name: str) -> bytes:
        if name not in self._contents:
            path = self.find(name)
            if path is None:
                raise refusal(name.partition("/")[2] or name, "is not a file in the template's or stylesheet's folder.")
            self._paths_read.add(path)
            self.on_file(path)
            self._contents[name] = _bundled_font(path) if name.startswith("fonts/") else read_bytes(path)
        return self._contents[name]

    def place_of(self, text: str) -> str:
        """The file and line where the user's templates or styles have this text, or nothing."""
        for name, content in self._contents.items():
            position = content.find(text.encode()) if text and name.endswith((".html", ".css")) else -1
            if position >= 0 and not self.is_ours(name):
                return f"{self.shown(name)}, line {len(content[: position + 1].splitlines())}"
        return ""

    def misnamed(self) -> Iterator[Problem]:
        """The user's templates that went unused, and are named nearly as one of ours."""
        *own, ours = self._folders["templates"]
        for path in (path for folder in own for path in sorted(folder.glob("*"))):
            if path.suffix in (".html", ".css") and path not in self._paths_read and not (ours / path.name).exists():
                match = closest(path.name, [file.name for file in ours.iterdir()], 0.85)
                if match and not path.with_name(match).exists():
                    yield Problem(str(path), f'was not used. Did you mean "{match}"?')

    def are_unchanged(self, digests: Mapping[str, str]) -> bool:
        return all(self.digest(name) == digest for name, digest in digests.items())

    def digest(self, name: str) -> str:
        """Empty for a file that can't be read."""
        if name not in self._digests:
            try:
                self._digests[name] = self._new_digest(name)
            except UserError:
                return ""
        return self._digests[name]

    def _new_digest(self, name: str) -> str:
        if name.startswith("fonts/") and (path := self.find(name)):
            return f"{(status := path.stat()).st_size} {status.st_mtime_ns}"  # ours are large, and no one edits them
        return hashlib.sha256(self.read(name)).hexdigest()


_bundled_font = cache(read_bytes)  # a process reads each once
