"""From parties to their pages of odds. `docs/templates.md` lists the templates' values."""

from collections.abc import Sequence
from fractions import Fraction
from functools import cache, partial
from typing import NamedTuple

from savecards.common.errors import refusal
from savecards.common.text import capitalised, listing
from savecards.pieces import describing
from savecards.pieces.odds.comparisons import Chart, Charts, ColumnHeading, Comparison, Line, comparison_for
from savecards.pieces.order import Job, Order, parties
from savecards.pieces.phrases import Phrase
from savecards.pieces.save_columns import abbreviated
from savecards.pieces.stacking import Section, Stack, paper_frame
from savecards.pieces.words import NO_BREAK, rich_joined
from savecards.press.figures import Key, Shift
from savecards.press.page import Page
from savecards.press.proof import Proof
from savecards.press.sheets.imposition import whole_pages
from savecards.press.values import FirstThatFits, Rich, Span, Value, Varying
from savecards.rules.character import Character
from savecards.rules.odds import Chances, mean, per_cent
from savecards.rules.variant import USUAL_SCORE

_SHEET_REM = 8.5
_MOST_IN_ROOMY_ROWS = 10
_REMS_FOR_FOUR_CHARTS = 42


class Cell(NamedTuple):
    numbers: Varying
    shift: Varying


class RowLine(NamedTuple):
    name: str
    cells: list[Cell]


class ChartPlace(NamedTuple):
    title: Varying
    curves: Varying


class _Row(NamedTuple):
    name: str
    description: Value
    lines: Sequence[Line]


def odds_pages(order: Order) -> Job:
    """Players see these pages too, so they hold no secrets. Those who keep the book's odds have nothing to compare."""
    compared = [one.without_secrets() for one in order.characters if not (one.stat_line or one.saves_by_the_book)]
    if order.characters and not compared:
        order.press.warn("odds", "compares no monsters, nor anyone who saves by the book, so it shows each class.")
    proofs = []
    for rules in order.variants:
        if comparison := comparison_for(rules, order.say.of(rules)):
            plates = cache(partial(_OddsPages, order, comparison))
            for members in order.press.track(parties(compared, [rules]) or [[]], "Working out the odds"):
                roomy = plates(True).pages(members) if len(members) <= _MOST_IN_ROOMY_ROWS else []
                proofs += roomy if len(roomy) == 1 else plates(False).pages(members)
    if not proofs:
        raise refusal("", f"There is no book to compare {listing(rules.name for rules in order.variants)} with.")
    return Job(Phrase.ODDS_TITLE, whole_pages(proofs))


class _OddsPages:
    """The plates for one variant, which serve any party."""

    def __init__(self, order: Order, comparison: Comparison, is_roomy: bool) -> None:
        rules = comparison.rules
        self.order, self.comparison, self.say = order, comparison, order.say.of(rules)
        of_page = order.shared_values(rules) | {"footnote": comparison.footnote}
        self.stack = stack = Stack(order, rules, Page("odds.html", of_page, paper_frame(order, _SHEET_REM)))
        self.values = values = order.shared_values(rules) | {
            "is_roomy": is_roomy,
            "width": stack.width_in_rems,
            "columns": [_heading(column) for column in comparison.columns],
            "book_key": Varying(lambda _: Key(is_new=False)),
            "variant_key": Varying(lambda _: Key(is_new=True)),
        }
        lines = self._lines(comparison.line_names)
        # The total has one line, and a blank name keeps it under lines that have names.
        total_line = self._lines([NO_BREAK if any(comparison.line_names) else ""])
        of_row = values | {"name": Varying(lambda row: row.name), "description": Varying(lambda row: row.description)}
        self.verdict = stack.strip("odds-verdict.html", values | {"verdict": Varying(lambda verdict: verdict)})
        self.heading = stack.strip("odds-heading.html", values | {"title": Varying(str), "lines": lines})
        self.row = stack.strip("odds-row.html", of_row | {"lines": lines, "is_total": False})
        self.total = stack.strip("odds-row.html", of_row | {"lines": total_line, "is_total": True})
        self.charts = [self._chart_section(group) for group in comparison.charts() if group.charts]

    def pages(self, members: Sequence[Character]) -> list[Proof]:
        """Without a party, a beginner of each class stands in."""
        say, comparison = self.say, self.comparison
        if not members:
            beginners = {capitalised(say.name(name)): comparison.usual(name, 1) for name in comparison.classes}
            rows = [_Row(name, "", comparison.lines(one)) for name, one in beginners.items()]
            return self._pages(rows, Phrase.CLASSES_ODDS, say.text(Phrase.BEGINNERS_CHANCES, score=USUAL_SCORE), "")
        rows = [
            _Row(
                describing.shown_name(one),
                FirstThatFits(describing.whole_descriptions(one, say)),
                comparison.lines(one),
            )
            for one in members
        ]
        whose = self.order.title_of(members[0].party)
        return self._pages(rows, Phrase.PARTYS_ODDS, say.text(Phrase.EACH_CHARACTERS_CHANCE), whose)

    def _pages(self, rows: Sequence[_Row], verdict: Phrase, table_title: str, whose: str) -> list[Proof]:
        lines = [line for row in rows for line in row.lines]
        columns = [[chances for chances in column if chances] for column in zip(*lines, strict=True)]
        entries = [self.row.proofs(row, row.name)[:1] for row in rows]
        if len(lines) > 1:
            means = [mean(column) if column else None for column in columns]
            entries[-1] += self.total.proofs(_Row(self.say.text(Phrase.ALL_TOGETHER), "", [means]))[:1]
        every = [chances for column in columns for chances in column]
        sections = [
            Section([self.verdict.proofs(self._verdict(verdict, every))[:1]] if every else []),
            Section(entries, self.heading.proofs(table_title)[0]),
            *self.charts,
        ]
        return self.stack.proofs(self.stack.paginated(sections), self.say.text(Phrase.ODDS_TITLE), whose)

    def _verdict(self, phrase: Phrase, every: Sequence[Chances]) -> Value:
        book, here = map(self._per_cent, mean(every))
        sure = sum(chances.here == 1 for chances in every)
        about_the_sure = self.say(Phrase.SURE_SAVES, count=sure, total=len(every)) if sure else Rich()
        sentences = [self.say(phrase, here=here, book=book), about_the_sure]
        return FirstThatFits((rich_joined(sentences, "\n"), rich_joined(sentences, " ")))

    def _lines(self, names: Sequence[str]) -> list[RowLine]:
        columns = range(len(self.comparison.columns))
        return [RowLine(name, [self._cell(line, column) for column in columns]) for line, name in enumerate(names)]

    def _cell(self, line: int, column: int) -> Cell:
        def numbers(row: _Row) -> Value:
            chances = row.lines[line][column]
            if chances is None:
                return self.say.text(Phrase.IMMUNE)
            book, here = per_cent(chances.book), per_cent(chances.here)
            full = Rich([Span(f"{book}{NO_BREAK}→{NO_BREAK}"), Span(self._per_cent(chances.here), strong=True)])
            return FirstThatFits((full, Rich([Span(f"{book}→"), Span(str(here), strong=True)])))

        def shift(row: _Row) -> Value:
            chances = row.lines[line][column]
            return Shift(float(chances.book), float(chances.here)) if chances else ""

        return Cell(Varying(numbers), Varying(shift))

    def _per_cent(self, chance: Fraction) -> str:
        return self.say.text(Phrase.PERCENT, number=per_cent(chance))

    def _chart_section(self, group: Charts) -> Section:
        across = 4 if self.stack.width_in_rems >= _REMS_FOR_FOUR_CHARTS else 2
        heading = self.stack.strip("odds-charts-heading.html", self.values | {"title": group.title, "note": group.note})
        strip = self.stack.strip(
            "odds-charts.html", self.values | {"charts": [_chart_place(one) for one in range(across)]}
        )
        starts = range(0, len(group.charts), across)
        # As one entry, they move to the next page together.
        return Section(
            [[strip.proofs(group.charts[start : start + across])[0] for start in starts]], heading.proofs()[0]
        )


def _heading(column: ColumnHeading) -> Varying:
    wordings = [Span(column.name, icon=column.icon), Span(column.short_name, icon=column.icon), Span(column.short_name)]
    if column.icon:
        wordings.append(Span(abbreviated(column.short_name)))
    return Varying(lambda _: FirstThatFits(tuple(Rich([span]) for span in wordings)))


def _chart_place(index: int) -> ChartPlace:
    def title(charts: Sequence[Chart]) -> Value:
        return charts[index].title if index < len(charts) else ""

    def curves(charts: Sequence[Chart]) -> Value:
        return charts[index].curves if index < len(charts) else ""

    return ChartPlace(Varying(title), Varying(curves))
