"""The options of printing, as the library and the commands spell them."""

import math
from collections.abc import Mapping, Sequence
from enum import StrEnum
from typing import TypeVar

from savecards.common.errors import did_you_mean, refusal
from savecards.common.text import listing, quote
from savecards.press.sizes import CARDS, PANELS, PAPERS, Size, custom_size

Choice = TypeVar("Choice", bound=StrEnum)

MAX_OFFSET_MM = 20
MAX_BLEED_MM = 10


class Piece(StrEnum):
    KIT = "kit"
    CARDS = "cards"
    PARTY = "party"
    REFERENCE = "reference"
    SCREEN = "screen"
    ODDS = "odds"
    TENTS = "tents"
    CALIBRATE = "calibrate"


class Format(StrEnum):
    PDF = "pdf"
    PNG = "png"


class SizeWord(StrEnum):
    """A size that follows from another option."""

    CARD = "card"  # as paper: a page for each card
    LANDSCAPE = "landscape"  # as a panel: the whole paper
    PORTRAIT = "portrait"


PAPER_CHOICES: Mapping[str, Size | SizeWord] = {SizeWord.CARD: SizeWord.CARD, **PAPERS}
CARD_CHOICES: Mapping[str, Size] = CARDS
PANEL_CHOICES: Mapping[str, Size | SizeWord] = {
    SizeWord.LANDSCAPE: SizeWord.LANDSCAPE,
    SizeWord.PORTRAIT: SizeWord.PORTRAIT,
    **PANELS,
}
Named = TypeVar("Named", bound=Size | SizeWord)


def as_choice(option: str, value: object, choices: Sequence[Choice]) -> Choice:
    for choice in choices:
        if str(value).lower() == choice:
            return choice
    raise refusal(option, f"{quote(value)}: expected {listing(choices, 'or')}.{did_you_mean(str(value), choices)}")


def as_size(option: str, value: object, choices: Mapping[str, Named]) -> Named | Size:
    text = str(value).strip().lower()
    size = choices.get(text) or custom_size(text)
    if size is None:
        expected = f"{', '.join(choices)}, or WxH such as 63x88mm or 3x5in, from 25 to 1200 mm a side"
        raise refusal(option, f"{quote(value)}: expected {expected}.{did_you_mean(text, choices)}")
    return size


def as_bleed(value: object) -> float:
    return _millimetres("bleed", value, "a number", 1, 0, MAX_BLEED_MM)[0]


def as_offset(value: object) -> tuple[float, float]:
    right, down = _millimetres("back_offset", value, "X,Y", 2, -MAX_OFFSET_MM, MAX_OFFSET_MM)
    return right, down


def _millimetres(option: str, value: object, form: str, count: int, low: float, high: float) -> list[float]:
    parts = value if isinstance(value, tuple | list) else str(value).split(",")
    try:
        numbers = [float(str(part).replace("−", "-").strip().removesuffix("mm")) for part in parts]
    except ValueError:
        numbers = [math.nan]
    if len(numbers) != count or not all(low <= number <= high for number in numbers):
        raise refusal(option, f"{quote(value)}: expected {form} in millimetres, from {low} to {high}.")
    return numbers
