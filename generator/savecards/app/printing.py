"""A party's pages, as the commands would print its folder."""

import base64
import hashlib
from collections.abc import Collection
from dataclasses import replace
from functools import cached_property
from typing import Any, NamedTuple

import savecards
from savecards import Character, Party, Rendered
from savecards.app import pictures
from savecards.app.choices import GAMES, game_of
from savecards.app.open_party import OpenParty
from savecards.app.wording import in_plain_words
from savecards.common.errors import refusal
from savecards.common.files import read_bytes
from savecards.common.text import listing
from savecards.drafting import Draft, RowReview
from savecards.folders.folder import inside, with_paths
from savecards.folders.layout import PRINTED, SETTINGS
from savecards.folders.zips import zipped
from savecards.printing import record
from savecards.printing.options import NEED_A_CHARACTER, WITH_CARDS, Format, Piece, format_in

ACTUAL_SIZE = "Print at actual size (100%)."
_MOST_NAMED = 5
_QUICK_TO_PRINT = 30  # rows


class Download(NamedTuple):
    name: str
    data: bytes
    warnings: list[str]
    cards: record.Record  # those in it


class PlayerPage(NamedTuple):
    content: bytes
    number: int  # from 0
    pages: int
    warnings: list[str]


def why_absent(review: RowReview) -> str:
    """Where the party's Game option leaves a row out, it says so."""
    return f"{GAMES[review.absent]}, and Game is set to another" if review.absent in GAMES else review.absent


class Printer:
    """Of the party as it is now. It needs no lock, so typing goes on while pages are made."""

    def __init__(self, party: OpenParty) -> None:
        self.folder, self.document = party.folder, party.document
        self._party = party

    @cached_property
    def draft(self) -> Draft:
        return self._party.draft(self.document)

    @cached_property
    def _everyone(self) -> tuple[Party, list[str]]:
        """With the id of each character's row. A portrait that is missing is left off, and so holds up nobody."""
        portraits = pictures.portraits_in(self.folder, self.document.rows.values())
        names = {portrait.name for portrait in portraits}
        party = self.draft.party()
        characters = [
            replace(one, portrait=None) if one.portrait and one.portrait.name not in names else one
            for one in party.characters
        ]
        defaults = with_paths(self.document.options(), self.folder, SETTINGS) | {"portraits": portraits}
        reviews = zip(self.document.rows, self.draft.rows, strict=True)
        ids = [row_id for row_id, review in reviews for _ in review.characters]
        return replace(party, characters=characters, defaults=defaults), ids

    def _cards(self) -> list[tuple[str, str, record.Facts]]:
        party, ids = self._everyone
        return [
            (row_id, *card)
            for row_id, card in zip(ids, record.cards_of(party, {"format": Format.PDF}).items(), strict=True)
        ]

    def printed(self) -> record.Record:
        file = inside(self.folder, PRINTED, PRINTED)
        return record.record_in(read_bytes(file), file) if file.exists() else {}

    def outdated(self) -> dict[str, str]:
        """Why, by row. Until some card is printed, none is out of date."""
        printed = self.printed()
        cards = self._cards() if printed else []
        return {row_id: why for row_id, key, facts in cards if (why := record.why_changed(printed.get(key), facts))}

    def preview(self, piece: str, page: int, width: int, may_be_partial: bool) -> dict[str, object]:
        """A partial one comes sooner for a large party, and has only the picture."""
        chosen = self._ticked()
        if self._are_web_pages(piece, chosen) and (shown := self.player_page(page)):
            return {
                "frame": hashlib.sha256(shown.content).hexdigest(),  # so that it is loaded again only if it differs
                "page": shown.number,
                "pages": shown.pages,
                "noun": "Page",
                "advice": "Download gives a page to send to each player, with no secret. A kit’s PDFs are for you.",
                "warnings": shown.warnings,
            }
        return self._preview_of_paper(piece, chosen, page, width, may_be_partial)

    def _preview_of_paper(
        self, piece: str, chosen: Collection[str], page: int, width: int, may_be_partial: bool
    ) -> dict[str, object]:
        kept, is_cut_out = self.document.options(), piece in (Piece.CARDS, Piece.TENTS)
        as_pictures = format_in(kept) == Format.PNG
        fixed: dict[str, Any] = {}
        if as_pictures and is_cut_out:
            # A page for each card shows the same, and only the one in view need be drawn.
            has_backs = str(kept.get("backs", "none")).lower() != "none"
            fixed = {"format": Format.PDF, "paper": "card", "backs": "long-edge" if has_backs else "none"}
        is_partial = may_be_partial and is_cut_out and len(chosen) > _QUICK_TO_PRINT
        rendered = self._rendered(piece, chosen, fixed | {"through_page": max(page, 0) if is_partial else None})
        if rendered is None:
            return {"pages": 0, "warnings": self._left_out(piece, chosen)}
        name = next(iter(rendered.files))
        if name.endswith(".png"):
            images = list(rendered.files.values())
            page = min(max(page, 0), len(images) - 1)
            image, pages = images[page], len(images)
        else:
            image, page, pages = rendered.preview(name, page, width)
        address = f"data:image/png;base64,{base64.b64encode(image).decode()}"
        if is_partial:
            return {"image": address, "isPartial": True}
        return {
            "image": address,
            "page": page,
            "pages": pages,
            "noun": "Picture" if as_pictures else "Page",
            "advice": "Download gives a PNG file of each." if as_pictures else f"{rendered.advice[name]} {ACTUAL_SIZE}",
            "warnings": self._warnings(piece, chosen, rendered),
        }

    def player_page(self, number: int) -> PlayerPage | None:
        """The nearest to `number`. Only that one is made."""
        party, _ = self._everyone
        characters = self._characters(chosen := self._ticked())
        if not characters:
            return None
        number = min(max(number, 0), len(characters) - 1)
        rendered = savecards.render(replace(party, characters=[characters[number]]), Piece.CARDS, format=Format.HTML)
        (content,) = rendered.files.values()
        return PlayerPage(content, number, len(characters), self._warnings(Piece.CARDS, chosen, rendered))

    def download(self, piece: str, as_pdf: bool, only_outdated: bool) -> Download:
        chosen = self.outdated().keys() if only_outdated else self._ticked()
        fixed = ({"format": Format.PDF} if as_pdf else {}) | ({"blank": 0} if only_outdated else {})
        rendered = self._rendered(piece, chosen, fixed)
        if rendered is None:
            raise refusal("", "No card is out of date." if only_outdated else "There is no character to print yet.")
        warnings = self._warnings(piece, self.document.rows if only_outdated else chosen, rendered)
        has_cards = piece in WITH_CARDS and (as_pdf or not self._are_web_pages(piece, chosen))
        cards = {key: facts for row_id, key, facts in self._cards() if row_id in chosen} if has_cards else {}
        if len(rendered.files) == 1:
            ((name, data),) = rendered.files.items()
            return Download(name, data, warnings, cards)
        files = dict(rendered.files)
        if not all(name.endswith(".html") for name in files):
            advice = [*(f"{name}: {text}" for name, text in rendered.advice.items()), ACTUAL_SIZE]
            files["how-to-print.txt"] = "\n".join(advice).encode()
        return Download(f"{piece}.zip", zipped(files), warnings, cards)

    def _are_web_pages(self, piece: str, chosen: Collection[str]) -> bool:
        party, _ = self._everyone
        return piece in WITH_CARDS and format_in(party.defaults) == Format.HTML and bool(self._characters(chosen))

    def _characters(self, chosen: Collection[str]) -> list[Character]:
        party, ids = self._everyone
        return [one for one, row_id in zip(party.characters, ids, strict=True) if row_id in chosen]

    def _ticked(self) -> set[str]:
        return self.document.rows.keys() - self.document.unticked

    def _rendered(self, piece: str, chosen: Collection[str], fixed: dict[str, Any]) -> Rendered | None:
        """None where the piece needs a character and has none."""
        party, _ = self._everyone
        characters = self._characters(chosen)
        is_only_blanks = piece == Piece.CARDS and {**party.defaults, **fixed}.get("blank")
        if not characters and piece in NEED_A_CHARACTER and not is_only_blanks:
            return None
        if not characters and format_in(party.defaults) == Format.HTML:
            fixed = fixed | {"format": Format.PDF}  # blanks are for paper
        if not party.characters and not party.variant:
            fixed = fixed | {"variant": game_of(self.document.columns)}
        return savecards.render(replace(party, characters=characters), piece, **fixed)

    def _warnings(self, piece: str, chosen: Collection[str], rendered: Rendered) -> list[str]:
        return [*self._left_out(piece, chosen), *map(in_plain_words, rendered.warnings)]

    def _left_out(self, piece: str, chosen: Collection[str]) -> list[str]:
        """A sentence that names everyone who is not printed, or nothing. A long campaign's dead are only counted."""
        if piece in (Piece.REFERENCE, Piece.CALIBRATE):
            return []
        by_reason: dict[str, list[str]] = {}
        for row_id, review in zip(self.document.rows, self.draft.rows, strict=True):
            if review.characters and row_id not in chosen:
                by_reason.setdefault("not ticked", []).append(row_id)
            elif not review.characters and (review.problems or review.absent):
                by_reason.setdefault(why_absent(review) or "until the row is fixed", []).append(row_id)
        named = [
            f"{', '.join(map(self.document.who, ids)) if len(ids) <= _MOST_NAMED else f'{len(ids):,} rows'} ({reason})"
            for reason, ids in by_reason.items()
        ]
        return [f"Left out: {listing(named)}."] if named else []
