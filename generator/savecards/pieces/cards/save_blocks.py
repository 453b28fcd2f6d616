"""The values that a card's templates get for each save. `docs/templates.md` lists them."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from savecards.common.text import capitalised, figure, quote
from savecards.pieces import describing
from savecards.pieces.cards.omissions import Omissions, Risks
from savecards.pieces.cards.saves import Save
from savecards.pieces.cards.subject import Subject, of_character, room_to_write
from savecards.pieces.phrases import Phrase
from savecards.pieces.words import DASH, NO_BREAK, Words, spans_joined, unbroken
from savecards.press.values import FirstThatFits, Marked, Rich, Span, Value, Varying, marked_if
from savecards.rules.character import Character
from savecards.rules.targets import Target, TermKind
from savecards.rules.variant import Hazard, Success, Variant

BARE_SUMS = 2  # the last of a sum's wordings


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
    hazard_names: Varying  # the list without icons
    odds: list[Odds]
    by_level: list[Varying]


class FirstLevel(NamedTuple):
    """What a peasant's targets become in any of some classes."""

    classes: str
    targets: list[Varying]


class SaveBlocks:
    def __init__(self, rules: Variant, say: Words, is_blank: bool, level_count: int, omissions: Omissions) -> None:
        self.rules, self.say, self.is_blank, self.level_count = rules, say, is_blank, level_count
        self.omissions = omissions
        self.sums = cache(self._sums)

    def block(self, save: Save) -> SaveBlock:
        say, save_id = self.say, save.id
        key: Value = save.key if save.key == save.short_key else FirstThatFits((save.key, save.short_key))
        primary_key = Marked(key)

        def marked_key(subject: Subject) -> Value:
            return primary_key if save_id in subject.primaries else key

        def shown(subject: Subject) -> str:
            if save_id in subject.figures:
                return subject.figures[save_id]
            target = save.target(subject.character)
            return figure(target.value) if target else DASH

        def at_most(subject: Subject) -> Value:
            number = subject.figures.get(save_id) or shown(subject)
            text = number if number == DASH else f"≤{number}"
            return Marked(text) if save_id in subject.primaries else text

        def working(subject: Subject) -> Value:
            target = save.target(subject.character)
            return FirstThatFits(self.sums(target)[subject.sum_form :]) if target else ""

        target = self._filled_in(say.text(Phrase.TARGET_FIELD, save=save.key), Varying(shown))
        return SaveBlock(
            key=save.key,
            name=save.name,
            marked_key=Varying(marked_key, can_be_marked=True),
            target=target,
            at_most=target if self.is_blank else Varying(at_most, can_be_marked=True),
            total=target,
            sum=of_character(lambda one: _short_sum(save.target(one))),
            working=self._filled_in(say.text(Phrase.SUM_FIELD, save=save.key), Varying(working)),
            hazards=[self._hazard_line(hazard, met_by, save) for hazard, met_by in save.hazards],
            hazard_list=self._hazard_list(save, with_icons=True),
            hazard_names=self._hazard_list(save, with_icons=False),
            odds=[Odds(die, self._chance(save, die)) for die in self.rules.dice],
            by_level=[self._target_by_level(save, step) for step in range(self.level_count)],
        )

    def levels(self) -> list[Varying]:
        return [self._level(step) for step in range(self.level_count)]

    def knows_other_levels(self, character: Character, save: Save) -> bool:
        levels = (self._level_at(character, step) for step in range(self.level_count))
        others = (level for level in levels if level is not None and level != character.level)
        return any(save.at_level(character, level) is not None for level in others)

    def first_levels(self, saves: Sequence[Save]) -> list[FirstLevel]:
        """Classes that start alike share a line."""
        alike: dict[tuple[int, ...], list[str]] = {}
        for name in self.rules.class_names:
            beginner = Character(self.rules, class_name=name)
            gains = tuple(self.rules.level_bonus(beginner, save.id, 1) or 0 for save in saves)
            alike.setdefault(gains, []).append(self.say.name(name))
        return [
            FirstLevel(capitalised(", ".join(names)), [_raised(*pair) for pair in zip(saves, gains, strict=True)])
            for gains, names in alike.items()
        ]

    def _filled_in(self, label: str, value: Varying) -> Varying:
        return room_to_write(label) if self.is_blank else value

    def _sums(self, target: Target) -> tuple[str, ...]:
        """In words; in words that leave a primary ability to its mark; and bare."""
        plain_terms = tuple(
            term._replace(kind=TermKind.LEVEL) if term.kind is TermKind.PRIMARY_LEVEL else term for term in target.terms
        )
        worded = (describing.working(one, self.say) for one in (target, Target(target.value, plain_terms)))
        return *worded, describing.bare_working(target)

    def _hazard_line(self, hazard: Hazard, met_by: str, save: Save) -> HazardLine:
        label = describing.hazard_label(hazard, met_by, self.say)
        short_label = self.say.short_name(hazard)
        usual = FirstThatFits((label, short_label))

        def text(character: Character, risks: Risks) -> Value:
            target = save.own_targets(character).get(hazard.name)
            if target is None:
                return usual
            wordings = (f"{label} {target}", f"{short_label} {target}", target)
            full, short, bare = (Rich([Span(unbroken(wording), True)]) for wording in wordings)
            risks[short] = f"the word {quote(short_label)} before {quote(target)}"
            return FirstThatFits((full, short, bare))

        is_halved = hazard.success in (Success.HALF, Success.HALF_ROUNDED_DOWN)
        return HazardLine(label, describing.hazard_icon(hazard), is_halved, self.omissions.watched(text))

    def _hazard_list(self, save: Save, with_icons: bool) -> Varying:
        """Hazards with targets of their own come first, in bold."""
        say = self.say

        @cache
        def wordings(own_targets: tuple[tuple[str, str], ...]) -> FirstThatFits:
            own = dict(own_targets)
            in_order = sorted(save.hazards, key=lambda one: one[0].name not in own)
            full = [_listed(one, describing.hazard_label(one, met_by, say), own) for one, met_by in in_order]
            short = [_listed(one, say.short_name(one), own) for one, _ in in_order]
            if with_icons:
                return FirstThatFits((spans_joined(full, "  "), spans_joined(short, "  "), _with_commas(short)))
            names = [_listed(one, say.name(one.name), own) for one, _ in in_order]
            return FirstThatFits((_with_commas(full), _with_commas(names), _with_commas(short)))

        return of_character(lambda one: wordings(tuple(save.own_targets(one).items())))

    def _chance(self, save: Save, die: int) -> Varying:
        def chance(character: Character) -> str:
            target = save.target(character)
            return self.say.text(Phrase.PERCENT, number=self.rules.percent(target.value, die)) if target else ""

        return self._filled_in(self.say.text(Phrase.ODDS_FIELD, save=save.key, die=die), of_character(chance))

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

        label = self.say.text(Phrase.COLUMN_FIELD, number=step + 1)
        return self._filled_in(label, of_character(level, can_be_marked=True))

    def _target_by_level(self, save: Save, step: int) -> Varying:
        def target(character: Character) -> str:
            level = self._level_at(character, step)
            target = None if level is None else save.at_level(character, level)
            return "" if target is None else figure(target)

        label = self.say.text(Phrase.IN_COLUMN_FIELD, save=save.key, number=step + 1)
        return self._filled_in(label, of_character(target))


def _raised(save: Save, gain: int) -> Varying:
    return of_character(lambda one: figure(target.value + gain) if (target := save.target(one)) else DASH)


def _short_sum(target: Target | None) -> str:
    """Such as "10 + 3"."""
    if target is None:
        return ""
    start = target.terms[0].amount
    return f"{start} {describing.operation(target.value - start)}"


def _listed(hazard: Hazard, label: str, own: dict[str, str]) -> Span:
    if hazard.name in own:
        return describing.hazard_with_target(hazard, label, own[hazard.name])
    return Span(unbroken(label), False, describing.hazard_icon(hazard))


def _with_commas(spans: list[Span]) -> Rich:
    """It is for narrow places, so a name may break, though never before its number or its way."""
    names = (Span(text if strong or "(" in text else text.replace(NO_BREAK, " "), strong) for text, strong, _ in spans)
    return spans_joined(names, ", ")
