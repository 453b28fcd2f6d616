"""`cards --changed`: leaving out the cards that an output folder has had already."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from savecards import Party
from savecards.common.files import read_bytes
from savecards.printing import record


class Reprint(NamedTuple):
    party: Party  # those to print
    reasons: list[str]
    record: bytes  # once they are printed


def reprint(party: Party, options: Mapping[str, Any], record_file: Path, only_changed: bool) -> Reprint:
    printed = record.record_in(read_bytes(record_file), record_file) if record_file.exists() else {}
    cards = record.cards_of(party, options)
    new_record = record.as_bytes(printed | cards)
    if not only_changed:
        return Reprint(party, [], new_record)
    reasons = [record.why_changed(printed.get(key), facts) for key, facts in cards.items()]
    changed = [(one, why) for one, why in zip(party.characters, reasons, strict=True) if why]
    said = [f"{one.label}: {why}" for one, why in changed]
    return Reprint(replace(party, characters=[one for one, _ in changed]), said, new_record)
