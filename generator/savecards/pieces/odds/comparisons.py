"""What is compared with the book, for each variant that has a book."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import NamedTuple

from savecards.common.text import capitalised, signed
from savecards.pieces import describing
from savecards.pieces.phrases import Phrase
from savecards.pieces.words import Words
from savecards.press.figures import Curves
from savecards.rules import odds
from savecards.rules.book import TABLES
from savecards.rules.character import Character
from savecards.rules.odds import Chances
from savecards.rules.variant import USUAL_SCORE, Variant
from savecards.rules.variants.dcc import Dcc
from savecards.rules.variants.granular import Granular

_GRANULAR_LEVELS, _GRANULAR_TICKS = range(1, 15), (1, 5, 9, 14)  # B/X ends at 14
_DCC_TICKS = (1, 4, 7, 10)
_CHARTED_DCS, _DC_TICKS = range(5, 36), (5, 15, 25, 35)
_CHARTED_MODIFIERS = (0, 3, 6, 9)

Line = Sequence[Chances | None]  # one for each column; None where it is immune


class ColumnHeading(NamedTuple):
    name: str
    short_name: str
    icon: str = ""


class Chart(NamedTuple):
    title: str
    curves: Curves


class Charts(NamedTuple):
    title: str
    note: str
    charts: list[Chart]


class Comparison(ABC):
    rules: Variant
    columns: list[ColumnHeading]
    line_names: list[str]  # a character has a line for each
    classes: list[str]  # these stand in for a party
    footnote: str

    @abstractmethod
    def lines(self, character: Character) -> list[Line]: ...

    @abstractmethod
    def charts(self) -> list[Charts]: ...

    def usual(self, class_name: str, level: int) -> Character:
        return Character(self.rules, "", class_name, level, dict.fromkeys(self.rules.abilities, USUAL_SCORE))


def comparison_for(rules: Variant, say: Words) -> Comparison | None:
    if isinstance(rules, Granular):
        return _ByHazard(rules, say)
    return _ByDc(rules, say) if isinstance(rules, Dcc) else None


class _ByHazard(Comparison):
    rules: Granular

    def __init__(self, rules: Granular, say: Words) -> None:
        self.rules, self.say = rules, say
        # House rules may have taken all of ours away.
        kept = [name for name in odds.COMPARED_HAZARDS if name in rules.hazards]
        self.hazards = kept or list(rules.hazards)[: len(odds.COMPARED_HAZARDS)]
        self.columns = [
            ColumnHeading(say.name(hazard.name), say.short_name(hazard), describing.hazard_icon(hazard))
            for hazard in (rules.hazards[name] for name in self.hazards)
        ]
        self.line_names = [""]
        self.classes = [name for name in TABLES if name in rules.class_primaries]
        self.footnote = say.text(Phrase.BOOK_COMPARED, book=rules.book)
        if not rules.uses_average_scores:
            self.footnote += " " + say.text(Phrase.BOOK_MONSTERS, number=rules.book_save_from)

    def lines(self, character: Character) -> list[Line]:
        rules = self.rules
        return [
            [
                None if character.is_immune_to(one) else odds.against_hazard(rules, character, one)
                for one in self.hazards
            ]
        ]

    def charts(self) -> list[Charts]:
        say = self.say
        charts = [Chart(capitalised(say.name(name)), self._by_level(name)) for name in self.classes]
        return [Charts(say.text(Phrase.AS_LEVELS_RISE), say.text(Phrase.MEAN_BY_CLASS, score=USUAL_SCORE), charts)]

    def _by_level(self, class_name: str) -> Curves:
        def chances(level: int) -> Chances:
            character = self.usual(class_name, level)
            return odds.mean([odds.against_hazard(self.rules, character, name) for name in self.hazards])

        return _curves(_GRANULAR_LEVELS, _GRANULAR_TICKS, chances, last=self.rules.top_level_of(class_name))


class _ByDc(Comparison):
    rules: Dcc

    def __init__(self, rules: Dcc, say: Words) -> None:
        self.rules, self.say = rules, say
        self.columns = [self._heading(dc) for dc in odds.COMPARED_DCS]
        self.line_names = [say.name(save) for save in rules.saves]
        self.classes = list(rules.class_names)
        self.footnote = say.text(Phrase.STANDARD_ROLL_COMPARED)

    def lines(self, character: Character) -> list[Line]:
        return [[self._against(character, save, dc) for dc in odds.COMPARED_DCS] for save in self.rules.saves]

    def charts(self) -> list[Charts]:
        say = self.say
        by_level = [Chart(self._heading(dc).name, self._by_level(dc)) for dc in odds.COMPARED_DCS if self.classes]
        by_dc = [
            Chart(say.text(Phrase.SAVE_WITH_MODIFIER, modifier=signed(modifier)), self._by_dc(modifier))
            for modifier in _CHARTED_MODIFIERS
        ]
        return [
            Charts(say.text(Phrase.AS_LEVELS_RISE), say.text(Phrase.MEAN_BY_DC, score=USUAL_SCORE), by_level),
            Charts(say.text(Phrase.AS_DCS_RISE), say.text(Phrase.CHANCE_BY_DC), by_dc),
        ]

    def _heading(self, dc: int) -> ColumnHeading:
        name, die = (
            self.say.text(Phrase.DC_NUMBER, dc=dc),
            self.say.text(Phrase.DIE_NAME, die=self.rules.die_for_dc(dc)),
        )
        return ColumnHeading(self.say.text(Phrase.WITH_REMARK, thing=name, remark=die), name)

    def _against(self, character: Character, save: str, dc: int) -> Chances:
        return odds.against_dc(self.rules, character.working.saves[save].value - self.rules.base, dc)

    def _by_level(self, dc: int) -> Curves:
        def chances(level: int) -> Chances:
            characters = [self.usual(name, level) for name in self.classes]
            return odds.mean([self._against(one, save, dc) for one in characters for save in self.rules.saves])

        return _curves(range(1, self.rules.top_level + 1), _DCC_TICKS, chances)

    def _by_dc(self, modifier: int) -> Curves:
        return _curves(_CHARTED_DCS, _DC_TICKS, lambda dc: odds.against_dc(self.rules, modifier, dc))


def _curves(
    numbers: range, ticks: tuple[int, ...], chances: Callable[[int], Chances], last: int | None = None
) -> Curves:
    found = [chances(number) for number in numbers if last is None or number <= last]
    return Curves(numbers, ticks, tuple(float(one.book) for one in found), tuple(float(one.here) for one in found))
