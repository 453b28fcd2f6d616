"""How much a card of a given size can hold, and in what type."""

from typing import NamedTuple

from savecards.pieces.page import Frame
from savecards.pieces.sizes import CARDS, MM, SHORT_CARDS, Size

SAFE_ZONE = 3.3 * MM
_POKER_REM = 7.0


class CardDesign(NamedTuple):
    frame: Frame
    short: bool
    wide: bool
    # 0 is the plainest. On a full card, 1 adds odds and lines for notes, and 2 what each hazard covers.
    # On a short card, 1 adds the hazards under each save.
    detail: int


def designs(size: Size, least_rem: float) -> list[CardDesign]:
    """The designs to try on a card of this size, richest first."""
    full, short = _design(size, least_rem, short=False), _design(size, least_rem, short=True)
    richest = [short] if size.name in SHORT_CARDS else [full] if size.name in CARDS else [full, short]
    return [design._replace(detail=detail) for design in richest for detail in range(design.detail, -1, -1)]


def _design(size: Size, least_rem: float, short: bool) -> CardDesign:
    wide = size.width > size.height
    natural = CARDS[("business" if wide else "mini") if short else "poker"]
    natural = natural.landscape() if wide else natural
    growth = min(size.width / natural.width, size.height / natural.height)
    # Type grows more slowly than the card, which leaves a big card room for more.
    rem = max(least_rem, round(_POKER_REM * (growth if short or growth > 2 else growth**0.55), 1))
    frame = Frame(size, SAFE_ZONE * max(1, min(growth, 1.5)), rem, least_rem)
    width, height = frame.rems(rem)
    detail = 1 if short else 0 if wide or height < 38 else 1 if width < 28 or height < 42 else 2
    return CardDesign(frame, short, wide, detail)
