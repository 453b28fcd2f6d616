"""What each of a monster's boxes for hit points starts with."""

import re
from typing import NamedTuple

MOST_BOXES = 100  # an army gets no box for each
_MOST_LETTERS = 5  # in one of several boxes
_NUMBER = r"\d{1,3}(?: ?/ ?\d{1,3})?"  # "12", or "12 / 17" for one that is hurt
_WORD = r"[^\W\d_]+\.?"
# "9, 9, 7", "9, 9 and 7", "3 each"
_LIST = re.compile(rf"{_NUMBER}(?:(?:[,;] ?| | ?,? {_WORD} ){_NUMBER})*(?: ?{_WORD})?")


class HitPoints(NamedTuple):
    boxes: tuple[str, ...]
    unread: str  # hp that suit no box, such as "1d6", and so are printed as typed


def hit_points(typed: str, count: int) -> HitPoints:
    numbers = [one.replace(" ", "") for one in re.findall(_NUMBER, typed)] if _is_a_list(typed) else []
    count = min(max(count, len(numbers), 1), MOST_BOXES)
    if count > 1 and max(map(len, numbers), default=0) > _MOST_LETTERS:
        numbers = []
    boxes = numbers * count if len(numbers) == 1 else [*numbers, *[""] * count]
    return HitPoints(tuple(boxes[:count]), "" if numbers else typed)


def _is_a_list(typed: str) -> bool:
    # A word between just two numbers may as well mean "of" or "to".
    is_doubtful = re.fullmatch(rf"{_NUMBER} {_WORD} {_NUMBER}", typed)
    return bool(_LIST.fullmatch(typed)) and not is_doubtful
