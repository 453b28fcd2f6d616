"""The line that heads a character: "Ulric the Bold, Lawful Fighter 3", "Level 1 Thief (NPC)", "Bog strider (4)"."""

import re
from typing import NamedTuple

from savecards.common.patterns import pattern
from savecards.party.values.classes import BESIDE_A_CLASS, SHORTHAND
from savecards.party.vocabulary import Vocabulary, any_of

_LONGEST = 160
_LEVEL = r"(?:(?:level|lvl\.?|lv\.?|(?-i:L))[ -]?\d\d?|\d\d?(?:st|nd|rd|th)?[ -]?(?:level|lvl)|zero[ -]level)"
_SMALL_WORDS = {"the", "of", "von", "van", "de", "der", "du", "la", "le", "al", "el", "ap", "ibn", "bin", "and", "a"}
_NUMBERING = pattern(r"(?:#?\d{1,3}[a-z]?[.):]|#\d{1,3})\s+")
_COUNT = pattern(r"\s*(?:\((?:x ?)?\d[\dd+-]*(?: total)?\)|\s[x×] ?\d+)$")
_NOT_A_NAME = pattern(r"\b(?:spells?|abilities|skills|table|features|rules|pregens?|characters|party)\b", re.I)
_ABOUT_SOMEONE_ELSE = pattern(
    r"^(?:His|Her|Their|My|Our|Its|He|She|They|It|There)\b(?! [A-Z])|['’]s [a-z]+$|\b(?:was|were|has|had|by|with|to)\b"
)


class Heading(NamedTuple):
    name: str
    calling: str  # class and level, as typed
    has_level: bool
    occupation: str = ""
    rest: str = ""  # what follows it on the line


def as_title(text: str) -> str:
    """The name in a line that could be one, or nothing."""
    if len(text) > 70:
        return ""
    name = _COUNT.sub("", _NUMBERING.sub("", text, count=1) if _NUMBERING.match(text) else text).strip(" \"'“”:-")
    name = re.sub(r"^\d\d? (?=[A-Z])", "", name)
    first = name.lstrip("~† ")[:1]
    words = name.split()
    if not first.isalpha() or first.islower() or len(words) > 7 or re.search(r"[;:+=!?]|-\d|\d\D|\w{4}\. |\.$", name):
        return ""
    if "," in name and not re.fullmatch(
        r"[^,]+, (?:the \w.*|[A-Z]\w*(?: [A-Z]\w*| of| the)*|giant|greater|lesser)", name
    ):
        return ""
    common_words = sum(word.islower() and word not in _SMALL_WORDS for word in words)
    return name if common_words <= 2 else ""


class Headings:
    def __init__(self, words: Vocabulary, more_classes: list[str], more_beside: list[str]) -> None:
        classes = dict.fromkeys([*words.classes.values(), "mu", "mage", "normal man", *more_classes])
        names = any_of([name.replace("-", " ") for name in classes])
        beside = f"{BESIDE_A_CLASS}|{any_of(more_beside)}" if more_beside else BESIDE_A_CLASS
        word = rf"(?:{names}|{beside}|{_LEVEL}|(?-i:{SHORTHAND})|\d\d?(?:st|nd|rd|th)?)\b"
        self._run = re.compile(rf"(?<![\w'’-]){word}(?:[ ,/()-]{{1,4}}{word}){{0,8}}\)?", re.I)
        self._foreign_beside = {word.lower() for word in more_beside}
        self._class = re.compile(rf"\b{names}\b|(?-i:\b{SHORTHAND}\b)", re.I)

    def read(self, text: str) -> Heading | None:
        if len(text) > _LONGEST:
            return None
        text = _NUMBERING.sub("", text, count=1) if _NUMBERING.match(text) else text
        runs = [
            run for run in self._run.finditer(text) if self._class.search(run[0]) or re.search(_LEVEL, run[0], re.I)
        ]
        with_level = [run for run in runs if re.search(r"\d|zero", run[0], re.I)]
        if not runs:
            return _with_unknown_class(text)
        run = (with_level or runs)[-1]
        if self._foreign_beside:
            run = self._after_a_name(run)
        before = re.sub(r"(?:[\s,:(-]|\b(?:the|is an?|an?)\b)+$", "", text[: run.start()])
        after = text[run.end() :].strip(" ,:.()-")
        calling = re.sub(r"(?i)zero", "0", run[0] if "(" in run[0] else run[0].rstrip(")"))
        if _NOT_A_NAME.search(after) or _ABOUT_SOMEONE_ELSE.search(before) or (before and not as_title(before)):
            return None
        if not with_level and re.fullmatch(r"[A-Z][a-z]+ \d\d?", after) and before:
            return Heading(as_title(before), f"{calling} {after}", True)  # "Halfling Burglar 3"
        if not with_level:
            return self._without_level(text, run, before, after)
        if not self._class.search(calling):
            return _with_level_alone(before, calling, after)
        if not before:
            name = as_title(re.sub(r"^(?:named|called) ", "", after))
            return Heading(name, calling, True) if name or not after else None
        # More may follow a comma or a bracket, but a sentence runs straight on.
        is_sentence = after and re.match(r" [a-z]", text[run.end() :]) and not re.match(r"of |from ", after)
        return None if is_sentence else Heading(as_title(before), calling, True, rest=after)

    def _after_a_name(self, run: re.Match[str]) -> re.Match[str]:
        """Barbara is a name as well as a class, and Leal as well as an alignment."""
        first, _, rest = run[0].partition(", ")
        before = run.string[: run.start()].rstrip()
        stands_apart = before.endswith((",", "(", ":")) or (not before and first.lower() in self._foreign_beside)
        if stands_apart or re.search(r"\d", first) or not self._class.search(rest):
            return run
        return self._run.search(run.string, run.end() - len(rest)) or run

    def _without_level(self, text: str, run: re.Match[str], before: str, after: str) -> Heading | None:
        """ "Grim the Dwarf" is all name. In "Grim, Dwarf" the name stops at the comma."""
        if after or not as_title(text.replace(",", "").replace("(", "").replace(")", "")):
            return None
        is_set_off = re.search(r"[,:(-]\s*$", text[: run.start()]) is not None
        if is_set_off or not before or re.search(r"D&D|\bOSE\b|B/X|\bDCC\b|^(?:Basic|Expert|Random)\b", before):
            return Heading(as_title(before) if is_set_off else "", run[0].rstrip(")"), False)
        return Heading(text, run[0], False)


def _with_level_alone(before: str, level: str, after: str) -> Heading | None:
    """ "Zed, level 3 warlock" names a class that the rules lack, and "0-level cooper" an occupation."""
    if not after and "," in before:
        before, _, after = (part.strip() for part in before.rpartition(","))
    if not re.fullmatch(r"(?:[^\W\d]+[ /'-]?){0,3}", after) or (after and ":" in level):
        return None
    if re.search(r"(?<!\d)0", level):
        return Heading(as_title(before), level, True, after)
    return Heading(as_title(before), f"{level} {after}".strip(), True)


def _with_unknown_class(text: str) -> Heading | None:
    match = re.fullmatch(r"([^,(]+?)(?:, | \()([A-Z][a-z]+(?:[/-][A-Za-z]+)? \d\d?)\)?", text)
    if match and as_title(match[1]) and not re.match(r"(?:Age|Page|Room|Area|Morale|Session|Player) ", match[2]):
        return Heading(as_title(match[1]), match[2], True)
    return None
