"""The library's messages name the command's options. These are the same messages for someone with no terminal."""

import re

from savecards import Problem
from savecards.app.choices import PRINTING_OPTIONS, READING_OPTIONS

_LABELS = {one.name: one.label for one in PRINTING_OPTIONS + READING_OPTIONS}
_REWORDINGS = [
    (r", or --level for all who give none", ""),
    (r"add --ignore \"[^\"]*\"", "take it out"),
    (r"use --encoding", "set Encoding under “More options”"),
    (r"It fits --(\w+) (\S+?)\.$", r"It fits the \1 “\2”."),
    (r", or name a font that has it with --css", ""),
    (r"^templates/[\w-]+\.html: |^the table\.json(?:, line \d+)?: ", ""),
    (r"^--(\w+) ([^:]+):", r"The \1 “\2” is"),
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
    text = in_plain_words(message)
    return text[:1].upper() + text[1:]
