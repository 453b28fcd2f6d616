"""`savecards.render`: a party in, files out."""

import os
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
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
from savecards.press.sizes import CARDS, INCH, MM, PAPERS, Size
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

_LARGE_TENT = Size(5 * INCH, 3.5 * INCH, "5x3.5in")

Options = Mapping[str, Any]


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
    given = dict(locals())  # the arguments, by name
    party = load() if party is None else party
    chosen_piece = options.as_choice("piece", piece, list(Piece))
    chosen = _with_defaults(given, party, chosen_piece)
    chosen["portraits"] = *party.defaults.get("portraits", ()), *portraits
    party = replace(party, variant=variant or party.variant, lang=party.lang if lang is None else as_language(lang))
    is_split = chosen_piece is Piece.KIT and bool(chosen["split"])
    press = _press(chosen, untracked if is_split else progress, on_file)
    order = _order(party, chosen_piece, chosen, press)
    _check_what_was_given(chosen_piece, order, given)
    _check_for_characters(chosen_piece, order)
    _check_the_count(chosen_piece, order, is_split)
    files, advice = print_a_kit_for_each_party(order, progress) if is_split else print_piece(chosen_piece, order)
    return Rendered(files, [*press.assets.misnamed(), *press.warnings], advice)


def _with_defaults(given: Options, party: Party, piece: Piece) -> dict[str, Any]:
    options.check_kept(party.defaults)
    defaults = {**options.USUAL, **party.defaults}
    if piece is Piece.CALIBRATE and defaults.get("backs") not in options.DUPLEX:
        defaults.pop("backs", None)  # it has two sides, whatever the party's cards have
    return {name: defaults.get(name) if value is None else value for name, value in given.items()}


def _press(chosen: Options, track: Track, on_file: Callable[[Path], object]) -> Press:
    templates, css = (Path(chosen[name]) if chosen[name] else None for name in ("templates", "css"))
    assets = Assets(templates, css, on_file)
    assets.check()
    return Press(assets, Cache(default_folder()), options.as_choice("theme", chosen["theme"], list(Theme)), track)


def _order(party: Party, piece: Piece, chosen: Options, press: Press) -> Order:
    paper = options.as_size("paper", chosen["paper"], options.PAPER_CHOICES)
    # With a page for each card, a kit's other pieces still need a paper.
    sheet = paper if isinstance(paper, Size) else PAPERS["letter"]
    card, tent = _card_sizes(chosen["size"], press.theme)
    file_format = options.as_choice("format", chosen["format"], list(Format))
    variants = _variants(party)
    characters = [one for one in party.characters if one.rules in variants]
    return Order(
        characters=[one for members in by_party_and_player(characters).values() for one in members],
        variants=variants,
        titles=party.titles,
        press=press,
        say=Words(party.lang),
        paper=sheet,
        card=card,
        tent=tent,
        panel=_panel(chosen["panel"], sheet),
        layout=_layout(piece, chosen),
        one_card_a_page=paper is SizeWord.CARD,
        as_images=file_format is Format.PNG,
        as_web_pages=file_format is Format.HTML and piece in options.WITH_CARDS,
        blanks=options.as_blanks(chosen["blank"]),
        copies=options.as_copies(chosen["copies"]),
        through_page=chosen["through_page"],
        logo=_logo(chosen["logo"], press.assets.on_file),
        portraits={portrait.name: read(portrait).data for portrait in chosen["portraits"]},
    )


def _check_what_was_given(piece: Piece, order: Order, given: Options) -> None:
    """A party folder's options serve every piece, so only the caller's own can be out of place."""
    if given["split"] and piece is not Piece.KIT:
        raise refusal("split", f"is for the kit, and not for {piece}.")
    if options.format_in(given) == Format.HTML and not order.as_web_pages:
        raise refusal("format", f"html is for cards, and not for {piece}.")
    for name in ("blank", "copies"):
        if order.as_web_pages and given[name] not in (None, options.USUAL[name]):
            order.press.warn(f"--{name}", "is for paper, so each character has just its one page.")


def _check_for_characters(piece: Piece, order: Order) -> None:
    if order.characters or piece not in options.NEED_A_CHARACTER:
        return
    if piece is not Piece.CARDS:
        raise refusal("", f"There is no character to make {piece} for.")
    if order.as_web_pages:
        raise refusal("", "There is no character to make a player's page for.")
    if not order.blanks:
        raise refusal("", "There is no character to make cards for, and no blank card is asked for.")


def _check_the_count(piece: Piece, order: Order, is_split: bool) -> None:
    """Characters and blanks have their own limits, but copies and folders multiply them."""
    if is_split and (count := len({one.party for one in order.characters})) > options.MAX_KITS:
        raise refusal("split", f"there are {count:,} parties, over the limit of {options.MAX_KITS:,} kits a run.")
    if order.as_web_pages:
        _check_limit("format", len(order.characters), options.MAX_WEB_PAGES, "players' pages")
    elif piece in (Piece.KIT, Piece.CARDS, Piece.TENTS) and (order.copies > 1 or (is_split and order.blanks)):
        sets_of_blanks = len(parties(order.characters, order.variants) if is_split else order.variants)
        blanks = 0 if piece is Piece.TENTS else order.blanks * sets_of_blanks
        count = (len(order.characters) + blanks) * order.copies
        _check_limit("copies" if order.copies > 1 else "blank", count, options.MAX_CARDS, "cards")


def _check_limit(option: str, count: int, most: int, things: str) -> None:
    if count > most:
        raise refusal(option, f"that makes {count:,}, over the limit of {most:,} {things} a run.")


def _variants(party: Party) -> list[Variant]:
    asked_for = party.variant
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
        return CARDS["index-large"], _LARGE_TENT
    return CARDS["poker"], CARDS["business"]


def _panel(panel: str, paper: Size) -> Size:
    chosen = options.as_size("panel", panel, options.PANEL_CHOICES)
    if isinstance(chosen, Size):
        return chosen
    return paper.landscape() if chosen is SizeWord.LANDSCAPE else paper.portrait()


def _layout(piece: Piece, chosen: Options) -> Layout:
    choices = options.DUPLEX if piece is Piece.CALIBRATE else options.BACKS
    right, down = options.as_offset(chosen["back_offset"])
    backs = choices[0] if chosen["backs"] is None else options.as_choice("backs", chosen["backs"], choices)
    return Layout(backs, options.as_bleed(chosen["bleed"]) * MM, Offset(right * MM, down * MM))


def _logo(logo: File | None, on_file: Callable[[Path], object]) -> Picture | None:
    if logo is None:
        return None
    if isinstance(logo, str | os.PathLike):
        on_file(Path(logo))
    name, data = read(logo)
    return Picture(name, data, is_cropped=False, may_be_svg=True)
