"""Tables that have a party's headings, and hold no one."""

from itertools import groupby

from savecards.common.text import quote
from savecards.reading.characters.account import FileAccount
from savecards.reading.characters.entry import Entry
from savecards.reading.layouts.records import is_about_followers
from savecards.reading.words.fields import MONSTER_FIELDS, NUMBER_FIELDS, SCORE_FIELDS, STAT_FIELDS

_FIRST_LEVELS = ["1", "2", "3", "4"]
_OF_SOMEONE = {"name", "occupation", "player", "hp", *SCORE_FIELDS}


def without_lookalikes(entries: list[Entry], file: FileAccount) -> list[Entry]:
    return _without_lists_of_names(_without_class_tables(entries, file), file)


def _without_class_tables(entries: list[Entry], file: FileAccount) -> list[Entry]:
    """A class's table gives its saves at each level."""
    kept = []
    for is_no_one, group in groupby(
        entries, key=lambda one: "level" in one.fields and _OF_SOMEONE.isdisjoint(one.fields)
    ):
        run = list(group)
        levels = [entry.text("level") for entry in run[:5]] if is_no_one else []
        if _FIRST_LEVELS in (levels[:4], levels[1:]):
            file.unused[f"the table of levels at {run[0].record.place}"] = None
        else:
            kept += run
    return kept


def _without_lists_of_names(entries: list[Entry], file: FileAccount) -> list[Entry]:
    """Beside a sheet of characters, a log of XP or a list of contacts may have names, classes and a score or two."""
    party_sheets = {
        entry.record.sheet
        for entry in entries
        if len(entry.fields.keys() & NUMBER_FIELDS) > 2
        or (entry.fields.keys() & MONSTER_FIELDS and "name" in entry.fields)
    }
    kept = []
    for entry in entries:
        sheet = entry.record.sheet
        is_a_follower = STAT_FIELDS.isdisjoint(entry.fields) and is_about_followers(sheet, entry.record.lexicon)
        if sheet in party_sheets or not party_sheets or is_a_follower or entry.score_like > 2:
            kept.append(entry)
        else:
            file.unused[f"sheet {quote(sheet)}"] = None
    return kept
