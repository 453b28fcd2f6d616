"""Labels with numbers, wherever they stand and however they wrap: "Str 15", "SV Fort +2", "Save As: F4"."""

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import NamedTuple

from savecards.common.patterns import pattern
from savecards.party.fields import FIELDS, SCORE_FIELDS, SCORES_IN_A_SET, TOTAL_FIELDS, field_for, scores_named_by
from savecards.party.values.bonus_words import AGAINST
from savecards.party.values.classes import NORMAL_HUMAN
from savecards.party.vocabulary import any_of


class Stat(NamedTuple):
    start: int
    end: int
    heading: str
    text: str
    fault: str = ""


def _labels(fields: Iterable[str]) -> str:
    return any_of([heading for field in sorted(fields) for heading in FIELDS[field].headings])


_SCORE = _labels(SCORE_FIELDS)
_TOTAL = _labels(TOTAL_FIELDS)
_INITIAL = r"(?-i:C[HhOoNn]|S[Tt]|I[Nn]|W[IiSs]|D[XxEe]|[SIWDCAPL])"
# A label may be a line or a blank line above its value.
_GAP = r"[ \t]{0,40}+(?:\n[ \t]{0,40}+){0,2}"
_SEPARATOR = rf"(?:\.{{1,60}}+|{_GAP}[:=]|[ \t]{{1,40}}+\.{{2,60}}+|[ \t]-(?=\s))?{_GAP}[\"']?"
_STRUCK = r"(?:~~[^~\n]{1,9}~~ ?)?"
_REMARK = r"(?: ?\([^()]{0,80}\)|\n\([+-]?\d\)| ?\[[+-]?\d\])?"
_NO_MORE = r"(?![\d]|d\d|st\b|nd\b|rd\b|th\b)"
# A second bare number, or an arrow to one, stays with the first so that the two are refused together.
_SECOND = r"(?:[ \t]*(?:->|→|or)[ \t]*\d+|[ \t]+[1-9]\d?(?![\w'’/%.]|[ \t]*[a-z(]))?"
_SCORE_VALUE = (
    rf"{_STRUCK}(?:\[\d\d?\]|\(\d\d?\)|[+-]?\d{{1,3}}{_NO_MORE}(?:\.\d+)?(?: ?/ ?[+-]?\d\d?)?){_REMARK}{_SECOND}"
)
_TOTAL_VALUE = rf"{_STRUCK}(?:(?:1?d20)?[+-]\s?\d\d?|1?d20|\d\d?){_NO_MORE}(?!\s+{AGAINST})"
_NEXT_SAVE = r"\s{0,3}[,/]?\s{0,3}"
# Some publishers write R for rays and H for hold.
_CLASSIC = (
    _NEXT_SAVE.join(rf"{letter}\s?:?\d\d?" for letter in ("D", "[WR]", "[PH]", "B", "S"))
    + r"|(?:\d\d?/){4}\d\d?(?![/\d])"
)
_CLASS_AND_LEVEL = r"[^\W\d_](?:[^\W\d_]|-){0,16}(?:\suser)?\s?:?\s?(?:level\s)?\d\d?(?:\s?-\s?\d\d?)?\b"
_SHORTHAND = (
    r"(?-i:M-?U|[CDEFHMT])\s?[:-]?\s?\d\d?(?:-\d\d?)?\b(?!\W{0,3}(?-i:[A-Z]) ?\d\d?\W{0,3}(?-i:[A-Z]) ?\d\d?\W{0,3}B)"
)
_LEVEL_AND_CLASS = r"\d\d?(?:st|nd|rd|th)?[\s-]level\s[a-z-]+(?:\suser)?|0\s(?:human|man)"
# A plus that follows stays with it, so that the two are refused together.
_AND_A_PLUS = r"(?: ?[+-]\d\b)?"
_ROLL = r"(?:\[?\dd6\]?\s?[:=]\s?)?"
_WHOLE_CLASS = rf"(?={any_of('fighter, cleric, thief, magic user, elf, dwarf, halfling, ftr, clr, thf')})"
_ANY_NUMBER = r"[+-]?\d\d?(?:\s?\([+-]?\d\))?"
_LISTED = r"[\s,;/|:]{1,40}+"

# Each way that a number is typed with its label. `_STAT` tries them in this order.
_FORMS = {
    "row": (
        rf"(?P<labels>(?:(?:{_SCORE}|{_TOTAL}|{_INITIAL}|hp|ac)\b{_LISTED}){{3,12}}+)"
        rf"(?P<numbers>{_ANY_NUMBER}(?:{_LISTED}{_ANY_NUMBER}){{2,11}})"
    ),
    "classic": (
        rf"(?:(?:sv|saves?|saving\s+throws?){_SEPARATOR}|(?=D))(?P<classic_saves>(?-i:{_CLASSIC}))"
        rf"(?:\s{{0,3}}[(\[](?P<bracket>[^()\[\]]{{1,30}})[)\]])?"
    ),
    "numbers_first": rf"(?!\d+\n)(?:\d\d?\s?{_SCORE}\b{_REMARK}(?: [+-]\d\b)?[\s,;/|]{{0,9}}+){{4,6}}+",
    "initials": rf"(?:(?:{_SCORE}|{_INITIAL})\s?[:=.]?\s?\d\d?\b(?:\s?\([+-]?\d\))?[\s,;/|]{{0,9}}+){{6}}",
    "score": rf"(?P<score_label>{_SCORE})(?: score)?(?:-(?=\d)|{_SEPARATOR}{_ROLL})(?P<score_value>{_SCORE_VALUE})",
    "total": rf"(?P<total_label>{_TOTAL})(?: save)?{_SEPARATOR}(?P<total_value>{_TOTAL_VALUE})",
    "saves_as": (
        rf"(?:saves?\s+as|saveas){_SEPARATOR}(?:an? )?"
        rf"(?P<as_value>(?:{NORMAL_HUMAN}\b|{_CLASS_AND_LEVEL}|{_LEVEL_AND_CLASS}|\d\d?\b(?: ?HD)?){_AND_A_PLUS})"
    ),
    "save": (
        rf"(?:saves?(?: vs)?|sv|(?-i:ST)|saving\s+throws?){_SEPARATOR}(?:as )?"
        rf"(?P<save_value>(?:{NORMAL_HUMAN}\b|{_SHORTHAND}|"
        rf"{_WHOLE_CLASS}{_CLASS_AND_LEVEL}|{_LEVEL_AND_CLASS}){_AND_A_PLUS})"
    ),
    "three_saves": rf"(?:(?-i:[FRW]):?\s?[+-]\d\d?[\s,;/]{{0,3}}){{3}}|(?:[+-]\d\d?\s{_TOTAL}\b[\s,;/]{{0,3}}){{3}}",
    "hd": (
        rf"(?:hd|hit\s+dice){_SEPARATOR}(?P<hd_value>(?:1/[248]|[½¼]|\d\d?(?:d\d+)?)(?: ?[+-] ?\d\d?| to \d\d?)?)"
        r"(?:\s?\((?:hp:? )?(?P<hd_hp>\d+)\s?(?:hp)?\))?"
    ),
    "hp": (
        rf"(?P<hp_label>{_labels(['hp', 'max hp'])}){_SEPARATOR}"
        rf"(?P<hp_value>{_STRUCK}\d{{1,4}}{_NO_MORE}(?: ?/ ?\d{{1,4}}|(?:, ?\d{{1,3}}(?=[,;)]))*+)(?: each)?)"
    ),
    "ac": (
        rf"(?:ac|armou?r\s+class){_SEPARATOR}"
        rf"(?P<ac_value>\(-?\d\d?\)|-?\d\d?{_NO_MORE}(?![ \t]+\d+[ \t]+\d)(?:\s?[\[(]\d\d?[\])]|/\d\d?)?)"
    ),
    "level": (
        rf"(?:level|lvl)(?:/xp)?{_GAP}[:=]{_GAP}[\"']?"
        rf"(?P<level_value>{_STRUCK}\d\d?(?:st|nd|rd|th)?\b(?:/\d\d?\b(?!,))?(?: ?(?:->|→) ?\d+)?)"
    ),
    "hp_after": r"(?<=, )(?P<hp_before>\d{1,3}) ?hp\b",
    "normal_human": r"(?<=, )(?-i:NH|NM)(?=[,;.]|\s*$|\n)",
    "peasant": r"0-level(?=\s+occupation\s*:)",
}
# Every form holds one of these, within `_LONGEST_LEAD` letters of its start.
_SIGN_OF_A_STAT = pattern(r"[\d½¼]|\b[Nn](?:[HhMm]\b|ormal|ORMAL)")
_LONGEST_LEAD = 1000
_STAT = pattern(
    r"(?=[\w+-])(?<![\w'’#])(?:" + "|".join(f"(?P<{name}>{form})" for name, form in _FORMS.items()) + ")", re.I
)
_SINGLE_SCORE = pattern(_FORMS["score"], re.I)
_PAIR = pattern(rf"({_SCORE}|{_INITIAL})\s?[:=.]?\s?(\d\d?(?:\s?\([+-]?\d\))?)", re.I)
_NUMBER_THEN_LABEL = pattern(rf"(\d\d?)\s?({_SCORE})\b{_REMARK}(?: [+-]\d\b)?", re.I)
_LABEL_ALONE = pattern(rf"[\s,;]{{1,9}}({_SCORE})\b(?!\s*[:=(\w])", re.I)
# Sheets print Wisdom's modifier beside it, as "+1 saves vs magic". A target has the whole score in it already.
_WISDOMS_OWN = pattern(r"[ \t]+[+-]?[0-3] (?:to )?(?:sav[^\n\t|,;\d]{0,40}?magic[a-z ]{0,20}\)?|magic\w* saves?)", re.I)
_TWO_WAYS = 'can be read two ways: each number may go with the label before it or after it. Write each as in "Str 13".'


def stats_in(text: str) -> Iterator[Stat]:
    """In order. Some may be words of a sentence, which only their surroundings can tell."""
    position = 0
    while sign := _SIGN_OF_A_STAT.search(text, position):
        match = _STAT.search(text, max(position, sign.start() - _LONGEST_LEAD))
        if match is None:
            return
        found = _read(match, text)
        yield from found
        position = found[-1].end if found else _past_the_first_word(match)


def _past_the_first_word(match: re.Match[str]) -> int:
    word = re.match(r"\d+|[^\W\d]+", match[0])
    return match.start() + (word.end() if word else 1)


def _read(match: re.Match[str], text: str) -> list[Stat]:
    start, end = match.span()
    form = match.lastgroup
    if form == "row":
        return _row(match)
    if form == "initials":
        return _initials(match)
    if form == "numbers_first":
        return _numbers_first(match, text)
    if form == "three_saves":
        return _three_saves(match)
    if form == "classic":
        return _classic(match)
    if form == "score":
        return _score(match, text)
    if form == "total":
        is_dashed = re.search(r" -[ \t]+\d", match[0]) is not None
        fault = "has a dash that may be a minus. Write the sign beside the number." if is_dashed else ""
        minus = "-" if re.search(r" -\n\s*\d", match[0]) and match["total_value"][0].isdigit() else ""
        return [Stat(start, end, match["total_label"], minus + "".join(match["total_value"].split()), fault)]
    if form == "hd":
        hp = [Stat(end, end, "hp", match["hd_hp"])] if match["hd_hp"] else []
        return [Stat(start, end, "HD", match["hd_value"]), *hp]
    if form == "hp":
        return [Stat(start, end, match["hp_label"], match["hp_value"])]
    if form == "hp_after":
        return [Stat(start, end, "hp", match["hp_before"])]
    if form == "normal_human":
        return [Stat(start, end, "saves as", match[0])]
    if form == "ac":
        return [Stat(start, end, "AC", re.sub(r"^\((.*)\)$", r"\1", match["ac_value"]))]
    if form == "level":
        return [Stat(start, end, "level", match["level_value"])]
    if form == "peasant":
        return [Stat(start, end, "level", "0-level")]
    return [Stat(start, end, "saves as", match["as_value"] or match["save_value"])]


def _score(match: re.Match[str], text: str) -> list[Stat]:
    value = re.sub(r"^[\[(](\d+)[\])]", r"\1", match["score_value"])
    stat = Stat(match.start(), match.end(), match["score_label"], value)
    if field_for(stat.heading) == "wis" and value.isdecimal() and (own := _WISDOMS_OWN.match(text, match.end())):
        return [stat._replace(end=own.end())]
    # "15 STR 9 INT 8 WIS" ends in a label, and would otherwise read as "STR 9, INT 8".
    alone = _LABEL_ALONE.match(text, match.end())
    if alone and not alone[1].islower() and not _STAT.match(text, alone.start(1)):
        stat = stat._replace(fault=f"is followed by {alone[1]} with no number, so it {_TWO_WAYS}")
    return [stat]


def _row(match: re.Match[str]) -> list[Stat]:
    """All the labels, then all the numbers."""
    labels = re.findall(r"\w+", match["labels"])
    numbers = list(re.finditer(_ANY_NUMBER, match["numbers"]))[: len(labels)]
    headings = [*(scores_named_by(labels[:SCORES_IN_A_SET]) or labels[:SCORES_IN_A_SET]), *labels[SCORES_IN_A_SET:]]
    if len(numbers) < len(labels) or not all(map(field_for, headings)):
        return []
    ends = [match.start("numbers") + number.end() for number in numbers]
    return [
        Stat(start, end, heading, number[0])
        for start, end, heading, number in zip([match.start(), *ends], ends, headings, numbers, strict=False)
    ]


def _initials(match: re.Match[str]) -> list[Stat]:
    pairs = list(_PAIR.finditer(match.string, match.start(), match.end()))
    names = scores_named_by([pair[1] for pair in pairs])
    if names and not all(field_for(pair[1]) for pair in pairs):
        return [Stat(pair.start(), pair.end(), name, pair[2]) for pair, name in zip(pairs, names, strict=True)]
    # Labels in full are read one by one, with whatever follows each.
    single = _SINGLE_SCORE.match(match.string, match.start())
    return _score(single, match.string) if single else []


def _numbers_first(match: re.Match[str], text: str) -> list[Stat]:
    pairs = list(_NUMBER_THEN_LABEL.finditer(text, match.start(), match.end()))
    stats = [Stat(pair.start(), pair.end(), pair[2], pair[1]) for pair in pairs]
    is_parted = all(re.search(r"[,;/|\n]", text[one.end : other.start]) for one, other in pairwise(stats))
    if is_parted or not re.match(rf"{_SEPARATOR}\d", text[stats[-1].end : stats[-1].end + 90]):
        return stats
    if re.search(r"(?:^|[,;:\n])\s*$", text[max(0, match.start() - 5) : match.start()]):
        return [stats[0]._replace(fault=_TWO_WAYS), *stats[1:]]
    return []  # the first number ends what came before: "Fighter 3 STR 15 INT 9"


def _three_saves(match: re.Match[str]) -> list[Stat]:
    """Reads "F +1, R +2, W -1" and "+2 Ref, +1 Fort, +0 Will"."""
    labels = [{"F": "fort", "R": "ref", "W": "will"}.get(word, word) for word in re.findall(r"[A-Za-z]+", match[0])]
    if {field_for(label) for label in labels} != TOTAL_FIELDS:
        return []
    end = match.start() + len(match[0].rstrip(" \n,;/"))
    starts = [match.start(), end, end]
    numbers = re.findall(r"[+-]\d+", match[0])
    return [Stat(start, end, label, number) for start, label, number in zip(starts, labels, numbers, strict=True)]


def _classic(match: re.Match[str]) -> list[Stat]:
    """The bracket after the five classic saves is what a monster saves as."""
    bracket = " ".join((match["bracket"] or "").split())
    if not re.search(rf"\d|{NORMAL_HUMAN}", bracket, re.I) or re.search(r"(?<!\d)[+-]\d", bracket):
        return [Stat(match.start(), match.end("classic_saves"), "Saves", match["classic_saves"])]
    return [
        Stat(match.start(), match.end(), "Saves", match["classic_saves"]),
        Stat(match.end(), match.end(), "saves as", bracket),
    ]
