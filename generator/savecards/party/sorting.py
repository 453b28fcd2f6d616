"""The one step that decides what each value of a record is: a field's, or unclaimed, or an error.

`searching` then looks through the lists and the unclaimed values for anything that bears on a save.
"""

import re
from collections.abc import Callable, Iterable

from savecards.common.errors import Problem
from savecards.common.patterns import pattern
from savecards.common.text import clean, fold, quote
from savecards.party.account import Fault
from savecards.party.entry import Entry
from savecards.party.fields import (
    FIELDS,
    MONSTER_FIELDS,
    SCORE_FIELDS,
    SCORES_IN_A_SET,
    STATUS_FIELDS,
    Kind,
    field_for,
    misspelt_field,
)
from savecards.party.foreign import short_values
from savecards.party.foreign.interpreter import Interpreter
from savecards.party.records import STRIKE, Record, Setting, Value
from savecards.party.secrets import with_secrets_apart
from savecards.party.values import is_blank, numbers, plain_signs, status
from savecards.party.values.classes import NORMAL_HUMAN, SHORTHAND

_STRUCK = pattern(f"{STRIKE}(.*?){STRIKE}", re.DOTALL)
_MODIFIER = pattern(r"[+−-]?[0-4]")
_SAVES_HEADINGS = ("save", "saves", "sv", "savingthrow", "savingthrows")
_SCORES_HEADINGS = ("stats", "scores", "abilities", "attributes", "abilityscores")
_STATE_HEADINGS = ("", "state", "condition", "fate", "health")
_NAMED_NUMBER = pattern(r"([A-Za-z]{3,12})[ :.]*([+-] ?\d\d?|\d\d?(?: ?\([+-]?\d\))?)[ ,;/\n]*")
_KEEP_THEIR_LINES = ("bonus", "secret", "items", "traits", "notes")
_MOST_HEADINGS_CHECKED = 1000
_STATS = (Kind.SCORE, Kind.TOTAL)
_AFTER_THE_CLASSIC_SAVES = pattern(r"(?:[A-Z] ?\d\d?[ ,/]{0,3}){5}[(\[]([\w :-]{1,30})[)\]]")
_FEW_WORDS = pattern(r"[A-Z][a-z]{3,30}(?: [A-Za-z][a-z]{1,30}){0,3}")
_ONE_WORD = pattern(r"[A-Za-z]{3,15}(?:-[A-Za-z]{3,10})?")
# A value in its field's plain form needs no cleaning and no checks.
_PLAIN_FORMS: dict[str, Callable[[str], object]] = {
    **dict.fromkeys([*SCORE_FIELDS, "level"], str.isdecimal),
    "name": _FEW_WORDS.fullmatch,
    "class": _ONE_WORD.fullmatch,
}


class Sorter:
    def __init__(self, ignored: Iterable[str]) -> None:
        self.ignored = {fold(heading) or heading: heading for heading in ignored}
        self.ignored_and_met: set[str] = set()
        self._headings_checked: set[str] = set()

    def is_ignored(self, heading: str) -> bool:
        """A nested key is ignored with its parent."""
        if not self.ignored:
            return False
        met = {fold(heading[:200]) or heading, fold(heading[:200].partition(".")[0])} & self.ignored.keys()
        self.ignored_and_met |= met
        return bool(met)

    def sort(self, record: Record, interpreter: Interpreter) -> Entry:
        entry = Entry(record, absent=record.concealed)
        entry.faults += [Fault(record.source, *problem) for problem in record.faults]
        previous, plain = None, Setting.PLAIN
        for value in with_secrets_apart(self._unstruck(entry)):
            field = field_for(value.heading)
            if self.ignored:
                typed = interpreter.typed_headings.get(value.heading, value.heading)
                if self.is_ignored(typed):
                    field, value = None, value._replace(heading=typed)
            if interpreter.own:
                field = short_values.field_by_content(field, value)
            if field in _PLAIN_FORMS and value.setting is plain and _PLAIN_FORMS[field](value.text):
                entry.fields.setdefault(field, []).append(value)  # most values are these
            elif previous in SCORE_FIELDS and _is_modifier(value, record):
                entry.unclaimed.append(value._replace(heading=f"{previous} modifier"))
            else:
                self._place(entry, field, value)
            previous = field
        _prefer_the_plainest(entry)
        if not MONSTER_FIELDS.isdisjoint(entry.fields) and entry.fields.keys() & SCORE_FIELDS == {"int"}:
            entry.unclaimed += entry.fields.pop("int")  # monsters' books give an Intelligence alone
        self._check_spelling(entry)
        short_values.put_into_english(entry, interpreter, self.is_ignored)
        entry.absent = entry.absent or _reason_for_absence(entry, interpreter.as_status)
        return entry

    def _unstruck(self, entry: Entry) -> Iterable[Value]:
        """Struck-out text is not read, unless it is the character that is struck out."""
        values = entry.record.values
        if not any(STRIKE in value.text or STRIKE in value.heading for value in values):
            return values
        names = [value for value in values if field_for(value.heading) == "name"]
        stats = [value for value in values if (field := field_for(value.heading)) and FIELDS[field].kind in _STATS]
        if any(group and all(_is_all_struck(value.text) for value in group) for group in (names, stats)):
            entry.absent = entry.absent or "struck out"
            values = [
                one._replace(text=one.text.replace(STRIKE, "")) if _is_all_struck(one.text) else one for one in values
            ]
        kept = []
        for value in values:
            text = "" if _is_all_struck(value.heading) else _STRUCK.sub(" ", value.text).strip()
            if text != value.text.strip():
                entry.struck.append(value)
            if text:
                kept.append(value._replace(text=text))
        return kept

    def _place(self, entry: Entry, field: str | None, value: Value) -> None:
        if value.setting is Setting.PAST_THE_END:
            message = (
                "lies past the last heading. "
                "Give its column a heading, or put quotes around a value that holds the delimiter."
            )
            entry.faults.append(Fault(entry.record.source, entry.record.place, "", quote(value.text), f" {message}"))
            return
        if field is None and not self.is_ignored(value.heading) and fold(value.heading[:20]) in _SAVES_HEADINGS:
            if totals := _numbers_within(value, Kind.TOTAL):
                for name, total in totals:
                    self._place(entry, name, total)
                return
            if re.fullmatch(f"{SHORTHAND}|{NORMAL_HUMAN}", value.text, re.I):
                field = "saves as"
            elif after_the_five := _AFTER_THE_CLASSIC_SAVES.fullmatch(value.text):
                field, value = "saves as", value._replace(text=after_the_five[1])
        if (
            field is None
            and fold(value.heading[:20]) in _SCORES_HEADINGS
            and (scores := _numbers_within(value, Kind.SCORE))
        ):
            for name, score in scores:
                self._place(entry, name, score)
            return
        field = _field_by_content(field, value)
        if field is None:
            entry.unclaimed.append(value)
        elif text := _checked_text(entry, field, value):
            entry.fields.setdefault(field, []).append(value._replace(text=text))

    def _check_spelling(self, entry: Entry) -> None:
        """A slip in a heading is an error where a target depends on the field."""
        for value in entry.unclaimed:
            if len(self._headings_checked) < _MOST_HEADINGS_CHECKED:
                self._headings_checked.add(value.heading)
            if (
                value.heading not in self._headings_checked
                or field_for(value.heading)
                or self.is_ignored(value.heading)
            ):
                continue
            field = misspelt_field(value.heading)
            if field is None or field in entry.fields or not FIELDS[field].meaning:
                continue
            if field in SCORE_FIELDS and len(entry.fields.keys() & SCORE_FIELDS) >= SCORES_IN_A_SET:
                continue
            heading = quote(value.heading)
            changes_targets = field == "bonus" or FIELDS[field].kind in (Kind.RULE, Kind.TOTAL)
            if changes_targets and field not in MONSTER_FIELDS and value.setting is not Setting.REMARK:
                entry.refuse(
                    f'{heading} is not a field. Did you mean "{field}"? If not, add --ignore {heading}.', value
                )
            else:
                entry.remarks.append(Problem(entry.record.source, f'{heading} is not a field. Did you mean "{field}"?'))


def _is_all_struck(text: str) -> bool:
    return STRIKE in text and not _STRUCK.sub("", text).strip()


def _is_modifier(value: Value, record: Record) -> bool:
    """A small number straight after a score, under no heading or under one that each score has."""
    if not _MODIFIER.fullmatch(value.text):
        return False
    if field_for(value.heading) == "bonus":
        return sum(other.heading == value.heading for other in record.values) >= 3
    return not value.heading


def _numbers_within(value: Value, kind: Kind) -> list[tuple[str, Value]]:
    """Reads "Fort +2, Ref +4, Will -1" under "Saves", and "Str 13, Int 9" under "Stats"."""
    text = plain_signs(value.text[:200])
    if _NAMED_NUMBER.sub("", text):
        return []
    totals = [
        (field_for(label) or "", value._replace(heading=label, text=n)) for label, n in _NAMED_NUMBER.findall(text)
    ]
    return totals if all(name and FIELDS[name].kind is kind for name, _ in totals) else []


def _starts_with_a_word(text: str) -> bool:
    return text[:1].isalpha() and not is_blank(text) and not numbers.is_date(text)


def _field_by_content(field: str | None, value: Value) -> str | None:
    """Some headings mean two things."""
    if field == "luck" and _starts_with_a_word(value.text):
        return "augur"  # the rulebook heads its table of augurs "Luck score"
    if field == "per" and _starts_with_a_word(value.text) and fold(value.heading) == "personality":
        return None
    if field == "notes" and value.setting is Setting.REMARK and len(value.text) > FIELDS[field].max_letters:
        return None
    if field == "bonus" and re.fullmatch(r"[+-]?\d\d? ?%\W?", value.text):
        return None  # to experience
    if field == "portrait" and re.match(r"\w{2,}://|=", value.text):
        return None
    return field


def _checked_text(entry: Entry, field: str, value: Value) -> str:
    """The value, cleaned. Empty if it is blank or at fault."""
    kind, limit = FIELDS[field].kind, FIELDS[field].max_letters
    text = value.text
    # Cleaning can shorten a value, but is not worth doing to a huge one.
    if len(text) <= 4 * limit:
        text = "\n".join(filter(None, map(clean, text.splitlines()))) if field in _KEEP_THEIR_LINES else clean(text)
    is_numeric = kind in _STATS or field in ("hp", "max hp", "ac", "level", *MONSTER_FIELDS)
    if len(text) > limit:
        entry.wrong(field, f"is over the limit of {limit:,} letters.", value)
    elif numbers.is_formula_error(text):
        hint = ' Write a bonus as "poison +4", so that it is not taken for a formula.' if field == "bonus" else ""
        entry.wrong(
            field, f"is a formula with no result. Open the file in a spreadsheet, mend it and save.{hint}", value
        )
    elif is_numeric and numbers.is_date(text):
        message = "is a date: a spreadsheet makes one of 3/4. Set the column to text, and type the numbers again."
        entry.wrong(field, message, value)
    elif is_numeric and kind is Kind.TEXT:
        return numbers.without_float_noise(text).removesuffix(".0")
    elif kind is Kind.TEXT or field == "notes" or not is_blank(text):
        return numbers.without_float_noise(text) if is_numeric else text
    return ""


def _prefer_the_plainest(entry: Entry) -> None:
    """Of two values for a field, one may be hidden, or a score's modifier, or only a part of a total."""
    for field, values in entry.fields.items():
        if len(values) < 2:
            continue
        lesser = [value for value in values if value.setting is Setting.HIDDEN]
        if not lesser and field in SCORE_FIELDS and any("score" in value.heading.lower() for value in values):
            lesser = [
                value for value in values if "score" not in value.heading.lower() and _MODIFIER.fullmatch(value.text)
            ]
        if not lesser and FIELDS[field].kind is Kind.TOTAL:
            lesser = [value for value in values if "total" not in value.heading.lower()]
        if len(lesser) < len(values):
            entry.unclaimed += [value._replace(heading=f"a second {value.heading}", text="") for value in lesser]
            values[:] = [value for value in values if value not in lesser] if len(values) < 100 else values


def _reason_for_absence(entry: Entry, in_english: Callable[[str], str]) -> str:
    reasons = [status.from_section(in_english(section)) for section in entry.record.sections if section]
    reasons.append(status.from_name(in_english(entry.text("name"))))
    for field, values in entry.fields.items():
        if field in STATUS_FIELDS:
            reasons += [status.from_field(field, value.text) for value in values]
        elif field in ("notes", "hp"):
            reasons += [status.from_note(in_english(value.text)) for value in values]
    for value in entry.unclaimed:
        if value.setting is Setting.AMONG_FIELDS:
            reasons.append(status.from_note(in_english(value.text)))
        elif fold(value.heading[:20]) in _STATE_HEADINGS or misspelt_field(value.heading) == "status":
            reasons.append(status.from_whole_text(in_english(value.text)))
    return next(filter(None, reasons), "")
