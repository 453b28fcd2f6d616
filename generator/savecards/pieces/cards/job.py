"""From characters to sheets of cards or tents."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property, partial

from savecards.common.languages import ENGLISH
from savecards.common.text import figure
from savecards.pieces import describing, remarks
from savecards.pieces.cards.design import CardDesign, designs
from savecards.pieces.cards.portraits import Portraits
from savecards.pieces.cards.values import CardValues, Subject, names_hazards
from savecards.pieces.order import Job, Order, Step
from savecards.pieces.phrases import Phrase
from savecards.pieces.remarks import Remark
from savecards.pieces.words import plain, rich_joined, unbroken
from savecards.press.page import Page
from savecards.press.press import DoesNotFitError, ReadyPage
from savecards.press.proof import Proof
from savecards.press.sheets.grid import Backs, Layout, card_grid
from savecards.press.sheets.guides import Scale
from savecards.press.sheets.imposition import RulerText, edge_to_flip_on, impose
from savecards.press.sizes import INCH, MM, SHORT_CARDS, Size
from savecards.press.values import FirstThatFits, Rich, Span
from savecards.rules.book import BookSave
from savecards.rules.character import Character
from savecards.rules.variant import Variant
from savecards.rules.variants.granular import Granular

Item = list[Proof]  # a front, and its other face if it has one
Remarks = tuple[FirstThatFits | Rich, list[Rich]]  # what the front says, and what runs on


def cards(order: Order) -> Job:
    """Cards go to the players, so they are made from characters that have no secrets."""
    layout = order.layout
    if order.as_images and layout.backs is not Backs.NONE:
        layout = Layout(Backs.LONG_EDGE, layout.bleed)
    known = [character.without_secrets() for character in order.characters]
    return _cut_out(order, Phrase.CARDS_TITLE, known, order.card, layout)


def tents(order: Order) -> Job:
    layout = Layout(Backs.TENT, order.layout.bleed)
    return _cut_out(replace(order, blanks=0), Phrase.TENTS_TITLE, order.characters, order.tent, layout)


def _cut_out(order: Order, title: Phrase, characters: Sequence[Character], size: Size, layout: Layout) -> Job:
    paper = None if order.one_card_a_page or order.as_images else order.paper
    grid = card_grid(size, paper, layout, order.least_type)
    shelf = _Shelf(order, size, layout)
    items: list[Item] = []
    for one in order.press.track(characters, "Filling cards"):
        items += list(shelf.maker(one).items(one)) * order.copies
    # Each blank has a number of its own, which keeps its form fields apart from its copies'.
    blanks = [rules for rules in order.variants for _ in range(order.blanks * order.copies)]
    for number, rules in enumerate(blanks, 1):
        items.append(shelf.blank_maker(rules).blank(order.say.text(Phrase.BLANK_CARD, number=number)))

    steps = []
    if paper:
        steps.append(Step.CUT_AT_MARKS if layout.bleed else Step.CUT_ALONG_LINES)
    if layout.backs in (Backs.FOLD, Backs.TENT):
        steps.append(Step.FOLD)
    sheets = list(impose(items, grid, layout, _ruler(order)))
    is_shortened = size.name not in SHORT_CARDS and shelf.has_short_cards
    return Job(title, sheets, len(items), steps, edge_to_flip_on(grid, layout.backs), is_shortened)


def _ruler(order: Order) -> RulerText:
    """A narrow card has room for one scale, and few who read another language have a ruler in inches."""
    inch = Scale(order.say.text(Phrase.ONE_INCH), INCH, 4)
    centimetres = Scale(order.say.text(Phrase.THREE_CENTIMETRES), 30 * MM, 6)
    return RulerText(order.least_type, (inch, centimetres) if order.say.language == ENGLISH else (centimetres, inch))


class _Shelf:
    """A maker for each kind of card that the run needs, in the richest design that fits."""

    def __init__(self, order: Order, size: Size, layout: Layout) -> None:
        self.order, self.size, self.layout = order, size, layout
        self.portraits = Portraits(order.press.assets, order.portraits)
        self._makers: dict[tuple[Variant, bool, bool], _Maker] = {}

    @property
    def has_short_cards(self) -> bool:
        return any(maker.design.is_short for maker in self._makers.values())

    def maker(self, character: Character) -> _Maker:
        return self._maker(character.rules, is_blank=False, has_luck="LUCK" in character.scores)

    def blank_maker(self, rules: Variant) -> _Maker:
        return self._maker(rules, is_blank=True, has_luck="LUCK" in rules.abilities)

    def _maker(self, rules: Variant, is_blank: bool, has_luck: bool) -> _Maker:
        key = rules, is_blank, has_luck
        if key not in self._makers:
            self._makers[key] = self._richest(rules, is_blank, has_luck)
        return self._makers[key]

    def _richest(self, rules: Variant, is_blank: bool, has_luck: bool) -> _Maker:
        def maker(design: CardDesign) -> _Maker:
            return _Maker(CardValues(self.order, rules, design, is_blank, self.portraits), has_luck, self.layout)

        *richer, plainest = designs(self.size, self.order.least_type)
        for design in richer:
            with suppress(DoesNotFitError):
                return maker(design)
        return maker(plainest)


class _Maker:
    """Makes the cards of one variant, in one design."""

    def __init__(self, values: CardValues, has_luck: bool, layout: Layout) -> None:
        self.values, self.design, self.layout = values, values.design, layout
        self.order, self.rules, self.say = values.order, values.rules, values.say
        self.all_values = values.all(has_luck)
        self.front = self._ready(self._front_template())
        self.back = self._ready("card-back.html") if layout.backs not in (Backs.NONE, Backs.TENT) else None
        self._usual_remarks: dict[bool, Remarks] = {}
        self.fixed_rolls = [Remark(None, Span(rule)) for rule in describing.fixed_rolls(self.rules, self.say)]
        self._tent_faces: dict[bool, ReadyPage] = {}

    def blank(self, about: str) -> Item:
        subject = Subject(Character(self.rules))
        bookmark = self.say.text(Phrase.BLANK_CARDS)
        return [page.proofs(subject, about, bookmark)[0] for page in (self.front, self.back) if page]

    def items(self, character: Character) -> Iterator[Item]:
        """The card, and any more that its bonuses run on to."""
        about, bookmark = character.label, character.party or character.label
        subject = Subject(character)
        subject.remarks, overflow = self._remarks(character)
        other_faces = self._other_faces(subject, about, bookmark)
        yield [self.front.proofs(subject, about, bookmark)[0], *other_faces]
        for portion in overflow:
            yield [self._more.proofs(Subject(character, portion), about, bookmark)[0], *other_faces]

    def _front_template(self) -> str:
        if self.design.is_short:
            return "card-short.html"
        if self.values.is_blank:
            return "card-blank.html"
        return self.order.template(f"card-{self.rules.name}.html", "card-hazards.html")

    def _ready(self, template: str, **more: object) -> ReadyPage:
        return self.order.press.ready(Page(template, self.all_values | more, self.design.frame), self.layout.bleed)

    @cached_property
    def _more(self) -> ReadyPage:
        return self._ready("card-more.html")

    def _other_faces(self, subject: Subject, about: str, bookmark: str) -> list[Proof]:
        if self.layout.backs is not Backs.TENT:
            return self.back.proofs(subject, about, bookmark)[:1] if self.back else []
        has_portrait = subject.character.portrait is not None
        if has_portrait not in self._tent_faces:
            self._tent_faces[has_portrait] = self._ready("tent.html", has_portrait=has_portrait)
        return self._tent_faces[has_portrait].proofs(Subject(subject.character.without_secrets()), about, bookmark)[:1]

    def _remarks(self, character: Character) -> Remarks:
        """Notes are cut before any bonus is."""
        may_be_sure = describing.is_nearly_sure(character)
        has_notes = character.notes or character.secret_notes or character.average
        if character.bonuses or character.immunities or character.augur or has_notes:
            return self._own_remarks(character, may_be_sure)
        if may_be_sure not in self._usual_remarks:
            self._usual_remarks[may_be_sure] = self._own_remarks(Character(self.rules), may_be_sure)
        return self._usual_remarks[may_be_sure]

    def _own_remarks(self, character: Character, may_be_sure: bool) -> Remarks:
        say = self.say
        told = remarks.bonus_remarks if names_hazards(self.design) else remarks.with_exceptions
        needed = [*told(character, say), *self.fixed_rolls]
        notes = remarks.notes_of(character, say)
        hints = [plain(describing.roll_hint(self.rules, say, may_be_sure))]
        if isinstance(self.rules, Granular) and character.saves_by_the_book:
            needed.insert(0, self._against_wands(self.rules, character))
            hints.insert(0, say(Phrase.BY_THE_BOOK))
        elif character.average:
            notes.insert(0, say(Phrase.AVERAGE_SCORES, score=self.rules.average_score))

        fits = partial(self.front.fits, self.values.remarks)
        kept = remarks.fitted(needed, say, fits, *notes)
        if kept is None:
            see_next = say(Phrase.SEE_NEXT_CARD)
            count = remarks.most_that_fit(needed, say, fits, see_next)
            portions = remarks.in_portions(needed[count:], notes, say, partial(self._more.fits, self.values.remarks))
            return remarks.as_text(needed[:count], say, see_next), portions
        bare = remarks.as_text(kept, say, *notes)
        hinted = [rich_joined([bare, *hints[:count]], "\n") for count in range(len(hints), 0, -1)]
        return FirstThatFits(dict.fromkeys([*hinted, bare])), []

    def _against_wands(self, rules: Granular, character: Character) -> Remark:
        """It is the one of the book's saves that no hazard uses."""
        target = figure(rules.book_targets(character)[BookSave.WANDS])
        return Remark(None, Span(unbroken(f"{self.say.text(Phrase.WANDS_SAVE)} {target}"), strong=True))
