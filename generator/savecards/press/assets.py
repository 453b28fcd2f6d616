"""The only files that a template can reach: ours, and those in the folders that the user names."""

import hashlib
from collections.abc import Iterator
from pathlib import Path, PurePosixPath

from savecards.errors import Problem, UserError, closest, refusal
from savecards.files import read_bytes

_PACKAGE = Path(__file__).parent.parent
# A wheel holds templates/ and fonts/ inside the package; a checkout holds them beside it.
BUNDLED = _PACKAGE if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent.parent
# Relative URLs need a base. This one names no real host, and the fetcher never opens a connection.
BASE_URL = "http://assets.invalid/"
STYLESHEETS = ("base.css", "cards.css", "sheets.css")


class Assets:
    """Files by name: "templates/…", "fonts/…", "css/…" for the folder of `--css`, and "logo/…"."""

    def __init__(self, templates: Path | None = None, css: Path | None = None, logo: Path | None = None) -> None:
        self._folders = {
            "templates": [*filter(None, [templates]), BUNDLED / "templates"],
            "fonts": [BUNDLED / "fonts"],
            "css": [css.parent] if css else [],
        }
        self.css = f"css/{css.name}" if css else ""
        self.logo = f"logo/logo{logo.suffix.lower()}" if logo else ""
        self._named = {name: path for name, path in ((self.css, css), (self.logo, logo)) if path}
        self._contents: dict[str, bytes] = {}
        self._digests: dict[str, str] = {}
        self.paths_read: set[Path] = set()
        self.paths_sought: set[Path] = set()  # a file that appears at one of these would change the output

    def stylesheets(self, theme: str) -> list[str]:
        names = [f"templates/{name}" for name in (*STYLESHEETS, f"themes/{theme}.css")]
        return [*names, self.css] if self.css else names

    def find(self, name: str) -> Path | None:
        if name in self._named:
            return self._named[name]
        root, *parts = PurePosixPath(name).parts or ("",)
        for folder in self._folders.get(root, ()):
            path = folder.joinpath(*parts)
            self.paths_sought.add(path)
            try:
                # Resolving first keeps ".." and links from leading out of the folder.
                if path.resolve().is_relative_to(folder.resolve()) and path.is_file():
                    return path
            except (OSError, ValueError, RuntimeError):
                continue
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
            self.paths_read.add(path)
            self._contents[name] = read_bytes(path)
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
        for path in (path for folder in own for path in sorted(folder.iterdir())):
            if path.suffix in (".html", ".css") and path not in self.paths_read and not (ours / path.name).exists():
                match = closest(path.name, [file.name for file in ours.iterdir()], 0.85)
                if match and not path.with_name(match).exists():
                    yield Problem(str(path), f'was not used. Did you mean "{match}"?')

    def digest(self, name: str) -> str:
        """Empty for a file that can't be read."""
        if name not in self._digests:
            try:
                self._digests[name] = hashlib.sha256(self.read(name)).hexdigest()
            except UserError:
                return ""
        return self._digests[name]
