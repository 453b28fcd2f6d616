"""`savecards.render`: a party in, files out."""

import os
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from savecards.common.errors import Problem, refusal
from savecards.common.files import File, Source, read
from savecards.common.languages import as_language
from savecards.common.progress import Track, untracked
from savecards.common.text import quote
from savecards.loading import Party, load
from savecards.press.page import Theme
from savecards.press.sheets.grid import Layout, Offset
from savecards.press.sizes import CARDS, MM, PAPERS, Size, custom_size
from savecards.press.values import Picture
from savecards.printing import options
from savecards.printing.options import Format, Piece, SizeWord
from savecards.rules.variant import Variant
lazy from savecards.pieces.order import Order, by_party_and_player, parties
lazy from savecards.pieces.words import Words
lazy from savecards.press.assets import Assets
lazy from savecards.press.cache import Cache, default_folder
lazy from savecards.press.output.png import page_png
lazy from savecards.press.press import Press
lazy from savecards.printing.documents import print_a_kit_for_each_party, print_piece

_LARGE_TENT = "5x3.5in"


class Preview(NamedTuple):
    png: bytes
    page: int  # from 0
    pages: int


@dataclass(frozen=True)
class Rendered:
    files: Mapping[str, bytes]  # by name: "cards.pdf", or with `split` "table-1/cards.pdf"
    warnings: Sequence[Problem]
    advice: Mapping[str, str]  # how to print each PDF; of images, each piece's first has a line

    def preview(self, name: str, page: int = 0, width: int = 1200) -> Preview:
        """A page of one of the PDFs, `width` pixels across. A page past either end gives the nearest."""
        return Preview(*page_png(self.files[name], page, width))


def render(
    party: Party | None,
    piece: str = "kit",
    *,
    variant: str | None = None,
    paper: str | None = None,
    size: str | None = None,
    panel: str | None = None,
    backs: str | None = None,
    back_offset: str | tuple[float, float] | None = None,
    bleed: str | float | None = None,
    blank: int | None = None,
    copies: int | None = None,
    split: bool | None = None,
    theme: str | None = None,
    lang: str | None = None,
    logo: File | None = None,
    portraits: Sequence[Source] = (),
    templates: str | os.PathLike[str] | None = None,
    css: str | os.PathLike[str] | None = None,
    format: str | None = None,
    through_page: int | None = None,
    progress: Track = untracked,
    on_file: Callable[[Path], object] = str,
) -> Rendered:
    """Make a piece, or the kit. The pieces and options are those of the commands.

    An option that is not given is the party folder's, if it has one, or else the usual.
    `lang` is by default the one that the party was loaded with.
    `portraits` are pictures in memory, each under the name that a `portrait` field gives.
    With `through_page`, from 0, cards and tents may stop once that page is full. It is for a quick look.
    `on_file` is told of each template, stylesheet or picture that is read or looked for.
    Raises `UserError` for a bad option, template or picture, or for content that doesn't fit.
    """
    party = load() if party is None else party
    chosen_piece = options.as_choice("piece", piece, list(Piece))
    defaults = _defaults(party, chosen_piece)

    def option(name: str, given: object) -> Any:
        return defaults.get(name) if given is None else given

    chosen_theme = options.as_choice("theme", option("theme", theme), list(Theme))
    chosen_paper = options.as_size("paper", option("paper", paper), options.PAPER_CHOICES)
    # With a page for each card, a kit's other pieces still need a paper.
    sheet = chosen_paper if isinstance(chosen_paper, Size) else PAPERS["letter"]
    card, tent = _card_sizes(option("size", size), chosen_theme)
    blanks = options.as_blanks(option("blank", blank))
    if split and chosen_piece is not Piece.KIT:
        raise refusal("split", f"is for the kit, and not for {chosen_piece}.")
    is_split = chosen_piece is Piece.KIT and bool(option("split", split))
    chosen_format = options.as_choice("format", option("format", format), list(Format))
    as_web_pages = chosen_format is Format.HTML and chosen_piece in options.WITH_CARDS
    if format is not None and chosen_format is Format.HTML and not as_web_pages:
        raise refusal("format", f"html is for cards, and not for {chosen_piece}.")
    variants = _variants(party, variant)
    characters = [one for one in party.characters if one.rules in variants]
    if not characters and chosen_piece in (Piece.KIT, Piece.PARTY, Piece.TENTS):
        raise refusal("", f"There is no character to make {chosen_piece} for.")
    if not characters and as_web_pages:
        raise refusal("", "There is no character to make a player's page for.")
    if not characters and chosen_piece is Piece.CARDS and not blanks:
        raise refusal("", "There is no character to make cards for, and no blank card is asked for.")

    templates, css = option("templates", templates), option("css", css)
    assets = Assets(Path(templates) if templates else None, Path(css) if css else None, on_file)
    assets.check()
    order = Order(
        characters=[one for members in by_party_and_player(characters).values() for one in members],
        variants=variants,
        titles=party.titles,
        press=Press(assets, Cache(default_folder()), chosen_theme, untracked if is_split else progress),
        say=Words(party.lang if lang is None else as_language(lang)),
        paper=sheet,
        card=card,
        tent=tent,
        panel=_panel(option("panel", panel), sheet),
        layout=_layout(
            chosen_piece, option("backs", backs), option("bleed", bleed), option("back_offset", back_offset)
        ),
        one_card_a_page=chosen_paper is SizeWord.CARD,
        as_images=chosen_format is Format.PNG,
        as_web_pages=as_web_pages,
        blanks=blanks,
        copies=options.as_copies(option("copies", copies)),
        through_page=through_page,
        logo=_logo(option("logo", logo), on_file),
        portraits={portrait.name: read(portrait).data for portrait in (*defaults.get("portraits", ()), *portraits)},
    )
    _check_the_count(chosen_piece, order, is_split)
    for name, given in (("blank", blank), ("copies", copies)):
        if as_web_pages and given not in (None, options.USUAL[name]):
            order.press.warn(f"--{name}", "is for paper, so each character has just its one page.")
    files, advice = print_a_kit_for_each_party(order, progress) if is_split else print_piece(chosen_piece, order)
    return Rendered(files, [*assets.misnamed(), *order.press.warnings], advice)


def _defaults(party: Party, piece: Piece) -> dict[str, Any]:
    options.check_kept(party.defaults)
    defaults = {**options.USUAL, **party.defaults}
    if piece is Piece.CALIBRATE and defaults.get("backs") not in options.DUPLEX:
        defaults.pop("backs", None)  # it has two sides, whatever the party's cards have
    return defaults


def _check_the_count(piece: Piece, order: Order, is_split: bool) -> None:
    """Characters and blanks have their own limits, but copies and folders multiply them."""
    if is_split and (count := len({one.party for one in order.characters})) > options.MAX_KITS:
        raise refusal("split", f"there are {count:,} parties, over the limit of {options.MAX_KITS:,} kits a run.")
    if order.as_web_pages and (count := len(order.characters)) > options.MAX_WEB_PAGES:
        raise refusal(
            "format", f"that makes {count:,}, over the limit of {options.MAX_WEB_PAGES:,} players' pages a run."
        )
    if order.as_web_pages:
        return
    if piece not in (Piece.KIT, Piece.CARDS, Piece.TENTS) or (order.copies == 1 and not (is_split and order.blanks)):
        return
    sets_of_blanks = len(parties(order.characters, order.variants) if is_split else order.variants)
    blanks = 0 if piece is Piece.TENTS else order.blanks * sets_of_blanks
    if (count := (len(order.characters) + blanks) * order.copies) > options.MAX_CARDS:
        option = "copies" if order.copies > 1 else "blank"
        raise refusal(option, f"that makes {count:,}, over the limit of {options.MAX_CARDS:,} cards a run.")


def _variants(party: Party, asked_for: str | None) -> list[Variant]:
    asked_for = asked_for or party.variant
    if asked_for is not None and asked_for not in party.ruleset:
        raise refusal("variant", f"{quote(asked_for)}: expected one of {', '.join(party.ruleset)}.")
    names = {asked_for} if asked_for else {one.variant for one in party.characters}
    return [rules for name, rules in party.ruleset.items() if name in names or not names]


def _card_sizes(size: str | None, theme: Theme) -> tuple[Size, Size]:
    """Of a card, and of a tent's face."""
    if size is not None:
        chosen = options.as_size("size", size, options.CARD_CHOICES)
        return chosen, chosen
    if theme is Theme.LARGE_PRINT:
        return CARDS["index-large"], custom_size(_LARGE_TENT) or CARDS["index-large"]
    return CARDS["poker"], CARDS["business"]


def _panel(panel: str, paper: Size) -> Size:
    chosen = options.as_size("panel", panel, options.PANEL_CHOICES)
    if isinstance(chosen, Size):
        return chosen
    return paper.landscape() if chosen is SizeWord.LANDSCAPE else paper.portrait()


def _layout(piece: Piece, backs: str | None, bleed: object, back_offset: object) -> Layout:
    choices = options.DUPLEX if piece is Piece.CALIBRATE else options.BACKS
    right, down = options.as_offset(back_offset)
    chosen = choices[0] if backs is None else options.as_choice("backs", backs, choices)
    return Layout(chosen, options.as_bleed(bleed) * MM, Offset(right * MM, down * MM))


def _logo(logo: File | None, on_file: Callable[[Path], object]) -> Picture | None:
    if logo is None:
        return None
    if isinstance(logo, str | os.PathLike):
        on_file(Path(logo))
    name, data = read(logo)
    return Picture(name, data, is_cropped=False, may_be_svg=True)
