"""A value under a heading such as "Saves" or "Stats", which may hold several fields."""

from savecards.reading.characters.entry import Entry
from savecards.reading.formats.located import Value
from savecards.reading.grammar import callings, numbers
from savecards.reading.grammar.headings import fields_of
from savecards.reading.grammar.matching import BadValueError, whole
from savecards.reading.words.fields import SCORE_FIELDS, SCORES, TOTAL_FIELDS
from savecards.reading.words.tokens import Tag, has_any

_LONGEST = 200


def several_in_one(entry: Entry, value: Value, field: str) -> list[Value]:
    """Each with its field. None where the value holds none."""
    lexicon, text = entry.record.lexicon, value.text
    if len(text) > _LONGEST:
        return []
    tokens = lexicon.tokens(text)
    if whole("labels_with_numbers", tokens):  # "Fort +2, Ref +4, Will -1", "Str 13, Int 9"
        labels = [index for index, token in enumerate(tokens) if token.has(Tag.WORD)]
        fields = fields_of([tokens[index].text for index in labels], lexicon)
        if (SCORE_FIELDS if field == SCORES else TOTAL_FIELDS).issuperset(fields):
            ends = [*(tokens[index].start for index in labels[1:]), len(text)]
            return [
                value._replace(
                    heading=tokens[index].text, text=text[tokens[index].end : end].strip(" :.=,;/\n"), field=own
                )
                for index, end, own in zip(labels, ends, fields, strict=True)
            ]
    if field == SCORES:
        return []
    if five := numbers.five_saves(text, lexicon):
        # The bracket after the five is what a monster saves as.
        inside = lexicon.tokens(five.bracket)
        says_who = has_any(inside, Tag.NUMBER, Tag.NORMAL_HUMAN) and not has_any(inside[:1], Tag.SIGNED)
        saves_as = [value._replace(text=five.bracket, field="saves as")] if says_who else []
        return [value._replace(field="book saves"), *saves_as]
    if field == "book saves":
        entry.wrong(field, "is not five saves from 2 to 20: expected such as D12 W13 P14 B15 S16.", value)
    elif sum(token.has(Tag.SIGNED) for token in tokens) == len(TOTAL_FIELDS) and not has_any(tokens, Tag.WORD):
        entry.wrong(value.heading, "may be in either order: put Ref, Fort or Will before each.", value)
    elif (
        has_any(tokens, Tag.CLASS, Tag.NORMAL_HUMAN) and not has_any(tokens, Tag.SIGNED, Tag.AGAINST)
    ) or _is_a_calling(text, entry):
        return [value._replace(field="saves as")]
    return []


def _is_a_calling(text: str, entry: Entry) -> bool:
    """A bare number under "Save" is some other game's one save."""
    try:
        calling = callings.saves_as(text, entry.record.lexicon)
    except BadValueError:
        return has_any(entry.record.lexicon.tokens(text)[:1], Tag.LETTER) and len(text) < 12
    return calling is not None and not calling.is_hit_dice
