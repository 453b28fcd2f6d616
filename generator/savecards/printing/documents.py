"""From an order to named files, with how to print them."""

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from savecards.common.progress import Track
from savecards.common.text import counted
from savecards.pieces.order import Order, by_party_and_player
from savecards.press.output.pdf import Document, write_pdf
from savecards.printing.advice import ONLY_THE_PAGES, SEND_IT, how_to_print
from savecards.printing.file_names import image_titles, safe_names
from savecards.printing.jobs import job_for
from savecards.printing.options import Piece
from savecards.rules.variant import Variant
lazy from savecards.pieces.player.job import player_pages
lazy from savecards.press.output.layers import write_images
lazy from savecards.press.output.png import DPI


class Printed(NamedTuple):
    files: dict[str, bytes]
    advice: dict[str, str]  # by the name of the first file that it is about

    def add(self, other: Printed, folder: str = "") -> None:
        self.files.update({folder + name: content for name, content in other.files.items()})
        self.advice.update({folder + name: advice for name, advice in other.advice.items()})


def print_piece(piece: Piece, order: Order) -> Printed:
    return _kit(order, _piece(Piece.REFERENCE, order)) if piece is Piece.KIT else _piece(piece, order)


def print_a_kit_for_each_party(order: Order, track: Track) -> Printed:
    """Each is in a folder of its own. A reference names no one, so tables of the same variants share one."""
    parties = by_party_and_player(order.characters)
    if list(parties) == [""]:
        order.press.warn("--split", 'found no parties, so there is one kit. Name them in a column headed "party".')
    folders = safe_names(map(order.title_of, parties), "", "party")
    references: dict[tuple[Variant, ...], Printed] = {}
    whole = Printed({}, {})
    for folder, members in track(list(zip(folders, parties.values(), strict=True)), "Making kits"):
        variants = tuple(rules for rules in order.variants if any(one.rules is rules for one in members))
        own = replace(order, characters=members, variants=variants)
        if variants not in references:
            references[variants] = _piece(Piece.REFERENCE, own)
        whole.add(_kit(own, references[variants]), f"{folder}/")
    return whole


def _kit(order: Order, reference: Printed) -> Printed:
    """Cards are named last, since a character may be called anything."""
    party, screen = _piece(Piece.PARTY, order), _piece(Piece.SCREEN, order)
    kit = _piece(Piece.CARDS, order, taken=[*party.files, *reference.files, *screen.files])
    if order.as_web_pages:
        kit.advice.update({name: f"{line} {ONLY_THE_PAGES}" for name, line in kit.advice.items()})
    for part in (party, reference, screen):
        kit.add(part)
    return kit


def _piece(piece: Piece, order: Order, taken: Iterable[str] = ()) -> Printed:
    if order.as_web_pages and piece is Piece.CARDS:
        return _web_pages(order)
    job = job_for(piece, order)
    title = order.say.text(job.title)
    document = Document(f"{piece}", title, order.say.language, job.sheets, job.backs)
    if not order.as_images:
        pdf = write_pdf(document, order.press)
        return Printed({f"{piece}.pdf": pdf}, {f"{piece}.pdf": how_to_print(piece, job)})

    names = list(safe_names(image_titles(piece, job), ".png", "card", taken))
    files = dict(zip(names, _images(document, order), strict=True))
    return Printed(files, {names[0]: f"{piece}, {counted(len(names), 'image')} at {DPI} dpi."})


def _images(document: Document, order: Order) -> list[bytes]:
    """One for each sheet. A card's copies hold the very same proofs, and are drawn once."""
    keys = [tuple(id(placement.proof) for placement in sheet.placements) for sheet in document.sheets]
    distinct = dict(zip(keys, document.sheets, strict=True))
    images = write_images(document._replace(sheets=list(distinct.values())), order.press)
    drawn = dict(zip(distinct, images, strict=True))
    return [drawn[key] for key in keys]


def _web_pages(order: Order) -> Printed:
    names = list(safe_names((one.label for one in order.characters), ".html", "card"))
    advice = f"the first of {len(names):,} pages, each to send to its player." if len(names) > 1 else SEND_IT
    return Printed(dict(zip(names, player_pages(order), strict=True)), {names[0]: advice})
