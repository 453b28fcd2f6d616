"""Each piece's way from an order to named files, with how to print them."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import nullcontext, suppress
from dataclasses import replace

from savecards.errors import refusal
from savecards.options import Piece
from savecards.pieces.calibration import calibration
from savecards.pieces.cards.job import cards, tents
from savecards.pieces.order import Job, Order, Step
from savecards.pieces.roster.job import party_sheets
from savecards.pieces.rules_pages.job import reference, screen
from savecards.press.apprentice import apprentice
from savecards.press.output.pdf import Document, write_pdf
from savecards.press.press import DoesNotFitError, Press
from savecards.press.sheets.grid import Backs
from savecards.press.sizes import CARDS, MM, PANELS, PAPERS, SHORT_CARDS, Size, custom_size
from savecards.text import counted

_JOBS: dict[Piece, Callable[[Order], Job]] = {
    Piece.CARDS: cards,
    Piece.TENTS: tents,
    Piece.PARTY: party_sheets,
    Piece.REFERENCE: reference,
    Piece.SCREEN: screen,
    Piece.CALIBRATE: calibration,
}
_ITEM_NOUNS = {Piece.CARDS: "card", Piece.TENTS: "tent", Piece.SCREEN: "panel"}
_STEPS = {
    Step.CUT_ALONG_LINES: "cut along the grey lines",
    Step.CUT_AT_MARKS: "cut at the marks",
    Step.FOLD: "fold on the dashes",
    Step.HOLD_TO_THE_LIGHT: "hold it to the light, with the back towards you",
}
_WINDOWS_DEVICES = re.compile(r"con|prn|aux|nul|com\d|lpt\d")


def print_pieces(piece_or_kit: Piece, order: Order, may_fork: bool) -> tuple[dict[str, bytes], dict[str, str]]:
    """The files by name, and the advice for them."""
    files: dict[str, bytes] = {}
    advice = {}
    jobs = _kit(order, may_fork) if piece_or_kit is Piece.KIT else {piece_or_kit: _fitted(piece_or_kit, order)}
    for piece, job in jobs.items():
        if job.is_shortened and piece is Piece.CARDS:
            order.press.warn(f"--size {order.card.name}", "too small for every hazard, so these are short cards.")
        title = order.say.text(job.title)
        pdf = write_pdf(Document(f"{piece}", title, order.say.language, job.sheets, job.backs), order.press)
        if not order.as_images:
            files[f"{piece}.pdf"] = pdf
            advice[f"{piece}.pdf"] = _how_to_print(piece, job)
            continue
        from savecards.press.output.png import DPI, png_pages

        names = list(_image_names(_image_titles(piece, job), taken=files))
        files |= zip(names, png_pages(pdf, order.press.track), strict=True)
        advice[names[0]] = f"{piece}, {counted(len(names), 'image')} at {DPI} dpi."
    return files, advice


def _kit(order: Order, may_fork: bool) -> dict[Piece, Job]:
    """Most of a first kit's time goes on the pages of rules, so another process starts on them, from the far end."""

    def rules_pages(press: Press) -> None:
        reference(replace(order, press=press))
        screen(replace(order, press=press, characters=[], variants=order.variants[::-1]))

    with apprentice(order.press, rules_pages) if may_fork else nullcontext():
        jobs = {piece: _fitted(piece, order) for piece in (Piece.CARDS, Piece.PARTY, Piece.SCREEN)}
    jobs[Piece.REFERENCE] = _fitted(Piece.REFERENCE, order)
    return {piece: jobs[piece] for piece in Piece if piece in jobs}


def _fitted(piece: Piece, order: Order) -> Job:
    """If the piece doesn't fit, the error names a size that it does."""
    try:
        return _JOBS[piece](order)
    except DoesNotFitError as error:
        place, message = error.problems[0]
        for option, larger in _larger_orders(piece, order):
            with suppress(DoesNotFitError):
                _JOBS[piece](larger)
                raise refusal(place, f"{message} It fits {option}.") from None
        raise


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


def _how_to_print(piece: Piece, job: Job) -> str:
    paper = job.sheets[0].size.name
    facts = [counted(len(job.sheets), "page"), paper.title() if paper in PAPERS else paper]
    facts.append(f"two-sided, flip on the {job.backs.replace('-', ' ')}" if job.backs.is_duplex else "one-sided")
    details = [counted(job.items, _ITEM_NOUNS[piece])] if piece in _ITEM_NOUNS else []
    if job.steps:
        details.append(", then ".join(_STEPS[step] for step in job.steps))
    summary = ", ".join(filter(None, facts))
    return f"{summary} ({'; '.join(details)})." if details else f"{summary}."


def _image_titles(piece: Piece, job: Job) -> Iterator[str]:
    for number, sheet in enumerate(job.sheets, 1):
        about = sheet.placements[0].proof.about
        if job.backs is Backs.TENT:
            yield f"{about} tent"
        elif piece is not Piece.CARDS:
            yield f"{piece} page {number}"
        elif job.backs.is_duplex and number % 2 == 0:
            yield f"{about} back"
        else:
            yield about


def _image_names(titles: Iterable[str], taken: Iterable[str]) -> Iterator[str]:
    """Names that are safe on any system, and unique even where case is ignored."""
    used = set(taken)
    counts: dict[str, int] = {}
    for title in titles:
        stem = "-".join(re.findall(r"[^\W_]+", title.casefold()))[:50].strip("-") or "card"
        if _WINDOWS_DEVICES.fullmatch(stem):
            stem += "-card"
        name = f"{stem}.png"
        while name in used:
            counts[stem] = counts.get(stem, 1) + 1
            name = f"{stem}-{counts[stem]}.png"
        used.add(name)
        yield name
