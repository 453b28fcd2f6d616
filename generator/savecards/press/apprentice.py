"""A second process that lays plates out ahead of need. It hands nothing back: its plates are found in the cache."""

import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress

from savecards.common.forking import can_fork, forked
from savecards.press.press import Press


@contextmanager
def apprentice(press: Press, work: Callable[[Press], object]) -> Iterator[None]:
    """It starts only if the press finds its cache short of something, and has finished when the block ends."""

    def work_alone() -> None:
        """Any fault here is one that the first process will meet too, and report."""
        with closing(Press(press.assets, press.cache, press.theme)) as own:
            work(own)

    def start() -> None:
        # WeasyPrint's libraries start threads of their own.
        if can_fork() and "weasyprint" not in sys.modules:
            with suppress(OSError):
                fork.enter_context(forked(work_alone))

    with ExitStack() as fork:
        press.before_the_workshop = start
        try:
            yield
        finally:
            press.before_the_workshop = None
