"""Values that speak of the one before them: a score's modifier, an item's place, or a tick under "GM only"."""

from savecards.reading.characters.placed import Placed
from savecards.reading.formats.located import Value
from savecards.reading.grammar.headings import Heading, heading_of
from savecards.reading.grammar.matching import whole
from savecards.reading.layouts.records import Record
from savecards.reading.words.lexicon import Lexicon
from savecards.reading.words.tokens import Tag, has_any


def is_its_modifier(value: Value, field: str, record: Record) -> bool:
    """A small number straight after a score, under no heading or under one that each score has."""
    if value.text.lstrip("+−-") not in ("0", "1", "2", "3", "4"):
        return False
    is_each_scores = field in ("bonus", "") and sum(one.heading == value.heading for one in record.values) >= 3
    return is_each_scores or not value.heading


def as_a_remark(value: Value, heading: Heading, lexicon: Lexicon) -> str:
    """Of a column straight after an item's or a bonus's, such as "Worn", "Qty" or "Location". Empty for any other."""
    if not heading.field and has_any(heading.tokens, Tag.WORN, Tag.QUANTITY) and len(value.text) < 6:
        return f"{value.heading.rstrip('?')} {value.text}"
    is_about_it = not heading.field and has_any(heading.tokens, Tag.ABOUT)
    is_its_status = heading.field == "status" and whole("not_in_use", lexicon.tokens(value.text[:40]))
    return value.text if is_about_it or is_its_status else ""


def tick_in(value: Value, lexicon: Lexicon) -> Tag | None:
    tokens = lexicon.tokens(value.text) if len(value.text) < 8 else []
    return next((tag for tag in (Tag.YES, Tag.NO) if len(tokens) == 1 and tokens[0].has(tag)), None)


def take_a_flag(placed: Placed, tick: Tag, previous: str) -> None:
    """A tick under "GM only" is about the notes, and the list straight before it."""
    for index, listing in enumerate(placed.lists if tick is Tag.YES else ()):
        if listing.field == "notes" or (listing.field == previous and listing is placed.lists[-1]):
            placed.lists[index] = listing._replace(is_secret=True)


def keep_what_follows_a_gms_label(placed: Placed) -> None:
    """A form has a field for each line of its notes, and "GM only:" may be one of them."""
    is_secret = False
    for index, listing in enumerate(placed.lists if len(placed.lists) > 1 else ()):
        if listing.field == "notes":
            is_secret = is_secret or _is_a_gms_label(listing.value.text, placed.entry.record.lexicon)
            placed.lists[index] = listing._replace(is_secret=True) if is_secret else listing


def _is_a_gms_label(text: str, lexicon: Lexicon) -> bool:
    return len(text) < 20 and heading_of(text, lexicon).is_secret and heading_of(text, lexicon).is_known
