"""Writing results: whole or not at all, and never over an input."""

import os
import time
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Self

from savecards.common.errors import refusal

_DRAFTS = ".savecards-*.draft"
_LONGEST_WRITE_SECONDS = 60


def write_all(files: Mapping[Path, bytes], inputs: Iterable[Path] = ()) -> None:
    with Staging() as staging:
        for path, content in files.items():
            staging.add(path, content)
        staging.commit(inputs)


class Staging:
    """Files wait as drafts beside their targets until every one is complete."""

    def __init__(self) -> None:
        self._drafts: dict[Path, Path] = {}
        self._new_folders: list[Path] = []
        self._swept: set[Path] = set()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        for draft in self._drafts.values():
            with suppress(OSError):
                draft.unlink(missing_ok=True)
        for folder in self._new_folders:
            with suppress(OSError):
                folder.rmdir()  # only if nothing was committed to it

    def add(self, path: Path, content: bytes) -> None:
        with _writing(path):
            target = _through_links(path)
            if not target.parent.is_dir():
                self._new_folders += [folder for folder in target.parents if not folder.exists()]
                target.parent.mkdir(parents=True)
            if target.parent not in self._swept:
                self._swept.add(target.parent)
                _remove_abandoned_drafts(target.parent)
            draft = self._drafts[path] = target.with_name(f".savecards-{os.getpid()}-{os.urandom(6).hex()}.draft")
            with draft.open("xb") as file:
                file.write(content)

    def commit(self, inputs: Iterable[Path]) -> None:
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


def _remove_abandoned_drafts(folder: Path) -> None:
    """Those of a run that was killed. Another run may be writing here now, and its drafts stay."""
    for draft in folder.glob(_DRAFTS):
        with suppress(OSError):
            is_recent = time.time() - draft.lstat().st_mtime < _LONGEST_WRITE_SECONDS
            if not is_recent or not _may_be_running(draft.name.split("-")[1]):
                draft.unlink()


def _may_be_running(process: str) -> bool:
    if os.name != "posix":
        return True  # on Windows, asking would end the process
    try:
        os.kill(int(process), 0)
    except ProcessLookupError, ValueError, OverflowError:
        return False
    return True


def _through_links(path: Path) -> Path:
    for link in (path, *path.parents):
        if link.is_symlink():
            with suppress(FileNotFoundError):
                link.stat()  # a loop of links is an error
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
    except ValueError:
        raise refusal(path, "is not a name that a file can have. Choose another -o.") from None
    except PermissionError:
        raise refusal(
            path, "can't be written. If it is open in a viewer, close it; otherwise choose another -o."
        ) from None
    except FileExistsError, NotADirectoryError:
        raise refusal(path.parent, "is a file, not a folder. Give -o a folder or a name that ends in .pdf.") from None
    except OSError as error:
        raise refusal(path, f"can't be written: {error.strerror}. Earlier files are unchanged.") from None
