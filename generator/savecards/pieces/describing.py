"""What more than one piece says about a character or the rules."""

from savecards.common.text import capitalised, figure, signed
from savecards.pieces.phrases import Phrase
from savecards.pieces.words import DASH, Words, joined, rich_joined, unbroken
from savecards.press.values import Icon, Rich, Span
from savecards.rules.character import Character
from savecards.rules.targets import Target, Term, TermKind
from savecards.rules.variant import Hazard, Success, Variant

_HAZARD_ICON = "targeted"
_CLASS_ICON = "shield"
_PEASANT_ICON = "torch"
_MONSTER_ICON = "monster-skull"
NARROWER_IMMUNITY = "*"  # ties a hazard's target to the remark that names the immunity
_NEARLY_SURE = 2  # a target this far below the die's top is sure after a small bonus
_TERMS = {
    TermKind.SCORE: Phrase.SCORE_TERM,
    TermKind.LEVEL: Phrase.LEVEL_TERM,
    TermKind.PRIMARY_LEVEL: Phrase.PRIMARY_LEVEL_TERM,
    TermKind.CLASS: Phrase.CLASS_TERM,
    TermKind.MODIFIER: Phrase.MODIFIER_TERM,
    TermKind.AUGUR: Phrase.AUGUR_TERM,
    TermKind.GIVEN: Phrase.GIVEN_TERM,
    TermKind.BOOK: Phrase.BOOK_TERM,
    TermKind.BONUS: Phrase.BONUS_TERM,
}
_SUCCESSES = {
    Success.HALF: Phrase.HALF,
    Success.HALF_ROUNDED_DOWN: Phrase.HALF_ROUNDED_DOWN,
    Success.NEGATES: Phrase.NEGATES,
    Success.PARTIAL: Phrase.PARTIAL,
    Success.SPECIAL: Phrase.SPECIAL,
}


def shown_name(character: Character) -> str:
    if character.name or not character.number:
        return character.name
    return f"#{character.number}"


def description(character: Character, say: Words) -> str:
    """Such as "Level 3 fighter"."""
    return joined(capitalised(calling(character, say)), character.occupation)


def descriptions(character: Character, say: Words) -> tuple[str, ...]:
    """In full, then for ever narrower places: "Fighter 3", "Level 3"."""
    callings = [calling(character, say)]
    class_name, level = character.class_name, character.level
    if level is not None and class_name:
        callings.append(say.text(Phrase.CLASS_AND_LEVEL_BRIEFLY, class_name=say.name(class_name), level=level))
    if level is not None and (not class_name or class_name in character.rules.class_names):
        callings.append(say.text(Phrase.LEVEL_ALONE, level=level))
    return tuple(joined(capitalised(one), character.occupation) for one in dict.fromkeys(callings))


def whole_descriptions(character: Character, say: Words) -> tuple[str, ...]:
    """Those that keep the class."""
    return descriptions(character, say)[:2]


def calling(character: Character, say: Words) -> str:
    """As it stands within a sentence."""
    class_name, level = say.name(character.class_name), character.level
    if level is None:
        return class_name
    if character.average and level == 0:
        return say.text(Phrase.SAVES_AS_A_HUMAN)
    if character.average:
        return say.text(Phrase.SAVES_AS, class_name=class_name, level=level)
    if class_name:
        return say.text(Phrase.LEVEL_AND_CLASS, class_name=class_name, level=level)
    return say.text(Phrase.LEVEL_ALONE, level=level)


def vitals(character: Character, say: Words) -> Rich:
    parts = []
    if character.hp:
        parts.append(say(Phrase.HIT_POINTS, hp=character.hp))
    if character.ac:
        parts.append(say(Phrase.ARMOUR_CLASS, ac=character.ac))
    return rich_joined(parts)


def emblem(character: Character) -> Icon:
    if character.level == 0 and not character.class_name:
        return Icon(_PEASANT_ICON)
    if character.stat_line and character.stat_line.hit_dice:
        return Icon(_MONSTER_ICON)
    if character.average:
        return Icon(_CLASS_ICON)  # it may be a sergeant or an ogre
    if not character.scores and not character.class_name:
        return Icon(_MONSTER_ICON if character.ac else _CLASS_ICON)
    return Icon(character.rules.class_icons.get(character.class_name, _CLASS_ICON))


def save_target(character: Character, save: str) -> str:
    target = character.working.saves.get(save)
    return DASH if target is None else figure(target.value)


def hazard_target(character: Character, hazard: str, save: str, say: Words) -> str:
    """Such as "17", or "immune"."""
    if character.is_immune_to(hazard):
        return say.text(Phrase.IMMUNE)
    is_partly_immune = any(one.hazard == hazard for one in character.immunities)
    return figure(character.working.against(hazard, save).value) + (NARROWER_IMMUNITY if is_partly_immune else "")


def names_of_exceptions(character: Character) -> set[str]:
    """The hazards that have a target of their own, or an immunity."""
    return {*character.working.exceptions, *[one.hazard for one in character.immunities]}


def own_targets(character: Character, save: str, say: Words) -> dict[str, str]:
    """By hazard: what stands in place of this save's target."""
    if not (names := names_of_exceptions(character)):
        return {}
    own = [hazard.name for hazard in character.rules.hazards_under(save) if hazard.name in names]
    return {name: hazard_target(character, name, save, say) for name in own}


def working(target: Target, say: Words) -> str:
    """Such as "13 score + 3 level"."""

    def named(term: Term, amount: str) -> str:
        if term.kind is TermKind.BASE:
            return amount
        return unbroken(say.text(_TERMS[term.kind], amount=amount, ability=say.name(term.ability)))

    first, *rest = target.terms
    return " ".join([named(first, figure(first.amount)), *(named(term, operation(term.amount)) for term in rest)])


def bare_working(target: Target) -> str:
    """Such as "13+3+1"."""
    return figure(target.terms[0].amount) + "".join(signed(term.amount) for term in target.terms[1:])


def operation(amount: int) -> str:
    return f"{'−' if amount < 0 else '+'} {abs(amount)}"


def hazard_icon(hazard: Hazard) -> str:
    return hazard.icon or _HAZARD_ICON


def hazard_label(hazard: Hazard, save: str, say: Words) -> str:
    """Such as "Force (brace)"."""
    name = say.name(hazard.name)
    if save not in hazard.ways:
        return name
    return say.text(Phrase.HAZARD_BY_WAY, hazard=name, way=say.name(hazard.ways[save]))


def hazard_and_way(hazard: Hazard, save: str, say: Words) -> str:
    """For a list that isn't by save: where a hazard has several and names no way, the save stands in for it."""
    if len(hazard.saves) > 1 and save not in hazard.ways:
        return say.text(Phrase.HAZARD_BY_WAY, hazard=say.name(hazard.name), way=say.name(save))
    return hazard_label(hazard, save, say)


def hazard_with_target(hazard: Hazard, label: str, target: str) -> Span:
    return Span(unbroken(f"{label} {target}".strip()), True, hazard_icon(hazard))


def exceptional_hazards(character: Character, say: Words) -> list[Hazard]:
    names = (name for name in character.working.exceptions if not character.is_immune_to(name))
    return say.in_order(character.rules.hazards[name] for name in names)


def exceptions(character: Character, say: Words, briefly: bool = False) -> list[Span]:
    """The hazards whose targets differ from their saves', such as "Poison 22"."""
    spans = []
    for hazard in exceptional_hazards(character, say):
        own = character.working.exceptions[hazard.name]
        for save, target in own.items():
            label = say.short_name(hazard) if briefly else hazard_and_way(hazard, save, say)
            if briefly and len(own) > 1:
                label = say.text(Phrase.HAZARD_BY_WAY, hazard=label, way=say.name(save))
            spans.append(hazard_with_target(hazard, label, figure(target.value)))
    return spans


def success(hazard: Hazard, say: Words, briefly: bool = False) -> str:
    if hazard.success is Success.UNSAID:
        return ""
    is_shortened = briefly and hazard.success is Success.HALF_ROUNDED_DOWN
    return say.text(Phrase.HALF if is_shortened else _SUCCESSES[hazard.success])


def fixed_rolls(rules: Variant, say: Words) -> list[str]:
    """The house rules that make a roll fail or succeed by itself."""
    sentences = []
    if rules.highest_roll_fails:
        sentences.append(
            say.text(Phrase.HIGHEST_FAILS if len(rules.dice) == 1 else Phrase.TOP_FACE_FAILS, die=rules.die)
        )
    if rules.lowest_roll_succeeds:
        sentences.append(say.text(Phrase.LOWEST_SAVES))
    return sentences


def has_sure_targets(rules: Variant) -> bool:
    return len(rules.dice) == 1 and not rules.highest_roll_fails


def is_nearly_sure(character: Character) -> bool:
    """Whether any of its targets is high enough for "cannot fail" to be worth saying."""
    saves, own = character.working
    values = [target.value for targets in (saves, *own.values()) for target in targets.values()]
    return max(values, default=0) >= character.rules.die - _NEARLY_SURE


def roll_hint(rules: Variant, say: Words, may_be_sure: bool = True) -> str:
    """What else there is to know about the die."""
    if rules.dice[-1] > rules.die:
        return say.text(Phrase.BIGGER_DIE)
    return say.text(Phrase.SURE_TARGET, die=rules.die) if may_be_sure and has_sure_targets(rules) else ""


def roll_notes(rules: Variant, say: Words, may_be_sure: bool = True) -> str:
    return " ".join(filter(None, [roll_hint(rules, say, may_be_sure), *fixed_rolls(rules, say)]))
