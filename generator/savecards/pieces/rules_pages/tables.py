"""The tables and sentences of references and screens. Every number comes from the rules core.

A variant gets those of `RulesTables` for nothing. For more, it has a module beside this one, as `dcc.py`.
"""

from collections.abc import Callable, Iterable
from itertools import groupby
from typing import NamedTuple

from savecards.common.text import figure
from savecards.pieces import describing
from savecards.pieces.phrases import Phrase
from savecards.pieces.save_columns import book_save_name
from savecards.pieces.words import DASH, NO_BREAK, Words
from savecards.press.values import Rich, Span
from savecards.rules.character import Character
from savecards.rules.variant import Call, Hazard, Success, Variant
from savecards.rules.variants.granular import Granular

_CONFUSABLE = {
    Phrase.DRAGONS_ACID: ("Breath Weapon", "Acid"),
    Phrase.MEDUSAS_STARE: ("Gaze Weapon", "Petrifaction"),
    Phrase.VAMPIRES_GLANCE: ("Gaze Weapon", "Charm"),
}
_EXAMPLE_PENALTY = 2
_DAGGER = "†"


class Across(NamedTuple):
    """A table that reads across: each column has a cell for each heading."""

    headings: list[str]
    columns: list[list[str]]


class Pair(NamedTuple):
    label: str
    text: str


class HazardEntry(NamedTuple):
    name: str
    icon: str
    saves: str
    success: str
    covers: str
    book_save: str  # that a monster makes against it, where monsters save by the book


class SaveEntry(NamedTuple):
    key: str
    name: str
    ability: str  # where it isn't the save itself
    hazards: list[HazardEntry]


class Answer(NamedTuple):
    icon: str
    text: Rich


class CallEntry(NamedTuple):
    name: str
    answers: list[Answer]


class RulesTables(NamedTuple):
    hazards: list[HazardEntry]
    saves: list[SaveEntry]
    choices: list[str]
    confusable: list[str]
    effects: list[str]
    calls: list[CallEntry]
    call_notes: list[Rich]
    penalties: Rich
    roll_notes: str
    marked_roll_notes: str


def shared_tables(rules: Variant, say: Words) -> RulesTables:
    hazards = say.in_order(rules.hazards.values())

    def entry(hazard: Hazard, label: str) -> HazardEntry:
        saves = say.listing(map(say.name, hazard.saves), Phrase.THIS_OR_THAT)
        success = describing.success(hazard, say) or DASH
        return HazardEntry(
            label,
            describing.hazard_icon(hazard),
            saves,
            success,
            say.name(hazard.covers),
            _book_save(rules, hazard, say),
        )

    def save_entry(save: str) -> SaveEntry:
        ability = rules.ability_of(save)
        own = [entry(one, describing.hazard_label(one, save, say)) for one in hazards if save in one.saves]
        return SaveEntry(
            say.name(save),
            say.name(rules.saves[save]),
            "" if ability == save else say.name(rules.abilities[ability]),
            own,
        )

    return RulesTables(
        hazards=[entry(hazard, say.name(hazard.name)) for hazard in hazards],
        saves=[save_entry(save) for save in rules.saves if save not in rules.unused_saves],
        choices=_choices(rules, say),
        confusable=[
            say.text(phrase, source=say.name(source), effect=say.name(effect))
            for phrase, (source, effect) in _CONFUSABLE.items()
            if source in rules.hazards and effect in rules.hazards
        ],
        effects=[
            say.text(Phrase.HAZARDS_EFFECT, hazard=say.name(hazard.name), success=success)
            for hazard in hazards
            if (success := describing.success(hazard, say))
        ],
        calls=[_call_entry(call, rules, say) for call in rules.calls],
        call_notes=_call_notes(rules, say),
        penalties=say(Phrase.PENALTY_RULE, amount=_EXAMPLE_PENALTY * rules.penalty_step),
        roll_notes=describing.roll_notes(rules, say),
        marked_roll_notes=_marked_roll_notes(rules, say),
    )


def ours(text: str) -> str:
    """With the dagger that the page's foot explains. It clings to a sentence, so that it isn't taken for the next's."""
    return text + _DAGGER if text.endswith(".") else text + NO_BREAK + _DAGGER


def our_sentence(text: Rich) -> Rich:
    return Rich([*text, Span(_DAGGER)])


def _marked_roll_notes(rules: Variant, say: Words) -> str:
    """That a high target cannot fail is ours. The bigger die is the source's, and a fixed roll the house's."""
    hint = describing.roll_hint(rules, say)
    return " ".join([ours(hint) if describing.has_sure_targets(rules) else hint, *describing.fixed_rolls(rules, say)])


def _book_save(rules: Variant, hazard: Hazard, say: Words) -> str:
    if not isinstance(rules, Granular) or rules.uses_average_scores:
        return ""
    names = (book_save_name(rules.book_save_against(hazard.name, save), say) for save in hazard.saves)
    return say.listing(dict.fromkeys(names), Phrase.THIS_OR_THAT)


def _choices(rules: Variant, say: Words) -> list[str]:
    sentences = []
    for hazard in say.in_order(rules.hazards.values()):
        ways = [
            say.text(Phrase.WAY_TO_SAVE, save=say.name(save), way=say.name(way)) for save, way in hazard.ways.items()
        ]
        if len(ways) > 1:
            listed = say.listing(ways, Phrase.THIS_OR_THAT)
            sentences.append(say.text(Phrase.GM_CHOOSES, hazard=say.name(hazard.name), ways=listed))
    return sentences


def _call_entry(call: Call, rules: Variant, say: Words) -> CallEntry:
    usual_case = say.text(Phrase.BY_EFFECT) if call.by_effect else ""
    cases = [(call.hazard, usual_case), *((hazard, say.name(case)) for hazard, case in call.unless.items())]
    answers = [
        Answer(
            describing.hazard_icon(rules.hazards[name]), say(Phrase.HAZARD_IN_A_CASE, hazard=say.name(name), case=case)
        )
        for name, case in cases
    ]
    name = say.name(call.name)
    return CallEntry(ours(name) if call.is_ours else name, answers)


def _call_notes(rules: Variant, say: Words) -> list[Rich]:
    successes = {name: hazard.success for name, hazard in rules.hazards.items()}
    notes = []
    if "Poison" in successes and any(call.is_ours for call in rules.calls):
        notes.append(our_sentence(say(Phrase.BY_WHAT_IT_IS, hazard=say.name("Poison"))))
    if Success.HALF in successes.values():
        notes.append(our_sentence(say(Phrase.CANNOT_BE_HALVED)))
    if successes.get("Spell") is Success.NEGATES:
        notes.append(say(Phrase.FIREBALL, hazard=say.name("Spell")))
    if successes.get("Energy Drain") is Success.HALF_ROUNDED_DOWN:
        notes.append(say(Phrase.HALF_A_LEVEL))
    return notes


def bands[T](numbers: Iterable[int], value_of: Callable[[int], T]) -> list[tuple[range, T]]:
    """Runs of numbers that have one value."""
    runs = [(list(run), value) for value, run in groupby(numbers, value_of)]
    return [(range(run[0], run[-1] + 1), value) for run, value in runs]


def span(numbers: range) -> str:
    return str(numbers[0]) if len(numbers) == 1 else f"{numbers[0]}–{numbers[-1]}"


def worked_example(
    rules: Variant, say: Words, name: str, class_name: str, level: int, score: int, hazard_name: str
) -> Rich:
    """House rules may have taken the class or the hazard away, or every class."""
    usable = [one for one in rules.class_names if one not in rules.classes_by_game]
    if class_name not in usable:
        class_name = next(iter(usable), "")
    hazard = rules.hazards.get(hazard_name) or next(iter(rules.hazards.values()))
    character = Character(rules, name, class_name, level if class_name else 0, dict.fromkeys(rules.abilities, score))
    save = hazard.saves[0]
    target = character.working.against(hazard.name, save)
    return say(
        Phrase.WORKED_EXAMPLE,
        name=name,
        description=describing.calling(character, say),
        ability=say.name(rules.abilities[rules.ability_of(save)]),
        score=score,
        hazard=say.name(hazard.name),
        save=say.name(rules.saves[save]),
        working=describing.working(target, say),
        target=figure(target.value),
    )
