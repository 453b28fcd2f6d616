"""The values that `player.html` gets: the card's, and what its dice need. `docs/templates.md` lists them."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from savecards.common.text import figure
from savecards.pieces import describing, remarks
from savecards.pieces.cards.design import designs
from savecards.pieces.cards.portraits import Portraits
from savecards.pieces.cards.values import CardValues, SaveBlock, Subject
from savecards.pieces.order import Order
from savecards.pieces.phrases import Phrase
from savecards.pieces.remarks import Remark
from savecards.press.page import with_varyings_replaced
from savecards.press.sizes import CARDS
from savecards.press.values import Rich, Value, reader_of
from savecards.rules.book import BookSave
from savecards.rules.character import Character
from savecards.rules.targets import ALL_SAVES
from savecards.rules.variant import Hazard, Variant
from savecards.rules.variants.granular import Granular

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
    is_primary: bool = False
    working: Value = ""
    by_level: tuple[str, ...] = ()
    chances: tuple[str, ...] = ()  # on each die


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
    """Makes the values for one variant."""

    def __init__(self, order: Order, portraits: Portraits, rules: Variant) -> None:
        self._rules, self._say = rules, order.say.of(rules)
        design = designs(CARDS["poker"], order.least_type)[0]
        self._card: dict[str, Any] = CardValues(order, rules, design, False, portraits).all(has_luck=True)
        self._shared = order.shared_values(rules) | {"dice": self._dice()}
        self._hazards = [
            self._unfilled(hazard, save)
            for hazard in self._say.in_order(rules.hazards.values())
            for save in hazard.saves
        ]

    def of(self, character: Character) -> dict[str, object]:
        subject = Subject(character)
        card = {name: self._card[name] for name in _AS_ON_THE_CARD}
        if "LUCK" not in character.scores:
            card["luck"] = None
        own: Any = with_varyings_replaced(card, lambda varying: reader_of(varying)(subject))
        blocks = zip(self._rules.saves, self._card["saves"], strict=True)
        told = remarks.bonus_remarks(character, self._say)
        return {
            **self._shared,
            **own,
            "hazards": [self._filled(roll, subject) for roll in self._hazards],
            "saves": [self._save(save, block, subject) for save, block in blocks],
            "book_saves": list(self._book_saves(character)),
            "situations": self._situations(character, told),
            "remarks": list(self._remarks(character, told)),
        }

    def _dice(self) -> Dice:
        rules = self._rules
        sentences = describing.fixed_rolls(rules, self._say)
        highest = sentences[0] if rules.highest_roll_fails else ""
        return Dice(rules.dice, rules.penalty_step, highest, sentences[-1] if rules.lowest_roll_succeeds else "")

    def _unfilled(self, hazard: Hazard, save: str) -> HazardRoll:
        say = self._say
        name = describing.hazard_label(hazard, save, say)
        if len(hazard.saves) > 1 and save not in hazard.ways:
            name = say.text(Phrase.HAZARD_BY_WAY, hazard=name, way=say.name(save))
        icon, success = describing.hazard_icon(hazard), describing.success(hazard, say)
        return HazardRoll(hazard.name, save, name, icon, say.name(save), success, say.name(hazard.covers))

    def _filled(self, roll: HazardRoll, subject: Subject) -> HazardRoll:
        character, hazard, save = subject.character, roll.id, roll.save_id
        target = character.working.against(hazard, save)
        if hazard not in subject.exceptional:  # as most are
            return roll._replace(shown=subject.figures[save], target=target.value)
        roll = roll._replace(shown=describing.hazard_target(character, hazard, save, self._say))
        if character.is_immune_to(hazard):
            return roll._replace(success="")
        differs = target.value != character.working.saves[save].value
        return roll._replace(target=target.value, working=describing.working(target, self._say) if differs else "")

    def _save(self, save: str, block: SaveBlock, subject: Subject) -> SaveRoll:
        target = subject.character.working.saves.get(save)
        return SaveRoll(
            id=save,
            key=block.key,
            name=block.name,
            shown=describing.save_target(subject.character, save),
            target=target.value if target else None,
            is_primary=save in subject.primaries,
            working=reader_of(block.working)(subject),
            by_level=tuple(reader_of(one)(subject) for one in block.by_level),
            chances=tuple(reader_of(odds.chance)(subject) for odds in block.odds),
        )

    def _book_saves(self, character: Character) -> Iterator[SaveRoll]:
        """Wands is the one of the book's saves that no hazard uses."""
        if isinstance(self._rules, Granular) and character.saves_by_the_book:
            name, target = self._say.text(Phrase.WANDS_SAVE), self._rules.book_targets(character)[BookSave.WANDS]
            yield SaveRoll("", name, name, figure(target), target)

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
