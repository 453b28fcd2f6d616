"""Each piece's job, or an error that names a size that it would fit."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace

from savecards.common.errors import refusal
from savecards.pieces.cards.job import cards, tents
from savecards.pieces.order import Job, Order
from savecards.press.press import DoesNotFitError
from savecards.press.sizes import CARDS, MM, PANELS, PAPERS, SHORT_CARDS, Size, custom_size
from savecards.printing.options import Piece
lazy from savecards.pieces.calibration import calibration
lazy from savecards.pieces.odds.job import odds_pages
lazy from savecards.pieces.roster.job import party_sheets
lazy from savecards.pieces.rules_pages.job import reference, screen


def job_for(piece: Piece, order: Order) -> Job:
    """If the piece doesn't fit, the error names a size that it does."""
    try:
        return _job(piece, order)
    except DoesNotFitError as error:
        place, message = error.problems[0]
        for option, larger in _larger_orders(piece, order):
            with suppress(DoesNotFitError):
                _job(piece, larger)
                raise refusal(place, f"{message} It fits {option}.") from None
        raise


def _job(piece: Piece, order: Order) -> Job:
    jobs: dict[Piece, Callable[[], Job]] = {  # each waits in a lambda, so that only one is imported
        Piece.CARDS: lambda: cards(order),
        Piece.TENTS: lambda: tents(order),
        Piece.PARTY: lambda: party_sheets(order),
        Piece.REFERENCE: lambda: reference(order),
        Piece.SCREEN: lambda: screen(order),
        Piece.ODDS: lambda: odds_pages(order),
        Piece.CALIBRATE: lambda: calibration(order),
    }
    return jobs[piece]()


def _larger_orders(piece: Piece, order: Order) -> Iterator[tuple[str, Order]]:
    order = replace(order, as_images=True)  # so that nothing need fit the paper
    if piece in (Piece.CARDS, Piece.TENTS):
        full_cards = {name: card for name, card in CARDS.items() if name not in SHORT_CARDS}
        for name, size in _larger(order.card if piece is Piece.CARDS else order.tent, full_cards):
            yield f"--size {name}", replace(order, card=size, tent=size)
    elif piece is Piece.SCREEN:
        panels = {**PANELS, "landscape": order.paper.landscape(), "portrait": order.paper.portrait()}
        for name, size in _larger(order.panel, panels):
            yield f"--panel {name}", replace(order, panel=size)
    else:
        for name, size in _larger(order.paper, PAPERS):
            yield f"--paper {name}", replace(order, paper=size)


def _larger(size: Size, others: Mapping[str, Size]) -> Iterator[tuple[str, Size]]:
    for name, other in sorted(others.items(), key=lambda entry: entry[1].width * entry[1].height):
        if other.width * other.height > size.width * size.height:
            yield name, other
    for growth in (1.5, 2.5):
        name = f"{size.width * growth / MM:.0f}x{size.height * growth / MM:.0f}mm"
        if enlarged := custom_size(name):
            yield name, enlarged
