"""The one step that decides what each value of a record is: a field's, a list to search, a secret, or not used."""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from savecards.common.text import clean, fold, quote, shortened
from savecards.reading.characters.entry import Entry
from savecards.reading.characters.faults import Code, Fault
from savecards.reading.characters.settling import settle_fields
from savecards.reading.characters.several_in_one import several_in_one
from savecards.reading.formats.located import Mark, Value, has_marked_parts, marked_parts
from savecards.reading.grammar import numbers
from savecards.reading.grammar.headings import Heading, heading_of, heading_reader
from savecards.reading.grammar.lists import may_matter
from savecards.reading.grammar.matching import whole
from savecards.reading.grammar.secrets import labelled_secrets
from savecards.reading.layouts.records import Record
from savecards.reading.words.fields import (
    BOOK_SAVES,
    FIELDS,
    LIST_FIELDS,
    MONSTER_FIELDS,
    SAVES,
    SCORE_FIELDS,
    SCORES,
    STAT_FIELDS,
    STAT_LINE_FIELDS,
    Kind,
)
from savecards.reading.words.lexicon import Lexicon
from savecards.reading.words.tokens import Tag, as_typed, has_any

_BLANKS = ("", "-", "--", "–", "—", "−", "n/a")
_MAY_BE_A_DATE = {*STAT_FIELDS, "level", "hp", "max hp", "ac", "hd", "saves as"}
_HOLD_NO_BONUS = {"augur", "portrait", *STAT_LINE_FIELDS}
_PAST_THE_END = (
    " lies past the last heading. Give its column a heading, or put quotes around a value that holds the delimiter."
)
_PLAIN_NUMBERS = frozenset(map(str, range(100)))
_PLAIN_WORDS = re.compile(r"[A-Za-z]{1,20}(?:[ -][A-Za-z]{1,12}){0,3}")


class Listing(NamedTuple):
    """A value that is searched for bonuses. It has no `field` unless its context is a list's."""

    value: Value
    field: str
    heading: Heading
    is_secret: bool = False


class Placed(NamedTuple):
    entry: Entry
    lists: list[Listing]
    unused: list[Value]


class Placer:
    def __init__(self, ignored: Iterable[str]) -> None:
        self.ignored = {fold(heading) or heading: heading for heading in ignored}
        self.ignored_and_met: set[str] = set()

    def is_ignored(self, *headings: str) -> bool:
        met = {fold(heading[:200]) or heading for heading in headings} & self.ignored.keys()
        self.ignored_and_met |= met
        return bool(met)

    def place(self, record: Record) -> Placed:
        placed = Placed(Entry(record, absent=record.concealed), [], [])
        entry, lexicon = placed.entry, record.lexicon
        for problem in record.faults:
            entry.faults.append(Fault(Code.BAD_LAYOUT, record.source, *problem))
        previous, read_heading = "", heading_reader(lexicon)
        for value in _unstruck(placed):
            heading = read_heading(value.context if value.above else value.heading)
            field = value.field or heading.field
            if self.ignored and self.is_ignored(value.heading, value.context, *value.above):
                placed.unused.append(value)
            elif field in _PLAIN_FORMS and _PLAIN_FORMS[field](value.text) and not (value.marks or heading.is_secret):
                entry.fields.setdefault(field, []).append(value)  # most values are these
            elif previous in SCORE_FIELDS and _is_its_modifier(value, field, record):
                placed.unused.append(value._replace(heading=f"{previous} modifier"))
            elif not field and _is_short(value) and lexicon.remember(_says_nothing, value.context):
                placed.unused.append(value)  # a wide sheet has millions of these
            elif heading.is_secret and (tick := _tick(value, lexicon)):
                _take_a_flag(placed, tick, previous)
            elif previous in ("items", "bonus") and (remark := _as_a_remark(value, heading, lexicon)):
                item = placed.lists[-1]
                remarked = item.value._replace(text=f"{item.value.text} ({remark})")
                placed.lists[-1], field = item._replace(value=remarked), previous
            else:
                field = _place(placed, value, field, heading)
            previous = field
        _keep_what_follows_a_gms_label(placed)
        settle_fields(entry, placed.unused)
        return placed


def _says_nothing(context: str, lexicon: Lexicon) -> bool:
    """Of a heading with which no short word or unsigned number can bear on anything."""
    heading = heading_of(context, lexicon)
    may_bear = has_any(
        heading.tokens, Tag.FIELD, Tag.MODIFIER, Tag.ITEM, Tag.PROTECTIVE, Tag.WORN, Tag.QUANTITY, Tag.ABOUT, Tag.GM
    )
    return bool(heading.tokens) and not heading.near and not may_bear


def _is_short(value: Value) -> bool:
    return len(value.text) < 4 and value.text.isalnum() and not value.marks


# A value in its field's plain form needs no cleaning and no checks.
_PLAIN_FORMS: dict[str, Callable[[str], object]] = {
    **dict.fromkeys([*SCORE_FIELDS, "level", "hp", "ac"], _PLAIN_NUMBERS.__contains__),
    **dict.fromkeys(["name", "class", "player"], _PLAIN_WORDS.fullmatch),
}


def _unstruck(placed: Placed) -> Iterable[Value]:
    """Each marked part is a value of its own. Struck text is not read, unless the whole character is struck out."""
    entry, record = placed.entry, placed.entry.record
    is_struck = any(Mark.STRUCK in value.marks for value in record.values if value.marks)
    if not is_struck and not has_marked_parts("".join([value.text + value.heading for value in record.values])):
        return record.values
    values = [part for value in record.values for part in _parts(value)]
    fields = [value.field or heading_of(value.context, record.lexicon).field for value in values]
    for group in ({"name"}, STAT_FIELDS | MONSTER_FIELDS):
        are_struck = [Mark.STRUCK in value.marks for value, field in zip(values, fields, strict=True) if field in group]
        if are_struck and all(are_struck):
            entry.absent = entry.absent or "struck out"
            kept = {field for value, field in zip(values, fields, strict=True) if Mark.STRUCK not in value.marks}
            values = [
                value if field in kept else value._replace(marks=value.marks - {Mark.STRUCK})
                for value, field in zip(values, fields, strict=True)
            ]
    for value in values:
        if Mark.STRUCK in value.marks:
            placed.unused.append(Value(f"struck-out text in {value.place.rpartition(', ')[2]}", ""))
    return [value for value in values if Mark.STRUCK not in value.marks]


def _parts(value: Value) -> Iterator[Value]:
    if has_marked_parts(value.heading):
        heading, mark = next(marked_parts(value.heading), ("", None))
        value = value._replace(heading=heading).marked(*filter(None, [mark]))
    for text, mark in marked_parts(value.text) if has_marked_parts(value.text) else [(value.text, None)]:
        yield value._replace(text=text).marked(*filter(None, [mark]))


def _is_its_modifier(value: Value, field: str, record: Record) -> bool:
    """A small number straight after a score, under no heading or under one that each score has."""
    if value.text.lstrip("+−-") not in ("0", "1", "2", "3", "4"):
        return False
    is_each_scores = field in ("bonus", "") and sum(one.heading == value.heading for one in record.values) >= 3
    return is_each_scores or not value.heading


def _as_a_remark(value: Value, heading: Heading, lexicon: Lexicon) -> str:
    """Of a column straight after an item's or a bonus's, such as "Worn", "Qty" or "Location". Empty for any other."""
    if not heading.field and has_any(heading.tokens, Tag.WORN, Tag.QUANTITY) and len(value.text) < 6:
        return f"{value.heading.rstrip('?')} {value.text}"
    is_about_it = not heading.field and has_any(heading.tokens, Tag.ABOUT)
    is_its_status = heading.field == "status" and whole("not_in_use", lexicon.tokens(value.text[:40]))
    return value.text if is_about_it or is_its_status else ""


def _tick(value: Value, lexicon: Lexicon) -> Tag | None:
    tokens = lexicon.tokens(value.text) if len(value.text) < 8 else []
    return next((tag for tag in (Tag.YES, Tag.NO) if len(tokens) == 1 and tokens[0].has(tag)), None)


def _take_a_flag(placed: Placed, tick: Tag, previous: str) -> None:
    """A tick under "GM only" is about the notes, and the list straight before it."""
    for index, listing in enumerate(placed.lists if tick is Tag.YES else ()):
        if listing.field == "notes" or (listing.field == previous and listing is placed.lists[-1]):
            placed.lists[index] = listing._replace(is_secret=True)


def _keep_what_follows_a_gms_label(placed: Placed) -> None:
    """A form has a field for each line of its notes, and "GM only:" may be one of them."""
    is_secret = False
    for index, listing in enumerate(placed.lists if len(placed.lists) > 1 else ()):
        if listing.field == "notes":
            label = (
                heading_of(listing.value.text, placed.entry.record.lexicon) if len(listing.value.text) < 20 else None
            )
            is_secret = is_secret or bool(label and label.is_secret and label.is_known)
            placed.lists[index] = listing._replace(is_secret=True) if is_secret else listing


def _place(placed: Placed, value: Value, field: str, heading: Heading) -> str:
    """Gives the field that the value turned out to be."""
    entry = placed.entry
    if Mark.PAST_THE_END in value.marks:
        record = entry.record
        entry.faults.append(Fault(Code.BAD_LAYOUT, record.source, record.place, "", quote(value.text), _PAST_THE_END))
        return ""
    if field in (SAVES, "saves as") and (
        match := whole("calling_and_bonus", entry.record.lexicon.tokens(value.text[:200]))
    ):
        placed.lists.append(Listing(value._replace(text=as_typed(value.text, match.part("bonus"))), "items", Heading()))
        value = value._replace(text=as_typed(value.text, match.part("calling")))
    if field in (SAVES, SCORES, "book saves") and not heading.is_secret:
        if parts := several_in_one(entry, value, field):
            for part in parts:
                _keep(entry, part.field, part)
            return ""
        field = "traits" if field == SCORES else ""
    field = _by_content(field, value, heading, entry)
    is_covered = heading.is_secret or Mark.COVERED in value.marks
    is_secret = is_covered or Mark.HIDDEN in value.marks
    if field in LIST_FIELDS:
        if text := _checked_text(entry, field, value):
            placed.lists.append(Listing(value._replace(text=text), field, heading, is_secret or field == "secret"))
            return field
    elif field in BOOK_SAVES:
        placed.unused.append(value._replace(field=field))
    elif (is_covered and not (field in STAT_FIELDS and value.field and not heading.is_secret)) or (
        field and is_secret and FIELDS[field].kind is Kind.TEXT and field not in ("number", "party")
    ):
        placed.lists.append(Listing(_with_its_heading(value, field), "secret", heading, is_secret=True))
    elif field:
        if FIELDS[field].kind is Kind.TEXT and (":" in value.text or "(" in value.text):  # "Bran (GM: a spy)"
            shown, secrets, _ = labelled_secrets(value.text, entry.record.lexicon)
            placed.lists.extend(
                Listing(value._replace(text=text), "secret", heading, True) for text in secrets if shown
            )
            value = value._replace(text=shown or value.text)
        _keep(entry, field, value)
        if field not in _HOLD_NO_BONUS and field in entry.fields and len(value.text) > 5 and may_matter(value.text):
            placed.lists.append(Listing(value, "", heading))  # "14 (+4 vs poison)"
    elif value.text.strip().lower() not in _BLANKS:
        placed.unused.append(value)
        placed.lists.append(Listing(value, "", heading, is_secret))
    return field if field not in LIST_FIELDS else ""


def _with_its_heading(value: Value, field: str) -> Value:
    text = f"{field}: {value.text}" if field else value.text
    return value._replace(text=clean(shortened(text, FIELDS["secret"].max_letters)))


def _by_content(field: str, value: Value, heading: Heading, entry: Entry) -> str:
    """Some headings mean two things."""
    text = value.text
    is_worded = text[:1].isalpha() and text.lower() not in _BLANKS and not numbers.is_date(text)
    if field == "luck" and is_worded:
        return "augur"  # the rulebook heads its table of augurs "Luck score"
    if field == "per" and is_worded and len(value.heading) > len("pers"):
        return ""  # a personality in words
    if field == "notes" and Mark.PROSE in value.marks:
        return ""
    if field == "bonus" and text.rstrip(" .)]").endswith("%") and len(text) < 8:
        return ""  # to experience
    if field == "portrait" and (text.startswith("=") or "://" in text[:10]):
        return ""
    if field == "dead" and text.isdecimal() and text not in ("0", "1") and heading.in_a_set:
        return ""  # "Mort" also heads the book's save against death
    if field in STAT_LINE_FIELDS and len(text) > FIELDS[field].max_letters:
        return ""
    return field


def _keep(entry: Entry, field: str, value: Value) -> None:
    if text := _checked_text(entry, field, value):
        entry.fields.setdefault(field, []).append(value._replace(text=text))


def _checked_text(entry: Entry, field: str, value: Value) -> str:
    """The value, cleaned. Empty if it is blank or at fault."""
    kind, limit = FIELDS[field].kind, FIELDS[field].max_letters
    text = value.text
    # Cleaning can shorten a value, but is not worth doing to a huge one.
    if len(text) <= 4 * limit:
        text = "\n".join(filter(None, map(clean, text.splitlines()))) if kind is Kind.LIST else clean(text)
    if len(text) > limit:
        entry.wrong(field, f"is over the limit of {limit:,} letters.", value)
    elif numbers.is_formula_error(text):
        hint = ' Write a bonus as "poison +4", so that it is not taken for a formula.' if field == "bonus" else ""
        entry.wrong(field, f"is a formula with no result. Mend it in a spreadsheet, and save.{hint}", value)
    elif field in _MAY_BE_A_DATE and numbers.is_date(text):
        message = "is a date: a spreadsheet makes one of 3/4. Set the column to text, and type the numbers again."
        entry.wrong(field, message, value)
    elif kind is Kind.TEXT or field == "notes" or text.lower() not in _BLANKS:
        return numbers.as_whole_number(text) if field in _MAY_BE_A_DATE else text
    return ""
