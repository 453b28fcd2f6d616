"""Save cards: full and short fronts, backs, and the players' face of a tent."""

from functools import cache

from savecards.pieces import wording
from savecards.pieces.card_design import CardDesign
from savecards.pieces.page import Page, Rich, Span
from savecards.rules.character import Character
from savecards.rules.dcc import Dcc
from savecards.rules.targets import Targets, level_step, targets_of
from savecards.rules.variant import Variant
from savecards.text import figure

_BLANK_LABELS = {"name": "Name", "description": "Class and level", "owner": "Player", "vitals": "hp ___ AC ___"}


def front(character: Character, rules: Variant, design: CardDesign) -> Page:
    targets = targets_of(character, rules)
    values = _common(character, rules, design, targets)
    if design.short:
        values["saves"] = _save_strip(character, rules, targets)
        remarks = values["remarks"] = wording.remarks(character, rules, wording.exceptions(targets, rules))
        # The hazards take the room that the remarks don't need.
        spare = len(str(remarks)) <= (110 if design.wide else 45) and (design.wide or len(rules.saves) <= 3)
        values["legend"] = _legend(rules) if design.detail and spare else {}
        return _page("card-short.html", values, character, design)
    values["remarks"] = wording.remarks(character, rules)
    if isinstance(rules, Dcc):
        values["saves"] = [_save_block(save, rules, targets) for save in rules.saves]
        return _page("card-dcc.html", values, character, design)
    values["saves"] = _save_strip(character, rules, targets)
    values["hazards"] = _hazard_rows(rules, targets)
    return _page("card-granular.html", values, character, design)


def back(character: Character, rules: Variant, design: CardDesign) -> Page:
    targets = targets_of(character, rules)
    count = 3 if design.short else 5
    level = character.level
    first = None if level is None else max(0, min(level - count // 2, max(level, rules.top_level) - count + 1))
    levels = [None if first is None else first + step for step in range(count)]
    values = _common(character, rules, design, targets)
    values["levels"] = [(one, one is not None and one == level) for one in levels]
    values["saves"] = [
        (
            save,
            wording.save_target(targets, save) if targets.saves else "",
            "" if save not in targets.saves else _working(targets, save, design),
            [(_target_at(character, rules, targets, save, one), one is not None and one == level) for one in levels],
        )
        for save in rules.saves
    ]
    values["differences"] = ", ".join(
        wording.unbroken(f"{name} {figure(target.value)} = {save} {wording.difference(target, targets.saves[save])}")
        for name, own in targets.exceptions.items()
        for save, target in own.items()
    )
    scored = isinstance(rules, Dcc) and not design.short
    values["scores"] = [(key, character.scores.get(key)) for key in rules.abilities] if scored else []
    return _page("card-back.html", values, character, design)


def tent_face(character: Character, rules: Variant, design: CardDesign) -> Page:
    values = {
        "name": wording.shown_name(character),
        "unnamed": not character.name,
        "description": wording.description(character),
        "player": character.player,
    }
    return _page("tent.html", values, character, design)


def _page(template: str, values: dict[str, object], character: Character, design: CardDesign) -> Page:
    about = character.label if character.name or character.number else "Blank card"
    return Page(template, values, design.frame, about, character.party or about)


def _common(character: Character, rules: Variant, design: CardDesign, targets: Targets) -> dict[str, object]:
    own = {
        "character": character,
        "name": wording.shown_name(character),
        "unnamed": not character.name,
        "blank": not targets.saves,
        "description": wording.description(character),
        "vitals": wording.joined(character.hp and f"hp {character.hp}", character.ac and f"AC {character.ac}"),
        "owner": wording.joined(character.player, character.party),
    }
    if not targets.saves:
        own |= _BLANK_LABELS
    elif design.short and not design.wide:
        # The foot of a narrow card has room only for its owner.
        own |= {
            "description": wording.joined(str(own["description"]), wording.unbroken(str(own["vitals"]))),
            "vitals": "",
        }
    return _fixed(rules, design) | own


@cache
def _fixed(rules: Variant, design: CardDesign) -> dict[str, object]:
    rule, rule_detail = wording.rule_line(rules)
    shape = f"{'short' if design.short else 'full'} {'wide' if design.wide else 'tall'} detail-{design.detail}"
    return {
        "classes": f"{rules.name} {shape}{' roomy' * (design.detail > 0 and not design.short)}",
        "short": design.short,
        "wide": design.wide,
        "detail": design.detail,
        "chances": design.detail and design.frame.rems(design.frame.largest_rem)[0] > 24.5,
        "rule": rule,
        "rule_detail": rule_detail,
        "roll_limits": wording.roll_limits(rules) if rules.highest_roll_fails or rules.lowest_roll_succeeds else "",
        "house": rules.house,
    }


def _save_strip(character: Character, rules: Variant, targets: Targets) -> list[tuple[str, str, bool]]:
    primaries = rules.primaries(character)
    return [
        (save, wording.save_target(targets, save) if targets.saves else "", save in primaries) for save in rules.saves
    ]


@cache
def _legend(rules: Variant) -> dict[str, str]:
    return {save: ", ".join(map(wording.unbroken, hazards)) for save, _, hazards in wording.hazards_by_save(rules)}


def _hazard_rows(rules: Variant, targets: Targets) -> list[tuple[str, ...]]:
    usual = {save: (target.value,) for save, target in targets.saves.items()}
    return [
        _hazard_row(rules, name, usual.get(hazard.saves[0], ()))
        if len(hazard.saves) == 1 and name not in targets.exceptions
        else _hazard_row(rules, name, tuple(targets.against(name, save).value for save in hazard.saves if usual))
        for name, hazard in rules.hazards.items()
    ]


@cache
def _hazard_row(rules: Variant, name: str, numbers: tuple[int, ...]) -> tuple[str, ...]:
    hazard = rules.hazards[name]
    odds = "/".join(str(rules.percent(number, rules.die)) for number in numbers)
    success, saves = hazard.success.partition(",")[0], "/".join(hazard.saves)
    return name, success, saves, hazard.covers, "/".join(map(figure, numbers)), odds and f"{odds}%"


def _save_block(save: str, rules: Dcc, targets: Targets) -> tuple[object, ...]:
    target = targets.saves.get(save)
    own = tuple((name, saves[save].value) for name, saves in targets.exceptions.items() if save in saves)
    return (
        rules.saves[save],
        figure(target.value) if target else "",
        wording.short_working(target) if target else f"{rules.base} +",
        _hazard_list(rules, save, own),
        _longest_hazard_list(rules, save),
        _odds(rules, target.value if target else None),
    )


@cache
def _hazard_list(rules: Variant, save: str, own_numbers: tuple[tuple[str, int], ...]) -> Rich:
    numbers = dict(own_numbers)
    spans = []
    for hazard in rules.hazards_under(save):
        differs = hazard.name in numbers
        label = hazard.label(save) + (f" {figure(numbers[hazard.name])}" if differs else "")
        spans += [Span(wording.unbroken(label), differs), Span(", ")]
    return Rich(spans[:-1])


@cache
def _longest_hazard_list(rules: Variant, save: str) -> str:
    return str(_hazard_list(rules, save, tuple((name, 20) for name in rules.hazards)))


@cache
def _odds(rules: Variant, target: int | None) -> list[list[Rich]]:
    chances = [
        Rich([Span(f"d{sides} "), Span("" if target is None else f"{rules.percent(target, sides)}%", True)])
        for sides in rules.dice
    ]
    return [chances] if len(chances) <= 4 else [chances[:3], chances[3:]]


def _working(targets: Targets, save: str, design: CardDesign) -> str:
    target = targets.saves[save]
    return (
        wording.bare_working(target)
        if design.short and not design.wide
        else wording.working(target).replace(" score", "")
    )


def _target_at(character: Character, rules: Variant, targets: Targets, save: str, level: int | None) -> str:
    if level is None or save not in targets.saves:
        return ""
    step = 0 if level == character.level else level_step(character, rules, save, level)
    return "" if step is None else figure(targets.saves[save].value + step)
