"""A party's targets as a table: the party sheet, and the party's panel of the screen."""

from collections.abc import Iterator, Sequence
from math import ceil
from typing import NamedTuple

from generator.pieces import wording
from generator.pieces.page import Frame, Page, Span, sheet_frame
from generator.pieces.sizes import PAPERS, Size
from generator.rules.character import Character
from generator.rules.dcc import Dcc
from generator.rules.ruleset import Ruleset
from generator.rules.targets import Targets, targets_of
from generator.rules.variant import Variant
from generator.text import figure

# Lengths are in rem.
_LEAST_ROW = 2.85
_TALLEST_ROW = 7.5
_TITLE_AND_FOOT = 8.2
_NAME_WIDTH = 12
_PLAYER_WIDTH = 6.5
_NOTES_WIDTH = 9
_VITAL_WIDTH = 2.9


class Column(NamedTuple):
    heading: str
    save: str
    width: float
    hazard: str = ""  # empty for a save's own column
    covers: Sequence[str] = ()


class Plan(NamedTuple):
    """What fits the frame."""

    columns: list[Column]
    vitals: list[str]
    players: bool
    notes: bool
    death_box: bool
    legend: list[tuple[str, str, list[str]]]
    head_height: float
    rows_height: float


def party_sheets(characters: Sequence[Character], ruleset: Ruleset, paper: Size, least_rem: float) -> Iterator[Page]:
    letter = PAPERS["letter"]
    rem = 8 * min(1.4, paper.portrait().height / letter.height, max(1, paper.portrait().width / letter.width))
    for members, rules in parties(characters, ruleset):
        funnel = isinstance(rules, Dcc)
        frame = sheet_frame(paper.portrait() if funnel else paper.landscape(), rem, least_rem)
        yield from _pages(members, rules, frame, _plan(members, rules, frame, at_a_glance=False), at_a_glance=False)


def party_panels(members: list[Character], rules: Variant, frame: Frame) -> Iterator[Page]:
    return _pages(members, rules, frame, _plan(members, rules, frame, at_a_glance=True), at_a_glance=True)


def parties(characters: Sequence[Character], ruleset: Ruleset) -> Iterator[tuple[list[Character], Variant]]:
    """Each party's members, apart for each variant."""
    for party in wording.by_party_and_player(characters).values():
        for rules in ruleset.values():
            if members := [one for one in party if one.variant == rules.name]:
                yield members, rules


def _plan(members: list[Character], rules: Variant, frame: Frame, at_a_glance: bool) -> Plan:
    width, height = frame.rems(frame.largest_rem)
    funnel = isinstance(rules, Dcc) and not at_a_glance
    vitals = [] if at_a_glance else ["Luck", "hp", "AC"] if funnel else ["hp", "AC"]
    room = width - _NAME_WIDTH - _VITAL_WIDTH * (len(vitals) + funnel)
    by_save = wording.hazards_by_save(rules)
    lists = {save: hazards for save, _, hazards in by_save}
    hazard_columns = [
        Column(hazard.label(save), save, 3.2 if room > 68 else 2.5, hazard.name)
        for hazard in rules.hazards.values()
        for save in hazard.saves
    ]
    listed_columns = [
        Column(save, save, 7.4 if save in lists else 3.4, covers=lists.get(save, ())) for save in rules.saves
    ]
    longest = max(len(column.heading) for column in hazard_columns)
    longest_list = max(map(len, lists.values()))
    legend = []
    if not at_a_glance and not funnel and _width(hazard_columns) <= room:
        columns, head_height = hazard_columns, 0.52 * longest + 2.6
    elif _width(listed_columns) + _NOTES_WIDTH + _PLAYER_WIDTH <= room and longest <= 14 and longest_list * 5 < height:
        columns, head_height = listed_columns, 1.15 * longest_list + 2.6
    else:
        share = min(5.0, max(2.4, (room - 4) / len(rules.saves)))
        columns, head_height = [Column(save, save, share) for save in rules.saves], 2.4
        # A screen has the hazards on the next panel.
        legend = [] if at_a_glance else by_save
    room -= _width(columns)
    players = room >= _PLAYER_WIDTH and any(one.player for one in members)
    notes = room - players * _PLAYER_WIDTH >= _NOTES_WIDTH
    legend_lines = sum(ceil((len(", ".join(hazards)) + 14) * 0.5 / width) for _, _, hazards in legend)
    rows_height = height - _TITLE_AND_FOOT - head_height - 1.25 * (legend_lines + (width < 60) + (width < 36))
    return Plan(columns, vitals, players, notes, funnel, legend, round(head_height, 1), rows_height)


def _width(columns: list[Column]) -> float:
    return sum(column.width for column in columns)


def _pages(members: list[Character], rules: Variant, frame: Frame, plan: Plan, at_a_glance: bool) -> Iterator[Page]:
    capacity = max(1, int(plan.rows_height / (_LEAST_ROW if plan.notes else _LEAST_ROW + 0.4)))
    page_count = ceil(len(members) / capacity)
    per_page = ceil(len(members) / page_count)
    # Spare rows are room to pencil. Few distinct counts mean few plates.
    wanted = 2 * ceil(per_page / 2) if at_a_glance else 4 * ceil((per_page + 1) / 4)
    row_count = min(capacity, max(wanted, int(plan.rows_height / _TALLEST_ROW)))
    row_height = int(20 * plan.rows_height / row_count) / 20
    all_targets = [targets_of(one, rules) for one in members]
    numbers = [[_number(targets, column) for column in plan.columns] for targets in all_targets]
    weakest = [_weakest(column) for column in zip(*numbers, strict=True)]
    title = members[0].party or "The party"
    for page in range(page_count):
        rows = []
        for index in range(page * per_page, min(len(members), (page + 1) * per_page)):
            one = members[index]
            new_player = not rows or one.player.casefold() != members[index - 1].player.casefold()
            cells = [
                (wording.DASH if number is None else figure(number), number is not None and number == low)
                for number, low in zip(numbers[index], weakest, strict=True)
            ]
            rows.append(_row(one, rules, all_targets[index], plan, at_a_glance, new_player) | {"cells": cells})
        empty = {"vitals": [""] * len(plan.vitals), "cells": [("", False)] * len(plan.columns)}
        rows += [dict.fromkeys(rows[0], "") | empty] * (row_count - len(rows))
        rule, rule_detail = wording.rule_line(rules)
        values = {
            **plan._asdict(),
            "title": title,
            "subtitle": wording.joined(rules.title, f"{page + 1} of {page_count}" if page_count > 1 else ""),
            "narrow": frame.rems(frame.largest_rem)[0] < 45,
            "widths": {"player": _PLAYER_WIDTH, "vital": _VITAL_WIDTH},
            "notes_heading": "Differs" if at_a_glance else "Notes",
            "rows": rows,
            "row_height": row_height,
            "figure_size": round(min(2.6, row_height * 0.55, min(column.width for column in plan.columns) * 0.58), 2),
            "name_size": round(min(1.7, row_height * 0.44), 2),
            "rule": rule,
            "rule_detail": rule_detail,
            "house": rules.house,
        }
        yield Page("roster.html", values, frame, title, f"{title}: {rules.title}")


def _number(targets: Targets, column: Column) -> int | None:
    return targets.against(column.hazard, column.save).value if column.save in targets.saves else None


def _weakest(numbers: Sequence[int | None]) -> int | None:
    distinct = {number for number in numbers if number is not None}
    return min(distinct) if len(distinct) > 1 else None


def _row(
    one: Character, rules: Variant, targets: Targets, plan: Plan, at_a_glance: bool, new_player: bool
) -> dict[str, object]:
    differing = "" if plan.columns[0].hazard else wording.exceptions(targets, rules)
    description = wording.joined(wording.description(one), "" if plan.players else one.player)
    vitals = {"Luck": str(one.scores.get("LUCK", "")), "hp": one.hp, "AC": one.ac}
    return {
        "about": one.label,
        "new_player": new_player and plan.players,
        "player": one.player if new_player else "",
        "name": wording.shown_name(one),
        "description": wording.lines([Span("" if plan.notes else differing, True), Span(description)]),
        "vitals": [vitals[heading] for heading in plan.vitals],
        "remarks": wording.lines([Span(differing, True)]) if at_a_glance else wording.remarks(one, rules, differing),
    }
