"""`--watch`: remake the output on each save of an input, and outlive a bad save."""

from contextlib import suppress
from pathlib import Path

import watchfiles

from savecards import UserError
from savecards.cli import messages
from savecards.cli.request import Request
from savecards.cli.run import print_once

_POLL_MS = 1000

Stamps = dict[Path, tuple[int, int] | None]


def print_on_each_save(piece: str, request: Request) -> None:
    used: set[Path] = set()
    with suppress(KeyboardInterrupt):
        while True:
            # Stamped before the run, so that a save during it is not missed.
            stamps = _stamps(request, used)
            try:
                print_once(piece, request, used)
                request = request._replace(open_result=False)
            except UserError as error:
                messages.errors(error)
            stamps = {path: _stamp(path) for path in used} | stamps
            messages.say("Watching for changes. Ctrl-C stops.")
            _wait(request, used, stamps)


def _wait(request: Request, used: set[Path], stamps: Stamps) -> None:
    # Editors save by replacing a file, so it is the folders that are watched. The timeout covers one that is new.
    folders = {path.absolute().parent for path in stamps} | {*request.paths, Path.cwd()}
    events = watchfiles.watch(
        *(folder for folder in folders if folder.is_dir()),
        watch_filter=None,
        recursive=False,
        step=100,
        rust_timeout=_POLL_MS,
        yield_on_timeout=True,
        ignore_permission_denied=True,
    )
    for _ in events:
        if _stamps(request, used) != stamps:
            return


def _stamps(request: Request, used: set[Path]) -> Stamps:
    return {path: _stamp(path) for path in (*request.input_files(), *used)}


def _stamp(path: Path) -> tuple[int, int] | None:
    try:
        status = path.stat()
    except OSError, ValueError:
        return None
    return status.st_mtime_ns, status.st_size
