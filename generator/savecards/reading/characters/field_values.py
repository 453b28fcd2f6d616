"""The one step that decides what each value of a record is: a field's, a list to search, a secret, or not used."""

import re
from collections.abc import Callable, Iterable

from savecards.common.text import clean, fold, quote, shortened
from savecards.reading.characters.entry import Entry
from savecards.reading.characters.faults import Code, Fault
from savecards.reading.characters.placed import Listing, Placed
from savecards.reading.characters.private_notes import is_public_notes
from savecards.reading.characters.settling import settle_fields
from savecards.reading.characters.struck import unstruck
from savecards.reading.formats.located import Mark, Value
from savecards.reading.grammar import numbers
from savecards.reading.grammar.headings import Heading, heading_of, read_heading
from savecards.reading.grammar.matching import whole
from savecards.reading.layouts.records import Record
from savecards.reading.words.fields import (
    BOOK_SAVES,
    FIELDS,
    LIST_FIELDS,
    SAVES,
    SCORE_FIELDS,
    SCORES,
    STAT_FIELDS,
    STAT_LINE_FIELDS,
    TOTAL_FIELDS,
    Kind,
)
from savecards.reading.words.lexicon import Lexicon
from savecards.reading.words.tokens import Tag, as_typed, has_any
lazy from savecards.reading.characters import neighbours
lazy from savecards.reading.characters.several_in_one import several_in_one
lazy from savecards.reading.grammar.remarks import as_a_remark
lazy from savecards.reading.grammar.secrets import labelled_secrets, unknown_label

_BLANKS = ("", "-", "--", "–", "—", "−", "n/a")
_MAY_BE_A_DATE = {*STAT_FIELDS, "level", "hp", "max hp", "ac", "hd", "saves as"}
_HOLD_NO_BONUS = {"augur", "portrait", *STAT_LINE_FIELDS}
_MAY_BEAR = (
    Tag.FIELD, Tag.MODIFIER, Tag.ITEM, Tag.PROTECTIVE, Tag.WORN, Tag.QUANTITY, Tag.ABOUT, Tag.UNUSED, Tag.GM, Tag.SHOWN,
    Tag.DEAD,
)  # fmt: skip
_PAST_THE_END = (
    " lies past the last heading. Give its column a heading, or put quotes around a value that holds the delimiter."
)
_MODIFIERS = ("-3", "-2", "-1", "0", "+0", "+1", "+2", "+3")
_PLAIN_NUMBERS = frozenset(map(str, range(100)))
_PLAIN_SCORES = _PLAIN_NUMBERS | {f"{score} ({plus})" for score in range(3, 19) for plus in _MODIFIERS}
_PLAIN_TOTALS = frozenset(f"{sign}{number}" for sign in ("", "+", "-") for number in range(21))
_PLAIN_WORDS = re.compile(r"[A-Za-z]{1,20}(?:[ -][A-Za-z]{1,12}){0,3}(?: \d\d?)?")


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
        previous, headings = "", lexicon.memo(read_heading)
        for value in unstruck(placed):
            heading = headings[value.context if value.above else value.heading]
            field = value.field or heading.field
            if self.ignored and self.is_ignored(value.heading, value.context, *value.above):
                placed.unused.append(value)
            elif field in _PLAIN_FORMS and _PLAIN_FORMS[field](value.text) and not (value.marks or heading.is_secret):
                entry.fields.setdefault(field, []).append(value)  # most values are these
            elif previous in SCORE_FIELDS and neighbours.is_its_modifier(value, field, record):
                placed.unused.append(value._replace(heading=f"{previous} modifier"))
            elif not field and _is_short(value) and lexicon.remember(_says_nothing, value.context):
                placed.unused.append(value)  # a wide sheet has millions of these
            elif neighbours.is_a_flag_of_secrecy(value, heading, lexicon):
                neighbours.take_a_flag(placed, previous)
            elif heading.is_secret and neighbours.is_a_bare_tick(value, lexicon):
                placed.unused.append(value)
            elif previous in ("items", "bonus") and neighbours.qualifies_an_item(value, heading, lexicon):
                item = placed.lists[-1]
                remarked = item.value._replace(text=item.value.text + as_a_remark(value.heading, value.text, lexicon))
                placed.lists[-1], field = item._replace(value=remarked), previous
            else:
                field = _place(placed, value, field, heading)
            previous = field
        settle_fields(entry, placed.unused)
        return placed


def _says_nothing(context: str, lexicon: Lexicon) -> bool:
    """Of a heading with which no short word or unsigned number can bear on anything."""
    heading = heading_of(context, lexicon)
    return bool(heading.tokens) and not heading.near and not has_any(heading.tokens, *_MAY_BEAR)


def _is_short(value: Value) -> bool:
    return len(value.text) < 4 and value.text.isalnum() and not value.marks


# A value in its field's plain form needs no cleaning and no checks.
_PLAIN_FORMS: dict[str, Callable[[str], object]] = {
    **dict.fromkeys(["level", "hp", "ac"], _PLAIN_NUMBERS.__contains__),
    **dict.fromkeys(SCORE_FIELDS, _PLAIN_SCORES.__contains__),
    **dict.fromkeys(TOTAL_FIELDS, _PLAIN_TOTALS.__contains__),
    **dict.fromkeys(["name", "class", "player", "occupation"], _PLAIN_WORDS.fullmatch),
}


def _place(placed: Placed, value: Value, field: str, heading: Heading) -> str:
    """Gives the field that the value turned out to be."""
    entry = placed.entry
    if Mark.PAST_THE_END in value.marks:
        record = entry.record
        entry.faults.append(Fault(Code.BAD_LAYOUT, record.source, record.place, "", quote(value.text), _PAST_THE_END))
        return ""
    if field in (SAVES, "saves as"):
        value = _without_its_bonus(placed, value)
    if field in (SAVES, SCORES, "book saves") and not heading.is_secret:
        if parts := several_in_one(entry, value, field):
            for part in parts:
                _keep(entry, part.field, part)
            return ""
        field = "traits" if field == SCORES else ""
    is_plainly_secret = heading.is_secret and heading.is_known
    if not field and value.heading and value.above and not is_plainly_secret and not entry.is_monster:
        value, field, heading = _as_a_line_of_notes(value, entry.record.lexicon) or (value, field, heading)
    field = _by_content(field, value, heading, entry)
    is_secret = heading.is_secret or Mark.COVERED in value.marks or Mark.HIDDEN in value.marks
    if field in LIST_FIELDS:
        if text := _checked_text(entry, field, value):
            placed.lists.append(Listing(value.with_text(text), field, heading, is_secret or field == "secret"))
            return field
    elif field in BOOK_SAVES:
        placed.unused.append(value._replace(field=field))
    elif _is_the_gms(value, field, heading):
        placed.lists.append(Listing(_with_its_heading(value, field), "secret", heading, is_secret=True))
    elif field:
        if FIELDS[field].kind is Kind.TEXT:
            value = _without_its_secrets(placed, value, field)
        _keep(entry, field, value)
        if (
            field not in _HOLD_NO_BONUS
            and field in entry.fields
            and len(value.text) > 5
            and numbers.may_matter(value.text)
        ):
            placed.lists.append(Listing(value, "", heading))  # "14 (+4 vs poison)"
    elif value.text.strip().lower() not in _BLANKS:
        placed.unused.append(value)
        placed.lists.append(Listing(value, "", heading, is_secret))
    return field if field not in LIST_FIELDS else ""


def _as_a_line_of_notes(value: Value, lexicon: Lexicon) -> tuple[Value, str, Heading] | None:
    """A bullet or a key such as "Goal: get rich", straight under "Notes", reads as it would in their cell."""
    if not is_public_notes(value.above, lexicon):
        return None
    line = value._replace(heading="", text=f"{value.heading}: {value.text}")
    return line, "notes", heading_of(line.context, lexicon)


def _is_the_gms(value: Value, field: str, heading: Heading) -> bool:
    """Scores in a forum's spoiler still count, and so do numbers in a hidden column."""
    if heading.is_secret or (Mark.COVERED in value.marks and not (field in STAT_FIELDS and value.field)):
        return True
    is_printed = bool(field) and FIELDS[field].kind is Kind.TEXT and field not in ("number", "party")
    return is_printed and Mark.HIDDEN in value.marks


def _without_its_bonus(placed: Placed, value: Value) -> Value:
    """The "F1" of "F1 (+2 to all saves)"."""
    match = whole("calling_and_bonus", placed.entry.record.lexicon.tokens(value.text[:200]))
    if match is None:
        return value
    bonus = as_typed(value.text, match.part("bonus"))
    bonus = f"all {bonus}" if len(match.part("bonus")) == 1 else bonus
    placed.lists.append(Listing(value.with_text(bonus), "items", Heading()))
    return value._replace(text=as_typed(value.text, match.part("calling")))


def _without_its_secrets(placed: Placed, value: Value, field: str) -> Value:
    """The "Bran" of "Bran (GM: a spy)"."""
    if ":" not in value.text and "(" not in value.text:
        return value
    shown, secrets, _ = labelled_secrets(value.text, placed.entry.record.lexicon)
    placed.lists.extend(Listing(value.with_text(text), "secret", Heading(), is_secret=True) for text in secrets)
    start, _ = unknown_label(shown, placed.entry.record.lexicon) or (0, "")
    if start and field in ("name", "occupation", "player") and not placed.entry.is_monster:
        placed.lists.append(Listing(value._replace(text=shown[start:]), "notes", Heading()))  # which keeps it back
        shown = shown[:start].strip(" ,;-")
    return value.with_text(shown)


def _with_its_heading(value: Value, field: str) -> Value:
    text = f"{field}: {value.text}" if field else value.text
    return value._replace(text=clean(shortened(text, FIELDS["secret"].max_letters)))


def _by_content(field: str, value: Value, heading: Heading, entry: Entry) -> str:
    """Some headings mean two things."""
    text = value.text
    is_worded = (
        field in ("luck", "per") and text[:1].isalpha() and text.lower() not in _BLANKS and not numbers.is_date(text)
    )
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
    if field in ("morale", "ac") and len(text) > 2 and has_any(entry.record.lexicon.tokens(text[:20])[:1], Tag.DICE):
        return ""  # what is rolled against it
    return field


def _keep(entry: Entry, field: str, value: Value) -> None:
    if text := _checked_text(entry, field, value):
        entry.fields.setdefault(field, []).append(value.with_text(text))


def _checked_text(entry: Entry, field: str, value: Value) -> str:
    """The value, cleaned. Empty if it is blank or at fault."""
    kind, limit = FIELDS[field].kind, FIELDS[field].max_letters
    text = value.text
    # Cleaning can shorten a value, but is not worth doing to a huge one.
    if len(text) <= 4 * limit:
        has_lines = kind is Kind.LIST and not text.isprintable()
        text = "\n".join(filter(None, map(clean, text.splitlines()))) if has_lines else clean(text)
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
