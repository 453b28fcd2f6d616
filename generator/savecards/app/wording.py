"""Printing's messages name the command's options. These are the same messages for someone with no terminal."""

import re
from collections.abc import Callable

from savecards import Problem
from savecards.app.choices import IMPORT_OPTIONS, PRINTING_OPTIONS, size_label
from savecards.common.text import capitalised

_LABELS = {one.name: one.label for one in PRINTING_OPTIONS + IMPORT_OPTIONS}


def _too_small(match: re.Match[str]) -> str:
    advice = f" Under {_LABELS[match[2]]}, choose “{size_label(match[3])}”." if match[2] else ""
    return f"This doesn’t fit “{size_label(match[1])}” in legible type.{advice}"


_REWORDINGS: list[tuple[str, str | Callable[[re.Match[str]], str]]] = [
    (r"the content doesn't fit (\S+) size in type of .*?(?: It fits --(\w+) (\S+))?\.$", _too_small),
    (r"expected [\w, -]+, or WxH such as", "expected a width and a height, such as"),
    (
        r"a smaller --size, a larger --paper, or --paper card",
        f"a smaller Size, or a larger Paper or “{size_label('card')}”",
    ),
    (r"a larger --paper", "a larger Paper"),
    (r" Name another with --css\.", ""),
    (r"^--format png: a", "As a picture, a"),
    (r", or name a font that has it with --css", ""),
    (r"^templates/[\w-]+\.html: ", ""),
    (r": too small for", ": is too small for"),
    (r"^--(\w+) ([^:]+):", r"The \1 “\2”"),
    (r"`([^`]+)`", r"“\1”"),
]


def in_plain_words(message: Problem | str) -> str:
    if isinstance(message, Problem) and message.place.lstrip("-") in _LABELS:
        message = Problem(_LABELS[message.place.lstrip("-")], message.message)
    text = str(message)
    for command_words, plain_words in _REWORDINGS:
        text = re.sub(command_words, plain_words, text)
    return text


def as_a_sentence(message: str) -> str:
    """For a message that stands at its cell, and so has no place before it."""
    return capitalised(in_plain_words(message))
