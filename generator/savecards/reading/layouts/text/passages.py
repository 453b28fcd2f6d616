"""A paragraph in parts that can each be read alone. Most are one line, of a form that has been read before."""

import re
from collections.abc import Iterator, Sequence

from savecards.reading.formats.outline import Line
from savecards.reading.grammar.headings import heading_of
from savecards.reading.words.fields import LIST_FIELDS, SCORE_FIELDS
from savecards.reading.words.lexicon import Lexicon
from savecards.reading.words.tokens import Tag, has_any

_OPENING = re.compile(r"[^\W\d]{2,20}+(?:(?: [^\W\d]{2,20}+){0,2}:|(?= \d))")
_NUMBER_THEN_A_WORD = re.compile(r"\w+ \d+\s+[^\W\d]")
_INITIAL = re.compile(r"\b[A-Z][A-Za-z]?(?=[^\w,;]{0,4}\d)")
_SMALL_WORDS = (Tag.OF, Tag.AND, Tag.AGAINST, Tag.ARTICLE, Tag.FILLER, Tag.ALL, Tag.ORDINAL, Tag.QUALIFIER)
_OF_A_STAT_LINE = (Tag.SCORE, Tag.TOTAL, "field.hp", "field.ac", "field.hd", "field.saves", "field.saves as")


def passages(lines: Sequence[Line], lexicon: Lexicon) -> Iterator[Sequence[Line]]:
    """A line starts another only where nothing could run on to it."""
    start = open_brackets = 0
    # Initials are read only as a whole set, which may take any lines.
    initials = _INITIAL.findall("\n".join([line.text for line in lines])) if len(lines) > 1 else ()
    has_initials = any(heading_of(one, lexicon).in_a_set for one in initials)
    for index in range(1, 0 if has_initials else len(lines)):
        above, line = lines[index - 1], lines[index]
        open_brackets += above.text.count("(") - above.text.count(")")
        may_run_on = open_brackets or line.indent > above.indent or not _is_finished(above.text, lexicon)
        if not may_run_on and _stands_alone(line, lines[start:index] if index - start < 4 else (), lexicon):
            yield lines[start:index]
            start = index
    yield lines[start:]


def opening_label(text: str, lexicon: Lexicon) -> str:
    """The field or other label that plainly starts a line: one with a colon, or a score before its number."""
    opening = _OPENING.match(text)
    return lexicon.remember(_as_a_label, opening[0]) if opening else ""


def _as_a_label(opening: str, lexicon: Lexicon) -> str:
    heading = heading_of(opening.removesuffix(":"), lexicon)
    if heading.in_a_set or not heading.is_known or opening[0].islower():
        return ""
    if not opening.endswith(":"):
        return heading.field if heading.field in SCORE_FIELDS else ""
    return heading.field or (opening if has_any(heading.tokens, Tag.LABEL, Tag.PROSE, Tag.ELSEWHERE) else "")


def _is_finished(text: str, lexicon: Lexicon) -> bool:
    if not text[-1].isalpha():
        return text[-1].isdecimal() or text[-1] in ").!'%"
    return lexicon.remember(_may_be_last, text.rpartition(" ")[2])


def _may_be_last(word: str, lexicon: Lexicon) -> bool:
    last = lexicon.tokens(word)[-1]
    return not last.has(Tag.FIELD, Tag.SCORE, Tag.TOTAL, Tag.INITIAL, Tag.MAXIMUM, Tag.LABEL, *_SMALL_WORDS)


def _stands_alone(line: Line, above: Sequence[Line], lexicon: Lexicon) -> bool:
    """A number in loose text may be a stat only because another follows it."""
    label = opening_label(line.text, lexicon)
    if not label or not above or label in LIST_FIELDS:
        return label in LIST_FIELDS
    if above[-1].text[-1].isdecimal() and _NUMBER_THEN_A_WORD.match(line.text):
        return False  # each number may go with the label after it
    is_labelled = len(above) == 1 and opening_label(above[0].text, lexicon)
    return bool(is_labelled) or not any(lexicon.may_have(one.text, *_OF_A_STAT_LINE) for one in above)
