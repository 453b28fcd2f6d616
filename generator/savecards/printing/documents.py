"""From an order to named files, with how to print them."""

from collections.abc import Iterable
from contextlib import nullcontext
from dataclasses import replace
from typing import NamedTuple

from savecards.common.text import counted
from savecards.pieces.order import Order
from savecards.press.apprentice import apprentice
from savecards.press.output.pdf import Document, write_pdf
from savecards.press.press import Press
from savecards.printing.advice import how_to_print
from savecards.printing.image_names import image_names
from savecards.printing.jobs import job_for
from savecards.printing.options import Piece


class Printed(NamedTuple):
    files: dict[str, bytes]
    advice: dict[str, str]  # by the name of the first file that it is about


def print_pieces(piece: Piece, order: Order, may_fork: bool) -> Printed:
    return _kit(order, may_fork) if piece is Piece.KIT else _printed(piece, order)


def _kit(order: Order, may_fork: bool) -> Printed:
    """Most of a first kit's time goes on the pages of rules, so another process starts on them, from the far end."""

    def rules_pages(press: Press) -> None:
        job_for(Piece.REFERENCE, replace(order, press=press))
        job_for(Piece.SCREEN, replace(order, press=press, variants=order.variants[::-1]))

    parts: dict[Piece, Printed] = {}
    with apprentice(order.press, rules_pages) if may_fork else nullcontext():
        for piece in (Piece.CARDS, Piece.PARTY, Piece.SCREEN, Piece.REFERENCE):
            parts[piece] = _printed(piece, order, taken=[name for part in parts.values() for name in part.files])
    kit = Printed({}, {})
    for piece in sorted(parts, key=list(Piece).index):
        kit.files.update(parts[piece].files)
        kit.advice.update(parts[piece].advice)
    return kit


def _printed(piece: Piece, order: Order, taken: Iterable[str] = ()) -> Printed:
    job = job_for(piece, order)
    if job.is_shortened and piece is Piece.CARDS:
        order.press.warn(f"--size {order.card.name}", "too small for every hazard, so these are short cards.")
    title = order.say.text(job.title)
    pdf = write_pdf(Document(f"{piece}", title, order.say.language, job.sheets, job.backs), order.press)
    if not order.as_images:
        return Printed({f"{piece}.pdf": pdf}, {f"{piece}.pdf": how_to_print(piece, job)})
    from savecards.press.output.png import DPI, png_pages

    names = list(image_names(piece, job, taken))
    files = dict(zip(names, png_pages(pdf, order.press.track), strict=True))
    return Printed(files, {names[0]: f"{piece}, {counted(len(names), 'image')} at {DPI} dpi."})
