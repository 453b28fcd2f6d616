"""`cards --changed`: leaving out the cards that an output folder has had already."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from savecards import Character, Party
from savecards.common.files import read_bytes
from savecards.printing import record
from savecards.printing.file_names import file_stem
from savecards.printing.options import Format, format_in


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
    to_print = _to_print([one for one, _ in changed], party.characters, format_in({**party.defaults, **options}))
    return Reprint(replace(party, characters=to_print), [f"{one.label}: {why}" for one, why in changed], new_record)


def _to_print(changed: Sequence[Character], everyone: Sequence[Character], file_format: str) -> Sequence[Character]:
    """Of two Brans the second is "bran-2", and alone it would take the first one's file."""
    if file_format == Format.PNG:
        stems = {file_stem(one.label) for one in changed}
        return [one for one in everyone if file_stem(one.label) in stems]
    return everyone if file_format == Format.HTML else changed


def differing_from_disk(files: Mapping[Path, bytes]) -> dict[Path, bytes]:
    def is_there(path: Path, content: bytes) -> bool:
        return path.is_file() and path.stat().st_size == len(content) and path.read_bytes() == content

    return {path: content for path, content in files.items() if not is_there(path, content)}
