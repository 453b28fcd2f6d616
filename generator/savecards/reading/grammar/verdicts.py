"""What can be said of one entry of a list."""

from enum import Enum, IntEnum, auto
from typing import NamedTuple

from savecards.rules.character import Bonus


class Setting(IntEnum):
    """What sort of list an entry is in."""

    BONUSES = auto()  # the user says that each is one
    ITEMS = auto()
    NOTE = auto()


class Verdict(Enum):
    UNDERSTOOD = auto()
    UNSURE = auto()  # a whole entry, with words that are not understood
    SENTENCE = auto()  # it speaks of a bonus among other things
    NOT_IN_USE = auto()
    NO_SIZE = auto()
    WRONG = auto()
    OTHER = auto()  # it is not about saves


class Reading(NamedTuple):
    text: str
    verdict: Verdict
    bonuses: tuple[Bonus, ...] = ()  # unless it is understood, what it would be if it did count
    why: str = ""  # the words that are not understood, or what is wrong
    instead: tuple[str, ...] = ()  # entries that might have been meant
    is_secret: bool = False
    says_saves: bool = True  # "Con +1" may be the score's modifier
