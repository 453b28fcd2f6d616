"""From characters to their players' pages."""

from functools import cache, partial

from savecards.pieces.cards.portraits import Portraits
from savecards.pieces.cards.values import CardKind
from savecards.pieces.order import Order
from savecards.pieces.phrases import Phrase
from savecards.pieces.player.values import PlayerValues
from savecards.press.web.pages import WebPages


def player_pages(order: Order) -> list[bytes]:
    """One for each character. They go to the players, so they are made from characters that have no secrets."""
    known = [character.without_secrets() for character in order.characters]
    portraits = Portraits(order.press.assets, order.portraits)
    pictures = [order.logo, *(portraits.picture(one.portrait) for one in known if one.portrait)]
    pages = WebPages(order.press, "player", filter(None, pictures))
    values_of = cache(partial(PlayerValues, order, portraits))
    return [
        pages.page(
            values_of(CardKind.of(one)).of(one),
            title=one.label or order.say.text(Phrase.CARDS_TITLE),
            language=order.say.language,
            classes=[one.variant],
        )
        for one in order.press.track(known, "Filling pages")
    ]
