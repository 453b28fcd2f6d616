"""Fillable PDF sheets: a field's name is its heading."""

import re
from collections.abc import Iterator

from savecards.reading.formats.located import Mark, Value
from savecards.reading.formats.pdf import UNTICKED, FormField
from savecards.reading.grammar.headings import heading_of
from savecards.reading.layouts.records import Record, with_settled_fields
from savecards.reading.layouts.table_headings import MAX_HEADINGS
from savecards.reading.words.fields import LIST_FIELDS, NUMBER_FIELDS, SCORES
from savecards.reading.words.lexicon import Lexicon
from savecards.reading.words.tokens import Tag, has_any
from savecards.reading.words.vocabulary import fitted

# Editions and sheets for several characters number their fields: "STR 2", "Name_3", "Luck#1", "pc2.Name".
_NUMBER_LAST = re.compile(r"(?P<label>.*?[^\W\d_])[ _#.+-]*(?P<number>\d{1,5})")
_NUMBER_FIRST = re.compile(r"[A-Za-z]{0,9}[ _]?(?P<number>\d{1,5})[ _.-]+(?P<label>[^\W\d].*)")
_FEWEST_NUMBERS = 3


def form_records(fields: list[FormField], source: str, english: Lexicon) -> Iterator[Record]:
    named = [(*_label_and_number(field.name, english), field) for field in fields]
    labels = list(dict.fromkeys(label for label, _, _ in named))[:MAX_HEADINGS]
    lexicon = fitted(english, labels)
    copies: dict[int, dict[str, list[Value]]] = {}
    for label, number, field in named:
        heading = heading_of(label, lexicon)
        if field.text == UNTICKED and not has_any(heading.tokens, Tag.WORN):
            continue
        value = Value(label, field.text)
        is_a_box_of_rules = heading.field in ("notes", "traits", SCORES) and len(field.text) > 500
        copies.setdefault(field.copy, {}).setdefault(number, []).append(
            value.marked(Mark.PROSE) if is_a_box_of_rules else value
        )
    for copy, slots in copies.items():
        settled = {number: with_settled_fields(values, lexicon) for number, values in slots.items()}
        yield from _records(settled, f"{source}, copy {copy + 1}" if copy else source, lexicon, is_a_copy=copy > 0)


def _records(slots: dict[str, list[Value]], source: str, lexicon: Lexicon, is_a_copy: bool) -> Iterator[Record]:
    def field_of(value: Value) -> str:
        return value.field or heading_of(value.heading, lexicon).field

    scored = [
        number for number, own in slots.items() if sum(field_of(one) in NUMBER_FIELDS for one in own) >= _FEWEST_NUMBERS
    ]
    if len(scored) > 1 or (is_a_copy and not scored):
        for number, values in slots.items():
            place = f"sheet {number}" if number else "the first sheet"
            # An empty slot holds the zeros that the form came with.
            is_filled = number in scored and any(value.text.strip("+-0") for value in values)
            yield Record(source, place, values, lexicon, "" if is_filled else f"the fields of {place}")
        return
    # Beside "Level", a "Level 2" is something else, such as a number of spells.
    own = scored[0] if scored else ""
    taken = {field_of(value) for value in slots.get(own, ())} - LIST_FIELDS - {""}
    values = [
        Value(f"{value.heading} {number or 0}", value.text) if number != own and field_of(value) in taken else value
        for number, slot in slots.items()
        for value in slot
    ]
    yield Record(source, "", values, lexicon)


def _label_and_number(name: str, english: Lexicon) -> tuple[str, str]:
    name = re.sub(r"\[\d+\]", "", name).strip()
    if heading_of(name, english).field in NUMBER_FIELDS:
        return name, ""
    # "Item 1 Equipped" goes with "Item 1".
    numbered = (
        _NUMBER_FIRST.fullmatch(name)
        or _NUMBER_LAST.fullmatch(name)
        or re.fullmatch(r".* (?P<number>\d+) (?P<label>\w+)", name)
    )
    label, number = (numbered["label"], numbered["number"]) if numbered else (name, "")
    outer, _, last = label.rpartition(".")
    is_plain_path = (
        heading_of(last, english).field not in ("", *LIST_FIELDS) and not heading_of(outer, english).is_secret
    )
    return last if is_plain_path else label, number
