"""Phrases about a character or the rules that more than one piece uses."""

from collections.abc import Iterable, Sequence
from functools import cache

from savecards.pieces.page import Rich, Span
from savecards.rules.character import ALL_SAVES, Character
from savecards.rules.dcc import Dcc
from savecards.rules.targets import Target, Targets
from savecards.rules.variant import Variant
from savecards.text import figure, signed

DASH = "–"
NO_BREAK = "\u00a0"


def unbroken(text: str) -> str:
    return text.replace(" ", NO_BREAK)


def joined(*parts: str) -> str:
    return " · ".join(filter(None, parts))


def shown_name(character: Character) -> str:
    return character.name or (f"#{character.number}" if character.number else "")


def description(character: Character) -> str:
    """Such as "Level 3 fighter"."""
    if character.level is None:
        return joined(character.class_name[:1].upper() + character.class_name[1:], character.occupation)
    return joined(f"Level {character.level} {character.class_name}".strip(), character.occupation)


def save_target(targets: Targets, save: str) -> str:
    return figure(targets.saves[save].value) if save in targets.saves else DASH


def working(target: Target) -> str:
    """Such as "13 score + 3 level"."""
    first, *rest = target.terms
    start = figure(first.amount) + ("" if first.label == "base" else f" {first.label}")
    return " ".join([start, *(unbroken(f"{_operation(term.amount)} {term.label}") for term in rest)])


def short_working(target: Target) -> str:
    """Such as "10 + 3"."""
    base = target.terms[0].amount
    return f"{base} {_operation(target.value - base)}"


def bare_working(target: Target) -> str:
    """Such as "13+3+1"."""
    return figure(target.terms[0].amount) + "".join(signed(term.amount) for term in target.terms[1:])


def difference(target: Target, usual: Target) -> str:
    return _operation(target.value - usual.value)


def _operation(amount: int) -> str:
    return f"{'−' if amount < 0 else '+'} {abs(amount)}"


def exceptions(targets: Targets, rules: Variant) -> str:
    """The hazards whose targets differ from their saves', such as "Poison 22"."""
    entries = []
    for name, own in targets.exceptions.items():
        for save, target in own.items():
            label = rules.hazards[name].label(save)
            label += f" ({save})" if len(own) > 1 and label == name else ""
            entries.append(unbroken(f"{label} {figure(target.value)}"))
    return ", ".join(entries)


def remarks(character: Character, rules: Variant, differing: str = "", every_augur: bool = True) -> Rich:
    """Exceptions, bonuses, augur and notes, with the least needed last, where an ellipsis would fall."""
    bonuses = ", ".join(
        unbroken(
            f"{rules.saves.get(bonus.to, bonus.to) if bonus.to != ALL_SAVES else 'All saves'} {signed(bonus.amount)}"
        )
        + (f" ({bonus.source})" if bonus.source else "")
        for bonus in character.bonuses
        if bonus.source or not (differing and bonus.to in rules.hazards)  # the exception already says it
    )
    parts = [
        Span(differing, True),
        Span(bonuses, not differing),
        Span(_augur(character, rules, every_augur)),
        Span(character.notes),
    ]
    return lines(parts)


def lines(parts: Iterable[Span]) -> Rich:
    spans = [span for span in parts if span.text]
    return Rich([Span(span.text + "\n", span.strong) for span in spans[:-1]] + spans[-1:])


def _augur(character: Character, rules: Variant, even_idle: bool) -> str:
    if not character.augur or not isinstance(rules, Dcc):
        return ""
    name, size = character.augur
    effect = rules.augur_effect(character)
    if not even_idle and (size == 0 or not any(effect)):
        return ""
    if (footnote := effect.footnote) and size != 0:
        return f"{name}: {'birth Luck modifier' if size is None else signed(size)} {footnote}"
    return name if size is None else f"{name} ({signed(size)})"


@cache
def roll_limits(rules: Variant) -> str:
    """What the die's ends mean."""
    one_die = len(rules.dice) == 1
    sentences = []
    if rules.highest_roll_fails:
        sentences.append(f"A roll of {rules.die} always fails." if one_die else "The top face always fails.")
    elif one_die:
        sentences.append(f"{rules.die} or more cannot fail.")
    if rules.lowest_roll_succeeds:
        sentences.append("A roll of 1 always saves.")
    return " ".join(sentences)


@cache
def rule_line(rules: Variant) -> tuple[str, str]:
    bigger = "Dire threat: a bigger die." if rules.dice[-1] > rules.die else ""
    return f"Roll d{rules.die} at or under.", " ".join(filter(None, (bigger, roll_limits(rules))))


def hazards_by_save(rules: Variant) -> list[tuple[str, str, list[str]]]:
    """Each save that a hazard uses: its key, its name and its hazards."""
    return [
        (save, name, [hazard.label(save) for hazard in hazards])
        for save, name in rules.saves.items()
        if (hazards := rules.hazards_under(save))
    ]


def by_party_and_player(characters: Sequence[Character]) -> dict[str, list[Character]]:
    """Parties, and players within them, in the order that they first appear."""
    parties: dict[str, dict[str, list[Character]]] = {}
    for character in characters:
        parties.setdefault(character.party, {}).setdefault(character.player.casefold(), []).append(character)
    return {party: [one for own in players.values() for one in own] for party, players in parties.items()}
