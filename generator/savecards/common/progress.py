"""How a stage tells the command that long work is moving."""

from collections.abc import Iterable, Sequence
from typing import Protocol


class Track(Protocol):
    def __call__[T](self, items: Sequence[T], label: str) -> Iterable[T]: ...


def untracked[T](items: Sequence[T], label: str) -> Iterable[T]:
    return items
