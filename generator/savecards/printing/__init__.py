"""From an order to named files, with how to print them."""

from savecards.options import Piece
from savecards.pieces.order import Order
from savecards.press.output.pdf import Document, write_pdf
from savecards.printing.advice import how_to_print
from savecards.printing.image_names import image_names
from savecards.printing.jobs import jobs_for
from savecards.text import counted


def print_pieces(piece_or_kit: Piece, order: Order, may_fork: bool) -> tuple[dict[str, bytes], dict[str, str]]:
    """The files by name, and the advice for them."""
    files: dict[str, bytes] = {}
    advice = {}
    for piece, job in jobs_for(piece_or_kit, order, may_fork).items():
        if job.is_shortened and piece is Piece.CARDS:
            order.press.warn(f"--size {order.card.name}", "too small for every hazard, so these are short cards.")
        title = order.say.text(job.title)
        pdf = write_pdf(Document(f"{piece}", title, order.say.language, job.sheets, job.backs), order.press)
        if not order.as_images:
            files[f"{piece}.pdf"] = pdf
            advice[f"{piece}.pdf"] = how_to_print(piece, job)
            continue
        from savecards.press.output.png import DPI, png_pages

        names = list(image_names(piece, job, taken=files))
        files |= zip(names, png_pages(pdf, order.press.track), strict=True)
        advice[names[0]] = f"{piece}, {counted(len(names), 'image')} at {DPI} dpi."
    return files, advice
