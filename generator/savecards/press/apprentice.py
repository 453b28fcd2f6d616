"""A second process that lays plates out ahead of need. It hands nothing back: its plates are found in the cache."""

import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import NoReturn

from savecards.press.press import Press


@contextmanager
def apprentice(press: Press, work: Callable[[Press], object]) -> Iterator[None]:
    """It starts only if the press finds its cache short of something, and has finished when the block ends."""
    started: list[int] = []

    def start() -> None:
        # A fork is safe while this is the only thread, and WeasyPrint's libraries have started none of their own.
        is_safe = hasattr(os, "fork") and threading.active_count() == 1 and "weasyprint" not in sys.modules
        if is_safe and (os.cpu_count() or 1) > 1:
            with suppress(OSError):
                started.append(os.fork() or _work_and_exit(press, work))

    press.before_the_workshop = start
    try:
        yield
    except BaseException:
        for process in started:
            os.kill(process, signal.SIGINT)
        raise
    finally:
        press.before_the_workshop = None
        for process in started:
            os.waitpid(process, 0)


def _work_and_exit(master: Press, work: Callable[[Press], object]) -> NoReturn:
    """Any fault here is one that the first process will meet too, and report."""
    press = Press(master.assets, master.cache, master.theme)
    try:
        try:
            work(press)
        finally:
            press.close()
    finally:
        os._exit(0)
