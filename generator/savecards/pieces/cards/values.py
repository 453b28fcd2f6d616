"""The values that a card's templates get. `docs/templates.md` lists them."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache
from typing import NamedTuple

from savecards.common.text import figure, signed
from savecards.pieces import describing
from savecards.pieces.cards.design import CardDesign, Detail
from savecards.pieces.cards.formulas import formula_of
from savecards.pieces.cards.portraits import Portraits
from savecards.pieces.order import Order
from savecards.pieces.phrases import Phrase
from savecards.pieces.words import DASH, Words, joined, plain, rich_joined, unbroken
from savecards.press.pips import Pips
from savecards.press.values import FirstThatFits, FormField, Marked, Rich, Span, Value, Varying, marked_if
from savecards.rules.character import Character
from savecards.rules.targets import target_at_level
from savecards.rules.variant import LUCK_DIE, Hazard, Success, Variant

_BEST_LUCK = 18  # that dice give


@dataclass(slots=True)
class Subject:
    """Whom a card is for."""

    character: Character
    remarks: Value = ""
    # A card reads these many times.
    figures: dict[str, str] = field(init=False)  # each save's target
    primaries: tuple[str, ...] = field(init=False)
    exceptional: set[str] = field(init=False)

    def __post_init__(self) -> None:
        self.figures = {save: figure(target.value) for save, target in self.character.working.saves.items()}
        self.primaries = self.character.rules.primaries(self.character)
        self.exceptional = describing.names_of_exceptions(self.character)


class CardLayout(NamedTuple):
    is_short: bool
    is_wide: bool
    is_blank: bool
    detail: str


class HazardRow(NamedTuple):
    name: str
    icon: str
    success: str
    saves: str
    covers: str
    target: Varying


class HazardLine(NamedTuple):
    """A hazard under one of its saves."""

    name: str
    icon: str
    is_halved: bool
    text: Varying  # its name, and its own target if that differs from the save's


class Odds(NamedTuple):
    die: int
    chance: Varying


class SaveBlock(NamedTuple):
    key: str
    name: str
    marked_key: Varying
    target: Varying
    at_most: Varying  # "≤19"
    total: Varying  # the target again, on a back
    sum: Varying
    working: Varying
    hazards: list[HazardLine]
    hazard_list: Varying
    odds: list[Odds]
    by_level: list[Varying]


class Luck(NamedTuple):
    score: Varying
    pips: Varying
    rule: Varying


class Score(NamedTuple):
    key: str
    score: Varying


class CardValues:
    """Makes the values for one variant, in one design."""

    def __init__(self, order: Order, rules: Variant, design: CardDesign, is_blank: bool, portraits: Portraits) -> None:
        self.order, self.rules, self.design, self.is_blank = order, rules, design, is_blank
        self.say = order.say.of(rules)
        self.portraits = portraits
        self.remarks = Varying(lambda subject: subject.remarks)
        if is_blank:
            self.remarks = self._filled_in(self.say.text(Phrase.NOTES), lambda _: "")
        self._descriptions: dict[object, Value] = {}
        self._roll_notes = {is_sure: describing.roll_notes(rules, self.say, is_sure) for is_sure in (False, True)}
        self.level_count = 3 if design.is_short else 5

    def all(self, has_luck: bool) -> dict[str, object]:
        say, rules, design = self.say, self.rules, self.design
        return self.order.shared_values(rules) | {
            "layout": CardLayout(design.is_short, design.is_wide, self.is_blank, design.detail.value),
            "character": Varying(lambda subject: subject.character),
            "name": self._filled_in(say.text(Phrase.NAME), self._name, can_be_marked=True),
            "description": self._filled_in(say.text(Phrase.CLASS), self._description),
            "byline": _of_character(self._byline),
            "emblem": _of_character(self._emblem),
            "player": _of_character(lambda one: one.player),
            "owner": _of_character(_owner),
            "vitals_and_owner": _of_character(self._vitals_and_owner),
            "vitals": _of_character(lambda one: describing.vitals(one, say)),
            "hp": self._filled_in(say.text(Phrase.HP), lambda one: one.hp),
            "ac": self._filled_in(say.text(Phrase.AC), lambda one: one.ac),
            "remarks": self.remarks,
            "hazards": [self._hazard_row(hazard) for hazard in say.in_order(rules.hazards.values())],
            "saves": [self._save_block(save) for save in rules.saves],
            "luck": self._luck() if has_luck else None,
            "levels": [self._level(step) for step in range(self.level_count)],
            "differences": _of_character(self._differences),
            "scores": [self._score(key) for key in rules.abilities] if rules.takes_totals else [],
            "roll_notes": describing.roll_notes(rules, say),
            "own_roll_notes": _of_character(self._own_roll_notes),
            "formula": formula_of(rules, say),
        }

    def _filled_in(self, label: str, read: Callable[[Character], Value], can_be_marked: bool = False) -> Varying:
        """On a blank card, it is room to write in."""
        if self.is_blank:
            return Varying(lambda _: FormField(label))
        return _of_character(read, can_be_marked)

    def _name(self, character: Character) -> Value:
        return marked_if(not character.name, describing.shown_name(character))

    def _description(self, character: Character) -> Value:
        key = character.class_name, character.level, character.average, character.occupation
        if key not in self._descriptions:
            self._descriptions[key] = FirstThatFits(describing.descriptions(character, self.say))
        return self._descriptions[key]

    def _byline(self, character: Character) -> Value:
        return FirstThatFits(
            tuple(joined(one, character.player) for one in describing.descriptions(character, self.say))
        )

    def _emblem(self, character: Character) -> Value:
        return self.portraits.picture(character.portrait) if character.portrait else describing.emblem(character)

    def _vitals_and_owner(self, character: Character) -> Value:
        vitals = describing.vitals(character, self.say)
        owners = (joined(character.player, character.party), character.player, "")
        return FirstThatFits(tuple(rich_joined([vitals, plain(owner)]) for owner in owners))

    def _own_roll_notes(self, character: Character) -> Value:
        return self._roll_notes[self.is_blank or describing.is_nearly_sure(character)]

    def _hazard_row(self, hazard: Hazard) -> HazardRow:
        name, saves = hazard.name, hazard.saves

        def target(subject: Subject) -> str:
            if name not in subject.exceptional:  # most are, and a card has many
                return (
                    subject.figures[saves[0]] if len(saves) == 1 else "/".join([subject.figures[one] for one in saves])
                )
            character = subject.character
            shown = saves[:1] if character.is_immune_to(name) else saves
            return "/".join([describing.hazard_target(character, name, save, self.say) for save in shown])

        return HazardRow(
            name=self.say.name(name),
            icon=describing.hazard_icon(hazard),
            success=describing.success(hazard, self.say, briefly=True),
            saves="/".join(map(self.say.name, saves)),
            covers=self.say.name(hazard.covers),
            target=Varying(target),
        )

    def _save_block(self, save: str) -> SaveBlock:
        rules, say = self.rules, self.say
        key = say.name(save)
        primary_key = Marked(key)

        def marked_key(subject: Subject) -> Value:
            return primary_key if save in subject.primaries else key

        def at_most(subject: Subject) -> Value:
            text = f"≤{subject.figures[save]}" if save in subject.figures else DASH
            return Marked(text) if save in subject.primaries else text

        target = self._filled_in(say.text(Phrase.TARGET_FIELD, save=key), lambda one: describing.save_target(one, save))
        return SaveBlock(
            key=key,
            name=say.name(rules.saves[save]),
            marked_key=Varying(marked_key, can_be_marked=True),
            target=target,
            at_most=target if self.is_blank else Varying(at_most, can_be_marked=True),
            total=target,
            sum=_of_character(lambda one: _short_sum(one, save)),
            working=self._filled_in(say.text(Phrase.SUM_FIELD, save=key), lambda one: _working(one, save, say)),
            hazards=[self._hazard_line(hazard, save) for hazard in say.in_order(rules.hazards_under(save))],
            hazard_list=self._hazard_list(save),
            odds=[Odds(die, self._chance(save, die)) for die in rules.dice],
            by_level=[self._target_by_level(save, step) for step in range(self.level_count)],
        )

    def _hazard_line(self, hazard: Hazard, save: str) -> HazardLine:
        label = describing.hazard_label(hazard, save, self.say)
        short_label = self.say.short_name(hazard)

        def text(character: Character) -> Value:
            target = describing.own_targets(character, save, self.say).get(hazard.name)
            if target is None:
                return FirstThatFits((label, short_label))
            names = (f"{label} {target}", f"{short_label} {target}", target)
            return FirstThatFits(tuple(Rich([Span(unbroken(name), True)]) for name in names))

        is_halved = hazard.success in (Success.HALF, Success.HALF_ROUNDED_DOWN)
        return HazardLine(label, describing.hazard_icon(hazard), is_halved, _of_character(text))

    def _hazard_list(self, save: str) -> Varying:
        """Hazards with targets of their own come first, in bold."""
        say, hazards = self.say, self.say.in_order(self.rules.hazards_under(save))

        @cache
        def wordings(own_targets: tuple[tuple[str, str], ...]) -> FirstThatFits:
            own = dict(own_targets)
            in_order = sorted(hazards, key=lambda hazard: hazard.name not in own)
            full = [(hazard, describing.hazard_label(hazard, save, say)) for hazard in in_order]
            short = [(hazard, say.short_name(hazard)) for hazard in in_order]
            bare = [(hazard, "") for hazard in in_order]
            return FirstThatFits(tuple(_hazard_list(labelled, own) for labelled in (full, short, bare)))

        return _of_character(lambda one: wordings(tuple(describing.own_targets(one, save, say).items())))

    def _chance(self, save: str, die: int) -> Varying:
        def chance(character: Character) -> str:
            target = character.working.saves.get(save)
            return self.say.text(Phrase.PERCENT, number=self.rules.percent(target.value, die)) if target else ""

        return self._filled_in(self.say.text(Phrase.ODDS_FIELD, save=self.say.name(save), die=die), chance)

    def _level_at(self, character: Character, step: int) -> int | None:
        """The levels on a back lie around today's."""
        if character.level is None:
            return None
        last = max(character.level, self.rules.top_level_of(character.class_name))
        level = max(0, min(character.level - self.level_count // 2, last - self.level_count + 1)) + step
        return level if level <= last else None

    def _level(self, step: int) -> Varying:
        def level(character: Character) -> Value:
            level = self._level_at(character, step)
            return "" if level is None else marked_if(level == character.level, str(level))

        return self._filled_in(self.say.text(Phrase.COLUMN_FIELD, number=step + 1), level, can_be_marked=True)

    def _target_by_level(self, save: str, step: int) -> Varying:
        def target(character: Character) -> str:
            level = self._level_at(character, step)
            target = None if level is None else target_at_level(character, save, level)
            return "" if target is None else figure(target)

        return self._filled_in(self.say.text(Phrase.IN_COLUMN_FIELD, save=self.say.name(save), number=step + 1), target)

    def _differences(self, character: Character) -> Value:
        saves = character.working.saves
        sums = [
            unbroken(f"{self.say.name(hazard.name)} {figure(target.value)} = {self.say.name(save)} ")
            + unbroken(describing.operation(target.value - saves[save].value))
            for hazard in describing.exceptional_hazards(character, self.say)
            for save, target in character.working.exceptions[hazard.name].items()
        ]
        return FirstThatFits((", ".join(sums), self.say.text(Phrase.DIFFERENCES_IN_FRONT))) if sums else ""

    def _score(self, key: str) -> Score:
        label = self.say.text(Phrase.CHECK_FIELD, ability=self.say.name(key))
        return Score(
            self.say.name(key), self._filled_in(label, lambda one: str(self.rules.scores_of(one).get(key, "")))
        )

    def _luck(self) -> Luck:
        def rule(character: Character) -> str:
            worth = self.rules.luck_worth(character.class_name)
            if worth == LUCK_DIE:
                return self.say.text(Phrase.BURN_LUCK_DIE)
            return self.say.text(Phrase.BURN_LUCK, amount=signed(worth)) if worth else ""

        return Luck(
            score=self._filled_in(
                self.say.text(Phrase.LUCK), lambda one: self.say.text(Phrase.LUCK_SCORE, score=one.scores["LUCK"])
            ),
            pips=_of_character(lambda one: Pips(one.scores.get("LUCK", _BEST_LUCK), _BEST_LUCK)),
            rule=_of_character(rule),
        )


def names_hazards(design: CardDesign) -> bool:
    """Where it doesn't, a hazard's own target must be told in the remarks."""
    return not design.is_short or design.detail is not Detail.DENSE


def _of_character(read: Callable[[Character], object], can_be_marked: bool = False) -> Varying:
    return Varying(lambda subject: read(subject.character), can_be_marked)


def _owner(character: Character) -> Value:
    if character.player and character.party:
        return FirstThatFits((joined(character.player, character.party), character.player))
    return character.player or character.party


def _short_sum(character: Character, save: str) -> str:
    """Such as "10 + 3"."""
    target = character.working.saves.get(save)
    if target is None:
        return ""
    start = target.terms[0].amount
    return f"{start} {describing.operation(target.value - start)}"


def _working(character: Character, save: str, say: Words) -> Value:
    target = character.working.saves.get(save)
    if target is None:
        return ""
    return FirstThatFits((describing.working(target, say), describing.bare_working(target)))


def _hazard_list(labelled: list[tuple[Hazard, str]], own: dict[str, str]) -> Rich:
    spans = [
        describing.hazard_with_target(hazard, label, own[hazard.name])
        if hazard.name in own
        else Span(unbroken(label), False, describing.hazard_icon(hazard))
        for hazard, label in labelled
    ]
    return rich_joined((Rich([span]) for span in spans), "  ")
