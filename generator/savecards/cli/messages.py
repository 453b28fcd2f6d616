"""What the terminal is told: results, notes, errors and progress."""

import re
import sys
import time
from collections.abc import Iterable, Iterator, Sequence
from typing import TypeVar

import click

from savecards.errors import Problem, UserError

T = TypeVar("T")
MAX_NOTES = 30
_CONTROL_CODES = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
_QUIET_SECONDS = 0.5


def say(text: str, err: bool = False, label: str = "", colour: str | None = None) -> None:
    """File names and library messages pass through here too, so control codes are taken out."""
    encoding = (sys.stderr if err else sys.stdout).encoding or "utf-8"
    text = _CONTROL_CODES.sub("?", text)
    if not encoding.lower().startswith("utf"):
        text = text.replace("−", "-")
    text = text.encode(encoding, "replace").decode(encoding)
    click.echo((click.style(f"{label}: ", fg=colour, bold=True) if label else "") + text, err=err)


def errors(error: UserError) -> None:
    for problem in error.problems:
        say(str(problem), err=True, label="error", colour="red")


def notes(found: Iterable[Problem], label: str = "note") -> None:
    found = list(found)
    for note in found[:MAX_NOTES]:
        say(str(note), err=True, label=label, colour="yellow")
    if len(found) > MAX_NOTES:
        say(f"and {len(found) - MAX_NOTES:,} more.", err=True, label=label, colour="yellow")


class Progress:
    """A bar on a terminal, once a run has taken long enough to need one."""

    def __init__(self) -> None:
        self.next_draw = time.monotonic() + _QUIET_SECONDS

    def __call__(self, items: Sequence[T], label: str) -> Iterable[T]:
        return self._shown(items, label) if sys.stderr.isatty() else items

    def _shown(self, items: Sequence[T], label: str) -> Iterator[T]:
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
