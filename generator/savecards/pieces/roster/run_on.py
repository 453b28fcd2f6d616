"""What a row has no room for runs on in lines under it, so that nothing is cut."""

from collections.abc import Sequence
from itertools import groupby

from savecards.pieces.remarks import Fits, Remark, as_text
from savecards.pieces.words import Words, rich_joined
from savecards.press.values import Rich


def split_to_fit(facts: Sequence[Rich], fits: Fits) -> tuple[Rich, Sequence[Rich]]:
    """As many of the first facts as fit one slot, and the rest."""
    count = len(facts)
    while count and not fits(rich_joined(facts[:count])):
        count -= 1
    return rich_joined(facts[:count]), facts[count:]


def by_label(remarks: Sequence[Remark], say: Words) -> list[Rich]:
    return [as_text(list(group), say) for _, group in groupby(remarks, lambda remark: remark.label)]
