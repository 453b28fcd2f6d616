"""How to work a target out, for a blank card."""

from savecards.pieces.phrases import Phrase
from savecards.pieces.words import Words
from savecards.press.values import Rich
from savecards.rules.variant import Variant
from savecards.rules.variants.dcc import Dcc
from savecards.rules.variants.granular import Granular


def formula_of(rules: Variant, say: Words) -> list[Rich]:
    if isinstance(rules, Dcc):
        return [say(Phrase.MODIFIER_FORMULA, base=rules.base)]
    if isinstance(rules, Granular):
        phrase = Phrase.LEVEL_BONUS_FORMULA if rules.multiply_past_name_level else Phrase.EARLY_LEVEL_BONUS_FORMULA
        level_bonus = say(
            phrase, name_level=rules.name_level, count=rules.levels_per_step, multiplier=rules.primary_multiplier
        )
        return [say(Phrase.SCORE_FORMULA), level_bonus]
    return []
