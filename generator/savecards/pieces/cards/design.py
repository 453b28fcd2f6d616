"""How much a card of a given size may hold. The richest design that fits is used."""

from enum import StrEnum
from typing import NamedTuple

from savecards.press.page import Frame
from savecards.press.sizes import CARDS, MM, SHORT_CARDS, Size

SAFE_ZONE = 3.3 * MM
_POKER_REM = 7.0
_NAMES_WIDTH = 27  # in rem: on a narrower short card, the hazards' names would be cut


class Detail(StrEnum):
    """From the plainest. The values are classes in the stylesheet."""

    DENSE = "dense"  # for house rules with many hazards; a short card names none
    PLAIN = "plain"
    ROOMY = "roomy"  # larger numbers, and the odds of each die
    DESCRIBED = "described"  # adds what each hazard covers


class CardDesign(NamedTuple):
    frame: Frame
    is_short: bool  # it has the saves, and not a line for each hazard
    is_wide: bool
    detail: Detail

    @property
    def is_mini(self) -> bool:
        return self.is_short and not self.is_wide

    @property
    def names_hazards(self) -> bool:
        """Where it doesn't, a hazard's own target must be told in the remarks."""
        return not self.is_short or self.detail is not Detail.DENSE


def designs(size: Size, least_rem: float) -> list[CardDesign]:
    """Richest first."""
    found = []
    if size.name not in SHORT_CARDS:
        found += _designs(size, least_rem, is_short=False)
    if size.name in SHORT_CARDS or size.name not in CARDS:
        found += _designs(size, least_rem, is_short=True)
    return found


def back_designs(size: Size, least_rem: float, front: CardDesign) -> list[CardDesign]:
    """A back needs other room than its front, and so has its own design."""
    found = [design for design in designs(size, least_rem) if design.is_short or not front.is_short]
    if front.is_mini:
        return [front._replace(detail=Detail.PLAIN), *found]
    return found


def _designs(size: Size, least_rem: float, is_short: bool) -> list[CardDesign]:
    is_wide = size.width > size.height
    model = CARDS["poker"]
    if is_short:
        model = CARDS["business" if is_wide else "mini"]
    if is_wide:
        model = model.landscape()
    growth = min(size.width / model.width, size.height / model.height)
    # Type grows more slowly than the card, which leaves a big card room for more. Only a tall one has more to say.
    type_growth = growth if is_short or is_wide or growth > 2 else growth**0.55
    rem = max(least_rem, round(_POKER_REM * type_growth, 1))
    frame = Frame(size, SAFE_ZONE * max(1, min(growth, 1.5)), rem, least_rem)

    details = [Detail.PLAIN, Detail.DENSE]
    if not is_short and not is_wide:
        # How much larger than a poker card it is, for the size of its type.
        spare_height = size.height / model.height / (rem / _POKER_REM)
        spare_width = size.width / model.width / (rem / _POKER_REM)
        if spare_height > 1.15:
            details.insert(0, Detail.ROOMY)
        if spare_height > 1.25 and spare_width > 1.2:
            details.insert(0, Detail.DESCRIBED)
    if is_short and (not is_wide or size.width - 2 * frame.margin < _NAMES_WIDTH * least_rem):
        details = [Detail.DENSE]
    return [CardDesign(frame, is_short, is_wide, detail) for detail in details]
