"""Writing several files of a folder, all or none, even if the process is killed.

They are written whole in one hidden folder, whose renaming is the moment of saving. Then each is moved into place.
"""

import os
import shutil
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from savecards import Problem, UserError
from savecards.folders.folder import inside

_UNFINISHED, _FINISHED = ".saving", ".saved"


class DiskError(UserError):
    """The disk refused, and may not the next time."""


@contextmanager
def on_disk(folder: Path) -> Iterator[None]:
    try:
        yield
    except PermissionError:
        advice = "It is read-only, or one of its files is open in another program."
        raise DiskError(Problem("", f"The folder {folder} can’t be written. {advice}")) from None
    except OSError as error:
        raise DiskError(Problem("", f"The folder {folder} can’t be written: {error.strerror}.")) from None


def save(folder: Path, files: Mapping[str, bytes]) -> None:
    finish_saving(folder)
    drafts = folder / _UNFINISHED
    with on_disk(folder):
        try:
            for name, content in files.items():
                target = inside(folder, name, folder.name)
                draft = drafts / os.path.relpath(os.path.realpath(target), os.path.realpath(folder))
                write_whole(draft, content)
                if target.exists():
                    target.open("r+b").close()  # finds a locked file before any other is replaced
                    shutil.copymode(target, draft)
            drafts.rename(folder / _FINISHED)
        finally:
            shutil.rmtree(drafts, ignore_errors=True)
    finish_saving(folder)


def finish_saving(folder: Path) -> None:
    """Completes a save that was cut short after its moment, and drops one that was cut short before."""
    shutil.rmtree(folder / _UNFINISHED, ignore_errors=True)
    saved = folder / _FINISHED
    if not saved.is_dir() or saved.is_symlink():
        return
    with on_disk(folder):
        for draft in sorted(path for path in saved.rglob("*") if path.is_file()):
            target = inside(folder, draft.relative_to(saved).as_posix(), folder.name)
            if target.exists() and target.stat().st_mtime_ns > draft.stat().st_mtime_ns + 2 * 10**9:
                # Someone has edited it since, so both are kept.
                target = target.with_name(free_name(target.parent, f"{target.stem} (from the app){target.suffix}"))
            target.parent.mkdir(parents=True, exist_ok=True)
            draft.replace(target)
        shutil.rmtree(saved)


def write_whole(path: Path, content: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("xb") as file:
        file.write(content)
        file.flush()
        os.fsync(file.fileno())


def free_name(folder: Path | None, name: str, others: Iterable[str] = (), has_an_ending: bool = True) -> str:
    """The name, or the first of "name 2", "name 3"… that is free even where case is ignored."""
    present = [path.name for path in folder.iterdir()] if folder and folder.is_dir() else []
    taken = {one.casefold() for one in (*present, *others)}
    stem, ending = (Path(name).stem, Path(name).suffix) if has_an_ending else (name, "")
    number = 1
    while name.casefold() in taken:
        number += 1
        name = f"{stem} {number}{ending}"
    return name
