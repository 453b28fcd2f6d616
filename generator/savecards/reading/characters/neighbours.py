"""Values that speak of the one before them: a score's modifier, an item's place, or a tick under "GM only"."""

from savecards.reading.characters.placed import Placed
from savecards.reading.formats.located import Value
from savecards.reading.grammar.headings import Heading
from savecards.reading.grammar.matching import whole
from savecards.reading.layouts.records import Record
from savecards.reading.words.lexicon import Lexicon
from savecards.reading.words.tokens import Tag, has_any, is_just, words_are


def is_its_modifier(value: Value, field: str, record: Record) -> bool:
    """A small number straight after a score, under no heading or under one that each score has."""
    if value.text.lstrip("+−-") not in ("0", "1", "2", "3", "4"):
        return False
    is_each_scores = field in ("bonus", "") and sum(one.heading == value.heading for one in record.values) >= 3
    return is_each_scores or not value.heading


def qualifies_an_item(value: Value, heading: Heading, lexicon: Lexicon) -> bool:
    """Of a column straight after an item's or a bonus's. "Worn", "Qty" and "Location" do, but "Goal" doesn't."""
    if heading.field not in ("", "status"):
        return False
    tokens = lexicon.tokens(value.text[:40])
    if heading.field:
        return has_any(tokens[:1], Tag.ONLY, Tag.CONDITION, Tag.AGAINST) or bool(whole("not_in_use", tokens))
    if has_any(heading.tokens, Tag.UNUSED):  # "Sold?", "Lent to"
        last_word = lexicon.tokens(value.heading.rpartition(" ")[2])
        return is_just(tokens, Tag.YES) or is_just(last_word, Tag.FILLER, Tag.PREPOSITION, Tag.ARTICLE)
    is_a_tick = has_any(heading.tokens, Tag.WORN, Tag.QUANTITY) and len(value.text) < 6
    return is_a_tick or has_any(heading.tokens, Tag.ABOUT)


def is_a_flag_of_secrecy(value: Value, heading: Heading, lexicon: Lexicon) -> bool:
    """A yes under "GM only", or a no under "Public". "GM approved" is about something else."""
    if len(value.text) > 8 or not (heading.is_secret or has_any(heading.tokens, Tag.SHOWN)):
        return False
    tokens = lexicon.tokens(value.text)
    if has_any(heading.tokens, Tag.SHOWN):
        return has_any(tokens, Tag.GM) or is_just(tokens, Tag.NO)
    return is_just(tokens, Tag.YES) and words_are(heading.tokens, Tag.GM, Tag.ONLY)


def take_a_flag(placed: Placed, previous: str) -> None:
    """It is about the notes, and the list straight before it."""
    for index, listing in enumerate(placed.lists):
        if listing.field == "notes" or (listing.field == previous and listing is placed.lists[-1]):
            placed.lists[index] = listing._replace(is_secret=True)


def is_a_bare_tick(value: Value, lexicon: Lexicon) -> bool:
    return len(value.text) < 8 and is_just(lexicon.tokens(value.text), Tag.YES, Tag.NO)
