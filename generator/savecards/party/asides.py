"""What stands outside any character: titles, captions, other sheets and other keys."""

import re
from collections.abc import Collection, Sequence

from savecards.common.patterns import pattern
from savecards.common.text import fold, name_key, quote
from savecards.party.account import Account, Fault, FileAccount
from savecards.party.doubts import holds_a_character, score_like_count
from savecards.party.entry import Entry
from savecards.party.fields import NUMBER_FIELDS, field_for, misspelt_field
from savecards.party.records import Record, Setting
from savecards.party.searching import Searcher, doubt_message

_SUMMARIES = ("total", "sum", "average", "avg")
_CAPTIONS = (*_SUMMARIES, "retainer", "hireling", "henchmen", "follower", "npc", "pc", "character", "player", "party")
_FOLLOWERS = pattern(r"retainer|hireling|hench|follower|mercenar|monster|foe|enem|npc", re.I)
_ROWS_FOR_HEADINGS = 100


def is_about_followers(section: str) -> bool:
    """Whether a sheet or key is one where a class and a level alone make a character."""
    return _FOLLOWERS.search(section) is not None


def as_aside(entry: Entry) -> Record | None:
    """The entry's record, if it is only a caption, a total, or the run-on of a list."""
    fields = entry.fields.keys()
    first = next((value.text for value in entry.record.values), "")
    if entry.record.faults:
        return None
    if "class" not in fields and fold(first).removesuffix("s") in _SUMMARIES:
        return entry.record._replace(aside=f"{entry.record.place} ({quote(first)})")
    if fields & NUMBER_FIELDS or {"class", "level"} <= fields or (entry.faults and len(entry.record.values) > 1):
        return None
    is_caption = fold(first).removesuffix("s") in _CAPTIONS or ":" in first or len(first.split()) > 3
    if (len(entry.record.values) == 1 and is_caption) or not fields & {"name", "class", "level", "occupation"}:
        return entry.record._replace(aside=entry.record.place or "its fields")
    return None


def refuse_unread_characters(asides: Sequence[Record], searcher: Searcher, account: Account) -> bool:
    """An error for each sheet or file that plainly holds characters under headings that aren't known."""
    by_source: dict[str, list[Record]] = {}
    for record in asides:
        if not searcher.sorter.is_ignored(record.sheet) and not record.concealed:
            by_source.setdefault(record.source, []).append(record)
    found = False
    for source, records in by_source.items():
        texts = {text for record in records[:_ROWS_FOR_HEADINGS] for value in record.values for text in value[:2]}
        if any(re.match(r"wands?\b", text, re.I) for text in texts) and not any(field_for(t) == "str" for t in texts):
            continue  # a table of the classic saves
        slips = {text: misspelt_field(text) for text in sorted(texts)[:300] if text.isalpha() and not field_for(text)}
        slips = {text: field for text, field in slips.items() if field in NUMBER_FIELDS}
        for record in records:
            if _is_a_characters_row(record, len(slips) >= 2, searcher):
                hints = "".join(f' Is "{text}" {field}?' for text, field in slips.items())
                way_out = f" If it holds none, add --ignore {quote(record.sheet)}." if record.sheet else ""
                message = (
                    "seems to be a character, but has no known headings above it, "
                    f"such as name, class, level and str.{hints}{way_out}"
                )
                account.fault(Fault(source, record.place, message))
                found = True
                break
    return found


def _is_a_characters_row(record: Record, under_slips: bool, searcher: Searcher) -> bool:
    if len(record.values) < 4 or not (record.values[0].column or record.aside.startswith("line ")):
        return False
    if under_slips:
        return sum(re.fullmatch(r"[+−-]?\d\d?", value.text) is not None for value in record.values) >= 3
    has_class = any(fold(value.text[:30]) in searcher.words.classes for value in record.values[:30])
    return has_class and score_like_count([value[:2] for value in record.values]) >= 6


def account_for(
    asides: Sequence[Record], names: Collection[str], searcher: Searcher, file: FileAccount, account: Account
) -> None:
    """Names each aside. One that may bear on a character's save is an error."""
    party_sheets = {""} | {record.sheet for record in asides if not record.aside.startswith("sheet ")}
    for record in asides:
        if record.aside.startswith("line "):
            file.unused_lines.update(value.line for value in record.values)
        elif not record.is_title:
            file.unused[record.aside] = None
        if record.concealed or searcher.sorter.is_ignored(record.sheet):
            continue
        # On another sheet, an item is someone's only beside their name.
        is_near = record.sheet in party_sheets or any(name_key(value.text[:200]) in names for value in record.values)
        for value in record.values:
            if len(value.text) < 5 or searcher.sorter.is_ignored(value.heading):
                continue
            if holds_a_character(value.text):
                file.left_out.append(f"what looks like a character at {record.locate(value)}")
            for mention in searcher.doubts.mentions(value.text):
                if is_near and mention.scopes and value.setting is not Setting.REMARK:
                    ignorable = value._replace(heading=record.sheet) if record.sheet not in party_sheets else value
                    message = doubt_message("", ignorable, mention, "in the `bonus` of each character who has it")
                    account.fault(Fault(record.source, value.place, message))
                else:
                    account.note(
                        record.locate(value), f"{quote(mention.text)} is no character's, so it is in no target."
                    )
                break
