"""From characters to sheets of cards or tents."""

from collections.abc import Sequence
from dataclasses import replace

from savecards.common.languages import ENGLISH
from savecards.pieces.cards.maker import CardMaker, Item
from savecards.pieces.cards.portraits import Portraits
from savecards.pieces.cards.values import CardKind
from savecards.pieces.order import Job, Order, Step
from savecards.pieces.phrases import Phrase
from savecards.press.sheets.grid import Backs, Layout, card_grid
from savecards.press.sheets.guides import Scale
from savecards.press.sheets.imposition import RulerText, edge_to_flip_on, impose
from savecards.press.sizes import INCH, MM, SHORT_CARDS, Size
from savecards.rules.character import Character
from savecards.rules.variant import Variant

_USUAL_VITALS = 5  # letters, in hp and AC together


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
        if order.through_page is not None and len(items) >= (order.through_page + 1) * grid.columns * grid.rows:
            break
    # Each blank has a number of its own, which keeps its form fields apart from its copies'.
    blanks = [rules for rules in order.variants for _ in range(order.blanks * order.copies)]
    for number, rules in enumerate(blanks, 1):
        items.append(shelf.blank_maker(rules).blank(order.say.text(Phrase.BLANK_CARD, number=number)))
    for maker in shelf.makers.values():
        for thing in maker.left_out():
            order.press.warn(f"--size {size.name}", f"left out {thing} for want of room.")

    steps = []
    if paper:
        steps.append(Step.CUT_AT_MARKS if layout.bleed else Step.CUT_ALONG_LINES)
    if layout.backs in (Backs.FOLD, Backs.TENT):
        steps.append(Step.FOLD)
    sheets = list(impose(items, grid, layout, _ruler(order)))
    is_shortened = size.name not in SHORT_CARDS and any(maker.design.is_short for maker in shelf.makers.values())
    return Job(title, sheets, len(items), steps, edge_to_flip_on(grid, layout.backs), is_shortened)


def _ruler(order: Order) -> RulerText:
    """A narrow card has room for one scale, and few who read another language have a ruler in inches."""
    inch = Scale(order.say.text(Phrase.ONE_INCH), INCH, 4)
    centimetres = Scale(order.say.text(Phrase.THREE_CENTIMETRES), 30 * MM, 6)
    return RulerText(order.least_type, (inch, centimetres) if order.say.language == ENGLISH else (centimetres, inch))


class _Shelf:
    """A maker for each kind of card that the run needs."""

    def __init__(self, order: Order, size: Size, layout: Layout) -> None:
        self.order, self.size, self.layout = order, size, layout
        self.portraits = Portraits(order.press.assets, order.portraits)
        self.makers: dict[tuple[Variant, bool, bool, bool], CardMaker] = {}
        self._has_long_vitals = any(len(one.hp + one.ac) > _USUAL_VITALS for one in order.characters)

    def maker(self, character: Character) -> CardMaker:
        kind = character.rules, "LUCK" in character.scores, character.average and character.saves_by_the_book, False
        return self.makers.get(kind) or self._new_maker(*kind)

    def blank_maker(self, rules: Variant) -> CardMaker:
        kind = rules, "LUCK" in rules.abilities, False, True
        return self.makers.get(kind) or self._new_maker(*kind)

    def _new_maker(self, rules: Variant, has_luck: bool, is_by_the_book: bool, is_blank: bool) -> CardMaker:
        kind = CardKind(rules, has_luck, is_by_the_book, is_blank, self._has_long_vitals and not is_blank)
        maker = CardMaker(self.order, kind, self.size, self.layout, self.portraits)
        self.makers[rules, has_luck, is_by_the_book, is_blank] = maker
        return maker
