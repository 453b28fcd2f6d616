"""What each of a piece's images is called."""

import re
from collections.abc import Iterable, Iterator

from savecards.pieces.order import Job
from savecards.press.sheets.grid import Backs
from savecards.printing.options import Piece

_WINDOWS_DEVICES = re.compile(r"con|prn|aux|nul|com\d|lpt\d")


def _titles(piece: Piece, job: Job) -> Iterator[str]:
    for number, sheet in enumerate(job.sheets, 1):
        about = sheet.placements[0].proof.about
        if job.backs is Backs.TENT:
            yield f"{about} tent"
        elif piece is not Piece.CARDS:
            yield f"{piece} page {number}"
        elif job.backs.is_duplex and number % 2 == 0:
            yield f"{about} back"
        else:
            yield about


def image_names(piece: Piece, job: Job, taken: Iterable[str]) -> Iterator[str]:
    """Names that are safe on any system, and unique even where case is ignored."""
    used = set(taken)
    counts: dict[str, int] = {}
    for title in _titles(piece, job):
        stem = "-".join(re.findall(r"[^\W_]+", title.casefold()))[:50].strip("-") or "card"
        if _WINDOWS_DEVICES.fullmatch(stem):
            stem += "-card"
        name = f"{stem}.png"
        while name in used:
            counts[stem] = counts.get(stem, 1) + 1
            name = f"{stem}-{counts[stem]}.png"
        used.add(name)
        yield name
