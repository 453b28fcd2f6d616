"""Scores, totals and levels, and what a spreadsheet makes of them."""

import re
from functools import lru_cache
from typing import NamedTuple

from savecards.common.patterns import pattern
from savecards.party.fields import SIGNED_TOTALS, TOTALS
from savecards.party.values import BadValueError, plain_signs, within

WHOLE = r"(?:\d(?:\.\d{1,9})?[eE]\+0?\d|\d{1,9}(?:[.,]0{1,2})?)"
LEVEL_WORD = r"(?:level|lvl|lv|l)\.?"
_LEVEL = pattern(rf"(?:{LEVEL_WORD} ?)?({WHOLE})(?:st|nd|rd|th)?(?:[ -]?{LEVEL_WORD})?(?: \(\D+\))?", re.I)
_SCORE = pattern(
    rf"(?P<today>{WHOLE})\*?(?: ?/ ?(?P<full>[1-9]\d?))?"
    r"(?: ?[(\[](?P<remark>[^()\[\]]*)[)\]]| [+-]\d| 0| ?/ ?[+-]\d| ?/ ?0)?"
)
# "13 (18 with gauntlets)" offers another score, where "10 (4 retainers)" doesn't.
_OTHER_SCORE = pattern(
    r"^\s*(?:\w{3} )?\d\d\b(?!%)|\b(?:with|was|now|normally|from|base|drained|raised|reduced)\b.*(?<![+\d-])\d", re.I
)
_TOTAL = pattern(rf"(?P<die>1?d20)? ?(?:(?P<sign>[+-]) ?)?(?P<number>{WHOLE})?", re.I)
_NEARLY_WHOLE = pattern(r"-?\d{1,3}[.,](?:0{8}|9{8})\d{0,12}")
_MONTH = r"(?:jan|feb|m[aä]r|apr|ma[yi]|jun|jul|aug|sep|o[ck]t|nov|de[cz])[a-z]{0,6}\.?"
_DATE = pattern(
    r"\d{4}-\d\d-\d\d(?:[ T][\d:]+)?|\d\d?[/.-]\d\d?[/.-](?:19|20)\d\d"
    rf"|\d\d?[ .-]+{_MONTH}(?:-\d+)?|{_MONTH}[ -]\d\d?",
    re.I,
)
_FORMULA_ERROR = pattern(r"#[¡¿]?[^\W\d_]{3,12}(?:/0)?[!?]|#N/[AD]\b|#NV\b|#GETTING_DATA|Err:\d{3}|#{4,}$")


class Score(NamedTuple):
    today: int
    full: int  # before any was burnt or drained


class Total(NamedTuple):
    amount: int
    is_signed: bool


def integer(digits: str) -> int:
    number = float(digits.replace(" ", "").replace(",", "."))
    if not number.is_integer():
        raise BadValueError("is not a whole number.")
    return int(number)


def without_float_noise(text: str) -> str:
    """A spreadsheet's sum may come to 12.999999999999998, and show 13."""
    if _NEARLY_WHOLE.fullmatch(text):
        return str(round(float(text.replace(",", "."))))
    return text


def is_date(text: str) -> bool:
    return _DATE.fullmatch(text) is not None


def is_formula_error(text: str) -> bool:
    return _FORMULA_ERROR.match(text) is not None and (text[1:].upper() == text[1:] or text.startswith("Err"))


def score(text: str, allowed: range) -> Score:
    if len(text) <= 2 and text.isdecimal():
        return _plain_score(text, allowed)
    text = plain_signs(text)
    expected = f"expected one whole number from {allowed[0]} to {allowed[-1]}."
    if match := _SCORE.fullmatch(text):
        today = within(integer(match["today"]), allowed)
        full = int(match["full"] or today)
        if full not in allowed or _OTHER_SCORE.search(match["remark"] or ""):
            raise BadValueError(f"holds two numbers: {expected}")
        # In "13/1" the second number is the modifier.
        return Score(today, max(today, full))
    if re.match(r"[+-] ?\d", text):
        raise BadValueError(f"has a sign, so it looks like a modifier: {expected}")
    if re.fullmatch(r"\d+\D+\d+\)?", text) and not re.fullmatch(r"\d+[.,]\d+", text):
        raise BadValueError(f"holds two numbers: {expected}")
    raise BadValueError(f"is not a score: {expected}")


@lru_cache(maxsize=256)
def _plain_score(digits: str, allowed: range) -> Score:
    number = within(int(digits), allowed)
    return Score(number, number)


def total(text: str) -> Total:
    match = _TOTAL.fullmatch(plain_signs(text))
    if match and match["number"] and (match["sign"] or not match["die"]):
        amount = integer((match["sign"] or "") + match["number"])
        return Total(within(amount, SIGNED_TOTALS if match["sign"] else TOTALS), bool(match["sign"]))
    if match and match[0] == match["die"]:
        return Total(0, True)
    raise BadValueError("is not a save modifier: expected one whole number, such as +2 or -1.")


def level(text: str) -> int:
    if len(text) <= 2 and text.isdecimal():
        return int(text)
    if match := _LEVEL.fullmatch(text):
        return integer(match[1])
    raise BadValueError("is not a level: expected a whole number, from 0 up.")
