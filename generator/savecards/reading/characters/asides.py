"""What stands outside any character: titles, captions, other sheets and other keys."""

import re
from collections.abc import Sequence

from savecards.common.text import name_key, quote, shortened
from savecards.reading.characters.account import Account, FileAccount
from savecards.reading.characters.entry import Entry
from savecards.reading.characters.faults import Code, Fault
from savecards.reading.characters.field_values import Placer
from savecards.reading.characters.placed import Listing
from savecards.reading.formats.located import Mark, Value
from savecards.reading.grammar.headings import heading_of
from savecards.reading.grammar.matching import first
from savecards.reading.grammar.numbers import may_matter
from savecards.reading.layouts.records import Record
from savecards.reading.words.fields import IDENTITY_FIELDS, NUMBER_FIELDS, STAT_FIELDS
from savecards.reading.words.lexicon import Lexicon
from savecards.reading.words.tokens import Tag, has_any, words_are
lazy from savecards.reading.characters import bonus_search
lazy from savecards.reading.grammar.lists import read_list
lazy from savecards.reading.grammar.verdicts import Setting

_MOST_NAMED = 1000
_THREE_NUMBERS = r"\d\D++\d++\D++\d"


def as_aside(entry: Entry) -> str:
    """What the account calls the entry, if it is only a caption, a total, or the run-on of a list."""
    fields, record = entry.fields.keys(), entry.record
    if record.faults or {"class", "level"} <= fields:
        return ""
    text = next((value.text for value in record.values), "")
    tokens = heading_of(text, record.lexicon).tokens if "class" not in fields else ()
    if has_any(tokens, Tag.SUMMARY) and words_are(tokens, Tag.SUMMARY, Tag.GROUP):
        return f"{record.place} ({quote(text)})"
    if fields & NUMBER_FIELDS or (entry.faults and len(record.values) > 1):
        return ""
    is_a_caption = words_are(tokens, Tag.GROUP, Tag.COMPANION, Tag.ALIVE) or ":" in text or len(text.split()) > 3
    if (len(record.values) == 1 and is_a_caption and "class" not in fields) or not fields & IDENTITY_FIELDS:
        return record.place or "its fields"
    return ""


def name_as_unused(value: Value, file: FileAccount) -> None:
    if len(file.unused) > _MOST_NAMED:
        return
    if value.heading and not value.page:
        file.unused[shortened(value.context if not value.line or value.column else value.heading)] = None
    elif value.column:
        file.unused[value.place.rpartition(", ")[2]] = None
    elif value.page:
        file.unused["its prose"] = None
    else:
        file.unused_lines.add(value.line)


def tell_of_a_stranger(record: Record, value: Value, file: FileAccount) -> None:
    """Text that no field claims may hold someone's scores."""
    text = value.text[:500]
    if len(text) > 10 and re.search(_THREE_NUMBERS, text) and record.lexicon.remember(_holds_someone, text):
        file.left_out.append(f"what looks like a character at {value.place}")


def _holds_someone(text: str, lexicon: Lexicon) -> bool:
    return first("someone", lexicon.tokens(text)) is not None


class Asides:
    """Of one file. One that speaks of a bonus is put to the character that it names, or to the one above it."""

    def __init__(self, placer: Placer, file: FileAccount, account: Account) -> None:
        self.placer, self.file, self.account = placer, file, account
        self.titles: dict[str, str] = {}  # by sheet
        self.concealed: dict[str, None] = {}
        self.count = 0
        self.holds_unread_characters = False
        self._waiting: list[tuple[Record, Entry | None]] = []
        self._slips: dict[str, dict[str, str]] = {}  # by source: misspelt headings, and their fields
        self._refused: set[str] = set()

    def add(self, record: Record, above: Entry | None) -> None:
        self.count += 1
        if record.is_title:
            self.titles.setdefault(record.sheet, record.values[0].text)
        elif record.is_typed and record.aside == record.place:
            for value in record.values:
                name_as_unused(value._replace(heading=""), self.file)
        elif len(self.file.unused) < _MOST_NAMED:
            self.file.unused[record.aside] = None
        if record.concealed:
            self.concealed[record.aside] = None
        if record.concealed or self.placer.is_ignored(record.sheet):
            return
        self._refuse_an_unread_character(record)
        is_a_row = len(record.values) > 1 and record.values[0].line == record.values[-1].line
        row = [record.values[0]._replace(text=", ".join(one.text for one in record.values[:40]))] if is_a_row else []
        for value in row or record.values:
            tell_of_a_stranger(record, value, self.file)
        is_the_gms = bool(record.sheet) and heading_of(record.sheet, record.lexicon).is_secret
        if (is_the_gms or any(may_matter(value.text) for value in record.values)) and len(self._waiting) < 20_000:
            self._waiting.append((record, above))

    def settle(self, entries: Sequence[Entry]) -> None:
        by_name = {name_key(entry.text("name")): entry for entry in entries} if self._waiting else {}
        by_name.pop("", None)
        for record, above in self._waiting:
            keys = [name_key(value.text[:200]) for value in record.values]
            # A row may give its owner's name, and text may stand under it.
            names = [name_key(re.split("[(,]", one)[0]) for one in record.values[-1].above] if record.is_typed else keys
            named = next((by_name[key] for key in names if key in by_name), None)
            near = above or entries[0]
            owner = named or (near if near.record.sheet == record.sheet and not near.absent else None)
            values = [
                value
                for value, key in zip(record.values, keys, strict=True)
                if key not in by_name and not self.placer.is_ignored(value.heading, *value.above)
            ]
            if owner:
                bonus_search.search(owner, [self._listing(value, record, owner) for value in values])
            elif not all(entry.is_monster for entry in entries):
                self._tell(record, values)

    def _listing(self, value: Value, record: Record, owner: Entry) -> Listing:
        above = (record.sheet, *value.above) if record.sheet != owner.record.sheet else value.above
        value = value._replace(above=above).marked(Mark.STRAY)
        heading = heading_of(value.context, record.lexicon)
        is_secret = heading.is_secret or Mark.COVERED in value.marks
        return Listing(value, "secret" if heading.is_secret and record.sheet else "", heading, is_secret)

    def _tell(self, record: Record, values: Sequence[Value]) -> None:
        for value in values:
            for reading in read_list(value.text[:2000], record.lexicon, Setting.NOTE).readings[:1]:
                self.account.note(
                    record.locate(value), f"{quote(reading.text)} is no character's, so it is in no target."
                )

    def _refuse_an_unread_character(self, record: Record) -> None:
        """A sheet may plainly hold characters, under headings that aren't known."""
        values, lexicon = record.values[:40], record.lexicon
        if len(values) < 4 or not values[0].column or record.source in self._refused or self.count > _MOST_NAMED:
            return
        slips = self._slips.setdefault(record.source, {})
        for value in values:
            heading = heading_of(value.text, lexicon)
            if heading.near in STAT_FIELDS and not heading.is_known:
                slips[value.text] = heading.near
        score_like = sum(value.text.isdecimal() and 3 <= int(value.text[:3]) <= 18 for value in values)
        has_a_class = any(has_any(heading_of(value.text, lexicon).tokens[:1], Tag.CLASS) for value in values)
        if (score_like >= 3 and len(slips) >= 2) or (score_like >= 6 and has_a_class):
            hints = "".join(f' Is "{text}" {field}?' for text, field in slips.items())
            message = f"seems to be a character, but is under no known headings, such as name, class and str.{hints}"
            advice = f"If it holds none, add --ignore {quote(record.sheet)}." if record.sheet else ""
            self.account.fault(Fault(Code.BAD_LAYOUT, record.source, record.place, message, advice=advice))
            self._refused.add(record.source)
            self.holds_unread_characters = True
