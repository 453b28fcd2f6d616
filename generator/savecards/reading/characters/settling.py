"""What can be said of an entry's fields only once all of its values are placed."""

from savecards.common.errors import Problem
from savecards.common.text import quote
from savecards.reading.characters.entry import Entry
from savecards.reading.characters.faults import NOT_COUNTED, Answer, Code, Edit
from savecards.reading.formats.located import Mark, Value
from savecards.reading.grammar import numbers
from savecards.reading.grammar.headings import Heading, Standing, heading_of
from savecards.reading.grammar.matching import first
from savecards.reading.words.fields import (
    BOOK_SAVES,
    FIELDS,
    MONSTER_FIELDS,
    SCORE_FIELDS,
    SCORES,
    STAT_FIELDS,
    STAT_LINE_FIELDS,
    Kind,
)
from savecards.reading.words.tokens import Tag, has_any

_SCORES_IN_A_SET = 6
_MOST_COMPARED = 100
_LONGEST_CORRECTION = 60
_OF_SOME_KINDS = {"title", *STAT_LINE_FIELDS, *MONSTER_FIELDS}
_FIRST_COUNTS = ("hp", "ac", "title", *STAT_LINE_FIELDS)


def settle_fields(entry: Entry, unused: list[Value]) -> None:
    """Moves values between the entry's fields and `unused`."""
    if unused:
        _join_the_book_saves(entry, unused)
    for field, values in entry.fields.items():
        if 1 < len(values) <= _MOST_COMPARED and len(lesser := _lesser_values(entry, field, values)) < len(values):
            unused += [value._replace(heading=f"a second {value.heading}") for value in lesser]
            values[:] = [value for value in values if not any(value is one for one in lesser)]
    if not _OF_SOME_KINDS.isdisjoint(entry.fields):
        _set_aside_what_is_not_its_kinds(entry, unused)
    lacks_scores = bool(unused) and len(entry.fields.keys() & STAT_FIELDS) <= 2
    for value in unused:
        heading = heading_of(value.context, entry.record.lexicon)
        entry.score_like += lacks_scores and _score_like(value, heading, entry)
        if heading.near and not heading.is_known:
            _ask_of_a_misspelt_heading(entry, value, heading.near)
        elif not heading.fields and heading.standing is not Standing.NOT_IN_USE:
            _ask_of_a_new_number(entry, value, heading)


def _join_the_book_saves(entry: Entry, unused: list[Value]) -> None:
    """Each of the five may have a heading of its own."""
    own = {value.field: value for value in unused if value.field in BOOK_SAVES}
    if len(own) < len(BOOK_SAVES) or not entry.fields.keys().isdisjoint(("book saves", *STAT_FIELDS)):
        return
    text = "/".join(numbers.as_whole_number(own[name].text) for name in BOOK_SAVES)
    if numbers.five_saves(text, entry.record.lexicon):
        entry.fields["book saves"] = [own["death"]._replace(text=text)]
        unused[:] = [value for value in unused if value.field not in BOOK_SAVES]


def _lesser_values(entry: Entry, field: str, values: list[Value]) -> list[Value]:
    """Of two values for a field, one may be hidden, or a score's modifier, or only a part of a total."""
    if concealed := [value for value in values if value.marks & {Mark.HIDDEN, Mark.COVERED}]:
        return concealed
    if field == "name":  # `npc: 1` is a flag
        return [one for one in values if one.text.lower() in ("0", "1", "true", "false")]
    if field in SCORE_FIELDS:  # "INT" beside "INT Score"
        longest = max(len(value.context) for value in values)
        return [one for one in values if len(one.context) < longest and one.text.lstrip("+−-") in ("0", "1", "2", "3")]
    if FIELDS[field].kind is Kind.TOTAL:
        lexicon = entry.record.lexicon
        return [one for one in values if not has_any(heading_of(one.context, lexicon).tokens, Tag.SUMMARY)]
    # In typed text, a later one is a companion's, or in other armour.
    return values[1:] if entry.record.is_typed and field in _FIRST_COUNTS else []


def _set_aside_what_is_not_its_kinds(entry: Entry, unused: list[Value]) -> None:
    """A character's sheet lists its attacks and the book's saves, and a monster's entry an Intelligence alone."""
    fields = entry.fields
    if not MONSTER_FIELDS.isdisjoint(fields) and fields.keys() & SCORE_FIELDS == {"int"}:
        unused += fields.pop("int")
    if "title" in fields and "name" not in fields and not entry.record.is_typed:
        fields["name"] = fields.pop("title")
    others = {"title"} if entry.is_monster else {"title", *STAT_LINE_FIELDS, "book saves", "hd"}
    for field in [field for field in fields if field in others]:
        unused += fields.pop(field)


def _ask_of_a_misspelt_heading(entry: Entry, value: Value, near: str) -> None:
    """Where a target depends on the field. A bonus under such a heading is asked of as any other is."""
    if near in entry.fields or near not in FIELDS or not FIELDS[near].meaning:
        return
    if value.text.endswith(NOT_COUNTED) or value.above or entry.is_monster or len(value.text) > 80:
        return
    if near in SCORE_FIELDS and len(entry.fields.keys() & SCORE_FIELDS) >= _SCORES_IN_A_SET:
        return
    question = f'{quote(value.heading)} is not a field. Did you mean "{near}"?'
    if FIELDS[near].kind in (Kind.RULE, Kind.TOTAL) and near not in MONSTER_FIELDS:
        yes = Answer(f"Yes, it is {near}", (Edit(near, "", value.text), Edit(value.heading, "", "")))
        no = Answer("No", (Edit(value.heading, "", f"{value.text} {NOT_COUNTED}"),))
        entry.cells.append((value.heading, value.text))
        advice = f'If so, head it "{near}". If not, add --ignore {quote(value.heading)}.'
        entry.ask(Code.IS_IT_THE_FIELD, value, value.heading, question, (yes, no), advice)
    elif not entry.record.is_typed:
        entry.remarks.append(Problem(entry.record.source, question))


def _ask_of_a_new_number(entry: Entry, value: Value, heading: Heading) -> None:
    """A few words that no field claims may correct a level or a score: "EDIT: now level 4"."""
    lexicon, is_about_something_else = entry.record.lexicon, heading.is_known and heading.tokens
    if is_about_something_else or len(value.text) > _LONGEST_CORRECTION or value.text.endswith(NOT_COUNTED):
        return
    tokens = lexicon.tokens(value.text)
    match = first("restated", tokens) if has_any(tokens, Tag.NUMBER) and not entry.is_monster else None
    if match is None or has_any(tokens, Tag.PLACE, Tag.ELSEWHERE, Tag.COMPANION, Tag.SIGNED):
        return
    field, number = (*match.part("label")[0].meanings(Tag.SCORE), "level")[0], match.part("number")[0].text
    stated = lexicon.tokens(entry.text(field) or (entry.text("class") if field == "level" else ""))
    classes = [one.text.lower() for one in tokens if one.has(Tag.CLASS)]
    has_a_name = any(one.has(Tag.UNKNOWN) and one.has(Tag.CAPITAL) for one in tokens)
    is_anothers = any(has_a_name or one not in entry.text("class").lower() for one in classes)  # "Odo, Cleric 7"
    if has_any(stated, Tag.NUMBER) and all(one.text != number for one in stated) and not is_anothers:
        column = value.heading or "found nearby"
        yes = Answer("Yes", (Edit(field, "", number), Edit(column, "", "")))
        no = Answer("No", (Edit(column, "", f"{value.text} {NOT_COUNTED}"),))
        entry.cells.append((column, value.text))
        question = f"{quote(value.text)} may be a correction. Is {entry.label}'s {field} {number}?"
        advice = f'If so, change it where it is given. If not, write "{NOT_COUNTED}" after this.'
        entry.ask(Code.IS_IT_THE_FIELD, value, column, question, (yes, no), advice)


def _score_like(value: Value, heading: Heading, entry: Entry) -> int:
    """How many of its numbers could be scores, for someone who has none."""
    if value.field or (heading.is_known and value.heading and heading.field != SCORES):
        return 0
    if entry.is_monster and "class" not in entry.fields:
        return 0  # its description may be full of numbers
    tokens = entry.record.lexicon.tokens(value.text[:200])
    found = sum(token.has(Tag.NUMBER) and 3 <= token.number <= 18 for token in tokens)
    return found if found > sum(token.has(Tag.UNKNOWN) for token in tokens) else 0
