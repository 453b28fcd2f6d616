"""The options of printing, as the library and the commands spell them."""

import math
from collections.abc import Callable, Mapping, Sequence
from enum import StrEnum
from functools import partial
from typing import Any

from savecards.common.errors import UserError, did_you_mean, refusal
from savecards.common.text import listing, quote
from savecards.folders.layout import SETTINGS, key_of
from savecards.press.page import Theme
from savecards.press.sheets.grid import Backs
from savecards.press.sizes import CARDS, PANELS, PAPERS, Size, custom_size
from savecards.reading.words.fields import MAX_CHARACTERS

MAX_OFFSET_MM = 20
MAX_BLEED_MM = 10
MAX_COPIES = 100
MAX_KITS = 1000
MAX_WEB_PAGES = 5000
MAX_CARDS = MAX_CHARACTERS  # once they are multiplied
DUPLEX = (Backs.LONG_EDGE, Backs.SHORT_EDGE)
BACKS = (Backs.NONE, *DUPLEX, Backs.FOLD)
# For an option that neither the caller nor a party folder gives.
USUAL: Mapping[str, Any] = {
    "paper": "letter",
    "panel": "landscape",
    "back_offset": (0, 0),
    "bleed": 0,
    "blank": 0,
    "copies": 1,
    "split": False,
    "theme": "classic",
    "format": "pdf",
}


class Piece(StrEnum):
    KIT = "kit"
    CARDS = "cards"
    PARTY = "party"
    REFERENCE = "reference"
    SCREEN = "screen"
    ODDS = "odds"
    TENTS = "tents"
    CALIBRATE = "calibrate"


WITH_CARDS = (Piece.KIT, Piece.CARDS)
NEED_A_CHARACTER = (*WITH_CARDS, Piece.PARTY, Piece.TENTS)  # though blank cards will do for cards


class Format(StrEnum):
    PDF = "pdf"
    PNG = "png"
    HTML = "html"  # only for cards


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


def as_choice[Choice: StrEnum](option: str, value: object, choices: Sequence[Choice]) -> Choice:
    for choice in choices:
        if str(value).lower() == choice:
            return choice
    raise refusal(option, f"{quote(value)}: expected {listing(choices, 'or')}.{did_you_mean(str(value), choices)}")


def as_size[Named: Size | SizeWord](option: str, value: object, choices: Mapping[str, Named]) -> Named | Size:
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


def as_blanks(value: object) -> int:
    return _whole_number("blank", value, 0, MAX_CHARACTERS)


def as_copies(value: object) -> int:
    return _whole_number("copies", value, 1, MAX_COPIES)


def format_in(options: Mapping[str, Any]) -> str:
    """Unchecked: `render` tells of a slip."""
    return str(options.get("format", Format.PDF)).lower()


CHECKS: Mapping[str, Callable[[object], object]] = {
    "paper": partial(as_size, "paper", choices=PAPER_CHOICES),
    "size": partial(as_size, "size", choices=CARD_CHOICES),
    "panel": partial(as_size, "panel", choices=PANEL_CHOICES),
    "backs": partial(as_choice, "backs", choices=BACKS),
    "theme": partial(as_choice, "theme", choices=list(Theme)),
    "format": partial(as_choice, "format", choices=list(Format)),
    "back_offset": as_offset,
    "bleed": as_bleed,
    "blank": as_blanks,
    "copies": as_copies,
}


def check_kept(kept: Mapping[str, object]) -> None:
    """A party folder's options, so that a slip is told with its file."""
    for name in (name for name in kept if name in CHECKS):
        try:
            CHECKS[name](kept[name])
        except UserError as error:
            raise refusal(SETTINGS, f"{key_of(name)} {error.problems[0].message}") from None


def _whole_number(option: str, value: object, low: int, high: int) -> int:
    if type(value) is not int or not low <= value <= high:
        raise refusal(option, f"{quote(value)}: expected a whole number from {low} to {high:,}.")
    return value


def _millimetres(option: str, value: object, form: str, count: int, low: float, high: float) -> list[float]:
    parts = value if isinstance(value, tuple | list) else str(value).split(",")
    try:
        numbers = [float(str(part).replace("−", "-").strip().removesuffix("mm")) for part in parts]
    except ValueError:
        numbers = [math.nan]
    if len(numbers) != count or not all(low <= number <= high for number in numbers):
        raise refusal(option, f"{quote(value)}: expected {form} in millimetres, from {low} to {high}.")
    return numbers
