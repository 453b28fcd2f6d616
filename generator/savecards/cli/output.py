"""Writing results: whole or not at all, never over an input, and under safe names."""

import os
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Self

from savecards.errors import refusal

_WINDOWS_DEVICES = re.compile(r"con|prn|aux|nul|com\d|lpt\d")


class Staging:
    """Files wait as drafts beside their targets until every one is complete."""

    def __init__(self) -> None:
        self._drafts: dict[Path, Path] = {}
        self._new_folders: list[Path] = []

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        for draft in self._drafts.values():
            with suppress(OSError):
                draft.unlink(missing_ok=True)
        for folder in self._new_folders:
            with suppress(OSError):
                folder.rmdir()  # only if nothing was committed to it

    def names(self) -> list[str]:
        return [path.name for path in self._drafts]

    def add(self, path: Path, content: bytes) -> None:
        with _writing(path):
            target = _through_links(path)
            if not target.parent.is_dir():
                self._new_folders += [folder for folder in target.parents if not folder.exists()]
                target.parent.mkdir(parents=True)
            draft = self._drafts[path] = target.with_name(f".savecards-{os.urandom(6).hex()}.draft")
            with draft.open("xb") as file:
                file.write(content)

    def commit(self, inputs: Iterable[Path] = ()) -> None:
        protected = set(map(_identity, inputs))
        for path in self._drafts:
            with _writing(path):
                if path.exists():
                    if _identity(path) in protected:
                        raise refusal(path, "is one of the inputs, so it was not written over. Choose another -o.")
                    if not path.is_file():
                        raise refusal(path, "is not a plain file, so it was not written over. Choose another -o.")
                    path.open("r+b").close()  # finds a locked file before any other is replaced
        for path, draft in self._drafts.items():
            with _writing(path):
                target = _through_links(path)
                if target.exists():
                    draft.chmod(target.stat().st_mode)
                draft.replace(target)
        self._drafts.clear()


def _through_links(path: Path) -> Path:
    return Path(os.path.realpath(path)) if path.is_symlink() else path


def _identity(path: Path) -> tuple[int, int] | None:
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_dev, status.st_ino


@contextmanager
def _writing(path: Path) -> Iterator[None]:
    try:
        yield
    except PermissionError:
        raise refusal(
            path, "can't be written. If it is open in a viewer, close it; otherwise choose another -o."
        ) from None
    except (FileExistsError, NotADirectoryError):
        raise refusal(path.parent, "is a file, not a folder. Give -o a folder or a name that ends in .pdf.") from None
    except OSError as error:
        raise refusal(path, f"can't be written: {error.strerror}. Earlier files are unchanged.") from None


def image_file_names(titles: Iterable[str], taken: Iterable[str] = ()) -> Iterator[str]:
    """A name for each title that is safe on any system, and unique even where case is ignored."""
    used = set(taken)
    counts: dict[str, int] = {}
    for title in titles:
        stem = "-".join(re.findall(r"[^\W_]+", title.casefold()))[:50].strip("-") or "card"
        stem += "-card" * bool(_WINDOWS_DEVICES.fullmatch(stem))
        name = f"{stem}.png"
        while name in used:
            counts[stem] = counts.get(stem, 1) + 1
            name = f"{stem}-{counts[stem]}.png"
        used.add(name)
        yield name
