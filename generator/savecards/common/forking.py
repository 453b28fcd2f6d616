"""Using a second core. `multiprocessing` takes longer to import than this saves on a small run."""

import os
import pickle
import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import TypeVar

from savecards.common.errors import UserError

T = TypeVar("T")


def can_fork() -> bool:
    """A fork is safe only while this is the only thread."""
    return hasattr(os, "fork") and threading.active_count() == 1 and (os.cpu_count() or 1) > 1


@contextmanager
def forked(work: Callable[[], object]) -> Iterator[None]:
    """Another process does the work, in silence if it fails, and has ended when the block does."""
    process = os.fork()
    if not process:
        try:
            work()
        finally:
            os._exit(0)
    try:
        yield
    except BaseException:
        os.kill(process, signal.SIGINT)
        raise
    finally:
        with suppress(ChildProcessError):  # whatever started us may have had children reaped for it
            os.waitpid(process, 0)


def result_of(work: Callable[[], T], meanwhile: Callable[[], object]) -> T:
    """What `work` returns or raises. Where it can, another process does it while this one does `meanwhile`."""
    sent = _sent_by_a_fork(work, meanwhile) if can_fork() else b""
    if not sent:
        return work()
    outcome: T | Exception = pickle.loads(sent)
    if isinstance(outcome, Exception):
        raise outcome
    return outcome


def _sent_by_a_fork(work: Callable[[], object], meanwhile: Callable[[], object]) -> bytes:
    """Empty if the system allows no more processes, or the other one dies or meets a bug."""
    reading, writing = os.pipe()

    def send() -> None:
        os.close(reading)
        try:
            outcome = work()
        except (UserError, OSError) as error:
            outcome = error
        with os.fdopen(writing, "wb") as pipe:
            pipe.write(pickle.dumps(outcome))

    # The pipe closes before the wait, so that the other process can't be left blocked on it.
    with ExitStack() as fork, os.fdopen(reading, "rb") as pipe:
        with suppress(OSError):
            fork.enter_context(forked(send))
        os.close(writing)
        meanwhile()
        return pipe.read()
