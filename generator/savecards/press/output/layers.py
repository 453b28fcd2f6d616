"""Sheets as images. Drawing a plate is slow, so sheets that differ only in their values share one drawing of it."""

from collections import Counter
from collections.abc import Hashable

from savecards.press.output.pdf import Document, write_pdf
from savecards.press.output.png import Layers, png_pages
from savecards.press.press import Press
from savecards.press.sheets.imposition import Sheet

_MOST_GROUNDS = 16  # each is held as pixels


def write_images(document: Document, press: Press) -> list[bytes]:
    """A PNG of each sheet."""
    keys = [_ground_key(sheet) for sheet in document.sheets]
    shared = {key for key, count in Counter(filter(None, keys)).most_common(_MOST_GROUNDS) if count > 1}
    pages: list[Sheet] = []
    grounds: dict[Hashable, int] = {}
    images = []
    for sheet, key in zip(document.sheets, keys, strict=True):
        if key in shared and key not in grounds:
            grounds[key] = len(pages)
            pages.append(_only_plates(sheet))
        images.append(Layers(len(pages), grounds.get(key)))
        pages.append(sheet._replace(has_plates=key not in shared))
    return png_pages(write_pdf(document._replace(sheets=pages), press), images, press.track)


def _ground_key(sheet: Sheet) -> Hashable:
    """Equal for sheets with the same plates in the same places. None where a value lies under its plate."""
    if any(slot.is_behind for placement in sheet.placements for slot in placement.proof.face.slots):
        return None
    return sheet.size, tuple((proof.face, *place) for proof, *place in sheet.placements)


def _only_plates(sheet: Sheet) -> Sheet:
    emptied = [
        one._replace(proof=one.proof._replace(values=[""] * len(one.proof.values), inserts=()))
        for one in sheet.placements
    ]
    return sheet._replace(placements=emptied, guides=None)
