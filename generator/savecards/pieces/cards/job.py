"""From characters to sheets of cards or tents."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from functools import partial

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
    makers = _Makers(order, size, layout)
    has_long_vitals = any(len(one.hp + one.ac) > _USUAL_VITALS for one in characters)
    items: list[Item] = []
    for one in order.press.track(characters, "Filling cards"):
        items += list(makers[CardKind.of(one, has_long_vitals)].items(one)) * order.copies
        if order.through_page is not None and len(items) >= (order.through_page + 1) * grid.columns * grid.rows:
            break
    # Each blank has a number of its own, which keeps its form fields apart from its copies'.
    blanks = [rules for rules in order.variants for _ in range(order.blanks * order.copies)]
    for number, rules in enumerate(blanks, 1):
        kind = CardKind(rules, "LUCK" in rules.abilities, is_by_the_book=False, is_blank=True, has_long_vitals=False)
        items.append(makers[kind].blank(order.say.text(Phrase.BLANK_CARD, number=number)))
    _warn_of_omissions(order, makers.values(), size, layout)

    steps = []
    if paper:
        steps.append(Step.CUT_AT_MARKS if layout.bleed else Step.CUT_ALONG_LINES)
    if layout.backs in (Backs.FOLD, Backs.TENT):
        steps.append(Step.FOLD)
    sheets = list(impose(items, grid, layout, _ruler(order)))
    return Job(title, sheets, len(items), steps, edge_to_flip_on(grid, layout.backs))


def _warn_of_omissions(order: Order, makers: Collection[CardMaker], size: Size, layout: Layout) -> None:
    warn = partial(order.press.warn, f"--size {size.name}")
    for maker in makers:
        for thing in maker.left_out():
            warn(f"left out {thing} for want of room.")
    if layout.backs is not Backs.TENT and size.name not in SHORT_CARDS and any(one.design.is_short for one in makers):
        warn("too small for every hazard, so these are short cards.")


def _ruler(order: Order) -> RulerText:
    """A narrow card has room for one scale, and few who read another language have a ruler in inches."""
    inch = Scale(order.say.text(Phrase.ONE_INCH), INCH, 4)
    centimetres = Scale(order.say.text(Phrase.THREE_CENTIMETRES), 30 * MM, 6)
    return RulerText(order.least_type, (inch, centimetres) if order.say.language == ENGLISH else (centimetres, inch))


class _Makers(dict[CardKind, CardMaker]):
    """A maker for each kind of card, made when the run first needs it."""

    def __init__(self, order: Order, size: Size, layout: Layout) -> None:
        portraits = Portraits(order.press.assets, order.portraits)
        self._new = partial(CardMaker, order, size=size, layout=layout, portraits=portraits)

    def __missing__(self, kind: CardKind) -> CardMaker:
        return self.setdefault(kind, self._new(kind))
