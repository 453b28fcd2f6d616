"""From an order to named files, with how to print them."""

from collections.abc import Iterable
from typing import NamedTuple

from savecards.common.text import counted
from savecards.pieces.order import Order
from savecards.press.output.pdf import Document, write_pdf
from savecards.printing.advice import how_to_print
from savecards.printing.file_names import image_names
from savecards.printing.jobs import job_for
from savecards.printing.options import Piece
lazy from savecards.press.output.layers import write_images
lazy from savecards.press.output.png import DPI

_KIT = (Piece.CARDS, Piece.PARTY, Piece.REFERENCE, Piece.SCREEN)


class Printed(NamedTuple):
    files: dict[str, bytes]
    advice: dict[str, str]  # by the name of the first file that it is about


def print_pieces(piece: Piece, order: Order) -> Printed:
    whole = Printed({}, {})
    for part in _KIT if piece is Piece.KIT else [piece]:
        files, advice = _printed(part, order, taken=whole.files)
        whole.files.update(files)
        whole.advice.update(advice)
    return whole


def _printed(piece: Piece, order: Order, taken: Iterable[str]) -> Printed:
    job = job_for(piece, order)
    if job.is_shortened and piece is Piece.CARDS:
        order.press.warn(f"--size {order.card.name}", "too small for every hazard, so these are short cards.")
    title = order.say.text(job.title)
    document = Document(f"{piece}", title, order.say.language, job.sheets, job.backs)
    if not order.as_images:
        pdf = write_pdf(document, order.press)
        return Printed({f"{piece}.pdf": pdf}, {f"{piece}.pdf": how_to_print(piece, job)})

    names = image_names(piece, job, taken)
    files = dict(zip(names, write_images(document, order.press), strict=True))
    return Printed(files, {names[0]: f"{piece}, {counted(len(names), 'image')} at {DPI} dpi."})
