"""The tables and examples of the GM references and screens. Every number comes from the rules core."""

from collections.abc import Callable, Iterable
from itertools import groupby
from typing import TypeVar

from savecards.pieces import wording
from savecards.rules.character import Character
from savecards.rules.dcc import SAVE_ABILITY, Dcc
from savecards.rules.granular import Granular
from savecards.rules.targets import targets_of
from savecards.rules.variant import Variant
from savecards.text import figure, listing, signed

T = TypeVar("T")
_CONFUSABLE = (
    ("Breath Weapon", "Acid", "a black dragon’s acid"),
    ("Gaze Weapon", "Petrifaction", "a medusa’s stare"),
    ("Gaze Weapon", "Charm", "a vampire’s glance"),
)


def tables_of(rules: Variant) -> dict[str, object]:
    shared = {
        "variant_title": rules.title,
        "house": rules.house,
        "die": rules.die,
        "dice": rules.dice,
        "roll_limits": wording.roll_limits(rules),
        "by_save": wording.hazards_by_save(rules),
        "hazards": [
            (name, " or ".join(hazard.saves), hazard.success or wording.DASH, hazard.covers)
            for name, hazard in rules.hazards.items()
        ],
        "choices": [
            f"{name} is {listing((f'{save} to {way}' for save, way in hazard.ways.items()), 'or')}"
            for name, hazard in rules.hazards.items()
            if len(hazard.ways) > 1
        ],
    }
    if isinstance(rules, Dcc):
        return shared | _dcc(rules)
    assert isinstance(rules, Granular)
    return shared | _granular(rules)


def _bands(numbers: Iterable[int], value_of: Callable[[int], T]) -> list[tuple[int, int, T]]:
    runs = [(list(run), value) for value, run in groupby(numbers, value_of)]
    return [(run[0], run[-1], value) for run, value in runs]


def _span(low: int, high: int) -> str:
    return str(low) if low == high else f"{low}–{high}"


def _granular(rules: Granular) -> dict[str, object]:
    classes: dict[str, list[str]] = {}
    for name, prime_requisites in rules.classes.items():
        classes.setdefault(" + ".join(rules.counted_primaries(prime_requisites)) or "none", []).append(name)
    levels = _bands(
        range(rules.top_level + 1), lambda level: (rules.bonus_at(level, False), rules.bonus_at(level, True))
    )
    multiplied = {1: "the same", 2: "doubled", 3: "tripled"}.get(
        rules.primary_multiplier, f"×{rules.primary_multiplier}"
    )
    idle = set(rules.unused_abilities)
    return {
        "multiplied": multiplied + ("" if rules.multiply_past_name_level else f" up to level {rules.name_level}"),
        "level_bonuses": [(_span(low, high), signed(plain), signed(primary)) for low, high, (plain, primary) in levels],
        "primaries": [(abilities, ", ".join(names)) for abilities, names in classes.items()],
        "by_game": [
            f"A {name} has "
            + listing(f"{' + '.join(rules.counted_primaries(own))} in {game}" for game, own in games.items())
            for name, games in rules.classes_by_game.items()
        ],
        "unused": listing(rules.unused_abilities, "or") if idle else "",
        "idle_class": next((name for name, own in rules.classes.items() if own and idle.issuperset(own)), ""),
        "confusable": [
            f"{attack} is {source}, not {effect}"
            for source, effect, attack in _CONFUSABLE
            if source in rules.hazards and effect in rules.hazards
        ],
        "odds": [
            (target, f"{rules.percent(target, rules.die)}%") for target in range(max(1, rules.die - 19), rules.die + 1)
        ],
        "example": _example(
            rules,
            Character(
                rules.name, "Mertrand", _preferred("fighter", rules.classes), 3, dict.fromkeys(rules.abilities, 13)
            ),
            "Force",
        ),
    }


def _dcc(rules: Dcc) -> dict[str, object]:
    dcs = _bands(range(1, 41), rules.die_for_dc)
    scores = dict.fromkeys(SAVE_ABILITY.values(), 16)
    return {
        "base": rules.base,
        "bigger_dice": [f"d{sides}" for sides in rules.dice if sides > rules.die],
        "matching_dc": rules.matching_dc(),
        "save_abilities": {save: rules.abilities[ability] for save, ability in SAVE_ABILITY.items()},
        "effects": [f"{name}: {hazard.success}" for name, hazard in rules.hazards.items() if hazard.success],
        "odds": [
            (figure(target), _roll_high(rules, target), [f"{rules.percent(target, sides)}%" for sides in rules.dice])
            for target in range(max(1, rules.base - 7), max(1, rules.base - 7) + 18)
        ],
        "dc_dice": [
            (
                "any" if len(dcs) == 1 else f"to {high}" if low == 1 else f"{low}+" if high == 40 else _span(low, high),
                f"d{die}",
            )
            for low, high, die in dcs
        ],
        "dc_save_modifier": signed(rules.dc_save_modifier),
        "progressions": [
            ("Level", *rules.progressions),
            *(
                (level, *(signed(steps[level]) for steps in rules.progressions.values()))
                for level in range(rules.top_level + 1)
            ),
        ],
        "classes": [
            ("Class", *rules.saves.values()),
            *((name, *(own[save] for save in rules.saves)) for name, own in rules.classes.items()),
        ],
        "modifiers": [
            (_span(low, high), signed(modifier) if modifier else "0")
            for low, high, modifier in _bands(rules.score_range, rules.modifiers.__getitem__)
        ],
        "augurs": [(name, reach) for name in rules.augurs if (reach := _augur_reach(rules, name))],
        "example": _example(
            rules, Character(rules.name, "Odda", _preferred("halfling", rules.classes), 2, scores), "Falling"
        ),
    }


def _roll_high(rules: Dcc, target: int) -> str:
    least = rules.roll_high(target)
    return f"{least}+" if least <= rules.die else wording.DASH


def _augur_reach(rules: Dcc, name: str) -> str:
    saves, hazard, footnote = rules.augurs[name]
    reach = ["all three saves"] if len(saves) == len(rules.saves) else [rules.saves[save] for save in saves]
    return ", ".join(filter(None, [*reach, hazard and f"{hazard} only", footnote and f"saves {footnote}"]))


def _preferred(name: str, known: Iterable[str]) -> str:
    return name if name in known else next(iter(known), "")


def _example(rules: Variant, character: Character, hazard_name: str) -> dict[str, object]:
    if not character.class_name:
        character = character._replace(level=0)
    hazard = rules.hazards[_preferred(hazard_name, rules.hazards)]
    save = hazard.saves[0]
    ability = SAVE_ABILITY.get(save, save)
    target = targets_of(character, rules).against(hazard.name, save)
    return {
        "name": character.name,
        "description": wording.description(character).lower(),
        "ability": rules.abilities[ability],
        "score": character.scores[ability],
        "hazard": hazard.name,
        "save": rules.saves[save],
        "working": wording.working(target),
        "target": figure(target.value),
        "odds": listing(f"{rules.percent(target.value, sides)}% on a d{sides}" for sides in rules.dice),
    }
