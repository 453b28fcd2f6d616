"""Text that is struck out or covered, within a value or as a whole."""

from collections.abc import Iterable, Iterator

from savecards.reading.characters.placed import Placed
from savecards.reading.formats.located import Mark, Value, has_marked_parts, marked_parts
from savecards.reading.grammar.headings import heading_of
from savecards.reading.words.fields import MONSTER_FIELDS, STAT_FIELDS


def unstruck(placed: Placed) -> Iterable[Value]:
    """Each marked part is a value of its own. Struck text is not read, unless the whole character is struck out."""
    entry, record = placed.entry, placed.entry.record
    struck = [value for value in record.values if value.marks and Mark.STRUCK in value.marks]
    if not struck and not has_marked_parts("".join([value.text + value.heading for value in record.values])):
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
        yield value.with_text(text).marked(*filter(None, [mark]))
