"""Whether a bonus is one that the character already has from another column."""

from enum import Enum, auto

from savecards.reading.characters.entry import Entry
from savecards.reading.words.lexicon import Lexicon, key_of
from savecards.reading.words.tokens import Tag
from savecards.rules.character import Bonus


class Sameness(Enum):
    SAME = auto()
    DIFFERENT = auto()
    UNSURE = auto()


def sameness(bonus: Bonus, entry: Entry, lexicon: Lexicon) -> Sameness:
    """One thing if the sizes match and the sources don't differ, and two if the signs or the sources do."""
    rivals = [
        other
        for other in (*entry.bonuses, *entry.found)[:200]
        if (other.to, bool(other.situation)) == (bonus.to, bool(bonus.situation))
        and other.origin != bonus.origin
        and not other.secret
        and (other.amount > 0) == (bonus.amount > 0)
        and key_of(other.situation) == key_of(bonus.situation)
        and not _differ(other.source, bonus.source, lexicon)
    ]
    # A bonus with no source stands for one thing, so it can't be both the ring and the cloak.
    spent = [one for one in entry.counted_once if one[:2] == bonus[:2] and _differ(one.source, bonus.source, lexicon)]
    if spent and len([one for one in rivals if not one.source]) <= len(spent):
        rivals = [one for one in rivals if one.source]
    if any(other.amount == bonus.amount for other in rivals):
        return Sameness.SAME
    return Sameness.UNSURE if rivals else Sameness.DIFFERENT


def _differ(one: str, other: str, lexicon: Lexicon) -> bool:
    (kinds, words), (other_kinds, other_words) = (lexicon.remember(_kinds_and_words, source) for source in (one, other))
    if kinds and other_kinds:
        return kinds.isdisjoint(other_kinds)
    return bool(words and other_words) and words.isdisjoint(other_words)


def _kinds_and_words(source: str, lexicon: Lexicon) -> tuple[set[str], set[str]]:
    """A ring is a ring in any words. "Magic item" names no source."""
    tokens = [
        token for token in lexicon.tokens(source) if not token.has(Tag.QUALIFIER, Tag.FILLER, Tag.OF, "field.items")
    ]
    kinds = {kind for token in tokens for tag in (Tag.ITEM, Tag.PROTECTIVE) for kind in token.meanings(tag)}
    return kinds, {word for token in tokens for word in key_of(token.text).split() if len(word) > 2}
