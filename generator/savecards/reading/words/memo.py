"""Remembering what a text says, since the same few headings and values recur all through a file."""

from collections.abc import Callable

MOST_REMEMBERED = 20_000


class Memo[T](dict[str, T]):
    """Unlike `lru_cache`, it knows how much text it has taken in."""

    def __init__(self, read: Callable[[str], T]) -> None:
        self.read = read
        self.letters = 0

    def __missing__(self, text: str) -> T:
        if len(self) >= MOST_REMEMBERED:
            self.clear()
        self.letters += len(text)
        result = self[text] = self.read(text)
        return result
