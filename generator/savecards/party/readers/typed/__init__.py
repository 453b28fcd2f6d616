"""Typed text and Markdown: forum posts, pregens, generators' output and adventures' stat lines.

`plain` takes the decoration off, `foreign` puts labels into English, `tables` lifts tables out, `stats`, `labels` and
`pieces` cut the rest up, `blocks` finds where one character ends, and `values` hands each block on as a record.
"""

from collections.abc import Iterator
from heapq import merge

from savecards.party.doubts import holds_a_character
from savecards.party.foreign.interpreter import Interpreter
from savecards.party.readers.typed.blocks import blocks_of
from savecards.party.readers.typed.foreign import class_words, labels_in_english
from savecards.party.readers.typed.headings import Headings
from savecards.party.readers.typed.pieces import pieces_of
from savecards.party.readers.typed.plain import plain_text
from savecards.party.readers.typed.tables import lift_tables
from savecards.party.readers.typed.values import records_of
from savecards.party.records import Record


def has_stats(text: str) -> bool:
    """Whether a file that is named as a table has labelled scores in it."""
    return any(holds_a_character(line) and any(map(str.isalpha, line[-12:])) for line in text[:5000].splitlines())


def read_typed(text: str, source: str, interpreter: Interpreter) -> Iterator[Record]:
    plain = plain_text(text, source)
    plain = plain._replace(text=labels_in_english(plain.text, interpreter))
    headings = Headings(interpreter.words, *class_words(interpreter))
    plain, tabled = lift_tables(plain, source)
    typed = records_of(blocks_of(pieces_of(plain, source, headings)), source, interpreter.words)
    return merge(tabled, typed, key=lambda record: record.values[0].line if record.values else 0)
