"""A bounded, private store of bytes on disk. A missing, damaged or read-only one only costs time."""

import hashlib
import os
import sys
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from importlib.util import find_spec
from pathlib import Path
lazy import tempfile

from platformdirs import user_cache_path

MAX_BYTES = 64 * 2**20
_SUFFIX = ".entry"
_LIBRARIES = ("weasyprint", "pydyf", "tinycss2", "jinja2", "fontTools", "reportlab")
_OUR_FOLDERS = (Path(__file__).parent, Path(__file__).parent.with_name("pieces"))


def default_folder() -> Path:
    if folder := os.environ.get("SAVECARDS_CACHE_DIR"):
        return Path(folder)
    return user_cache_path("savecards", appauthor=False)


@cache
def code_version() -> str:
    """Changes with the press, the pieces and the libraries that shape its output, and imports none of them."""
    files = [library.origin for library in map(find_spec, _LIBRARIES) if library and library.origin]
    files += [f"{inner}/{name}" for top in _OUR_FOLDERS for inner, name in _sources_in(top)]
    # Installing or editing a file gives it a new time, which is far quicker to get than its contents.
    stamps = [(file, (status := os.stat(file)).st_size, status.st_mtime_ns) for file in files]  # noqa: PTH116
    return hashlib.sha256(repr((sys.version, stamps)).encode()).hexdigest()


def _sources_in(top: Path) -> Iterator[tuple[str, str]]:
    for inner, folders, names in os.walk(top):
        folders[:] = sorted(folder for folder in folders if folder != "__pycache__")
        yield from ((inner, name) for name in sorted(names) if name.endswith(".py"))


class Cache:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._room = 0  # bytes that can be stored before the folder is measured again

    def get(self, key: str) -> bytes | None:
        path = self._path(key)
        try:
            # Another user's entry could put anything on a card.
            if hasattr(os, "getuid") and path.stat().st_uid != os.getuid():
                return None
            entry = path.read_bytes()
        except OSError, ValueError:
            return None
        checksum, content = entry[:32], entry[32:]
        if checksum != _checksum(path, content):
            return None
        with suppress(OSError):
            path.touch()  # the least recently used go first
        return content

    def put(self, key: str, content: bytes) -> None:

        path = self._path(key)
        with suppress(OSError):
            self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            handle, draft = tempfile.mkstemp(dir=self.folder, suffix=_SUFFIX)
            with os.fdopen(handle, "wb") as file:
                self._room -= file.write(_checksum(path, content) + content)
            Path(draft).replace(path)
            if self._room < 0:
                self._trim()

    def _path(self, key: str) -> Path:
        return self.folder / (hashlib.sha256(key.encode(errors="surrogatepass")).hexdigest() + _SUFFIX)

    def _trim(self) -> None:
        """Measuring a full folder is slow, so this leaves room for many entries."""
        self._room = MAX_BYTES // 10
        entries = [(path.stat(), path) for path in self.folder.glob(f"*{_SUFFIX}")]
        kept = 0
        for status, path in sorted(entries, key=lambda entry: -entry[0].st_mtime):
            kept += status.st_size
            if kept > MAX_BYTES - self._room:
                path.unlink(missing_ok=True)


def _checksum(path: Path, content: bytes) -> bytes:
    return hashlib.sha256(path.name.encode() + content).digest()
