"""The labels in a line of typed text, such as "Class:", and how far each one's value reaches."""

import re

from savecards.common.patterns import pattern
from savecards.common.text import fold
from savecards.party.fields import (
    FIELDS,
    NUMBER_FIELDS,
    PROSE_LABELS,
    SCORE_FIELDS,
    SECTIONS,
    SHORT_LABELS,
    Kind,
    field_for,
)
from savecards.party.vocabulary import any_of

_WORDED_FIELDS = [
    heading for field in FIELDS.values() if field.kind not in (Kind.SCORE, Kind.TOTAL) for heading in field.headings
]
_WITHOUT_COLON = [
    "name",
    "class",
    "player",
    "played by",
    "occupation",
    "items",
    "equipment",
    "gear",
    "notes",
    "bonus",
    "birth augur",
    "augur",
    "status",
]
_KNOWN = any_of(
    [
        *_WORDED_FIELDS,
        "class/gender",
        "race/class",
        "class/level",
        *SHORT_LABELS.split(", "),
        *PROSE_LABELS.split(", "),
    ]
)
# "At" starts too many sentences to be a label without its colon.
_BARE = any_of([*_WITHOUT_COLON, *(label for label in SHORT_LABELS.split(", ") if label != "at"), "spells"])
_AT_A_BREAK = r"(?:^|(?<=[;,|\t(\[])|(?<=\. )|(?<=  )) ?"
_LABEL = pattern(
    rf"{_AT_A_BREAK}(?:(?P<any>[^\W\d][\w /'’&#-]{{0,32}}?(?: ?\([^()]{{1,20}}\))?) ?[:=](?!//)"
    rf"|(?=(?-i:[A-Z#]))(?P<bare>{_BARE})(?:[ \t]+(?:- )?|$)"
    rf"|(?P<level>level|lvl)[ \t]+(?=\d\d?[ \t]*(?:$|[;,|\t])))|(?<= )(?P<known>{_KNOWN}) ?:"
    r"|(?<=[ (])(?P<player>played by) (?=\w)",
    re.IGNORECASE,
)
_OPENS_A_STAT_LINE = pattern(r" *(Init|Atk|Att|#AT|MV|AL|NA)\b:?")
IS_KNOWN = pattern(rf"{_KNOWN}|{any_of(SECTIONS)}", re.I)
_IS_PROSE = pattern(any_of(PROSE_LABELS), re.I)
EDGES = " \t,;|"
_LONGEST_LABELLED_LINE = 20_000


def is_known_label(label: str) -> bool:
    return field_for(label) is not None or IS_KNOWN.fullmatch(label) is not None


def runs_long(label: str) -> bool:
    """Whether a label takes the rest of its line, numbers and all."""
    field = field_for(label)
    if field is None:
        return _IS_PROSE.fullmatch(label) is not None
    return FIELDS[field].kind is Kind.LIST or field == "augur" or field in SCORE_FIELDS


def labelled_parts(line: str) -> list[tuple[str, str]]:
    """A line's labels, each with the text up to the next. Text before the first has none."""
    parts = []
    label, start = "", 0
    for match in _LABEL.finditer(line, 0, _LONGEST_LABELLED_LINE):
        if match.start() < start:
            continue
        found = match[match.lastgroup or 0].strip()
        is_known = is_known_label(found)
        text = line[start : match.start()]
        if runs_long(label) and (
            text.count("(") > text.count(")") or not _ends_a_long_value(label, found, match, text)
        ):
            continue
        if not is_known and not label and text.strip(EDGES + ".") and re.search(r"[,(] ?$", text):
            continue  # the colon ends a heading: "Ulric, F3:"
        if match["any"] and not is_known and label and not text.strip() and runs_long(label):
            continue
        if (
            match["any"]
            and not is_known
            and (inner := re.search(rf"(?i)(?<= ){_KNOWN}$", found))
            and label
            and not text.strip()
        ):
            text, found = found[: inner.start()], inner[0]  # "Name: Ulric Race: Human"
        parts.append((label, text))
        label, start = found, match.end()
        if not is_known and (opening := _OPENS_A_STAT_LINE.match(line, start)):
            parts.append((label, ""))  # "Bog strider (4): Init +2"
            label, start = opening[1], opening.end()
    parts.append((label, line[start:]))
    return [(label, text.strip(EDGES)) for label, text in parts if label or text.strip(EDGES + ".(")]


def _ends_a_long_value(label: str, found: str, match: re.Match[str], text: str) -> bool:
    """Only another field's label does, with its colon, after a semicolon, bar or tab."""
    field = field_for(found)
    is_another_field = field is not None and field not in NUMBER_FIELDS and fold(found) != fold(label)
    return (
        is_another_field
        and not match["bare"]
        and not match["level"]
        and re.search(r"(?:[;|\t]|  ) *$", text) is not None
    )
