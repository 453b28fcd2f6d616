"""Values as people type them. Each parser gives one sure reading or raises `BadValueError`."""

_SIGNS = str.maketrans("−–—‐‑‒－＋", "-------+")


class BadValueError(Exception):
    """Its message follows the field and the value."""


def plain_signs(text: str) -> str:
    return text if text.isascii() else text.translate(_SIGNS)


def is_blank(text: str) -> bool:
    return len(text) <= 4 and plain_signs(text).lower() in ("", "-", "--", "n/a")


def within(number: int, allowed: range) -> int:
    if number not in allowed:
        raise BadValueError(f"is out of range: expected {allowed[0]} to {allowed[-1]}.")
    return number
