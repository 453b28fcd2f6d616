"""The tables that only the dcc variant has."""

from typing import NamedTuple

from savecards.common.text import figure, signed
from savecards.pieces.phrases import Phrase
from savecards.pieces.rules_pages.tables import (
    Across,
    Pair,
    bands,
    our_sentence,
    ours,
    span,
    worked_example,
)
from savecards.pieces.words import Words
from savecards.press.values import Rich
from savecards.rules.variant import LUCK_DIE
from savecards.rules.variants.dcc import TABLED_DCS, Dcc

_EXAMPLE_DC = 15
_EXAMPLE_MODIFIER = 2
_SHIFTED_DCS = (5, 8, 10, 12, 13, 14, 15, 16, 18, 20, 25)
_TABLED_MODIFIERS = range(-3, 8)


class DccTables(NamedTuple):
    base: int
    save_names: str
    dire_threat: str
    dc_dice: Across
    dc_note: str
    exact_dc: list[Rich]
    shift_rule: Rich
    dc_shifts: Across
    chances: Across
    luck: list[Rich]
    monsters: Rich
    classes: Across
    progressions: Across
    modifiers: Across
    augurs: list[Pair]
    example: Rich


def dcc_tables(rules: Dcc, say: Words) -> DccTables:
    bigger_dice = [say.text(Phrase.DIE_NAME, die=sides) for sides in rules.dice if sides > rules.die]
    example_target = rules.base + _EXAMPLE_MODIFIER
    saves = [say.name(name) for name in rules.saves.values()]
    return DccTables(
        base=rules.base,
        save_names=say.listing(saves, Phrase.THIS_OR_THAT),
        dire_threat=say.text(Phrase.DIRE_THREAT, dice=say.listing(bigger_dice, Phrase.THIS_OR_THAT))
        if bigger_dice
        else "",
        dc_dice=Across(
            [say.text(Phrase.DC), say.text(Phrase.DIE)],
            [
                [_dc_span(dcs, say), say.text(Phrase.DIE_NAME, die=die)]
                for dcs, die in bands(TABLED_DCS, rules.die_for_dc)
            ],
        ),
        dc_note=ours(f"{say.text(Phrase.DIE_FOR_DC, die=rules.die)} {say.text(Phrase.SPELL_CHECK)}"),
        exact_dc=[
            our_sentence(say(Phrase.EXACT_DC, even_dc=figure(rules.even_dc))),
            say(
                Phrase.EXACT_DC_EXAMPLE,
                target=example_target,
                dc=_EXAMPLE_DC,
                result=figure(example_target + rules.even_dc - _EXAMPLE_DC),
            ),
        ],
        shift_rule=say(Phrase.SHIFT_THE_TARGET, even_dc=figure(rules.even_dc)),
        dc_shifts=Across(
            [say.text(Phrase.DC), say.text(Phrase.TARGET)],
            [[str(dc), signed(rules.even_dc - dc)] for dc in _SHIFTED_DCS],
        ),
        chances=_chances(rules, say),
        luck=_luck(rules, say),
        monsters=say(Phrase.MODIFIER_MONSTERS, base=rules.base, save=say.name("FORT").title(), example=example_target),
        classes=Across(
            [say.text(Phrase.CLASS), *saves],
            [
                [say.name(name), *(say.name(own[save]) for save in rules.saves)]
                for name, own in rules.class_progressions.items()
            ],
        ),
        progressions=Across(
            [say.text(Phrase.LEVEL), *map(say.name, rules.progressions)],
            [
                [str(level), *(signed(steps[level]) for steps in rules.progressions.values())]
                for level in range(rules.top_level + 1)
            ],
        ),
        modifiers=Across(
            [say.text(Phrase.SCORE), say.text(Phrase.MODIFIER)],
            [
                [span(scores), signed(modifier) if modifier else "0"]
                for scores, modifier in bands(rules.score_range, rules.modifier)
            ],
        ),
        augurs=[Pair(say.name(name), reach) for name in rules.augurs if (reach := _augur_reach(rules, name, say))],
        example=worked_example(rules, say, "Odda", "halfling", 2, 16, "Falling"),
    )


def _dc_span(dcs: range, say: Words) -> str:
    if dcs == TABLED_DCS:
        return say.text(Phrase.ANY_DC)
    if dcs[0] == 1:
        return say.text(Phrase.UP_TO, number=dcs[-1])
    return f"{dcs[0]}+" if dcs[-1] == TABLED_DCS[-1] else span(dcs)


def _chances(rules: Dcc, say: Words) -> Across:
    targets = [rules.base + modifier for modifier in _TABLED_MODIFIERS]
    return Across(
        [say.text(Phrase.TARGET), *(say.text(Phrase.DIE_NAME, die=die) for die in rules.dice)],
        [[figure(target), *(str(rules.percent(target, die)) for die in rules.dice)] for target in targets],
    )


def _luck(rules: Dcc, say: Words) -> list[Rich]:
    sentences = [say(Phrase.LUCK_RULE, amount=rules.luck_per_point)]
    for name, worth in rules.class_luck.items():
        phrase = Phrase.CLASS_LUCK_DIE if worth == LUCK_DIE else Phrase.CLASS_LUCK
        sentences.append(say(phrase, class_name=say.name(name), amount=worth))
    return sentences


def _augur_reach(rules: Dcc, name: str, say: Words) -> str:
    saves, hazard, footnote = rules.augurs[name]
    reach = [say.name(rules.saves[save]) for save in saves]
    if len(saves) == len(rules.saves):
        reach = [say.text(Phrase.ALL_THE_SAVES)]
    if hazard:
        reach.append(say.text(Phrase.HAZARD_ONLY, hazard=say.name(hazard)))
    if footnote:
        reach.append(say.text(Phrase.SAVES_IN_A_CASE, situation=say.name(footnote)))
    return ", ".join(reach)
