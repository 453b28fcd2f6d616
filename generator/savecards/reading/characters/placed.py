"""A record's values, sorted."""

from typing import NamedTuple

from savecards.reading.characters.entry import Entry
from savecards.reading.formats.located import Value
from savecards.reading.grammar.headings import Heading


class Listing(NamedTuple):
    """A value that is searched for bonuses. It has no `field` unless its context is a list's."""

    value: Value
    field: str
    heading: Heading
    is_secret: bool = False
    strange_label: str = ""  # in a note, one that isn't understood and that this follows


class Placed(NamedTuple):
    entry: Entry
    lists: list[Listing]
    unused: list[Value]
