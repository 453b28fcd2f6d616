"""Scores, totals, levels and the book's five saves, and what a spreadsheet makes of them."""

import re
from typing import NamedTuple

from savecards.reading.grammar.matching import BadValueError, whole
from savecards.reading.words.fields import BOOK_SAVES, SIGNED_TOTALS, TOTALS
from savecards.reading.words.lexicon import Lexicon
from savecards.reading.words.tokens import Tag, Tokens, as_typed, has_any

HIGHEST_MODIFIER = 3
_MOST_EXPERIENCE_LIKE_A_LEVEL = 99
_BOOK_SAVE_RANGE = range(2, 21)
_MAY_MATTER = re.compile(r"[+−–-] ?\d|prot|i[mn]mun")
# Few files need these patterns, so they are compiled at their first use.
_FLOAT = r"[+-]?\d{1,3}[.,](?:0{1,2}|(?:0{8}|9{8})\d{0,12})|\d(?:\.\d{1,9})?[eE]\+0?\d"
_MONTH = r"(?:jan|feb|m[aä]r|apr|ma[yi]|jun|jul|aug|sep|o[ck]t|nov|de[cz])[a-z]{0,6}\.?"
_DATE = (
    rf"\d{{4}}-\d\d-\d\d(?:[ T][\d:]+)?|\d\d?[/.-]\d\d?[/.-](?:19|20)\d\d"
    rf"|\d\d?[ .-]+{_MONTH}(?:-\d+)?|{_MONTH}[ -]\d\d?"
)
_FORMULA_ERROR = r"#[¡¿]?[^\W\d_a-z]{3,12}(?:/0)?[!?]|#N/[AD]\b|#NV\b|#GETTING_DATA|Err:\d{3}|#{4,}$"


class Score(NamedTuple):
    today: int
    full: int  # before any was burnt or drained


class Total(NamedTuple):
    amount: int
    is_signed: bool


class FiveSaves(NamedTuple):
    saves: tuple[int, ...]
    bracket: str  # what follows them, which is what the monster saves as


def as_whole_number(text: str) -> str:
    """A spreadsheet may write 13 as 13.0 or 1.3E+01, and its sum may come to 12.999999999999998."""
    if (
        len(text) > 2
        and text[-1].isdecimal()
        and re.fullmatch(_FLOAT, text)
        and abs((number := float(text.replace(",", "."))) - round(number)) < 1e-6
    ):
        return f"{round(number):{'+' if text[0] == '+' else ''}}"
    return text


def may_matter(text: str) -> bool:
    """Without a sign or such a word, text holds no bonus, and is not worth cutting into tokens."""
    return _MAY_MATTER.search(text.lower()) is not None


def is_date(text: str) -> bool:
    return len(text) > 4 and not text.endswith(")") and re.fullmatch(_DATE, text, re.I) is not None


def is_formula_error(text: str) -> bool:
    return text.startswith(("#", "Err:")) and re.match(_FORMULA_ERROR, text) is not None


def within(number: int, allowed: range) -> int:
    if number not in allowed:
        raise BadValueError(f"is out of range: expected {allowed[0]} to {allowed[-1]}.")
    return number


def score(text: str, lexicon: Lexicon, allowed: range) -> Score:
    if len(text) <= 2 and text.isdecimal():  # as most are, so they need no rule compiled
        return Score(within(int(text), allowed), int(text))
    expected = f"expected one whole number from {allowed[0]} to {allowed[-1]}."
    tokens = lexicon.tokens(text)
    match = whole("score", tokens)
    if match is None or len(tokens[0].text) > 3 or has_any(match.part("remark")[:1], Tag.WORD) > (" " in text):
        is_signed = has_any(tokens[:1], Tag.SIGNED)
        raise BadValueError(
            f"{'has a sign, so it looks like a modifier' if is_signed else 'is not a score'}: {expected}"
        )
    today = within(match.part("today")[0].number, allowed)
    full = max([today, *(token.number for token in match.part("full"))])  # in "13/1" the second is the modifier
    others = [str(number) for number in _unexplained(match.part("remark")) if number != today]
    if others or full not in allowed:
        raise BadValueError(f"holds two numbers: {expected}", str(today), *others[:1])
    return Score(today, full)


def _unexplained(remark: Tokens) -> list[int]:
    """The numbers that could be another score, as in "13 (18 with gauntlets)" but not "10 (4 retainers)"."""
    numbers = []
    for index, token in enumerate(remark):
        if token.has(Tag.NUMBER) and token.number > HIGHEST_MODIFIER:
            beside = [*remark[max(0, index - 2) : index], *remark[index + 1 : index + 2]]
            is_a_chance = index > 1 and any(one.has(Tag.NUMBER) for one in remark[max(0, index - 4) : index - 1])
            is_a_chance = is_a_chance and has_any(beside, Tag.CONDITION, Tag.PREPOSITION)  # "3 in 6"
            if not is_a_chance and not has_any(beside, Tag.OTHER_ROLL, "%"):
                numbers.append(token.number)
    return numbers


def total(text: str, lexicon: Lexicon) -> Total:
    match = whole("total", lexicon.tokens(text))
    die, plus = (as_typed(text, match.part("die")), match.part("plus")) if match else ("", ())
    if match is None or die.lower() not in ("", "d20", "1d20", "1w20") or has_any(match.part("remark"), Tag.NUMBER):
        raise BadValueError(
            "is not a save modifier: expected a whole number, such as +2 or -1. For a save never made, give +0."
        )
    if plus and plus[0].has("-") and not die:
        size = plus[1].number
        raise BadValueError("has a dash that may be a minus. Write the sign beside the number.", f"-{size}", f"+{size}")
    is_signed = bool(die) or not plus[0].has(Tag.NUMBER)
    return Total(within(signed_number(plus), SIGNED_TOTALS if is_signed else TOTALS), is_signed)


def signed_number(plus: Tokens) -> int:
    """Of the rule `plus`, or 0 for none."""
    if not plus:
        return 0
    return -plus[-1].number if plus[0].has("-") else plus[-1].number


def level(text: str, lexicon: Lexicon) -> int:
    if len(text) <= 2 and text.isdecimal():
        return int(text)
    tokens = lexicon.tokens(text)
    match = whole("level_value", tokens)
    if match and not any(0 < one.number <= _MOST_EXPERIENCE_LIKE_A_LEVEL for one in match.part("experience")):
        return abs(match.part("level")[0].number)
    levels = dict.fromkeys(token.text for token in tokens if token.has(Tag.NUMBER))
    raise BadValueError(
        "is not a level: expected one whole number, from 0 up.", *list(levels)[: 2 * (len(levels) == 2)]
    )


def five_saves(text: str, lexicon: Lexicon) -> FiveSaves | None:
    """In the book's order, unless their labels give another."""
    match = whole("five_saves", lexicon.tokens(text))
    if match is None:
        return None
    saves, label = [], None
    labelled: dict[str | None, int] = {}
    for token in match.part("saves"):
        if token.has(Tag.NUMBER):
            saves.append(token.number)
            labelled[label] = token.number
            label = None
        elif label is None and token.has(Tag.BOOK_SAVE):
            label = token.meanings(Tag.BOOK_SAVE)[0]
    if labelled.keys() == set(BOOK_SAVES):
        saves = [labelled[name] for name in BOOK_SAVES]
    if not all(save in _BOOK_SAVE_RANGE for save in saves):
        return None
    return FiveSaves(tuple(saves), as_typed(text, match.part("bracket")[1:-1]))
