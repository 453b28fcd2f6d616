"""Which columns and how many rows a roster has room for."""

from collections.abc import Sequence
from math import ceil
from textwrap import wrap
from typing import NamedTuple

from savecards.pieces import wording
from savecards.pieces.page import Frame
from savecards.rules.character import Character
from savecards.rules.dcc import Dcc
from savecards.rules.targets import targets_of
from savecards.rules.variant import Variant

# Lengths are in rem.
_TITLE = 3.7
_GAP_ABOVE_FOOT = 0.8
_NAME_WIDTH = 16
_LEAST_NAME_WIDTH = 12
PLAYER_WIDTH = 6.5
_NOTES_WIDTH = 9
VITAL_WIDTH = 2.9
_BARE_SAVE_WIDTH = 3.8
_LETTER = 0.5
_LEAST_ROW = 2.9
_TALLEST_ROW = 7.5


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


def plan_roster(members: list[Character], rules: Variant, frame: Frame, at_a_glance: bool, title_scale: float) -> Plan:
    width, height = frame.rems(frame.largest_rem)
    funnel = isinstance(rules, Dcc) and not at_a_glance
    vitals = [] if at_a_glance else ["Luck", "hp", "AC"] if funnel else ["hp", "AC"]
    room = width - _NAME_WIDTH - VITAL_WIDTH * (len(vitals) + funnel)
    named_players = not at_a_glance and any(one.player for one in members)
    wants_notes = not at_a_glance or any(targets_of(one, rules).exceptions for one in members)
    comfortable = room - _NOTES_WIDTH * wants_notes - PLAYER_WIDTH * named_players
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
    players = named_players and room >= PLAYER_WIDTH
    room -= players * PLAYER_WIDTH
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


def plan_rows(plan: Plan, members: int, least_type: float, at_a_glance: bool) -> tuple[int, int, dict[str, float]]:
    """The members on each page, the rows on each page, and the lengths that suit such rows."""
    # A row has room for two lines of a long name and one or two of description, in the least type.
    line = 1.04 * least_type
    least_row = max(_LEAST_ROW + plan.crowded, (3.1 + 1.1 * plan.crowded) * line + 0.15)
    capacity = max(1, int(plan.rows_height / least_row))
    per_page = ceil(members / ceil(members / capacity))
    # Spare rows are room to pencil. Few distinct counts mean few plates.
    wanted = 2 * ceil(per_page / 2) if at_a_glance else 4 * ceil((per_page + (per_page < 12)) / 4)
    row_count = min(capacity, max(wanted, int(plan.rows_height / _TALLEST_ROW)))
    row = max(least_row, plan.rows_height / row_count) - 0.04
    name_room = max(2 * line, min(2.6, row * (0.44 if plan.crowded else 0.56)))
    lengths = {
        "head": plan.head_height,
        "row": row,
        "figure": min(2.6, row * 0.55, min(column.width for column in plan.columns) * 0.54),
        "name": min(1.7, row * 0.44),
        "name-room": name_room,
        "description-room": min(2.3, row - name_room - 0.15),
    }
    return per_page, row_count, lengths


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
