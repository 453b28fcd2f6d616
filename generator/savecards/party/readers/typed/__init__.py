"""Typed text and Markdown: forum posts, pregens, generators' output and adventures' stat lines.

`plain` takes the decoration off, `tables` lifts tables out, `stats`, `labels` and `pieces` cut the rest up,
`blocks` finds where one character ends, and `values` hands each block on as a record.
"""

from collections.abc import Iterator
from heapq import merge

from savecards.party.doubts import holds_a_character
from savecards.party.readers.typed.blocks import blocks_of
from savecards.party.readers.typed.pieces import pieces_of
from savecards.party.readers.typed.plain import plain_text
from savecards.party.readers.typed.tables import lift_tables
from savecards.party.readers.typed.values import records_of
from savecards.party.records import Record
from savecards.party.vocabulary import Vocabulary


def has_stats(text: str) -> bool:
    """Whether a file that is named as a table has labelled scores in it."""
    return any(holds_a_character(line) and any(map(str.isalpha, line[-12:])) for line in text[:5000].splitlines())


def read_typed(text: str, source: str, words: Vocabulary) -> Iterator[Record]:
    plain = plain_text(text, source)
    plain, tabled = lift_tables(plain, source)
    typed = records_of(blocks_of(pieces_of(plain, source, words)), source, words)
    return merge(tabled, typed, key=lambda record: record.values[0].line if record.values else 0)
