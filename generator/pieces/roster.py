"""A party's targets as a table: the party sheet, and the party's panel of the screen."""

from collections.abc import Iterator, Sequence
from math import ceil
from textwrap import wrap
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
_LEAST_ROW = 2.9
_TALLEST_ROW = 7.5
_TITLE = 3.7
_GAP_ABOVE_FOOT = 0.8
_NAME_WIDTH = 16
_LEAST_NAME_WIDTH = 12
_PLAYER_WIDTH = 6.5
_NOTES_WIDTH = 9
_VITAL_WIDTH = 2.9
_BARE_SAVE_WIDTH = 3.8
_LETTER = 0.5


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
    notes: float  # the width, or 0 for no such column
    crowded: bool  # exceptions go under the name, for want of a notes column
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
        yield from _pages(members, rules, frame, least_rem, at_a_glance=False)


def party_panels(members: list[Character], rules: Variant, beside: Frame, least_type: float) -> Iterator[Page]:
    """`beside` is the frame of the screen's other panels. A roster needs smaller type, but keeps their title."""
    frame = sheet_frame(beside.size, beside.largest_rem * 0.75, beside.least_rem)
    return _pages(
        members, rules, frame, least_type, at_a_glance=True, title_scale=beside.largest_rem / frame.largest_rem
    )


def parties(characters: Sequence[Character], ruleset: Ruleset) -> Iterator[tuple[list[Character], Variant]]:
    """Each party's members, apart for each variant."""
    for party in wording.by_party_and_player(characters).values():
        for rules in ruleset.values():
            if members := [one for one in party if one.variant == rules.name]:
                yield members, rules


def _plan(members: list[Character], rules: Variant, frame: Frame, at_a_glance: bool, title_scale: float) -> Plan:
    width, height = frame.rems(frame.largest_rem)
    funnel = isinstance(rules, Dcc) and not at_a_glance
    vitals = [] if at_a_glance else ["Luck", "hp", "AC"] if funnel else ["hp", "AC"]
    room = width - _NAME_WIDTH - _VITAL_WIDTH * (len(vitals) + funnel)
    named_players = not at_a_glance and any(one.player for one in members)
    wants_notes = not at_a_glance or any(targets_of(one, rules).exceptions for one in members)
    comfortable = room - _NOTES_WIDTH * wants_notes - _PLAYER_WIDTH * named_players
    by_hazard = [] if at_a_glance or funnel else _hazard_columns(rules, comfortable - 6)
    listed = _listed_columns(rules, comfortable - 4)
    list_lines = max(len(column.covers) for column in listed)
    legend = []
    if by_hazard and _width(by_hazard) <= room + _NAME_WIDTH - _LEAST_NAME_WIDTH:
        columns, head_height = by_hazard, 0.54 * max(len(column.heading) for column in by_hazard) + 2.8
    elif _width(listed) <= comfortable and list_lines * 5 < height:
        columns, head_height = listed, 1.15 * list_lines + 2.6
    else:
        narrowest = 0.8 * max(map(len, rules.saves))
        share = min(6.0, max(narrowest, (room + 3) / len(rules.saves) if room < 18 else room / len(rules.saves)))
        columns, head_height = [Column(save, save, round(share, 1)) for save in rules.saves], 2.4
        # A screen has the hazards on the next panel.
        legend = [] if at_a_glance else wording.hazards_by_save(rules)
    room -= _width(columns)
    players = named_players and room >= _PLAYER_WIDTH
    room -= players * _PLAYER_WIDTH
    notes = max(_NOTES_WIDTH, room * 0.8) if wants_notes and room >= _NOTES_WIDTH else 0
    legend_lines = sum(ceil((len(", ".join(hazards)) + 14) * _LETTER / width) for _, _, hazards in legend)
    foot_letters = len(" ".join(wording.rule_line(rules))) + (40 if rules.house else 26)
    rows_height = (
        height
        - _TITLE * title_scale
        - _GAP_ABOVE_FOOT
        - head_height
        - 1.3 * (legend_lines + ceil(foot_letters * _LETTER * 0.9 / width))
    )
    return Plan(columns, vitals, players, notes, wants_notes and not notes, funnel, legend, head_height, rows_height)


def _hazard_columns(rules: Variant, room: float) -> list[Column]:
    ways = [(hazard, save) for hazard in rules.hazards.values() for save in hazard.saves]
    width = round(min(4.0, max(2.5, room / len(ways))), 1)
    return [Column(hazard.label(save), save, width, hazard.name) for hazard, save in ways]


def _listed_columns(rules: Variant, room: float) -> list[Column]:
    """A column for each save, under a list of its hazards."""
    lists = {save: hazards for save, _, hazards in wording.hazards_by_save(rules)}
    longest = max(len(hazard) for hazards in lists.values() for hazard in hazards)
    share = (room - _BARE_SAVE_WIDTH * (len(rules.saves) - len(lists))) / len(lists)
    width = round(max(longest * _LETTER + 0.8, min(14.0, share)), 1)
    columns = []
    for save in rules.saves:
        text = ", ".join(map(wording.unbroken, lists.get(save, ())))
        lines = wrap(text, int((width - 0.7) / _LETTER) + 1, break_long_words=False, break_on_hyphens=False)
        columns.append(
            Column(save, save, width if lines else _BARE_SAVE_WIDTH, covers=[line.rstrip(",") for line in lines])
        )
    return columns


def _width(columns: list[Column]) -> float:
    return sum(column.width for column in columns)


def _pages(
    members: list[Character], rules: Variant, frame: Frame, least_type: float, at_a_glance: bool, title_scale: float = 1
) -> Iterator[Page]:
    plan = _plan(members, rules, frame, at_a_glance, title_scale)
    # A row has room for two lines of a long name and one or two of description, in the least type.
    line = 1.04 * least_type / frame.largest_rem
    capacity = max(1, int(plan.rows_height / max(_LEAST_ROW + plan.crowded, (3.1 + 1.1 * plan.crowded) * line + 0.15)))
    page_count = ceil(len(members) / capacity)
    per_page = ceil(len(members) / page_count)
    # Spare rows are room to pencil. Few distinct counts mean few plates.
    wanted = 2 * ceil(per_page / 2) if at_a_glance else 4 * ceil((per_page + (per_page < 12)) / 4)
    row_count = min(capacity, max(wanted, int(plan.rows_height / _TALLEST_ROW)))
    row_height = int(100 * plan.rows_height / row_count) / 100 - 0.03
    name_room = max(2 * line, min(2.6, row_height * (0.44 if plan.crowded else 0.56)))
    all_targets = [targets_of(one, rules) for one in members]
    numbers = [[_number(targets, column) for column in plan.columns] for targets in all_targets]
    weakest = [_weakest(column) for column in zip(*numbers, strict=True)]
    title = members[0].party or "The party"
    left_out = plan.crowded and not at_a_glance and any(one.notes or one.bonuses or one.augur for one in members)
    warning = "the sheet has no room for notes, so they are only on the cards." if left_out else ""
    for page in range(page_count):
        rows: list[dict[str, object]] = []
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
            "narrow": frame.rems(frame.largest_rem)[0] < 55,
            "widths": {"player": _PLAYER_WIDTH, "vital": _VITAL_WIDTH},
            "notes_heading": "Exceptions" if at_a_glance else "Notes",
            "rows": rows,
            "lengths": {
                "title": title_scale,
                "head": plan.head_height,
                "row": row_height,
                "figure": min(2.6, row_height * 0.55, min(column.width for column in plan.columns) * 0.54),
                "name": min(1.7, row_height * 0.44),
                "name-room": name_room,
                "description-room": min(2.3, row_height - name_room - 0.15),
            },
            "rule": rule,
            "rule_detail": rule_detail,
            "house": rules.house,
        }
        yield Page("roster.html", values, frame, title, f"{title}: {rules.title}", warning)


def _number(targets: Targets, column: Column) -> int | None:
    return targets.against(column.hazard, column.save).value if column.save in targets.saves else None


def _weakest(numbers: Sequence[int | None]) -> int | None:
    distinct = {number for number in numbers if number is not None}
    return min(distinct) if len(distinct) > 1 else None


def _row(
    one: Character, rules: Variant, targets: Targets, plan: Plan, at_a_glance: bool, new_player: bool
) -> dict[str, object]:
    differing = "" if plan.columns[0].hazard else wording.exceptions(targets, rules)
    # A peasant is known by its trade, which a screen shows in place of the name.
    peasant = one.level == 0 and one.occupation and not one.class_name
    trade_as_name = at_a_glance and peasant and not one.name
    description = "" if trade_as_name else one.occupation if peasant else wording.description(one)
    description = wording.joined(description, "" if plan.players else one.player)
    vitals = {"Luck": str(one.scores.get("LUCK", "")), "hp": one.hp, "AC": one.ac}
    return {
        "about": one.label,
        "new_player": new_player and plan.players,
        "player": one.player if new_player else "",
        "name": one.label if trade_as_name else wording.shown_name(one),
        "unnamed": not one.name,
        "description": wording.lines([Span("" if plan.notes else differing, True), Span(description)]),
        "vitals": [vitals[heading] for heading in plan.vitals],
        "remarks": wording.lines([Span(differing, True)])
        if at_a_glance
        else wording.remarks(one, rules, differing, every_augur=False),
    }
