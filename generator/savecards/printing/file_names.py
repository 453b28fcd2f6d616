"""What images, players' pages and parties' folders are called."""

import re
import unicodedata
from collections.abc import Iterable, Iterator

from savecards.common.files import WINDOWS_DEVICES
from savecards.pieces.order import Job
from savecards.press.sheets.grid import Backs
from savecards.printing.options import Piece

_MOST_LETTERS = 50  # of up to four bytes each, where a name may have 255


def safe_names(titles: Iterable[str], ending: str, noun: str, taken: Iterable[str] = ()) -> Iterator[str]:
    """Names that are safe on any system, and unique even where case is ignored. `noun` stands in for no title."""
    used = {name.upper() for name in taken}
    counts: dict[str, int] = {}
    for title in titles:
        stem = file_stem(title) or noun
        if re.fullmatch(WINDOWS_DEVICES, stem):
            stem += f"-{noun}"
        name = stem + ending
        while name.upper() in used:
            counts[stem] = counts.get(stem, 1) + 1
            name = f"{stem}-{counts[stem]}{ending}"
        used.add(name.upper())
        yield name


def file_stem(title: str) -> str:
    """Its letters and digits, with the marks that Indian and other scripts write their vowels in."""
    folded = unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", title).casefold())
    kept = "".join(letter if unicodedata.category(letter)[0] in "LMN" else " " for letter in folded)
    words = [word for word in kept.split() if any(map(str.isalnum, word))]
    return "-".join(words)[:_MOST_LETTERS].strip("-")


def image_titles(piece: Piece, job: Job) -> Iterator[str]:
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
