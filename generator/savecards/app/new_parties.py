"""How a party starts: empty, or as a sample."""

import json
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from savecards.app.choices import ALWAYS_SHOWN, GAMES, score_columns
from savecards.app.document import Document, in_usual_order, new_id
from savecards.reading.export.rows import Row

_SAMPLES = Path(__file__).with_name("samples")


def holding(rows: Sequence[Row], headings: Sequence[str] = ()) -> Document:
    used = dict.fromkeys([*ALWAYS_SHOWN, *headings, *(heading for row in rows for heading in row)])
    document = Document().with_columns(in_usual_order(used))
    return document.with_cells({new_id(): row for row in rows})


def as_imported(rows: Sequence[Row]) -> Document:
    document = holding(rows)
    return replace(document, imported=document.rows)


def empty(game: str) -> Document:
    return holding([], score_columns(game))


def sample(game: str) -> Document:
    return holding(_sample_rows(game))


def is_a_sample(document: Document) -> bool:
    """Until someone types in it."""
    return any(list(document.rows.values()) == _sample_rows(game) for game in GAMES)


def _sample_rows(game: str) -> list[Row]:
    rows: list[Row] = json.loads((_SAMPLES / f"{game}.json").read_bytes())["characters"]
    return rows
