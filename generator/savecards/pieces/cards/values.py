"""The values that a card's templates get. `docs/templates.md` lists them."""

from typing import NamedTuple

from savecards.common.text import figure, quote, signed
from savecards.pieces import describing
from savecards.pieces.cards.design import CardDesign
from savecards.pieces.cards.formulas import formula_of
from savecards.pieces.cards.omissions import Omissions, Risks
from savecards.pieces.cards.portraits import Portraits
from savecards.pieces.cards.save_blocks import SaveBlocks
from savecards.pieces.cards.saves import exceptions, saves_of
from savecards.pieces.cards.subject import Subject, of_character, room_to_write
from savecards.pieces.order import Order
from savecards.pieces.phrases import Phrase
from savecards.pieces.words import joined, plain, rich_joined, unbroken
from savecards.press.pips import Pips
from savecards.press.values import FirstThatFits, Value, Varying, marked_if
from savecards.rules.character import Character
from savecards.rules.variant import LUCK_DIE, Hazard, Variant

_BEST_LUCK = 18  # that dice give


class CardKind(NamedTuple):
    """Cards of one kind share their plates."""

    rules: Variant
    has_luck: bool
    is_by_the_book: bool
    is_blank: bool
    has_long_vitals: bool  # such as "21/21" and "4 [15]", which take room from the party's name

    @classmethod
    def of(cls, character: Character, has_long_vitals: bool = False) -> CardKind:
        return cls(character.rules, "LUCK" in character.scores, character.saves_by_the_book, False, has_long_vitals)


class CardLayout(NamedTuple):
    is_short: bool
    is_wide: bool
    is_blank: bool
    is_by_the_book: bool
    has_long_vitals: bool
    detail: str
    width: float  # inside the margins, in rem


class HazardRow(NamedTuple):
    name: str
    icon: str
    success: str
    saves: str
    covers: str
    target: Varying


class Luck(NamedTuple):
    score: Varying
    pips: Varying
    rule: Varying


class Score(NamedTuple):
    key: str
    score: Varying


class CardValues:
    """Makes the values for one kind of card, in one design."""

    def __init__(self, order: Order, kind: CardKind, design: CardDesign, portraits: Portraits) -> None:
        self.order, self.kind, self.design, self.portraits = order, kind, design, portraits
        self.rules, self.is_blank = kind.rules, kind.is_blank
        self.say = order.say.of(kind.rules)
        self.omissions = Omissions()
        self.remarks = self._filled_in(Phrase.NOTES, Varying(lambda subject: subject.remarks))
        self.saves = saves_of(self.rules, self.say, kind.is_by_the_book)
        self.save_blocks = SaveBlocks(self.rules, self.say, self.is_blank, 3 if design.is_short else 5, self.omissions)
        self.blocks = [self.save_blocks.block(save) for save in self.saves]
        self._descriptions: dict[object, Value] = {}
        self._roll_notes = {sure: describing.roll_notes(self.rules, self.say, sure) for sure in (False, True)}

    def all(self) -> dict[str, object]:
        say, rules, kind, design, watched = self.say, self.rules, self.kind, self.design, self.omissions.watched
        layout = CardLayout(
            is_short=design.is_short,
            is_wide=design.is_wide,
            is_blank=kind.is_blank,
            is_by_the_book=kind.is_by_the_book,
            has_long_vitals=kind.has_long_vitals,
            detail=design.detail.value,
            width=design.frame.in_rems().width,
        )
        return self.order.shared_values(rules) | {
            "layout": layout,
            "character": Varying(lambda subject: subject.character),
            "name": self._filled_in(Phrase.NAME, of_character(_name, can_be_marked=True)),
            "description": self._filled_in(Phrase.CLASS, watched(self._description)),
            "byline": watched(lambda one, risks: self._described_with(one.player, one, risks)),
            "emblem": of_character(self._emblem),
            "player": of_character(lambda one: one.player),
            "owner": watched(_owner),
            "vitals_and_owner": watched(self._vitals_and_owner),
            "vitals": of_character(lambda one: describing.vitals(one, say)),
            "hp": self._filled_in(Phrase.HP, of_character(lambda one: one.hp)),
            "ac": self._filled_in(Phrase.AC, of_character(lambda one: one.ac)),
            "remarks": self.remarks,
            "hazards": [self._hazard_row(hazard) for hazard in say.in_order(rules.hazards.values())],
            "saves": self.blocks,
            "luck": self._luck() if kind.has_luck else None,
            "levels": self.save_blocks.levels(),
            "differences": of_character(self._differences),
            "scores": [self._score(key) for key in rules.abilities] if rules.takes_totals else [],
            "roll_notes": describing.roll_notes(rules, say),
            "own_roll_notes": of_character(self._own_roll_notes),
            "formula": formula_of(rules, say),
        }

    def _filled_in(self, label: Phrase, value: Varying, **blanks: object) -> Varying:
        return room_to_write(self.say.text(label, **blanks)) if self.is_blank else value

    def _description(self, character: Character, risks: Risks) -> Value:
        key = character.class_name, character.level, character.average, character.occupation
        if key not in self._descriptions:
            self._descriptions[key] = self._described_with("", character, risks)
        return self._descriptions[key]

    def _described_with(self, player: str, character: Character, risks: Risks) -> Value:
        wordings = tuple(joined(one, player) for one in describing.descriptions(character, self.say))
        class_name = self.say.name(character.class_name)
        with_class = [one for one in wordings if class_name.casefold() in one.casefold()]
        if with_class and with_class[-1] != wordings[-1]:
            risks[with_class[-1]] = f"the class in {quote(wordings[0])}"
        return FirstThatFits(wordings)

    def _emblem(self, character: Character) -> Value:
        return self.portraits.picture(character.portrait) if character.portrait else describing.emblem(character)

    def _vitals_and_owner(self, character: Character, risks: Risks) -> Value:
        vitals, player, party = describing.vitals(character, self.say), character.player, character.party
        full, with_player, alone = (rich_joined([vitals, plain(one)]) for one in (joined(player, party), player, ""))
        if party:
            risks[full] = _party_name(party)
        if player:
            risks[with_player] = f"the player's name, {quote(player)},"
        return FirstThatFits((full, with_player, alone))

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

    def _differences(self, character: Character) -> Value:
        if not character.working.exceptions and not self.kind.is_by_the_book:
            return ""
        sums = [
            unbroken(f"{self.say.name(hazard.name)} {figure(target)} = {save.key} {describing.operation(difference)}")
            for hazard, target, save, difference in exceptions(character, self.saves, self.say)
        ]
        return FirstThatFits((", ".join(sums), self.say.text(Phrase.DIFFERENCES_IN_FRONT))) if sums else ""

    def _score(self, key: str) -> Score:
        name, score = self.say.name(key), of_character(lambda one: str(self.rules.scores_of(one).get(key, "")))
        if key == "LUCK":  # a blank has this field on its front too
            return Score(name, self._filled_in(Phrase.LUCK, score))
        return Score(name, self._filled_in(Phrase.CHECK_FIELD, score, ability=name))

    def _luck(self) -> Luck:
        def rule(character: Character) -> str:
            worth = self.rules.luck_worth(character.class_name)
            if worth == LUCK_DIE:
                return self.say.text(Phrase.BURN_LUCK_DIE)
            return self.say.text(Phrase.BURN_LUCK, amount=signed(worth)) if worth else ""

        score = of_character(lambda one: self.say.text(Phrase.LUCK_SCORE, score=one.scores["LUCK"]))
        return Luck(
            score=self._filled_in(Phrase.LUCK, score),
            pips=of_character(lambda one: Pips(one.scores.get("LUCK", _BEST_LUCK), _BEST_LUCK)),
            rule=of_character(rule),
        )


def _name(character: Character) -> Value:
    return marked_if(not character.name, describing.shown_name(character))


def _owner(character: Character, risks: Risks) -> Value:
    if not (character.player and character.party):
        return character.player or character.party
    both = joined(character.player, character.party)
    if both not in risks:
        risks[both] = _party_name(character.party)
    return FirstThatFits((both, character.player))


def _party_name(party: str) -> str:
    return f"the party's name, {quote(party)},"
