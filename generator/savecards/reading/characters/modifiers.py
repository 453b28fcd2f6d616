"""B/X sheets list each score's modifier. A target has the score itself, so these are no bonuses."""

import re

from savecards.reading.characters.entry import Entry
from savecards.reading.words.tokens import Tag, has_any

_BANDS = (4, 6, 9, 13, 16, 18)  # the lowest score for each modifier from -2 to +3


def modifier_of(entry: Entry, ability: str) -> int | None:
    digits = re.match(r"\d\d?", entry.text(ability))
    return sum(int(digits[0]) >= lowest for lowest in _BANDS) - 3 if digits else None


def is_wisdoms_modifier(entry: Entry, text: str, amount: int) -> bool:
    """Sheets give it as a save against magic."""
    tokens = entry.record.lexicon.tokens(text)
    is_for_magic = any("spells" in token.meanings(Tag.BOOK_SAVE) or token.has(Tag.SCORE) for token in tokens)
    return is_for_magic and not has_any(tokens, Tag.ITEM, Tag.PROTECTIVE) and amount == modifier_of(entry, "wis")
