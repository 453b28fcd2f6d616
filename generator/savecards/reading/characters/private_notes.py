"""Keeping the GM's part of a character's notes from the player.

Notes may be one cell, or many bullets, paragraphs, keys or a form's lines. Either way a label reaches to their end.
"""

from collections.abc import Iterable, Iterator

from savecards.common.text import quote
from savecards.reading.characters.entry import Entry
from savecards.reading.characters.placed import Listing
from savecards.reading.formats.located import Mark, Value
from savecards.reading.grammar.headings import heading_of
from savecards.reading.grammar.secrets import secret_parts, unknown_label
from savecards.reading.words.lexicon import Lexicon
from savecards.reading.words.tokens import Tag, has_any, words_are

_KEPT_OFF = (
    "{} is kept off the card, since savecards doesn't understand the label {}, which may mark a secret. "
    'If it is one, label it "Secret:". To print it, set the label off with a dash instead.'
)
_LONGEST_BARE_LABEL = 40
_LONGEST_LOOSE_LINE = 500


def is_public_notes(context: Iterable[str], lexicon: Lexicon) -> bool:
    heading = heading_of(" / ".join(context), lexicon)
    return heading.field == "notes" and not heading.is_secret


def with_secrets_apart(entry: Entry, listings: Iterable[Listing]) -> Iterator[Listing]:
    gms_label = strange_label = ""  # an earlier one, that still reaches
    lexicon = entry.record.lexicon
    for listing in listings:
        value = listing.value
        is_among_notes = listing.field == "notes" or (value.above and is_public_notes(value.above, lexicon))
        if (gms_label or strange_label) and has_any(listing.heading.tokens, Tag.SHOWN):  # "public"
            gms_label = strange_label = ""
        if listing.is_secret or not is_among_notes:
            gms_label = gms_label or _gms_label_over(value, lexicon)
            yield from _parts(entry, listing)
        elif gms_label:
            entry.remark(f"{quote(value.text)} is kept off the card, since it follows {quote(gms_label)}.", value)
            yield listing._replace(is_secret=True)
        elif listing.field != "notes":
            yield listing._replace(is_secret=True, strange_label=strange_label) if strange_label else listing
        elif strange_label:
            entry.remark(_KEPT_OFF.format(quote(value.text), quote(strange_label)), value)
            yield listing._replace(is_secret=True, strange_label=strange_label)
        elif _is_a_gms_label(value.text, lexicon):
            gms_label = value.text
        else:
            parts = [part for one in _parts(entry, listing) for part in _with_a_strange_label_apart(entry, one)]
            yield from (part for part in parts if part.is_secret or Mark.CAPTION not in value.marks)
            if _runs_on(value):
                strange_label = next((part.strange_label for part in parts if part.strange_label), "")
                gms_label = value.text if _ends_in_an_open_secret(value.text, lexicon) else ""


def _runs_on(value: Value) -> bool:
    """A table's next column is another note, unless this one stops at a colon."""
    return not value.column or value.text.endswith(":")


def _gms_label_over(value: Value, lexicon: Lexicon) -> str:
    """The "GM only" of a line "GM only: a spy", among the notes."""
    if not value.heading or not value.above or not is_public_notes(value.above, lexicon):
        return ""
    return value.heading if heading_of(value.heading, lexicon).is_secret else ""


def _is_a_gms_label(text: str, lexicon: Lexicon) -> bool:
    if len(text) > _LONGEST_BARE_LABEL or not lexicon.may_have(text, Tag.GM):
        return False
    label = heading_of(text, lexicon)
    says_no_more = text.endswith(":") or words_are(label.tokens, Tag.GM, Tag.ONLY, "field.notes")
    return label.is_secret and label.is_known and says_no_more


def _ends_in_an_open_secret(text: str, lexicon: Lexicon) -> bool:
    """A bracket closes its own."""
    secrets = secret_parts(text, lexicon).secrets
    return any(text.endswith(secret) for secret in secrets) and not text.rstrip(". ").endswith((")", "]"))


def _parts(entry: Entry, listing: Listing) -> list[Listing]:
    value, lexicon = listing.value, entry.record.lexicon
    if listing.field == "notes" and entry.record.gms_section:
        return [listing._replace(is_secret=True)]
    is_a_loose_line = not (listing.field or value.heading or entry.is_monster) and len(value.text) < _LONGEST_LOOSE_LINE
    if listing.is_secret or not (listing.field == "notes" or is_a_loose_line):
        return [listing]
    shown, secrets, word = secret_parts(value.text, lexicon)
    if shown == value.text:
        return [listing]
    if word and listing.field:
        entry.remark(f"{quote(secrets[0])} is kept off the card, since it says {quote(word)}.", value)
    parts = [Listing(value.with_text(text), "secret", listing.heading, is_secret=True) for text in secrets]
    return [listing._replace(value=value.with_text(shown)), *parts] if shown else parts


def _with_a_strange_label_apart(entry: Entry, listing: Listing) -> list[Listing]:
    value = listing.value
    found = None if listing.is_secret else unknown_label(value.text, entry.record.lexicon)
    if not found or entry.is_monster:
        return [listing]
    start, label = found
    shown, kept = value.text[:start].strip(" ,;-/\n"), value.text[start:].strip()
    if Mark.CAPTION not in value.marks:
        entry.remark(_KEPT_OFF.format(quote(kept), quote(label)), value)
    hidden = Listing(value.with_text(kept), "notes", listing.heading, True, label)
    return [listing._replace(value=value.with_text(shown)), hidden] if shown else [hidden]
