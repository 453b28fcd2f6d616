"""The labels of typed text, put into English. Names, classes and lists stay as they were typed."""

import re
from collections.abc import Iterator

from savecards.common.patterns import pattern
from savecards.common.text import fold, without_accents
from savecards.party.fields import FIELDS, NUMBER_FIELDS, Kind, field_for
from savecards.party.foreign import headings, terms
from savecards.party.foreign.glossary import WORD, Found, Glossary, phrases_in
from savecards.party.foreign.interpreter import Interpreter, with_english_level
from savecards.party.foreign.translation import Swap, Translation
from savecards.party.values import status

_SAMPLE_LETTERS = 20_000
_LONGEST_LINE = 5000
# A word before a value, or one in capitals.
_MAY_BE_A_LABEL = pattern(r"\b[^\W\d_]{2,20}+(?=\.? ?[:=|\t]|\.?[ \t]*[+-]?\d|  )|\b[A-Z]{2,4}\b")
_NUMBER_FOLLOWS = pattern(r"\.*[ \t]*(?:[:=][ \t]*)?(?:~~|[(\[])?(?:[+-] ?)?[\d½]")
_COLON_FOLLOWS = pattern(r"\.? ?[:=]")
_ENDS_ITS_CELL = pattern(r"\.? ?:?\s*$|\.? *[|\t]|\.?  ")
_STARTS_A_CELL = pattern(r"(?:^|[|\t]|  ) *$")
_STARTS_A_PART = pattern(r"(?:^|[;,.|\t(]|  ) *$")
_SAVES_FOLLOW = pattern(r"\.? [^\W\d]{1,16} ?[+-]?\d")
_FIVE_CLASSIC_SAVES = pattern(r"\bsaves( ?:? *)" + r"[ ,/]*".join([r"[^\W\d]{1,3} ?:?(\d\d?)"] * 5))
_CLASS_AND_LEVEL = r"[^\W\d][^\d\n,;+]{0,20}\d\d?\b(?!(?: ?[^\W\d]{1,3} ?\d\d?){2})"  # and not the classic saves
_NORMAL_HUMAN = r"[A-Z]{2}\b(?! *[+-]?\d)"
_SAVES_AS = pattern(rf"\bsaves(?! as\b)(?= ?:? *(?:{_CLASS_AND_LEVEL}|{_NORMAL_HUMAN}))")
_TAKES_A_NUMBER = (NUMBER_FIELDS - {"saves as"}) | {"hp", "max hp", "ac"}


def labels_in_english(text: str, interpreter: Interpreter) -> str:
    """Every line keeps its number."""
    sample = text[:_SAMPLE_LETTERS]
    words = {word for word in _MAY_BE_A_LABEL.findall(sample) if fold(word) not in interpreter.words.classes}
    if not headings.known_elsewhere([word for word in words if word[0].isupper() or len(word) > 3]):
        return text
    if not interpreter.adopt(lambda glossary: _evidence(sample, glossary)):
        return text
    glossary = interpreter.own[0]
    labels = list(
        dict.fromkeys(line[one.start : one.end] for line in sample.split("\n") for one in _labels(line, glossary))
    )
    usual = dict(zip(labels, interpreter.own_headings(labels), strict=True))
    lines = []
    is_in_a_list = False
    for line in text.split("\n"):
        is_in_a_list = is_in_a_list and _only_goes_on(line, glossary)
        lines.append(line if is_in_a_list else _line(line, usual, interpreter))
        is_in_a_list = is_in_a_list or _start_of_a_list(lines[-1], []) < len(lines[-1])
    return "\n".join(lines)


def _only_goes_on(line: str, glossary: Glossary) -> bool:
    """A line under a list's label is more of the list, unless it has labels or a class of its own."""
    labels = list(_labels(line, glossary))
    has_labels = len(labels) > 1 or any(label.start == 0 for label in labels)
    is_a_heading = any(phrases_in(line[:200], glossary.classes)) and glossary.level.search(line[:200])
    return bool(line.strip()) and not has_labels and not is_a_heading


def class_words(interpreter: Interpreter) -> tuple[list[str], list[str]]:
    """The classes, and the words that stand beside one, that a heading may have besides the English."""
    names = [name for rules in interpreter.words.ruleset.values() for name in rules.printed_names.values()]
    beside = []
    for glossary in interpreter.own:
        names += [name for english in interpreter.words.classes.values() for name in glossary.names(english)]
        beside += [word for english in terms.BESIDE_A_CLASS for word in glossary.spellings(terms.WORD, english)]
    return [*names, *map(without_accents, names)], [*beside, *map(without_accents, beside)]


def _evidence(text: str, glossary: Glossary) -> int:
    """Prose has "for 3 rounds" and "Chance: 2", so it takes a level, or some labels that are plainly foreign."""
    gained: dict[str, str] = {}
    for line in text.split("\n"):
        for start, end, meanings in _labels(line, glossary):
            typed = line[start:end]
            if not field_for(typed) and (typed[0].isupper() or glossary.tells_its_language(typed)):
                gained[typed] = meanings[0]
    levels = [match[0] for match in glossary.level.finditer(text) if _is_telling(match[0], glossary)]
    classes = [one for one in phrases_in(text, glossary.classes) if _is_a_foreign_class(text, one, glossary)]
    is_plain = classes or any(typed.isupper() or not glossary.is_also_english(typed) for typed in gained)
    has_numbers = not NUMBER_FIELDS.isdisjoint(gained.values())
    fewest = 2 if classes or "hd" in gained.values() or any(map(glossary.tells_its_language, gained)) else 3
    if levels or (is_plain and has_numbers and len(gained) >= fewest):
        return len(gained) + bool(levels) + bool(classes)
    return 0


def _is_telling(phrase: str, glossary: Glossary) -> bool:
    return any(glossary.tells_its_language(word) and not field_for(word) for word in WORD.findall(phrase))


def _is_a_foreign_class(text: str, found: Found, glossary: Glossary) -> bool:
    typed = text[found.start : found.end]
    return glossary.tells_its_language(typed) and typed.lower() not in found.meanings


def _labels(line: str, glossary: Glossary) -> Iterator[Found]:
    """Within a list, such as the notes, only a label after a semicolon is one."""
    found = list(phrases_in(line[:_LONGEST_LINE], glossary.headings))
    if not found:
        return
    is_a_row_of_labels = len(found) >= 3 and 2 * len(found) >= len(WORD.findall(line)) and not re.search(r"[\d:]", line)
    list_start = _start_of_a_list(line, found)
    for one in found:
        before, field = line[max(0, one.start - 4) : one.start], one.meanings[0]
        has_colon = _COLON_FOLLOWS.match(line, one.end) is not None
        if one.start > list_start:
            is_label = has_colon and field in FIELDS and re.search(r"[;|\t] *$", before) is not None
        elif is_a_row_of_labels or (_STARTS_A_CELL.search(line, 0, one.start) and _ENDS_ITS_CELL.match(line, one.end)):
            is_label = True
        elif field in _TAKES_A_NUMBER:
            is_label = bool(_NUMBER_FOLLOWS.match(line, one.end) or (field == "hp" and re.search(r"\d ?$", before)))
        elif field in ("saves as", terms.SAVES):
            is_label = has_colon or bool(
                _STARTS_A_PART.search(line, 0, one.start) or _SAVES_FOLLOW.match(line, one.end)
            )
        else:
            is_label = has_colon
        if is_label:
            yield one


def _start_of_a_list(line: str, found: list[Found]) -> int:
    """Where its label is. Past the end if the line has none."""
    if ":" not in line and "=" not in line:
        return len(line)
    labels = [(one.start, one.meanings[0]) for one in found if _COLON_FOLLOWS.match(line, one.end)]
    labels += [(match.start(), field_for(match[0]) or "") for match in re.finditer(r"\b[A-Za-z]{4,12}(?= ?:)", line)]
    starts = [
        start for start, field in labels if field == "augur" or (field in FIELDS and FIELDS[field].kind is Kind.LIST)
    ]
    return min(starts, default=len(line))


def _line(line: str, usual: dict[str, str], interpreter: Interpreter) -> str:
    glossary = interpreter.own[0]
    if not line:
        return line
    if len(line) < 40 and status.from_section(caption := interpreter.as_status(line)):
        return caption
    found = list(_labels(line, glossary))
    typed = [line[start:end] for start, end, _ in found]
    # A post may hold both games, so a line with several labels speaks for itself.
    english_for = dict(zip(typed, interpreter.own_headings(typed), strict=True)) if len(typed) >= 3 else usual
    swaps = [
        Swap(start, end + line.startswith(".", end), english_for.get(line[start:end], meanings[0]))
        for start, end, meanings in found
    ]
    line = Translation(line, swaps).english
    list_start = _start_of_a_list(line, [])
    stats = with_english_level(line[:list_start], glossary)
    stats = _FIVE_CLASSIC_SAVES.sub(r"Saves\1D\2 W\3 P\4 B\5 S\6", stats)
    return _SAVES_AS.sub("saves as", stats) + line[list_start:]
