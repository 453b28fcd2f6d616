"""Small pieces of wording and text hygiene that every stage shares."""

import re
import unicodedata
from collections.abc import Collection, Iterable
from functools import lru_cache

# Colour and control codes, lone surrogates, and marks that reorder or hide text. Joiners stay: scripts need them.
_UNPRINTABLE = (
    r"\x1b\[[0-9;]{0,20}m|[\x00-\x08\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]"
    r"|[\xad\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]"
)
_NOT_ALPHANUMERIC = re.compile(r"[\W_]+")


def clean(text: str) -> str:
    """One line of composed, printable text."""
    if not (text.isascii() and text.isprintable()):
        text = unicodedata.normalize("NFC", re.sub(_UNPRINTABLE, "", text))
    return " ".join(text.split())


def fold(text: str) -> str:
    """A key that ignores case, width, spaces and punctuation."""
    return _NOT_ALPHANUMERIC.sub("", unicodedata.normalize("NFKC", text).casefold())


def without_accents(text: str) -> str:
    """Also without case, as a dictionary sorts words."""
    if text.isascii():
        return text.lower()
    return "".join(
        letter for letter in unicodedata.normalize("NFKD", text.casefold()) if not unicodedata.combining(letter)
    )


def capitalised(text: str) -> str:
    """The rest keeps its case."""
    return text[:1].upper() + text[1:]


def name_key(name: str) -> str:
    """A key that ignores only case and spacing: "A+" and "A-" are two names."""
    return clean(name).casefold().replace("’", "'")


def shortened(text: str, letters: int = 40) -> str:
    return clean(text[:letters]) + ("…" if len(text) > letters else "")


def quote(value: object) -> str:
    return f'"{shortened(str(value))}"'


def signed(number: int) -> str:
    return f"{number:+d}".replace("-", "−")


@lru_cache(maxsize=256)
def figure(number: int) -> str:
    return str(number) if number >= 0 else signed(number)


def listing(words: Iterable[str], last: str = "and") -> str:
    *others, final = words
    return f"{', '.join(others)} {last} {final}" if others else final


def first_few(names: Collection[str], most: int = 30) -> str:
    shown = ", ".join(list(names)[:most])
    return shown if len(names) <= most else f"{shown} and {len(names) - most:,} more"


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
