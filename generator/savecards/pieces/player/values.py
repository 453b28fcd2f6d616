"""The values that `player.html` gets: the card's, and what its dice need. `docs/templates.md` lists them."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from savecards.pieces import describing, remarks
from savecards.pieces.cards.design import designs
from savecards.pieces.cards.portraits import Portraits
from savecards.pieces.cards.save_blocks import SaveBlock
from savecards.pieces.cards.saves import Save
from savecards.pieces.cards.subject import Subject
from savecards.pieces.cards.values import CardKind, CardValues
from savecards.pieces.order import Order
from savecards.pieces.phrases import Phrase
from savecards.pieces.remarks import Remark
from savecards.press.page import with_varyings_replaced
from savecards.press.sizes import CARDS
from savecards.press.values import Rich, Value, reader_of
from savecards.rules.character import Character
from savecards.rules.targets import ALL_SAVES
from savecards.rules.variant import Hazard

_AS_ON_THE_CARD = (
    *("character", "name", "description", "emblem", "owner", "vitals"),
    *("luck", "levels", "scores", "own_roll_notes", "logo"),
)


class HazardRoll(NamedTuple):
    """A hazard, under one of its saves."""

    id: str  # the rules' own names, by which a bonus finds it
    save_id: str
    name: str
    icon: str
    save: str
    success: str
    covers: str
    shown: str = ""  # "17", "17*" or "immune"
    target: int | None = None  # None where there is nothing to roll
    working: str = ""  # only where it differs from its save's


class SaveRoll(NamedTuple):
    id: str
    key: str
    name: str
    shown: str
    target: int | None
    is_primary: bool
    working: Value
    by_level: tuple[str, ...]
    chances: tuple[str, ...]  # on each die


class Situation(NamedTuple):
    """A bonus that is in no target."""

    text: str
    to: str  # "all", or the id of a save or a hazard
    amount: int | None  # None where its size isn't known


class Dice(NamedTuple):
    sides: list[int]
    penalty_step: int
    highest_fails: str  # each is the sentence that says so, or nothing
    lowest_saves: str


class PlayerValues:
    """Makes the values for one kind of card."""

    def __init__(self, order: Order, portraits: Portraits, kind: CardKind) -> None:
        self._card = CardValues(order, kind, designs(CARDS["poker"], order.least_type)[0], portraits)
        self._rules, self._say = kind.rules, self._card.say
        of_the_card = self._card.all()
        self._varying = {name: of_the_card[name] for name in _AS_ON_THE_CARD}
        self._shared = order.shared_values(kind.rules) | {"dice": self._dice()}
        listed_under = {(hazard.name, met_by): save for save in self._card.saves for hazard, met_by in save.hazards}
        self._hazards: list[tuple[HazardRoll, Save]] = []
        for hazard in self._say.in_order(kind.rules.hazards.values()):
            for met_by in hazard.saves:
                save = listed_under[hazard.name, met_by]
                self._hazards.append((self._unfilled(hazard, met_by, save), save))

    def of(self, character: Character) -> dict[str, object]:
        subject = Subject(character)
        own: Any = with_varyings_replaced(self._varying, lambda varying: reader_of(varying)(subject))
        if not self._card.save_blocks.knows_other_levels(character, self._card.saves[0]):
            own["levels"] = []
        blocks = zip(self._card.saves, self._card.blocks, strict=True)
        told = remarks.bonus_remarks(character, self._say)
        return {
            **self._shared,
            **own,
            "hazards": [self._filled(roll, save, subject) for roll, save in self._hazards],
            "saves": [_save_roll(save, block, subject) for save, block in blocks],
            "situations": self._situations(character, told),
            "remarks": list(self._remarks(character, told)),
        }

    def _dice(self) -> Dice:
        rules = self._rules
        sentences = describing.fixed_rolls(rules, self._say)
        highest = sentences[0] if rules.highest_roll_fails else ""
        return Dice(rules.dice, rules.penalty_step, highest, sentences[-1] if rules.lowest_roll_succeeds else "")

    def _unfilled(self, hazard: Hazard, met_by: str, save: Save) -> HazardRoll:
        say = self._say
        name = describing.hazard_and_way(hazard, met_by, say)
        icon, success = describing.hazard_icon(hazard), describing.success(hazard, say)
        return HazardRoll(hazard.name, met_by, name, icon, save.key, success, say.name(hazard.covers))

    def _filled(self, roll: HazardRoll, save: Save, subject: Subject) -> HazardRoll:
        character, hazard, met_by = subject.character, roll.id, roll.save_id
        target = character.working.against(hazard, met_by)
        if hazard not in subject.exceptional:  # as most are
            return roll._replace(shown=subject.figures[met_by], target=target.value)
        roll = roll._replace(shown=describing.hazard_target(character, hazard, met_by, self._say))
        if character.is_immune_to(hazard):
            return roll._replace(success="")
        usual = save.target(character)
        differs = usual is None or target.value != usual.value
        return roll._replace(target=target.value, working=describing.working(target, self._say) if differs else "")

    def _situations(self, character: Character, told: list[Remark]) -> list[Situation]:
        """The remarks tell of them in this order: the bonuses, then the augur."""
        sizes: list[tuple[str, int | None]] = [(one.to, one.amount) for one in character.bonuses if one.situation]
        if character.augur:
            sizes.append((ALL_SAVES, character.augur.size))
        texts = [remark.span.text for remark in told if remark.label is Phrase.ADD_WHEN]
        return [Situation(text, *size) for text, size in zip(texts, sizes, strict=False)]

    def _remarks(self, character: Character, told: list[Remark]) -> Iterator[Rich]:
        say = self._say
        if others := [remark for remark in told if remark.label is not Phrase.ADD_WHEN]:
            yield remarks.as_text(others, say)
        yield from remarks.notes_of(character, say)
        if character.saves_by_the_book:
            yield say(Phrase.BY_THE_BOOK)
        elif character.average:
            yield say(Phrase.AVERAGE_SCORES, score=self._rules.average_score)


def _save_roll(save: Save, block: SaveBlock, subject: Subject) -> SaveRoll:
    target = save.target(subject.character)
    return SaveRoll(
        id=save.id,
        key=save.key,
        name=save.name,
        shown=reader_of(block.target)(subject),
        target=target.value if target else None,
        is_primary=save.id in subject.primaries,
        working=reader_of(block.working)(subject),
        by_level=tuple(reader_of(one)(subject) for one in block.by_level),
        chances=tuple(reader_of(odds.chance)(subject) for odds in block.odds),
    )
