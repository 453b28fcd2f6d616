"""A party's targets as a table: the party sheet, and the party's panel of the screen."""

from collections.abc import Iterator, Sequence
from math import ceil

from savecards.pieces import wording
from savecards.pieces.page import Frame, Page, Span, sheet_frame
from savecards.pieces.roster_plan import PLAYER_WIDTH, VITAL_WIDTH, Column, Plan, plan_roster, plan_rows
from savecards.pieces.sizes import PAPERS, Size
from savecards.rules.character import Character
from savecards.rules.dcc import Dcc
from savecards.rules.ruleset import Ruleset
from savecards.rules.targets import Targets, targets_of
from savecards.rules.variant import Variant
from savecards.text import figure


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


def _pages(
    members: list[Character], rules: Variant, frame: Frame, least_type: float, at_a_glance: bool, title_scale: float = 1
) -> Iterator[Page]:
    plan = plan_roster(members, rules, frame, at_a_glance, title_scale)
    per_page, row_count, lengths = plan_rows(plan, len(members), least_type / frame.largest_rem, at_a_glance)
    page_count = ceil(len(members) / per_page)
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
            "widths": {"player": PLAYER_WIDTH, "vital": VITAL_WIDTH},
            "notes_heading": "Exceptions" if at_a_glance else "Notes",
            "rows": rows,
            "lengths": lengths | {"title": title_scale},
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
