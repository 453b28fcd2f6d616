"""What the terminal is told: results, notes, errors and progress."""

import os
import re
import sys
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import TextIO

import click

from savecards import Problem, UserError

MAX_NOTES = 30
_CONTROL_CODES = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
_QUIET_SECONDS = 0.5


def say(text: str) -> None:
    """A result, on standard output."""
    encoding = _encoding(sys.stdout)
    with _writing_output():
        if sys.stdout.isatty():
            click.echo(_printable(text, encoding))
        else:
            write_bytes(_printable(text + "\n", encoding).replace("\n", os.linesep).encode(encoding))


def write_bytes(content: bytes) -> None:
    """All of it, or an error: an unbuffered stream may take only part, and say nothing."""
    with _writing_output():
        rest = memoryview(content)
        while rest:
            rest = rest[sys.stdout.buffer.write(rest) or 0 :]
        sys.stdout.buffer.flush()


def tell(text: str, label: str = "", colour: str | None = None) -> None:
    """On standard error. If that is full or closed, the work goes on."""
    start = click.style(f"{label}: ", fg=colour, bold=True) if label else ""
    try:
        click.echo(start + _printable(text, _encoding(sys.stderr)), err=True)
    except OSError:
        _discard(sys.stderr)


def errors(error: UserError) -> None:
    for problem in error.problems:
        tell(str(problem), "error", "red")


def notes(found: Iterable[Problem], label: str = "note") -> None:
    found = list(found)
    for note in found[:MAX_NOTES]:
        tell(str(note), label, "yellow")
    if len(found) > MAX_NOTES:
        tell(f"and {len(found) - MAX_NOTES:,} more.", label, "yellow")


def unwritable_output(error: OSError) -> UserError:
    _discard(sys.stdout)
    return UserError(Problem("standard output", f"can't be written: {error.strerror}. What it holds is incomplete."))


@contextmanager
def _writing_output() -> Iterator[None]:
    if sys.stdout is None:
        raise UserError(Problem("standard output", "is closed."))
    try:
        yield
    except BrokenPipeError:  # the reader has had enough, as `head` does
        _discard(sys.stdout)
        raise SystemExit(1) from None
    except OSError as error:
        raise unwritable_output(error) from None


def _discard(stream: TextIO) -> None:
    """Or Python would try to write what remains again as it exits, and complain."""
    with suppress(OSError, ValueError):
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def _encoding(stream: TextIO | None) -> str:
    return (stream and stream.encoding) or "utf-8"


def _printable(text: str, encoding: str) -> str:
    """File names and libraries' messages pass through here too, so control codes are taken out."""
    text = _CONTROL_CODES.sub("?", text)
    if not encoding.lower().startswith("utf"):
        text = text.replace("−", "-")
    return text.encode(encoding, "replace").decode(encoding)


class Progress:
    """A bar on a terminal, once a run has taken long enough to need one."""

    def __init__(self) -> None:
        self.next_draw = time.monotonic() + _QUIET_SECONDS

    def __call__[T](self, items: Sequence[T], label: str) -> Iterable[T]:
        return self._shown(items, label) if sys.stderr and sys.stderr.isatty() else items

    def _shown[T](self, items: Sequence[T], label: str) -> Iterator[T]:
        line = ""
        try:
            for done, item in enumerate(items):
                if time.monotonic() >= self.next_draw:
                    self.next_draw = time.monotonic() + 0.1
                    line = f"{label} [{'#' * (24 * done // len(items)):-<24}] {done:,}/{len(items):,}"
                    click.echo(f"\r{line}", err=True, nl=False)
                yield item
        finally:
            if line:
                click.echo(f"\r{' ' * len(line)}\r", err=True, nl=False)
